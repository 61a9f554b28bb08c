// The orders in which graphs are submitted. An algorithm says what each step does; a sweep walks
// the steps in an order that suits the machine.
//
// If the matrix does not fit the GPUs, its block columns are finished in groups. Each group takes
// all earlier steps in turn, so that it crosses the bus once. Otherwise there is one group. If the
// matrix lies on disk, outer groups do the same for the host's memory.
#pragma once

#include "codelets/graph/graph.hpp"

namespace basalt::core {

namespace detail {

// The first group is the smallest, since every later one reads it again.
template <class Visit>
void for_each_group(Index group, Index begin, Index columns, Visit visit) {
  for (Index first = begin, end = 0; first < columns; first = end) {
    end = columns - first <= group ? columns : first + 1 + (columns - first - 1) % group;
    visit(first, end);
  }
}

// Calls visit(first, end, from, to) for block columns [first, end) to take steps [from, to).
template <class Visit>
void for_each_pass(const Schedule& schedule, Index columns, Visit visit) {
  for_each_group(schedule.outer_group, 0, columns, [&](Index outer, Index outer_end) {
    for (Index from = 0, to = 0; from < outer_end; from = to) {
      to = from < outer ? std::min(from + schedule.outer_panels, outer) : outer_end;
      for_each_group(schedule.group, outer, outer_end,
                     [&](Index first, Index end) { visit(first, end, from, std::min(to, end)); });
    }
  });
}

}  // namespace detail

// A right-looking elimination. Step k is panel(k), and then update(k, j, count) for the block
// columns on its right; these read column(k). Every so often, finished(first, end) says that all
// columns have had steps [first, end).
template <class Column, class Panel, class Update, class Finished>
void sweep_right(Graph& graph, Index steps, Index columns, Column column, Panel panel,
                 Update update, Finished finished) {
  const Schedule& schedule = graph.schedule();
  // Reporting each tile row lets it go home early, but would bring back every group each time, or
  // gather the block columns of a grid.
  const bool reports_rows = schedule.group >= columns && schedule.process_rows == 1;
  const Index interval = reports_rows ? schedule.tile.mb / schedule.tile.nb : steps;
  Index reported = 0;
  detail::for_each_pass(schedule, columns, [&](Index first, Index end, Index from, Index to) {
    for (Index k = from; k < std::min(steps, to); ++k) {
      if (k >= first) panel(k);
      schedule.for_each_task(k, std::max(first, k + 1), end,
                             [&](Index j, Index count) { update(k, j, count); });
      if (schedule.group != unbounded) TiledMatrix::of(column(k)).wont_use(column(k));
      if (end == columns && (k + 1 == steps || k + 1 - reported == interval))
        finished(std::exchange(reported, k + 1), k + 1);
    }
  });
}

// Goes down a lower triangle. Block row i is left(i, j, count) for the block columns before the
// diagonal, and then diagonal(i). finished(i, first, end) says that those columns have had it.
template <class Left, class Diagonal, class Finished>
void sweep_down(const Graph& graph, Index steps, Left left, Diagonal diagonal, Finished finished) {
  detail::for_each_group(graph.schedule().group, 0, steps, [&](Index first, Index end) {
    for (Index i = first; i < steps; ++i) {
      graph.schedule().for_each_task(steps, first, std::min(i, end),
                                     [&](Index j, Index count) { left(i, j, count); });
      if (i < end) diagonal(i);
      finished(i, first, end);
    }
  });
}

// Calls visit(block column of B, hint).
template <class Visit>
void for_each_right_side(const Graph& graph, const SubMatrix& b, Visit visit) {
  const Index width = graph.schedule().right_side_width;
  for (Index left = 0, j = b.col / width; left < b.cols; left += width, ++j)
    visit(b.column_range(left, width), Hint{Lane::bulk, -j, j});
}

// Takes each block column of B through the steps: visit(step, block column).
template <class Visit>
void sweep_right_sides(const Graph& graph, const SubMatrix& b, Index steps, Visit visit) {
  const Index span = std::min(graph.schedule().group, b.cols) * graph.schedule().right_side_width;
  for (Index left = 0; left < b.cols; left += span) {
    for (Index step = 0; step < steps; ++step) {
      for_each_right_side(graph, b.column_range(left, span),
                          [&](const SubMatrix& column, Hint /*hint*/) { visit(step, column); });
    }
  }
}

// Moving a few right-hand sides to each step's block column is cheaper than the reverse.
inline Owners owners_of_steps(const Schedule& schedule, const SubMatrix& b) {
  return 2 * b.cols <= schedule.tile.nb ? Owners::block_columns : Owners::right_sides;
}
inline Index owner_of_step(const Schedule& schedule, const SubMatrix& b, Index k,
                           const SubMatrix& column) {
  return owners_of_steps(schedule, b) == Owners::block_columns
             ? k
             : column.col / schedule.right_side_width;
}

// For a phase in which tile rows are independent: the hint's owner of the work on tile (i, j). One
// process deals the rows out to its GPUs, while ranks keep their columns.
inline Index owner_by_rows(const Schedule& schedule, Index i, Index j) {
  return schedule.process_columns == 1 ? i : j;
}

// Calls visit(j, count, owner) for the parts of a sum that tile row i takes over block columns
// [first, end). Among ranks, the sum goes round to the columns, and each row starts elsewhere.
template <class Visit>
void sweep_along_row(const Schedule& schedule, Index i, Index first, Index end, Visit visit) {
  const Index ranks = schedule.process_columns;
  if (ranks == 1) return visit(first, end - first, i);
  for (Index turn = 0; turn < ranks; ++turn) {
    for (Index j = first + (i + turn) % ranks; j < end; j += ranks) visit(j, 1, j);
  }
}

}  // namespace basalt::core
