#include "drivers/exec/pivot_table.hpp"

#include "codelets/grid/grid.hpp"

namespace basalt::core {
namespace {

HostArray allocate(Executor& executor, Index count, Index per_step, Index lists = 1) {
  per_step = std::min(count, per_step);
  return executor.allocate(lists * per_step * Pivots::entries_per_pivot, ceil_div(count, per_step),
                           sizeof(std::int32_t));
}

// Calls visit(i, the table's entry for pivot i).
template <class Visit>
void for_each_pivot(const View& table, Index count, Index lists, Visit visit) {
  const Index per_step = table.rows / Pivots::entries_per_pivot / lists;
  for (Index step = 0, i = 0; i < count; ++step) {
    auto* rows = data<std::int32_t>(table.column_range(step));
    for (Index k = 0; k < per_step && i < count; ++k) visit(i++, rows[k]);
  }
}

}  // namespace

PivotTable::PivotTable(Executor& executor, Index count)
    : table_(allocate(executor, count, executor.graph().schedule().tile.nb,
                      pivot_lists(executor.graph().schedule()))),
      pivots_{executor.attach(table_, {unbounded, 1}, Access::write, Until::finish), count,
              pivot_lists(executor.graph().schedule())} {}

PivotTable::PivotTable(Executor& executor, Index count, const Index* ipiv)
    : table_(allocate(executor, count, Swaps::batch)) {
  for_each_pivot(table_.view, count, 1,
                 [&](Index i, std::int32_t& row) { row = static_cast<std::int32_t>(ipiv[i] - 1); });
  pivots_ = {executor.attach(table_, {}, Access::read, Until::finish), count};
  prepare_pivots(executor.graph(), pivots_);
}

void PivotTable::export_to(Index* ipiv) const {
  for_each_pivot(table_.view, pivots_.total, pivots_.lists,
                 [&](Index i, Index row) { ipiv[i] = row + 1; });
}

}  // namespace basalt::core
