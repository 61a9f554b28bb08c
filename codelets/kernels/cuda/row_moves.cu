// Row exchanges as parallel moves.
#include <algorithm>

#include "codelets/kernels/cuda/common.cuh"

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

template <class T>
constexpr int columns_at_once = sizeof(T) > 8 ? 2 : 4;

struct ExchangeArguments {
  Strip strip;
  Index cols;
  const RowMove* moves;
  int count;
  bool backward;
};

template <class T>
__global__ void __launch_bounds__(exchange_threads) exchange_rows_kernel(ExchangeArguments in) {
  constexpr int width = columns_at_once<T>;
  Row<T> from[moves_per_thread];
  Row<T> to[moves_per_thread];
#pragma unroll
  for (int m = 0; m < moves_per_thread; ++m) {
    const int index = m * thread_count() + thread_index();
    const RowMove move = index < in.count ? in.moves[index] : RowMove{};
    from[m] = to[m] = {};
    if (move.to == move.from) continue;
    from[m] = row_of<T>(in.strip, in.backward ? move.to : move.from);
    to[m] = row_of<T>(in.strip, in.backward ? move.from : move.to);
  }
  for (Index left = Index{block_index()} * width; left < in.cols;
       left += Index{block_count()} * width) {
    T held[moves_per_thread][width];
#pragma unroll
    for (int c = 0; c < width; ++c) {
#pragma unroll
      for (int m = 0; m < moves_per_thread; ++m) {
        held[m][c] = from[m].first != nullptr && left + c < in.cols ? from[m][left + c] : T{};
      }
    }
    __syncthreads();
#pragma unroll
    for (int c = 0; c < width; ++c) {
#pragma unroll
      for (int m = 0; m < moves_per_thread; ++m) {
        if (to[m].first != nullptr && left + c < in.cols) to[m][left + c] = held[m][c];
      }
    }
  }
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

void exchange_rows(const Target& target, const Strip& strip, Index cols, const Swaps& swaps,
                   Direction direction) {
  const Index moves = 2 * swaps.count;
  const ExchangeArguments arguments{strip, cols, swaps.moves, static_cast<int>(moves),
                                    direction == Direction::backward};
  const Index threads = round_up(ceil_div(moves, moves_per_thread), warp_size);
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    // A quarter of the GPU saturates its memory with such scattered accesses.
    const Index most_blocks = ceil_div(target.multiprocessors, 4) * (exchange_threads / threads);
    launch(target, "the row exchange kernel", exchange_rows_kernel<T>,
           {std::min(ceil_div(cols, columns_at_once<T>), most_blocks), threads}, arguments);
  });
}

}  // namespace basalt::core::gpu
