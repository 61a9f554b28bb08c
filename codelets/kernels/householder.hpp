// The arithmetic of one Householder reflector, shared by the CPU and CUDA kernels. Its sums are in
// double precision, over a column that is scaled by a power of two so that no square overflows.
#pragma once

#include "codelets/kernels/norms.hpp"

namespace basalt::core {

template <class T>
using Widened = std::conditional_t<is_complex_type<T>, Complex<double>, double>;

template <class To, class From>
BASALT_SCALAR To converted(From x) {
  return rescaled<To>(x, 1, 1);
}

// Brings a column's largest entry near 1.
BASALT_SCALAR double column_scale(double largest) {
  if (!(largest > 0 && largest <= DBL_MAX)) return 1;
  const int exponent = ::ilogb(largest);
  return ::ldexp(1.0, exponent < -1000 ? 1000 : -exponent);
}

// H = I - tau v v^H with v(0) = 1, where H^H (alpha, x) = (beta, 0), as in LAPACK's larfg.
template <class W>
struct Reflector {
  W beta;
  W tau;
  W multiplier;  // takes x to the rest of v

  // `squares` is the sum of those of x. It, alpha and the results belong to the scaled column.
  static BASALT_SCALAR Reflector of(W alpha, double squares) {
    // So small a part of the column lies far below its rounding errors.
    const bool is_zero = squares < 0x1p-900;
    const double real = real_part(alpha);
    if (is_zero && magnitude(alpha) == std::fabs(real)) return {alpha, W{}, W{}};
    const double length = is_zero ? modulus(alpha) : ::hypot(modulus(alpha), std::sqrt(squares));
    const W beta = from_real<W>(-::copysign(length, real));
    const W difference = alpha + -beta;
    return {beta, -Divisor<W>::of(beta)(difference), is_zero ? W{} : reciprocal(difference)};
  }

  // What H^H takes off another column, in multiples of v. `product` is x^H times that column's
  // rest.
  [[nodiscard]] BASALT_SCALAR W weight(W top, W product) const {
    return conjugate(tau) * (top + conjugate(multiplier) * product);
  }
};

// The pivot of an LU of Q - S, where S holds the signs that keep each pivot at least 1 in size.
template <class T>
BASALT_SCALAR T signed_pivot(T entry) {
  return entry + from_real<T>(real_part(entry) < 0 ? -1 : 1);
}

}  // namespace basalt::core
