// Products with a matrix that has at most two entries in each row: permutations, scalings, and the
// block diagonal of an LDL^H factorization. Also compiled by nvcc, so C++17.
#pragma once

#include "codelets/kernels/scalar.hpp"
#include "runtime/base/view.hpp"

namespace basalt::core {

// to(to, :) = factor from(from, :) + other_factor from(other, :)
struct RowMix {
  std::int32_t to;
  std::int32_t from;
  std::int32_t other = -1;  // none
  Complex<double> factor{1, 0};
  Complex<double> other_factor{0, 0};
};

inline RowMix row_move(Index to, Index from, double factor = 1) {
  return {static_cast<std::int32_t>(to), static_cast<std::int32_t>(from), -1, {factor, 0}};
}

template <class T>
BASALT_SCALAR T as_scalar(Complex<double> x) {
  if constexpr (is_complex_type<T>) {
    return {static_cast<Real<T>>(x.re), static_cast<Real<T>>(x.im)};
  } else {
    return static_cast<T>(x.re);
  }
}

template <class T>
BASALT_SCALAR Complex<double> as_number(T x) {
  if constexpr (is_complex_type<T>) {
    return {x.re, x.im};
  } else {
    return {x, 0};
  }
}

// An entry is written only if it lies in the target's band, and its source in the source's.
template <class Matrix>
struct MixOperands {
  Matrix from;
  Matrix to;
  Band from_band{};
  Band to_band{};
};

BASALT_SCALAR bool is_in_band(const Band& band, Index row, Index col) {
  return row - col >= band.least && row - col <= band.most;
}

}  // namespace basalt::core
