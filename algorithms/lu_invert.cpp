// The inverse as LAPACK forms it: U^-1, then X L = U^-1, then A^-1 = X P.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

namespace {

// X(i, j) = (X(i, j) - X(i, j+1:) L(j+1:, j)) L(j, j)^-1, for the block columns [first, end).
void solve_columns(Graph& graph, const SubMatrix& a, const SubMatrix& work, Index first,
                   Index end) {
  const Schedule& schedule = graph.schedule();
  const Index mb = schedule.tile.mb;
  const Index nb = schedule.tile.nb;
  const auto column = [&](Index j) { return a.column_range(j * nb, nb); };
  const auto l = [&](Index j) {
    return work.block(j * nb, j % schedule.blocks(work.cols) * nb, unbounded, column(j).cols);
  };
  const auto subtract = [&](Graph& tasks, Index i, Index rows, Index j, Index from, Index to) {
    sweep_along_row(schedule, i, from, to, [&](Index k, Index count, Index owner) {
      multiply_add(tasks, Sign::minus, a.block(i * mb, k * nb, rows, count * nb),
                   l(j).row_range((k - j) * nb, count * nb), column(j).row_range(i * mb, rows),
                   {Lane::bulk, j, owner});
    });
  };

  // X's columns overwrite L's, so those are set aside first.
  for (Index j = end - 1; j >= first; --j)
    take_lower(graph, column(j).row_range(j * nb), l(j), {Lane::urgent, j, j});

  // The columns' sums over finished ones run side by side, so each can take as many tile rows.
  const Index height = schedule.inverse_width;
  Graph tall = graph.with_taller_tasks(height);
  const Index tile_rows = ceil_div(a.rows, mb);
  for (Index top = 0; top < tile_rows; top += height) {
    for (Index j = end - 1; j >= first; --j)
      subtract(tall, top, height * mb, j, end, schedule.blocks(a.cols));
    for (Index j = end - 1; j >= first; --j) {
      for (Index i = top; i < std::min(top + height, tile_rows); ++i) {
        subtract(graph, i, mb, j, j + 1, end);
        const SubMatrix x = column(j).row_range(i * mb, mb);
        solve_from_right(graph, x, lower(l(j).row_range(0, x.cols), Diag::unit),
                         {Lane::bulk, j, owner_by_rows(schedule, i, j)});
      }
    }
  }
}

// The last phase runs tile rows side by side, so there are several for each device.
Tiling inverse_tiles(const TileRequest& request) {
  if (request.gpus > 0) {
    // With INT8 products, each tile row splits L anew.
    const Index nb = request.gpu_width_for_few_steps();
    return request.cut(
        nb, request.lies_on_its_gpu() && nb >= request.int8_depth ? 2 : 4 * request.gpus);
  }
  // Its long products read each entry from memory once for each block column.
  const Index wide = 2 * tuning::narrowest_core_tile;
  const bool has_room = request.columns >= wide * std::max<Index>(request.cpus, 16);
  return request.cut(request.core_width(2, has_room ? wide : wide / 2, 3 * wide), 3 * request.cpus);
}

// With spare block columns, the next ones can be set aside while these are in use.
Index inverse_workspace(const Schedule& schedule) {
  const Index spare = schedule.lookahead > 0 ? std::min<Index>(schedule.inverse_width, 2) : 0;
  return schedule.tile.nb * (schedule.inverse_width + spare);
}

}  // namespace

const Traits lu_inverse_traits{.flops = [](double n, double /*n*/) { return 4 * n * n * n / 3; },
                               .tiles = inverse_tiles,
                               .workspace_columns = inverse_workspace,
                               .small_on_gpu = tuning::small_inverse_on_gpu,
                               .core_wins_up_to = tuning::core_beats_gpu,
                               .gpu_wins_beyond = tuning::gpu_beats_core_at_inverses,
                               .has_serial_panels = true,
                               .has_row_tasks = true};

void lu_invert(Graph& graph, const SubMatrix& a, const Pivots& pivots, const SubMatrix& work) {
  const Schedule& schedule = graph.schedule();
  const Index mb = schedule.tile.mb;
  const Index steps = schedule.blocks(a.cols);
  triangular_invert(graph, upper(a));

  // From here on tile rows are independent, so they are what is dealt out.
  graph.next_phase(Owners::tile_rows);
  for (Index end = steps; end > 0; end -= schedule.inverse_width) {
    solve_columns(graph, a, work, std::max<Index>(end - schedule.inverse_width, 0), end);
  }

  for (Index i = 0; i * mb < a.rows; ++i) {
    const SubMatrix rows = a.row_range(i * mb, mb);
    const Hint hint{Lane::bulk, -1 - i, i};
    exchange_rows(graph, pivots, Direction::backward, rows.transpose(), hint);
    check_finite(graph, rows, hint);
    graph.finished_with(rows);
  }
}

}  // namespace basalt::core
