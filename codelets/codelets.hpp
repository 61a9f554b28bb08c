// The tile operations from which algorithms are built. Each submits one task or, where the
// schedule wants finer ones, a few. Its file holds its access modes, its cost and its body.
#pragma once

#include "codelets/graph/graph.hpp"
#include "codelets/graph/pivots.hpp"
#include "codelets/kernels/stability.hpp"

namespace basalt::core {

// P A = L U
void factor_panel(Graph& graph, const SubMatrix& a, const Pivots& pivots, Hint hint);

// With the panel's L1 over L2, and the column's A1 over A2: swap; A1 = L1^-1 A1; A2 -= L2 A1
void update_column(Graph& graph, const Pivots& pivots, const SubMatrix& panel,
                   const SubMatrix& column, Hint hint);

// LAPACK's laswp.
void exchange_rows(Graph& graph, const Pivots& pivots, Direction direction, const SubMatrix& a,
                   Hint hint);

// Readies pivots that came from the caller.
void prepare_pivots(Graph& graph, const Pivots& pivots);

// C += sign A B
void multiply_add(Graph& graph, Sign sign, const SubMatrix& a, const SubMatrix& b,
                  const SubMatrix& c, Hint hint);

// X = T^-1 X; rest -= coupling X
void solve_and_push(Graph& graph, const Triangle<SubMatrix>& t, const SubMatrix& x,
                    const SubMatrix& coupling, const SubMatrix& rest, Hint hint);

// X = T^-1 (X - coupling known)
void pull_and_solve(Graph& graph, const SubMatrix& coupling, const SubMatrix& known,
                    const Triangle<SubMatrix>& t, const SubMatrix& x, Hint hint);

// X = X T^-1
void solve_from_right(Graph& graph, const SubMatrix& x, const Triangle<SubMatrix>& t, Hint hint);

// B = sign T B
void multiply_triangle(Graph& graph, Sign sign, const Triangle<SubMatrix>& t, const SubMatrix& b,
                       Hint hint);

// T = T^-1
void invert_triangle(Graph& graph, const Triangle<SubMatrix>& t, Hint hint);

// With A1 over A2: A1 = L1, where L1 L1^H = A1; A2 = A2 L1^-H
void factor_cholesky_panel(Graph& graph, const SubMatrix& a, Hint hint);

// C -= L L1^H on and below the diagonal, where L1 is the top of L
void update_trapezoid(Graph& graph, const SubMatrix& l, const SubMatrix& c, Hint hint);

// With L's triangle L1 over L2, and B1 over B2: B1 = L1^H B1 + L2^H B2
void lauum_row(Graph& graph, const SubMatrix& l, const SubMatrix& b, Hint hint);

// L1 = L1^H L1 + L2^H L2
void lauum_diagonal(Graph& graph, const SubMatrix& l, Hint hint);

// Copies the band. `to` is an operand so that the caller can say whether the rest matters.
void copy_band(Graph& graph, const SubMatrix& from, const Operand& to, Band band, Hint hint);

// Moves what lies below the diagonal to `to`, and leaves zeros.
void take_lower(Graph& graph, const SubMatrix& from, const SubMatrix& to, Hint hint);

// To zeros, with ones on the diagonal that starts in that row, if there is one.
void set_entries(Graph& graph, const Operand& a, Index diagonal_row, Hint hint);
void scale_entries(Graph& graph, Complex<double> factor, const SubMatrix& a, Hint hint);
// `spare` has at least A's rows, in one tile.
void mix_rows(Graph& graph, const std::shared_ptr<const std::vector<RowMix>>& rows,
              const SubMatrix& a, const SubMatrix& spare, Hint hint);
void conjugate_in_place(Graph& graph, const SubMatrix& a, Hint hint);

// Notes the sizes of the columns, from sizes[a.col] on. Does nothing if `sizes` is null. The band
// counts in the whole matrix.
void measure_columns(Graph& graph, const SubMatrix& a, Band band, ColumnNorms* sizes, Hint hint);

void check_finite(Graph& graph, const SubMatrix& a, Hint hint);
void check_finite_diagonal(Graph& graph, const SubMatrix& a, Hint hint);

}  // namespace basalt::core
