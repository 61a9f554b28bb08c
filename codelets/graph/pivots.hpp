// LU's row exchanges, as data that tasks pass to each other.
#pragma once

#include "codelets/kernels/kernels.hpp"
#include "runtime/data/matrix.hpp"

namespace basalt::core {

// A table of 32-bit integers with a column for each step: its pivots, and then their moves. On a
// grid, more such lists follow; see codelets/grid/grid.hpp.
struct Pivots {
  static constexpr Index entries_per_pivot = 1 + 2 * sizeof(RowMove) / sizeof(std::int32_t);

  SubMatrix table;
  Index total;  // pivots in the whole factorization
  Index lists = 1;

  [[nodiscard]] Index per_step() const { return table.rows / entries_per_pivot / lists; }
  [[nodiscard]] Index count() const {
    return std::min(table.cols * per_step(), total - table.col * per_step());
  }
  [[nodiscard]] Pivots steps(Index first, Index count) const {
    return {table.column_range(first, count), total, lists};
  }
  [[nodiscard]] Pivots step(Index k) const { return steps(k, 1); }

  // Inside a task, where `memory` is the table.
  [[nodiscard]] Swaps swaps(const TileView& memory, Index step = 0, Index list = 0) const {
    auto* entries = data<std::int32_t>(first_piece(memory.column_range(step))) +
                    list * per_step() * entries_per_pivot;
    const Index first = (table.col + step) * per_step();
    return {entries, reinterpret_cast<RowMove*>(entries + per_step()), first,
            std::min(per_step(), total - first)};
  }
};

}  // namespace basalt::core
