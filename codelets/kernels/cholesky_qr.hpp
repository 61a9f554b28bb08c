// Householder's QR of a well-conditioned panel, from a few large products.
#pragma once

#include "codelets/kernels/reflectors.hpp"

namespace basalt::core::blocked {

// As qr(). Returns false, with the panel as it was to rounding, if the method would not be stable.
bool try_cholesky_qr(Kernels& kernels, const Reflectors& q, const TileView& scratch);

}  // namespace basalt::core::blocked
