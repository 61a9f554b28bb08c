#include "codelets/kernels/reflectors.hpp"
#include "codelets/qr/qr.hpp"

namespace basalt::core {

void expand_reflectors(Graph& graph, const BlockReflector& q, const SubMatrix& scratch, Hint hint) {
  graph.submit(
      {"expand", {graph.flops(q.panel.rows, q.panel.cols, q.panel.cols, 1)}, hint},
      [](Kernels& kernels, const TileView& panel, const TileView& table, const TileView& work) {
        blocked::expand(kernels, blocked::Reflectors::in(panel, table), work);
      },
      modify(q.panel), read(q.table), overwrite(scratch));
}

}  // namespace basalt::core
