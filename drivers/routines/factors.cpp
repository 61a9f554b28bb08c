#include "drivers/routines/factors.hpp"

#include "drivers/refine/condition.hpp"
#include "drivers/refine/scaled_factors.hpp"
#include "drivers/routines/factor_and_solve.hpp"

namespace basalt::core {
namespace {

// Bounds the memory for the vectors of a solve with repaired factors.
constexpr Index columns_together = 128;

// Whether the smallest row could vanish in the rounding errors of the largest, or the same for
// columns.
bool spans_the_precision(const Scales& scales, Precision precision) {
  const auto spans = [&](const RealVector& sizes) {
    const auto [least, most] = std::minmax_element(sizes.begin(), sizes.end());
    return *least < *most * epsilon(precision);
  };
  return spans(scales.rows) || spans(scales.columns);
}

}  // namespace

void solve_keeping(Call& call, const DenseMatrix& a, Structure structure, const DenseMatrix& b) {
  const Traits& traits = structure == Structure::definite ? cholesky_traits : lu_traits;
  call.begin(a.view, b.view.cols, a.flops(traits) + 2 * b.flops(solve_traits));
  call.begin_part(0, 1);  // The clock runs on.
  const Factors factors(call, a, structure);
  call.begin_part(1, 1);
  factors.solve(call, Op::none, b);
}

Factors::Factors(Call& call, const DenseMatrix& a, Structure structure,
                 std::optional<Trouble> trouble)
    : precision_(a.precision),
      order_(a.view.rows),
      structure_(structure),
      of_transpose_(!is_definite() && a.view.transposed),
      ipiv_(is_definite() ? 0 : order_) {
  if (!trouble) {
    call.begin(shape(), 0, a.flops(traits()));
    if (order_ == 0) return;
    trouble = factor_as_given(call, a);
  }
  if (trouble) factor_repaired(call, a, *trouble);
  take_determinant();
}

std::optional<Trouble> Factors::factor_as_given(Call& call, const DenseMatrix& a) {
  const auto executor = make_executor(
      call, {precision_, traits(), {core::as_argument(a, structure_, Role::input).copied()}});
  std::optional<PivotTable> table;
  if (!is_definite()) table.emplace(*executor, order_);
  const RcondOnRequest rcond(call, *executor, as_given(executor->argument(0), a.view), structure_);
  StabilityTest test(call, *executor, executor->argument(0), structure_, Purpose::solve_keeping);
  const Verdict verdict =
      table ? lu_and_solve(*executor, test, executor->argument(0), table->pivots(), {})
            : cholesky_and_solve(*executor, test, executor->argument(0), {});
  const std::optional<Trouble> trouble = test.trouble(verdict);
  rcond.estimate_from_factors();
  const Info info = executor->finish();
  if (trouble) return trouble;
  conclude(info, is_definite() ? BadPivot::indefinite : BadPivot::singular);
  if (table) table->export_to(ipiv_.data());
  store_ = executor->store_of(0);
  tiny_rcond_ = verdict.tiny_rcond;
  return std::nullopt;
}

void Factors::factor_repaired(Call& call, const DenseMatrix& a, const Trouble& trouble) {
  call.begin_part(0, 1);  // The clock runs on.
  ScaledFactors system(call, a, structure_, precision_, Scaling::always, 0, Purpose::solve);
  const bool had_zero_pivot = trouble.info.bad_pivot != 0;
  const bool looked_sound =
      trouble.info.not_finite == 0 && trouble.verdict.instability == Instability::none;
  // Other rounding errors may turn a singular matrix's zero pivot into a tiny one.
  const bool tests_condition = call.settings().rcond.value_or(true);
  if (had_zero_pivot && looked_sound &&
      !(tests_condition && spans_the_precision(system.scales(), precision_)))
    conclude(trouble.info);

  Accuracy& accuracy = call.accuracy();
  const double growth = accuracy.pivot_growth;
  const Info info = system.factor();
  Verdict verdict = system.verdict();
  if (had_zero_pivot && verdict.tiny_rcond) conclude(trouble.info);
  // Either scaling is proof that A is regular.
  if (looked_sound && !trouble.verdict.tiny_rcond) verdict.tiny_rcond.reset();
  tiny_rcond_ = std::exchange(verdict.tiny_rcond, std::nullopt);
  accuracy.pivot_growth = growth;
  accuracy.is_nearly_singular = tiny_rcond_.has_value();
  accuracy.rcond = tiny_rcond_.value_or(-1);
  conclude(info, verdict, order_, is_definite() ? BadPivot::indefinite : BadPivot::singular);
  if (call.wants_rcond())
    accuracy.rcond = estimate_rcond(system.inverse(1), system.original().column_sums().largest());

  system.executor().finish();
  accuracy.repair = trouble.cause;
  if (!is_definite()) system.export_pivots(ipiv_.data());
  store_ = system.executor().store_of(1);
  repair_ = {system.scales(), system.shuffle()};
}

void Factors::take_determinant() {
  const bool is_one_array = store_->devices().size() == 1 && store_->file() == nullptr;
  const Index nb = is_one_array ? order_ : store_->nb();
  const Block from_disk =
      pageable_block(store_->file() != nullptr ? nb * nb * size_of(precision_) : 0);
  for (Index first = 0; first < order_; first += nb) {
    Array corner = store_->around_column(first);
    corner.view = corner.view.block(first, first, nb, nb);
    if (store_->file() != nullptr) {
      const View window = std::exchange(corner.view, laid_out_in(from_disk.get(), corner.view, nb));
      store_->copy_out(window, corner);
    }
    determinant_.multiply(read_diagonal(corner, precision_), is_definite());
  }
  determinant_.exchange(ipiv_);
  if (repair_) {
    determinant_.exchange(repair_->shuffle);
    for (const double scale : repair_->scales.rows) determinant_.divide(scale);
    for (const double scale : repair_->scales.columns) determinant_.divide(scale);
  }
}

Argument Factors::as_argument() const {
  return Argument::kept(*store_, is_definite() ? Band::lower() : Band{});
}

void Factors::conclude_solve(Call& call, const Info& info) const {
  conclude_kept(call, precision_, info, tiny_rcond_, order_);
}

void Factors::solve_repaired(Call& call, Op op, const DenseMatrix& x,
                             const std::function<Vectors(const Array&)>& right_sides) const {
  const Array solutions = produced(call, x);
  const auto executor = make_executor(
      call, {precision_, solve_traits, {as_argument()}, std::min(x.view.cols, columns_together)});
  const SubMatrix factors =
      of_transpose_ ? executor->argument(0).transpose() : executor->argument(0);
  Inverse inverse{
      {&*executor, precision_, factors, structure_}, {}, repair_->scales, 1, repair_->shuffle};
  if (!is_definite()) inverse.pivots = PivotTable(*executor, order_, ipiv_.data()).pivots();
  Info info;
  for (Index left = 0; left < x.view.cols; left += columns_together) {
    const Array some{solutions.view.column_range(left, columns_together), solutions.location};
    Vectors columns = apply(op, inverse).times(right_sides(some));
    for (Vector& column : columns) {
      round_to(precision_, column);
      const auto is_spoiled = [](Number entry) { return !is_finite(entry); };
      if (std::any_of(column.begin(), column.end(), is_spoiled)) info.not_finite = 1;
    }
    write_columns(columns, some, precision_);
  }
  executor->finish();
  conclude_solve(call, info);
}

void Factors::solve(Call& call, Op op, const DenseMatrix& b) const {
  call.begin(shape(), b.view.cols, 2 * b.flops(solve_traits));
  if (b.view.empty()) return;
  if (repair_)
    return solve_repaired(call, op, b,
                          [&](const Array& some) { return read_columns(some, precision_); });
  const auto executor =
      make_executor(call, {precision_, solve_traits, {as_argument(), Argument::right_sides(b)}});
  if (is_definite()) {
    cholesky_solve(executor->graph(),
                   op == Op::transpose ? executor->argument(0).conjugate() : executor->argument(0),
                   executor->argument(1));
    return conclude_solve(call, executor->finish());
  }
  const PivotTable table(*executor, order_, ipiv_.data());
  lu_solve(executor->graph(),
           apply(op, of_transpose_ ? executor->argument(0).transpose() : executor->argument(0)),
           table.pivots(), executor->argument(1));
  conclude_solve(call, executor->finish());
}

void Factors::solve_triangular(Call& call, Uplo factor, Op op, const DenseMatrix& b) const {
  call.begin(shape(), b.view.cols, b.flops(solve_traits));
  if (b.view.empty()) return;
  if (repair_) {
    throw Error(BASALT_ERROR_UNSTABLE,
                "A's own factors were not backward stable, so these are those of a scaled copy, "
                "and cannot be used alone");
  }
  const auto executor =
      make_executor(call, {precision_, solve_traits, {as_argument(), Argument::right_sides(b)}});
  const Triangle<SubMatrix> l =
      lower(executor->argument(0), is_definite() ? Diag::non_unit : Diag::unit);
  const Triangle<SubMatrix> u = is_definite() ? l.adjoint() : upper(executor->argument(0));
  triangular_solve(executor->graph(), apply(op, factor == Uplo::lower ? l : u),
                   executor->argument(1), Result::final);
  conclude(executor->finish());
}

void Factors::invert(Call& call, const DenseMatrix& x) const {
  const Traits& inverse = is_definite() ? cholesky_inverse_traits : lu_inverse_traits;
  call.begin(shape(), 0, x.flops(inverse));
  if (order_ == 0) return;
  if (repair_) {
    // Row by row, so that X A is near I, as it is for LAPACK's inverse.
    return solve_repaired(call, Op::transpose, {precision_, x.view.transpose()},
                          [&](const Array& rows) {
                            Vectors identity(rows.view.cols, Vector(order_));
                            for (Index k = 0; k < rows.view.cols; ++k)
                              identity[k][rows.view.col + k].re = 1;
                            return identity;
                          });
  }
  const Argument factors = as_argument();
  const Argument result(of_transpose_ ? x.seen_as(x.view.transpose()) : x);
  const auto executor = make_executor(call, {precision_, inverse, {factors, result}});
  Graph& graph = executor->graph();
  copy_matrix(graph, executor->argument(0), executor->argument(1), factors.band);
  if (is_definite()) {
    cholesky_invert(graph, executor->argument(1), Result::intermediate);
    make_hermitian(graph, executor->argument(1));
    return conclude_solve(call, executor->finish());
  }
  const PivotTable table(*executor, order_, ipiv_.data());
  lu_invert(graph, executor->argument(1), table.pivots(), executor->workspace(inverse));
  conclude_solve(call, executor->finish());
}

}  // namespace basalt::core
