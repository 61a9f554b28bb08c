// All that the kernels use and plain C++ lacks. The tests' emulator has its own version.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace basalt::cuda {

__device__ __forceinline__ char* shared_memory() {
  extern __shared__ __align__(16) char block_memory[];
  return block_memory;
}

__device__ __forceinline__ unsigned warp_max(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0U, value);
#else
  for (int lanes = 16; lanes > 0; lanes /= 2)
    value = max(value, __shfl_xor_sync(~0U, value, lanes));
  return value;
#endif
}

__device__ __forceinline__ unsigned warp_min(unsigned value) { return ~warp_max(~value); }

// Each 8-byte half is atomic, and neither is cached on the multiprocessor.
__device__ __forceinline__ void store_pair(unsigned long long* to, unsigned long long a,
                                           unsigned long long b) {
  asm volatile("st.volatile.global.v2.u64 [%0], {%1, %2};" ::"l"(to), "l"(a), "l"(b) : "memory");
}

__device__ __forceinline__ void load_pair(const unsigned long long* from, unsigned long long& a,
                                          unsigned long long& b) {
  asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];"
               : "=l"(a), "=l"(b)
               : "l"(from)
               : "memory");
}

// A cooperative launch guarantees that all blocks are resident, so they may wait for each other.
template <class Arguments>
cudaError_t launch_kernel(void (*kernel)(Arguments), const Arguments& arguments, dim3 blocks,
                          unsigned threads, std::size_t shared_bytes, cudaStream_t stream,
                          bool cooperative) {
  void* list[] = {const_cast<Arguments*>(&arguments)};
  const auto* function = reinterpret_cast<const void*>(kernel);
  return cooperative
             ? cudaLaunchCooperativeKernel(function, blocks, threads, list, shared_bytes, stream)
             : cudaLaunchKernel(function, blocks, threads, list, shared_bytes, stream);
}

}  // namespace basalt::cuda
