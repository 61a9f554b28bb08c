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

#if __CUDA_ARCH__ >= 800
constexpr bool has_fp64_tensor_cores = true;
#else
constexpr bool has_fp64_tensor_cores = false;
#endif

// C += A B for a warp, where A is 16 x 4 and B is 4 x 8. With g = lane / 4 and q = lane % 4, a lane
// has A(g, q), A(g + 8, q) and B(q, g), and then C's columns 2q and 2q + 1 in the same two rows.
__device__ __forceinline__ void add_products([[maybe_unused]] double& c0,
                                             [[maybe_unused]] double& c1,
                                             [[maybe_unused]] double& c2,
                                             [[maybe_unused]] double& c3, [[maybe_unused]] double a,
                                             [[maybe_unused]] double below,
                                             [[maybe_unused]] double b) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
      " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+d"(c0), "+d"(c1), "+d"(c2), "+d"(c3)
      : "d"(a), "d"(below), "d"(b));
#elif __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};"
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
      : "+d"(c0), "+d"(c1), "+d"(c2), "+d"(c3)
      : "d"(a), "d"(below), "d"(b));
#endif
}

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

// From here on, the grid is one cluster: its blocks run together and can write to each other's
// shared memory. That takes Hopper and CUDA 12.1; otherwise this code is never reached.
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12010
#define BASALT_IN_CLUSTER(...) asm volatile(__VA_ARGS__)
#else
#define BASALT_IN_CLUSTER(...) __trap()
#endif

__device__ __forceinline__ unsigned shared_address(const void* entry) {
  return static_cast<unsigned>(__cvta_generic_to_shared(entry));
}

// Also makes all earlier writes visible.
__device__ __forceinline__ void meet_cluster() {
  BASALT_IN_CLUSTER("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// Counts the bytes that reach a block, one delivery after another. Lies in shared memory.
struct Doorbell {
  unsigned long long state;

  // One thread, before the cluster meets.
  __device__ __forceinline__ void install() {
    BASALT_IN_CLUSTER("mbarrier.init.shared.b64 [%0], 1;" ::"r"(shared_address(this)) : "memory");
  }
  // One thread, once for each delivery.
  __device__ __forceinline__ void expect([[maybe_unused]] int bytes) {
    BASALT_IN_CLUSTER(
        "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(this)), "r"(bytes)
        : "memory");
  }
  __device__ __forceinline__ void await([[maybe_unused]] int delivery) const {
    BASALT_IN_CLUSTER(
        "{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1;"
        "@!done bra again; }" ::"r"(shared_address(this)),
        "r"(delivery & 1)
        : "memory");
  }
  // Stores to that block's `to`, and rings that block's bell.
  __device__ __forceinline__ void deliver([[maybe_unused]] int block, [[maybe_unused]] uint4* to,
                                          [[maybe_unused]] uint4 words) {
    BASALT_IN_CLUSTER(
        "{ .reg .u32 to, bell; mapa.shared::cluster.u32 to, %0, %2;"
        "mapa.shared::cluster.u32 bell, %1, %2;"
        "st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [to], {%3, %4, %5, %6},"
        "[bell]; }" ::"r"(shared_address(to)),
        "r"(shared_address(this)), "r"(block), "r"(words.x), "r"(words.y), "r"(words.z),
        "r"(words.w)
        : "memory");
  }
};

// The most blocks that launch_cluster can run, for a kernel that fills a multiprocessor.
template <class Arguments>
cudaError_t find_largest_cluster(int* blocks, void (*kernel)(Arguments), unsigned threads,
                                 int shared_bytes) {
  *blocks = 1;
  cudaFuncAttributes compiled{};
  cudaError_t status = cudaFuncGetAttributes(&compiled, kernel);
  if (status != cudaSuccess || compiled.ptxVersion < 90 || CUDART_VERSION < 12010) return status;
  status = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  if (status != cudaSuccess) return status;
  status = cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  if (status != cudaSuccess) return status;
  const cudaLaunchConfig_t shape{16, threads, static_cast<std::size_t>(shared_bytes)};
  return cudaOccupancyMaxPotentialClusterSize(blocks, kernel, &shape);
}

template <class Arguments>
cudaError_t launch_cluster(void (*kernel)(Arguments), const Arguments& arguments, unsigned blocks,
                           unsigned threads, std::size_t shared_bytes, cudaStream_t stream) {
  const cudaError_t status =
      cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  if (status != cudaSuccess) return status;
  cudaLaunchAttribute cluster{cudaLaunchAttributeClusterDimension};
  cluster.val.clusterDim = {blocks, 1, 1};
  const cudaLaunchConfig_t shape{blocks, threads, shared_bytes, stream, &cluster, 1};
  return cudaLaunchKernelEx(&shape, kernel, arguments);
}

}  // namespace basalt::cuda
