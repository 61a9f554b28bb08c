#include "codelets/codelets.hpp"

namespace basalt::core {

void measure_columns(Graph& graph, const SubMatrix& a, Band band, ColumnNorms* sizes, Hint hint) {
  if (sizes == nullptr) return;
  const Index process_rows = graph.schedule().process_rows_under(a);
  for (Index turn = 0; turn < process_rows; ++turn) {
    const TileRows rows = graph.schedule().process_row(a, turn);
    bool has_entries = false;
    rows.for_each(a, [&](Index top, Index count) {
      has_entries |= band.from(a.row + top, a.col).touches(count, a.cols);
    });
    if (!has_entries) continue;
    graph.submit(
        {"measure", {0, graph.bytes(a.rows / process_rows, a.cols) / 4}, hint},
        [band, sizes, rows](Kernels& kernels, const TileView& columns) {
          rows.for_each(columns, [&](Index top, Index count) {
            for_each_piece(columns.row_range(top, count), [&](const View& piece, Index, Index) {
              const Band local = band.from(piece.row, piece.col);
              if (local.touches(piece.rows, piece.cols))
                kernels.measure_columns(piece, local, sizes + piece.col);
            });
          });
        },
        read(a).only(rows));
  }
}

}  // namespace basalt::core
