// The tile operations of LDL^H. Matrices are given by their lower parts.
#pragma once

#include <memory>

#include "codelets/graph/graph.hpp"
#include "codelets/kernels/front.hpp"

namespace basalt::core {

// Factors as many columns as it can, and waits for that. `copy` gets the front's new entries too.
FrontOutcome factor_front(Graph& graph, const FrontRules& rules, const SubMatrix& front,
                          const SubMatrix& copy, const SubMatrix& spare, Hint hint);

// C -= L D L1^H on and below the diagonal, where L1 is the top of L. `scratch` has C's columns, and
// the rows of D and of a square.
void update_by_front(Graph& graph, const std::shared_ptr<const BlockDiagonal>& d,
                     const SubMatrix& l, const SubMatrix& c, const SubMatrix& scratch, Hint hint);

// Column k of `held` stands for the whole row and column lines[k] of a symmetric matrix. This
// copies those of their entries that lie in one block column of it, from the diagonal down: forward
// to `held`, or backward from it.
void copy_lines(Graph& graph, Symmetry symmetry, Direction direction,
                const std::vector<Index>& lines, const SubMatrix& column, const SubMatrix& held,
                Hint hint);

}  // namespace basalt::core
