#include "drivers/refine/condition.hpp"

#include "drivers/refine/outcome.hpp"

#include <numeric>

namespace basalt::core {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

void keep_signs(Vector& x) {
  for (Number& entry : x) {
    const double size = modulus(entry);
    entry = size > 0 ? Number{entry.re / size, entry.im / size} : Number{1, 0};
  }
}

// Signs that alternate and sizes that grow catch the matrices which mislead the search.
Vector alternating(Index n) {
  Vector x(n);
  const auto order = static_cast<double>(n);
  for (Index i = 0; i < n; ++i)
    x[i].re = (i % 2 == 0 ? 1 : -1) * (1 + static_cast<double>(i) / (order - 1)) / (1.5 * order);
  return x;
}

}  // namespace

// Hager's search for the largest column, with Higham's safeguards, as in LAPACK.
RealVector estimate_norms(Index n, Index count, const std::function<Vectors(Op, Vectors)>& times) {
  constexpr int most_rounds = 4;
  RealVector norms(count, 0);
  Vectors x(count, Vector(n, Number{1 / static_cast<double>(n), 0}));
  const auto improves = [&] {
    x = times(Op::none, std::move(x));
    bool any = false;
    for (Index k = 0; k < count; ++k) {
      const RealVector sizes = moduli(x[k]);
      const double sum = std::accumulate(sizes.begin(), sizes.end(), 0.0);
      any = any || (sum > norms[k] && is_finite(sum));
      norms[k] = is_finite(sum) ? std::max(norms[k], sum) : infinity;
    }
    return any;
  };
  std::vector<Index> chosen(count, -1);
  const auto finds_better_columns = [&] {
    for (Vector& column : x) keep_signs(column);
    x = times(Op::adjoint, std::move(x));
    bool any = false;
    for (Index k = 0; k < count; ++k) {
      const RealVector sizes = moduli(x[k]);
      const Index best = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
      if (!is_finite(largest(sizes))) norms[k] = infinity;
      if (chosen[k] < 0 || sizes[best] > sizes[chosen[k]]) {
        chosen[k] = best;
        any = true;
      }
      x[k].assign(n, {});
      x[k][chosen[k]].re = 1;
    }
    return any;
  };

  improves();
  if (n == 1) return norms;
  for (int round = 0; round < most_rounds; ++round) {
    if (!finds_better_columns() || !improves()) break;
  }
  x.assign(count, alternating(n));
  improves();
  return norms;
}

double estimate_rcond(const Inverse& inverse, double norm) {
  return estimate_rcond(inverse.factors.matrix.rows, norm,
                        [&](Op op, Vectors x) { return apply(op, inverse).times(std::move(x)); });
}

double estimate_rcond(Index n, double norm, const std::function<Vectors(Op, Vectors)>& solve) {
  if (norm == 0 || !is_finite(norm)) return 0;
  // The inverse's norm alone might overflow.
  const double root = std::sqrt(norm);
  const auto times = [&](Op op, Vectors x) {
    scale(x[0], root);
    x = solve(op, std::move(x));
    scale(x[0], root);
    return x;
  };
  const double condition = estimate_norms(n, 1, times)[0];
  return condition > 0 ? 1 / condition : 0;
}

void record_rcond(Call& call, Precision precision, double rcond) {
  call.accuracy().rcond = rcond;
  call.accuracy().is_nearly_singular = rcond < epsilon(precision);
}

void conclude_kept(Call& call, Precision precision, const Info& info,
                   std::optional<double> tiny_rcond, Index n) {
  if (!call.settings().rcond.value_or(true)) tiny_rcond.reset();
  if (tiny_rcond && call.accuracy().rcond < 0) record_rcond(call, precision, *tiny_rcond);
  conclude(info, {.tiny_rcond = tiny_rcond}, n);
}

RcondOnRequest::RcondOnRequest(Call& call, Executor& executor, const SubMatrix& a,
                               Structure structure)
    : call_(call), a_{&executor, executor.graph().precision(), a, structure} {
  if (call.wants_rcond() && a.rows == a.cols) column_sums_ = a_.column_sums();
}

std::optional<double> RcondOnRequest::norm_if_sound() const {
  if (!column_sums_) return std::nullopt;
  const double norm = column_sums_->largest();
  const Info& info = *a_.executor->graph().info();
  if (info.bad_pivot != 0 && !a_.is_definite()) record_rcond(call_, a_.precision, 0);
  if (info.bad_pivot != 0 || info.not_finite != 0) return std::nullopt;
  return norm;
}

void RcondOnRequest::estimate_from_factors() const {
  if (const auto norm = norm_if_sound()) {
    const Inverse inverse{a_, {}, Scales::none(a_.matrix.rows, a_.matrix.cols), *norm};
    call_.accuracy().rcond = estimate_rcond(inverse, *norm);
  }
}

void RcondOnRequest::measure_from_inverse() const {
  if (const auto norm = norm_if_sound())
    call_.accuracy().rcond = 1 / (*norm * a_.column_sums().largest());
}

}  // namespace basalt::core
