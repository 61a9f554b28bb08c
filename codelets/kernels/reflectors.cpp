#include "codelets/kernels/reflectors.hpp"

#include "codelets/kernels/blocked.hpp"
#include "codelets/kernels/cholesky_qr.hpp"

namespace basalt::core::blocked {
namespace {

// Beyond this, its many steps on squares cost more than the products that join two halves.
constexpr Index widest_gram_panel = 512;

// C = sign A B
void set_to_product(Kernels& kernels, Sign sign, const TileView& a, const TileView& b,
                    const TileView& c) {
  fill(kernels, c, {}, 0);
  multiply_add(kernels, sign, a, b, c);
}

// Fills the rest of T and of the top, when each part has its own.
void join(Kernels& kernels, const Reflectors& q, Index cut, const TileView& scratch) {
  const Reflectors left = q.range(0, cut);
  const Reflectors right = q.range(cut);
  const TileView overlap = q.top.block(cut, 0, unbounded, cut);
  copy(kernels, q.panel.block(cut, 0, right.count(), cut), overlap);
  fill(kernels, q.top.block(0, cut, cut), {}, 0);
  fill(kernels, q.t.block(cut, 0, unbounded, cut), {}, 0);

  // T12 = -T11 V1^H V2 T22
  const TileView products = scratch.block(0, 0, cut, right.count());
  const TileView half_done = scratch.block(cut, 0, cut, right.count());
  set_to_product(kernels, Sign::plus, overlap.adjoint(), right.top, products);
  multiply_add(kernels, Sign::plus, q.bottom().column_range(0, cut).adjoint(), right.bottom(),
               products);
  set_to_product(kernels, Sign::plus, products, right.t, half_done);
  set_to_product(kernels, Sign::minus, left.t, half_done, q.t.block(0, cut, cut));
}

// With tau on T's diagonal D and zeros around it, T = (I + D N)^-1 D, where N is the strict upper
// triangle of V^H V.
void complete_from_diagonal(Kernels& kernels, const Reflectors& q, const TileView& scratch) {
  const Index n = q.count();
  const TileView products = scratch.block(0, 0, n, n);
  const TileView scaled = scratch.block(n, 0, n, n);
  copy(kernels, q.panel.row_range(0, n), q.top, Band::strictly_lower());
  make_unit_lower(kernels, q.top);
  set_to_product(kernels, Sign::plus, q.top.adjoint(), q.top, products);
  multiply_add(kernels, Sign::plus, q.bottom().adjoint(), q.bottom(), products);
  set_to_product(kernels, Sign::plus, q.t, products, scaled);
  solve(kernels, upper(scaled, Diag::unit), q.t);
}

}  // namespace

void qr(Kernels& kernels, const Reflectors& q, const TileView& scratch) {
  constexpr Index leaf = Kernels::widest_reflector_leaf;
  const Index n = q.count();
  if (n <= leaf) {
    fill(kernels, q.t, {}, 0);
    kernels.reflect_columns(q.panel, diagonal(first_piece(q.t)));
    return complete_from_diagonal(kernels, q, scratch);
  }
  const bool is_tall = q.bottom().rows >= std::max<Index>(kernels.least_tallness_for_gram() * n, 1);
  const bool is_narrow = n <= widest_gram_panel;
  if (is_tall && is_narrow && try_cholesky_qr(kernels, q, scratch)) return;

  // Where only the end of a square is in the way, the rest stays in one piece.
  const bool peels = !is_tall && is_narrow && kernels.least_tallness_for_gram() == 0;
  const Index cut = peels ? n - leaf : round_up(n / 2, leaf);
  qr(kernels, q.range(0, cut), scratch);
  apply(kernels, Op::adjoint, q.range(0, cut), q.panel.column_range(cut), scratch);
  qr(kernels, q.range(cut), scratch);
  join(kernels, q, cut, scratch);
}

void complete(Kernels& kernels, const Reflectors& q, const View& tau, const TileView& scratch) {
  fill(kernels, q.t, {}, 0);
  kernels.copy(tau, diagonal(first_piece(q.t)), {});
  complete_from_diagonal(kernels, q, scratch);
}

void apply(Kernels& kernels, Op op, const Reflectors& q, const TileView& c,
           const TileView& scratch) {
  const Index n = q.count();
  for (Index left = 0; left < c.cols; left += scratch.cols) {
    const TileView head = c.block(0, left, n, scratch.cols);
    const TileView rest = c.block(n, left, unbounded, scratch.cols);
    const TileView products = scratch.block(0, 0, n, head.cols);
    const TileView weights = scratch.block(n, 0, n, head.cols);
    fill(kernels, scratch.block(0, 0, 2 * n, head.cols), {}, 0);
    multiply_add(kernels, Sign::plus, q.top.adjoint(), head, products);
    multiply_add(kernels, Sign::plus, q.bottom().adjoint(), rest, products);
    multiply_add(kernels, Sign::plus, core::apply(op, q.t), products, weights);
    multiply_add(kernels, Sign::minus, q.top, weights, head);
    multiply_add(kernels, Sign::minus, q.bottom(), weights, rest);
  }
}

// Q's first columns are those of I - V U, where U = T V1^H is upper triangular.
void expand(Kernels& kernels, const Reflectors& q, const TileView& scratch) {
  const TileView u = scratch.block(0, 0, q.count(), q.count());
  const TileView head = q.panel.row_range(0, q.count());
  set_to_product(kernels, Sign::plus, q.t, q.top.adjoint(), u);
  multiply(kernels, Sign::minus, upper(u).transpose(), q.bottom().transpose());
  fill(kernels, head, {}, 0);
  fill(kernels, head, {0, 0}, 1);
  multiply_add(kernels, Sign::minus, q.top, u, head);
}

}  // namespace basalt::core::blocked
