// The routines for positive definite and triangular matrices.
#include "algorithms/algorithms.hpp"
#include "drivers/condition.hpp"
#include "drivers/outcome.hpp"
#include "drivers/session.hpp"

namespace basalt::core {
namespace {

Argument lower_triangle(const Matrix& a, Role role = Role::in_out) {
  return {locate(a.view), role, Band::lower()};
}

// What follows a factorization must not start if it broke down.
bool is_definite(Graph& graph, const Part& l) {
  graph.wait_for(l.block(l.rows - 1, l.cols - 1));
  return graph.findings()->bad_pivot == 0;
}

enum class Triangles { one, both };

void factor_and_invert(Call& call, const Matrix& a, const Argument& x, Triangles wanted) {
  call.begin(a.view.rows, a.view.cols, 0, flops::cubed(a, 1));
  if (a.view.empty()) return;
  Session session(call, {a.precision, Work::cholesky_inverse, x});
  Graph& graph = session.graph();
  const RcondOnRequest rcond(call, session, session.a(), Structure::definite);
  cholesky(graph, session.a(), Result::intermediate);
  if (is_definite(graph, session.a())) {
    const bool mirrors = wanted == Triangles::both;
    cholesky_invert(graph, session.a(), mirrors ? Result::intermediate : Result::final);
    if (mirrors) make_hermitian(graph, session.a());
  }
  rcond.measure_from_inverse();
  conclude(session.finish(), BadPivot::indefinite);
}

}  // namespace

void potrf(Call& call, const Matrix& a) {
  call.begin(a.view.rows, a.view.cols, 0, flops::cubed(a, 1.0 / 3));
  if (a.view.empty()) return;
  Session session(call, {a.precision, Work::cholesky, lower_triangle(a)});
  const RcondOnRequest rcond(call, session, session.a(), Structure::definite);
  cholesky(session.graph(), session.a(), Result::final);
  rcond.estimate_from_factors();
  conclude(session.finish(), BadPivot::indefinite);
}

void potrs(Call& call, const Matrix& a, const Matrix& b) {
  call.begin(a.view.rows, a.view.cols, b.view.cols, 2 * flops::triangular_solve(b));
  if (b.view.empty()) return;
  Session session(
      call, {a.precision, Work::solve, lower_triangle(a, Role::input), Argument{locate(b.view)}});
  cholesky_solve(session.graph(), session.a(), session.b());
  conclude(session.finish());
}

void posv(Call& call, const Matrix& a, Role role, const Matrix& b) {
  call.begin(a.view.rows, a.view.cols, b.view.cols,
             flops::cubed(a, 1.0 / 3) + 2 * flops::triangular_solve(b));
  if (a.view.empty()) return;
  Problem problem{a.precision, Work::cholesky, lower_triangle(a, role)};
  if (!b.view.empty()) problem.b = {locate(b.view)};
  Session session(call, problem);
  Graph& graph = session.graph();
  const RcondOnRequest rcond(call, session, session.a(), Structure::definite);
  cholesky(graph, session.a(), Result::final);
  if (problem.b && is_definite(graph, session.a())) cholesky_solve(graph, session.a(), session.b());
  rcond.estimate_from_factors();
  conclude(session.finish(), BadPivot::indefinite);
}

void potri(Call& call, const Matrix& a) {
  call.begin(a.view.rows, a.view.cols, 0, flops::cubed(a, 2.0 / 3));
  if (a.view.empty()) return;
  const Problem problem{a.precision, Work::cholesky_inverse, lower_triangle(a)};
  require_nonzero_diagonal(call, problem);
  Session session(call, problem);
  cholesky_invert(session.graph(), session.a(), Result::final);
  conclude(session.finish());
}

void poinv(Call& call, const Matrix& a) {
  factor_and_invert(call, a, lower_triangle(a), Triangles::one);
}

void poinv(Call& call, const Matrix& a, const Matrix& x) {
  factor_and_invert(call, a, Argument::filled_from(a.view, Band::lower(), x.view), Triangles::both);
}

void trtrs(Call& call, Uplo uplo, Op op, Diag diag, const Matrix& a, const Matrix& b) {
  call.begin(a.view.rows, a.view.cols, b.view.cols, flops::triangular_solve(b));
  if (a.view.empty()) return;
  const Problem problem{a.precision,
                        Work::solve,
                        {locate(a.view), Role::input, Band::of(uplo)},
                        Argument{locate(b.view)}};
  if (diag == Diag::non_unit) require_nonzero_diagonal(call, problem);
  if (b.view.empty()) return;
  Session session(call, problem);
  triangular_solve(session.graph(), apply(op, Triangle<Part>{session.a(), uplo, diag}), session.b(),
                   Result::final);
  conclude(session.finish());
}

}  // namespace basalt::core
