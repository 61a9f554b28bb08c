// basalt check: tests each device and each link.
#pragma once

#include "interfaces/cli/failure.hpp"

namespace basalt::cli {

ExitCode run_check();

}  // namespace basalt::cli
