#include "drivers/refine/indefinite.hpp"

#include <cmath>
#include <numeric>

#include "drivers/refine/condition.hpp"

namespace basalt::core {
namespace {

// Powers of two that bring the largest entry of each row and column near 1, by Ruiz's iteration.
// None if A is even enough as it is, or not finite.
RealVector find_scales(const Operator& a) {
  constexpr int most_passes = 12;  // each halves the exponents
  constexpr double moderate = 0x1p24;
  RealVector scales(a.matrix.rows, 1);
  for (int pass = 0; pass < most_passes; ++pass) {
    const RealVector rows = a.fold_rows(Reduction::largest, {scales}).column();
    if (!is_finite(largest(rows))) {
      a.executor->graph().info()->not_finite = pass == 0 ? 1 : 0;
      return {};
    }
    double least = moderate;
    double greatest = 1 / moderate;
    for (Index i = 0; i < a.matrix.rows; ++i) {
      if (rows[i] == 0) continue;
      const double size = rows[i] * scales[i];
      least = std::min(least, size);
      greatest = std::max(greatest, size);
      scales[i] = std::ldexp(scales[i], -std::ilogb(size) / 2);
    }
    if (!StabilityRules::are_even(least, greatest) || least < 1 / moderate || greatest > moderate)
      continue;
    return pass == 0 ? RealVector{} : scales;
  }
  return scales;
}

class Solver {
 public:
  Solver(Executor& executor, const LdlPivots& pivots)
      : l_{&executor, executor.graph().precision(), executor.argument(0)},
        pivots_(pivots),
        work_(ldl_solve_workspace(executor.graph(), l_.matrix.rows, 1)) {}

  Vectors operator()(Op op, const Vectors& b) const {
    const bool conjugates = op == Op::adjoint && pivots_.d.symmetry == Symmetry::symmetric;
    return l_.transformed(b, [&](Graph& graph, const SubMatrix& x) {
      ldl_solve(graph, conjugates ? l_.matrix.conjugate() : l_.matrix, pivots_, x, work_,
                Result::intermediate);
    });
  }

 private:
  Operator l_;
  const LdlPivots& pivots_;
  SubMatrix work_;
};

// One solve shows that most matrices are far from singular.
std::optional<double> tiny_rcond(Executor& executor, const LdlPivots& pivots, double norm) {
  const Precision precision = executor.graph().precision();
  const Solver solve(executor, pivots);
  Vector probe(pivots.order.size());
  for (Index i = 0; i < std::ssize(probe); ++i) probe[i].re = probe_entry(i);
  const RealVector sizes = moduli(solve(Op::none, {probe})[0]);
  const double condition = norm * std::accumulate(sizes.begin(), sizes.end(), 0.0);
  if (!StabilityRules::of(is_single(precision)).is_suspicious(condition)) return std::nullopt;
  const double rcond = estimate_rcond(std::ssize(probe), norm, solve);
  return rcond < epsilon(precision) ? std::optional(rcond) : std::nullopt;
}

// Over A's 1-norm. An eigenvalue at the level of the rounding errors leaves a pivot some n times
// its size. In a large single-precision matrix that would reach sound pivots, hence the cap.
double noise_in_pivots(Precision precision, Index n) {
  const double root = std::sqrt(static_cast<double>(n));
  return std::min(64 * root * epsilon(precision), std::cbrt(epsilon(precision)) / root);
}

}  // namespace

IndefiniteFactorization factor_indefinite(Call& call, Executor& executor, Symmetry symmetry) {
  Graph& graph = executor.graph();
  const Operator a{&executor, graph.precision(), executor.argument(0), Structure::definite};
  const Index n = a.matrix.rows;
  const RealVector scales = find_scales(a);
  if (graph.info()->not_finite != 0) return {{{symmetry}}};

  const RealVector ones(n, 1);
  const PendingReduction sums = a.fold_rows(
      Reduction::sum, scales.empty() ? std::vector<RealVector>{ones} : std::vector{ones, scales});
  if (!scales.empty()) a.copy_scaled_to(a, {scales, scales});
  IndefiniteFactorization result{ldl(graph, symmetry, a.matrix)};
  result.norm = sums.largest();
  if (graph.info()->not_finite != 0) return result;

  double norm = scales.empty() ? result.norm : 0;
  if (!scales.empty()) {
    const RealVector weighted = sums.column(1);
    for (Index i = 0; i < n; ++i) norm = std::max(norm, weighted[i] * scales[i]);
  }
  const BlockDiagonal& d = result.pivots.d;
  for (Index i = 0; i < n && result.zero_pivot == 0; i += d.block_order(i))
    result.zero_pivot = d.reduced_determinant(i) == 0.0 ? i + 1 : 0;

  Verdict& verdict = result.verdict;
  if (StabilityRules::of(is_single(a.precision)).has_grown(norm, d.largest_entry())) {
    verdict.instability = Instability::growth;
  } else if (call.settings().rcond.value_or(true)) {
    verdict.tiny_rcond = result.zero_pivot != 0 ? 0 : tiny_rcond(executor, result.pivots, norm);
  }
  result.pivots.scales = scales;
  if (verdict.tiny_rcond) {
    result.zero_level = noise_in_pivots(a.precision, n) * norm;
    record_rcond(call, a.precision, *verdict.tiny_rcond);
  } else if (call.wants_rcond()) {
    call.accuracy().rcond = estimate_rcond(executor, result.pivots, result.norm);
  }
  return result;
}

double estimate_rcond(Executor& executor, const LdlPivots& pivots, double norm) {
  return estimate_rcond(std::ssize(pivots.order), norm, Solver(executor, pivots));
}

}  // namespace basalt::core
