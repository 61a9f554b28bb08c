// The four precisions.
#pragma once

#include <complex>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace basalt::support {

using Index = std::int64_t;

template <class T>
using Real = decltype(std::abs(T{}));

template <class T>
constexpr bool is_complex = !std::is_floating_point_v<T>;

// LAPACK's epsilon, the unit roundoff: 2^-53 in double.
template <class T>
constexpr double epsilon = std::numeric_limits<Real<T>>::epsilon() / 2;

template <class T>
T conjugate(T value) {
  if constexpr (is_complex<T>) {
    return std::conj(value);
  } else {
    return value;
  }
}

// Unlike std::max, this never drops a NaN.
inline double worse(double first, double second) {
  return first != first || first > second ? first : second;
}

// Calls body(T{}) for the type that 's', 'd', 'c' or 'z' names.
template <class Body>
auto with_precision(char letter, const Body& body) {
  if (letter == 's') return body(float{});
  if (letter == 'd') return body(double{});
  if (letter == 'c') return body(std::complex<float>{});
  return body(std::complex<double>{});
}

}  // namespace basalt::support

#define BASALT_FOR_EACH_PRECISION(apply) \
  apply(float) apply(double) apply(std::complex<float>) apply(std::complex<double>)
