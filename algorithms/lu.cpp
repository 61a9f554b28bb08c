// LU with partial pivoting, right-looking.
#include "algorithms/algorithms.hpp"
#include "codelets/grid/grid.hpp"

namespace basalt::core {
namespace {

Tiling lu_tiles(const TileRequest& request) {
  // One core factors each panel, so they are narrow.
  if (request.gpus == 0)
    return request.cut(request.core_width(3), std::max<Index>(request.cpus / 2, 2));
  const Index nb = request.gpu_width_for_few_steps();
  if (request.lies_on_its_gpu())
    return request.cut(nb == tuning::gpu_tile ? tuning::wide_gpu_tile : nb, 2);
  if (request.memory == Memory::device) return request.cut(nb, 4);
  // Rows leave a tile row at a time. Tiles that would overfill a staging buffer are cut in two.
  const bool overfills = request.column_bytes * nb / 8 > tuning::staging_buffer_bytes;
  const bool is_staged = request.memory == Memory::pageable && request.gpus == 1;
  return request.cut(nb, is_staged && overfills ? 16 : 8);
}

// Applies the swaps of steps [first, end) to the columns on their left. That completes those rows.
void swap_left(Graph& graph, const SubMatrix& a, const Pivots& pivots, Index first, Index end,
               Result result) {
  const Schedule& schedule = graph.schedule();
  const Index nb = schedule.tile.nb;
  const bool is_last = end == pivots.table.cols;
  const SubMatrix rows = a.row_range(first * nb, is_last ? unbounded : (end - first) * nb);
  const auto swap = [&](Index j, Index count) {
    const Index from = std::max(first, j + count);
    const Hint hint{Lane::bulk, schedule.hint(end, schedule.blocks(a.cols) + end).priority,
                    j / schedule.columns_per_task};
    exchange_rows(graph, pivots.steps(from, end - from), Direction::forward,
                  a.block(from * nb, j * nb, unbounded, count * nb), hint);
    if (result == Result::final) graph.finished_with(rows.column_range(j * nb, count * nb));
  };
  schedule.for_each_task(end, 0, first, swap);
  for (Index j = first; j < end; ++j) swap(j, 1);
  if (result == Result::final) graph.finished_with(rows);
}

}  // namespace

const Traits lu_traits{
    .flops = [](double m,
                double n) { return std::min(m, n) * (m * n - std::min(m * m, n * n) / 3); },
    .tiles = lu_tiles,
    .core_wins_up_to = tuning::core_beats_gpu_at_lu,
    .gpu_wins_beyond = tuning::gpu_beats_core_at_lu,
    .has_serial_panels = true,
    .finishes_top_first = true};

void lu(Graph& graph, const SubMatrix& a, const Pivots& pivots, Result result,
        MeasuredColumns norms) {
  const Schedule& schedule = graph.schedule();
  const Index nb = schedule.tile.nb;
  const Index steps = pivots.table.cols;
  const Index columns = schedule.blocks(a.cols);
  const auto tail = [&](Index k, Index j, Index count) {
    return a.block(k * nb, j * nb, unbounded, count * nb);
  };
  // Growth is measured while each block column is at hand: before its first step, and after its
  // last.
  const auto measure_a = [&](Index j, Index count) {
    measure_columns(graph, tail(0, j, count), {}, norms.before, schedule.hint(0, j));
  };
  const auto measure_u = [&](Index j) {
    measure_columns(graph, tail(0, j, 1).row_range(0, (j + 1) * nb), Band::upper(), norms.after,
                    schedule.beside_step(j));
  };

  std::optional<Tournament> tournament;
  if (schedule.holds_tournaments) tournament.emplace(graph, a);
  const auto factor = [&](Index k) {
    const Hint hint = schedule.hint(k, k);
    if (!tournament) return factor_panel(graph, tail(k, k, 1), pivots.step(k), hint);
    tournament->factor_panel(graph, tail(k, k, 1), pivots.step(k), hint);
    measure_columns(graph, tail(k, k, 1), Band::strictly_lower(), norms.multipliers,
                    schedule.beside_step(k));
  };

  sweep_right(
      graph, steps, columns, [&](Index k) { return tail(0, k, 1); },
      [&](Index k) {
        if (k == 0) measure_a(0, 1);
        factor(k);
        measure_u(k);
      },
      [&](Index k, Index j, Index count) {
        if (k == 0) measure_a(j, count);
        update_column(graph, pivots.step(k), tail(k, k, 1), tail(k, j, count), schedule.hint(k, j));
      },
      [&](Index first, Index end) { swap_left(graph, a, pivots, first, end, result); });

  for (Index j = steps; j < columns; ++j) measure_u(j);
  // A NaN or Inf spreads down its column, and so reaches a pivot or the last row.
  for (Index j = a.rows / nb; j < columns && a.cols > a.rows; ++j)
    check_finite(graph, a.block(a.rows - 1, j * nb, 1, nb), {Lane::bulk, 0, j});
}

}  // namespace basalt::core
