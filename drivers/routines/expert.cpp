// Refinement in working precision with error bounds, and the expert solve.
#include "drivers/refine/condition.hpp"
#include "drivers/refine/outcome.hpp"
#include "drivers/refine/scaled_factors.hpp"
#include "drivers/routines/accuracy.hpp"

namespace basalt::core {
namespace {

// Right-hand sides that are refined together. It bounds the memory for vectors.
constexpr Index columns_together = 64;
constexpr int default_steps = 5;

constexpr double tiniest(Precision precision) {
  return is_single(precision) ? 0x1p-149 : 0x1p-1074;
}

// How well one x solves its system.
struct Fit {
  Vector residual;
  RealVector allowance;  // |A| |x| + |b|

  // The least relative change to the entries of A and b that makes x exact.
  [[nodiscard]] double backward_error() const {
    double error = 0;
    for (std::size_t i = 0; i < residual.size(); ++i) {
      const double size = modulus(residual[i]);
      if (size != 0) error = larger(error, size / allowance[i]);
    }
    return error;
  }

  // The residual, less the entries that underflow alone may have made.
  [[nodiscard]] Vector significant_residual(Precision precision) const {
    const double noise = static_cast<double>(residual.size() + 1) * tiniest(precision);
    Vector significant = residual;
    for (Number& entry : significant) {
      if (modulus(entry) <= noise) entry = {};
    }
    return significant;
  }

  // The most that the true residual can be, after the rounding and underflow in computing it.
  [[nodiscard]] RealVector residual_bound(Precision precision) const {
    const auto terms = static_cast<double>(residual.size() + 1);
    RealVector bound = moduli(residual);
    for (std::size_t i = 0; i < bound.size(); ++i) {
      if (allowance[i] > 0)
        bound[i] += terms * (epsilon(precision) * allowance[i] + tiniest(precision));
    }
    return bound;
  }
};

std::vector<Fit> fits_of(const Operator& a, const Vectors& b, const Vectors& x) {
  std::vector<RealVector> weights;
  for (const Vector& column : x) weights.push_back(moduli(column));
  const PendingReduction products = a.fold_rows(Reduction::sum, weights);
  Vectors residuals = a.residual(b, x);
  std::vector<Fit> fits;
  for (Index k = 0; k < std::ssize(x); ++k) {
    Fit& fit = fits.emplace_back(Fit{std::move(residuals[k]), products.column(k)});
    for (std::size_t i = 0; i < b[k].size(); ++i) fit.allowance[i] += modulus(b[k][i]);
  }
  return fits;
}

// Corrects each x for as long as that halves its backward error.
std::vector<Fit> improve(Call& call, const Operator& a, const Inverse& inverse, const Vectors& b,
                         Vectors& x) {
  const Index most_steps = call.settings().refine.value_or(default_steps);
  RealVector errors(x.size(), std::numeric_limits<double>::infinity());
  for (Index steps = 0;; ++steps) {
    for (Vector& column : x) round_to(a.precision, column);
    std::vector<Fit> fits = fits_of(a, b, x);
    std::vector<std::size_t> improving;
    Vectors residuals;
    for (std::size_t k = 0; k < x.size(); ++k) {
      const double before = std::exchange(errors[k], fits[k].backward_error());
      if (!(errors[k] > epsilon(a.precision) && 2 * errors[k] <= before)) continue;
      // A residual that overflowed or underflowed would spoil an x that may well be right.
      Vector residual = fits[k].significant_residual(a.precision);
      if (!is_finite(errors[k]) || largest(residual) == 0) continue;
      improving.push_back(k);
      residuals.push_back(std::move(residual));
    }
    if (improving.empty() || steps == most_steps) {
      call.accuracy().refinement_steps = std::max(call.accuracy().refinement_steps, steps);
      return fits;
    }
    const Vectors corrections = inverse.times(std::move(residuals));
    for (std::size_t i = 0; i < improving.size(); ++i)
      add_multiple(x[improving[i]], {1, 0}, corrections[i]);
  }
}

// The error is at most |A^-1| times the residual's bound, w. The largest entry of that is the
// 1-norm of diag(w) A^-H.
RealVector estimate_errors(const Inverse& inverse, const std::vector<RealVector>& bounds) {
  const auto weigh = [&](Vectors x) {
    for (std::size_t k = 0; k < x.size(); ++k) x[k] = scaled(std::move(x[k]), bounds[k]);
    return x;
  };
  return estimate_norms(std::ssize(bounds[0]), std::ssize(bounds), [&](Op op, Vectors x) {
    return op == Op::none ? weigh(inverse.adjoint().times(std::move(x)))
                          : inverse.times(weigh(std::move(x)));
  });
}

struct Refined {
  bool are_finite = true;
  double worst_residual = 0;  // norm(b - A x) / norm(x), in the infinity norm
};

// Fills X with refined solutions, which start from X itself if `has_start`, and records their
// errors.
Refined solve_with_bounds(Call& call, const Operator& a, const Inverse& inverse, const Array& b,
                          const Array& x, bool has_start) {
  Accuracy& accuracy = call.accuracy();
  Refined refined;
  for (Index left = 0; left < b.view.cols; left += columns_together) {
    const auto share_of = [&](const Array& all) {
      return Array{all.view.column_range(left, columns_together), all.location};
    };
    const Vectors sides = read_columns(share_of(b), a.precision);
    Vectors solutions = has_start ? read_columns(share_of(x), a.precision) : inverse.times(sides);
    std::vector<RealVector> bounds;
    for (const Fit& fit : improve(call, a, inverse, sides, solutions)) {
      accuracy.backward_errors.push_back(fit.backward_error());
      const double residual = largest(fit.significant_residual(a.precision));
      if (residual > 0) {
        refined.worst_residual =
            std::max(refined.worst_residual, residual / largest(solutions[bounds.size()]));
      }
      bounds.push_back(fit.residual_bound(a.precision));
    }
    const RealVector errors = estimate_errors(inverse, bounds);
    for (std::size_t k = 0; k < errors.size(); ++k) {
      const double size = largest(moduli(solutions[k]));
      accuracy.forward_errors.push_back(errors[k] == 0 ? 0 : errors[k] / size);
      refined.are_finite = refined.are_finite && is_finite(size);
    }
    write_columns(solutions, share_of(x), a.precision);
  }
  return refined;
}

// A solve and two steps with their residuals, and five solves for the bound.
double refinement_flops(const DenseMatrix& b) { return 22 * b.flops(solve_traits); }

// An empty system is solved exactly.
void record_no_errors(Call& call, Index right_sides) {
  call.accuracy().forward_errors.assign(right_sides, 0);
  call.accuracy().backward_errors.assign(right_sides, 0);
}

// LAPACK's EQUED.
char name_of(const Scales& scales) {
  const auto is_used = [](const RealVector& sizes) {
    return std::any_of(sizes.begin(), sizes.end(), [](double size) { return size != 1; });
  };
  if (is_used(scales.rows)) return is_used(scales.columns) ? 'B' : 'R';
  return is_used(scales.columns) ? 'C' : 'N';
}

// The largest entry that the elimination left. For Cholesky, that of the LU which it stands for.
double largest_in_u(const Operator& factors) {
  if (factors.is_definite()) return std::pow(factors.largest_in(Band::lower()).largest(), 2);
  return factors.largest_in(factors.matrix.transposed ? Band::lower() : Band::upper()).largest();
}

}  // namespace

void refine(Call& call, Op op, const DenseMatrix& a, Structure structure,
            const DenseMatrix& factors, const Index* ipiv, const DenseMatrix& b,
            const DenseMatrix& x) {
  const Index n = a.view.rows;
  call.begin(a.view, b.view.cols, refinement_flops(b));
  if (b.view.empty()) return record_no_errors(call, b.view.cols);
  const Array sides = produced(call, b);
  const Array solutions = produced(call, x);
  require_nonzero_diagonal(call, factors);
  const auto owner = make_executor(
      call, {a.precision,
             solve_traits,
             {as_argument(factors, structure, Role::input), as_argument(a, structure, Role::input)},
             std::min(b.view.cols, columns_together)});
  Executor& executor = *owner;
  const Operator matrix = apply(
      op, Operator{&executor, a.precision, as_given(executor.argument(1), a.view), structure});
  Inverse inverse{{&executor, a.precision, executor.argument(0), structure},
                  {},
                  Scales::none(n, n),
                  matrix.column_sums().largest()};
  std::optional<PivotTable> table;
  if (structure == Structure::general) inverse.pivots = table.emplace(executor, n, ipiv).pivots();
  // NaN in A or B never reaches X, which then stays unrefined.
  const Refined refined =
      inverse.factors.has_finite_diagonal()
          ? solve_with_bounds(call, matrix, apply(op, inverse), sides, solutions, true)
          : Refined{false};
  // The caller's factors may be too poor to refine with. A has to be read again only to be sure.
  const double limit = 30 * static_cast<double>(n) * epsilon(a.precision);
  const double error = largest(call.accuracy().backward_errors);
  const bool has_stalled =
      call.settings().refine != 0 && error > limit / 2 &&
      refined.worst_residual > limit * matrix.fold_rows(Reduction::sum).largest();
  executor.finish();
  conclude({0, refined.are_finite && is_finite(error) ? 0 : 1});
  if (has_stalled) {
    throw Error(
        BASALT_ERROR_UNSTABLE,
        "the result is not backward stable: refinement with these factors did not get there");
  }
}

void solve_expert(Call& call, Op op, const DenseMatrix& a, Structure structure,
                  const DenseMatrix& b) {
  const Index n = a.view.rows;
  const bool is_definite = structure == Structure::definite;
  call.begin(a.view, b.view.cols,
             a.flops(is_definite ? cholesky_traits : lu_traits) + refinement_flops(b));
  if (n == 0) {
    record_rcond(call, a.precision, 1);
    return record_no_errors(call, b.view.cols);
  }
  const Array sides = produced(call, b);
  const std::optional<bool> equilibrates = call.settings().equilibrate;
  const Scaling scaling = !equilibrates   ? Scaling::if_uneven
                          : *equilibrates ? Scaling::always
                                          : Scaling::never;
  const View definite = op == Op::transpose ? a.view.conjugate() : a.view;
  ScaledFactors system(call, a.seen_as(is_definite ? definite : apply(op, a.view)), structure,
                       a.precision, scaling, std::min(b.view.cols, columns_together));
  const PendingReduction column_sums = system.copy().column_sums();
  const PendingReduction entry_sizes = system.copy().fold_rows(Reduction::largest);
  Info info = system.factor();

  Accuracy& accuracy = call.accuracy();
  accuracy.equilibration = name_of(system.scales());
  if (info.bad_pivot != 0 && !is_definite) record_rcond(call, a.precision, 0);
  if (info.bad_pivot == 0 && info.not_finite == 0) {
    const double norm = column_sums.largest();
    if (system.shuffle().empty())
      accuracy.pivot_growth = largest_in_u(system.copy()) / entry_sizes.largest();
    record_rcond(call, a.precision,
                 estimate_rcond({system.copy(), {}, Scales::none(n, n), norm}, norm));
    if (!solve_with_bounds(call, system.original(), system.inverse(norm), sides, sides, false)
             .are_finite)
      info.not_finite = 1;
  }
  system.executor().finish();
  conclude(info, system.verdict(), n, is_definite ? BadPivot::indefinite : BadPivot::singular);
  if (accuracy.is_nearly_singular && call.settings().rcond.value_or(true)) {
    throw Error(n + 1,
                "the matrix is singular to working precision: the solution and its error bounds "
                "were computed, but rcond is below eps");
  }
}

}  // namespace basalt::core
