// QR, indefinite systems and the BLAS's routines on a path, with their matrices and their checks.
#pragma once

#include <gtest/gtest.h>

#include <array>

#include "routines.hpp"

namespace basalt::unit {

// A number, as a routine of any precision takes it.
class Factor {
 public:
  Factor(Precision precision, Scalar value)
      : wide_(value), narrow_(value), is_single_(is_single(precision)) {}
  operator float() const { return narrow_.real(); }
  operator double() const { return wide_.real(); }
  operator const void*() const { return is_single_ ? static_cast<const void*>(&narrow_) : &wide_; }

 private:
  Scalar wide_;
  std::complex<float> narrow_;
  bool is_single_;
};

// A `mirror` is 'T' for a symmetric matrix, and 'C' for a Hermitian one.
Matrix mirrored(char mirror, const Matrix& lower);
Matrix top_left(const Matrix& a, Index rows, Index columns);
Matrix combined(Scalar alpha, const Matrix& a, Scalar beta, const Matrix& b);
Matrix tall_matrix(Precision precision, Index rows, Index columns, double condition);
// [H B^H; B 0], where H is positive definite, times `weight`.
Matrix kkt_matrix(Precision precision, Index variables, Index constraints, double weight);
// With so many positive, negative and zero eigenvalues.
Matrix with_inertia(Precision precision, std::array<Index, 3> counts, double condition);

// |B - A X| / (n |A| |X| eps)
double residual(Precision precision, const Matrix& a, const Matrix& x, const Matrix& b);
testing::AssertionResult is_near(Precision precision, const Matrix& actual, const Matrix& expected,
                                 double condition = 1);

// In their outcomes, b is tau for geqrf, and otherwise the matrix that is overwritten.
Outcome geqrf(const Path& path, const Matrix& a);
Outcome ormqr(const Path& path, char side, char trans, const Outcome& factors, const Matrix& c);
Outcome orgqr(const Path& path, const Outcome& factors, Index columns);
Outcome gels(const Path& path, char trans, const Matrix& a, const Matrix& b);
Outcome sysv(const Path& path, char mirror, char uplo, const Matrix& a, const Matrix& b);
Outcome gemm(const Path& path, char transa, char transb, Scalar alpha, const Matrix& a,
             const Matrix& b, Scalar beta, const Matrix& c);
Outcome trsm(const Path& path, char side, char uplo, char trans, char diag, Scalar alpha,
             const Matrix& a, const Matrix& b);

void expect_qr(const Path& path, const Matrix& a, const Outcome& factors);
void check_qr(const Path& path, const Matrix& a);
void expect_lapacks_reflectors(const Path& path, const Matrix& a);
// These two compare with LAPACK.
void check_gels(const Path& path, char trans, const Matrix& a, Index right_sides);
void check_sysv(const Path& path, char mirror, char uplo, const Matrix& a, const Matrix& b);
// The sizes are m, n and k.
void check_gemm(const Path& path, char transa, char transb, std::array<Index, 3> sizes,
                Scalar alpha, Scalar beta);

// Each of them once, on matrices of about this order.
void check_other_routines(const Path& path, Index n);

}  // namespace basalt::unit
