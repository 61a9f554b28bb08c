#include "codelets/grid/grid.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {

void factor_panel(Graph& graph, const SubMatrix& a, const Pivots& pivots, Hint hint) {
  const Index count = pivots.count();
  const Cost cost{graph.flops(std::max(a.rows, a.cols), count, count, 1) -
                      graph.flops(count, count, count, 1.0 / 3),
                  4 * graph.bytes(a.rows, a.cols), 2.0 * static_cast<double>(count)};
  graph.submit(
      {"panel", cost, hint},
      [pivots, info = graph.info(), for_gpus = graph.uses_gpus()](
          Kernels& kernels, const TileView& panel, const TileView& table) {
        const Swaps swaps = pivots.swaps(table);
        blocked::lu(kernels, panel, swaps, info);
        if (for_gpus) kernels.list_moves(swaps);
      },
      modify(a), overwrite(pivots.table));
  split_pivots(graph, a, pivots, hint);
}

}  // namespace basalt::core
