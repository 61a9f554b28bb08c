#include "codelets/blocked.hpp"
#include "codelets/codelets.hpp"

namespace basalt::core {

void multiply_triangle(Graph& graph, Sign sign, const Triangle<Part>& t, const Part& b, Hint hint) {
  graph.submit(
      {"triangle product",
       {graph.flops(b.rows, b.rows, b.cols, 1), 0, static_cast<double>(b.rows) / 8},
       hint},
      [sign, t](Kernels& kernels, const Mosaic& triangle, const Mosaic& rows) {
        blocked::multiply(kernels, sign, t.on(triangle), rows);
      },
      read(t.matrix), modify(b));
}

}  // namespace basalt::core
