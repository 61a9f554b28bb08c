// One square tile in the registers of a block: sums of products, and the two triangular
// recurrences.
#pragma once

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {

constexpr int tile_threads = 256;

// A complex tile is smaller, so that a step takes about as long.
template <class T>
constexpr int tile_side = is_complex_type<T> ? 32 : 64;

// Columns of a tile in shared memory. There is room for two chunks, or for a whole tile.
template <class T>
struct SharedTile {
  static constexpr int chunk = 32;
  static constexpr int pitch = tile_side<T> + 32 / sizeof(T);  // against bank conflicts
  static constexpr int bytes = 2 * chunk * pitch * sizeof(T);

  T* entries;

  __device__ __forceinline__ T& operator()(int i, int j) const { return entries[i + j * pitch]; }
  [[nodiscard]] __device__ __forceinline__ SharedTile second_chunk() const {
    return {entries + chunk * pitch};
  }
};

// A matrix that is zero outside its size and its triangle, whatever lies in memory there.
template <class T>
struct Operand {
  Entries<T> entries;
  int rows;
  int cols;
  bool is_lower;
  bool is_upper;
  bool is_unit;

  [[nodiscard]] __device__ __forceinline__ bool is_stored(int i, int j) const {
    return i < rows && j < cols && !(is_lower && j > i) && !(is_upper && j < i) &&
           !(is_unit && i == j);
  }
  // Indices are clamped rather than tested, so that all of a thread's loads are in flight at once.
  [[nodiscard]] __device__ __forceinline__ T load(int i, int j) const {
    return entries
        .first[min(i, rows - 1) * entries.row_step + min(j, cols - 1) * entries.column_step];
  }
  [[nodiscard]] __device__ __forceinline__ T value(int i, int j, T loaded) const {
    if (!is_stored(i, j)) return from_real<T>(is_unit && i == j ? 1 : 0);
    return entries.conjugated ? conjugate(loaded) : loaded;
  }
};

// A chunk of a tile's columns on its way between global and shared memory. Warps take whole sectors
// whichever way the matrix lies.
template <class T>
class Chunk {
 public:
  __device__ __forceinline__ explicit Chunk(const Operand<T>& matrix) : matrix_(matrix) {
    const bool by_columns = matrix.entries.row_step == 1 || matrix.entries.row_step == -1;
    row_ = by_columns ? thread_index() % tile_side<T> : thread_index() / step;
    first_ = by_columns ? thread_index() / tile_side<T> : thread_index() % step;
  }

  __device__ __forceinline__ void fetch(int top, int left) {
#pragma unroll
    for (int e = 0; e < count; ++e) held_[e] = matrix_.load(top + row_, left + first_ + e * step);
  }
  __device__ __forceinline__ void share(SharedTile<T> to, int top, int left,
                                        bool negate = false) const {
#pragma unroll
    for (int j = first_, e = 0; e < count; ++e, j += step) {
      const T entry = matrix_.value(top + row_, left + j, held_[e]);
      to(row_, j) = negate ? -entry : entry;
    }
  }
  __device__ __forceinline__ void store(SharedTile<T> from, int top, int left) const {
#pragma unroll
    for (int j = first_, e = 0; e < count; ++e, j += step) {
      if (matrix_.is_stored(top + row_, left + j))
        matrix_.entries.set(top + row_, left + j, from(row_, j));
    }
  }

 private:
  static constexpr int step = tile_threads / tile_side<T>;
  static constexpr int count = SharedTile<T>::chunk / step;

  const Operand<T>& matrix_;
  int row_;
  int first_;
  T held_[count];
};

// A tile of sums, of which each thread has a small square.
template <class T>
struct ScalarSums {
  static constexpr int count = tile_side<T> / 16;
  struct alignas(16) Run {
    T entries[count];
  };

  T x[count][count];

  static __device__ __forceinline__ int top() { return lane() / 2 * count; }
  static __device__ __forceinline__ int left() { return (2 * warp_index() + lane() % 2) * count; }

  // Calls visit(entry, row, column) for this thread's entries.
  template <class Visit>
  __device__ __forceinline__ void for_each(Visit visit) {
#pragma unroll
    for (int e = 0; e < count * count; ++e)
      visit(x[e % count][e / count], top() + e % count, left() + e / count);
  }
  // X += P Q^T, for two chunks.
  __device__ __forceinline__ void add(SharedTile<T> p, SharedTile<T> q) {
#pragma unroll 8
    for (int k = 0; k < SharedTile<T>::chunk; ++k) {
      const Run down = *reinterpret_cast<const Run*>(&p(top(), k));
      const Run across = *reinterpret_cast<const Run*>(&q(left(), k));
#pragma unroll
      for (int e = 0; e < count * count; ++e) {
        T& sum = x[e % count][e / count];
        sum = minus_product(sum, -down.entries[e % count], across.entries[e / count]);
      }
    }
  }
};

// The same on the FP64 tensor cores. A warp has count x count pieces of 16 x 8.
template <class T>
struct TensorSums {
  static constexpr int count = tile_side<T> / 32;

  T x[count][count][4];

  static __device__ __forceinline__ int top() { return warp_index() % 2 * 16 * count + lane() / 4; }
  static __device__ __forceinline__ int left() { return warp_index() / 2 * 8 * count; }

  template <class Visit>
  __device__ __forceinline__ void for_each(Visit visit) {
#pragma unroll
    for (int e = 0; e < 4 * count * count; ++e) {
      const int r = e / 4 % count;
      const int c = e / 4 / count;
      visit(x[r][c][e % 4], top() + 16 * r + e / 2 % 2 * 8,
            left() + 8 * c + lane() % 4 * 2 + e % 2);
    }
  }
  __device__ __forceinline__ void add(SharedTile<T> p, SharedTile<T> q) {
#pragma unroll
    for (int first = 0; first < SharedTile<T>::chunk; first += 4) {
      const int k = first + lane() % 4;
#pragma unroll
      for (int e = 0; e < count * count; ++e) {
        const int row = top() + 16 * (e % count);
        add(x[e % count][e / count], p(row, k), p(row + 8, k),
            q(left() + 8 * (e / count) + lane() / 4, k));
      }
    }
  }

 private:
  static __device__ __forceinline__ void add(T (&s)[4], T a, T below, T b) {
    if constexpr (is_complex_type<T>) {
      cuda::add_products(s[0].re, s[1].re, s[2].re, s[3].re, a.re, below.re, b.re);
      cuda::add_products(s[0].im, s[1].im, s[2].im, s[3].im, a.re, below.re, b.im);
      cuda::add_products(s[0].re, s[1].re, s[2].re, s[3].re, a.im, below.im, -b.im);
      cuda::add_products(s[0].im, s[1].im, s[2].im, s[3].im, a.im, below.im, b.re);
    } else {
      cuda::add_products(s[0], s[1], s[2], s[3], a, below, b);
    }
  }
};

template <class T>
using TileSums = std::conditional_t<sizeof(Real<T>) == 8 && cuda::has_fp64_tensor_cores,
                                    TensorSums<T>, ScalarSums<T>>;

// A tile whose rows and columns are dealt out in turn, so that all threads work until a recurrence
// ends. A row lies within a warp.
template <class T>
struct CyclicTile {
  static constexpr int count = tile_side<T> / 16;

  T x[count][count];

  static __device__ __forceinline__ int row(int r) {
    return 16 * r + 2 * warp_index() + lane() % 2;
  }
  static __device__ __forceinline__ int column(int c) { return 16 * c + lane() / 2; }

  template <class Visit>
  __device__ __forceinline__ void for_each(Visit visit) {
#pragma unroll
    for (int e = 0; e < count * count; ++e)
      visit(x[e % count][e / count], row(e % count), column(e / count));
  }

  // X = X L^-T, in the first `cols` columns. A unit diagonal has no divisors.
  __device__ __forceinline__ void substitute(SharedTile<T> l, const Divisor<T>* divisors,
                                             int cols) {
#pragma unroll
    for (int slot = 0; slot < count; ++slot) {
#pragma unroll 2
      for (int j = 16 * slot; j < min(16 * slot + 16, cols); ++j) {
        T known[count];
#pragma unroll
        for (int r = 0; r < count; ++r) {
          known[r] = from_lane(x[r][slot], 2 * (j % 16) + lane() % 2);
          if (divisors != nullptr) known[r] = divisors[j](known[r]);
        }
#pragma unroll
        for (int c = slot; c < count; ++c)
          eliminate(c, c > slot || column(c) > j, 0, known, l(column(c), j));
      }
    }
    if (divisors != nullptr) for_each([&](T& entry, int, int j) { entry = divisors[j](entry); });
  }

  // Cholesky's recurrence on the lower triangle, as far as the pivots are positive. Returns how far
  // that is. Columns are scaled only at the end, which keeps roots out of the chain.
  __device__ __forceinline__ int factor(SharedTile<T> finished, int cols) {
#pragma unroll
    for (int slot = 0; slot < count; ++slot) {
#pragma unroll 1
      for (int j = 16 * slot; j < min(16 * slot + 16, cols); ++j) {
#pragma unroll
        for (int r = slot; r < count; ++r) {
          if (column(slot) == j) finished(row(r), j) = x[r][slot];
        }
        __syncthreads();
        const Real<T> pivot = real_part(finished(j, j));
        if (!(pivot > 0)) cols = j;
        const auto divide = Divisor<Real<T>>::of(pivot);
        T known[count];
#pragma unroll
        for (int r = slot; r < count; ++r) known[r] = finished(row(r), j);
#pragma unroll
        for (int c = slot; c < count; ++c) {
          eliminate(c, pivot > 0 && (c > slot || column(c) > j), c, known,
                    conjugate(finished(column(c), j)) * divide.scale * divide.inverse);
        }
      }
    }
#pragma unroll
    for (int c = 0; c < count; ++c) {
      if (column(c) >= cols) continue;
      const Real<T> root = std::sqrt(real_part(finished(column(c), column(c))));
      const Real<T> scale = 1 / root;
#pragma unroll
      for (int r = c; r < count; ++r)
        x[r][c] = row(r) == column(c) ? from_real<T>(root) : x[r][c] * scale;
    }
    return cols;
  }

 private:
  __device__ __forceinline__ void eliminate(int c, bool is_open, int first, const T (&known)[count],
                                            T factor) {
#pragma unroll
    for (int r = 0; r < count; ++r) {
      if (r >= first && is_open) x[r][c] = minus_product(x[r][c], known[r], factor);
    }
  }
};

}  // namespace basalt::core::gpu
