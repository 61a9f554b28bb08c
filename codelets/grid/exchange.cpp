#include <map>
#include <numeric>

#include "codelets/grid/grid.hpp"

namespace basalt::core {
namespace {

constexpr Index top_list = 1;

Index list_of(const TileRows& rows) { return 2 + rows.process_row; }

// Partial pivoting only ever gives a row below the top one that began in the top. So if the top is
// first reordered, each such row needs one exchange, whatever the others do.
void split(const Pivots& pivots, const TileView& table, const Schedule& schedule) {
  const Swaps all = pivots.swaps(table);
  std::map<Index, Index> below;  // the row that each of these has now
  std::vector<Index> top(all.count);
  std::iota(top.begin(), top.end(), all.first);
  for (Index i = 0; i < all.count; ++i) {
    const Index row = all.pivots[i];
    const bool is_in_top = row < all.first + all.count;
    std::swap(top[i], is_in_top ? top[row - all.first] : below.try_emplace(row, row).first->second);
  }

  for (Index list = top_list; list < pivots.lists; ++list) {
    std::int32_t* rows = pivots.swaps(table, 0, list).pivots;
    std::iota(rows, rows + all.count, static_cast<std::int32_t>(all.first));
  }
  for (Index i = 0; i < all.count; ++i) {
    if (top[i] < all.first + all.count) continue;
    const Index list = list_of({.process_row = top[i] / schedule.tile.mb % schedule.process_rows});
    pivots.swaps(table, 0, list).pivots[i] = static_cast<std::int32_t>(top[i]);
    top[i] = below.at(top[i]);
  }
  pivot_to(top, pivots.swaps(table, 0, top_list));
}

}  // namespace

void pivot_to(const std::vector<Index>& rows, const Swaps& swaps) {
  std::map<Index, Index> place_of;
  std::map<Index, Index> row_at;
  for (Index i = 0; i < swaps.count; ++i) {
    const Index here = swaps.first + i;
    const Index there = place_of.try_emplace(rows[i], rows[i]).first->second;
    const Index displaced = row_at.try_emplace(here, here).first->second;
    swaps.pivots[i] = static_cast<std::int32_t>(there);
    place_of[displaced] = there;
    row_at[there] = displaced;
  }
}

void split_pivots(Graph& graph, const SubMatrix& panel, const Pivots& pivots, Hint hint) {
  if (graph.schedule().process_rows_under(panel) == 1) return;
  hint.lane = Lane::staging;  // which is for cores
  graph.submit(
      {"split pivots", {0, 0, static_cast<double>(pivots.count())}, hint},
      [pivots, schedule = graph.schedule()](Kernels& kernels, const TileView& table) {
        split(pivots, table, schedule);
        for (Index list = 0; list < pivots.lists; ++list)
          kernels.list_moves(pivots.swaps(table, 0, list));
      },
      modify(pivots.table));
}

LastTurn exchange_with_other_ranks(Graph& graph, const Pivots& pivots, const SubMatrix& column,
                                   Hint hint) {
  const Schedule& schedule = graph.schedule();
  const Index process_rows = schedule.process_rows_under(column);
  for (Index turn = 0;; ++turn) {
    TileRows rows = schedule.process_row(column, turn);
    if (process_rows == 1) return {rows, 0};
    rows.borrowed = column.row / schedule.tile.mb;
    if (turn + 1 == process_rows) return {rows, list_of(rows)};
    graph.submit(
        {"swap", {0, 8 * graph.bytes(pivots.count() / process_rows, column.cols)}, hint},
        [pivots, turn, list = list_of(rows)](Kernels& kernels, const TileView& table,
                                             const TileView& a) {
          if (turn == 0)
            kernels.exchange_rows(a, pivots.swaps(table, 0, top_list), Direction::forward);
          kernels.exchange_rows(a, pivots.swaps(table, 0, list), Direction::forward);
        },
        read(pivots.table), modify(column).only(rows));
  }
}

}  // namespace basalt::core
