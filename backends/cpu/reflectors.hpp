// The leaves of QR's panel on a core.
#pragma once

#include "codelets/kernels/kernels.hpp"

namespace basalt::core::cpu {

// As in Kernels.
void reflect_columns(Precision precision, const TileView& a, const View& tau);
void factor_with_signs(Precision precision, const View& a);

}  // namespace basalt::core::cpu
