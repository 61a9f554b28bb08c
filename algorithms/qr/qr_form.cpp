// Forms the Q of a QR factorization in place, from the last reflector to the first.
#include "algorithms/qr/qr.hpp"

namespace basalt::core {

void qr_form(Graph& graph, const Householder& q) {
  const Schedule& schedule = graph.schedule();
  const SubMatrix& a = q.matrix();
  const Index nb = schedule.tile.nb;
  const Index columns = schedule.blocks(a.cols);
  const ColumnScratch scratch = q.scratch_for_updates(graph);
  const auto hint = [&](Index k, Index j) {
    return Hint{Lane::bulk, k, j / schedule.columns_per_task};
  };
  const auto update = [&](Index k, Index left, Index width) {
    const SubMatrix c = a.block(k * nb, left, unbounded, width);
    apply_reflectors(graph, Op::none, q.step(k), c, scratch.of(c), hint(k, left / nb));
  };

  graph.next_phase();
  // A group that fits the GPUs takes all its steps, while the reflectors on its left still exist.
  for (Index end = columns; end > 0; end -= schedule.group) {
    const Index first = std::max<Index>(end - schedule.group, 0);
    for (Index j = first; j < end; ++j) {
      const Index left = std::max(j * nb, q.count());
      set_entries(graph, modify(a.column_range(left, (j + 1) * nb - left)), left, hint(columns, j));
    }
    for (Index k = std::min(end, q.steps()) - 1; k >= 0; --k) {
      schedule.for_each_task(columns, std::max(first, k + 1), end,
                             [&](Index j, Index count) { update(k, j * nb, count * nb); });
      if (k < first) continue;
      const Index count = q.step(k).panel.cols;
      update(k, k * nb + count, nb - count);
      set_entries(graph, modify(a.block(0, k * nb, k * nb, count)), unbounded, hint(k, k));
      expand_reflectors(graph, q.step(k), q.panel_scratch(), hint(k, k));
    }
    for (Index j = first; j < end; ++j) {
      check_finite(graph, a.column_range(j * nb, nb), hint(0, j));
      graph.finished_with(a.column_range(j * nb, nb));
    }
  }
}

}  // namespace basalt::core
