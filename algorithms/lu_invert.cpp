// The inverse as LAPACK forms it: U^-1, then X L = U^-1, then A^-1 = X P.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

void lu_invert(Graph& graph, const Part& a, const Pivots& pivots, const Part& work) {
  const Schedule& schedule = graph.schedule();
  const Index mb = schedule.tile.mb;
  const Index nb = schedule.tile.nb;
  const Index steps = schedule.blocks(a.cols);
  triangular_invert(graph, upper(a));

  // From here on tile rows are independent, so they are what is dealt out.
  graph.next_phase();
  for (Index j = steps - 1; j >= 0; --j) {
    // X's column overwrites L's, so that is set aside first.
    const Part column = a.column_range(j * nb, nb);
    const Part l = work.block(j * nb, j % schedule.blocks(work.cols) * nb, unbounded, column.cols);
    take_lower(graph, column.row_range(j * nb), l, {Lane::urgent, j, j});
    // X(i, j) = (X(i, j) - X(i, j+1:) L(j+1:, j)) L(j, j)^-1
    for (Index i = 0; i * mb < a.rows; ++i) {
      const Part x = column.row_range(i * mb, mb);
      schedule.for_each_term(i, j + 1, steps, [&](Index k, Index count, Index owner) {
        multiply_add(graph, Sign::minus, a.block(i * mb, k * nb, mb, count * nb),
                     l.row_range((k - j) * nb, count * nb), x, {Lane::bulk, j, owner});
      });
      solve_from_right(graph, x, lower(l.row_range(0, x.cols), Diag::unit),
                       {Lane::bulk, j, schedule.ranks == 1 ? i : j});
    }
  }

  for (Index i = 0; i * mb < a.rows; ++i) {
    const Part rows = a.row_range(i * mb, mb);
    const Hint hint{Lane::bulk, -1 - i, i};
    exchange_rows(graph, pivots, Direction::backward, rows.transpose(), hint);
    check_finite(graph, rows, hint);
    Graph::finished_with(rows);
  }
}

}  // namespace basalt::core
