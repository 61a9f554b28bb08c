// What the two kernels that multiply planes share. A block computes one tile of one plane, and
// turns its sums into bytes before they leave the multiprocessor. cuBLAS would write four times as
// much.
#pragma once

#include "backends/cuda/int8/launchers.hpp"
#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {

struct PlaneTile {
  static constexpr int rows = 256;
  static constexpr int cols = 128;

  int top;
  int left;
  int plane;

  static Index count(const Sums& sums) { return sums.rows / rows * (sums.cols / cols); }
  // Neighbouring blocks have the same rows.
  static __device__ __forceinline__ PlaneTile mine(const Sums& sums) {
    const int number = block_index();
    const int down = static_cast<int>(sums.rows / rows);
    const int across = static_cast<int>(sums.cols / cols);
    return {number / across % down * rows, number % across * cols, number / across / down};
  }
  [[nodiscard]] __device__ __forceinline__ std::uint8_t* at(const Sums& sums, int row,
                                                            int column) const {
    return sums.first + (plane * sums.cols + left + column) * sums.rows + top + row;
  }
};

// Of each 64 lines of A, the tensor cores leave a lane the sums of eight pairs that lie 8 apart.
// A's planes have their lines in this order, so that those are 16 consecutive rows of C.
__device__ __forceinline__ Index place_of_row(Index row) {
  const int own = static_cast<int>(row) % 64;
  return row - own + (own % 16 / 2 * 8 + own / 16 * 2 + own % 2);
}

__device__ __forceinline__ std::uint32_t word_of(std::uint32_t first, std::uint32_t second,
                                                 std::uint32_t third, std::uint32_t fourth) {
  return __byte_perm(__byte_perm(first, second, 0x40), __byte_perm(third, fourth, 0x40), 0x5410);
}

// Stores a warp's sums of 16 columns. Each lane has two of them, a pair of rows at a time.
template <int count, class Reduce>
__device__ __forceinline__ void store_bytes(const int (&sums)[count], Reduce reduce,
                                            std::uint8_t* to, Index ld) {
  to += lane() / 4 * ld + Index{16} * (lane() % 4);
  const auto word = [&](int at) {
    return word_of(reduce(sums[at]), reduce(sums[at + 1]), reduce(sums[at + 4]),
                   reduce(sums[at + 5]));
  };
#pragma unroll
  for (int group = 0; group < count / 32; ++group) {
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int at = 32 * group + 2 * half;
      *reinterpret_cast<uint4*>(to + half * (8 * ld) + Index{64} * group) = {
          word(at), word(at + 8), word(at + 16), word(at + 24)};
    }
  }
}

}  // namespace basalt::core::gpu
