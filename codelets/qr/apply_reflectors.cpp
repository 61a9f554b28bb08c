#include "codelets/kernels/reflectors.hpp"
#include "codelets/qr/qr.hpp"

namespace basalt::core {

void apply_reflectors(Graph& graph, Op op, const BlockReflector& q, const SubMatrix& c,
                      const SubMatrix& scratch, Hint hint) {
  if (c.empty()) return;
  const Index count = q.panel.cols;
  graph.submit(
      {"update",
       {graph.flops(2 * c.rows - count, c.cols, count, 2), graph.bytes(c.rows, count) / 2},
       hint},
      [op](Kernels& kernels, const TileView& panel, const TileView& table, const TileView& columns,
           const TileView& work) {
        kernels.begin_bulk();
        blocked::apply(kernels, op, blocked::Reflectors::in(panel, table), columns, work);
      },
      read(q.panel), read(q.table), modify(c), overwrite(scratch));
}

}  // namespace basalt::core
