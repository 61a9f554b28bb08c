#include "codelets/blocked.hpp"
#include "codelets/codelets.hpp"

namespace basalt::core {

void factor_panel(Graph& graph, const Part& a, const Pivots& pivots, Hint hint) {
  const Index count = pivots.count();
  const Cost cost{graph.flops(std::max(a.rows, a.cols), count, count, 1) -
                      graph.flops(count, count, count, 1.0 / 3),
                  4 * graph.bytes(a.rows, a.cols), 2.0 * static_cast<double>(count)};
  graph.submit(
      {"panel", cost, hint},
      [pivots, findings = graph.findings(), for_gpus = graph.uses_gpus()](
          Kernels& kernels, const Mosaic& panel, const Mosaic& table) {
        const Swaps swaps = pivots.swaps(table);
        blocked::lu(kernels, panel, swaps, findings);
        if (for_gpus) kernels.list_moves(swaps);
      },
      modify(a), overwrite(pivots.table));
}

}  // namespace basalt::core
