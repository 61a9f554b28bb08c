// Many small problems, a few to a task.
#pragma once

#include "codelets/graph.hpp"

namespace basalt::core {

// Reaches the matrices through their own addresses, so every task must run where they lie.
void solve_batch_in_place(Graph& graph, const SmallProblems& problems);

// For matrices without padding. Each column of `a` and `b` is one of them; b is empty if unused.
void solve_batch_in_tiles(Graph& graph, const SmallProblems& problems, const Part& a,
                          const Part& b);

// On the calling thread. `kernels` are a core's, or a GPU's that takes the order.
void solve_each(Kernels& kernels, Precision precision, const SmallProblems& problems);

// The operations of one of the problems.
double flops_each(Precision precision, const SmallProblems& problems);

}  // namespace basalt::core
