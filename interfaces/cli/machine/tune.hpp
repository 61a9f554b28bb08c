// basalt tune: searches for the fastest tile, scheduler and placement.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "interfaces/cli/failure.hpp"

namespace basalt::cli {

struct TuneRequest {
  std::string routine = "getrf";
  std::optional<std::int64_t> order;
  std::string precision = "d";
  std::string memory = "pageable";
  int seconds = 60;
};

ExitCode run_tune(const TuneRequest& request);

}  // namespace basalt::cli
