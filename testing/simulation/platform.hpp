// A machine to simulate, as the files in platforms/ describe it.
#pragma once

#include <string>
#include <vector>

#include "runtime/base/types.hpp"

namespace basalt::simulation {

// Rates are in flop/s of large products, and bandwidths in bytes/s.
struct Platform {
  int cores = 0;
  double core_rate = 0;  // in double precision; single is twice as fast
  double core_copy = 0;  // memcpy on one core
  double host_copy = 0;  // memcpy on all at once
  double host_bus = 0;   // all traffic between the GPUs and the host's memory

  std::string gpu_name;
  std::vector<double> gpu_speeds;  // for each GPU, a factor on the next three
  double gpu_double_rate = 0;
  double gpu_single_rate = 0;
  double gpu_int8_rate = 0;  // in op/s; 0 without such products
  int multiprocessors = 0;
  double gpu_memory = 0;
  double gpu_bandwidth = 0;

  double pcie = 0;            // one way
  double pcie_both_ways = 0;  // the sum
  double nvlink = 0;          // each way, between a GPU and the switch; 0 without one

  // From this time in the call on, the last GPU runs at this share of its speed.
  double throttle_seconds = 0;
  double throttle = 1;

  [[nodiscard]] int gpus() const { return static_cast<int>(gpu_speeds.size()); }
};

}  // namespace basalt::simulation
