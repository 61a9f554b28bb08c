// MAGMA's syntax for problem sizes.
#pragma once

#include <string>
#include <vector>

#include "testing/support/scalar.hpp"

namespace basalt::testers {

struct Size {
  support::Index m;
  support::Index n;
};

// Takes m[,n[,k]], each a number or an inclusive start:end:step. The shortest range decides how
// many sizes there are. No routine here has a k. Throws std::invalid_argument.
std::vector<Size> parse_sizes(const std::string& text);

}  // namespace basalt::testers
