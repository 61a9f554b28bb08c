// What makes LU factors those of partial pivoting, in any element type.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "matrices.hpp"

namespace basalt::unit {

// How LAPACK compares candidates for a pivot.
template <class T>
double sum_of_parts(T value) {
  return std::abs(std::real(value)) + std::abs(std::imag(value));
}

// Each pivot was the largest entry of its whole column: L(i, k) U(k, k) is what lost to U(k, k).
template <class T>
testing::AssertionResult pivots_are_largest(const MatrixView<T>& factors, double eps) {
  for (Index k = 0; k < std::min(factors.rows(), factors.columns()); ++k) {
    const auto pivot = factors(k, k);
    const double limit = sum_of_parts(pivot) * (1 + 16 * eps);
    for (Index i = k + 1; i < factors.rows(); ++i) {
      if (sum_of_parts(factors(i, k) * pivot) <= limit) continue;
      return testing::AssertionFailure() << "L(" << i << ", " << k << ") is " << factors(i, k);
    }
  }
  return testing::AssertionSuccess();
}

// The pivots are LAPACK's, up to a step at which two candidates tie to within rounding.
template <class T>
testing::AssertionResult pivots_agree(const MatrixView<T>& factors, const Pivots& pivots,
                                      const MatrixView<T>& lapack_factors,
                                      const Pivots& lapack_pivots, double eps) {
  const Index k =
      std::mismatch(pivots.begin(), pivots.end(), lapack_pivots.begin()).first - pivots.begin();
  if (k == std::ssize(pivots)) return testing::AssertionSuccess();
  const double ratio = sum_of_parts(factors(k, k)) / sum_of_parts(lapack_factors(k, k));
  if (std::abs(ratio - 1) < 30 * static_cast<double>(k) * eps) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "pivot " << k + 1 << " is row " << pivots[k]
                                     << ", and LAPACK's is row " << lapack_pivots[k];
}

}  // namespace basalt::unit
