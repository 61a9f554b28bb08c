// The tests hold every matrix as complex double, and name a precision at run time. A matrix made
// for a precision has only entries that the precision can hold.
#pragma once

#include <array>
#include <complex>
#include <initializer_list>
#include <vector>

#include "basalt/basalt.h"
#include "testing/support/matrix.hpp"

namespace basalt::unit {

using support::Index;
using Scalar = std::complex<double>;
using Matrix = support::Matrix<Scalar>;
using Pivots = std::vector<Index>;
using Precision = basalt_precision;

inline constexpr std::array precisions{BASALT_FLOAT, BASALT_DOUBLE, BASALT_COMPLEX_FLOAT,
                                       BASALT_COMPLEX_DOUBLE};

bool is_single(Precision precision);
bool is_complex(Precision precision);
Index element_size(Precision precision);
double epsilon(Precision precision);

template <class T>
T narrowed(Scalar value) {
  if constexpr (support::is_complex<T>) {
    return T(value);
  } else {
    return static_cast<T>(value.real());
  }
}

template <class T>
support::Matrix<T> narrowed(const Matrix& a) {
  support::Matrix<T> narrow(a.rows(), a.columns());
  for (Index k = 0; k < a.rows() * a.columns(); ++k) narrow.data()[k] = narrowed<T>(a.data()[k]);
  return narrow;
}

template <class T>
Matrix widened(const support::Matrix<T>& a) {
  Matrix wide(a.rows(), a.columns());
  std::copy(a.values().begin(), a.values().end(), wide.data());
  return wide;
}

Matrix from_rows(std::initializer_list<std::initializer_list<Scalar>> rows);
Matrix filled(Index rows, Index columns, Scalar value);
Matrix identity(Index n);
// The identity, with `value` added to every entry.
Matrix identity_plus(Index n, double value);
Matrix anti_identity(Index n);
Pivots no_exchanges(Index n);

Matrix random_matrix(Precision precision, Index rows, Index columns, unsigned seed = 1);
Matrix conditioned_matrix(Precision precision, Index n, double condition);
Matrix positive_definite_matrix(Precision precision, Index n, unsigned seed = 1);
// Well conditioned, with its own diagonal or a unit one.
Matrix triangular_matrix(Precision precision, char uplo, Index n, unsigned seed = 1);

// As in the library, uplo and trans may be in either letter case.
Matrix rounded(Precision precision, const Matrix& a);
Matrix scaled(Matrix a, double factor);
Matrix transposed(char trans, const Matrix& a);
Matrix triangle(char uplo, const Matrix& a, char diag = 'N');
Matrix hermitian(char uplo, const Matrix& a);
Matrix product(const Matrix& a, const Matrix& b);
// The 1-norm.
double norm(const Matrix& a);

char upper_case(char letter);

}  // namespace basalt::unit
