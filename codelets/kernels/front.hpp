// The panel of an LDL^H factorization: threshold pivoting within a front of columns.
#pragma once

#include "codelets/kernels/block_diagonal.hpp"
#include "codelets/kernels/kernels.hpp"

namespace basalt::core {

struct FrontRules {
  Symmetry symmetry;
  Index window;               // columns among which pivots are sought at a time
  double largest_multiplier;  // that a pivot may put into L
};

// Positions count from the front's corner.
struct FrontOutcome {
  BlockDiagonal d;                  // of the columns that were eliminated
  std::vector<std::int32_t> order;  // where each of the front's rows and columns was before
  // If the other columns lack pivots: the rows and columns that should come next, in this order.
  std::vector<Index> wanted;
  bool is_finite = true;
};

namespace blocked {

// `front` is given by its lower part, and its first columns become those of L, with D's diagonal.
// `spare` has its shape, but at least twice the window's width. Each lies in one array.
FrontOutcome factor_front(Kernels& kernels, const FrontRules& rules, const TileView& front,
                          const TileView& spare);

}  // namespace blocked
}  // namespace basalt::core
