#pragma once

#include "path.hpp"

namespace basalt::unit {

// Solves with A by INT8 products and by native ones, and expects errors within a factor of two.
// Returns the share of the flops that the guard accepted.
double check_int8_beside_native(const Path& path, const Matrix& a);

}  // namespace basalt::unit
