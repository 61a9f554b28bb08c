// How the program ends.
#pragma once

#include <stdexcept>
#include <string>

namespace basalt::cli {

// Scripts rely on these numbers; docs/command-line.md lists them.
enum class ExitCode {
  success = 0,
  fault = 1,
  usage = 2,
  bad_input = 3,
  no_solution = 4,
  out_of_memory = 5,
  bad_output = 6,
  inaccurate = 7,
};

class Failure : public std::runtime_error {
 public:
  Failure(ExitCode code, const std::string& message) : runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

}  // namespace basalt::cli
