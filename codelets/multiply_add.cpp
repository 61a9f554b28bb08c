#include "codelets/blocked.hpp"
#include "codelets/codelets.hpp"

namespace basalt::core {

void multiply_add(Graph& graph, Sign sign, const Part& a, const Part& b, const Part& c, Hint hint) {
  if (b.empty()) return;
  for (Index top = 0, height = 0; top < c.rows; top += height) {
    height = graph.rows_in_first_task(c.row_range(top));
    graph.submit(
        {"product",
         {graph.flops(height, c.cols, a.cols, 2), graph.bytes(height, a.cols) / 4},
         hint},
        [sign](Kernels& kernels, const Mosaic& left, const Mosaic& right, const Mosaic& result) {
          kernels.begin_bulk();
          blocked::multiply_add(kernels, sign, left, right, result);
        },
        read(a.row_range(top, height)), read(b), modify(c.row_range(top, height)));
  }
}

}  // namespace basalt::core
