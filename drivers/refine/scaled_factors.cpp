#include "drivers/refine/scaled_factors.hpp"

#include "algorithms/algorithms.hpp"

namespace basalt::core {
namespace {

// LAPACK's rule: the sizes differ tenfold, or come near the end of the precision's range.
bool is_uneven(const RealVector& sizes, double extreme) {
  const auto [least, most] = std::minmax_element(sizes.begin(), sizes.end());
  return *least < *most / 10 || *most > extreme || *most < 1 / extreme;
}

RealVector scales_for(RealVector sizes, Scaling when, double extreme) {
  const bool is_wanted = when == Scaling::always || is_uneven(sizes, extreme);
  for (double& size : sizes) size = is_wanted ? unit_scale(size) : 1;
  return sizes;
}

// Its arguments are A, and a copy that tasks must fill.
std::unique_ptr<Executor> with_blank_copy(Call& call, const DenseMatrix& a, Structure structure,
                                          Precision precision, Index vectors, bool is_kept) {
  const Argument original = as_argument(a, structure, Role::input);
  Argument copy = original;
  copy.array.view.source = {nullptr, 0, 0, size_of(precision)};
  copy.role = is_kept ? Role::in_out : Role::scratch;
  copy.is_new = true;
  copy.source.reset();
  const Traits& traits = structure == Structure::definite ? cholesky_traits : lu_traits;
  return make_executor(call, {.precision = precision,
                              .traits = traits,
                              .arguments = {original, copy},
                              .vectors = vectors,
                              .splits_products = precision != a.precision});
}

}  // namespace

Scales find_scales(const Operator& a, Scaling when) {
  if (when == Scaling::never) return Scales::none(a.matrix.rows, a.matrix.cols);
  const double extreme = is_single(a.precision) ? 0x1p102 : 0x1p969;
  if (a.is_definite()) {
    RealVector roots = a.largest_in({0, 0}).column();
    for (double& size : roots) size = std::sqrt(size);
    const RealVector both = scales_for(roots, when, std::sqrt(extreme));
    return {both, both};
  }
  const RealVector rows = scales_for(a.fold_rows(Reduction::largest).column(), when, extreme);
  return {rows,
          scales_for(a.transpose().fold_rows(Reduction::largest, {rows}).column(), when, extreme)};
}

ScaledFactors::ScaledFactors(Call& call, const DenseMatrix& a, Structure structure,
                             Precision precision, Scaling scaling, Index right_sides,
                             Purpose purpose)
    : call_(call),
      purpose_(purpose),
      executor_(
          with_blank_copy(call, a, structure, precision, right_sides, purpose == Purpose::solve)),
      original_{executor_.get(), a.precision, as_given(executor_->argument(0), a.view), structure},
      copy_{executor_.get(), precision, as_given(executor_->argument(1), a.view), structure},
      scales_(find_scales(original_, scaling)) {
  original_.copy_scaled_to(copy_, scales_);
}

void ScaledFactors::factor_once(StabilityTest& test) {
  Graph graph = executor_->graph_in(copy_.precision);
  if (copy_.precision != original_.precision) graph = graph.with_split_products();
  if (copy_.is_definite()) {
    cholesky(graph, executor_->argument(1), Result::intermediate, test.sizes());
  } else {
    lu(graph, executor_->argument(1), table_.emplace(*executor_, copy_.matrix.rows).pivots(),
       Result::intermediate, test.sizes());
  }
  test.start_probe();
  verdict_ = test.judge();
}

void ScaledFactors::copy_shuffled(std::minstd_rand& engine) {
  const Index n = copy_.matrix.rows;
  shuffle_.resize(n);
  for (Index i = 0; i < n; ++i) shuffle_[i] = i + 1 + static_cast<Index>(engine()) % (n - i);
  *executor_->graph().info() = {};
  original_.copy_scaled_to(copy_, scales_);
  exchange_columns(executor_->graph(), PivotTable(*executor_, n, shuffle_.data()).pivots(),
                   executor_->argument(1));
}

Info ScaledFactors::factor() {
  constexpr int most_shuffles = 3;
  executor_->graph_in(copy_.precision);
  StabilityTest test(call_, *executor_, executor_->argument(1), copy_.structure, purpose_);
  factor_once(test);
  // The report keeps the growth that A's own order of columns gives.
  const double growth = call_.accuracy().pivot_growth;
  std::minstd_rand engine;
  for (int round = 0; round < most_shuffles; ++round) {
    if (verdict_.instability != Instability::growth || !test.has_finite_sums()) break;
    call_.accuracy().repair = cause_of(Instability::growth);
    copy_shuffled(engine);
    test.restart(executor_->argument(1));
    factor_once(test);
  }
  call_.accuracy().pivot_growth = growth;
  return *executor_->graph().info();
}

Inverse ScaledFactors::inverse(double scaled_norm) const {
  return {copy_, table_ ? table_->pivots() : Pivots{}, scales_, scaled_norm, shuffle_};
}

}  // namespace basalt::core
