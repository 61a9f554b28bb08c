// A lower triangle in shared memory, applied to columns that a warp holds in registers.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {

constexpr int rows_per_lane = 4;
constexpr int largest_shared_order = rows_per_lane * warp_size;

// Stored as squares of a warp's size, row of squares after row. The inner loops then need neither
// branches nor index arithmetic.
template <class T>
struct SharedLower {
  // Spares rows the worst bank conflicts, and keeps columns aligned for wide loads.
  static constexpr int ld = warp_size + 16 / sizeof(T);

  T* entries;

  static constexpr __host__ __device__ int size(int order) {
    const int side = (order + warp_size - 1) / warp_size;
    return side * (side + 1) / 2 * ld * warp_size;
  }
  [[nodiscard]] __device__ __forceinline__ T* square(int down, int across) const {
    return entries + (down * (down + 1) / 2 + across) * ld * warp_size;
  }
  __device__ __forceinline__ T& operator()(unsigned i, unsigned j) const {
    return square(i / warp_size, j / warp_size)[i % warp_size + j % warp_size * ld];
  }
};

// What SharedLower takes, for the host's planning.
inline std::size_t shared_lower_bytes(Precision precision, Index order) {
  return with_scalar(precision, [&](auto zero) {
    return SharedLower<decltype(zero)>::size(static_cast<int>(order)) * sizeof zero;
  });
}

// Lane l holds rows l, l + 32, ... of each column. Rows past the order end up holding rubbish.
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

  // X = L^-1 X. A unit diagonal needs no divisors.
  template <Diag diag>
  __device__ __forceinline__ void solve(SharedLower<T> l, int order,
                                        const Divisor<T>* divisors = nullptr) {
#pragma unroll
    for (int slot = 0; slot < rows_per_lane; ++slot) {
      const int top = slot * warp_size;
      const Below below(l, order, slot);
      const int end = min(warp_size, order - top);
#pragma unroll 2
      for (int step = 0; step < end; ++step) {
        T known[count];
#pragma unroll
        for (int c = 0; c < count; ++c) {
          known[c] = from_lane(x[slot][c], step);
          if constexpr (diag == Diag::non_unit) known[c] = divisors[top + step](known[c]);
        }
        subtract(below, slot, step, known);
      }
      if (diag == Diag::non_unit && top + lane() < order) {
#pragma unroll
        for (int c = 0; c < count; ++c) x[slot][c] = divisors[top + lane()](x[slot][c]);
      }
    }
  }

 private:
  // This lane's row in each square from the diagonal down. Absent squares repeat the first.
  struct Below {
    const T* rows[rows_per_lane];

    __device__ __forceinline__ Below(SharedLower<T> l, int order, int slot) {
#pragma unroll
      for (int down = 0; down < rows_per_lane; ++down) {
        rows[down] = (down * warp_size < order ? l.square(down, slot) : l.entries) + lane();
      }
    }
  };

  __device__ __forceinline__ void subtract(const Below& below, int slot, int step,
                                           const T (&known)[count]) {
#pragma unroll
    for (int down = 0; down < rows_per_lane; ++down) {
      if (down < slot) continue;
      // A zero spares finished rows. They can then catch a NaN, but only from a later row's.
      const T factor =
          down > slot || lane() > step ? below.rows[down][step * SharedLower<T>::ld] : T{};
#pragma unroll
      for (int c = 0; c < count; ++c) {
        x[down][c] = minus_product(x[down][c], factor, known[c]);
      }
    }
  }
};

}  // namespace basalt::core::gpu
