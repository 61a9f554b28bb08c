// The host: its cores and memory, as far as this process may use them.
#pragma once

#include <string>

#include "runtime/types.hpp"

namespace basalt::core {

struct Cores {
  std::string model;
  int count = 1;  // physical cores, within the affinity mask and any container's quota
};

Cores find_cores();

// Bytes, within any container's limit.
Index host_memory();

// Lets the calling thread run wherever any thread of the process may. A caller that OpenMP has
// bound to one core would otherwise pass that on to every worker.
void widen_affinity();

bool has_nvidia_hardware();

}  // namespace basalt::core
