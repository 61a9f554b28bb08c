#include "codelets/codelets.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {

void set_entries(Graph& graph, const Operand& a, Index diagonal_row, Hint hint) {
  if (a.matrix.empty()) return;
  graph.submit(
      {"fill", {0, graph.bytes(a.matrix.rows, a.matrix.cols) / 2}, hint},
      [diagonal_row](Kernels& kernels, const TileView& entries) {
        blocked::fill(kernels, entries, {}, 0);
        if (diagonal_row < entries.rows)
          blocked::fill(kernels, entries, {diagonal_row, diagonal_row}, 1);
      },
      a);
}

void scale_entries(Graph& graph, Complex<double> factor, const SubMatrix& a, Hint hint) {
  if (factor.re == 1 && factor.im == 0) return;
  graph.submit(
      {"scale", {0, graph.bytes(a.rows, a.cols)}, hint},
      [factor](Kernels& kernels, const TileView& entries) {
        for_each_piece(entries,
                       [&](const View& piece, Index, Index) { kernels.scale(piece, factor); });
      },
      modify(a));
}

}  // namespace basalt::core
