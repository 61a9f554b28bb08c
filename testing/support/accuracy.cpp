#include "testing/support/accuracy.hpp"

#include <cmath>
#include <utility>

#include "testing/support/lapack.hpp"

namespace basalt::support {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
using Wide = std::conditional_t<is_complex<T>, std::complex<double>, double>;

template <class T>
Matrix<Wide<T>> widened(const Matrix<T>& a) {
  Matrix<Wide<T>> wide(a.rows(), a.columns());
  std::copy(a.values().begin(), a.values().end(), wide.data());
  return wide;
}

template <class T>
double one_norm(const Matrix<T>& a) {
  double norm = 0;
  for (Index j = 0; j < a.columns(); ++j) {
    double sum = 0;
    for (Index i = 0; i < a.rows(); ++i) sum += std::abs(a(i, j));
    norm = worse(norm, sum);
  }
  return norm;
}

template <class T>
double infinity_norm(const Matrix<T>& a) {
  std::vector<double> sums(a.rows());
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) sums[i] += std::abs(a(i, j));
  }
  double norm = 0;
  for (const double sum : sums) norm = worse(norm, sum);
  return norm;
}

template <class T>
double largest_in_column(const Matrix<T>& a, Index column) {
  double largest = 0;
  for (Index i = 0; i < a.rows(); ++i) largest = worse(largest, std::abs(a(i, column)));
  return largest;
}

// C -= op(A) op(B), where the inner dimension is k.
template <class T>
void subtract_product(char trans_a, char trans_b, Index k, const Matrix<T>& a, const Matrix<T>& b,
                      Matrix<T>& c) {
  lapack::gemm(trans_a, trans_b, c.rows(), c.columns(), k, T{-1}, a.data(), a.ld(), b.data(),
               b.ld(), T{1}, c.data(), c.ld());
}

}  // namespace

double scaled_error(double residual, Index n, long double size, double eps) {
  if (!std::isfinite(residual) || !std::isfinite(size)) return infinity;
  if (residual == 0) return 0;
  return static_cast<double>(residual / size / (static_cast<double>(n) * eps));
}

bool valid_pivots(const Index* ipiv, Index rows, Index columns) {
  for (Index i = 0; i < std::min(rows, columns); ++i) {
    if (ipiv[i] <= i || ipiv[i] > rows) return false;
  }
  return true;
}

template <class T>
Matrix<T> hermitian_from(char uplo, const Matrix<T>& a) {
  Matrix<T> full = a;
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) {
      if (uplo == 'L' ? i < j : i > j) full(i, j) = conjugate(a(j, i));
    }
  }
  return full;
}

template <class T>
Matrix<T> triangle_of(char uplo, char diag, const Matrix<T>& a) {
  Matrix<T> triangle = a;
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) {
      if (uplo == 'L' ? i < j : i > j) triangle(i, j) = 0;
      if (diag == 'U' && i == j) triangle(i, j) = 1;
    }
  }
  return triangle;
}

template <class T>
double lu_error(const Matrix<T>& a, const Matrix<T>& factors, const std::vector<Index>& ipiv) {
  const Index k = std::min(a.rows(), a.columns());
  if (std::ssize(ipiv) < k || !valid_pivots(ipiv.data(), a.rows(), a.columns())) return infinity;
  auto residual = widened(a);
  const double size = one_norm(residual);
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < k; ++i) std::swap(residual(i, j), residual(ipiv[i] - 1, j));
  }
  const auto wide = widened(factors);
  subtract_product('N', 'N', k, triangle_of('L', 'U', wide), triangle_of('U', 'N', wide), residual);
  return scaled_error(one_norm(residual), a.columns(), size, epsilon<T>);
}

template <class T>
double cholesky_error(char uplo, const Matrix<T>& a, const Matrix<T>& factor) {
  auto residual = widened(a);
  const double size = one_norm(residual);
  const auto triangle = triangle_of(uplo, 'N', widened(factor));
  subtract_product(uplo == 'L' ? 'N' : 'C', uplo == 'L' ? 'C' : 'N', a.rows(), triangle, triangle,
                   residual);
  return scaled_error(one_norm(residual), a.rows(), size, epsilon<T>);
}

template <class T>
double solve_error(char trans, const Matrix<T>& a, const Matrix<T>& x, const Matrix<T>& b) {
  const auto wide_a = widened(a);
  const auto wide_x = widened(x);
  auto residual = widened(b);
  subtract_product(trans, 'N', a.rows(), wide_a, wide_x, residual);
  const long double size = trans == 'N' ? infinity_norm(wide_a) : one_norm(wide_a);
  double error = 0;
  for (Index j = 0; j < x.columns(); ++j) {
    error = worse(error, scaled_error(largest_in_column(residual, j), a.rows(),
                                      size * largest_in_column(wide_x, j), epsilon<T>));
  }
  return error;
}

template <class T>
double inverse_error(const Matrix<T>& a, const Matrix<T>& x) {
  const auto wide_a = widened(a);
  const auto wide_x = widened(x);
  Matrix<Wide<T>> residual(a.rows(), a.rows());
  for (Index i = 0; i < a.rows(); ++i) residual(i, i) = 1;
  subtract_product('N', 'N', a.rows(), wide_x, wide_a, residual);
  const long double size = one_norm(wide_a);
  return scaled_error(one_norm(residual), a.rows(), size * one_norm(wide_x), epsilon<T>);
}

#define BASALT_INSTANTIATE(T)                                                              \
  template double lu_error(const Matrix<T>&, const Matrix<T>&, const std::vector<Index>&); \
  template double cholesky_error(char, const Matrix<T>&, const Matrix<T>&);                \
  template double solve_error(char, const Matrix<T>&, const Matrix<T>&, const Matrix<T>&); \
  template double inverse_error(const Matrix<T>&, const Matrix<T>&);                       \
  template Matrix<T> hermitian_from(char, const Matrix<T>&);                               \
  template Matrix<T> triangle_of(char, char, const Matrix<T>&);
BASALT_FOR_EACH_PRECISION(BASALT_INSTANTIATE)

}  // namespace basalt::support
