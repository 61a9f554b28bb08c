// LU with partial pivoting of up to 128 tall columns, in one launch.
//
// Each thread keeps a slice of its rows in registers. Rows never move: each only tracks the
// position that LAPACK's swaps would have given it, which also breaks ties as LAPACK does. A slice
// is brought up to date with the earlier ones as it is loaded.
#include <algorithm>
#include <limits>

#include "codelets/kernels/cuda/election.cuh"
#include "codelets/kernels/cuda/substitution.cuh"
#include "runtime/tune_hack.hpp"

namespace basalt::core::gpu {
namespace {

constexpr int panel_threads = 512;
constexpr int most_rows_per_thread = 4;

// A thread has 64 registers for its slice.
constexpr __host__ __device__ int slice_width(Index element_size, int rows_per_thread) {
  const auto fitting = static_cast<int>(256 / element_size / rows_per_thread);
  return fitting < warp_size ? fitting : warp_size;
}

struct PanelArguments {
  Strip strip;
  int first_row;
  int rows;
  int cols;
  std::int32_t* pivots;
  RowMove* moves;
  Findings* findings;
  Election election;
};

// The fixed part of shared memory. U's rows above the slice follow it, and then L's triangle.
struct PanelHeader {
  alignas(16) unsigned pivot_row[64];
  alignas(16) unsigned offered_row[64];
  alignas(16) Candidate warp_best[panel_threads / warp_size];
  Candidate winner;
  int origins[widest_panel_leaf];
  Findings findings;
};
static_assert(sizeof(PanelHeader) % 16 == 0);

std::size_t panel_shared_bytes(Index element_size, Index cols) {
  const Index entries = cols * slice_width(element_size, 1) + cols * (cols + 1) / 2;
  return sizeof(PanelHeader) + entries * element_size;
}

template <class T, int height>
class PanelFactorizer {
 public:
  __device__ __forceinline__ explicit PanelFactorizer(const PanelArguments& arguments)
      : in_(arguments),
        election_(arguments.election),
        shared_(*reinterpret_cast<PanelHeader*>(cuda::shared_memory())),
        upper_(reinterpret_cast<T*>(&shared_ + 1)),
        lower_{upper_ + arguments.cols * width, arguments.cols} {
#pragma unroll
    for (int r = 0; r < height; ++r) {
      position_[r] = origin(r) < in_.rows ? origin(r) : absent;
      row_[r] = row(min(origin(r), in_.rows - 1));
    }
    if (thread_index() == 0) shared_.findings = {};
  }

  __device__ __forceinline__ void run() {
    for (int first = 0; first < in_.cols; first += width) {
      if (first > 0) solve_above(first);
      load_slice(first);
      const int end = min(first + width, in_.cols);
#pragma unroll 1
      for (int j = first; j < end; ++j) {
        elect(j);
        eliminate(j);
      }
    }
    report();
  }

 private:
  static constexpr int width = slice_width(sizeof(T), height);
  static constexpr int row_words = width * sizeof(T) / sizeof(unsigned);
  static constexpr int absent = -1;

  [[nodiscard]] __device__ __forceinline__ int origin(int r) const {
    return (block_index() * height + r) * thread_count() + thread_index();
  }
  [[nodiscard]] __device__ __forceinline__ Row<T> row(int i) const {
    return row_of<T>(in_.strip, in_.first_row + i);
  }

  // U(0:first, slice) = L(0:first, 0:first)^-1 A(pivot rows, slice). Every block does all of it.
  __device__ __forceinline__ void solve_above(int first) {
    election_.barrier();
#pragma unroll 4
    for (int e = thread_index(); e < first * width; e += thread_count()) {
      const int k = e / width;
      const int c = e % width;
      const int newest = first - width + c;
      const T l = row(shared_.origins[newest])[k];
      const T u = first + c < in_.cols ? row(shared_.origins[k])[first + c] : T{};
      if (k < newest) lower_(newest, k) = l;
      upper_[e] = u;
    }
    __syncthreads();
    for (int pair = 2 * warp_index(); pair < width; pair += 2 * warp_count()) {
      WarpColumns<T, 2> u;
      u.for_each([&](T& x, int i, int c) { x = i < first ? upper_[i * width + pair + c] : T{}; });
      u.solve(lower_, first, nullptr);
      u.for_each([&](T& x, int i, int c) {
        if (i < first) upper_[i * width + pair + c] = x;
      });
    }
    __syncthreads();
  }

  // A(row, slice) - L(row, 0:first) U(0:first, slice); for an earlier pivot row, its part of U.
  __device__ __forceinline__ void load_slice(int first) {
#pragma unroll
    for (int r = 0; r < height; ++r) {
#pragma unroll
      for (int c = 0; c < width; ++c) {
        slice_[r][c] = position_[r] >= first && first + c < in_.cols ? row_[r][first + c] : T{};
      }
    }
    constexpr int ahead = (sizeof(T) > 8 ? 4 : 8) / height;
    static_assert(width % ahead == 0);
#pragma unroll 1
    for (int k = 0; k < first; k += ahead) subtract_columns<ahead>(k, first);
#pragma unroll
    for (int r = 0; r < height; ++r) {
      if (position_[r] == absent || position_[r] >= first) continue;
#pragma unroll
      for (int c = 0; c < width; ++c) slice_[r][c] = upper_[position_[r] * width + c];
    }
  }

  template <int count>
  __device__ __forceinline__ void subtract_columns(int k, int first) {
    T l[count][height];
#pragma unroll
    for (int step = 0; step < count; ++step) {
#pragma unroll
      for (int r = 0; r < height; ++r) l[step][r] = position_[r] >= first ? row_[r][k + step] : T{};
    }
#pragma unroll
    for (int step = 0; step < count; ++step) {
      const T* u = static_cast<const T*>(__builtin_assume_aligned(upper_ + (k + step) * width, 16));
#pragma unroll
      for (int c = 0; c < width; ++c) {
#pragma unroll
        for (int r = 0; r < height; ++r)
          slice_[r][c] = minus_product(slice_[r][c], l[step][r], u[c]);
      }
    }
  }

  // Leaves column j's pivot in shared_.winner, and its slice in shared_.pivot_row.
  __device__ __forceinline__ void elect(int j) {
    Candidate mine = Candidate::none();
#pragma unroll
    for (int r = 0; r < height; ++r) {
      if (position_[r] >= j) mine.challenge(Candidate::of(slice_[r][0], position_[r], origin(r)));
    }
    Candidate best = best_in_block(mine, shared_.warp_best);
    const bool alone = block_count() == 1;
    election_.next_round();
    if (!alone && thread_index() == 0) election_.post_candidate(best);

    T* offered = reinterpret_cast<T*>(alone ? shared_.pivot_row : shared_.offered_row);
#pragma unroll
    for (int r = 0; r < height; ++r) {
      if (position_[r] != best.position) continue;
#pragma unroll
      for (int c = 0; c < width; ++c) offered[c] = slice_[r][c];
    }
    if (!alone) {
      if (warp_index() == best.origin % thread_count() / warp_size) {
        __syncwarp();
        election_.post_row(shared_.offered_row, row_words);
      }
      if (warp_index() == 0) {
        best = election_.winner();
        election_.fetch_row(best.origin / (height * thread_count()), shared_.pivot_row, row_words);
      }
    }
    if (thread_index() == 0) {
      shared_.winner = best;
      shared_.origins[j] = best.origin;
    }
    __syncthreads();
  }

  // Stores column j, and shifts the slice left as it updates it: registers need fixed indices.
  __device__ __forceinline__ void eliminate(int j) {
    const T* u = reinterpret_cast<const T*>(shared_.pivot_row);
    const int pivot_position = shared_.winner.position;
    const auto divide = Divisor<T>::of_pivot(u[0]);
#pragma unroll
    for (int r = 0; r < height; ++r) {
      if (position_[r] == pivot_position) {
        position_[r] = j;
      } else if (position_[r] == j) {
        position_[r] = pivot_position;
      }
      if (position_[r] > j) {
        const T l = divide(slice_[r][0]);
        row_[r][j] = l;
#pragma unroll
        for (int c = 1; c < width; ++c) slice_[r][c - 1] = minus_product(slice_[r][c], l, u[c]);
      } else if (position_[r] != absent) {
        row_[r][j] = slice_[r][0];
#pragma unroll
        for (int c = 1; c < width; ++c) slice_[r][c - 1] = slice_[r][c];
      }
    }
    if (block_index() == 0 && thread_index() == thread_count() - 1) {
      in_.pivots[j] = in_.first_row + pivot_position;
      inspect_pivot(u[0], in_.first_row + j, shared_.findings);
    }
  }

  __device__ __forceinline__ void report() {
#pragma unroll
    for (int r = 0; r < height; ++r) {
      if (position_[r] == absent) continue;
      const RowMove move{in_.first_row + position_[r], in_.first_row + origin(r)};
      const bool is_pivot = position_[r] < in_.cols;
      if (is_pivot) in_.moves[position_[r]] = move;
      if (origin(r) < in_.cols) in_.moves[in_.cols + origin(r)] = is_pivot ? RowMove{} : move;
    }
    if (block_index() == 0 && thread_index() == thread_count() - 1) {
      const Findings found = shared_.findings;
      if (found.not_finite != 0) in_.findings->not_finite = 1;
      if (found.bad_pivot != 0 && in_.findings->bad_pivot == 0) {
        in_.findings->bad_pivot = found.bad_pivot;
      }
    }
  }

  const PanelArguments& in_;
  Election election_;
  PanelHeader& shared_;
  T* upper_;
  PackedLower<T> lower_;
  Row<T> row_[height];
  int position_[height];
  T slice_[height][width];
};

template <class T, int height>
__global__ void __launch_bounds__(panel_threads, 1) factor_panel_kernel(PanelArguments arguments) {
  PanelFactorizer<T, height>(arguments).run();
}

// For panels too tall for the GPU's registers: one column, by one block.
template <class T>
__global__ void __launch_bounds__(panel_threads) factor_column_kernel(PanelArguments in) {
  auto& shared = *reinterpret_cast<PanelHeader*>(cuda::shared_memory());
  const auto entry = [&](int i) -> T& { return row_of<T>(in.strip, in.first_row + i)[0]; };
  Candidate mine = Candidate::none();
#pragma unroll 8
  for (Index i = thread_index(); i < in.rows; i += thread_count()) {
    const auto position = static_cast<int>(i);
    mine.challenge(Candidate::of(entry(position), position, position));
  }
  const int best = best_in_block(mine, shared.warp_best).position;
  const T pivot = entry(best);
  const auto divide = Divisor<T>::of_pivot(pivot);
  for (Index i = thread_index(); i < in.rows; i += thread_count()) {
    T& value = entry(static_cast<int>(i));
    if (i != best) value = divide(value);
  }
  if (thread_index() != 0) return;
  in.pivots[0] = in.first_row + best;
  in.moves[0] = {in.first_row, in.first_row + best};
  in.moves[1] = {in.first_row + best, in.first_row};
  inspect_pivot(pivot, in.first_row, *in.findings);
}

bool fits_registers(const Target& target, Index rows) {
  return rows <= Index{std::min(target.multiprocessors, most_panel_blocks)} * panel_threads *
                     most_rows_per_thread;
}

// More rows a thread mean narrower slices, but leave more multiprocessors to the updates.
int rows_per_thread(const Target& target, Index rows) {
  const Index blocks = std::max<Index>(1, target.multiprocessors / tune("PANEL_SHARE", 4));
  int height = 1;
  while (height < most_rows_per_thread && rows > blocks * panel_threads * height) height *= 2;
  return height;
}

Election begin_rounds(const Target& target, Mailbox& mailbox, Index count) {
  if (mailbox.rounds + count > std::numeric_limits<unsigned>::max()) {
    check(cudaMemsetAsync(mailbox.memory, 0, Mailbox::bytes, target.stream), "cudaMemsetAsync");
    mailbox.rounds = 0;
  }
  const Election election(mailbox.memory, static_cast<unsigned>(mailbox.rounds));
  mailbox.rounds += count;
  return election;
}

}  // namespace

Index panel_leaf_width(const Target& target, Index rows) {
  if (!fits_registers(target, rows)) return 1;
  Index cols = tune("LEAF", widest_panel_leaf);
  const auto available = static_cast<std::size_t>(target.shared_bytes);
  while (panel_shared_bytes(size_of(target.precision), cols) > available) cols /= 2;
  return cols;
}

void factor_leaf(const Target& target, const Strip& strip, Index rows, const Swaps& swaps,
                 Mailbox& mailbox, Findings* findings) {
  const PanelArguments arguments{strip,
                                 static_cast<int>(swaps.first),
                                 static_cast<int>(rows),
                                 static_cast<int>(swaps.count),
                                 swaps.pivots,
                                 swaps.moves,
                                 findings,
                                 begin_rounds(target, mailbox, 2 * swaps.count)};
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    if (!fits_registers(target, rows)) {
      launch(target, "the pivot kernel", factor_column_kernel<T>,
             {1, panel_threads, sizeof(PanelHeader)}, arguments);
      return;
    }
    const int height = rows_per_thread(target, rows);
    const Index threads =
        rows <= panel_threads ? std::max<Index>(128, round_up(rows, warp_size))
        : rows <= tune("SLIM_ROWS", 4096) && ceil_div(rows, 256) <= target.multiprocessors / 4
            ? 256
            : panel_threads;
    const Index blocks = ceil_div(rows, threads * height);
    const auto kernel = height == 1   ? factor_panel_kernel<T, 1>
                        : height == 2 ? factor_panel_kernel<T, 2>
                                      : factor_panel_kernel<T, 4>;
    launch(target, "the panel kernel", kernel,
           {blocks, threads, panel_shared_bytes(sizeof(T), swaps.count),
            blocks > 1 && tune("COOP", 1) != 0},
           arguments);
  });
}

}  // namespace basalt::core::gpu
