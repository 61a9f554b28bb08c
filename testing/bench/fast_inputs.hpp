// The routine's default matrix, made and probed on the GPU wherever that spares the cores and the
// bus. No copy of it is kept: making it again is as fast as copying it.
#pragma once

#include "testing/testers/trials/inputs.hpp"

namespace basalt::bench {

std::unique_ptr<trials::Inputs> fast_inputs(const trials::Problem& problem);

}  // namespace basalt::bench
