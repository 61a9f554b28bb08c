#include "backends/cpu/reflectors.hpp"

#include <array>

#include "backends/cpu/small_triangles.hpp"
#include "backends/cpu/vectorised.hpp"
#include "codelets/kernels/householder.hpp"

namespace basalt::core::cpu {
namespace {

// x^H y. Several sums run side by side, since the compiler may not reorder one.
template <class W>
BASALT_VECTORISED W dot(Index count, const W* x, const W* y) {
  constexpr Index lanes = 8;
  std::array<W, lanes> sums{};
  const Index whole = count / lanes * lanes;
  for (Index i = 0; i < whole; i += lanes) {
    for (Index k = 0; k < lanes; ++k) sums[k] = sums[k] + conjugate(x[i + k]) * y[i + k];
  }
  W sum{};
  for (Index i = whole; i < count; ++i) sum = sum + conjugate(x[i]) * y[i];
  for (const W part : sums) sum = sum + part;
  return sum;
}

template <class W>
BASALT_VECTORISED void subtract_multiple(Index count, W* y, const W* x, W factor) {
  BASALT_NO_OVERLAP
  for (Index i = 0; i < count; ++i) y[i] = minus_product(y[i], x[i], factor);
}

template <class T, class Visit>
void for_each_entry(const TileView& a, Visit visit) {
  for_each_piece(a, [&](const View& piece, Index top, Index left) {
    const Entries<T> entries(piece);
    for (Index j = 0; j < piece.cols; ++j) {
      for (Index i = 0; i < piece.rows; ++i) visit(entries(i, j), top + i, left + j);
    }
  });
}

// Works on a scaled copy, whose columns lie in one array.
template <class T>
void reflect(const TileView& a, const View& tau) {
  using W = Widened<T>;
  const Index m = a.rows;
  std::array<double, Kernels::widest_reflector_leaf> scales{};
  for_each_entry<T>(
      a, [&](T x, Index, Index j) { scales[j] = std::max<double>(scales[j], magnitude(x)); });
  for (double& scale : scales) scale = column_scale(scale);
  std::vector<W> copy(m * a.cols);
  for_each_entry<T>(a,
                    [&](T x, Index i, Index j) { copy[i + j * m] = converted<W>(x) * scales[j]; });

  for (Index j = 0; j < a.cols; ++j) {
    W* x = &copy[j + j * m] + 1;
    const Index rest = m - j - 1;
    const auto h = Reflector<W>::of(x[-1], real_part(dot(rest, x, x)));
    for (Index other = j + 1; other < a.cols; ++other) {
      W* y = x + (other - j) * m;
      const W weight = h.weight(y[-1], dot(rest, x, y));
      y[-1] = y[-1] + -weight;
      subtract_multiple(rest, y, x, h.multiplier * weight);
    }
    x[-1] = h.beta;
    for (Index i = 0; i < rest; ++i) x[i] = x[i] * h.multiplier;
    const Entries<T> factors(tau);
    factors(0, j) = converted<T>(h.tau);
  }
  for_each_entry<T>(a, [&](T& x, Index i, Index j) {
    x = converted<T>(copy[i + j * m] * (i <= j ? 1 / scales[j] : 1));
  });
}

}  // namespace

void reflect_columns(Precision precision, const TileView& a, const View& tau) {
  with_scalar(precision, [&]<class T>(T /*zero*/) { reflect<T>(a, tau); });
}

void factor_with_signs(Precision precision, const View& a) {
  with_scalar(precision, [&]<class T>(T /*zero*/) {
    const Entries<T> entries(a);
    for (Index k = 0; k < a.cols; ++k) {
      const T inverse = reciprocal(entries(k, k) = signed_pivot(entries(k, k)));
      for (Index i = k + 1; i < a.rows; ++i) entries(i, k) = entries(i, k) * inverse;
      for (Index j = k + 1; j < a.cols; ++j) {
        const T u = entries(k, j);
        for (Index i = k + 1; i < a.rows; ++i)
          entries(i, j) = minus_product(entries(i, j), entries(i, k), u);
      }
    }
  });
}

}  // namespace basalt::core::cpu
