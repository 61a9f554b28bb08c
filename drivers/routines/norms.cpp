// The routines that only measure: norms, condition estimates, determinants and scales.
#include <algorithm>
#include <numeric>

#include "drivers/refine/condition.hpp"
#include "drivers/refine/scaled_factors.hpp"
#include "drivers/routines/accuracy.hpp"
#include "drivers/routines/determinant.hpp"

namespace basalt::core {
namespace {

void begin_passes(Call& call, const DenseMatrix& a, double passes) {
  const double entries = static_cast<double>(a.view.rows) * static_cast<double>(a.view.cols);
  call.begin(a.view, 0, 2 * passes * flop_weight(a.precision) * entries);
}

// Gives measure(A), from an executor that only reads A.
template <class Measure>
auto measured(Call& call, const DenseMatrix& a, Structure structure, Measure measure) {
  const auto executor =
      make_executor(call, {a.precision, solve_traits, {as_argument(a, structure, Role::input)}});
  auto result = measure(
      Operator{&*executor, a.precision, as_given(executor->argument(0), a.view), structure});
  executor->finish();
  return result;
}

double frobenius_norm(const Operator& a) {
  const double shrinkage = unit_scale(a.fold_rows(Reduction::largest).largest());
  const RealVector rows =
      a.fold_rows(Reduction::sum_of_squares, {RealVector(a.matrix.cols, shrinkage)}).column();
  return std::sqrt(std::accumulate(rows.begin(), rows.end(), 0.0)) / shrinkage;
}

}  // namespace

double norm(Call& call, Norm kind, const DenseMatrix& a, Structure structure) {
  begin_passes(call, a, 1);
  if (a.view.empty()) return 0;
  return measured(call, a, structure, [&](const Operator& matrix) {
    if (kind == Norm::frobenius) return frobenius_norm(matrix);
    if (kind == Norm::one) return matrix.column_sums().largest();
    if (kind == Norm::infinity) return matrix.fold_rows(Reduction::sum).largest();
    // The pass stops a complex modulus that overflows at the greatest double.
    const double size = matrix.fold_rows(Reduction::largest).largest();
    return size == DBL_MAX && is_complex(a.precision) ? HUGE_VAL : size;
  });
}

double rcond(Call& call, Norm kind, const DenseMatrix& factors, Structure structure,
             double a_norm) {
  const Index n = factors.view.rows;
  const auto estimate = [&](const Operator& lu) {
    if (!lu.has_finite_diagonal()) return 0.0;
    const Inverse inverse{lu, {}, Scales::none(n, n), a_norm};
    return estimate_rcond(kind == Norm::one ? inverse : inverse.adjoint(), a_norm);
  };
  begin_passes(call, factors, 5);
  const double result = n == 0 ? 1 : measured(call, factors, structure, estimate);
  record_rcond(call, factors.precision, result);
  return result;
}

void log_determinant(Call& call, const DenseMatrix& factors, const Index* ipiv, double* log_abs,
                     double* sign) {
  call.begin(factors.view, 0, 0);
  const Vector diagonal = factors.view.empty() ? Vector{} : read_diagonal(call, factors);
  if (!std::ranges::all_of(diagonal, [](Number entry) { return is_finite(entry); }))
    throw Error(BASALT_ERROR_NOT_FINITE, "the factors have NaN or Inf on their diagonal");
  Determinant product;
  product.multiply(diagonal, ipiv == nullptr);
  if (ipiv != nullptr) product.exchange({ipiv, ipiv + factors.view.rows});
  *log_abs = product.log_abs();
  if (sign == nullptr) return;
  sign[0] = product.sign().real();
  sign[1] = product.sign().imag();
}

Scales equilibration(Call& call, const DenseMatrix& a, Structure structure) {
  begin_passes(call, a, 2);
  if (a.view.empty()) return Scales::none(a.view.rows, a.view.cols);
  return measured(call, a, structure,
                  [](const Operator& matrix) { return find_scales(matrix, Scaling::always); });
}

}  // namespace basalt::core
