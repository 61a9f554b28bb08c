// Passes over the right-hand sides, before and after a solve or a product.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

void scale_right_sides(Graph& graph, Complex<double> factor, const SubMatrix& b) {
  for_each_right_side(graph, b, [&](const SubMatrix& column, Hint hint) {
    if (magnitude(factor) == 0) return set_entries(graph, overwrite(column), unbounded, hint);
    scale_entries(graph, factor, column, hint);
  });
}

void conjugate_right_sides(Graph& graph, const SubMatrix& b) {
  for_each_right_side(graph, b, [&](const SubMatrix& column, Hint hint) {
    conjugate_in_place(graph, column, hint);
  });
}

void finish_right_sides(Graph& graph, const SubMatrix& b) {
  for_each_right_side(graph, b, [&](const SubMatrix& column, Hint hint) {
    check_finite(graph, column, hint);
    graph.finished_with(column);
  });
}

}  // namespace basalt::core
