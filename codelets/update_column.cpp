#include "codelets/grid/grid.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core {

void update_column(Graph& graph, const Pivots& pivots, const SubMatrix& panel,
                   const SubMatrix& column, Hint hint) {
  const Index count = pivots.count();
  const SubMatrix u = column.row_range(0, count);
  const Index height = count + graph.schedule().rows_taken_along(column.row_range(count), u);
  const Cost cost{graph.flops(2 * height - count, column.cols, count, 1),
                  8 * graph.bytes(count, column.cols), static_cast<double>(count) / 8};
  // On a grid, all of the step's products wait for these messages, so they go a step early.
  Hint early = hint;
  if (graph.schedule().process_rows > 1) early.priority += graph.schedule().step_weight;
  const LastTurn last = exchange_with_other_ranks(graph, pivots, column, early);
  graph.submit(
      {"update", cost, early},
      [pivots, count, list = last.list](Kernels& kernels, const TileView& table, const TileView& l,
                                        const TileView& a) {
        const TileView top = a.row_range(0, count);
        kernels.exchange_rows(a, pivots.swaps(table, 0, list), Direction::forward);
        blocked::solve(kernels, lower(l.row_range(0, count), Diag::unit), top);
        kernels.begin_bulk();
        blocked::multiply_add(kernels, Sign::minus, l.row_range(count), top,
                              a.row_range(count, l.rows - count));
      },
      read(pivots.table), read(panel.block(0, 0, height, count)), modify(column).only(last.rows));
  Graph below = graph.for_update(hint.lane);
  multiply_add(below, Sign::minus, panel.block(height, 0, unbounded, count), u,
               column.row_range(height), hint);
}

}  // namespace basalt::core
