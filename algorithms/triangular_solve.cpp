// Substitution, one block column of the triangle at a time.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

namespace {

void conjugate_all(Graph& graph, const Part& b) {
  for_each_right_side(
      graph, b, [&](const Part& column, Hint hint) { conjugate_in_place(graph, column, hint); });
}

// One step: rows [first, first + count) of X.
void substitute(Graph& graph, const Triangle<Part>& t, const Part& b, Index first, Index count,
                Hint hint) {
  const Part x = b.row_range(first, count);
  const Part before = b.row_range(0, first);
  const Part after = b.row_range(first + x.rows);
  if (!is_reoriented(t.matrix)) {
    const Part& rest = t.is_lower() ? after : before;
    solve_and_push(graph, t.block(first, count), x,
                   t.matrix.block(rest.row, first, rest.rows, count), rest, hint);
  } else {  // The stored block column is a block row of T.
    const Part& known = t.is_lower() ? before : after;
    pull_and_solve(graph, t.matrix.block(first, known.row, count, known.rows), known,
                   t.block(first, count), x, hint);
  }
}

void substitute_all(Graph& graph, const Triangle<Part>& t, const Part& b) {
  const Schedule& schedule = graph.schedule();
  const Index width = schedule.tile.nb * schedule.columns_per_solve;
  const Index steps = ceil_div(t.order(), width);
  // Moving a few right-hand sides to the triangle is cheaper than the reverse.
  const bool is_narrow = 2 * b.cols <= schedule.tile.nb;
  const Index span = std::min(schedule.group, b.cols) * schedule.right_side_width;
  graph.next_phase();
  for (Index left = 0; left < b.cols; left += span) {
    for (Index step = 0; step < steps; ++step) {
      const Index k = t.is_lower() ? step : steps - 1 - step;
      for_each_right_side(graph, b.column_range(left, span), [&](const Part& column, Hint hint) {
        hint.priority = -step;
        hint.owner = is_narrow ? k : column.col / schedule.right_side_width;
        substitute(graph, t, column, k * width, width, hint);
      });
    }
  }
}

}  // namespace

void triangular_solve(Graph& graph, const Triangle<Part>& t, const Part& b, Result result) {
  // The BLAS cannot conjugate without transposing, but conj(T) X = B is T conj(X) = conj(B).
  const bool flip =
      is_complex(graph.precision()) && t.matrix.conjugated && t.matrix.transposed == b.transposed;
  if (flip) conjugate_all(graph, b);
  substitute_all(graph, flip ? t.conjugate() : t, b);
  if (flip) conjugate_all(graph, b);
  if (result == Result::intermediate) return;
  for_each_right_side(graph, b, [&](const Part& column, Hint hint) {
    check_finite(graph, column, hint);
    Graph::finished_with(column);
  });
}

}  // namespace basalt::core
