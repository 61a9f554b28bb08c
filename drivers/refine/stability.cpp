#include "drivers/refine/stability.hpp"

#include <span>

#include "algorithms/algorithms.hpp"
#include "algorithms/reductions.hpp"
#include "drivers/refine/scaled_condition.hpp"

namespace basalt::core {
namespace {

bool tests_condition(Call& call, const SubMatrix& a, Purpose purpose) {
  return a.rows == a.cols && purpose != Purpose::measure &&
         call.settings().rcond.value_or(purpose != Purpose::factor);
}

double largest_entry(std::span<const ColumnNorms> columns) {
  double most = 0;
  for (const ColumnNorms& column : columns) most = std::max(most, column.largest);
  return most;
}

double largest_sum(std::span<const ColumnNorms> columns) {
  return std::ranges::max(columns, {}, &ColumnNorms::sum).sum;
}

// With one entry in each column, a factorization has nothing to round.
bool needs_arithmetic(std::span<const ColumnNorms> columns) {
  return std::any_of(columns.begin(), columns.end(),
                     [](const ColumnNorms& column) { return column.sum > column.largest; });
}

}  // namespace

StabilityTest::StabilityTest(Call& call, Executor& executor, const SubMatrix& a,
                             Structure structure, Purpose purpose)
    : call_(call),
      factors_{&executor, executor.graph().precision(), a, structure},
      purpose_(purpose),
      tests_condition_(tests_condition(call, a, purpose)) {
  sizes_.after = executor.column_norms(2 * a.cols);
  if (structure == Structure::general && purpose != Purpose::given_factors)
    sizes_.before = sizes_.after + a.cols;
  if (sizes_.before != nullptr && executor.graph().schedule().holds_tournaments)
    sizes_.multipliers = executor.column_norms(a.cols);
  restart(a);
}

void StabilityTest::restart(const SubMatrix& a) {
  // The conjugate is as well conditioned, and the BLAS cannot conjugate without transposing.
  factors_.matrix = a.conjugated != a.transposed ? a.conjugate() : a;
  std::fill_n(sizes_.after, 2 * a.cols, ColumnNorms{});
  probe_.reset();
}

// A matrix whose columns have a 1-norm of at most 1 has an inverse whose norm is at most n / |det|.
// That settles most tiny matrices, for which the probe would be much of the call.
bool StabilityTest::is_plainly_regular() const {
  const Graph& graph = factors_.executor->graph();
  if (sizes_.before == nullptr || !graph.is_inline() || graph.uses_gpus()) return false;
  const std::span before(sizes_.before, factors_.matrix.cols);
  const double norm = purpose_ == Purpose::solve_keeping ? largest_sum(before) : 0;
  const View pivots = diagonal(factors_.matrix.source->view);
  return with_scalar(factors_.precision, [&]<class T>(T /*zero*/) {
    const auto rules = StabilityRules::of(is_single(factors_.precision));
    auto condition = static_cast<double>(pivots.cols);
    for (Index j = 0; j < pivots.cols; ++j) {
      // A complex magnitude is up to sqrt(2) times the modulus.
      const double pivot = magnitude(data<T>(pivots)[j * pivots.source.ld]);
      condition *= std::max(norm, before[j].sum) / pivot * (is_complex_type<T> ? 1.5 : 1);
    }
    return !rules.is_suspicious(condition);
  });
}

void StabilityTest::start_probe() {
  if (!tests_condition_ || is_plainly_regular()) return;
  Executor& executor = *factors_.executor;
  Graph& graph = executor.graph();
  const SubMatrix& factors = factors_.matrix;
  const bool is_definite = factors_.is_definite();
  if (purpose_ == Purpose::given_factors)
    measure_all_columns(graph, factors, is_definite ? Band::lower() : Band::upper(), sizes_.after);

  probe_ = executor.allocate(factors.rows, 1, size_of(factors_.precision));
  with_scalar(factors_.precision, [&]<class T>(T /*zero*/) {
    T* entries = data<T>(probe_->view);
    for (Index i = 0; i < factors.rows; ++i) entries[i] = from_real<T>(probe_entry(i));
  });
  const SubMatrix probe = executor.attach(*probe_, graph.schedule().vector_tiling(), Access::modify,
                                          Until::synchronize);
  // Rows of a random vector need no exchanging, and its overflow is no fault of the call's.
  const Triangle<SubMatrix> l = lower(factors, is_definite ? Diag::non_unit : Diag::unit);
  triangular_solve(graph, l, probe, Result::intermediate);
  triangular_solve(graph, is_definite ? l.adjoint() : upper(factors), probe, Result::intermediate);
}

Verdict StabilityTest::judge_sizes() const {
  const auto rules = StabilityRules::of(is_single(factors_.precision));
  const auto n = static_cast<std::size_t>(factors_.matrix.cols);
  const std::span after(sizes_.after, n);
  const double largest_factor = largest_entry(after);
  if (factors_.is_definite()) {
    const bool underflows =
        rules.underflows(largest_factor * largest_factor) && needs_arithmetic(after);
    return {underflows ? Instability::underflow : Instability::none};
  }

  const std::span before(sizes_.before, n);
  const double largest = largest_entry(before);
  if (largest > 0)
    call_.accuracy().pivot_growth = rules.saturated(largest_factor) / rules.saturated(largest);
  for (std::size_t j = 0; j < n; ++j) {
    if (rules.has_grown(before[j].sum, after[j].largest)) return {Instability::growth};
  }
  if (sizes_.multipliers != nullptr &&
      largest_entry({sizes_.multipliers, n}) > StabilityRules::largest_multiplier)
    return {Instability::growth};
  const bool underflows = rules.underflows(largest) && needs_arithmetic(before);
  return {underflows ? Instability::underflow : Instability::none};
}

double StabilityTest::rough_norm() const {
  const Index n = factors_.matrix.cols;
  if (sizes_.before != nullptr) return largest_sum({sizes_.before, sizes_.before + n});
  const double largest = largest_entry({sizes_.after, sizes_.after + n});
  return static_cast<double>(n) * largest * (factors_.is_definite() ? largest : 1);
}

double StabilityTest::probed_condition(double norm) const {
  const Index n = factors_.matrix.cols;
  // Scaled columns do no harm. But they may hide rows whose scaling would, if A can have it.
  const bool scales_columns = sizes_.before != nullptr && purpose_ != Purpose::solve_keeping;
  return with_scalar(factors_.precision, [&]<class T>(T /*zero*/) {
    const T* solution = data<T>(probe_->view);
    double condition = 0;
    for (Index j = 0; j < n; ++j)
      condition += magnitude(solution[j]) * (scales_columns ? sizes_.before[j].sum : norm);
    return condition;
  });
}

Verdict StabilityTest::judge() {
  Executor& executor = *factors_.executor;
  const Index n = factors_.matrix.cols;
  executor.synchronize();
  Verdict verdict = purpose_ == Purpose::given_factors ? Verdict{} : judge_sizes();
  const Info& info = *executor.graph().info();
  const auto rules = StabilityRules::of(is_single(factors_.precision));
  if (!probe_ || verdict.instability != Instability::none || info.not_finite != 0 ||
      info.bad_pivot != 0 || !rules.is_suspicious(probed_condition(rough_norm())))
    return verdict;

  // The probe took a crude bound on the norm, and one pass over L gives a better one.
  const double largest = rules.saturated(largest_entry({sizes_.after, sizes_.after + n}));
  if (factors_.is_definite()) {
    const double norm = largest_sum({sizes_.after, sizes_.after + n}) *
                        factors_.fold_band(Reduction::sum, Band::lower()).largest();
    if (!rules.is_suspicious(probed_condition(norm))) return verdict;
  }
  RealVector column_sums;
  for (Index j = 0; j < n && sizes_.before != nullptr; ++j)
    column_sums.push_back(rules.saturated(sizes_.before[j].sum));
  verdict = judge_condition(factors_, largest, column_sums, purpose_ == Purpose::solve_keeping);
  if (verdict.tiny_rcond) {
    call_.accuracy().rcond = *verdict.tiny_rcond;
    call_.accuracy().is_nearly_singular = true;
  }
  return verdict;
}

bool StabilityTest::has_finite_sums() const {
  return std::all_of(sizes_.before, sizes_.before + factors_.matrix.cols,
                     [](const ColumnNorms& column) { return is_finite(column.sum); });
}

std::optional<Trouble> StabilityTest::trouble(const Verdict& verdict) const {
  const Info& info = *factors_.executor->graph().info();
  const auto with = [&](const char* cause) { return Trouble{cause, info, verdict}; };
  if (factors_.is_definite()) {
    if (verdict.instability == Instability::none || info.bad_pivot != 0) return std::nullopt;
    return with(cause_of(verdict.instability));
  }
  const auto holds_nan = [](const ColumnNorms& column) { return std::isnan(column.sum); };
  if (std::any_of(sizes_.before, sizes_.before + factors_.matrix.cols, holds_nan))
    return std::nullopt;
  if (info.not_finite != 0) return with("the elimination overflowed");
  if (verdict.instability != Instability::none) return with(cause_of(verdict.instability));
  // A row far smaller than the others may have been rounded away.
  if (verdict.wants_scaling || info.bad_pivot != 0) return with(cause_of(Instability::uneven_rows));
  return std::nullopt;
}

Verdict judge_given_factors(Call& call, Executor& executor, Structure structure) {
  if (!call.settings().rcond.value_or(true)) return {};
  StabilityTest test(call, executor, executor.argument(0), structure, Purpose::given_factors);
  test.start_probe();
  return test.judge();
}

}  // namespace basalt::core
