// The INT8 tensor cores, from compute capability 7.5 on. The tests' emulator has its own version.
#pragma once

#include <basalt_intrinsics.cuh>

namespace basalt::cuda {

// Copies 16 bytes to shared memory. They have arrived once await_copies has passed their group.
__device__ __forceinline__ void start_copy(void* to, const void* from) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from)
               : "memory");
#else
  *static_cast<uint4*>(to) = *static_cast<const uint4*>(from);
#endif
}

__device__ __forceinline__ void close_group_of_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

template <int groups_left>
__device__ __forceinline__ void await_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(groups_left) : "memory");
#endif
}

// 32 bytes of each of 16 lines, spread over a warp.
struct Fragment {
  unsigned words[4];

  // Lane i names half i / 16 of line i % 16, in shared memory.
  __device__ __forceinline__ void load([[maybe_unused]] const void* own) {
#if __CUDA_ARCH__ >= 750
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"(shared_address(own))
                 : "memory");
#endif
  }
};

// Adds the inner products of x's lines with 8 of y's, from 8 * half on. Lane i has those of x's
// lines i / 4 and then i / 4 + 8, each with y's lines 2 (i % 4) and the next.
__device__ __forceinline__ void add_products([[maybe_unused]] int* sums,
                                             [[maybe_unused]] const Fragment& x,
                                             [[maybe_unused]] const Fragment& y,
                                             [[maybe_unused]] int half) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32"
      " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(x.words[0]), "r"(x.words[1]), "r"(x.words[2]), "r"(x.words[3]), "r"(y.words[half]),
        "r"(y.words[half + 2]));
#elif __CUDA_ARCH__ >= 750
#pragma unroll
  for (int word = 0; word < 4; ++word) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(sums[word % 2 * 2]), "+r"(sums[word % 2 * 2 + 1])
        : "r"(x.words[word]), "r"(y.words[word / 2 * 2 + half]));
  }
#endif
}

}  // namespace basalt::cuda
