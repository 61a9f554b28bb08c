// Basalt and its peers behind one interface. Each is made for one problem.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "basalt/options.hpp"
#include "testing/testers/trials/problem.hpp"

namespace basalt::trials {

// Every failure, a bad pivot included, throws.
class Solver {
 public:
  virtual ~Solver() = default;

  // For a routine that starts from factors: makes them from A.
  virtual void factor(const Arrays& arrays) = 0;

  // Returns the seconds taken.
  virtual double run(const Arrays& arrays) = 0;
};

// Names and values for basalt_options_set.
using Settings = std::vector<std::pair<std::string, std::string>>;

Options options_from(const Settings& settings);

// Fills the report in its first run only, so that later runs time the bare call. With the setting
// `stats`, each run fills it.
std::unique_ptr<Solver> basalt_solver(const Problem& problem, const Settings& settings,
                                      Report& report);

// The system's LAPACK on all cores; a batch is dealt out to single-threaded calls. Host memory
// only.
std::unique_ptr<Solver> lapack_solver(const Problem& problem);

// cuSOLVER has no batched LU, so batches go to cuBLAS, which has two ways to invert.
enum class CusolverApi { legacy, x, batched_getrs, batched_getri };

// The interfaces that can take the problem. Throws Unavailable when there is none.
std::vector<CusolverApi> cusolver_apis(const Problem& problem);

// On host memory the time includes the copies, and the registration of pageable memory.
// Allocations are never timed.
std::unique_ptr<Solver> cusolver_solver(const Problem& problem, CusolverApi api);
std::unique_ptr<Solver> cublas_batch_solver(const Problem& problem, CusolverApi api);

// Throws when a peer's info is not 0.
void check_info(const Problem& problem, Index info);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace basalt::trials
