#include "codelets/kernels/blocked.hpp"
#include "codelets/ldl/ldl.hpp"

namespace basalt::core {

void copy_lines(Graph& graph, Symmetry symmetry, Direction direction,
                const std::vector<Index>& lines, const SubMatrix& column, const SubMatrix& held,
                Hint hint) {
  const bool gathers = direction == Direction::forward;
  std::vector<RowMix> moves;
  for (Index k = 0; k < held.cols; ++k) {
    const Index line = lines[k] - column.row;
    if (line >= 0) moves.push_back(gathers ? row_move(k, line) : row_move(line, k));
  }
  if (moves.empty()) return;
  const SubMatrix beside = held.row_range(column.row - held.row);
  graph.submit(
      {"swap", {0, 16 * graph.bytes(column.cols, held.cols)}, hint},
      [=](Kernels& kernels, const TileView& a, const TileView& copies) {
        // Moves that name no row of `lines_in_a` are left out.
        const auto copy = [&](const TileView& lines_in_a, Band band, const TileView& rows) {
          using Operands = MixOperands<TileView>;
          blocked::mix_rows(
              kernels,
              gathers ? Operands{lines_in_a, rows, band, {}} : Operands{rows, lines_in_a, {}, band},
              moves);
        };
        copy(a.transpose(), Band::upper(), copies.transpose());
        copy(a, Band::strictly_lower(), mirrored(symmetry, copies.row_range(0, a.cols)));
      },
      gathers ? read(column) : modify(column), gathers ? modify(beside) : read(beside));
}

}  // namespace basalt::core
