#include "codelets/codelets.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {

void copy_band(Graph& graph, const SubMatrix& from, const Operand& to, Band band, Hint hint) {
  graph.submit(
      {"copy", {0, graph.bytes(from.rows, from.cols)}, hint},
      [band](Kernels& kernels, const TileView& source, const TileView& target) {
        blocked::copy(kernels, source, target, band);
      },
      read(from), to);
}

void take_lower(Graph& graph, const SubMatrix& from, const SubMatrix& to, Hint hint) {
  graph.submit(
      {"take lower", {0, graph.bytes(from.rows, from.cols)}, hint},
      [](Kernels& kernels, const TileView& source, const TileView& target) {
        blocked::copy(kernels, source, target);
        blocked::fill(kernels, source, Band::strictly_lower(), 0);
      },
      modify(from), overwrite(to));
}

void conjugate_in_place(Graph& graph, const SubMatrix& a, Hint hint) {
  graph.submit(
      {"conjugate", {0, graph.bytes(a.rows, a.cols)}, hint},
      [](Kernels& kernels, const TileView& entries) {
        blocked::copy(kernels, entries.conjugate(), entries);
      },
      modify(a));
}

}  // namespace basalt::core
