// A lower triangle in shared memory, applied to columns that a warp holds in registers.
#pragma once

#include "codelets/kernels/cuda/common.cuh"

namespace basalt::core::gpu {

constexpr int rows_per_lane = 4;
constexpr int largest_triangle = rows_per_lane * warp_size;

// Stored column after column, without the upper part.
template <class T>
struct PackedLower {
  T* entries;
  int capacity;

  static constexpr __host__ __device__ int size(int order) { return order * (order + 1) / 2; }
  __device__ __forceinline__ T& operator()(int i, int j) const {
    return entries[j * capacity - size(j) + i];
  }
};

// Lane l holds rows l, l + 32, ... of each column.
template <class T, int count>
struct WarpColumns {
  T x[rows_per_lane][count];

  // Calls visit(entry, row, column) for this lane's entries.
  template <class Visit>
  __device__ __forceinline__ void for_each(Visit visit) {
#pragma unroll
    for (int slot = 0; slot < rows_per_lane; ++slot) {
#pragma unroll
      for (int c = 0; c < count; ++c) visit(x[slot][c], slot * warp_size + lane(), c);
    }
  }

  // X = L^-1 X. Without divisors, the diagonal is ones.
  __device__ __forceinline__ void solve(PackedLower<T> l, int order, const Divisor<T>* divisors) {
#pragma unroll
    for (int slot = 0; slot < rows_per_lane; ++slot) {
      const int steps = min(warp_size, order - slot * warp_size);
#pragma unroll 4
      for (int step = 0; step < steps; ++step) {
        T known[count];
#pragma unroll
        for (int c = 0; c < count; ++c) {
          known[c] = from_lane(x[slot][c], step);
          if (divisors == nullptr) continue;
          known[c] = divisors[slot * warp_size + step](known[c]);
          if (lane() == step) x[slot][c] = known[c];
        }
        subtract_below(l, order, slot, step, known);
      }
    }
  }

  // X = L X
  __device__ __forceinline__ void multiply(PackedLower<T> l, int order) {
#pragma unroll
    for (int slot = rows_per_lane - 1; slot >= 0; --slot) {
#pragma unroll 4
      for (int step = min(warp_size, order - slot * warp_size) - 1; step >= 0; --step) {
        const int j = slot * warp_size + step;
        T known[count];
#pragma unroll
        for (int c = 0; c < count; ++c) {
          known[c] = -from_lane(x[slot][c], step);
          if (lane() == step) x[slot][c] = x[slot][c] * l(j, j);
        }
        subtract_below(l, order, slot, step, known);
      }
    }
  }

 private:
  __device__ __forceinline__ void subtract_below(PackedLower<T> l, int order, int slot, int step,
                                                 const T (&known)[count]) {
    const int j = slot * warp_size + step;
#pragma unroll
    for (int below = 0; below < rows_per_lane; ++below) {
      const int i = below * warp_size + lane();
      if (below < slot || i <= j || i >= order) continue;
      const T factor = l(i, j);
#pragma unroll
      for (int c = 0; c < count; ++c) x[below][c] = minus_product(x[below][c], factor, known[c]);
    }
  }
};

}  // namespace basalt::core::gpu
