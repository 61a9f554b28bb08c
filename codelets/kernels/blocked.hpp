// Operations of any size on tile views, built by recursion from one device's kernels.
#pragma once

#include "codelets/kernels/kernels.hpp"

namespace basalt::core::blocked {

// As in Kernels.
void multiply_add(Kernels& kernels, Sign sign, const TileView& a, const TileView& b,
                  const TileView& c);
void rank_update(Kernels& kernels, Sign sign, const TileView& a, const TileView& c);
void solve(Kernels& kernels, const Triangle<TileView>& t, const TileView& b);
void multiply(Kernels& kernels, Sign sign, const Triangle<TileView>& t, const TileView& b);
void invert(Kernels& kernels, const Triangle<TileView>& t);
void cholesky(Kernels& kernels, const TileView& a, Info* info);
void lauum(Kernels& kernels, const TileView& l);
void copy(Kernels& kernels, const TileView& from, const TileView& to, Band band = {});
void fill(Kernels& kernels, const TileView& a, Band band, int value);
// Rows that either matrix lacks are left out. If any row has an other, `from` lies in one array.
void mix_rows(Kernels& kernels, const MixOperands<TileView>& operands,
              const std::vector<RowMix>& rows);

// Through `spare`, which has A's rows and lies in one array.
void mix_in_place(Kernels& kernels, const TileView& a, const TileView& spare,
                  const std::vector<RowMix>& rows);
// Writes out the ones and zeros.
void make_unit_lower(Kernels& kernels, const TileView& a);
// Whatever the precision, the host's entries are complex doubles.
std::vector<Complex<double>> download(Kernels& kernels, const View& from);
void upload(Kernels& kernels, const std::vector<Complex<double>>& from, const View& to);

// P A = L U, with swaps.count = min(rows, cols). Fills swaps.pivots.
void lu(Kernels& kernels, const TileView& a, const Swaps& swaps, Info* info);

}  // namespace basalt::core::blocked
