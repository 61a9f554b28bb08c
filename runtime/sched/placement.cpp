#include "runtime/sched/placement.hpp"

#include "runtime/base/tuning.hpp"

namespace basalt::core {
namespace {

constexpr auto bulk_lanes = std::count(gpu_lanes.begin(), gpu_lanes.end(), Lane::bulk);

void allow(Assignment& assignment, int worker) {
  assignment.mask.at(worker / 32) |= 1U << (static_cast<unsigned>(worker) % 32);
}

Index first_slot(Lane lane) {
  return std::find(gpu_lanes.begin(), gpu_lanes.end(), lane) - gpu_lanes.begin();
}

// StarPU's policies give a task to a core only when the GPUs' queues are long. Priorities that
// finish one column after another keep them short, so tasks that cores share all get the same
// priority.
int priority(const DeviceSet& devices, const Hint& hint) {
  const bool is_shared = !devices.has_own_policy && hint.lane == Lane::bulk &&
                         !devices.gpus.empty() && devices.placement == Placement::dynamic &&
                         devices.longest_core_task > 0 && devices.cores_are_worth_using();
  return is_shared ? 0 : clamped_to_int(hint.priority);
}

}  // namespace

double DeviceSet::gpu_rate() const {
  double rate = 0;
  for (const Device gpu : gpus) rate += rates[gpu];
  return rate;
}

bool DeviceSet::gpus_are_alike() const {
  return std::ranges::all_of(gpus,
                             [&](Device gpu) { return gpu.info().name == gpus[0].info().name; });
}

bool DeviceSet::cores_are_worth_using() const {
  return core_rate() > gpu_rate() * tuning::least_core_share;
}

double DeviceSet::seconds(const TaskInfo& task, Device device) const {
  // The scheduler also asks about the GPUs of other calls.
  const bool is_gpu = contains(gpus, device);
  const tuning::Overheads& overheads = is_gpu ? tuning::gpu_overheads : tuning::core_overheads;
  const double busy =
      task.cost.flops / rates[is_gpu ? device : host] + task.cost.bytes / overheads.bandwidth;
  // StarPU takes each stream for a GPU of its own.
  const double sharers = is_gpu && task.hint.lane == Lane::bulk ? bulk_lanes : 1;
  return overheads.task + task.cost.steps * overheads.step + busy * sharers;
}

int worker_on(Device gpu, const DeviceSet& devices, const Workers& workers, const Hint& hint) {
  const Index turn =
      hint.lane == Lane::bulk ? hint.owner / std::ssize(devices.gpus) % bulk_lanes : 0;
  return workers.on_gpu[gpu].at(first_slot(hint.lane) + turn);
}

Assignment assign(const DeviceSet& devices, const Workers& workers, const TaskInfo& task,
                  bool fits_gpus) {
  const Lane lane = task.hint.lane;
  const Index owner = task.hint.owner;
  const Devices& gpus = devices.gpus;
  const bool owned = devices.placement == Placement::owner;
  const int staging_cpus = lane == Lane::staging && !gpus.empty() ? devices.staging_cpus : 0;
  const Index cpus =
      std::clamp<Index>(std::max(devices.cpus, staging_cpus), 1, std::ssize(workers.on_cores));

  Assignment assignment;
  assignment.priority = priority(devices, task.hint);
  assignment.on_gpus = !gpus.empty() && lane != Lane::staging && fits_gpus;
  const bool is_own = devices.has_own_policy;
  const bool suits_cores = is_own ? devices.cores_help
                                  : !owned && lane == Lane::bulk &&
                                        devices.seconds(task, host) <= devices.longest_core_task;
  assignment.on_cores = !assignment.on_gpus || (suits_cores && task.is_numerical());
  const bool is_fixed = is_own ? !devices.moves_tasks && !devices.relays : owned;
  if (assignment.on_gpus && (is_fixed || lane == Lane::transfer)) {
    assignment.worker = worker_on(devices.owner_gpu(owner), devices, workers, task.hint);
  } else if (owned && gpus.empty()) {
    assignment.worker = workers.on_cores[owner % cpus];
  } else {
    for (Index cpu = 0; assignment.on_cores && cpu < cpus; ++cpu)
      allow(assignment, workers.on_cores[cpu]);
    for (const Device gpu : gpus) {
      for (std::size_t slot = 0; assignment.on_gpus && slot < gpu_lanes.size(); ++slot) {
        if (gpu_lanes.at(slot) == lane) allow(assignment, workers.on_gpu[gpu].at(slot));
      }
    }
  }
  return assignment;
}

}  // namespace basalt::core
