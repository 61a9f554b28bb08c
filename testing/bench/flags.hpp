// The benchmark's command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "testing/testers/trials/solver.hpp"

namespace basalt::bench {

// One way to run Basalt.
struct Variant {
  std::string label;
  trials::Settings settings;
  trials::Settings environment;
};

struct Flags {
  std::vector<trials::Memory> memories;
  std::vector<trials::Problem> cases;  // each is run in every memory
  std::vector<Variant> variants;
  int repeat = 3;
  double gemm_seconds = 2.5;
  bool peer = true;
  bool openblas = false;
  std::string csv;
};

// Returns nothing after printing the help. Throws on a bad command line.
std::optional<Flags> parse_flags(int argc, char** argv);

}  // namespace basalt::bench
