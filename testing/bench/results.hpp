// The benchmark's table and CSV file.
#pragma once

#include <optional>
#include <string>

#include "testing/bench/timings.hpp"
#include "testing/testers/trials/csv.hpp"

namespace basalt::bench {

// What all variants of a case are compared with.
struct References {
  std::optional<PeerTiming> peer;
  std::optional<PeerTiming> openblas;
  std::optional<double> gemm_rate;
};

class Results {
 public:
  // Prints the table's head.
  Results(const Flags& flags, const Report& machine);

  void add(const trials::Problem& problem, const Variant& variant, const BasaltTiming& timing,
           const References& references, const Report& report);

  // `status` is "failed" or "skipped".
  void add_without_timing(const trials::Problem& problem, const Variant& variant,
                          const std::string& status, const std::string& cause,
                          const Report& report);

 private:
  [[nodiscard]] trials::Csv::Row start_row(const trials::Problem& problem, const Variant& variant);

  trials::Csv csv_;
  int repeat_;
  bool shows_openblas_;
  bool has_rows_ = false;
};

}  // namespace basalt::bench
