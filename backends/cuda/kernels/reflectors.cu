// The leaves of QR's panel.
#include <algorithm>

#include "backends/cuda/kernels/election.cuh"
#include "codelets/kernels/householder.hpp"

namespace basalt::core::gpu {
namespace {

constexpr int leaf_width = Kernels::widest_reflector_leaf;
constexpr int leaf_threads = 256;

template <class T>
struct ReflectorArguments {
  Strip strip;
  int first_row;
  int rows;
  int cols;
  Entries<T> tau;
  Widened<T>* shares;  // two sets, each with 2 leaf_width values for every block
  Election election;
};

// Folds 2 leaf_width values over all threads of the grid. Every block gets the same bits.
template <class W>
class GridReduction {
 public:
  static constexpr int count = 2 * leaf_width;
  static constexpr std::size_t shared_bytes = (leaf_threads / warp_size + 1) * count * sizeof(W);
  static_assert(count <= warp_size);

  __device__ __forceinline__ GridReduction(W* shares, Election election)
      : shares_(shares), election_(election) {}

  // The first half come from every thread. The second is `row`, which one thread has.
  template <class Fold, class T>
  __device__ __forceinline__ const W* run(const W (&values)[leaf_width], const Row<T>* row,
                                          int cols, Fold fold) {
    W* results = reinterpret_cast<W*>(cuda::shared_memory());
    W* of_warps = results + count;
    __syncthreads();
    if (lane() < leaf_width) of_warps[warp_index() * count + leaf_width + lane()] = W{};
    __syncwarp();
#pragma unroll
    for (int c = 0; c < leaf_width; ++c) {
      W value = values[c];
      for (int lanes = warp_size / 2; lanes > 0; lanes /= 2)
        value = fold(value, from_lane(value, lane() ^ lanes));
      if (lane() == 0) of_warps[warp_index() * count + c] = value;
      if (row != nullptr && c < cols)
        of_warps[warp_index() * count + leaf_width + c] = converted<W>((*row)[c]);
    }
    __syncthreads();

    W* shares = shares_ + (turn_++ & 1) * block_count() * count;
    const auto fold_all = [&](const W* parts, int part_count) {
      W total{};
      for (int i = 0; i < part_count; ++i) total = fold(total, parts[i * count + thread_index()]);
      return total;
    };
    if (thread_index() < count)
      shares[block_index() * count + thread_index()] = fold_all(of_warps, warp_count());
    election_.barrier();
    if (thread_index() < count) results[thread_index()] = fold_all(shares, block_count());
    __syncthreads();
    return results;
  }

 private:
  W* shares_;
  Election election_;
  int turn_ = 0;
};

// Each thread keeps its own rows throughout, so one reduction for each column is all they share.
template <class T>
__global__ void __launch_bounds__(leaf_threads) reflector_kernel(ReflectorArguments<T> in) {
  using W = Widened<T>;
  GridReduction<W> reduction(in.shares, in.election);
  const int own = block_index() * leaf_threads + thread_index();
  const int stride = block_count() * leaf_threads;
  const auto row = [&](int i) { return row_of<T>(in.strip, in.first_row + i); };
  const auto greater = [](W a, W b) { return real_part(a) > real_part(b) ? a : b; };
  const Row<T> diagonal_row = row(min(own, in.rows - 1));

  W values[leaf_width] = {};
  for (Index i = own; i < in.rows; i += stride) {
    const Row<T> entries = row(static_cast<int>(i));
#pragma unroll
    for (int c = 0; c < leaf_width; ++c) {
      if (c < in.cols) values[c] = greater(values[c], from_real<W>(magnitude(entries[c])));
    }
  }
  const W* largest = reduction.run(values, static_cast<const Row<T>*>(nullptr), 0, greater);
  const double own_scale = column_scale(real_part(largest[lane() % leaf_width]));

  for (int j = 0; j < in.cols; ++j) {
    const double scale = from_lane(own_scale, j);
#pragma unroll
    for (int c = 0; c < leaf_width; ++c) values[c] = W{};
    for (Index i = own > j ? own : own + stride; i < in.rows; i += stride) {
      const Row<T> entries = row(static_cast<int>(i));
      const W x = conjugate(converted<W>(entries[j])) * scale;
#pragma unroll
      for (int c = 0; c < leaf_width; ++c) {
        if (c >= j && c < in.cols)
          values[c] = values[c] + x * (converted<W>(entries[c]) * (c == j ? scale : 1));
      }
    }
    const W* sums = reduction.run(values, own == j ? &diagonal_row : nullptr, in.cols,
                                  [](W a, W b) { return a + b; });
    const W* top = sums + leaf_width;
    const auto h = Reflector<W>::of(top[j] * scale, real_part(sums[j]));
#pragma unroll
    for (int c = 0; c < leaf_width; ++c) values[c] = h.weight(top[c], sums[c]);

    for (Index i = own >= j ? own : own + stride; i < in.rows; i += stride) {
      const Row<T> entries = row(static_cast<int>(i));
      const W v = i == j ? from_real<W>(1) : converted<W>(entries[j]) * scale * h.multiplier;
#pragma unroll
      for (int c = 0; c < leaf_width; ++c) {
        if (c > j && c < in.cols)
          entries[c] = converted<T>(minus_product(converted<W>(entries[c]), v, values[c]));
      }
      entries[j] = converted<T>(i == j ? h.beta * (1 / scale) : v);
    }
    if (own == j) in.tau.set(0, j, converted<T>(h.tau));
  }
}

template <class T>
struct SignedLuArguments {
  Entries<T> a;
  int order;
};

// One block. Each thread holds a few entries of one row, and passes on those of the pivot's row and
// column through shared memory.
constexpr int lu_side = Kernels::largest_signed_lu;
constexpr int lu_threads = 512;
constexpr int lu_groups = lu_threads / lu_side;

template <class T>
__global__ void __launch_bounds__(lu_threads) signed_lu_kernel(SignedLuArguments<T> in) {
  constexpr int held_count = lu_side / lu_groups;
  T* lines = reinterpret_cast<T*>(cuda::shared_memory());
  const int i = thread_index() % lu_side;
  const int group = thread_index() / lu_side;
  T held[held_count];
#pragma unroll
  for (int c = 0; c < held_count; ++c) {
    const int j = c * lu_groups + group;
    held[c] = i < in.order && j < in.order ? in.a.get(i, j) : T{};
  }
  for (int k = 0; k < in.order; ++k) {
    T* column = lines + (k & 1) * 2 * lu_side;
    T* row = column + lu_side;
#pragma unroll
    for (int c = 0; c < held_count; ++c) {
      if (c * lu_groups + group == k) column[i] = held[c];
      if (i == k) row[c * lu_groups + group] = held[c];
    }
    __syncthreads();
    const T pivot = signed_pivot(row[k]);
    const T factor = i > k ? column[i] * reciprocal(pivot) : T{};
#pragma unroll
    for (int c = 0; c < held_count; ++c) {
      const int j = c * lu_groups + group;
      if (j > k) held[c] = minus_product(held[c], factor, row[j]);
      if (j == k && i >= k) held[c] = i == k ? pivot : factor;
    }
  }
#pragma unroll
  for (int c = 0; c < held_count; ++c) {
    if (const int j = c * lu_groups + group; i < in.order && j < in.order) in.a.set(i, j, held[c]);
  }
}

}  // namespace

void reflect_columns(const Target& target, const Strip& strip, const TileView& shape,
                     const View& tau, std::byte* scratch, Mailbox& mailbox) {
  const Index blocks =
      std::clamp<Index>(ceil_div(shape.rows, leaf_threads), 1,
                        std::clamp<Index>(target.multiprocessors / 2, 1, most_reflector_blocks));
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the reflector kernel", reflector_kernel<T>,
           {blocks, leaf_threads, GridReduction<Widened<T>>::shared_bytes, blocks > 1},
           {strip, static_cast<int>(shape.row), static_cast<int>(shape.rows),
            static_cast<int>(shape.cols), Entries<T>::of(tau),
            reinterpret_cast<Widened<T>*>(scratch), begin_rounds(target, mailbox, shape.cols + 1)});
  });
}

void factor_with_signs(const Target& target, const View& a) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the kernel for LU with signs", signed_lu_kernel<T>,
           {1, lu_threads, 4 * lu_side * sizeof(T)}, {Entries<T>::of(a), static_cast<int>(a.rows)});
  });
}

}  // namespace basalt::core::gpu
