// What each device did during one call.
#pragma once

#include <atomic>
#include <optional>

#include "runtime/device/device.hpp"

namespace basalt::core {

// How a device spent a graph's time, in seconds.
struct Usage {
  double busy = 0;
  double idle = 0;
};

struct DeviceStats {
  Index tasks = 0;  // numerical ones
  double flops = 0;
  Index bytes_received = 0;
  Index bytes_sent = 0;
  std::optional<Usage> usage;  // only with the setting `stats`
};

struct Stats {
  Index tasks = 0;            // copies included
  Index tasks_too_large = 0;  // for the GPUs, and so left to the cores
  double int8_flops = 0;      // the textbook count of the products that were built from INT8 ones
  Index bytes_from_disk = 0;
  Index bytes_to_disk = 0;
  Index bytes_to_ranks = 0;
  PerDevice<DeviceStats> devices;

  // Takes no lock, since StarPU holds its own around a copy.
  void count_copy(Device from, Device to, Index bytes) {
    if (from == to) return;
    std::atomic_ref(devices[from].bytes_sent) += bytes;
    std::atomic_ref(devices[to].bytes_received) += bytes;
  }
};

}  // namespace basalt::core
