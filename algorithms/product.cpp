// The BLAS's gemm, one block column of A at a time.
#include "algorithms/algorithms.hpp"
#include "codelets/graph/scratch.hpp"

namespace basalt::core {
namespace {

// Nothing waits for a step, so tiles are as wide as INT8 products like them.
Tiling product_tiles(const TileRequest& request) {
  if (request.gpus == 0) return request.cut(tuning::widest_core_tile, request.cpus);
  const bool is_large = request.order >= 8 * tuning::widest_gpu_tile;
  return request.cut(request.widened(is_large ? tuning::widest_gpu_tile : tuning::wide_gpu_tile),
                     request.lies_on_its_gpu() ? 1 : 8);
}

}  // namespace

const Traits product_traits{.tiles = product_tiles,
                            .is_cubic = false,
                            .small_on_host = tuning::small_solve_on_host,
                            .small_on_gpu = tuning::small_solve_on_gpu,
                            .gpu_wins_beyond = tuning::gpu_beats_core_at_solves,
                            .is_rectangular = true};

void product(Graph& graph, Complex<double> alpha, const SubMatrix& a, const SubMatrix& b,
             Complex<double> beta, const SubMatrix& c) {
  const Schedule& schedule = graph.schedule();
  const Index width = schedule.right_side_width;
  const bool is_sign = alpha.im == 0 && std::fabs(alpha.re) == 1;
  const Sign sign = is_sign && alpha.re < 0 ? Sign::minus : Sign::plus;
  // Any other alpha goes into a copy of B's block, as in the reference BLAS.
  Index depth = std::min(schedule.tile.nb * schedule.columns_per_solve, a.cols);
  std::optional<ColumnScratch> scratch;
  if (!is_sign) {
    depth = std::min(depth, tuning::deepest_int8_tile);
    scratch.emplace(graph, c, depth, c, width);
  }
  const auto add = [&](Index k, const SubMatrix& column, Hint hint) {
    const SubMatrix left = a.column_range(k * depth, depth);
    const SubMatrix right = b.block(k * depth, column.col, depth, column.cols);
    if (!scratch) return multiply_add(graph, sign, left, right, column, hint);
    for (Index first = 0; first < column.cols; first += scratch->of(column).cols) {
      const SubMatrix scaled = scratch->of(column).block(0, 0, right.rows, column.cols - first);
      copy_band(graph, right.column_range(first, scaled.cols), overwrite(scaled), {}, hint);
      scale_entries(graph, alpha, scaled, hint);
      multiply_add(graph, sign, left, scaled, column.column_range(first, scaled.cols), hint);
    }
  };

  // Even if all of C fits the GPUs, it goes in quarters, which leave while the next are computed.
  const Index blocks = ceil_div(c.cols, width);
  const Index span = width * (schedule.group == unbounded ? ceil_div(blocks, 4) : schedule.group);
  const Index steps = ceil_div(a.cols, depth);
  for (Index left = 0; left < c.cols; left += span) {
    const SubMatrix group = c.column_range(left, span);
    graph.next_phase(owners_of_steps(schedule, c));
    scale_right_sides(graph, beta, group);
    sweep_right_sides(graph, group, steps, [&](Index k, const SubMatrix& column) {
      add(k, column, {Lane::bulk, -k, owner_of_step(schedule, c, k, column)});
    });
    finish_right_sides(graph, group);
  }
}

}  // namespace basalt::core
