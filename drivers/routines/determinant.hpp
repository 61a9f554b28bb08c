// A product of many numbers of any size, as a fraction and a power of two.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

#include "drivers/refine/vectors.hpp"

namespace basalt::core {

class Determinant {
 public:
  void multiply(std::complex<double> factor) {
    fraction_ *= without_exponent(factor);
    fraction_ = without_exponent(fraction_);
  }
  // By a factor's diagonal. Cholesky's counts twice, since its adjoint is the other factor.
  void multiply(const Vector& diagonal, bool is_cholesky) {
    for (const Number entry : diagonal) {
      multiply({entry.re, entry.im});
      if (is_cholesky) multiply({entry.re, entry.im});
    }
  }
  // By a power of two.
  void divide(double scale) { exponent_ -= std::ilogb(scale); }
  // Counts the exchanges among pivots of LAPACK's kind.
  void exchange(const std::vector<Index>& pivots) {
    for (Index i = 0; i < std::ssize(pivots); ++i) fraction_ *= pivots[i] == i + 1 ? 1 : -1;
  }

  [[nodiscard]] std::complex<double> sign() const {
    return fraction_ == 0.0 ? 0 : fraction_ / std::abs(fraction_);
  }
  [[nodiscard]] double log_abs() const {
    return std::log(std::abs(fraction_)) + static_cast<double>(exponent_) * std::numbers::ln2;
  }

 private:
  std::complex<double> without_exponent(std::complex<double> x) {
    if (x == 0.0) return x;
    const int exponent = std::ilogb(std::max(std::abs(x.real()), std::abs(x.imag())));
    exponent_ += exponent;
    return {std::scalbn(x.real(), -exponent), std::scalbn(x.imag(), -exponent)};
  }

  std::complex<double> fraction_ = 1;
  Index exponent_ = 0;
};

}  // namespace basalt::core
