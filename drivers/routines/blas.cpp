// The BLAS's product, and solves with and inverses of a triangular matrix.
#include "algorithms/algorithms.hpp"
#include "drivers/exec/executor.hpp"
#include "drivers/refine/outcome.hpp"
#include "drivers/routines/routines.hpp"

namespace basalt::core {

void scale(Call& call, Complex<double> factor, const DenseMatrix& b) {
  call.begin(b.view, b.view.cols, 0);
  if (b.view.empty() || (factor.re == 1 && factor.im == 0)) return;
  const auto executor =
      make_executor(call, {b.precision, product_traits, {Argument::right_sides(b)}});
  scale_right_sides(executor->graph(), factor, executor->argument(0));
  finish_right_sides(executor->graph(), executor->argument(0));
  conclude(executor->finish());
}

void gemm(Call& call, Complex<double> alpha, const DenseMatrix& a, const DenseMatrix& b,
          Complex<double> beta, const DenseMatrix& c) {
  if (a.view.empty() || c.view.empty() || magnitude(alpha) == 0) return scale(call, beta, c);
  call.begin(a.view, c.view.cols,
             2 * flop_weight(a.precision) * static_cast<double>(a.view.rows * a.view.cols) *
                 static_cast<double>(c.view.cols));
  Argument right = Argument::right_sides(b);
  right.role = Role::input;
  const auto executor = make_executor(
      call,
      {a.precision, product_traits, {Argument(a, Role::input), right, Argument::right_sides(c)}});
  product(executor->graph(), alpha, executor->argument(0), executor->argument(1), beta,
          executor->argument(2));
  conclude(executor->finish());
}

void trsm(Call& call, Side side, Uplo uplo, Op op, Diag diag, Complex<double> alpha,
          const DenseMatrix& a, const DenseMatrix& b) {
  if (magnitude(alpha) == 0) return scale(call, alpha, b);
  // X T = B is T^T X^T = B^T.
  const DenseMatrix sides = side == Side::left ? b : b.seen_as(b.view.transpose());
  call.begin(a.view, sides.view.cols, sides.flops(solve_traits));
  if (diag == Diag::non_unit) require_nonzero_diagonal(call, a);
  if (b.view.empty()) return;

  const auto executor = make_executor(
      call, {a.precision,
             solve_traits,
             {Argument(a, Role::input, Band::of(uplo)), Argument::right_sides(sides)}});
  const auto triangle = apply(op, Triangle<SubMatrix>{executor->argument(0), uplo, diag});
  scale_right_sides(executor->graph(), alpha, executor->argument(1));
  triangular_solve(executor->graph(), side == Side::left ? triangle : triangle.transpose(),
                   executor->argument(1), Result::final);
  conclude(executor->finish());
}

void trtrs(Call& call, Uplo uplo, Op op, Diag diag, const DenseMatrix& a, const DenseMatrix& b) {
  trsm(call, Side::left, uplo, op, diag, {1, 0}, a, b);
}

void trtri(Call& call, Uplo uplo, Diag diag, const DenseMatrix& a) {
  call.begin(a.view, 0, a.flops(cholesky_inverse_traits) / 2);
  if (a.view.empty()) return;
  if (diag == Diag::non_unit) require_nonzero_diagonal(call, a);
  const auto executor = make_executor(
      call, {a.precision, cholesky_inverse_traits, {Argument(a, Role::in_out, Band::of(uplo))}});
  Graph& graph = executor->graph();
  const SubMatrix x = executor->argument(0);
  triangular_invert(graph, {x, uplo, diag});

  const Index nb = graph.schedule().tile.nb;
  auto* sizes = executor->column_norms(x.cols);
  for (Index j = 0; j < x.cols; j += nb) {
    const SubMatrix column =
        uplo == Uplo::lower ? x.block(j, j, unbounded, nb) : x.block(0, j, j + nb, nb);
    measure_columns(graph, column, Band::of(uplo, diag), sizes, {Lane::bulk, -j, j / nb});
  }
  executor->synchronize();
  if (std::any_of(sizes, sizes + x.cols, [](ColumnNorms column) {
        return std::isnan(column.sum) || !is_finite(column.largest);
      }))
    graph.info()->not_finite = 1;
  conclude(executor->finish());
}

}  // namespace basalt::core
