#include "drivers/refine/rank.hpp"

#include <cmath>

#include "algorithms/algorithms.hpp"

namespace basalt::core {

RankTest::RankTest(Call& call, Executor& executor, const SubMatrix& a)
    : call_(call),
      r_{&executor, executor.graph().precision(), a.row_range(0, a.cols)},
      rows_(a.rows),
      sizes_(executor.column_norms(2 * a.cols)) {}

// A NaN or Inf anywhere in a column of A reaches that column of R.
Verdict RankTest::judge_sizes() {
  r_.executor->synchronize();
  double most = 0;
  for (Index j = 0; j < r_.matrix.cols; ++j)
    most = larger(most, std::isnan(sizes_[j].sum) ? sizes_[j].sum : sizes_[j].largest);
  if (!is_finite(most)) r_.executor->graph().info()->not_finite = 1;
  const bool underflows = most > 0 && StabilityRules::of(is_single(r_.precision)).underflows(most);
  return {underflows ? Instability::underflow : Instability::none};
}

Verdict RankTest::judge_rank() {
  Graph& graph = r_.executor->graph();
  const Index n = r_.matrix.cols;
  const Index nb = graph.schedule().tile.nb;
  ColumnNorms* diagonal = sizes_ + n;
  for (Index j = 0; j * nb < n; ++j) {
    measure_columns(graph, r_.matrix.block(j * nb, j * nb, nb, nb), {0, 0}, diagonal,
                    {Lane::bulk, -j, j});
  }
  Verdict verdict = judge_sizes();
  Info& info = *graph.info();
  for (Index j = n - 1; j >= 0; --j) info.bad_pivot = diagonal[j].sum == 0 ? j + 1 : info.bad_pivot;
  if (info.bad_pivot != 0 || info.not_finite != 0 || !call_.settings().rcond.value_or(true))
    return verdict;

  // The rounding errors of a column's sums grow about as the root of its length.
  const double noise = 2 * epsilon(r_.precision) * (4 + std::sqrt(static_cast<double>(rows_)));
  const double least = least_singular_value();
  if (least < noise) verdict.tiny_rcond = least;
  if (verdict.tiny_rcond || call_.wants_rcond()) call_.accuracy().rcond = least;
  call_.accuracy().is_nearly_singular = verdict.tiny_rcond.has_value();
  return verdict;
}

// Of R with its columns scaled to about unit length, by one step of inverse iteration.
double RankTest::least_singular_value() const {
  const Index n = r_.matrix.cols;
  const auto rules = StabilityRules::of(is_single(r_.precision));
  RealVector lengths(n);
  Vector x(n);
  for (Index j = 0; j < n; ++j) {
    const double spread = rules.saturated(sizes_[j].sum) / std::sqrt(static_cast<double>(j + 1));
    lengths[j] = std::max(sizes_[j].largest, spread);
    x[j].re = probe_entry(j);
  }
  const auto solve = [&](const Triangle<SubMatrix>& t, const Vector& b) {
    return r_.transformed({b}, [&](Graph& graph, const SubMatrix& vectors) {
      triangular_solve(graph, t, vectors, Result::intermediate);
    })[0];
  };
  const auto safe_length = [](Vector y) {
    const double factor = unit_scale(largest(y));
    scale(y, factor);
    return length(y) / factor;
  };

  // With a right side at the root of R's size, nothing on the way overflows or underflows.
  const double root = std::sqrt(largest(lengths));
  scale(x, 1 / root);
  Vector y = solve(upper(r_.matrix).adjoint(), scaled(x, lengths));
  scale(y, root / safe_length(y));
  const double growth = safe_length(scaled(solve(upper(r_.matrix), y), lengths)) / root;
  return growth > 0 ? 1 / growth : 0;
}

void conclude_least_squares(const Info& info, const Verdict& verdict, Index n) {
  conclude(info, {verdict.instability}, n, BadPivot::dependent);
  if (!verdict.tiny_rcond) return;
  throw Error(n + 1, "the matrix is rank deficient to working precision (rcond=" +
                         as_text(*verdict.tiny_rcond) + "): the result may have no correct digit");
}

}  // namespace basalt::core
