// Solves for which the wait counts more than the rate: a small triangle with few columns, and a
// large one with a single column. The triangle, or its slab, lies in shared memory.
#include <algorithm>

#include "backends/cuda/kernels/election.cuh"
#include "backends/cuda/kernels/substitution.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int triangle_threads = 256;

template <class T>
struct SolveArguments {
  Entries<T> lower;
  int order;
  bool unit;
  Entries<T> b;
  Index cols;
  int slab;  // rows for each block
  Election election;
};

// The triangle, a Divisor and an unknown for each column, and a sum for each thread.
std::size_t slab_shared_bytes(Precision precision, Index order) {
  return shared_lower_bytes(precision, order) +
         (2 * largest_shared_order + largest_shared_order + triangle_threads) * size_of(precision);
}

Index slab_rows(const Target& target) {
  Index order = largest_shared_order;
  const auto available = static_cast<std::size_t>(target.shared_bytes);
  while (slab_shared_bytes(target.precision, order) > available) order /= 2;
  return order;
}

// Indices are clamped rather than tested, so that all of a thread's loads are in flight at once.
// One copy serves all the kernels, which halves the time to compile them.
template <class T>
__device__ __attribute__((noinline)) void load_squares(Entries<T> lower, int order, bool unit) {
  const SharedLower<T> l{reinterpret_cast<T*>(cuda::shared_memory())};
  const bool by_columns = lower.row_step == 1 || lower.row_step == -1;
  constexpr int lines = warp_size * warp_size / triangle_threads;
  constexpr int squares = rows_per_lane * (rows_per_lane + 1) / 2;
  T held[squares][lines];
  const auto for_each_entry = [&](auto visit) {
#pragma unroll
    for (int down = 0; down < rows_per_lane; ++down) {
#pragma unroll
      for (int across = 0; across <= down; ++across) {
#pragma unroll
        for (int k = 0; k < lines; ++k) {
          const int line = warp_index() * lines + k;
          visit(held[down * (down + 1) / 2 + across][k], down, across, by_columns ? lane() : line,
                by_columns ? line : lane());
        }
      }
    }
  };
  for_each_entry([&](T& x, int down, int across, int i, int j) {
    const int row = min(down * warp_size + i, order - 1);
    x = lower.get(row, min(across * warp_size + j, row));
  });
  for_each_entry([&](T& x, int down, int across, int i, int j) {
    if (down * warp_size >= order) return;
    l.square(down, across)[i + j * SharedLower<T>::ld] =
        unit && down == across && i == j ? from_real<T>(1) : x;
  });
  __syncthreads();
}

template <class T>
__device__ __forceinline__ SharedLower<T> load_triangle(Entries<T> lower, int order, bool unit) {
  load_squares(lower, order, unit);
  return {reinterpret_cast<T*>(cuda::shared_memory())};
}

template <class T>
__device__ __forceinline__ const Divisor<T>* prepare_divisors(SharedLower<T> l, int order) {
  auto* divisors = reinterpret_cast<Divisor<T>*>(l.entries + SharedLower<T>::size(order));
  if (const int j = thread_index(); j < order) divisors[j] = Divisor<T>::of(l(j, j));
  __syncthreads();
  return divisors;
}

// Each warp takes `count` columns.
template <class T, int count>
__global__ void __launch_bounds__(triangle_threads) solve_columns_kernel(SolveArguments<T> in) {
  const SharedLower<T> l = load_triangle(in.lower, in.order, in.unit);
  const Divisor<T>* divisors = in.unit ? nullptr : prepare_divisors(l, in.order);
  const Index left = (Index{block_index()} * warp_count() + warp_index()) * count;
  if (left >= in.cols) return;
  WarpColumns<T, count> b;
  b.for_each(
      [&](T& x, int i, int c) { x = in.b.get(min(i, in.order - 1), min(left + c, in.cols - 1)); });
  in.unit ? b.template solve<Diag::unit>(l, in.order)
          : b.template solve<Diag::non_unit>(l, in.order, divisors);
  b.for_each([&](T& x, int i, int c) {
    if (i < in.order && left + c < in.cols) in.b.set(i, left + c, x);
  });
}

// A block takes in the unknowns of the earlier slabs of rows as they appear, and then solves for
// its own.
template <class T>
__global__ void __launch_bounds__(triangle_threads) solve_vector_kernel(SolveArguments<T> whole) {
  const int slab = whole.slab;
  const int top = block_index() * slab;
  const int order = min(slab, whole.order - top);
  Entries<T> corner = whole.lower;
  corner.first += top * (corner.row_step + corner.column_step);
  const SharedLower<T> l = load_triangle(corner, order, whole.unit);
  const Divisor<T>* divisors = prepare_divisors(l, order);
  T* known = l.entries + SharedLower<T>::size(order) + 2 * largest_shared_order;
  T* sums = known + largest_shared_order;
  whole.election.next_round();

  // Threads share a row's columns, a chunk at a time.
  const int row = top + min(thread_index() % slab, order - 1);
  const int sharers = triangle_threads / slab;
  T sum{};
  for (int earlier = 0; earlier < block_index(); ++earlier) {
    constexpr int chunk = sizeof(T) > 8 ? 32 : 64;
    for (int pass = 0; pass * chunk * sharers < slab; ++pass) {
      T held[chunk];
      const int left = (pass * sharers + thread_index() / slab) * chunk;
#pragma unroll
      for (int k = 0; k < chunk; ++k)
        held[k] = whole.lower.get(row, earlier * slab + min(left + k, slab - 1));
      if (pass == 0) {
        whole.election.await_announcement(earlier);
        if (thread_index() < slab)
          known[thread_index()] = whole.b.get(earlier * slab + thread_index(), 0);
        __syncthreads();
      }
#pragma unroll
      for (int k = 0; k < chunk; ++k) {
        if (left + k < slab) sum = minus_product(sum, held[k], known[left + k]);
      }
    }
  }
  sums[thread_index()] = sum;
  __syncthreads();
  if (warp_index() != 0) return;

  WarpColumns<T, 1> b;
  b.for_each([&](T& x, int i, int) {
    x = whole.b.get(top + min(i, order - 1), 0);
    for (int sharer = 0; sharer < sharers; ++sharer) x = x + sums[sharer * slab + i % slab];
  });
  whole.unit ? b.template solve<Diag::unit>(l, order)
             : b.template solve<Diag::non_unit>(l, order, divisors);
  b.for_each([&](T& x, int i, int) {
    if (i < order) whole.b.set(top + i, 0, x);
  });
  whole.election.announce();
}

}  // namespace

Index vector_solve_order(const Target& target) {
  return std::min(target.multiprocessors, 64) * slab_rows(target);
}

bool solve_narrow(const Target& target, const Triangle<View>& t, const View& b, Mailbox& mailbox) {
  constexpr Index warps = triangle_threads / warp_size;
  const Index order = t.order();
  const Index slab = slab_rows(target);
  return with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    SolveArguments<T> in{Entries<T>::of(t.matrix),
                         static_cast<int>(order),
                         t.diag == Diag::unit,
                         Entries<T>::of(b),
                         b.cols,
                         static_cast<int>(slab)};
    // An upper triangle is a lower one walked backwards.
    if (!t.is_lower()) {
      in.lower = in.lower.upside_down(order).mirrored(order);
      in.b = in.b.upside_down(order);
    }
    const auto start = [&](auto kernel, Index blocks) {
      launch(target, "the narrow solve kernel", kernel,
             {blocks, triangle_threads, slab_shared_bytes(target.precision, std::min(order, slab)),
              order > slab},
             in);
      return true;
    };
    if (order > slab) {
      if (b.cols > 1 || order > vector_solve_order(target)) return false;
      in.election = begin_rounds(target, mailbox, 1);
      return start(solve_vector_kernel<T>, ceil_div(order, slab));
    }
    if (b.cols <= warps * target.multiprocessors / 2)
      return start(solve_columns_kernel<T, 1>, ceil_div(b.cols, warps));
    constexpr int count = sizeof(T) > 8 ? 2 : 4;
    const Index blocks = ceil_div(b.cols, warps * count);
    return blocks <= target.multiprocessors && start(solve_columns_kernel<T, count>, blocks);
  });
}

}  // namespace basalt::core::gpu
