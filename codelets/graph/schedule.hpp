// How coarse a graph's tasks are, and in what order they should run. The same graph serves one
// core, many cores and GPUs; only these numbers differ. The planner chooses them.
#pragma once

#include "runtime/data/matrix.hpp"
#include "runtime/sched/task.hpp"

namespace basalt::core {

struct Schedule {
  Tiling tile;
  Index right_side_width = 1;       // of B's tiles
  Index rows_per_task = unbounded;  // a multiple of mb, or all
  Index columns_per_task = 1;       // block columns, beyond the lookahead
  Index split_width = 1;            // at least so many, where each task splits its panel anew
  Index tasks_across = 0;           // but fewer, where a step would have fewer tasks side by side
  Index bulk_height = 1;            // LU's updates there take this many times rows_per_task
  Index columns_per_solve = 1;      // block columns that one step of a substitution covers
  Index inverse_width = 1;          // block columns of an inverse that are found together
  Index side_by_side = 1;           // independent parts of a graph that keep all devices busy
  Index lookahead = 0;
  Index arrival = 0;      // steps during which left columns go first, while the rest is arriving
  Index step_weight = 1;  // after that, how many columns of distance one step is worth

  // Only sweeps.hpp reads these three.
  Index group = unbounded;  // block columns finished together, when no more fit the GPUs
  // For a matrix on disk: those that stay on the host meanwhile, and the panels that join them.
  Index outer_group = unbounded;
  Index outer_panels = unbounded;
  // The grid of MPI ranks, as the algorithm sees its A. With several rows, the tiles are square.
  Index process_rows = 1;
  Index process_columns = 1;
  bool holds_tournaments = false;  // for LU's pivots, among the process rows

  // How many process rows hold some of the window, and each in turn, from that of its top.
  [[nodiscard]] Index process_rows_under(const SubMatrix& a) const {
    if (process_rows == 1) return 1;
    return std::min(process_rows, ceil_div(a.row + a.rows, tile.mb) - a.row / tile.mb);
  }
  [[nodiscard]] TileRows process_row(const SubMatrix& a, Index turn) const {
    if (process_rows == 1) return {};
    return {tile.mb, process_rows, (a.row / tile.mb + turn) % process_rows};
  }

  [[nodiscard]] Index blocks(Index size) const { return ceil_div(size, tile.nb); }
  // Cores write to vectors a tile row each; a GPU's tasks take all their rows.
  [[nodiscard]] Tiling vector_tiling() const { return {rows_per_task, right_side_width}; }

  // For the work of step k on block column j >= k, both counted in the order of elimination.
  [[nodiscard]] Hint hint(Index k, Index j, Index owner) const {
    constexpr Index urgency = Index{1} << 24;
    const Index priority = -(j + step_weight * std::max<Index>(k - arrival, 0));
    if (j - k <= lookahead) return {Lane::urgent, priority + urgency, owner};
    return {Lane::bulk, priority, owner / columns_per_task};
  }
  [[nodiscard]] Hint hint(Index k, Index j) const { return hint(k, j, j); }

  // For work on the finished block column k that no later step waits for.
  [[nodiscard]] Hint beside_step(Index k) const { return hint(k, k + lookahead + 1, k); }

  // Calls visit(j, count) for the tasks of step k that cover block columns [first, end).
  template <class Visit>
  void for_each_task(Index k, Index first, Index end, Visit visit) const {
    Index width = columns_per_task;
    while (width > 1 && width * tasks_across > end - first) width /= 2;
    for (Index j = first, next = 0; j < end; j = next) {
      next = j > k && j - k <= lookahead ? j + 1 : std::min(end, round_up(j + 1, width));
      visit(j, next - j);
    }
  }

  // How many of a window's rows one task takes: the first task, or the one that also has `beside`.
  [[nodiscard]] Index rows_in_first_task(const SubMatrix& a) const {
    if (rows_per_task >= unbounded) return a.rows;
    return std::min(a.rows, rows_per_task - a.row % rows_per_task);
  }
  [[nodiscard]] Index rows_taken_along(const SubMatrix& a, const SubMatrix& beside) const {
    if (rows_per_task == unbounded) return a.rows;
    return std::min(a.rows,
                    a.row > beside.row ? round_up(a.row, tile.mb) - a.row : beside.row % tile.mb);
  }
};

}  // namespace basalt::core
