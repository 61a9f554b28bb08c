// Row exchanges as parallel moves.
#include <algorithm>

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int segments_per_launch = 128;

struct SegmentArguments {
  Segment entries[segments_per_launch];
  Segment* to;
  int count;
};

__global__ void write_segments_kernel(SegmentArguments in) {
  if (thread_index() < in.count) in.to[thread_index()] = in.entries[thread_index()];
}

// Each thread takes one row that the swaps touch, and follows it backwards to where it began.
__global__ void list_moves_kernel(Swaps swaps) {
  auto* pivots = reinterpret_cast<std::int32_t*>(cuda::shared_memory());
  const auto first = static_cast<int>(swaps.first);
  const auto count = static_cast<int>(swaps.count);
  for (int i = thread_index(); i < count; i += thread_count()) pivots[i] = swaps.pivots[i];
  __syncthreads();
  const int move = block_index() * thread_count() + thread_index();
  if (move >= 2 * count) return;
  const int to = move < count ? first + move : pivots[move - count];
  int from = to;
  int last_mention = -1;
#pragma unroll 8
  for (int i = count - 1; i >= 0; --i) {
    const int pivot = pivots[i];
    if (pivot == to) last_mention = max(last_mention, i);
    const int other = from == pivot ? first + i : from;
    from = from == first + i ? pivot : other;
  }
  const bool repeated =
      move >= count && (last_mention != move - count || (to >= first && to < first + count));
  swaps.moves[move] = repeated ? RowMove{} : RowMove{to, from};
}

constexpr int exchange_threads = 512;
constexpr int moves_per_thread = 2 * Swaps::batch / exchange_threads;

constexpr int batches_per_launch = 64;

struct MoveBatch {
  const RowMove* moves;
  int count;
};

struct ExchangeArguments {
  Strip strip;
  int first_row;
  int rows;
  Index cols;
  bool backward;
  int batch_count;
  MoveBatch batches[batches_per_launch];

  // This thread's m-th move of a batch; from a row to itself if it has none.
  [[nodiscard]] __device__ __forceinline__ RowMove move(int batch, int m) const {
    const int index = m * thread_count() + thread_index();
    const RowMove listed = index < batches[batch].count ? batches[batch].moves[index] : RowMove{};
    return backward ? RowMove{listed.from, listed.to} : listed;
  }
};

template <class T>
constexpr int columns_at_once = sizeof(T) > 8 ? 2 : 4;

// A block takes a few columns through all the batches, and then goes on to others.
template <class T>
__global__ void __launch_bounds__(exchange_threads) exchange_rows_kernel(ExchangeArguments in) {
  constexpr int width = columns_at_once<T>;
  for (Index left = Index{block_index()} * width; left < in.cols;
       left += Index{block_count()} * width) {
    for (int batch = 0; batch < in.batch_count; ++batch) {
      RowMove moves[moves_per_thread];
#pragma unroll
      for (int m = 0; m < moves_per_thread; ++m) moves[m] = in.move(batch, m);
      T held[moves_per_thread][width];
#pragma unroll
      for (int m = 0; m < moves_per_thread; ++m) {
        if (moves[m].to == moves[m].from) continue;
        const Row<T> from = row_of<T>(in.strip, moves[m].from);
#pragma unroll
        for (int c = 0; c < width; ++c) held[m][c] = from[min(left + c, in.cols - 1)];
      }
      __syncthreads();
#pragma unroll
      for (int m = 0; m < moves_per_thread; ++m) {
        if (moves[m].to == moves[m].from) continue;
        const Row<T> to = row_of<T>(in.strip, moves[m].to);
#pragma unroll
        for (int c = 0; c < width; ++c) {
          if (left + c < in.cols) to[left + c] = held[m][c];
        }
      }
      if (in.batch_count > 1) __syncthreads();
    }
  }
}

// When many of a column's rows move, it is cheaper to take all of it through shared memory.
template <class T>
__global__ void __launch_bounds__(exchange_threads) permute_columns_kernel(ExchangeArguments in) {
  T* column = reinterpret_cast<T*>(cuda::shared_memory());
  const Index j = block_index();
  constexpr int ahead = 16;
  for (int top = thread_index(); top < in.rows; top += ahead * exchange_threads) {
    T held[ahead];
#pragma unroll
    for (int k = 0; k < ahead; ++k)
      held[k] = row_of<T>(in.strip, in.first_row + min(top + k * exchange_threads, in.rows - 1))[j];
#pragma unroll
    for (int k = 0; k < ahead; ++k) {
      if (top + k * exchange_threads < in.rows) column[top + k * exchange_threads] = held[k];
    }
  }
  RowMove next[moves_per_thread];
#pragma unroll
  for (int m = 0; m < moves_per_thread; ++m) next[m] = in.move(0, m);
  __syncthreads();
  for (int batch = 0; batch < in.batch_count; ++batch) {
    RowMove moves[moves_per_thread];
    T held[moves_per_thread];
#pragma unroll
    for (int m = 0; m < moves_per_thread; ++m) {
      moves[m] = next[m];
      next[m] = in.move(min(batch + 1, in.batch_count - 1), m);
      if (moves[m].to != moves[m].from) held[m] = column[moves[m].from - in.first_row];
    }
    __syncthreads();
#pragma unroll
    for (int m = 0; m < moves_per_thread; ++m) {
      if (moves[m].to != moves[m].from) column[moves[m].to - in.first_row] = held[m];
    }
    __syncthreads();
  }
  for (int i = thread_index(); i < in.rows; i += exchange_threads)
    row_of<T>(in.strip, in.first_row + i)[j] = column[i];
}

constexpr int run_threads = 128;
constexpr int swaps_at_once = 8;

struct RunArguments {
  Strip strip;
  Index cols;
  Swaps swaps;
  bool backward;
};

// For rows that lie contiguous in memory. A thread makes every swap in one column, several at once
// where they share no row.
template <class T>
__global__ void __launch_bounds__(run_threads) exchange_runs_kernel(RunArguments in) {
  const auto count = static_cast<int>(in.swaps.count);
  auto* rows = reinterpret_cast<T**>(cuda::shared_memory());
  auto* is_tangled = reinterpret_cast<bool*>(rows + Index{2} * count);
  for (int step = thread_index(); step < count; step += thread_count()) {
    const int i = in.backward ? count - 1 - step : step;
    rows[Index{2} * step] = row_of<T>(in.strip, static_cast<int>(in.swaps.first) + i).first;
    rows[Index{2} * step + 1] = row_of<T>(in.strip, in.swaps.pivots[i]).first;
  }
  __syncthreads();
  for (int group = thread_index(); group * swaps_at_once < count; group += thread_count()) {
    T** group_rows = rows + Index{2} * swaps_at_once * group;
    bool tangled = (group + 1) * swaps_at_once > count;
    for (int a = 2; a < 2 * swaps_at_once && !tangled; ++a) {
      for (int b = 0; b < a - a % 2; ++b) tangled |= group_rows[a] == group_rows[b];
    }
    is_tangled[group] = tangled;
  }
  __syncthreads();

  const Index j = Index{block_index()} * thread_count() + thread_index();
  for (int first = 0; first < count && j < in.cols; first += swaps_at_once) {
    T** group_rows = rows + Index{2} * first;
    T held[2 * swaps_at_once];
    if (is_tangled[first / swaps_at_once]) {
      for (int a = 0; a < 2 * min(swaps_at_once, count - first); a += 2) {
        held[0] = group_rows[a][j];
        group_rows[a][j] = group_rows[a + 1][j];
        group_rows[a + 1][j] = held[0];
      }
      continue;
    }
#pragma unroll
    for (int a = 0; a < 2 * swaps_at_once; ++a) held[a] = group_rows[a][j];
#pragma unroll
    for (int a = 0; a < 2 * swaps_at_once; ++a) group_rows[a ^ 1][j] = held[a];
  }
}

}  // namespace

void write_segments(const Target& target, const Segment* from, Index count, Segment* to) {
  for (Index done = 0; done < count; done += segments_per_launch) {
    SegmentArguments arguments{};
    arguments.to = to + done;
    arguments.count = static_cast<int>(std::min<Index>(segments_per_launch, count - done));
    std::copy_n(from + done, arguments.count, arguments.entries);
    launch(target, "the tile table kernel", write_segments_kernel, {1, segments_per_launch},
           arguments);
  }
}

void list_moves(const Target& target, const Swaps& swaps) {
  constexpr Index threads = 128;
  launch(target, "the move list kernel", list_moves_kernel,
         {ceil_div(2 * swaps.count, threads), threads, swaps.count * sizeof(std::int32_t)}, swaps);
}

void exchange_runs(const Target& target, const Strip& strip, Index cols, const Swaps& swaps,
                   Direction direction) {
  with_scalar(target.precision, [&](auto zero) {
    launch(target, "the column exchange kernel", exchange_runs_kernel<decltype(zero)>,
           {ceil_div(cols, run_threads), run_threads, swaps.count * (2 * sizeof(void*) + 1)},
           {strip, cols, swaps, direction == Direction::backward});
  });
}

void exchange_rows(const Target& target, const Strip& strip, const TileView& shape,
                   const std::vector<Swaps>& batches, Direction direction) {
  const Index cols = shape.cols;
  for (std::size_t done = 0; done < batches.size(); done += batches_per_launch) {
    ExchangeArguments arguments{strip, static_cast<int>(shape.row), static_cast<int>(shape.rows),
                                cols, direction == Direction::backward};
    arguments.batch_count =
        static_cast<int>(std::min<std::size_t>(batches_per_launch, batches.size() - done));
    Index swaps = 0;
    Index longest = 0;
    for (int i = 0; i < arguments.batch_count; ++i) {
      const Swaps& batch = batches[done + i];
      arguments.batches[i] = {batch.moves, static_cast<int>(2 * batch.count)};
      swaps += batch.count;
      longest = std::max(longest, batch.count);
    }
    with_scalar(target.precision, [&](auto zero) {
      using T = decltype(zero);
      // A scattered swap costs as much as this many bytes of a whole column.
      constexpr Index swap_bytes = 48;
      const Index bytes = shape.rows * Index{sizeof(T)};
      if (bytes <= std::min<Index>(swaps * swap_bytes, target.shared_bytes) && swaps >= 512 &&
          !shape.transposed && !shape.source->has_gaps) {
        return launch(target, "the column permutation kernel", permute_columns_kernel<T>,
                      {cols, exchange_threads, static_cast<std::size_t>(bytes)}, arguments);
      }
      // A quarter of the GPU saturates its memory with scattered accesses.
      const Index threads = round_up(ceil_div(2 * longest, moves_per_thread), warp_size);
      const Index most_blocks = ceil_div(target.multiprocessors, 4) * (exchange_threads / threads);
      launch(target, "the row exchange kernel", exchange_rows_kernel<T>,
             {std::min(ceil_div(cols, columns_at_once<T>), most_blocks), threads}, arguments);
    });
  }
}

}  // namespace basalt::core::gpu
