#include "codelets/codelets.hpp"

namespace basalt::core {

void check_finite(Graph& graph, const Part& a, Hint hint) {
  graph.submit(
      {"check", {0, graph.bytes(a.rows, a.cols) / 4}, hint},
      [findings = graph.findings()](Kernels& kernels, const Mosaic& entries) {
        for_each_piece(entries, [&](const View& piece, Index, Index) {
          kernels.check_finite(piece, findings);
        });
      },
      read(a));
}

void check_finite_diagonal(Graph& graph, const Part& a, Hint hint) {
  graph.submit(
      {"check", {0, graph.bytes(a.rows, 8)}, hint},
      [findings = graph.findings()](Kernels& kernels, const Mosaic& square) {
        kernels.check_finite(diagonal(first_piece(square)), findings);
      },
      read(a));
}

}  // namespace basalt::core
