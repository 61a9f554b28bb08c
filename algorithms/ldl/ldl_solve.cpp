// A solve with the factors of LDL^H: X = S P^T L^-H D^-1 L^-1 P S B.
#include "algorithms/ldl/ldl.hpp"

namespace basalt::core {

SubMatrix ldl_solve_workspace(Graph& graph, Index order, Index right_sides) {
  const Index width = std::min(graph.schedule().right_side_width, tuning::narrow_gpu_tile);
  return graph.workspace(order, std::min(right_sides, width), {}, false);
}

void ldl_solve(Graph& graph, const SubMatrix& l, const LdlPivots& pivots, const SubMatrix& b,
               const SubMatrix& work, Result result) {
  const auto mix = [&](std::vector<RowMix> rows) {
    const auto shared = std::make_shared<const std::vector<RowMix>>(std::move(rows));
    for_each_right_side(graph, b, [&](const SubMatrix& column, Hint hint) {
      mix_rows(graph, shared, column, work, hint);
    });
  };
  const auto permute = [&](Direction direction) {
    std::vector<RowMix> rows;
    for (Index i = 0; i < b.rows; ++i) {
      const Index other = pivots.order[i];
      const double scale = pivots.scales.empty() ? 1 : pivots.scales[other];
      rows.push_back(direction == Direction::forward ? row_move(i, other, scale)
                                                     : row_move(other, i, scale));
    }
    mix(std::move(rows));
  };
  const bool is_conjugated = l.conjugated != l.source->view.conjugated;

  permute(Direction::forward);
  triangular_solve(graph, lower(l, Diag::unit), b, Result::intermediate);
  mix((is_conjugated ? pivots.d.conjugate() : pivots.d).inverse().as_mix());
  triangular_solve(graph, mirrored(pivots.d.symmetry, lower(l, Diag::unit)), b,
                   Result::intermediate);
  permute(Direction::backward);
  if (result == Result::final) finish_right_sides(graph, b);
}

}  // namespace basalt::core
