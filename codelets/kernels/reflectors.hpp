// Blocks of Householder reflectors, Q = I - V T V^H, built from one device's kernels.
#pragma once

#include "codelets/kernels/kernels.hpp"

namespace basalt::core::blocked {

// All but C must lie in memory the same way round.
struct Reflectors {
  TileView panel;  // V below its diagonal
  TileView t;
  TileView top;  // V's first rows, with their ones and zeros

  // `table` has T over the top of V.
  static Reflectors in(const TileView& panel, const TileView& table) {
    const Index count = panel.cols;
    return {panel, table.block(0, 0, count, count), table.block(count, 0, count, count)};
  }
  [[nodiscard]] Index count() const { return panel.cols; }
  [[nodiscard]] TileView bottom() const { return panel.row_range(count()); }
  [[nodiscard]] Reflectors range(Index first, Index width = unbounded) const {
    return {panel.block(first, first, unbounded, width), t.block(first, first, width, width),
            top.block(first, first, width, width)};
  }
};

// Each `scratch` has two rows for every reflector and, but for apply(), as many columns as those.

// The panel, which is not wider than it is tall, becomes LAPACK's R and V. T's diagonal is tau.
void qr(Kernels& kernels, const Reflectors& q, const TileView& scratch);
// Fills T and the top from the panel, and from the row `tau`.
void complete(Kernels& kernels, const Reflectors& q, const View& tau, const TileView& scratch);
// C = Q C or Q^H C
void apply(Kernels& kernels, Op op, const Reflectors& q, const TileView& c,
           const TileView& scratch);
// The panel becomes the first columns of Q.
void expand(Kernels& kernels, const Reflectors& q, const TileView& scratch);

}  // namespace basalt::core::blocked
