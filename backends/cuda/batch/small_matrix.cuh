// LU, solves and the inverse of one small matrix by a team. Each thread keeps a slice of its row in
// registers, and brings it up to date with the columns before it as it is loaded.
#pragma once

#include "backends/cuda/batch/team.cuh"

namespace basalt::core::gpu {

// So many entries of one row.
template <class T, int width>
struct alignas(width * sizeof(T) < 16 ? sizeof(T) : 16) Slice {
  T x[width];

  __device__ __forceinline__ void subtract(T factor, const Slice& other) {
#pragma unroll
    for (int c = 0; c < width; ++c) x[c] = minus_product(x[c], factor, other.x[c]);
  }
  // The same, and drops the first entry: registers need fixed indices.
  __device__ __forceinline__ void subtract_and_shift(T factor, const T* other) {
#pragma unroll
    for (int c = 1; c < width; ++c) x[c - 1] = minus_product(x[c], factor, other[c]);
  }
  // Past the last column, the slice repeats it.
  __device__ __forceinline__ void load(const Entries<T>& from, int i, Index left, Index cols) {
#pragma unroll
    for (int c = 0; c < width; ++c) x[c] = from.get(i, min(left + c, cols - 1));
  }
  __device__ __forceinline__ void store(const Entries<T>& to, int i, Index left, Index cols) const {
#pragma unroll
    for (int c = 0; c < width; ++c) {
      if (left + c < cols) to.set(i, left + c, x[c]);
    }
  }
};

// A team's shared memory.
template <class T, int width>
struct SmallWorkspace {
  static constexpr int most_rows = 256;
  struct Row {
    Slice<T, width> slice;
    uint4 padding;  // against bank conflicts
  };

  Row* rows;  // through which threads pass slices to each other
  int* pivots;
  int* origins;  // of the rows of the factors

  static __host__ __device__ int row_count(int team) { return team < most_rows ? team : most_rows; }
  static __host__ __device__ int bytes(int team) {
    return row_count(team) * sizeof(Row) + 2 * team * sizeof(int);
  }
  static __device__ __forceinline__ SmallWorkspace at(char* memory, int team) {
    auto* rows = reinterpret_cast<Row*>(memory);
    auto* pivots = reinterpret_cast<int*>(rows + row_count(team));
    return {rows, pivots, pivots + team};
  }
};

template <class T, int width>
class SmallMatrix {
 public:
  using Scalar = T;

  Team team;
  T* entries;
  Index ld;
  int n;
  SmallWorkspace<T, width> shared;

  [[nodiscard]] __device__ __forceinline__ Entries<T> all() const { return {entries, 1, ld}; }
  [[nodiscard]] __device__ __forceinline__ bool has_row() const { return team.me() < n; }
  // A spare thread reads the last row, and writes nothing.
  [[nodiscard]] __device__ __forceinline__ int row() const { return min(team.me(), n - 1); }

  // Rows move only at the end. Until then each tracks the position that LAPACK's swaps give it.
  [[nodiscard]] __device__ __forceinline__ Info factor() const {
    Info info{};
    int position = has_row() ? team.me() : -1;
    for (int left = 0; left < n; left += width) {
      Slice<T, width> own;
      own.load(all(), row(), left, n);
      sweep(own, left, position, {entries + row(), 0, ld}, Divisor<T>::one(), false);
#pragma unroll 1
      for (int j = left; j < min(left + width, n); ++j) {
        const int from = team.position_of_best(position >= j ? Candidate::of(own.x[0], position, 0)
                                                             : Candidate::none());
        position = position == from ? j : position == j ? from : position;
        Slice<T, width>& pivot_row = shared.rows[j % 2].slice;
        if (position == j) {
          pivot_row = own;
          shared.pivots[j] = from;
          shared.origins[j] = team.me();
        }
        team.meet();
        inspect_pivot(pivot_row.x[0], j, info);
        const T factor = position > j ? Divisor<T>::of_pivot(pivot_row.x[0])(own.x[0]) : T{};
        if (has_row()) entries[row() + j * ld] = position > j ? factor : own.x[0];
        own.subtract_and_shift(factor, pivot_row.x);
      }
    }
    move_rows(all(), position);
    return info;
  }

  // (L U)^-1 X, or with the adjoint of that matrix. Each thread has its row of X.
  template <int count>
  __device__ __forceinline__ void solve(Slice<T, count>& own, bool adjoint = false) const {
    const Index step = adjoint ? 1 : ld;
    const Entries<T> line{entries + row() * (adjoint ? ld : 1), 0, step, adjoint};
    const auto divide = Divisor<T>::of(line.get(0, row()));
#pragma unroll 1
    for (int back = 0; back < 2; ++back) {
      const int turn = back == 1 ? n - 1 - team.me() : team.me();
      sweep(own, n, has_row() ? turn : -1,
            {line.first + back * (n - 1) * step, 0, back == 1 ? -step : step, adjoint}, divide,
            (back == 1) != adjoint);
    }
  }

  // A^-1 B for some of B's columns. Returns whether this thread's part is finite.
  template <int count>
  [[nodiscard]] __device__ __forceinline__ bool solve(const Entries<T>& b, Index left, Index cols,
                                                      bool stores) const {
    Slice<T, count> own;
    own.load(b, shared.origins[row()], left, cols);
    solve(own);
    if (has_row() && stores) own.store(b, row(), left, cols);
    bool finite = true;
#pragma unroll
    for (int c = 0; c < count; ++c) finite = finite && is_finite(own.x[c]);
    return finite || !has_row();
  }

  // As LAPACK does it: X U = I, then X L = U^-1, then X P. Returns as solve does.
  [[nodiscard]] __device__ __forceinline__ bool invert() const {
    const bool upper_is_finite = divide_from_right<Uplo::upper>();
    const bool finite = divide_from_right<Uplo::lower>() && upper_is_finite;
    team.meet();
    move_rows({entries, ld, 1}, shared.origins[row()]);
    return finite || !has_row();
  }

 private:
  static constexpr int ahead = 4;  // entries that are loaded before their use

  // Substitution. At each step one thread's slice is final, and those with later turns subtract it.
  template <int count>
  __device__ __forceinline__ void sweep(Slice<T, count>& own, int steps, int turn, Entries<T> line,
                                        Divisor<T> divide, bool divides) const {
    team.meet();
#pragma unroll 1
    for (int first = 0; first < steps; first += ahead) {
      T factors[ahead];
#pragma unroll
      for (int e = 0; e < ahead; ++e) factors[e] = line.get(0, min(first + e, steps - 1));
#pragma unroll
      for (int e = 0; e < ahead; ++e) {
        if (first + e >= steps) break;
        auto& known = *reinterpret_cast<Slice<T, count>*>(shared.rows + e % 2);
        if (turn == first + e) {
#pragma unroll
          for (int c = 0; c < count; ++c) own.x[c] = divides ? divide(own.x[c]) : own.x[c];
          known = own;
        }
        team.meet();
        if (turn > first + e) own.subtract(factors[e], known);
      }
    }
  }

  __device__ __forceinline__ void move_rows(const Entries<T>& a, int to) const {
    for (int left = 0; left < n; left += width) {
      Slice<T, width> own;
      own.load(a, row(), left, n);
      team.meet();
      if (has_row()) own.store(a, to, left, n);
    }
    team.meet();
  }

  // Each thread solves for its row, while the triangle passes through shared memory. L is walked
  // backwards, which makes it an upper triangle too.
  template <Uplo uplo>
  [[nodiscard]] __device__ __forceinline__ bool divide_from_right() const {
    constexpr bool is_u = uplo == Uplo::upper;
    const Index last = is_u ? 0 : n - 1;
    const Entries<T> x{entries + row() + last * ld, 0, is_u ? ld : -ld};
    const Entries<T> t{entries + last + last * ld, is_u ? 1 : -1, x.column_step};
    // U^-1 shares the array with L.
    const auto is_in_u = [&](int k) { return (is_u ? k : n - 1 - k) >= row(); };
    const int piece = shared.row_count(team.size);
    bool finite = true;
    for (int left = 0; left < n; left += width) {
      const int end = min(left + width, n);
      Slice<T, width> own;
#pragma unroll
      for (int c = 0; c < width; ++c) {
        own.x[c] = is_u                                  ? from_real<T>(left + c == row() ? 1 : 0)
                   : is_in_u(left + c) && left + c < end ? x.get(0, left + c)
                                                         : T{};
      }
      for (int top = 0; top < end; top += piece) {
        team.meet();
        if (team.me() < min(piece, end - top))
          shared.rows[team.me()].slice.load(t, top + team.me(), left, n);
        team.meet();
        const int start = is_u && team.is_block() ? max(top, warp_index() * warp_size) : top;
#pragma unroll 1
        for (int first = start; first < min(top + piece, left); first += ahead) {
          T factors[ahead];
#pragma unroll
          for (int e = 0; e < ahead; ++e)
            factors[e] = !is_u || is_in_u(first + e) ? x.get(0, first + e) : T{};
#pragma unroll
          for (int e = 0; e < ahead; ++e)
            own.subtract(factors[e], shared.rows[first + e - top].slice);
        }
      }
#pragma unroll 1
      for (int k = left; k < end; ++k) {
        // What lies beyond the slice's end only meets entries that have been dropped.
        const T* from_diagonal = shared.rows[k % piece].slice.x + (k - left);
        const T known = is_u ? Divisor<T>::of(*from_diagonal)(own.x[0]) : own.x[0];
        if (has_row() && (!is_u || is_in_u(k))) x.set(0, k, known);
        finite = finite && is_finite(known);
        own.subtract_and_shift(known, from_diagonal);
      }
    }
    return finite;
  }
};

}  // namespace basalt::core::gpu
