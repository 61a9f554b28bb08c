#pragma once

#include <cstddef>

#include "include/device_thread.hpp"

namespace basalt::emulator {

struct Launch {
  KernelCaller caller;
  const void* kernel;
  const void* arguments;
  dim3 blocks;
  unsigned threads;
  std::size_t shared_bytes;
  bool cooperative;
};

// Runs a kernel to its end on the calling thread, each of its threads as a fiber. The blocks of a
// cooperative launch interleave; other blocks run one after another.
void run_on_fibers(const Launch& launch);

}  // namespace basalt::emulator
