// A^-1 = X^H X, where X = L^-1.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

void cholesky_invert(Graph& graph, const Part& l, Result result) {
  const Schedule& schedule = graph.schedule();
  const Index mb = schedule.tile.mb;
  const Index nb = schedule.tile.nb;
  const Index steps = schedule.blocks(l.cols);
  const auto tail = [&](Index i, Index j, Index count) {
    return l.block(i * nb, j * nb, unbounded, count * nb);
  };
  triangular_invert(graph, lower(l));

  // Row i of the result needs only rows i and below of X, so it may overwrite its own.
  graph.next_phase();
  for (Index first = 0, end = 0; first < steps; first = end) {
    end = schedule.end_of_group(first, steps);
    for (Index i = first; i < steps; ++i) {
      schedule.for_each_task(steps, first, std::min(i, end), [&](Index j, Index count) {
        gram_row(graph, tail(i, i, 1), tail(i, j, count),
                 {Lane::bulk, -i, j / schedule.columns_per_task});
      });
      if (i < end) {
        const Hint hint{Lane::urgent, -i, i};
        gram_diagonal(graph, tail(i, i, 1), hint);
        // Every entry of X adds its square to the diagonal.
        check_finite_diagonal(graph, tail(i, i, 1).row_range(0, nb), hint);
      }
      if (result == Result::final) {
        const Index top = i * nb / mb * mb;
        Graph::finished_with(l.block(top, first * nb, (i + 1) * nb - top, (end - first) * nb));
      }
    }
  }
}

}  // namespace basalt::core
