#include "codelets/kernels/reflectors.hpp"
#include "codelets/qr/qr.hpp"

namespace basalt::core {

void factor_reflectors(Graph& graph, const BlockReflector& q, const SubMatrix& tau,
                       const SubMatrix& scratch, Hint hint) {
  const Index count = q.panel.cols;
  const Cost cost{graph.flops(3 * q.panel.rows - count, count, count, 2.0 / 3),
                  4 * graph.bytes(q.panel.rows, count), 2.0 * static_cast<double>(count)};
  graph.submit(
      {"panel", cost, hint},
      [](Kernels& kernels, const TileView& panel, const TileView& table, const TileView& factors,
         const TileView& work) {
        const auto reflectors = blocked::Reflectors::in(panel, table);
        blocked::qr(kernels, reflectors, work);
        if (!factors.empty())
          kernels.copy(diagonal(first_piece(reflectors.t)), first_piece(factors), {});
      },
      modify(q.panel), overwrite(q.table), overwrite(tau), overwrite(scratch));
}

}  // namespace basalt::core
