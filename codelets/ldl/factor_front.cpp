#include "codelets/kernels/blocked.hpp"
#include "codelets/ldl/ldl.hpp"

namespace basalt::core {

FrontOutcome factor_front(Graph& graph, const FrontRules& rules, const SubMatrix& front,
                          const SubMatrix& copy, const SubMatrix& spare, Hint hint) {
  const auto outcome = std::make_shared<FrontOutcome>();
  const Cost cost{graph.flops(3 * front.rows - 2 * front.cols, front.cols, front.cols, 1.0 / 3),
                  8 * graph.bytes(front.rows, front.cols), 2.0 * static_cast<double>(front.cols)};
  graph.submit(
      {"panel", cost, hint},
      [rules, outcome](Kernels& kernels, const TileView& a, const TileView& work,
                       const TileView& more) {
        blocked::fill(kernels, work.row_range(0, a.cols), Band::strictly_upper(), 0);
        blocked::copy(kernels, a, work, Band::lower());
        *outcome = blocked::factor_front(kernels, rules, work, more);
        blocked::copy(kernels, work, a, Band::lower());
      },
      modify(front), overwrite(copy), overwrite(spare));
  graph.wait_for(copy);
  return std::move(*outcome);
}

}  // namespace basalt::core
