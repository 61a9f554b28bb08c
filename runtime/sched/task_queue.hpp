// The tasks that one call has in flight. Calls share the workers, but each waits for its own only.
#pragma once

#include "runtime/sched/balancer.hpp"
#include "runtime/sched/progress.hpp"
#include "runtime/sched/relay.hpp"
#include "runtime/sched/timeline.hpp"

namespace basalt::core {

class TaskQueue {
 public:
  // At most `window` tasks are in flight. The timeline may be null.
  TaskQueue(TileContext& context, DeviceSet devices, Index window, double flops,
            ProgressMeter& progress, Timeline* timeline);
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;
  ~TaskQueue() { abandon(); }

  [[nodiscard]] TileContext& context() const { return context_; }
  [[nodiscard]] const DeviceSet& devices() const { return devices_; }

  // These three throw the call's first failure.
  void submit(const TaskInfo& info, const std::vector<TileUse>& tiles, TaskBody body);
  // Waits until a task submitted now could have this access to the tile.
  void wait_for(Handle tile, Access access = Access::read);
  void wait_for_all();

  // From now on, failures only reach the status. An MPI rank that has failed must still go through
  // the whole graph, for the sake of the others.
  void defer_failures() { defers_failures_ = true; }
  // Runs a step of submission. While failures are deferred, it is skipped after one.
  template <class Step>
  void attempt(Step step) {
    if (!defers_failures_) return step();
    if (!context_.status.has_failed()) note_failure_of(step);
  }

  // For MPI's messages, which only the calling thread may move. It calls `poll` after each task
  // that it submits and while it waits, and gets the seconds that may pass until the next call.
  void keep_polling(std::function<double()> poll) { poll_ = std::move(poll); }
  // These run a short step under the queue's lock. The second, from any thread, ends that pause.
  template <class Step>
  void locked(Step step) {
    const Lock lock(mutex_);
    step();
  }
  template <class Step>
  void wake(Step step) {
    const Lock lock(mutex_);
    step();
    is_woken_ = true;
    changed_.notify_all();
  }
  // A message in flight counts as a task.
  void count_messages(int change);
  void wait_until(const std::function<bool()>& done);

  // Makes queued tasks return at once, and waits for them.
  void abandon() noexcept;

 private:
  class QueuedTask;

  template <class Step>
  void note_failure_of(Step step) noexcept {
    try {
      step();
    } catch (...) {
      context_.status.fail(current_error());
    }
  }
  void retire();
  void pause(Lock& lock);
  template <class Done>
  void wait_until(Lock& lock, Done done);

  TileContext& context_;
  DeviceSet devices_;
  Index window_;
  ProgressMeter& progress_;
  Timeline* timeline_;
  bool defers_failures_ = false;
  std::function<double()> poll_;
  std::optional<Index> room_on_gpus_;  // beside the fixed storage, which precedes the first task
  bool last_runs_alone_ = false;

  std::optional<Relay> relay_;

  Mutex mutex_;
  std::optional<Balancer> balancer_;
  Condition changed_;
  Index pending_ = 0;
  Index wake_at_ = -1;
  bool is_woken_ = false;
};

}  // namespace basalt::core
