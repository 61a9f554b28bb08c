// The graphs of the symmetric indefinite factorization. A is given by its lower triangle.
#pragma once

#include "algorithms/algorithms.hpp"
#include "codelets/ldl/ldl.hpp"

namespace basalt::core {

// The factors of P S A S P^T = L D L^H that lie in host memory. L^T replaces L^H if A is symmetric.
struct LdlPivots {
  BlockDiagonal d;
  std::vector<std::int32_t> order;  // row i of P A is row order[i] of A
  std::vector<double> scales;       // S, or nothing
};

// Leaves L below A's diagonal, and no scales. Waits for each panel. After a NaN or Inf, which it
// notes in info(), D is too short.
LdlPivots ldl(Graph& graph, Symmetry symmetry, const SubMatrix& a);

// Workspace for ldl_solve with so many right-hand sides, or fewer.
SubMatrix ldl_solve_workspace(Graph& graph, Index order, Index right_sides);

// B = A^-1 B. With the conjugate of L, it solves with the conjugate of A.
void ldl_solve(Graph& graph, const SubMatrix& l, const LdlPivots& pivots, const SubMatrix& b,
               const SubMatrix& work, Result result);

}  // namespace basalt::core
