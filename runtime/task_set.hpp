// The tasks of one call: submission, waiting, failure and progress. Calls share the workers, but
// each waits for its own tasks only, and a failure stays within its call.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "runtime/allowance.hpp"
#include "runtime/placement.hpp"
#include "runtime/sync.hpp"
#include "runtime/task.hpp"
#include "runtime/timeline.hpp"

namespace basalt::core {

class Directory;

struct Tally {
  struct Share {
    Index tasks = 0;
    double flops = 0;
    Index bytes_received = 0;
    Index bytes_sent = 0;
    std::optional<Usage> usage;  // only with the setting `stats`
  };
  Index tasks = 0;                             // copies included
  Index tasks_too_large = 0;                   // for the GPUs, and so left to the cores
  std::array<Share, most_gpus + 1> numerical;  // the cores, then each GPU

  Share& of(int place) { return numerical.at(place - host); }
};

// Gets the fraction done, and returns false to stop the call.
using Progress = std::function<bool(double)>;

class TaskSet {
 public:
  struct Setup {
    Team team;
    Index window = 0;  // the most tasks in flight
    double total_flops = 0;
    Progress progress;
    Timeline* timeline = nullptr;
  };

  TaskSet(const Lease& lease, Allowance& allowance, Setup setup, Tally& tally);
  TaskSet(const TaskSet&) = delete;
  TaskSet& operator=(const TaskSet&) = delete;
  ~TaskSet() { abandon(); }

  // These three throw the call's first failure. Among several ranks, only the last does, once all
  // transfers have ended.
  void submit(const TaskInfo& info, const std::vector<TileUse>& tiles, TaskBody body);
  // Waits until the tasks so far have written the tile.
  void wait_for(Handle tile);
  void wait_for_all();

  // Runs a step of submission. Among several ranks, it is skipped after a failure, and never
  // throws.
  template <class Step>
  void attempt(Step step) {
    if (directory_ == nullptr) return step();
    try {
      if (!failed_) step();
    } catch (...) {
      fail(current_error());
    }
  }

  // Null unless several ranks run the graph.
  [[nodiscard]] Directory* directory() const { return directory_; }
  void join(Directory& directory) { directory_ = &directory; }

  // Makes queued tasks return at once, and waits for them.
  void abandon() noexcept;

  void fail(const Error& error) noexcept;
  [[nodiscard]] bool has_failed() const { return failed_; }
  // Also asks the GPUs.
  bool is_sound();

  [[nodiscard]] const Team& team() const { return setup_.team; }
  [[nodiscard]] const Roster& roster() const { return lease_.roster(); }
  [[nodiscard]] Allowance& allowance() const { return allowance_; }

  // Sets memory aside on every GPU for storage that is fixed for the call.
  void note_fixed_storage();

  // For StarPU's copies of tiles. Null asks it to evict something and try again.
  std::byte* allocate_replica(int place, Index bytes) noexcept;
  void release_replica(int place, std::byte* memory, Index bytes) noexcept;
  // Counts a copy between two places. Takes no lock, since StarPU holds its own around a copy.
  void note_copy(int from, int to, Index bytes) noexcept;

 private:
  struct Record;
  friend struct Codelet;

  void run(Record& record, void** buffers) noexcept;
  void complete(const Record* record) noexcept;
  template <class Done>
  void wait_until(Lock& lock, Done done);
  void report_progress(Lock& lock);

  const Lease& lease_;
  Allowance& allowance_;
  Setup setup_;
  Tally& tally_;
  Directory* directory_ = nullptr;
  Index room_on_gpus_ = unbounded;  // for movable tiles
  bool last_runs_alone_ = false;

  Mutex mutex_;
  Condition changed_;
  Index pending_ = 0;
  Index wake_at_ = -1;
  double flops_done_ = 0;
  double reported_fraction_ = -1;
  double reported_time_ = 0;
  std::optional<Error> failure_;
  std::atomic<bool> failed_ = false;
  std::atomic<double> starved_since_ = 0;
};

}  // namespace basalt::core
