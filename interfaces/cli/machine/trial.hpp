// A generated problem that can be run, timed and checked again and again.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "basalt/options.hpp"
#include "interfaces/cli/host_matrix.hpp"

namespace basalt::cli {

inline constexpr std::array trial_routines{"getrf", "gesv", "geinv", "potrf", "posv", "poinv"};

// From s, d, c or z.
ElementType element_type(char precision);

// Holds one matrix only: checking a result generates A again.
class Trial {
 public:
  Trial(const std::string& routine, ElementType type, std::int64_t order, bool is_pinned);

  // Fills the report even when the routine fails. Throws a Failure if the result is wrong.
  void run(const Options& options, Report& report);

 private:
  void generate();
  // Returns the scaled residual.
  double solve(const Options& options, Report& report);
  double invert(const Options& options, Report& report);

  std::string routine_;
  bool is_definite_;
  HostMatrix a_;
  std::unique_ptr<void, std::int64_t (*)(void*)> pin_{nullptr, basalt_unpin_memory};
  bool holds_a_ = false;
  long double norm_a_ = 0;
  Vector probe_;
  HostMatrix image_;  // A times the probe
};

}  // namespace basalt::cli
