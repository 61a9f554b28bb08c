#include "codelets/kernels/reflectors.hpp"
#include "codelets/qr/qr.hpp"

namespace basalt::core {

void load_reflectors(Graph& graph, const BlockReflector& q, const SubMatrix& tau,
                     const SubMatrix& scratch, Hint hint) {
  graph.submit(
      {"reflectors", {graph.flops(q.panel.rows, q.panel.cols, q.panel.cols, 1)}, hint},
      [](Kernels& kernels, const TileView& panel, const TileView& table, const TileView& factors,
         const TileView& work) {
        blocked::complete(kernels, blocked::Reflectors::in(panel, table), first_piece(factors),
                          work);
      },
      read(q.panel), overwrite(q.table), read(tau), overwrite(scratch));
}

}  // namespace basalt::core
