// The process's StarPU: started on demand, shared by calls, and paused between them.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/error.hpp"
#include "runtime/fork.hpp"
#include "runtime/settings.hpp"

namespace basalt::core {

// Each GPU has a worker and stream for each lane, and two for bulk.
enum class Lane {
  urgent,    // the critical path, at the highest stream priority
  bulk,      // the updates that keep the GPU full
  transfer,  // the GPU's half of staging
  staging,   // the cores' half of staging
};

constexpr std::array gpu_lanes{Lane::urgent, Lane::bulk, Lane::bulk, Lane::transfer};

// Adds the GPU to the list, unless it is there.
void enlist(std::vector<int>& gpus, int gpu);

struct Crew {
  std::string scheduler;
  std::vector<int> gpus;
  int cpus = 1;
};

// StarPU's numbers for what is running.
struct Roster {
  Crew crew;
  std::vector<int> cpu_workers;
  std::array<std::array<int, gpu_lanes.size()>, most_gpus> gpu_workers{};
  std::array<int, most_gpus> gpu_nodes{};
  int memory_nodes = 1;
};

// For starting StarPU's threads, which inherit their creator's affinity, signal mask and
// floating-point mode. StarPU also needs a roomy stack.
void on_private_thread(const std::function<void()>& job);

// The threads that drive each GPU, out of the machine's cores.
int threads_per_gpu(int cores, int gpus);

// Keeps the workers awake. If they are not the ones needed, it first waits for other calls to
// end, and starts them anew.
class Lease {
 public:
  explicit Lease(const Crew& needed);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  [[nodiscard]] const Roster& roster() const { return *roster_; }

  // A failure that StarPU has met on any GPU since this lease began.
  [[nodiscard]] std::optional<Error> device_failure() const;

 private:
  const Roster* roster_ = nullptr;
  Index earlier_failures_ = 0;
};

// Waits for running calls.
void stop_engine();

// Tells a core's idle loop that it has just had work.
void note_work();

}  // namespace basalt::core
