// The routines for general matrices.
#include "algorithms/algorithms.hpp"
#include "drivers/condition.hpp"
#include "drivers/outcome.hpp"
#include "drivers/pivot_table.hpp"

namespace basalt::core {
namespace {

// What follows an LU must not start on a singular matrix.
bool is_regular(Graph& graph, const Pivots& pivots) {
  graph.wait_for(pivots.step(pivots.table.cols - 1).table);
  return graph.findings()->bad_pivot == 0;
}

}  // namespace

void getrf(Call& call, const Matrix& a, Index* ipiv) {
  call.begin(a.view.rows, a.view.cols, 0, flops::lu(a));
  if (a.view.empty()) return;
  Session session(call, {a.precision, Work::lu, {locate(a.view)}});
  const PivotTable table(session, std::min(a.view.rows, a.view.cols));
  const RcondOnRequest rcond(call, session, session.a(), Structure::general);
  lu(session.graph(), session.a(), table.pivots(), Result::final);
  rcond.estimate_from_factors();
  const Findings findings = session.finish();
  table.export_to(ipiv);
  conclude(findings);
}

void getrs(Call& call, Op op, const Matrix& a, const Index* ipiv, const Matrix& b) {
  call.begin(a.view.rows, a.view.cols, b.view.cols, 2 * flops::triangular_solve(b));
  if (b.view.empty()) return;
  Session session(
      call, {a.precision, Work::solve, {locate(a.view), Role::input}, Argument{locate(b.view)}});
  const PivotTable table(session, a.view.rows, ipiv);
  lu_solve(session.graph(), apply(op, session.a()), table.pivots(), session.b());
  conclude(session.finish());
}

void gesv(Call& call, const Matrix& a, Role role, Index* ipiv, const Matrix& b) {
  call.begin(a.view.rows, a.view.cols, b.view.cols, flops::lu(a) + 2 * flops::triangular_solve(b));
  if (a.view.empty()) return;
  // A row-major matrix is factored as it lies, and solved with through a transposition.
  Problem problem{a.precision, Work::lu, {locate(a.view.stored()), role}};
  if (!b.view.empty()) problem.b = {locate(b.view)};
  Session session(call, problem);
  Graph& graph = session.graph();
  const PivotTable table(session, a.view.rows);
  const Part matrix = as_given(session.a(), a.view);
  const RcondOnRequest rcond(call, session, matrix, Structure::general);
  lu(graph, session.a(), table.pivots(), Result::final);
  if (problem.b && is_regular(graph, table.pivots()))
    lu_solve(graph, matrix, table.pivots(), session.b());
  rcond.estimate_from_factors();
  const Findings findings = session.finish();
  if (ipiv != nullptr) table.export_to(ipiv);
  conclude(findings);
}

void getri(Call& call, const Matrix& a, const Index* ipiv) {
  call.begin(a.view.rows, a.view.cols, 0, flops::cubed(a, 4.0 / 3));
  if (a.view.empty()) return;
  const Problem problem{a.precision, Work::lu_inverse, {locate(a.view)}};
  require_nonzero_diagonal(call, problem);
  Session session(call, problem);
  const PivotTable table(session, a.view.rows, ipiv);
  lu_invert(session.graph(), session.a(), table.pivots(), session.inverse_workspace());
  conclude(session.finish());
}

void geinv(Call& call, const Matrix& a) { geinv(call, a, a); }

void geinv(Call& call, const Matrix& a, const Matrix& x) {
  call.begin(a.view.rows, a.view.cols, 0, flops::cubed(a, 2));
  if (a.view.empty()) return;
  // The inverse of the transpose is the transpose of the inverse.
  Session session(call, {a.precision, Work::lu_inverse,
                         Argument::filled_from(a.view.stored(), {}, x.view.stored())});
  Graph& graph = session.graph();
  const PivotTable table(session, a.view.rows);
  const RcondOnRequest rcond(call, session, as_given(session.a(), a.view), Structure::general);
  lu(graph, session.a(), table.pivots(), Result::intermediate);
  if (is_regular(graph, table.pivots()))
    lu_invert(graph, session.a(), table.pivots(), session.inverse_workspace());
  rcond.measure_from_inverse();
  conclude(session.finish());
}

}  // namespace basalt::core
