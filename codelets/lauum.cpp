#include "codelets/codelets.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {

// On a grid, the top tile goes round the process rows, and each adds its part of the sum.

void lauum_row(Graph& graph, const SubMatrix& l, const SubMatrix& b, Hint hint) {
  const Index n = l.cols;
  const Index process_rows = graph.schedule().process_rows_under(l);
  const Cost cost{graph.flops(2 * l.rows - n, n, b.cols, 1.0 / static_cast<double>(process_rows)),
                  0, static_cast<double>(n) / 8};
  for (Index turn = 0; turn < process_rows; ++turn) {
    const TileRows rows = graph.schedule().process_row(l, turn);
    graph.submit(
        {"gram", cost, hint},
        [n, turn, rows](Kernels& kernels, const TileView& factor, const TileView& top,
                        const TileView& below) {
          if (turn == 0)
            blocked::multiply(kernels, Sign::plus, lower(factor.row_range(0, n)).adjoint(), top);
          kernels.begin_bulk();
          rows.for_each(below, [&](Index first, Index count) {
            blocked::multiply_add(kernels, Sign::plus, factor.row_range(n + first, count).adjoint(),
                                  below.row_range(first, count), top);
          });
        },
        read(l).only(rows), modify(b.row_range(0, n)), read(b.row_range(n)).only(rows));
  }
}

void lauum_diagonal(Graph& graph, const SubMatrix& l, Hint hint) {
  const Index n = l.cols;
  const Index process_rows = graph.schedule().process_rows_under(l);
  const double flops = graph.flops(n, n, n, 1.0 / 3) + graph.flops(l.rows - n, n, n, 1);
  const Cost cost{flops / static_cast<double>(process_rows), 0, static_cast<double>(n)};
  for (Index turn = 0; turn < process_rows; ++turn) {
    const TileRows rows = graph.schedule().process_row(l, turn);
    graph.submit(
        {"gram", cost, hint},
        [turn, rows](Kernels& kernels, const TileView& square, const TileView& below) {
          if (turn == 0) blocked::lauum(kernels, square);
          kernels.begin_bulk();
          rows.for_each(below, [&](Index first, Index count) {
            blocked::rank_update(kernels, Sign::plus, below.row_range(first, count).adjoint(),
                                 square);
          });
        },
        modify(l.row_range(0, n)), read(l.row_range(n)).only(rows));
  }
}

}  // namespace basalt::core
