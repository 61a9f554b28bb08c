#include "matrices.hpp"

#include <cctype>
#include <cmath>
#include <numeric>

#include "testing/support/accuracy.hpp"
#include "testing/support/generators.hpp"
#include "testing/support/lapack.hpp"

namespace basalt::unit {
namespace {

using support::with_precision;

Matrix generate(Precision precision, const support::MatrixRecipe& recipe, Index rows,
                Index columns) {
  return with_precision(
      precision, [&]<class T>(T) { return widened(support::generate<T>(recipe, rows, columns)); });
}

}  // namespace

bool is_single(Precision precision) {
  return precision == BASALT_FLOAT || precision == BASALT_COMPLEX_FLOAT;
}

bool is_complex(Precision precision) {
  return precision == BASALT_COMPLEX_FLOAT || precision == BASALT_COMPLEX_DOUBLE;
}

Index element_size(Precision precision) {
  return with_precision(precision, [](auto zero) { return Index{sizeof zero}; });
}

double epsilon(Precision precision) {
  return is_single(precision) ? support::epsilon<float> : support::epsilon<double>;
}

Matrix from_rows(std::initializer_list<std::initializer_list<Scalar>> rows) {
  Matrix a(std::ssize(rows), std::ssize(*rows.begin()));
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.columns(); ++j) a(i, j) = rows.begin()[i].begin()[j];
  }
  return a;
}

Matrix filled(Index rows, Index columns, Scalar value) {
  Matrix a(rows, columns);
  std::fill_n(a.data(), rows * columns, value);
  return a;
}

Matrix identity(Index n) { return identity_plus(n, 0); }

Matrix identity_plus(Index n, double value) {
  Matrix a = filled(n, n, value);
  for (Index i = 0; i < n; ++i) a(i, i) += 1;
  return a;
}

Matrix anti_identity(Index n) {
  Matrix a(n, n);
  for (Index i = 0; i < n; ++i) a(i, n - 1 - i) = 1;
  return a;
}

Pivots no_exchanges(Index n) {
  Pivots pivots(n);
  std::iota(pivots.begin(), pivots.end(), 1);
  return pivots;
}

Matrix random_matrix(Precision precision, Index rows, Index columns, unsigned seed) {
  // Matrices of different shapes must share no column, or B would be a part of A.
  const auto shaped_seed = static_cast<std::uint64_t>(seed + 1000003 * columns + 7919 * rows);
  return generate(precision, {.name = "rands", .seed = shaped_seed}, rows, columns);
}

Matrix conditioned_matrix(Precision precision, Index n, double condition) {
  return generate(precision, {.name = "svd_geo", .condition = condition}, n, n);
}

Matrix positive_definite_matrix(Precision precision, Index n, unsigned seed) {
  return generate(precision, {.name = "poev_geo", .condition = 100, .seed = seed}, n, n);
}

Matrix triangular_matrix(Precision precision, char uplo, Index n, unsigned seed) {
  const Matrix random = random_matrix(precision, n, n, seed);
  Matrix a = triangle(uplo, scaled(random, 1 / std::sqrt(n)));
  for (Index i = 0; i < n; ++i) a(i, i) = random(i, i) + 2.0;
  return rounded(precision, a);
}

Matrix rounded(Precision precision, const Matrix& a) {
  return with_precision(precision, [&]<class T>(T) { return widened(narrowed<T>(a)); });
}

Matrix scaled(Matrix a, double factor) {
  for (Index k = 0; k < a.rows() * a.columns(); ++k) a.data()[k] *= factor;
  return a;
}

Matrix transposed(char trans, const Matrix& a) {
  if (upper_case(trans) == 'N') return a;
  const bool conjugates = upper_case(trans) == 'C';
  Matrix result(a.columns(), a.rows());
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) result(j, i) = conjugates ? std::conj(a(i, j)) : a(i, j);
  }
  return result;
}

Matrix triangle(char uplo, const Matrix& a, char diag) {
  return support::triangle_of(upper_case(uplo), upper_case(diag), a);
}

Matrix hermitian(char uplo, const Matrix& a) {
  return support::hermitian_from(upper_case(uplo), a);
}

Matrix product(const Matrix& a, const Matrix& b) {
  Matrix c(a.rows(), b.columns());
  support::lapack::gemm<Scalar>('N', 'N', c.rows(), c.columns(), a.columns(), 1, a.data(), a.ld(),
                                b.data(), b.ld(), 0, c.data(), c.ld());
  return c;
}

double norm(const Matrix& a) {
  double largest = 0;
  for (Index j = 0; j < a.columns(); ++j) {
    double sum = 0;
    for (Index i = 0; i < a.rows(); ++i) sum += std::abs(a(i, j));
    largest = support::worse(largest, sum);
  }
  return largest;
}

char upper_case(char letter) { return static_cast<char>(std::toupper(letter)); }

}  // namespace basalt::unit
