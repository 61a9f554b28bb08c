// The commands that turn matrix files into a result file.
#pragma once

#include <optional>
#include <string>

#include "interfaces/cli/failure.hpp"
#include "interfaces/cli/files/matrix_file.hpp"

namespace basalt::cli {

enum class Precision { automatic, single_precision, double_precision };

enum class Structure { general, positive_definite, symmetric, hermitian, triangular };

struct Request {
  std::string a;
  std::optional<std::string> b;
  std::optional<std::string> output;
  std::optional<files::Format> format;
  Precision precision = Precision::automatic;
  Structure structure = Structure::general;
  bool mixed = false;
  bool has_factors = false;  // in place of A
  bool skip_residual = false;
  bool may_spill = false;  // which the commands decide

  [[nodiscard]] bool is_definite() const { return structure == Structure::positive_definite; }
  [[nodiscard]] bool is_indefinite() const {
    return structure == Structure::symmetric || structure == Structure::hermitian;
  }
  // Whether a solve leaves A as it is.
  [[nodiscard]] bool keeps_a() const {
    return mixed || is_indefinite() || structure == Structure::triangular;
  }
};

ExitCode run_solve(Request request);
ExitCode run_factor(Request request);
ExitCode run_solve_with_factors(const Request& request);
ExitCode run_invert(const Request& request);
ExitCode run_multiply(const Request& request);

}  // namespace basalt::cli
