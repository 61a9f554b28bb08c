#include "codelets/codelets.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {

void mix_rows(Graph& graph, const std::shared_ptr<const std::vector<RowMix>>& rows,
              const SubMatrix& a, const SubMatrix& spare, Hint hint) {
  if (a.empty() || rows->empty()) return;
  graph.submit(
      {"swap", {0, 2 * graph.bytes(a.rows, a.cols)}, hint},
      [rows](Kernels& kernels, const TileView& entries, const TileView& work) {
        blocked::mix_in_place(kernels, entries, work, *rows);
      },
      modify(a), overwrite(spare));
}

}  // namespace basalt::core
