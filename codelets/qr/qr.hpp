// The tile operations of QR.
#pragma once

#include "codelets/graph/graph.hpp"

namespace basalt::core {

// One step's reflectors, Q = I - V T V^H.
struct BlockReflector {
  SubMatrix panel;  // V below its diagonal
  SubMatrix table;  // T over the top of V
};

// Each `scratch` has two rows for every reflector.

// A = Q R. The row `tau` may be empty.
void factor_reflectors(Graph& graph, const BlockReflector& q, const SubMatrix& tau,
                       const SubMatrix& scratch, Hint hint);
// Fills the table for reflectors that came from the caller.
void load_reflectors(Graph& graph, const BlockReflector& q, const SubMatrix& tau,
                     const SubMatrix& scratch, Hint hint);
// C = Q C or Q^H C
void apply_reflectors(Graph& graph, Op op, const BlockReflector& q, const SubMatrix& c,
                      const SubMatrix& scratch, Hint hint);
// The panel becomes the first columns of Q.
void expand_reflectors(Graph& graph, const BlockReflector& q, const SubMatrix& scratch, Hint hint);

}  // namespace basalt::core
