// A tester's name and command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "testing/support/accuracy.hpp"
#include "testing/testers/sizes.hpp"
#include "testing/testers/trials/inputs.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::testers {

struct Flags {
  trials::Problem problem;  // all but its size
  std::vector<Size> sizes;  // empty with a file
  std::optional<int> align;

  std::string matrix;  // empty for the routine's default
  double condition = 0;
  std::string file;

  std::optional<int> device;
  // Every combination of the listed settings, and the names of those that vary.
  std::vector<trials::Settings> combinations;
  std::vector<std::string> varied;

  int iterations = 1;
  bool warmup = false;
  bool check = true;
  double tolerance = support::tolerance;
  bool lapack = false;
  bool cusolver = false;
  bool stats = false;
  std::string csv;

  [[nodiscard]] trials::Problem problem_of(Size size) const;
  [[nodiscard]] support::MatrixRecipe recipe_for(const trials::Problem& sized) const;
};

// The program's name, or else its first argument, picks the routine. Returns nothing after
// printing the help. Throws on a bad command line.
std::optional<Flags> parse_flags(int argc, char** argv);

}  // namespace basalt::testers
