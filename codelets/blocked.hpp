// Operations of any size on mosaics, built by recursion from one device's kernels.
#pragma once

#include "codelets/kernels/kernels.hpp"

namespace basalt::core::blocked {

// As in Kernels.
void multiply_add(Kernels& kernels, Sign sign, const Mosaic& a, const Mosaic& b, const Mosaic& c);
void rank_update(Kernels& kernels, Sign sign, const Mosaic& a, const Mosaic& c);
void solve(Kernels& kernels, const Triangle<Mosaic>& t, const Mosaic& b);
void multiply(Kernels& kernels, Sign sign, const Triangle<Mosaic>& t, const Mosaic& b);
void invert(Kernels& kernels, const Triangle<Mosaic>& t);
void cholesky(Kernels& kernels, const Mosaic& a, Findings* findings);
void gram(Kernels& kernels, const Mosaic& l);
void copy(Kernels& kernels, const Mosaic& from, const Mosaic& to, Band band = {});
void clear(Kernels& kernels, const Mosaic& a, Band band);

// P A = L U, with swaps.count = min(rows, cols). Fills swaps.pivots.
void lu(Kernels& kernels, const Mosaic& a, const Swaps& swaps, Findings* findings);

}  // namespace basalt::core::blocked
