// Which workers may run a task, and how long each would take.
#pragma once

#include "runtime/sched/task.hpp"
#include "runtime/starpu/links.hpp"

namespace basalt::core {

// The devices of one call.
struct DeviceSet {
  Devices gpus;
  int cpus = 1;
  int staging_cpus = 1;     // that copy for the GPUs; a limit on threads does not bind them
  PerDevice<double> rates;  // flop/s in large products; for the host, of one core
  Placement placement = Placement::dynamic;
  Index int8_depth = unbounded;  // from which INT8 products pay on all the GPUs
  // Beside GPUs, cores take no numerical task that would last longer.
  double longest_core_task = 0;
  LinkRates links;              // if there is a choice of devices
  double ring_rate = 0;         // of all the links of the ring together, if GPUs may be left out
  bool has_own_policy = false;  // which the next three are for
  bool cores_help = false;
  bool moves_tasks = false;
  bool relays = false;

  [[nodiscard]] Device owner_gpu(Index owner) const { return gpus[owner % std::ssize(gpus)]; }
  [[nodiscard]] double gpu_rate() const;
  [[nodiscard]] double core_rate() const { return rates[host] * cpus; }
  [[nodiscard]] bool gpus_are_alike() const;
  [[nodiscard]] bool cores_are_worth_using() const;
  [[nodiscard]] double seconds(const TaskInfo& task, Device device) const;
};

Assignment assign(const DeviceSet& devices, const Workers& workers, const TaskInfo& task,
                  bool fits_gpus);
// Which of a GPU's workers takes the task.
int worker_on(Device gpu, const DeviceSet& devices, const Workers& workers, const Hint& hint);

}  // namespace basalt::core
