// Products with the Q of a QR factorization.
#include "algorithms/qr/qr.hpp"

namespace basalt::core {

const Traits qr_multiply_traits{
    .tiles = [](const TileRequest& request) { return qr_traits.tiles(request); },
    .workspace_columns = [](const Schedule& steps) { return 4 * steps.tile.nb; },
    .is_cubic = false,
    .is_rectangular = true};

void prepare_reflectors(Graph& graph, const Householder& q, const SubMatrix& tau) {
  for (Index k = 0; k < q.steps(); ++k) {
    const BlockReflector step = q.step(k);
    load_reflectors(graph, step, tau.column_range(step.table.col, step.table.cols),
                    q.panel_scratch(), {Lane::urgent, 0, k});
  }
}

void qr_multiply(Graph& graph, Op op, const Householder& q, const SubMatrix& c,
                 const ColumnScratch& scratch) {
  const Schedule& schedule = graph.schedule();
  graph.next_phase(owners_of_steps(schedule, c));
  sweep_right_sides(graph, c, q.steps(), [&](Index step, const SubMatrix& column) {
    const Index k = op == Op::none ? q.steps() - 1 - step : step;
    apply_reflectors(graph, op, q.step(k), column.row_range(k * schedule.tile.nb),
                     scratch.of(column),
                     {Lane::bulk, -step, owner_of_step(schedule, c, k, column)});
  });
}

}  // namespace basalt::core
