// The threads that share one small matrix, a row each: a block, or a part of a warp. The teams of a
// warp must all make the same calls.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {

struct Team {
  int size;            // a power of two up to a warp's, or else the block's
  Candidate* scratch;  // of a larger team: one for each warp

  [[nodiscard]] __device__ __forceinline__ bool is_block() const { return size > warp_size; }
  [[nodiscard]] __device__ __forceinline__ int me() const {
    return is_block() ? thread_index() : thread_index() & (size - 1);
  }
  __device__ __forceinline__ void meet() const { is_block() ? __syncthreads() : __syncwarp(); }

  [[nodiscard]] __device__ __forceinline__ bool anyone(bool holds) const {
    if (is_block()) return __syncthreads_or(holds ? 1 : 0) != 0;
    return __ballot_sync(~0U, holds ? 1 : 0) >> (lane() - me()) << (warp_size - size) != 0;
  }

  template <class R, class Merge>
  [[nodiscard]] __device__ __forceinline__ R reduce(R value, Merge merge) const {
    for (int step = min(size, warp_size) / 2; step > 0; step /= 2)
      value = merge(value, from_lane(value, lane() ^ step));
    if (!is_block()) return value;
    R* partials = reinterpret_cast<R*>(scratch);
    __syncthreads();
    if (lane() == 0) partials[warp_index()] = value;
    __syncthreads();
    value = partials[0];
    for (int warp = 1; warp < warp_count(); ++warp) value = merge(value, partials[warp]);
    return value;
  }

  // The team must meet before the next call.
  [[nodiscard]] __device__ __forceinline__ int position_of_best(Candidate mine) const {
    if (is_block()) return best_in_block(mine, scratch).position;
    if (size == warp_size) return from_lane(mine.position, leading_lane(mine));
    for (int step = size / 2; step > 0; step /= 2)
      mine.challenge({from_lane(mine.key, lane() ^ step), from_lane(mine.position, lane() ^ step)});
    return mine.position;
  }
};

}  // namespace basalt::core::gpu
