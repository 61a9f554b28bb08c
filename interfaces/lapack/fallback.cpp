#include "fallback.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

namespace basalt::lapack {
namespace {

using Options = std::unique_ptr<basalt_options, decltype(&basalt_options_destroy)>;
using Report = std::unique_ptr<basalt_report, decltype(&basalt_report_destroy)>;

// A report would cost more than such a call, which cannot involve a GPU.
bool is_tiny(std::int64_t extent) {
  static const bool has_own_limit = std::getenv("BASALT_SMALL") != nullptr;
  return extent <= 128 && !has_own_limit;
}

bool used_gpu(const Report& report) { return basalt_report_device_count(report.get()) > 1; }

bool left_arrays_untouched(std::int64_t result, const Report& report) {
  if (result == BASALT_ERROR_SETTING) return true;
  if (!report || basalt_report_tasks(report.get()) > 0) return false;
  return result == BASALT_ERROR_DEVICE ||
         (result == BASALT_ERROR_OUT_OF_MEMORY && used_gpu(report));
}

// The variables that matter on the cores still hold, as far as they are good.
Options options_for_cores() {
  Options options(basalt_options_create(), basalt_options_destroy);
  if (!options) return options;
  basalt_options_set(options.get(), "inherit", "0");
  basalt_options_set(options.get(), "gpus", "none");
  for (const auto& [name, variable] : {std::pair{"num_cpus", "BASALT_NUM_CPUS"},
                                       {"tile", "BASALT_TILE"},
                                       {"small", "BASALT_SMALL"},
                                       {"verbose", "BASALT_VERBOSE"}}) {
    if (const char* value = std::getenv(variable)) basalt_options_set(options.get(), name, value);
  }
  return options;
}

std::int64_t run_on_cores(Attempt attempt, const Report& report) {
  static std::atomic<bool> has_warned = false;
  if (!has_warned.exchange(true))
    std::fprintf(stderr, "basalt_lapack: %s; computing on the cores\n", basalt_last_error());

  const Options options = options_for_cores();
  if (!options) return BASALT_ERROR_OUT_OF_MEMORY;
  const std::int64_t result = attempt(options.get(), report.get());
  if (result != BASALT_ERROR_SETTING) return result;
  // The workers cannot start, as with a bad STARPU_ variable. The calling thread needs none.
  basalt_options_set_int(options.get(), "small", INT32_MAX);
  return attempt(options.get(), report.get());
}

}  // namespace

std::int64_t run_with_fallback(std::int64_t extent, Attempt attempt) {
  const Report report(is_tiny(extent) ? nullptr : basalt_report_create(), basalt_report_destroy);
  std::int64_t result = attempt(nullptr, report.get());
  if (result < 0 && left_arrays_untouched(result, report)) {
    const std::int64_t failure = result;
    result = run_on_cores(attempt, report);
    // Managed memory stays on its GPU, and may have been worked on there without tasks.
    if (failure != BASALT_ERROR_SETTING && used_gpu(report)) result = failure;
  }
  if (result == BASALT_ERROR_NOT_FINITE) return 0;
  if (result <= BASALT_ERROR_OUT_OF_MEMORY)
    std::fprintf(stderr, "basalt_lapack: %s; the results are NaN\n", basalt_last_error());
  return result;
}

}  // namespace basalt::lapack
