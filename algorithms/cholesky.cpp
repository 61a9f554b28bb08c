// Cholesky, right-looking, and the solve with its factor.
#include "algorithms/algorithms.hpp"

namespace basalt::core {

const Traits cholesky_traits{.flops = [](double n, double /*n*/) { return n * n * n / 3; },
                             .small_on_gpu = tuning::small_cholesky_on_gpu};

void cholesky(Graph& graph, const SubMatrix& a, Result result, MeasuredColumns norms) {
  const Schedule& schedule = graph.schedule();
  const Index nb = schedule.tile.nb;
  const Index steps = schedule.blocks(a.cols);
  const auto tail = [&](Index i, Index j, Index count) {
    return a.block(i * nb, j * nb, unbounded, count * nb);
  };

  sweep_right(
      graph, steps, steps, [&](Index k) { return tail(k, k, 1); },
      [&](Index k) {
        factor_cholesky_panel(graph, tail(k, k, 1), schedule.hint(k, k));
        measure_columns(graph, tail(k, k, 1), Band::lower(), norms.after, schedule.beside_step(k));
        if (result == Result::final) graph.finished_with(tail(0, k, 1));
      },
      [&](Index k, Index j, Index count) {  // A(j:, j) -= L(j:, k) L(j, k)^H
        update_trapezoid(graph, tail(j, k, 1), tail(j, j, count), schedule.hint(k, j));
      },
      [](Index /*first*/, Index /*end*/) {});
}

void cholesky_solve(Graph& graph, const SubMatrix& l, const SubMatrix& b) {
  triangular_solve(graph, lower(l), b, Result::intermediate);
  triangular_solve(graph, lower(l).adjoint(), b, Result::final);
}

}  // namespace basalt::core
