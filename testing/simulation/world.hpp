// The simulated machine and its time. Its threads are SimGrid's actors, which take turns on one
// real thread and switch only inside these functions and StarPU's.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "testing/simulation/platform.hpp"

namespace basalt::simulation {

// Builds the machine, runs `program` on it, and ends the process with the program's result.
[[noreturn]] void run_on(const Platform& platform, const std::function<int()>& program);

const Platform& platform();

double clock();
// The timed call begins now, and has lasted so long; before that, less than 0.
void begin_call();
double call_seconds();
void pass_time(double seconds);

// Starts a thread that may call occupy_gpu.
void start_on_gpu(int gpu, const std::function<void()>& thread);
// Work that takes `seconds` on its own and fills `share` of the GPU. When the GPU is overfull,
// rivals get it in proportion to their weights.
void occupy_gpu(double seconds, double share, double weight);

// A memcpy on one core, in competition with those of the others.
void copy_in_host_memory(double bytes);

class WaitingRoom {
 public:
  // Calls `entered` once no wake-up can be missed. Returns false on a timeout.
  bool wait(std::optional<double> timeout = {}, const std::function<void()>& entered = {});
  void wake_one();
  void wake_all();

 private:
  struct Waiter;
  std::vector<Waiter*> waiters_;
};

}  // namespace basalt::simulation
