// Stands in for codelets/kernels/cuda/intrinsics/basalt_intrinsics.cuh.
#pragma once

#include <cstddef>

#include "../machine.hpp"
#include "cuda_language.hpp"

namespace basalt::cuda {

inline char* shared_memory() { return emulator::running_thread->block->shared; }

inline unsigned warp_max(unsigned value) {
  const emulator::WarpValues& values = emulator::meet_warp(~0U, value);
  if (values.present != ~0U) emulator::misuse("a warp reduction lacks some of its 32 lanes");
  for (const std::uint64_t other : values.of_lane) value = max(value, static_cast<unsigned>(other));
  return value;
}

inline unsigned warp_min(unsigned value) { return ~warp_max(~value); }

inline void require_aligned_pair(const unsigned long long* pair) {
  if (reinterpret_cast<std::uintptr_t>(pair) % 16 != 0) emulator::misuse("a pair is misaligned");
}

inline void store_pair(unsigned long long* to, unsigned long long a, unsigned long long b) {
  require_aligned_pair(to);
  to[0] = a;
  to[1] = b;
  emulator::note_progress();
}

inline void load_pair(const unsigned long long* from, unsigned long long& a,
                      unsigned long long& b) {
  require_aligned_pair(from);
  emulator::yield();
  a = from[0];
  b = from[1];
}

template <class Arguments>
cudaError_t launch_kernel(void (*kernel)(Arguments), const Arguments& arguments, dim3 blocks,
                          unsigned threads, std::size_t shared_bytes, cudaStream_t stream,
                          bool cooperative) {
  static_assert(std::is_trivially_copyable_v<Arguments> && sizeof(Arguments) <= 4096);
  const auto* address = reinterpret_cast<const void*>(kernel);
  emulator::declare_kernel(address, [](const void* function, const void* values) {
    reinterpret_cast<void (*)(Arguments)>(const_cast<void*>(function))(
        *static_cast<const Arguments*>(values));
  });
  void* parameters[] = {const_cast<Arguments*>(&arguments)};
  if (cooperative)
    return cudaLaunchCooperativeKernel(address, blocks, threads, parameters, shared_bytes, stream);
  return cudaLaunchKernel(address, blocks, threads, parameters, shared_bytes, stream);
}

}  // namespace basalt::cuda
