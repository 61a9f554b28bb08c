// One call of a public routine: its options, and the record of what it did.
#pragma once

#include "basalt/basalt.h"
#include "drivers/control/settings.hpp"
#include "runtime/device/backend.hpp"
#include "runtime/device/stats.hpp"
#include "runtime/sched/progress.hpp"

namespace basalt::core {

struct Options {
  Settings settings;
  void* stream = nullptr;
  basalt_progress_function progress = nullptr;
  void* progress_data = nullptr;
};

// How good a result is. A negative number was not measured.
struct Accuracy {
  double rcond = -1;
  bool is_nearly_singular = false;
  double pivot_growth = -1;
  char equilibration = 'N';
  Index refinement_steps = 0;
  std::string fallback;  // why a mixed-precision solve went back to double
  std::string repair;    // why A was factored a second time
  std::vector<double> forward_errors;
  std::vector<double> backward_errors;
};

struct Report {
  struct Entry {
    std::string name;
    Device device;
    Index memory = 0;
    DeviceStats stats;
  };

  double seconds = 0;
  double flops = 0;
  double int8_share = 0;
  Index tasks = 0;
  Index bytes_from_disk = 0;
  Index bytes_to_disk = 0;
  Index bytes_to_ranks = 0;
  std::string warning;
  Accuracy accuracy;
  std::vector<Entry> devices;
  std::vector<std::pair<std::string, std::string>> settings;
};

// What the library chose for a call.
struct Choices {
  Devices gpus;
  int cpus = 1;
  int staging_cpus = 1;   // that copy for the GPUs; a thread limit does not bind them
  std::string scheduler;  // empty on the calling thread
  Placement placement = Placement::dynamic;
  std::optional<Tiling> tile;
  std::optional<Index> lookahead;
  Index small = 0;
  int memory_nodes = 1;
  std::string warning;

  // Adds to the warning, unless it says so already.
  void warn(const std::string& text);
};

class ExecutorFactory;

class Call {
 public:
  Call(const char* routine, const Options* options, Report* report)
      : routine_(routine), options_(options), report_(report) {}

  // The options over the process's settings. Throws if a variable is bad.
  const Settings& settings();
  // Replaces them for the rest of the call.
  void amend(const Settings& settings) { settings_ = std::make_shared<Settings>(settings); }
  // Waits for the stream on which the caller is producing an array: the one that the options name,
  // or else the default stream of its GPU. Each is waited for once in a call.
  void await_input(Location location);
  // Empty if the caller wants none.
  [[nodiscard]] Progress progress() const;

  // Starts the clock.
  void begin(const View& a, Index right_sides, double flops);
  // For a call made of equal parts, each of which calls begin() in its turn.
  void begin_part(Index part, Index parts) {
    part_ = part;
    parts_ = parts;
  }
  // Of the current part.
  [[nodiscard]] double flops() const {
    return flops_ / static_cast<double>(std::max<Index>(parts_, 1));
  }
  Choices& choices() { return choices_; }
  Stats& stats() { return stats_; }
  Accuracy& accuracy() { return accuracy_; }
  // Whether the report should have A's rcond. The members of a batch have no report of their own.
  bool wants_rcond() { return parts_ <= 1 && settings().rcond.value_or(false); }

  // Fills the report, and prints the line that `verbose` asks for.
  void end(Index result);

  ExecutorFactory* executor_factory = nullptr;  // only under MPI

 private:
  void fill_report(Report& report, double seconds);
  void print(const Report& report, Index result) const;

  const char* routine_;
  const Options* options_;
  Report* report_;
  std::shared_ptr<const Settings> settings_;
  Index rows_ = 0;
  Index cols_ = 0;
  Index right_sides_ = 0;
  double flops_ = 0;
  double start_ = 0;
  Index part_ = 0;
  Index parts_ = 0;
  Devices awaited_;
  Choices choices_;
  Stats stats_;
  Accuracy accuracy_;
};

// True while this thread runs a function of the caller's, from inside which no call may wait.
bool is_inside_callback();

// Says so, for a scope.
class InsideCallback {
 public:
  InsideCallback();
  InsideCallback(const InsideCallback&) = delete;
  InsideCallback& operator=(const InsideCallback&) = delete;
  ~InsideCallback();

 private:
  bool before_;
};

}  // namespace basalt::core
