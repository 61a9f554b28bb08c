// Stands in for backends/cuda/kernels/intrinsics/basalt_intrinsics.cuh.
#pragma once

#include <algorithm>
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

constexpr bool has_fp64_tensor_cores = false;
void add_products(double& c0, double& c1, double& c2, double& c3, double a, double below, double b);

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

inline unsigned shared_address(const void* entry) {
  return static_cast<unsigned>(static_cast<const char*>(entry) - shared_memory());
}

inline void meet_cluster() { emulator::meet_grid(); }

struct Doorbell {
  int missing_bytes;
  short deliveries;
  bool is_expecting;

  void install() { *this = {}; }
  void expect(int bytes) {
    if (is_expecting) emulator::misuse("a doorbell expects two deliveries at once");
    is_expecting = true;
    count(bytes);
  }
  void await(int delivery) const {
    while (deliveries % 2 == delivery % 2) emulator::yield();
  }
  void deliver(int block, uint4* to, uint4 words) {
    *in_block(block, to) = words;
    in_block(block, this)->count(-static_cast<int>(sizeof words));
  }

 private:
  template <class T>
  static T* in_block(int block, T* own) {
    return reinterpret_cast<T*>(emulator::shared_memory_of(block) +
                                (reinterpret_cast<char*>(own) - shared_memory()));
  }
  void count(int bytes) {
    emulator::note_progress();
    missing_bytes += bytes;
    if (missing_bytes != 0 || !is_expecting) return;
    is_expecting = false;
    ++deliveries;
  }
};

// Small, so that tests of modest size also meet the kernels' other ways.
constexpr int largest_emulated_cluster = 4;

template <class Arguments>
cudaError_t find_largest_cluster(int* blocks, void (* /*kernel*/)(Arguments), unsigned /*threads*/,
                                 int /*shared_bytes*/) {
  *blocks = std::min(largest_emulated_cluster, emulator::settings().multiprocessors);
  return cudaSuccess;
}

template <class Arguments>
cudaError_t launch_cluster(void (*kernel)(Arguments), const Arguments& arguments, unsigned blocks,
                           unsigned threads, std::size_t shared_bytes, cudaStream_t stream) {
  if (blocks > largest_emulated_cluster) emulator::misuse("a cluster has %u blocks", blocks);
  return launch_kernel(kernel, arguments, blocks, threads, shared_bytes, stream, true);
}

}  // namespace basalt::cuda
