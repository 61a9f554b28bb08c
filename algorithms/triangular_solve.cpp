// Substitution, one block column of the triangle at a time.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

namespace {

// One step: rows [first, first + count) of X.
void substitute(Graph& graph, const Triangle<SubMatrix>& t, const SubMatrix& b, Index first,
                Index count, Hint hint) {
  const SubMatrix x = b.row_range(first, count);
  const SubMatrix before = b.row_range(0, first);
  const SubMatrix after = b.row_range(first + x.rows);
  // On a grid, no rank has a stored block column, so each tile gets its own task.
  if (!is_reoriented(t.matrix) || graph.schedule().process_rows > 1) {
    const SubMatrix& rest = t.is_lower() ? after : before;
    solve_and_push(graph, t.block(first, count), x,
                   t.matrix.block(rest.row, first, rest.rows, count), rest, hint);
  } else {  // The stored block column is a block row of T.
    const SubMatrix& known = t.is_lower() ? before : after;
    pull_and_solve(graph, t.matrix.block(first, known.row, count, known.rows), known,
                   t.block(first, count), x, hint);
  }
}

void substitute_all(Graph& graph, const Triangle<SubMatrix>& t, const SubMatrix& b) {
  const Schedule& schedule = graph.schedule();
  const Index width = schedule.tile.nb * schedule.columns_per_solve;
  const Index steps = ceil_div(t.order(), width);
  graph.next_phase(owners_of_steps(schedule, b));
  sweep_right_sides(graph, b, steps, [&](Index step, const SubMatrix& column) {
    const Index k = t.is_lower() ? step : steps - 1 - step;
    const Index owner = owner_of_step(schedule, b, k, column);
    substitute(graph, t, column, k * width, width, {Lane::bulk, -step, owner});
  });
}

// Where nothing must travel, only the number of tasks counts.
Tiling solve_tiles(const TileRequest& request) {
  if (request.lies_on_its_gpu()) return request.cut(request.widened(tuning::widest_gpu_tile), 2);
  return default_tiles(request);
}

}  // namespace

const Traits solve_traits{.flops = [](double n, double columns) { return n * n * columns; },
                          .tiles = solve_tiles,
                          .is_cubic = false,
                          .small_on_host = tuning::small_solve_on_host,
                          .small_on_gpu = tuning::small_solve_on_gpu,
                          .gpu_wins_beyond = tuning::gpu_beats_core_at_solves};

void triangular_solve(Graph& graph, const Triangle<SubMatrix>& t, const SubMatrix& b,
                      Result result) {
  // The BLAS cannot conjugate without transposing, but conj(T) X = B is T conj(X) = conj(B).
  const bool flip =
      is_complex(graph.precision()) && t.matrix.conjugated && t.matrix.transposed == b.transposed;
  if (flip) conjugate_right_sides(graph, b);
  substitute_all(graph, flip ? t.conjugate() : t, b);
  if (flip) conjugate_right_sides(graph, b);
  if (result == Result::final) finish_right_sides(graph, b);
}

}  // namespace basalt::core
