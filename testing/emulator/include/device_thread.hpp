// What a kernel's thread may ask of the emulator.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace basalt::emulator {

struct BlockView {
  uint3 index;
  uint3 threads;
  uint3 blocks;
  char* shared;
};

struct ThreadView {
  uint3 index;
  const BlockView* block;
};

extern constinit thread_local const ThreadView* running_thread;

// Waits for the block's living threads, and returns how many of them voted.
unsigned meet_block(bool vote);

// For blocks that run together.
void meet_grid();
char* shared_memory_of(unsigned block);

// What each lane brought to a meeting of its warp. Valid until the caller's next meeting.
struct WarpValues {
  std::uint64_t of_lane[32];
  unsigned present;
};
const WarpValues& meet_warp(unsigned mask, std::uint64_t value);

// A spinning thread lets the others run. Spins that see no progress end as a deadlock.
void yield();
void note_progress();

// cudaLaunchKernel gets untyped pointers; this tells it how to call one kernel.
using KernelCaller = void (*)(const void* kernel, const void* arguments);
void declare_kernel(const void* kernel, KernelCaller caller);

}  // namespace basalt::emulator
