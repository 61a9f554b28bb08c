// The commands that turn matrix files into a result file.
#pragma once

#include <optional>
#include <string>

#include "interfaces/cli/failure.hpp"
#include "interfaces/cli/files/matrix_file.hpp"

namespace basalt::cli {

enum class Precision { automatic, single_precision, double_precision };

struct Request {
  std::string a;
  std::optional<std::string> b;
  std::optional<std::string> output;
  std::optional<files::Format> format;
  Precision precision = Precision::automatic;
  bool positive_definite = false;
  bool mixed = false;
  bool skip_residual = false;
};

ExitCode run_solve(const Request& request);
ExitCode run_invert(const Request& request);

}  // namespace basalt::cli
