// Each operation with a triangle as one launch, in which a block computes one tile of the result
// and waits only for the tiles that it needs. Solves are true substitutions, so they are as
// accurate as LAPACK's on any matrix.
#include <algorithm>

#include "backends/cuda/kernels/election.cuh"
#include "backends/cuda/kernels/tile.cuh"

namespace basalt::core::gpu {
namespace {

// Tile (i, j) of each is made from a sum over k of X(i, k) Q(j, k)^T, and overwrites X(i, j).
enum class Operation {
  solve,     // X Q^-T, for a lower Q
  multiply,  // X Q^T, likewise
  cholesky,  // of a lower X, whose conjugate is Q
  invert,    // X^-1, for an upper X, whose transpose is Q
  lauum,     // X X^H, for an upper X, whose conjugate is Q
};

template <class T>
struct TriangleArguments {
  Operation operation;
  Operand<T> x;
  Operand<T> q;
  bool negates;  // the sum
  Info* info;
  Index first_row;
  TileProgress progress;
};

template <class T>
struct TileHeader {
  Divisor<T> divisors[tile_side<T>];
  alignas(16) int word;  // that one thread passes to the others
};

template <class T>
class TileWorker {
 public:
  __device__ __forceinline__ explicit TileWorker(const TriangleArguments<T>& in)
      : in_(in),
        header_(*reinterpret_cast<TileHeader<T>*>(cuda::shared_memory())),
        shared_{reinterpret_cast<T*>(&header_ + 1)},
        of_x_(in.x),
        of_q_(in.q),
        across_(tiles_in(in.x.cols)) {
    // Every tile that this one waits for has an earlier ticket, and so is running.
    const int ticket = from_one_thread([&] { return in.progress.take_ticket(); });
    i_ = ticket % tiles_in(in.x.rows);
    turn_ = ticket / tiles_in(in.x.rows);
    j_ = is(Operation::multiply) ? across_ - 1 - turn_ : turn_;
  }

  __device__ __forceinline__ void run() {
    if ((in_.x.is_lower && i_ < j_) || (in_.x.is_upper && i_ > j_)) return;
    sum_products();
    if (!is_product()) finish_recurrence();
    store();
  }

 private:
  static constexpr int side = tile_side<T>;
  static constexpr int chunk = SharedTile<T>::chunk;

  static __device__ __forceinline__ int tiles_in(int size) { return (size + side - 1) / side; }
  [[nodiscard]] __device__ __forceinline__ bool is(Operation operation) const {
    return in_.operation == operation;
  }
  [[nodiscard]] __device__ __forceinline__ bool is_product() const {
    return is(Operation::multiply) || is(Operation::lauum);
  }

  // Also orders the block's use of shared memory.
  template <class Find>
  __device__ __forceinline__ int from_one_thread(Find find) {
    __syncthreads();
    if (thread_index() == 0) header_.word = find();
    __syncthreads();
    return header_.word;
  }
  // Waits until two tile rows have so many finished tiles, and returns how many both have.
  __device__ __forceinline__ int await(int row, int count, int other_row, int other_count) {
    return from_one_thread([&] {
      int found = in_.progress.await(row, count);
      if (other_row != row) found = min(found, in_.progress.await(other_row, other_count));
      __threadfence();
      return found;
    });
  }

  // Leaves the tile in shared memory.
  __device__ __forceinline__ void sum_products() {
    TileSums<T> sums;
    sums.for_each([&](T& sum, int i, int j) { sum = in_.x.load(i_ * side + i, j_ * side + j); });
    const bool starts_from_x = is(Operation::solve) || is(Operation::cholesky);
    const bool starts_from_identity = is(Operation::invert) && i_ == j_;
    sums.for_each([&](T& sum, int i, int j) {
      sum = starts_from_x ? in_.x.value(i_ * side + i, j_ * side + j, sum)
                          : from_real<T>(starts_from_identity && i == j ? 1 : 0);
    });
    const int end = is(Operation::lauum) ? across_ : is(Operation::multiply) ? j_ + 1 : j_;
    int k = is(Operation::lauum) ? j_ : is(Operation::invert) ? i_ : 0;
    for (int ready = end; k < end; k = ready) {
      if (!is_product())
        ready = min(await(i_, k + 1, is(Operation::cholesky) ? j_ : i_, k + 1), end);
      add_products(sums, k * side, min(ready * side, in_.x.cols));
    }
    sums.for_each([&](T& sum, int i, int j) {
      const bool is_real = is(Operation::lauum) && i_ == j_ && i == j;
      shared_(i, j) = is_real ? from_real<T>(real_part(sum)) : sum;
    });
  }

  // Each chunk is fetched while the one before is being multiplied.
  __device__ __forceinline__ void add_products(TileSums<T>& sums, int first, int end) {
#pragma unroll 1
    for (int left = first; left < end + chunk; left += chunk) {
      if (left < end) {
        of_x_.fetch(i_ * side, left);
        of_q_.fetch(j_ * side, left);
      }
      if (left > first) sums.add(shared_, shared_.second_chunk());
      __syncthreads();
      if (left >= end) return;
      of_x_.share(shared_, i_ * side, left, in_.negates);
      of_q_.share(shared_.second_chunk(), j_ * side, left);
      __syncthreads();
    }
  }

  __device__ __forceinline__ void finish_recurrence() {
    const int cols = min(side, in_.x.cols - j_ * side);
    CyclicTile<T> tile;
    __syncthreads();
    tile.for_each([&](T& x, int i, int j) { x = shared_(i, j); });
    if (is(Operation::cholesky) && i_ == j_) {
      __syncthreads();
      inspect(tile, tile.factor(shared_, cols), cols);
    } else {
      load_diagonal();
      if (i_ * side + 2 * warp_index() < in_.x.rows)
        tile.substitute(shared_, in_.q.is_unit ? nullptr : header_.divisors, cols);
    }
    __syncthreads();
    tile.for_each([&](T& x, int i, int j) { shared_(i, j) = x; });
  }

  __device__ __forceinline__ void inspect(CyclicTile<T>& tile, int done, int cols) const {
    tile.for_each([&](T& x, int i, int j) {
      if (i == j && j < done && !is_finite(x)) in_.info->not_finite = 1;
    });
    if (thread_index() != 0 || done == cols) return;
    volatile Index& bad_pivot = in_.info->bad_pivot;
    if (bad_pivot == 0) bad_pivot = in_.first_row + j_ * side + done + 1;
  }

  __device__ __forceinline__ void load_diagonal() {
    if (is(Operation::cholesky)) await(j_, j_ + 1, j_, j_ + 1);
    const int corner = j_ * side;
    Chunk<T> rest(in_.q);
    of_q_.fetch(corner, corner);
    if (side > chunk) rest.fetch(corner, corner + chunk);
    if (const int j = corner + thread_index(); thread_index() < side && !in_.q.is_unit)
      header_.divisors[thread_index()] = Divisor<T>::of(in_.q.value(j, j, in_.q.load(j, j)));
    __syncthreads();
    of_q_.share(shared_, corner, corner);
    if (side > chunk) rest.share(shared_.second_chunk(), corner, corner + chunk);
    __syncthreads();
  }

  // The old tile may still be wanted by the one before it in its row, and by the one above.
  __device__ __forceinline__ void store() {
    const int in_row = is_product() && !(in_.x.is_upper && i_ == j_) ? turn_ : 0;
    const int above = in_.x.is_upper && i_ > 0 ? turn_ + 1 : 0;
    in_row + above > 0 ? void(await(i_, in_row, i_ - 1, above)) : __syncthreads();
    of_x_.store(shared_, i_ * side, j_ * side);
    if (side > chunk) of_x_.store(shared_.second_chunk(), i_ * side, j_ * side + chunk);
    __syncthreads();
    if (thread_index() == 0) in_.progress.publish(i_, turn_ + 1);
  }

  const TriangleArguments<T>& in_;
  TileHeader<T>& header_;
  SharedTile<T> shared_;
  Chunk<T> of_x_;
  Chunk<T> of_q_;
  int across_;
  int i_;
  int j_;
  int turn_;  // of the tile, in its row
};

template <class T>
__global__ void __launch_bounds__(tile_threads, 2) triangle_kernel(const TriangleArguments<T> in) {
  TileWorker<T>(in).run();
}

template <class T>
Operand<T> operand_of(const Triangle<View>& t) {
  const auto order = static_cast<int>(t.order());
  return {Entries<T>::of(t.matrix), order, order, t.is_lower(), !t.is_lower(),
          t.diag == Diag::unit};
}

// The other kind of triangle, walked backwards.
template <class T>
Operand<T> reversed(Operand<T> t) {
  t.entries = t.entries.upside_down(t.rows).mirrored(t.cols);
  std::swap(t.is_lower, t.is_upper);
  return t;
}

template <class T>
void start(const Target& target, Mailbox& mailbox, TriangleArguments<T> in) {
  in.progress = TileProgress::begin(target, mailbox);
  launch(target, "the triangle kernel", triangle_kernel<T>,
         {ceil_div(in.x.rows, tile_side<T>) * ceil_div(in.x.cols, tile_side<T>), tile_threads,
          sizeof(TileHeader<T>) + SharedTile<T>::bytes},
         in);
}

// B's columns are the rows of X.
void change_columns(const Target& target, Mailbox& mailbox, Operation operation, bool negates,
                    const Triangle<View>& t, const View& b) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    constexpr Index most = TileProgress::most_rows * tile_side<T>;
    for (Index left = 0; left < b.cols; left += most) {
      const View rows = b.column_range(left, most).transpose();
      Operand<T> x{Entries<T>::of(rows), static_cast<int>(rows.rows), static_cast<int>(rows.cols)};
      if (!t.is_lower()) x.entries = x.entries.mirrored(x.cols);
      const Operand<T> q = operand_of<T>(t);
      start<T>(target, mailbox, {operation, x, t.is_lower() ? q : reversed(q), negates});
    }
  });
}

}  // namespace

// With few columns the wait counts, and solve_narrow's steps are shorter than this kernel's.
Index largest_solve(const Target& target, Index cols) {
  return cols <= Index{16} * target.multiprocessors ? 128 : 256;
}

// Beyond this, the products within take longer than the chain of steps, and cuBLAS's are faster.
Index largest_triangle(const Target& target) {
  return static_cast<Index>(
      std::sqrt(131072.0 * target.multiprocessors / flop_weight(target.precision)));
}

void solve_triangle(const Target& target, const Triangle<View>& t, const View& b,
                    Mailbox& mailbox) {
  change_columns(target, mailbox, Operation::solve, true, t, b);
}

void multiply_triangle(const Target& target, Sign sign, const Triangle<View>& t, const View& b,
                       Mailbox& mailbox) {
  change_columns(target, mailbox, Operation::multiply, sign == Sign::minus, t, b);
}

void invert_triangle(const Target& target, const Triangle<View>& t, Mailbox& mailbox) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    const Operand<T> x = operand_of<T>(t);
    const Operand<T> q = operand_of<T>(t.transpose());
    start<T>(
        target, mailbox,
        {Operation::invert, t.is_lower() ? reversed(x) : x, t.is_lower() ? reversed(q) : q, true});
  });
}

void cholesky(const Target& target, const View& a, Info* info, Mailbox& mailbox) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    start<T>(target, mailbox,
             {Operation::cholesky, operand_of<T>(lower(a)), operand_of<T>(lower(a.conjugate())),
              true, info, a.row});
  });
}

void lauum(const Target& target, const View& l, Mailbox& mailbox) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    start<T>(
        target, mailbox,
        {Operation::lauum, operand_of<T>(upper(l.adjoint())), operand_of<T>(upper(l.transpose()))});
  });
}

}  // namespace basalt::core::gpu
