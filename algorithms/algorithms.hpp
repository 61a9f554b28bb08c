// The task graphs, one to a file.
#pragma once

#include "algorithms/traits.hpp"
#include "codelets/codelets.hpp"
#include "codelets/graph/sweeps.hpp"

namespace basalt::core {

// Whether a graph's results may start for home, or a further graph will change them.
enum class Result { final, intermediate };

// P A = L U. Returns without waiting; info() are complete once the last pivots are.
void lu(Graph& graph, const SubMatrix& a, const Pivots& pivots, Result result,
        MeasuredColumns norms);

// B = op(A)^-1 B, where `factors` is op applied to A's L and U.
void lu_solve(Graph& graph, const SubMatrix& factors, const Pivots& pivots, const SubMatrix& b);

// B = op(L U) B, with no exchange of rows.
void lu_multiply(Graph& graph, const SubMatrix& factors, const SubMatrix& b);

// The factors become A^-1. `work` has A's rows, and a few block columns.
void lu_invert(Graph& graph, const SubMatrix& a, const Pivots& pivots, const SubMatrix& work);

// L L^H = A, in the lower triangle. info() are complete once the last entry is.
void cholesky(Graph& graph, const SubMatrix& a, Result result, MeasuredColumns norms);

// B = (L L^H)^-1 B
void cholesky_solve(Graph& graph, const SubMatrix& l, const SubMatrix& b);

// B = L L^H B
void cholesky_multiply(Graph& graph, const SubMatrix& l, const SubMatrix& b);

// L becomes the lower triangle of (L L^H)^-1.
void cholesky_invert(Graph& graph, const SubMatrix& l, Result result);

// B = T^-1 B. A final result is also checked for NaN and Inf.
void triangular_solve(Graph& graph, const Triangle<SubMatrix>& t, const SubMatrix& b,
                      Result result);

// T = X, where X T = I.
void triangular_invert(Graph& graph, const Triangle<SubMatrix>& t);

// C = alpha A B + beta C, where B and C are tiled as right-hand sides.
void product(Graph& graph, Complex<double> alpha, const SubMatrix& a, const SubMatrix& b,
             Complex<double> beta, const SubMatrix& c);

// With a factor of 0, B is not read.
void scale_right_sides(Graph& graph, Complex<double> factor, const SubMatrix& b);
void conjugate_right_sides(Graph& graph, const SubMatrix& b);
// Checks them for NaN and Inf, and lets them start for home.
void finish_right_sides(Graph& graph, const SubMatrix& b);

// Copies the band into a matrix whose old entries are of no value.
void copy_matrix(Graph& graph, const SubMatrix& from, const SubMatrix& to, Band band);

// Exchanges A's columns as the pivots would exchange rows.
void exchange_columns(Graph& graph, const Pivots& pivots, const SubMatrix& a);

// Fills the upper triangle from the lower one.
void make_hermitian(Graph& graph, const SubMatrix& a);

}  // namespace basalt::core
