// Solves X T = I in place by substitution, so that X T stays near I as in LAPACK.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

void triangular_invert(Graph& graph, const Triangle<Part>& t) {
  const Schedule& schedule = graph.schedule();
  const Index nb = schedule.tile.nb;
  const Index steps = schedule.blocks(t.order());
  // Written for an upper triangle. A lower one is its mirror image, walked from the last column.
  const auto block_of = [&](Index step, Index count) {
    return t.is_lower() ? steps - step - count : step;
  };

  graph.next_phase();
  for (Index first = 0, end = 0; first < steps; first = end) {
    end = schedule.end_of_group(first, steps);
    for (Index k = 0; k < end; ++k) {
      const Index at = block_of(k, 1) * nb;
      const Triangle<Part> corner = t.block(at, nb);
      const Part level = t.matrix.row_range(at, nb);
      const Part above =
          t.is_lower() ? t.matrix.row_range(at + level.rows) : t.matrix.row_range(0, at);
      if (k >= first) {  // X(0:k+1, k) = X(0:k+1, k) T(k, k)^-1
        const Hint hint = schedule.hint(k, k, block_of(k, 1));
        solve_from_right(graph, above.column_range(at, nb), corner, hint);
        invert_triangle(graph, corner, hint);
      }
      schedule.for_each_task(k, std::max(first, k + 1), end, [&](Index j, Index count) {
        // X(0:k+1, j) -= X(0:k+1, k) T(k, j), where X(k, j) was zero and replaces T(k, j)
        const Hint hint = schedule.hint(k, j, block_of(j, count));
        const Part entry = level.column_range(block_of(j, count) * nb, count * nb);
        Graph update = graph.for_update(hint.lane);
        multiply_add(update, Sign::minus, above.column_range(at, nb), entry,
                     above.column_range(entry.col, entry.cols), hint);
        multiply_triangle(graph, Sign::minus, corner, entry, hint);
      });
      graph.done_for_now(t.matrix.column_range(at, nb));
    }
  }
}

}  // namespace basalt::core
