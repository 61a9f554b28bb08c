// The tile operations of algorithms/passes.hpp. Weights and scales are doubles, in one tile each.
#pragma once

#include "codelets/graph.hpp"
#include "codelets/kernels/sizes.hpp"

namespace basalt::core {

// Folds |A(i, j)| weights(j, k) into totals(i, k), for each (i, j) in the band.
void reduce_block(Graph& graph, Reduction kind, const Part& a, Band band, const Part& weights,
                  const Part& totals, Hint hint);

// to = diag(row_scales) from diag(column_scales) in the band, rounded to the graph's precision.
// Both matrices lie the same way round.
void copy_scaled_block(Graph& graph, const Part& from, const Part& to, Band band,
                       const Part& row_scales, const Part& column_scales, Hint hint);

// Y -= A X, for a diagonal block of a Hermitian matrix that is given by its lower triangle.
void subtract_hermitian_block(Graph& graph, const Part& a, const Part& x, const Part& y, Hint hint);

}  // namespace basalt::core
