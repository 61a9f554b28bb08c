// The process's StarPU: started on demand, shared by calls, and paused between them.
#pragma once

#include <functional>
#include <optional>

#include "runtime/base/error.hpp"
#include "runtime/device/backend.hpp"
#include "runtime/starpu/policy.hpp"

namespace basalt::core {

// What a task is for. Each GPU has a worker and a stream for each of gpu_lanes.
enum class Lane {
  urgent,    // the critical path, at the highest stream priority
  bulk,      // the updates that keep the GPU full
  transfer,  // the GPU's half of staging
  staging,   // the cores' half of staging
};

constexpr std::array gpu_lanes{Lane::urgent, Lane::bulk, Lane::bulk, Lane::transfer};

struct WorkerConfig {
  std::string scheduler;
  Devices gpus;  // all of one back end
  int cpus = 1;
  bool has_disk = false;

  [[nodiscard]] bool has_own_policy() const { return scheduler == own_policy_name; }
};

// StarPU's numbers for what is running.
struct Workers {
  WorkerConfig config;
  std::vector<int> on_cores;
  PerDevice<std::array<int, gpu_lanes.size()>> on_gpu;
  PerDevice<int> memory_node;
  int memory_nodes = 1;  // without the disk
  int disk_node = -1;
};

Device running_gpu(int id);
Device device_of_node(unsigned memory_node);
Device device_of_worker(int worker);
std::string starpu_version();

// For starting StarPU's threads, which inherit their creator's affinity, signal mask and
// floating-point mode. StarPU also needs a roomy stack.
void on_private_thread(const std::function<void()>& job);

// The threads that drive each GPU, out of the machine's cores.
int threads_per_gpu(int cores, int gpus);

// Keeps the workers awake. If they are not the ones needed, it first waits for other calls to
// end, and starts them anew.
class WorkerLease {
 public:
  explicit WorkerLease(const WorkerConfig& needed);
  WorkerLease(const WorkerLease&) = delete;
  WorkerLease& operator=(const WorkerLease&) = delete;
  ~WorkerLease();

  [[nodiscard]] const Workers& workers() const { return *workers_; }

  // A failure that StarPU has met on any GPU since this lease began.
  [[nodiscard]] std::optional<Error> device_failure() const;

 private:
  const Workers* workers_ = nullptr;
  Index earlier_failures_ = 0;
};

// Waits for running calls.
void stop_workers();

// Tells a core's idle loop that it has just had work.
void note_work();

}  // namespace basalt::core
