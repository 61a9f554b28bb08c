#include "runtime/task_set.hpp"

#include <starpu.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>

#include "runtime/accelerator.hpp"
#include "runtime/directory.hpp"

namespace basalt::core {

struct TaskSet::Record {
  TaskSet* tasks;
  TaskInfo info;
  TaskBody body;
  Assignment assignment;
  Span* span = nullptr;
  std::optional<int> ran_on;
};

// The one StarPU codelet. Each task brings its own body, access modes and cost.
struct Codelet {
  using Record = TaskSet::Record;

  static starpu_codelet& get() {
    static starpu_perfmodel model = [] {
      starpu_perfmodel result{};
      result.type = STARPU_PER_ARCH;
      result.arch_cost_function = microseconds;
      result.symbol = "basalt";
      return result;
    }();
    static starpu_codelet codelet = [] {
      starpu_codelet result{};
      result.cpu_funcs[0] = run;
      result.cuda_funcs[0] = run;
      result.cuda_flags[0] = STARPU_CUDA_ASYNC;
      result.nbuffers = STARPU_VARIABLE_NBUFFERS;
      result.model = &model;
      result.name = "basalt";
      return result;
    }();
    return codelet;
  }

  static double microseconds(starpu_task* task, starpu_perfmodel_arch* arch, unsigned /*version*/) {
    const auto& record = *static_cast<const Record*>(task->cl_arg);
    const auto& device = arch->devices[0];
    const Team& team = record.tasks->team();
    const bool is_ours = std::count(team.gpus.begin(), team.gpus.end(), device.devid) > 0;
    return 1e6 * team.seconds(record.info,
                              device.type != STARPU_CPU_WORKER && is_ours ? device.devid : host);
  }

  static void run(void** buffers, void* argument) {
    auto& record = *static_cast<Record*>(argument);
    record.tasks->run(record, buffers);
  }

  static void complete(void* argument) {
    const auto* record = static_cast<const Record*>(argument);
    record->tasks->complete(record);
  }

  static void list_tiles(starpu_task& task, const std::vector<TileUse>& tiles) {
    task.nbuffers = static_cast<int>(tiles.size());
    if (task.nbuffers > STARPU_NMAXBUFS) {
      // StarPU frees these.
      task.dyn_handles = static_cast<Handle*>(
          std::calloc(tiles.size(), sizeof(Handle)));  // NOLINT(bugprone-sizeof-expression)
      task.dyn_modes = static_cast<starpu_data_access_mode*>(
          std::calloc(tiles.size(), sizeof(starpu_data_access_mode)));
      if (task.dyn_handles == nullptr || task.dyn_modes == nullptr) throw std::bad_alloc();
    }
    for (int i = 0; i < task.nbuffers; ++i) {
      const Access access = tiles[i].access;
      (task.dyn_handles != nullptr ? task.dyn_handles : task.handles)[i] = tiles[i].tile;
      (task.dyn_modes != nullptr ? task.dyn_modes : task.modes)[i] =
          access == Access::read    ? STARPU_R
          : access == Access::write ? STARPU_W
                                    : STARPU_RW;
    }
  }

  static void submit(Record& record, const std::vector<TileUse>& tiles) {
    std::unique_ptr<starpu_task, void (*)(starpu_task*)> task(starpu_task_create(),
                                                              [](starpu_task* unused) {
                                                                unused->destroy = 0;
                                                                starpu_task_destroy(unused);
                                                              });
    Assignment& assignment = record.assignment;
    task->cl = &get();
    task->cl_arg = task->callback_arg = &record;
    task->callback_func = complete;
    task->name = record.info.name;
    task->priority = assignment.priority;
    task->where = static_cast<std::int32_t>((assignment.on_cores ? STARPU_CPU : 0) |
                                            (assignment.on_gpus ? STARPU_CUDA : 0));
    if (assignment.worker >= 0) {
      task->execute_on_a_specific_worker = 1;
      task->workerid = assignment.worker;
    } else {
      task->workerids = assignment.mask.data();
      task->workerids_len = assignment.mask.size();
    }
    list_tiles(*task, tiles);

    // StarPU completes the codelet and its model on first use, without a lock.
    struct Submitting : Mutex {};
    const Lock lock(immortal<Submitting>());
    if (starpu_task_submit(task.get()) != 0) {
      throw Error(BASALT_ERROR_INTERNAL, std::string("no worker can run ") + record.info.name);
    }
    std::ignore = task.release();
  }
};

TaskSet::TaskSet(const Lease& lease, Allowance& allowance, Setup setup, Tally& tally)
    : lease_(lease), allowance_(allowance), setup_(std::move(setup)), tally_(tally) {
  note_fixed_storage();
}

void TaskSet::note_fixed_storage() {
  for (const int gpu : team().gpus)
    room_on_gpus_ = std::min(room_on_gpus_, allowance_.unspent(gpu));
}

void TaskSet::submit(const TaskInfo& info, const std::vector<TileUse>& tiles, TaskBody body) {
  Index bytes = 0;
  for (const TileUse& use : tiles)
    bytes += use.movable_bytes > 0 ? pool::rounded(use.movable_bytes) : 0;
  const bool fits = bytes <= room_on_gpus_;
  // Each worker of a GPU may hold part of a task's tiles while it waits for the rest.
  const bool needs_it_all = fits && bytes > room_on_gpus_ / std::ssize(gpu_lanes);
  if (!fits) tally_.tasks_too_large++;
  if (!fits && team().cpus == 0 && info.hint.lane != Lane::staging) {
    throw Error(
        BASALT_ERROR_OUT_OF_MEMORY,
        "a task needs " + std::to_string(bytes) +
            " bytes of GPU memory to run; raise gpu_memory, shrink the tile, or allow a core");
  }
  auto record = std::make_unique<Record>(
      Record{this, info, std::move(body), assign(team(), roster(), info, fits)});
  if (setup_.timeline != nullptr) record->span = setup_.timeline->add(info, tiles);
  {
    Lock lock(mutex_);
    const bool runs_alone = std::exchange(last_runs_alone_, needs_it_all) || needs_it_all;
    wake_at_ = runs_alone ? 0 : setup_.window - 1 - setup_.window / 64;
    const bool full = runs_alone || pending_ >= setup_.window;
    wait_until(lock, [&] { return !full || pending_ <= wake_at_; });
    ++pending_;
  }
  try {
    Codelet::submit(*record, tiles);
    std::ignore = record.release();
  } catch (...) {
    complete(nullptr);
    throw;
  }
}

void TaskSet::run(Record& record, void** buffers) noexcept {
  if (failed_) return;
  try {
    const int id = starpu_worker_get_id();
    Worker worker{host, id, nullptr, record.span};
    if (starpu_worker_get_type(id) != STARPU_CPU_WORKER) {
      worker = {starpu_worker_get_devid(id), starpu_worker_get_subworkerid(id),
                accelerator::worker_stream(), record.span};
    }
    if (record.span != nullptr) record.span->begin(worker);
    record.ran_on = worker.gpu;  // A task that fails counts too: it may have written its tiles.
    record.body(worker, reinterpret_cast<const Replica* const*>(buffers));
    if (record.span != nullptr) record.span->end = now();
    note_work();
  } catch (...) {
    fail(current_error());
  }
}

void TaskSet::complete(const Record* record) noexcept {
  const std::unique_ptr<const Record> owned(record);
  const Lock lock(mutex_);
  if (record != nullptr && record->ran_on) {
    ++tally_.tasks;
    const Lane lane = record->info.hint.lane;
    if (lane == Lane::urgent || lane == Lane::bulk) {
      ++tally_.of(*record->ran_on).tasks;
      tally_.of(*record->ran_on).flops += record->info.cost.flops;
      flops_done_ += record->info.cost.flops;
    }
  }
  if (--pending_ <= wake_at_ || setup_.progress) changed_.notify_all();
}

template <class Done>
void TaskSet::wait_until(Lock& lock, Done done) {
  constexpr Seconds heartbeat(0.1);
  while (true) {
    if (!team().gpus.empty() && !failure_) failure_ = lease_.device_failure();
    if (setup_.progress && !failure_) report_progress(lock);
    if (failure_) {
      failed_ = true;
      if (directory_ == nullptr) throw Error(*failure_);
    }
    if (done()) break;
    changed_.wait_for(lock, heartbeat);
  }
  wake_at_ = -1;
}

void TaskSet::report_progress(Lock& lock) {
  const double fraction = std::min(flops_done_ / std::max(setup_.total_flops, 1.0), 1.0);
  if (fraction < reported_fraction_ + 0.01 && now() < reported_time_ + 0.1) return;
  reported_fraction_ = fraction;
  reported_time_ = now();
  lock.unlock();
  const bool go_on = setup_.progress(fraction);
  lock.lock();
  if (!go_on && !failure_)
    failure_.emplace(BASALT_ERROR_CANCELLED, "cancelled by the progress function");
}

void TaskSet::wait_for(Handle tile) {
  struct Request {
    TaskSet* tasks;
    Handle tile;
    std::shared_ptr<bool> ready;
  };
  const auto ready = std::make_shared<bool>(false);
  auto request = std::make_unique<Request>(Request{this, tile, ready});
  Lock lock(mutex_);
  ++pending_;
  lock.unlock();
  const auto arrived = [](void* argument) {
    const std::unique_ptr<Request> served(static_cast<Request*>(argument));
    starpu_data_release_on_node(served->tile, STARPU_ACQUIRE_NO_NODE);
    const Lock held(served->tasks->mutex_);
    *served->ready = true;
    --served->tasks->pending_;
    served->tasks->changed_.notify_all();
  };
  starpu_data_acquire_on_node_cb(tile, STARPU_ACQUIRE_NO_NODE, STARPU_R, arrived,
                                 request.release());
  lock.lock();
  wait_until(lock, [&] { return *ready; });
}

void TaskSet::wait_for_all() {
  Lock lock(mutex_);
  wake_at_ = 0;
  wait_until(lock, [&] { return pending_ == 0; });
  if (directory_ == nullptr) return;
  lock.unlock();
  directory_->drain();
  lock.lock();
  if (failure_) throw Error(*failure_);
}

void TaskSet::abandon() noexcept {
  Lock lock(mutex_);
  if (pending_ == 0) return;
  failed_ = true;
  wake_at_ = 0;
  changed_.wait(lock, [&] { return pending_ == 0; });
}

void TaskSet::fail(const Error& error) noexcept {
  const Lock lock(mutex_);
  if (!failure_) failure_ = error;
  failed_ = true;
  changed_.notify_all();
}

bool TaskSet::is_sound() {
  if (const auto failure = team().gpus.empty() ? std::nullopt : lease_.device_failure())
    fail(*failure);
  return !failed_;
}

std::byte* TaskSet::allocate_replica(int place, Index bytes) noexcept {
  // Another process may take memory that was granted to us. It gets this long to give it back.
  constexpr double patience = 5;
  try {
    if (place == host) {
      void* memory = team().gpus.empty() ? std::malloc(bytes) : pool::take(host, bytes);
      if (memory == nullptr) throw std::bad_alloc();
      return static_cast<std::byte*>(memory);
    }
    const bool granted = allowance_.unspent(place) >= pool::rounded(bytes);
    std::byte* memory = allowance_.take(place, bytes);
    if (memory != nullptr || !granted) {
      starved_since_ = 0;
    } else if (starved_since_ == 0) {
      starved_since_ = now();
    } else if (now() > starved_since_ + patience) {
      throw Error(BASALT_ERROR_OUT_OF_MEMORY,
                  "GPU " + std::to_string(place) + " ran out of memory during the call");
    }
    return memory;
  } catch (...) {
    fail(current_error());
    return nullptr;
  }
}

void TaskSet::note_copy(int from, int to, Index bytes) noexcept {
  if (from == to) return;
  std::atomic_ref(tally_.of(from).bytes_sent) += bytes;
  std::atomic_ref(tally_.of(to).bytes_received) += bytes;
}

void TaskSet::release_replica(int place, std::byte* memory, Index bytes) noexcept {
  if (place != host) {
    allowance_.give_back(place, memory, bytes);
  } else if (team().gpus.empty()) {
    std::free(memory);
  } else {
    pool::give_back(host, memory, bytes);
  }
}

}  // namespace basalt::core
