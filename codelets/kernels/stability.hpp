// The rules by which a factorization is judged, shared by the drivers and the GPU's batch kernel.
// docs/accuracy.md gives the reasons for the numbers. Also compiled by nvcc, so C++17.
#pragma once

#include <cfloat>

#include "codelets/kernels/scalar.hpp"

namespace basalt::core {

// Of the magnitudes in a column. The sum may have overflowed, and is NaN if an entry is.
struct ColumnNorms {
  double sum;
  double largest;
};

// Where a factorization notes the size of each column. With GPUs this is pinned memory, which they
// write directly, as they do the info. Null asks for nothing.
struct MeasuredColumns {
  ColumnNorms* before = nullptr;       // in A; LU only
  ColumnNorms* after = nullptr;        // in U, or in Cholesky's L
  ColumnNorms* multipliers = nullptr;  // in LU's L, if a tournament may let them pass 1
};

struct StabilityRules {
  // No entry of U may be more than this many times the 1-norm of its column of A.
  static constexpr double most_growth = 128;
  static constexpr double largest_multiplier = 32;

  double epsilon;  // LAPACK's: half the distance from 1 to the next number
  double least_normal;
  double greatest;
  // About the chance that the probe misses a matrix whose rcond is just below epsilon.
  double probe_risk;

  static constexpr BASALT_SCALAR StabilityRules of(bool is_single) {
    return is_single ? StabilityRules{0x1p-24, FLT_MIN, FLT_MAX, 0x1p-8}
                     : StabilityRules{0x1p-53, DBL_MIN, DBL_MAX, 0x1p-16};
  }

  [[nodiscard]] BASALT_SCALAR double saturated(double size) const {
    return size > greatest ? greatest : size;
  }
  [[nodiscard]] BASALT_SCALAR bool has_grown(double sum_in_a, double largest_in_u) const {
    return !(saturated(largest_in_u) <= most_growth * saturated(sum_in_a));
  }
  // A matrix of such entries is eliminated with fewer digits than the precision has.
  [[nodiscard]] BASALT_SCALAR bool underflows(double largest_in_a) const {
    return largest_in_a < least_normal / 16;
  }
  // `condition` is norm(A) norm(inverse of A times the probe).
  [[nodiscard]] BASALT_SCALAR bool is_suspicious(double condition) const {
    return !(condition * epsilon < probe_risk);
  }
  // Rows of like size gain nothing from scaling.
  [[nodiscard]] static BASALT_SCALAR bool are_even(double least_row, double greatest_row) {
    return least_row >= greatest_row / 32;
  }
  // L holds the ratios of the rows' sizes.
  [[nodiscard]] BASALT_SCALAR bool multipliers_underflow(double least_row,
                                                         double greatest_row) const {
    return !(least_row / greatest_row >= least_normal);
  }
  // `growth` is norm(U) / (sqrt(n) norm(A)), which is below 1 for a random matrix. It and rcond are
  // those of the equilibrated matrix.
  [[nodiscard]] BASALT_SCALAR bool leaves_no_digit(double rcond, double growth) const {
    return !(rcond >= epsilon * growth);
  }
};

// Entry i of a fixed vector that looks random, with sizes from 1/2 to 1 and either sign.
BASALT_SCALAR float probe_entry(std::uint32_t i) {
  std::uint32_t bits = (i + 1) * 0x9e3779b1U;
  bits = (bits ^ (bits >> 15U)) * 0x85ebca77U;
  bits = (bits ^ (bits >> 13U)) * 0xc2b2ae3dU;
  const float size = 0.5F + static_cast<float>(bits >> 8U & 0x7fffffU) * 0x1p-24F;
  return bits >> 31U != 0 ? -size : size;
}

// RealVector of rows and columns whose products are those of A's entries span the exponent range
// best if the first are multiplied by this, and the second divided.
template <class R>
BASALT_SCALAR R balancing_factor(R least_row, R greatest_row, R least_column, R greatest_column) {
  return std::sqrt(std::sqrt(least_column) * std::sqrt(greatest_column)) /
         std::sqrt(std::sqrt(least_row) * std::sqrt(greatest_row));
}

}  // namespace basalt::core
