// Carries a task's operand from submission, where it is tiles, to its body, where it is memory.
#pragma once

#include "runtime/data/tiled_matrix.hpp"

namespace basalt::core {

class BoundOperand {
 public:
  // Adds the operand's tiles to the task's list. With `joins`, tiles that lie in one array are one
  // piece.
  BoundOperand(const Operand& operand, std::vector<TileUse>& list, bool joins);

  // The result lasts as long as this object stays where it is.
  TileView resolve(const Replica* const* replicas);

 private:
  void join_neighbours();

  SubMatrix window_;
  bool joins_;
  Grid grid_;
  std::vector<int> listed_at_;
  std::vector<Strided> cells_;
};

}  // namespace basalt::core
