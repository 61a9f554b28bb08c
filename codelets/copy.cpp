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
  const Index process_rows = graph.schedule().process_rows_under(from);
  for (Index turn = 0; turn < process_rows; ++turn) {
    const TileRows rows = graph.schedule().process_row(from, turn);
    graph.submit(
        {"take lower", {0, graph.bytes(from.rows / process_rows, from.cols)}, hint},
        [rows](Kernels& kernels, const TileView& source, const TileView& target) {
          rows.for_each(source, [&](Index top, Index count) {
            const TileView some = source.row_range(top, count);
            blocked::copy(kernels, some, target.row_range(top, count));
            blocked::fill(kernels, some, Band::strictly_lower().from(top, 0), 0);
          });
        },
        modify(from).only(rows), overwrite(to).only(rows));
  }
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
