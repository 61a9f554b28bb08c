#include "codelets/blocked.hpp"
#include "codelets/codelets.hpp"

namespace basalt::core {

void copy_band(Graph& graph, const Part& from, const Operand& to, Band band, Hint hint) {
  graph.submit(
      {"copy", {0, graph.bytes(from.rows, from.cols)}, hint},
      [band](Kernels& kernels, const Mosaic& source, const Mosaic& target) {
        blocked::copy(kernels, source, target, band);
      },
      read(from), to);
}

void take_lower(Graph& graph, const Part& from, const Part& to, Hint hint) {
  graph.submit(
      {"take lower", {0, graph.bytes(from.rows, from.cols)}, hint},
      [](Kernels& kernels, const Mosaic& source, const Mosaic& target) {
        blocked::copy(kernels, source, target);
        blocked::clear(kernels, source, Band::strictly_lower());
      },
      modify(from), overwrite(to));
}

void conjugate_in_place(Graph& graph, const Part& a, Hint hint) {
  graph.submit(
      {"conjugate", {0, graph.bytes(a.rows, a.cols)}, hint},
      [](Kernels& kernels, const Mosaic& entries) {
        blocked::copy(kernels, entries.conjugate(), entries);
      },
      modify(a));
}

}  // namespace basalt::core
