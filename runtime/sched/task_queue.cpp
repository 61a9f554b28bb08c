#include "runtime/sched/task_queue.hpp"

#include <utility>

namespace basalt::core {

class TaskQueue::QueuedTask final : public Task {
 public:
  QueuedTask(TaskQueue& queue, const TaskInfo& info, TaskBody body, Span* span)
      : queue_(queue), info_(info), body_(std::move(body)), span_(span) {}

  [[nodiscard]] double seconds_on(Device device) const override {
    return queue_.devices_.seconds(info_, device);
  }

  // Before it is submitted.
  void announce(const std::vector<TileUse>& tiles) {
    const bool has_choice = assignment.on_gpus && assignment.worker < 0;
    if (queue_.relay_) queue_.relay_->add(ticket_, tiles, has_choice ? owner() : host);
    if (!queue_.balancer_ || !has_choice) return;
    const Lock lock(queue_.mutex_);
    job_ = queue_.balancer_->add(info_, tiles);
  }

  void become_ready() noexcept override {
    Device device = assignment.on_gpus ? owner() : host;
    if (job_) {
      const Lock lock(queue_.mutex_);
      device = queue_.balancer_->place(*job_);
    }
    if (!device.is_gpu()) return start_on_cores(*this);
    const int worker = worker_on(device, queue_.devices_, queue_.context_.workers, info_.hint);
    queue_.relay_ ? queue_.relay_->start(ticket_, *this, device, worker)
                  : start_on_worker(*this, worker);
  }

  void run(Device device, int slot, const Replica* const* replicas) noexcept override {
    if (queue_.context_.status.has_failed()) return;
    ran_on_ = device;  // A task that fails counts too: it may have written its tiles.
    if (job_) {
      const Lock lock(queue_.mutex_);
      queue_.balancer_->note_start(device, now());
    }
    std::optional<SpillBuffers>& spill = queue_.context_.spill;
    if (spill) spill->note_activity(1);
    queue_.note_failure_of([&] {
      if (span_ != nullptr) span_->begin(device, slot);
      body_({device, slot, device.is_gpu() ? device.backend().worker_stream() : nullptr,
             span_ != nullptr ? &span_->events : nullptr},
            replicas);
      if (span_ != nullptr) span_->end = now();
    });
    if (spill) spill->note_activity(-1);
  }

  void complete() noexcept override {
    const std::unique_ptr<QueuedTask> owned(this);
    const Lock lock(queue_.mutex_);
    if (job_) queue_.balancer_->note_end(*job_, ran_on_, now());
    Stats& stats = queue_.context_.stats;
    if (ran_on_) ++stats.tasks;
    if (ran_on_ && info_.is_numerical()) {
      ++stats.devices[*ran_on_].tasks;
      stats.devices[*ran_on_].flops += info_.cost.flops;
      queue_.progress_.add(info_.cost.flops);
    }
    queue_.retire();
  }

 private:
  [[nodiscard]] Device owner() const { return queue_.devices_.owner_gpu(info_.hint.owner); }

  TaskQueue& queue_;
  TaskInfo info_;
  TaskBody body_;
  Span* span_;
  std::optional<Device> ran_on_;
  std::shared_ptr<Balancer::Job> job_;
  Relay::Ticket ticket_;
};

TaskQueue::TaskQueue(TileContext& context, DeviceSet devices, Index window, double flops,
                     ProgressMeter& progress, Timeline* timeline)
    : context_(context),
      devices_(std::move(devices)),
      window_(window),
      progress_(progress),
      timeline_(timeline) {
  if (devices_.relays) relay_.emplace(devices_.gpus, context.workers);
  if (devices_.moves_tasks) balancer_.emplace(devices_, flops);
}

void TaskQueue::submit(const TaskInfo& info, const std::vector<TileUse>& tiles, TaskBody body) {
  if (!room_on_gpus_) room_on_gpus_ = context_.budget.least_unspent(devices_.gpus);
  Index bytes = 0;
  for (const TileUse& use : tiles)
    bytes += use.movable_bytes > 0 ? pool::rounded(use.movable_bytes) : 0;
  const bool fits = bytes <= *room_on_gpus_;
  // Each worker of a GPU may hold part of a task's tiles while it waits for the rest.
  const bool needs_it_all = fits && bytes > *room_on_gpus_ / std::ssize(gpu_lanes);
  if (!fits) context_.stats.tasks_too_large++;
  if (!fits && devices_.cpus == 0 && info.hint.lane != Lane::staging) {
    throw Error(
        BASALT_ERROR_OUT_OF_MEMORY,
        "a task needs " + std::to_string(bytes) +
            " bytes of GPU memory to run; raise gpu_memory, shrink the tile, or allow a core");
  }
  auto task = std::make_unique<QueuedTask>(
      *this, info, std::move(body), timeline_ != nullptr ? timeline_->add(info, tiles) : nullptr);
  task->assignment = assign(devices_, context_.workers, info, fits);
  {
    Lock lock(mutex_);
    const bool runs_alone = std::exchange(last_runs_alone_, needs_it_all) || needs_it_all;
    wake_at_ = runs_alone ? 0 : window_ - 1 - window_ / 64;
    const bool full = runs_alone || pending_ >= window_;
    wait_until(lock, [&] { return !full || pending_ <= wake_at_; });
    ++pending_;
  }
  try {
    task->announce(tiles);
    submit_task(info.name, *task, tiles);
    std::ignore = task.release();
  } catch (...) {
    task.release()->complete();
    throw;
  }
  if (poll_) poll_();
}

// The mutex is held.
void TaskQueue::retire() {
  if (--pending_ <= wake_at_ || progress_.is_wanted() || context_.status.has_failed())
    changed_.notify_all();
}

void TaskQueue::count_messages(int change) {
  const Lock lock(mutex_);
  pending_ += change;
  is_woken_ = true;
}

void TaskQueue::pause(Lock& lock) {
  double seconds = 0.1;
  if (poll_) {
    lock.unlock();
    seconds = poll_();
    lock.lock();
  }
  if (!std::exchange(is_woken_, false) && seconds > 0) changed_.wait_for(lock, Seconds(seconds));
}

template <class Done>
void TaskQueue::wait_until(Lock& lock, Done done) {
  while (true) {
    if (context_.status.is_sound() && progress_.is_due()) {
      lock.unlock();
      note_failure_of([&] { progress_.report(); });
      lock.lock();
    }
    if (!defers_failures_) context_.status.throw_if_failed();
    if (done()) break;
    pause(lock);
  }
  wake_at_ = -1;
}

void TaskQueue::wait_until(const std::function<bool()>& done) {
  Lock lock(mutex_);
  wait_until(lock, done);
}

void TaskQueue::wait_for(Handle tile, Access access) {
  const auto ready = std::make_shared<bool>(false);
  when_available(tile, access, [this, ready] {
    const Lock held(mutex_);
    *ready = true;
    --pending_;
    changed_.notify_all();
  });
  Lock lock(mutex_);
  ++pending_;
  wait_until(lock, [&] { return *ready; });
}

void TaskQueue::wait_for_all() {
  Lock lock(mutex_);
  wake_at_ = 0;
  wait_until(lock, [&] { return pending_ == 0; });
}

void TaskQueue::abandon() noexcept {
  Lock lock(mutex_);
  if (pending_ == 0) return;
  context_.status.abandon();
  wake_at_ = 0;
  while (pending_ > 0) pause(lock);
}

}  // namespace basalt::core
