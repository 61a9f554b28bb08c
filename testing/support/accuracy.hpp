// Scaled errors, computed in full: O(n^3), in double precision. A stable result scores below
// `tolerance`. NaN, Inf or an impossible pivot scores infinity, so any comparison with it fails.
// probes.hpp has O(n^2) estimates for large matrices.
#pragma once

#include "testing/support/matrix.hpp"

namespace basalt::support {

constexpr double tolerance = 30;

// |P A - L U| / (n |A| eps), in the 1-norm.
template <class T>
double lu_error(const Matrix<T>& a, const Matrix<T>& factors, const std::vector<Index>& ipiv);

// |A - L L^H| / (n |A| eps), in the 1-norm. Reads all of A, and one triangle of the factor.
template <class T>
double cholesky_error(char uplo, const Matrix<T>& a, const Matrix<T>& factor);

// The worst column's |b - op(A) x| / (n |A| |x| eps), in the infinity norm.
template <class T>
double solve_error(char trans, const Matrix<T>& a, const Matrix<T>& x, const Matrix<T>& b);

// |I - X A| / (n |A| |X| eps), in the 1-norm.
template <class T>
double inverse_error(const Matrix<T>& a, const Matrix<T>& x);

// The Hermitian matrix that one triangle of `a` stands for.
template <class T>
Matrix<T> hermitian_from(char uplo, const Matrix<T>& a);

// One triangle of `a`, with zeros in the other, and ones on the diagonal when diag is 'U'.
template <class T>
Matrix<T> triangle_of(char uplo, char diag, const Matrix<T>& a);

// residual / (n size eps): 0 for no residual, and infinity where either is not finite.
double scaled_error(double residual, Index n, long double size, double eps);

// Whether getrf could have given these min(rows, columns) pivots.
bool valid_pivots(const Index* ipiv, Index rows, Index columns);

}  // namespace basalt::support
