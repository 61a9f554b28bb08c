// Householder QR, right-looking.
#include "algorithms/qr/qr.hpp"

namespace basalt::core {
namespace {

Tiling qr_tiles(const TileRequest& request) {
  if (request.gpus == 0) return default_tiles(request);
  // A panel costs a few squares of its width. Several GPUs need narrow ones to share a square
  // matrix.
  const bool is_shared = request.gpus > 1 && request.order < 8 * request.columns;
  const Index nb = is_shared ? request.gpu_width() : request.widened(tuning::gpu_tile);
  return request.cut(nb, request.lies_on_its_gpu() ? 2 : 8);
}

}  // namespace

const Traits qr_traits{.flops = [](double m, double n) { return 2 * lu_traits.flops(m, n); },
                       .tiles = qr_tiles,
                       .workspace_columns = [](const Schedule& steps) { return 4 * steps.tile.nb; },
                       .is_rectangular = true,
                       .finishes_top_first = true,
                       .has_column_tasks = true};

Householder::Householder(Graph& graph, const SubMatrix& v, Index count)
    : v_(v),
      nb_(graph.schedule().tile.nb),
      tables_(graph.workspace(2 * std::min(nb_, count), count, {unbounded, nb_}, v.transposed)),
      panel_scratch_(graph.workspace(tables_.rows, tables_.rows / 2, {}, v.transposed)) {}

ColumnScratch Householder::scratch_for_updates(Graph& graph) const {
  return scratch_for(graph, v_, nb_ * graph.schedule().columns_per_task);
}

void qr(Graph& graph, const Householder& q, const SubMatrix& tau, const ColumnScratch& scratch,
        ColumnNorms* sizes) {
  const Schedule& schedule = graph.schedule();
  const SubMatrix& a = q.matrix();
  const Index nb = schedule.tile.nb;
  const Index columns = schedule.blocks(a.cols);
  const auto update = [&](Index k, Index left, Index width, Hint hint) {
    const SubMatrix c = a.block(k * nb, left, unbounded, width);
    apply_reflectors(graph, Op::adjoint, q.step(k), c, scratch.of(c), hint);
  };
  const auto measure_r = [&](Index j) {
    measure_columns(graph, a.block(0, j * nb, (j + 1) * nb, nb), Band::upper(), sizes,
                    schedule.beside_step(j));
  };

  sweep_right(
      graph, q.steps(), columns, [&](Index k) { return a.column_range(k * nb, nb); },
      [&](Index k) {
        const Index count = q.step(k).panel.cols;
        factor_reflectors(graph, q.step(k), tau.column_range(k * nb, count), q.panel_scratch(),
                          schedule.hint(k, k));
        update(k, k * nb + count, nb - count, schedule.hint(k, k));  // if A is wide
        measure_r(k);
        if (!tau.empty()) graph.finished_with(a.column_range(k * nb, nb));
      },
      [&](Index k, Index j, Index count) { update(k, j * nb, count * nb, schedule.hint(k, j)); },
      [](Index /*first*/, Index /*end*/) {});
  for (Index j = q.steps(); j < columns; ++j) measure_r(j);
}

}  // namespace basalt::core
