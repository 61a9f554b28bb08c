// LU's pivoting on a grid of MPI ranks with several process rows.
//
// A step's row exchanges are split into lists that can be made one after another: one that only
// reorders the top tile, and then one for each process row, which exchanges its rows with the
// top's. So the top tile goes round the process rows, and no other tile moves.
#pragma once

#include "codelets/codelets.hpp"

namespace basalt::core {

// The lists in each column of the pivots' table.
inline Index pivot_lists(const Schedule& schedule) {
  return schedule.process_rows == 1 ? 1 : 2 + schedule.process_rows;
}

// Fills the pivots that bring these rows to the top, in this order.
void pivot_to(const std::vector<Index>& rows, const Swaps& swaps);

// Fills the other lists from the first, unless one process row holds the whole panel.
void split_pivots(Graph& graph, const SubMatrix& panel, const Pivots& pivots, Hint hint);

// The process row that gets the top tile last, with that tile, and the list that it must make.
struct LastTurn {
  TileRows rows;
  Index list;
};

// Makes the exchanges of all the others.
LastTurn exchange_with_other_ranks(Graph& graph, const Pivots& pivots, const SubMatrix& column,
                                   Hint hint);

// P A = L U, with the pivots chosen by a tournament (Grigori, Demmel and Xiang's CALU): each
// process row puts up its best rows, and pairs of them play off. The panel stays where it is.
class Tournament {
 public:
  // For the panels of this matrix.
  Tournament(Graph& graph, const SubMatrix& a);

  void factor_panel(Graph& graph, const SubMatrix& panel, const Pivots& pivots, Hint hint) const;

 private:
  // Each has a tile for every rank.
  SubMatrix candidates_;
  SubMatrix spares_;
};

}  // namespace basalt::core
