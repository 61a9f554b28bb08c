#include "drivers/routines/indefinite.hpp"

#include "drivers/refine/condition.hpp"

namespace basalt::core {
namespace {

void solve_argument(Executor& executor, const SubMatrix& l, const LdlPivots& pivots) {
  const SubMatrix b = executor.argument(1);
  ldl_solve(executor.graph(), l, pivots, b, ldl_solve_workspace(executor.graph(), b.rows, b.cols),
            Result::final);
}

}  // namespace

void sysv(Call& call, Symmetry symmetry, const DenseMatrix& a, const DenseMatrix& b) {
  call.begin(a.view, b.view.cols, a.flops(ldl_traits) + 2 * b.flops(solve_traits));
  if (a.view.empty()) return;
  const auto executor =
      make_executor(call, {a.precision,
                           ldl_traits,
                           {Argument(a, Role::scratch, Band::lower()), Argument::right_sides(b)}});
  const IndefiniteFactorization factors = factor_indefinite(call, *executor, symmetry);
  Info& info = *executor->graph().info();
  info.bad_pivot = factors.zero_pivot;
  if (info.bad_pivot == 0 && info.not_finite == 0 && !b.view.empty())
    solve_argument(*executor, executor->argument(0), factors.pivots);
  conclude(executor->finish(), factors.verdict, a.view.rows);
}

IndefiniteFactors::IndefiniteFactors(Call& call, Symmetry symmetry, const DenseMatrix& a)
    : precision_(a.precision), order_(a.view.rows), factors_{{{symmetry}}} {
  call.begin(shape(), 0, a.flops(ldl_traits));
  if (order_ == 0) return;
  const auto executor = make_executor(
      call, {precision_, ldl_traits, {Argument(a, Role::input, Band::lower()).copied()}});
  factors_ = factor_indefinite(call, *executor, symmetry);
  conclude(executor->finish(), {factors_.verdict.instability}, order_);
  store_ = executor->store_of(0);
}

std::optional<Inertia> IndefiniteFactors::inertia() const {
  const BlockDiagonal& d = factors_.pivots.d;
  if (is_complex(precision_) && d.symmetry == Symmetry::symmetric) return std::nullopt;
  return d.inertia(factors_.zero_level);
}

Determinant IndefiniteFactors::determinant() const {
  const BlockDiagonal& d = factors_.pivots.d;
  Determinant product;
  for (Index i = 0; i < order_; i += d.block_order(i)) {
    product.multiply(d.reduced_determinant(i));
    for (int twice = 0; twice < 2 && d.block_order(i) == 2; ++twice)
      product.multiply(std::abs(d.below[i]));
  }
  for (const double scale : factors_.pivots.scales) {
    product.divide(scale);
    product.divide(scale);
  }
  return product;
}

double IndefiniteFactors::rcond(Call& call) const {
  call.begin(shape(), 0, 0);
  if (order_ == 0) return 1;
  if (factors_.zero_pivot != 0) return 0;
  const auto executor =
      make_executor(call, {precision_, solve_traits, {Argument::kept(*store_, Band::lower())}, 1});
  const double estimate = estimate_rcond(*executor, factors_.pivots, factors_.norm);
  executor->finish();
  return estimate;
}

void IndefiniteFactors::solve(Call& call, Op op, const DenseMatrix& b,
                              bool starts_as_identity) const {
  call.begin(shape(), b.view.cols, 2 * b.flops(solve_traits));
  if (b.view.empty()) return;
  conclude({factors_.zero_pivot});
  const auto executor =
      make_executor(call, {precision_,
                           solve_traits,
                           {Argument::kept(*store_, Band::lower()), Argument::right_sides(b)}});
  Graph& graph = executor->graph();
  if (starts_as_identity) {
    for_each_right_side(graph, executor->argument(1), [&](const SubMatrix& column, Hint hint) {
      set_entries(graph, overwrite(column), column.col, hint);
    });
  }
  const bool is_hermitian = factors_.pivots.d.symmetry == Symmetry::hermitian;
  const SubMatrix l = executor->argument(0);
  solve_argument(*executor, op == (is_hermitian ? Op::transpose : Op::adjoint) ? l.conjugate() : l,
                 factors_.pivots);
  conclude_kept(call, precision_, executor->finish(), factors_.verdict.tiny_rcond, order_);
}

// Row by row, so that X A is near I, as it is for LAPACK's inverse.
void IndefiniteFactors::invert(Call& call, const DenseMatrix& x) const {
  solve(call, Op::transpose, x.seen_as(x.view.transpose()), true);
}

}  // namespace basalt::core
