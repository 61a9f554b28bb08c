// An LDL^H factorization with its scaling and its tests. docs/accuracy.md describes them.
#pragma once

#include "algorithms/ldl/ldl.hpp"
#include "drivers/refine/operators.hpp"
#include "drivers/refine/outcome.hpp"

namespace basalt::core {

// All but L.
struct IndefiniteFactorization {
  LdlPivots pivots;
  Verdict verdict{};
  double norm = 0;        // A's, in the 1-norm
  double zero_level = 0;  // eigenvalues of D up to this size cannot be told from 0
  Index zero_pivot = 0;   // the first, from 1
};

// Factors the executor's A, and waits for that. NaN and Inf are noted in the info.
IndefiniteFactorization factor_indefinite(Call& call, Executor& executor, Symmetry symmetry);

// Of the matrix that has this 1-norm, and whose L is the executor's A.
double estimate_rcond(Executor& executor, const LdlPivots& pivots, double norm);

}  // namespace basalt::core
