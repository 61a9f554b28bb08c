// A^-1 = X^H X, where X = L^-1: LAPACK's trtri, and then its lauum.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

const Traits cholesky_inverse_traits{
    .flops = [](double n, double /*n*/) { return 2 * n * n * n / 3; },
    .small_on_gpu = tuning::small_cholesky_on_gpu,
    .gpu_wins_beyond = tuning::gpu_beats_core_at_inverses,
    .has_row_tasks = true};

void cholesky_invert(Graph& graph, const SubMatrix& l, Result result) {
  const Schedule& schedule = graph.schedule();
  const Index mb = schedule.tile.mb;
  const Index nb = schedule.tile.nb;
  const auto tail = [&](Index i, Index j, Index count) {
    return l.block(i * nb, j * nb, unbounded, count * nb);
  };
  triangular_invert(graph, lower(l));

  // Row i of the result needs only rows i and below of X, so it may overwrite its own.
  graph.next_phase();
  sweep_down(
      graph, schedule.blocks(l.cols),
      [&](Index i, Index j, Index count) {
        lauum_row(graph, tail(i, i, 1), tail(i, j, count),
                  {Lane::bulk, -i, j / schedule.columns_per_task});
      },
      [&](Index i) {
        const Hint hint{Lane::urgent, -i, i};
        lauum_diagonal(graph, tail(i, i, 1), hint);
        // Every entry of X adds its square to the diagonal.
        check_finite_diagonal(graph, tail(i, i, 1).row_range(0, nb), hint);
      },
      [&](Index i, Index first, Index end) {
        const Index top = i * nb / mb * mb;
        if (result == Result::final)
          graph.finished_with(l.block(top, first * nb, (i + 1) * nb - top, (end - first) * nb));
      });
}

}  // namespace basalt::core
