// The product with a list of RowMix, which lies in pinned memory.
#include <algorithm>

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int mix_threads = 256;
constexpr int loads_in_flight = 4;

template <class T>
struct MixArguments {
  Entries<T> from;
  Entries<T> to;
  Band from_band;
  Band to_band;
  const RowMix* rows;
  Index count;
  Index cols;
  int rows_per_block;  // 1 if a row's entries lie together, so that the threads go along it
  Index cols_per_block;
};

// Each read of the list crosses the bus, so a thread keeps to one row.
template <class T>
__global__ void __launch_bounds__(mix_threads) mix_kernel(MixArguments<T> in) {
  auto* own_rows = reinterpret_cast<RowMix*>(cuda::shared_memory());
  const Index groups = (in.count + in.rows_per_block - 1) / in.rows_per_block;
  const Index first = block_index() % groups * in.rows_per_block;
  const Index count = min(Index{in.rows_per_block}, in.count - first);
  constexpr int words = sizeof(RowMix) / sizeof(double);
  for (int i = thread_index(); i < count * words; i += mix_threads)
    reinterpret_cast<double*>(own_rows)[i] = reinterpret_cast<const double*>(in.rows + first)[i];
  __syncthreads();
  if (thread_index() % in.rows_per_block >= count) return;

  const RowMix row = own_rows[thread_index() % in.rows_per_block];
  const T factor = as_scalar<T>(row.factor);
  const T other_factor = as_scalar<T>(row.other_factor);
  const Index left = block_index() / groups * in.cols_per_block;
  const Index end = min(left + in.cols_per_block, in.cols);
  const Index step = mix_threads / in.rows_per_block;
  const auto wanted = [&](Index j) {
    return j < end && is_in_band(in.from_band, row.from, j) && is_in_band(in.to_band, row.to, j);
  };
  for (Index j = left + thread_index() / in.rows_per_block; j < end; j += loads_in_flight * step) {
    T held[loads_in_flight];
#pragma unroll
    for (int r = 0; r < loads_in_flight; ++r) {
      if (!wanted(j + r * step)) continue;
      held[r] = factor * in.from.get(row.from, j + r * step);
      if (row.other >= 0) held[r] = held[r] + other_factor * in.from.get(row.other, j + r * step);
    }
#pragma unroll
    for (int r = 0; r < loads_in_flight; ++r) {
      if (wanted(j + r * step)) in.to.set(row.to, j + r * step, held[r]);
    }
  }
}

}  // namespace

void mix_rows(const Target& target, const MixOperands<View>& operands, const RowMix* rows,
              Index count) {
  const View& to = operands.to;
  const int rows_per_block = to.transposed ? 1 : warp_size;
  const Index groups = ceil_div(count, rows_per_block);
  const Index parts = ceil_div(Index{4} * target.multiprocessors, groups);
  const Index cols_per_block =
      round_up(ceil_div(to.cols, parts), Index{loads_in_flight} * mix_threads / rows_per_block);
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(
        target, "the kernel that mixes rows", mix_kernel<T>,
        {groups * ceil_div(to.cols, cols_per_block), mix_threads, rows_per_block * sizeof(RowMix)},
        {Entries<T>::of(operands.from), Entries<T>::of(to), operands.from_band, operands.to_band,
         rows, count, to.cols, rows_per_block, cols_per_block});
  });
}

}  // namespace basalt::core::gpu
