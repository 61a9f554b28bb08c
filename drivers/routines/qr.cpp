// The routines of QR and least squares.
#include "algorithms/qr/qr.hpp"

#include "drivers/refine/rank.hpp"
#include "drivers/routines/routines.hpp"
#include "runtime/memory/copy.hpp"

namespace basalt::core {
namespace {

// The reflectors' factors, as a row of the executor's graph.
class Tau {
 public:
  Tau(Call& call, Executor& executor, const DenseMatrix& tau, Access access)
      : callers_(produced(call, tau)),
        own_(executor.allocate(tau.view.rows, 1, size_of(tau.precision))) {
    if (access == Access::read) copy_array(callers_, {own_.view});
    const Tiling tiling{executor.graph().schedule().tile.nb, 1};
    row_ = executor.attach(own_, tiling, access, Until::finish).transpose();
  }

  [[nodiscard]] const SubMatrix& row() const { return row_; }
  // After the executor has finished.
  void hand_back() const { copy_array({own_.view}, callers_); }

 private:
  Array callers_;
  HostArray own_;
  SubMatrix row_;
};

double multiply_flops(const DenseMatrix& c, Index reflectors) {
  const auto count = static_cast<double>(reflectors);
  return flop_weight(c.precision) * 2 * count * static_cast<double>(c.view.cols) *
         (2 * static_cast<double>(c.view.rows) - count);
}

// B's top becomes the X for which A X - B is least.
Verdict solve_overdetermined(Executor& executor, RankTest& test, bool uses_tree) {
  Graph& graph = executor.graph();
  const SubMatrix a = executor.argument(0);
  const SubMatrix b = executor.argument(1);
  uses_tree ? qr_tree(graph, a, b, test.sizes()) : qr_reduce(graph, a, b, test.sizes());
  const Verdict verdict = test.judge_rank();
  if (graph.info()->bad_pivot == 0) {
    triangular_solve(graph, upper(a.row_range(0, a.cols)), b.row_range(0, a.cols),
                     Result::intermediate);
  }
  return verdict;
}

// B becomes the least X for which A^H X is B's top.
Verdict solve_underdetermined(Executor& executor, RankTest& test) {
  Graph& graph = executor.graph();
  const SubMatrix a = executor.argument(0);
  const SubMatrix b = executor.argument(1);
  const Householder q(graph, a, a.cols);
  qr(graph, q, a.block(0, 0, 0, 0), q.scratch_for_updates(graph), test.sizes());
  const Verdict verdict = test.judge_rank();
  if (graph.info()->bad_pivot != 0) return verdict;

  triangular_solve(graph, upper(a.row_range(0, a.cols)).adjoint(), b.row_range(0, a.cols),
                   Result::intermediate);
  for_each_right_side(graph, b, [&](const SubMatrix& column, Hint hint) {
    set_entries(graph, modify(column.row_range(a.cols)), unbounded, hint);
  });
  qr_multiply(graph, Op::none, q, b, q.scratch_for(graph, b, graph.schedule().right_side_width));
  return verdict;
}

}  // namespace

void geqrf(Call& call, const DenseMatrix& a, const DenseMatrix& tau) {
  call.begin(a.view, 0, a.flops(qr_traits));
  if (a.view.empty()) return;
  const auto executor = make_executor(call, {a.precision, qr_traits, {Argument(a)}});
  Graph& graph = executor->graph();
  const Tau factors(call, *executor, tau, Access::write);
  RankTest test(call, *executor, executor->argument(0));
  const Householder q(graph, executor->argument(0), tau.view.rows);
  qr(graph, q, factors.row(), q.scratch_for_updates(graph), test.sizes());
  const Verdict verdict = test.judge_sizes();
  const Info info = executor->finish();
  factors.hand_back();
  conclude(info, verdict, tau.view.rows);
}

void ormqr(Call& call, Side side, Op op, const DenseMatrix& a, const DenseMatrix& tau,
           const DenseMatrix& c) {
  // C Q is the adjoint of Q^H C^H.
  const DenseMatrix sides = side == Side::left ? c : c.seen_as(c.view.adjoint());
  call.begin(a.view, sides.view.cols, multiply_flops(sides, a.view.cols));
  if (a.view.empty() || c.view.empty()) return;
  const auto executor = make_executor(
      call,
      {a.precision, qr_multiply_traits, {Argument(a, Role::input), Argument::right_sides(sides)}});
  Graph& graph = executor->graph();
  const SubMatrix x = executor->argument(1);
  const Householder q(graph, executor->argument(0), a.view.cols);
  prepare_reflectors(graph, q, Tau(call, *executor, tau, Access::read).row());

  const bool conjugates = op == Op::transpose && is_complex(a.precision);
  if (conjugates) conjugate_right_sides(graph, x);
  qr_multiply(graph, (op == Op::none) == (side == Side::left) ? Op::none : Op::adjoint, q, x,
              q.scratch_for(graph, x, graph.schedule().right_side_width));
  if (conjugates) conjugate_right_sides(graph, x);
  finish_right_sides(graph, x);
  conclude(executor->finish());
}

void orgqr(Call& call, const DenseMatrix& a, const DenseMatrix& tau) {
  const Index count = tau.view.rows;
  const DenseMatrix reflectors = a.seen_as(a.view.column_range(0, count));
  call.begin(
      a.view, 0,
      reflectors.flops(qr_traits) + multiply_flops(a.seen_as(a.view.column_range(count)), count));
  if (a.view.empty()) return;
  const auto executor = make_executor(call, {a.precision, qr_traits, {Argument(a)}});
  Graph& graph = executor->graph();
  const Householder q(graph, executor->argument(0), count);
  if (count > 0) prepare_reflectors(graph, q, Tau(call, *executor, tau, Access::read).row());
  qr_form(graph, q);
  conclude(executor->finish());
}

void gels(Call& call, Op op, const DenseMatrix& a, const DenseMatrix& b) {
  // op(A) is the tall matrix or its adjoint, or the conjugate of one of them.
  const bool is_wide = a.view.rows < a.view.cols;
  const DenseMatrix tall = is_wide ? a.seen_as(a.view.transpose()) : a;
  const bool is_overdetermined = (op == Op::none) != is_wide;
  const bool conjugates = is_complex(a.precision) && (op == Op::adjoint) == is_overdetermined;
  const Index n = tall.view.cols;
  if (n == 0 && !is_overdetermined) return scale(call, {}, b);
  call.begin(a.view, b.view.cols,
             tall.flops(qr_traits) + multiply_flops(b, n) +
                 b.seen_as(b.view.row_range(0, n)).flops(solve_traits));
  if (a.view.empty() || b.view.empty()) return;

  const Argument matrix(tall);
  const bool uses_tree = is_overdetermined && matrix.on_host() && a.dealt == nullptr &&
                         tall.view.rows >= tuning::least_tree_tallness * n;
  const auto executor = make_executor(
      call,
      {a.precision, uses_tree ? qr_tree_traits : qr_traits, {matrix, Argument::right_sides(b)}});
  Graph& graph = executor->graph();
  const SubMatrix x = executor->argument(1);
  RankTest test(call, *executor, executor->argument(0));
  if (conjugates) conjugate_right_sides(graph, x);
  const Verdict verdict =
      is_overdetermined ? solve_overdetermined(*executor, test, uses_tree && !graph.is_inline())
                        : solve_underdetermined(*executor, test);
  if (conjugates) conjugate_right_sides(graph, x);
  finish_right_sides(graph, x);
  conclude_least_squares(executor->finish(), verdict, n);
}

}  // namespace basalt::core
