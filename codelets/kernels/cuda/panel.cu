// LU with partial pivoting of up to 128 tall columns, in one launch.
//
// Each thread keeps a slice of its rows in registers. Rows never move: each only tracks the
// position that LAPACK's swaps would have given it, which also breaks ties as LAPACK does. A slice
// is brought up to date with the earlier ones as it is loaded.
#include <algorithm>

#include "codelets/kernels/cuda/election.cuh"
#include "codelets/kernels/cuda/substitution.cuh"

namespace basalt::core::gpu {
namespace {

// Few threads with many registers: the work of agreeing on a pivot is repeated by each warp.
constexpr int panel_threads = 256;
constexpr int most_rows_per_thread = 8;

// A thread has 128 registers for its slice, and a row travels as 64 words.
constexpr __host__ __device__ int slice_width(Index element_size, int rows_per_thread) {
  const auto fitting =
      static_cast<int>(512 / element_size / (rows_per_thread < 2 ? 2 : rows_per_thread));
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
  int pivots[widest_panel_leaf];
};
static_assert(sizeof(PanelHeader) % 16 == 0);

std::size_t panel_shared_bytes(Precision precision, Index cols) {
  const Index size = size_of(precision);
  return sizeof(PanelHeader) + cols * slice_width(size, 1) * size +
         shared_lower_bytes(precision, cols);
}

template <class T, int height>
class PanelFactorizer {
 public:
  __device__ __forceinline__ explicit PanelFactorizer(const PanelArguments& arguments)
      : in_(arguments),
        election_(arguments.election),
        shared_(*reinterpret_cast<PanelHeader*>(cuda::shared_memory())),
        upper_(reinterpret_cast<T*>(&shared_ + 1)),
        lower_{upper_ + arguments.cols * width} {
#pragma unroll
    for (int r = 0; r < height; ++r) {
      position_[r] = origin(r) < in_.rows ? origin(r) : absent;
      row_[r] = row(min(origin(r), in_.rows - 1));
    }
  }

  __device__ __forceinline__ void run() {
    for (int first = 0; first < in_.cols; first += width) {
      if (first > 0) solve_above(first);
      load_slice(first);
      factor_columns<width>(first);
      factor_columns<width / 2>(first + width / 2);
    }
    report();
  }

 private:
  static constexpr int width = slice_width(sizeof(T), height);
  static constexpr int absent = -1;
  static constexpr int no_zero = -1;

  [[nodiscard]] __device__ __forceinline__ int origin(int r) const {
    return (block_index() * height + r) * panel_threads + thread_index();
  }
  [[nodiscard]] __device__ __forceinline__ Row<T> row(int i) const {
    return row_of<T>(in_.strip, in_.first_row + i);
  }

  // U(0:first, slice) = L(0:first, 0:first)^-1 A(pivot rows, slice). Every block does all of it.
  __device__ __forceinline__ void solve_above(int first) {
    election_.barrier();
    constexpr int lines = panel_threads / width;
    constexpr int ahead = 4;
    const int c = thread_index() % width;
    const int newest = first - width + c;
    const Row<T> newest_row = row(shared_.origins[newest]);
    const int column = min(first + c, in_.cols - 1);
    for (int top = thread_index() / width; top < first; top += ahead * lines) {
      T l[ahead];
      T u[ahead];
#pragma unroll
      for (int i = 0; i < ahead; ++i) {
        const int k = min(top + i * lines, first - 1);
        l[i] = newest_row[k];
        u[i] = row(shared_.origins[k])[column];
      }
#pragma unroll
      for (int i = 0; i < ahead; ++i) {
        const int k = top + i * lines;
        if (k < newest) lower_(newest, k) = l[i];
        if (k < first) upper_[k * width + c] = u[i];
      }
    }
    __syncthreads();
    constexpr int count = width < 16 ? 1 : width / 8;
    if (const int left = count * warp_index(); left < width) {
      WarpColumns<T, count> u;
      u.for_each([&](T& x, int i, int j) { x = i < first ? upper_[i * width + left + j] : T{}; });
      u.template solve<Diag::unit>(lower_, first);
      u.for_each([&](T& x, int i, int j) {
        if (i < first) upper_[i * width + left + j] = x;
      });
    }
    __syncthreads();
  }

  // A(row, slice) - L(row, 0:first) U(0:first, slice); for an earlier pivot row, its part of U.
  // Past the last column, the slice repeats it.
  __device__ __forceinline__ void load_slice(int first) {
#pragma unroll
    for (int c = 0; c < width; ++c) {
      const int column = min(first + c, in_.cols - 1);
#pragma unroll
      for (int r = 0; r < height; ++r) slice_[r][c] = row_[r][column];
    }
    if (first == 0) return;
    subtract_earlier_columns(first);
#pragma unroll
    for (int r = 0; r < height; ++r) {
      if (position_[r] == absent || position_[r] >= first) continue;
#pragma unroll
      for (int c = 0; c < width; ++c) slice_[r][c] = upper_[position_[r] * width + c];
    }
  }

  // Loads each column of L a few steps before its use.
  __device__ __forceinline__ void subtract_earlier_columns(int first) {
    constexpr int ahead = height * sizeof(T) > 32 ? 2 : 4;
    T l[ahead][height];
    const auto fetch = [&](int step, int k) {
#pragma unroll
      for (int r = 0; r < height; ++r) l[step][r] = row_[r][min(k, first - 1)];
    };
#pragma unroll
    for (int step = 0; step < ahead; ++step) fetch(step, step);
#pragma unroll 1
    for (int k = 0; k < first; k += ahead) {
#pragma unroll
      for (int step = 0; step < ahead; ++step) {
        const auto* u =
            static_cast<const T*>(__builtin_assume_aligned(upper_ + (k + step) * width, 16));
#pragma unroll
        for (int c = 0; c < width; ++c) {
#pragma unroll
          for (int r = 0; r < height; ++r)
            slice_[r][c] = minus_product(slice_[r][c], l[step][r], u[c]);
        }
        fetch(step, k + step + ahead);
      }
    }
  }

  // Half of the slice's columns, of which `live` at most are still in the registers.
  template <int live>
  __device__ __forceinline__ void factor_columns(int first) {
    const int end = min(first + width / 2, in_.cols);
#pragma unroll 1
    for (int j = first; j < end; ++j) {
      elect<live>(j);
      eliminate<live>(j);
    }
  }

  // Leaves column j's pivot in shared_.winner, and its slice in shared_.pivot_row. In place of the
  // pivot itself stands its reciprocal, which is worked out while the candidates are compared.
  template <int live>
  __device__ __forceinline__ void elect(int j) {
    constexpr int row_words = live * sizeof(T) / sizeof(unsigned);
    Candidate mine = Candidate::none();
    T value{};
#pragma unroll
    for (int r = 0; r < height; ++r) {
      const Candidate other = Candidate::of(slice_[r][0], position_[r], origin(r));
      if (position_[r] < j || !other.beats(mine)) continue;
      mine = other;
      value = slice_[r][0];
    }
    const T inverse = Divisor<T>::of_pivot(value).inverse;
    Candidate best = best_in_block(mine, shared_.warp_best);
    const bool alone = block_count() == 1;
    election_.next_round();
    if (!alone && thread_index() == 0) election_.post_candidate(best);

    if (warp_index() == best.origin % panel_threads / warp_size) {
      T* offered = reinterpret_cast<T*>(alone ? shared_.pivot_row : shared_.offered_row);
#pragma unroll
      for (int r = 0; r < height; ++r) {
        if (position_[r] != best.position) continue;
#pragma unroll
        for (int c = 0; c < live; ++c) offered[c] = c == 0 ? inverse : slice_[r][c];
      }
      __syncwarp();
      if (!alone) election_.post_row(shared_.offered_row, row_words);
    }
    if (warp_index() == 0) {
      if (!alone) {
        best = election_.winner();
        election_.fetch_row(best.origin / (height * panel_threads), shared_.pivot_row, row_words);
      }
      if (lane() == 0) {
        shared_.winner = best;
        shared_.origins[j] = best.origin;
        shared_.pivots[j] = best.position;
      }
    }
    __syncthreads();
  }

  // Stores column j, and shifts the slice left as it updates it: registers need fixed indices.
  template <int live>
  __device__ __forceinline__ void eliminate(int j) {
    const T* u = reinterpret_cast<const T*>(shared_.pivot_row);
    const Candidate winner = shared_.winner;
    const Divisor<T> divide{u[0], Divisor<Real<T>>::scale_for(winner.size<Real<T>>())};
    if (winner.key == 0 && first_zero_ == no_zero) first_zero_ = j;
    T l[height];
#pragma unroll
    for (int r = 0; r < height; ++r) {
      const int before = position_[r];
      position_[r] = before == winner.position ? j : before == j ? winner.position : before;
      l[r] = position_[r] > j ? divide(slice_[r][0]) : T{};
      if (before != absent) row_[r][j] = position_[r] > j ? l[r] : slice_[r][0];
      met_non_finite_ |= position_[r] == j && !is_finite(slice_[r][0]);
    }
#pragma unroll
    for (int c = 1; c < live; ++c) {
#pragma unroll
      for (int r = 0; r < height; ++r) slice_[r][c - 1] = minus_product(slice_[r][c], l[r], u[c]);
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
    if (met_non_finite_) in_.findings->not_finite = 1;
    if (const int j = origin(0); j < in_.cols) {
      in_.pivots[j] = in_.first_row + shared_.pivots[j];
      if (j == first_zero_ && in_.findings->bad_pivot == 0)
        in_.findings->bad_pivot = in_.first_row + j + 1;
    }
  }

  const PanelArguments& in_;
  Election election_;
  PanelHeader& shared_;
  T* upper_;
  SharedLower<T> lower_;
  int first_zero_ = no_zero;
  bool met_non_finite_ = false;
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

// More rows a thread mean narrower slices, but leave more multiprocessors to the updates. A lone
// block has no other to wait for.
int rows_per_thread(const Target& target, Index rows) {
  const Index blocks = std::max<Index>(1, target.multiprocessors / 4);
  if (rows <= Index{2} * panel_threads) return rows <= panel_threads ? 1 : 2;
  int height = 1;
  while (height < most_rows_per_thread && rows > blocks * panel_threads * height) height *= 2;
  return height;
}

}  // namespace

Index panel_leaf_width(const Target& target, Index rows) {
  if (!fits_registers(target, rows)) return 1;
  // A wide leaf saves launches, which wait long behind large products, but does more at a lower
  // rate.
  Index cols = rows > 16384 ? widest_panel_leaf : widest_panel_leaf / 2;
  const auto available = static_cast<std::size_t>(target.shared_bytes);
  while (panel_shared_bytes(target.precision, cols) > available) cols /= 2;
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
    const Index blocks = ceil_div(rows, Index{panel_threads} * height);
    const auto kernel = height == 1   ? factor_panel_kernel<T, 1>
                        : height == 2 ? factor_panel_kernel<T, 2>
                        : height == 4 ? factor_panel_kernel<T, 4>
                                      : factor_panel_kernel<T, 8>;
    launch(target, "the panel kernel", kernel,
           {blocks, panel_threads, panel_shared_bytes(target.precision, swaps.count), blocks > 1},
           arguments);
  });
}

}  // namespace basalt::core::gpu
