// The routines for positive definite matrices.
#include "drivers/refine/condition.hpp"
#include "drivers/routines/factor_and_solve.hpp"
#include "drivers/routines/routines.hpp"

namespace basalt::core {
namespace {

// A matrix whose factorization underflows has an inverse that overflows, so nothing is repaired.
void factor_and_invert(Call& call, const DenseMatrix& a, const Argument& x) {
  call.begin(a.view, 0, a.flops(cholesky_traits) + a.flops(cholesky_inverse_traits));
  if (a.view.empty()) return;
  const auto executor = make_executor(call, {a.precision, cholesky_inverse_traits, {x}});
  const SubMatrix matrix = executor->argument(0);
  Graph& graph = executor->graph();
  const RcondOnRequest rcond(call, *executor, matrix, Structure::definite);
  StabilityTest test(call, *executor, matrix, Structure::definite, Purpose::solve);
  const Verdict verdict = cholesky_and_solve(*executor, test, matrix, {}, Result::intermediate);
  if (graph.info()->bad_pivot == 0) {
    const bool has_both_triangles = x.band.least < 0;
    cholesky_invert(graph, matrix, has_both_triangles ? Result::intermediate : Result::final);
    if (has_both_triangles) make_hermitian(graph, matrix);
  }
  rcond.measure_from_inverse();
  conclude(executor->finish(), verdict, a.view.rows, BadPivot::indefinite);
}

}  // namespace

void potrf(Call& call, const DenseMatrix& a) {
  const DenseMatrix none = a.seen_as(a.view.stored().column_range(0, 0));
  posv(call, a, Role::in_out, none, none);
}

void posv(Call& call, const DenseMatrix& a, Role role, const DenseMatrix& b, const DenseMatrix& x) {
  call.begin(a.view, b.view.cols, a.flops(cholesky_traits) + 2 * b.flops(solve_traits));
  if (a.view.empty()) return;
  const auto executor = make_executor(
      call, {a.precision,
             cholesky_traits,
             {Argument(a, role, Band::lower()), Argument::right_sides(x).filled_from(b)}});
  const SubMatrix matrix = executor->argument(0);
  const RcondOnRequest rcond(call, *executor, matrix, Structure::definite);
  StabilityTest test(call, *executor, matrix, Structure::definite,
                     b.view.empty() ? Purpose::factor : Purpose::solve);
  Verdict verdict = cholesky_and_solve(*executor, test, matrix, executor->argument(1));
  if (b.view.empty()) verdict.tiny_rcond.reset();
  rcond.estimate_from_factors();
  conclude(executor->finish(), verdict, a.view.rows, BadPivot::indefinite);
}

void potrs(Call& call, const DenseMatrix& a, const DenseMatrix& b) {
  call.begin(a.view, b.view.cols, 2 * b.flops(solve_traits));
  if (b.view.empty()) return;
  const auto executor =
      make_executor(call, {a.precision,
                           solve_traits,
                           {Argument(a, Role::input, Band::lower()), Argument::right_sides(b)}});
  cholesky_solve(executor->graph(), executor->argument(0), executor->argument(1));
  conclude(executor->finish());
}

void potri(Call& call, const DenseMatrix& a) {
  call.begin(a.view, 0, a.flops(cholesky_inverse_traits));
  if (a.view.empty()) return;
  require_nonzero_diagonal(call, a);
  const auto executor = make_executor(
      call, {a.precision, cholesky_inverse_traits, {Argument(a, Role::in_out, Band::lower())}});
  const Verdict verdict = judge_given_factors(call, *executor, Structure::definite);
  cholesky_invert(executor->graph(), executor->argument(0), Result::final);
  conclude(executor->finish(), verdict, a.view.rows);
}

void poinv(Call& call, const DenseMatrix& a) {
  factor_and_invert(call, a, Argument(a, Role::in_out, Band::lower()));
}

void poinv_into(Call& call, const DenseMatrix& a, const DenseMatrix& x) {
  factor_and_invert(call, a, Argument(x).filled_from(a, Band::lower()));
}

}  // namespace basalt::core
