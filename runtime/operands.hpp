// Carries a task's parts from submission, where they are tiles, to its body, where they are memory.
#pragma once

#include <vector>

#include "runtime/tiled_matrix.hpp"

namespace basalt::core {

struct Operand {
  Part part;
  Access access;
};

inline Operand read(const Part& part) { return {part, Access::read}; }
inline Operand modify(const Part& part) { return {part, Access::modify}; }
// Says that nothing of value is left in the tiles under the part.
inline Operand overwrite(const Part& part) { return {part, Access::write}; }

class BoundOperand {
 public:
  // Adds the operand's tiles to the task's list.
  BoundOperand(const Operand& operand, std::vector<TileUse>& list);

  // The result lasts as long as this object stays where it is.
  Mosaic resolve(const Replica* const* replicas);

 private:
  void join_neighbours();

  Part part_;
  Grid grid_;
  Index width_ = 0;
  std::vector<int> listed_at_;
  std::vector<Strided> cells_;
};

}  // namespace basalt::core
