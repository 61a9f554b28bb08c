// The routines for general matrices. A row-major one is factored as it lies.
#include "drivers/exec/pivot_table.hpp"
#include "drivers/refine/condition.hpp"
#include "drivers/routines/factor_and_solve.hpp"
#include "drivers/routines/factors.hpp"
#include "drivers/routines/routines.hpp"

namespace basalt::core {
namespace {

// Returns why A, which is then still whole, should be factored again, if it should.
std::optional<Trouble> try_to_invert(Call& call, const DenseMatrix& a, const DenseMatrix& x) {
  const bool keeps_a = data(a.view) != data(x.view);
  // The inverse of the transpose is the transpose of the inverse.
  const auto executor = make_executor(
      call, {a.precision,
             lu_inverse_traits,
             {Argument(x.seen_as(x.view.stored())).filled_from(a.seen_as(a.view.stored()))}});
  const SubMatrix matrix = executor->argument(0);
  const PivotTable table(*executor, a.view.rows);
  const RcondOnRequest rcond(call, *executor, as_given(matrix, a.view), Structure::general);
  StabilityTest test(call, *executor, matrix, Structure::general,
                     keeps_a ? Purpose::solve_keeping : Purpose::solve);
  const Verdict verdict =
      lu_and_solve(*executor, test, matrix, table.pivots(), {}, Result::intermediate);
  if (auto trouble = keeps_a ? test.trouble(verdict) : std::nullopt) {
    rcond.estimate_from_factors();
    executor->finish();
    return trouble;
  }
  if (executor->graph().info()->bad_pivot == 0) {
    lu_invert(executor->graph(), matrix, table.pivots(), executor->workspace(lu_inverse_traits));
  }
  rcond.measure_from_inverse();
  conclude(executor->finish(), verdict, a.view.rows);
  return std::nullopt;
}

}  // namespace

void getrf(Call& call, const DenseMatrix& a, Index* ipiv) {
  const DenseMatrix none = a.seen_as(a.view.column_range(0, 0));
  gesv(call, a, ipiv, none, none);
}

void gesv(Call& call, const DenseMatrix& a, Index* ipiv, const DenseMatrix& b,
          const DenseMatrix& x) {
  call.begin(a.view, b.view.cols, a.flops(lu_traits) + 2 * b.flops(solve_traits));
  if (a.view.empty()) return;
  const Role role = ipiv != nullptr ? Role::in_out : Role::scratch;
  const auto executor = make_executor(call, {a.precision,
                                             lu_traits,
                                             {Argument(a.seen_as(a.view.stored()), role),
                                              Argument::right_sides(x).filled_from(b)}});
  const PivotTable table(*executor, std::min(a.view.rows, a.view.cols));
  const SubMatrix matrix = as_given(executor->argument(0), a.view);
  const RcondOnRequest rcond(call, *executor, matrix, Structure::general);
  StabilityTest test(call, *executor, executor->argument(0), Structure::general,
                     b.view.empty() ? Purpose::factor : Purpose::solve);
  Verdict verdict = lu_and_solve(*executor, test, matrix, table.pivots(), executor->argument(1));
  if (b.view.empty()) verdict.tiny_rcond.reset();
  rcond.estimate_from_factors();
  const Info info = executor->finish();
  if (ipiv != nullptr) table.export_to(ipiv);
  conclude(info, verdict, a.view.rows);
}

void getrs(Call& call, Op op, const DenseMatrix& a, const Index* ipiv, const DenseMatrix& b) {
  call.begin(a.view, b.view.cols, 2 * b.flops(solve_traits));
  if (b.view.empty()) return;
  const auto executor = make_executor(
      call, {a.precision, solve_traits, {Argument(a, Role::input), Argument::right_sides(b)}});
  const PivotTable table(*executor, a.view.rows, ipiv);
  lu_solve(executor->graph(), apply(op, executor->argument(0)), table.pivots(),
           executor->argument(1));
  conclude(executor->finish());
}

void getri(Call& call, const DenseMatrix& a, const Index* ipiv) {
  call.begin(a.view, 0, a.flops(lu_inverse_traits));
  if (a.view.empty()) return;
  require_nonzero_diagonal(call, a);
  const auto executor = make_executor(call, {a.precision, lu_inverse_traits, {Argument(a)}});
  // The last row has no other to be exchanged with, and LAPACK never reads its entry.
  std::vector<Index> pivots(ipiv, ipiv + a.view.rows - 1);
  pivots.push_back(a.view.rows);
  const PivotTable table(*executor, a.view.rows, pivots.data());
  const Verdict verdict = judge_given_factors(call, *executor, Structure::general);
  lu_invert(executor->graph(), executor->argument(0), table.pivots(),
            executor->workspace(lu_inverse_traits));
  conclude(executor->finish(), verdict, a.view.rows);
}

void geinv(Call& call, const DenseMatrix& a, const DenseMatrix& x) {
  call.begin(a.view, 0, a.flops(lu_traits) + a.flops(lu_inverse_traits));
  if (a.view.empty()) return;
  if (const auto trouble = try_to_invert(call, a, x))
    Factors(call, a, Structure::general, trouble).invert(call, x);
}

}  // namespace basalt::core
