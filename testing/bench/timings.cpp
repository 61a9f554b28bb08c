#include "testing/bench/timings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "testing/support/accuracy.hpp"
#include "testing/support/lapack.hpp"
#include "testing/support/parallel.hpp"

namespace basalt::bench {
namespace {

using trials::CusolverApi;
using trials::Problem;
using trials::Workload;

// A peer's first run counts when it is this long: loading code is then no part of it to speak of.
constexpr double long_run_seconds = 1.5;
// Programs run smaller problems side by side, each on one thread.
constexpr trials::Index least_threaded_order = 2048;

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double checked_error(const Workload& workload, double tolerance = support::tolerance) {
  const double error = workload.error();
  if (error < tolerance) return error;
  throw std::runtime_error(
      fmt::format("wrong result: the scaled error is {:.3g}, not below {}", error, tolerance));
}

// cuSOLVER's inverse solves A X = I, which does not bound I - X A, the side that is probed.
void check_peer(const Workload& workload) {
  const Problem& problem = workload.problem();
  const bool inverse = problem.traits().finish == trials::Finish::inverse;
  checked_error(workload, support::tolerance * (inverse ? static_cast<double>(problem.n) : 1));
}

std::vector<double> warm_runs(Workload& workload, trials::Solver& solver, int count) {
  std::vector<double> seconds = workload.run(solver, count);
  if (seconds.front() < long_run_seconds) seconds.front() = workload.run(solver, 1).front();
  return seconds;
}

// From device memory to pinned memory and back.
double round_trip_seconds(const Problem& problem, int repeat) {
  using trials::Memory;
  const auto bytes = static_cast<std::size_t>(problem.bytes());
  const auto device = support::allocate(Memory::device, bytes);
  const auto pinned = support::allocate(Memory::pinned, bytes);
  std::vector<double> seconds;
  for (int run = 0; run < repeat; ++run) {
    const trials::Stopwatch watch;
    support::copy_bytes(Memory::device, pinned.get(), device.get(), bytes);
    support::copy_bytes(Memory::device, device.get(), pinned.get(), bytes);
    seconds.push_back(watch.seconds());
  }
  return median(seconds);
}

// The library reads its environment when it starts, so it is stopped at both ends.
class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const trials::Settings& variables) {
    if (!variables.empty()) finalize();
    for (const auto& [name, value] : variables) {
      const char* old = std::getenv(name.c_str());
      before_.try_emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
      setenv(name.c_str(), value.c_str(), 1);
    }
  }
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;
  ~ScopedEnvironment() {
    if (!before_.empty()) basalt_finalize();
    for (const auto& [name, value] : before_) {
      if (value) {
        setenv(name.c_str(), value->c_str(), 1);
      } else {
        unsetenv(name.c_str());
      }
    }
  }

 private:
  std::map<std::string, std::optional<std::string>> before_;
};

}  // namespace

BasaltTiming time_basalt(Workload& workload, const Variant& variant, int repeat, Report& report) {
  const ScopedEnvironment environment(variant.environment);
  const auto solver = basalt_solver(workload.problem(), variant.settings, report);
  BasaltTiming timing;
  std::vector<double> seconds = workload.run(
      *solver, repeat + 1, [&] { timing.error = std::max(timing.error, checked_error(workload)); });
  timing.first = seconds.front();
  seconds.erase(seconds.begin());
  timing.median = median(seconds);
  timing.fastest = *std::min_element(seconds.begin(), seconds.end());
  timing.slowest = *std::max_element(seconds.begin(), seconds.end());
  return timing;
}

PeerTiming Peers::time_cusolver(Workload& workload) {
  const Problem& problem = workload.problem();
  const Key key{problem.routine, problem.precision, problem.n, problem.uplo};
  std::vector<double> seconds;
  if (!faster_api_.contains(key)) {
    for (const CusolverApi api : cusolver_apis(problem)) {
      // Short runs are too noisy to choose by one of each.
      const int count = problem.n <= 16384 ? repeat_ : 1;
      const std::vector<double> trial = warm_runs(workload, *cusolver_solver(problem, api), count);
      if (!seconds.empty() && median(seconds) <= median(trial)) continue;
      check_peer(workload);
      seconds = trial;
      faster_api_[key] = api;
    }
  }
  const CusolverApi api = faster_api_.at(key);
  const int missing = repeat_ - static_cast<int>(seconds.size());
  if (missing > 0) {
    const std::vector<double> more = workload.run(*cusolver_solver(problem, api), missing);
    if (seconds.empty()) check_peer(workload);
    seconds.insert(seconds.end(), more.begin(), more.end());
  }
  if (problem.traits().batched || problem.routine == trials::Routine::gemm)
    return {"cuBLAS", median(seconds)};
  return {api == CusolverApi::legacy ? "cuSOLVER" : "cuSOLVER-X", median(seconds)};
}

PeerTiming Peers::time_openblas(Workload& workload, const trials::Inputs& inputs) {
  Problem problem = workload.problem();
  const Key key{problem.routine, problem.precision, problem.n, problem.uplo};
  if (!openblas_seconds_.contains(key)) {
    std::optional<Workload> on_host;
    if (problem.memory == trials::Memory::device) {
      problem.memory = trials::Memory::pageable;
      on_host.emplace(problem, inputs);
    }
    Workload& used = on_host ? *on_host : workload;
    const int threads =
        support::lapack::set_threads(problem.n < least_threaded_order ? 1 : support::core_count());
    const std::shared_ptr<void> restore(nullptr,
                                        [=](void*) { support::lapack::set_threads(threads); });
    const double seconds = median(warm_runs(used, *lapack_solver(problem), repeat_));
    checked_error(used);
    openblas_seconds_[key] = seconds;
  }
  const bool on_device = workload.problem().memory == trials::Memory::device;
  return {"OpenBLAS",
          openblas_seconds_.at(key) + (on_device ? round_trip_seconds(problem, repeat_) : 0)};
}

}  // namespace basalt::bench
