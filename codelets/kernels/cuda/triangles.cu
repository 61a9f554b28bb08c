// Operations with a triangle small enough for shared memory. Solves are true substitutions, so
// they are as accurate as LAPACK's on any matrix.
#include <algorithm>

#include "codelets/kernels/cuda/substitution.cuh"
#include "runtime/tune_hack.hpp"

namespace basalt::core::gpu {
namespace {

constexpr int triangle_threads = 512;
constexpr int columns_per_warp = 2;

template <class T>
struct TriangleArguments {
  Entries<T> lower;
  int order;
  bool unit;
  Entries<T> b;
  Index cols;
  bool negate;
  Findings* findings;
  Index first_row;
};

// An upper triangle is a lower one walked backwards.
template <class T>
TriangleArguments<T> arguments_for(const Triangle<View>& t, const View& b) {
  const Index order = t.order();
  TriangleArguments<T> in{Entries<T>::of(t.matrix), static_cast<int>(order), t.diag == Diag::unit,
                          Entries<T>::of(b), b.cols};
  if (!t.is_lower()) {
    in.lower = in.lower.upside_down(order).mirrored(order);
    in.b = in.b.upside_down(order);
  }
  return in;
}

// The triangle, then a Divisor for each column.
std::size_t triangle_shared_bytes(Index element_size, Index order) {
  return (order * (order + 1) / 2 + 2 * order) * element_size;
}

template <class T>
__device__ __forceinline__ PackedLower<T> load_triangle(const TriangleArguments<T>& in) {
  const PackedLower<T> l{reinterpret_cast<T*>(cuda::shared_memory()), in.order};
  const bool by_columns = in.lower.row_step == 1 || in.lower.row_step == -1;
  constexpr int lines = 4;
  for (int first = warp_index() * lines; first < in.order; first += warp_count() * lines) {
    WarpColumns<T, lines> held;
    const auto visit = [&](auto act) {
      held.for_each([&](T& x, int along, int line) {
        const int i = by_columns ? along : first + line;
        const int j = by_columns ? first + line : along;
        if (j <= i && i < in.order) act(x, i, j);
      });
    };
    visit(
        [&](T& x, int i, int j) { x = i == j && in.unit ? from_real<T>(1) : in.lower.get(i, j); });
    visit([&](T& x, int i, int j) { l(i, j) = x; });
  }
  __syncthreads();
  return l;
}

template <class T>
__device__ __forceinline__ const Divisor<T>* prepare_divisors(PackedLower<T> l, bool unit) {
  if (unit) return nullptr;
  auto* divisors = reinterpret_cast<Divisor<T>*>(l.entries + PackedLower<T>::size(l.capacity));
  for (int j = thread_index(); j < l.capacity; j += thread_count()) {
    divisors[j] = Divisor<T>::of(l(j, j));
  }
  __syncthreads();
  return divisors;
}

// Deals B's columns out to the warps, and stores what change(columns) makes of them.
template <class T, class Change>
__device__ __forceinline__ void change_columns(const TriangleArguments<T>& in, Change change) {
  const Index stride = Index{block_count()} * warp_count() * columns_per_warp;
  const Index start = (Index{warp_index()} * block_count() + block_index()) * columns_per_warp;
  for (Index left = start; left < in.cols; left += stride) {
    WarpColumns<T, columns_per_warp> b;
    const auto exists = [&](int i, int c) { return i < in.order && left + c < in.cols; };
    b.for_each([&](T& x, int i, int c) { x = exists(i, c) ? in.b.get(i, left + c) : T{}; });
    change(b);
    b.for_each([&](T& x, int i, int c) {
      if (exists(i, c)) in.b.set(i, left + c, in.negate ? -x : x);
    });
  }
}

template <class T>
__global__ void __launch_bounds__(triangle_threads) solve_kernel(TriangleArguments<T> in) {
  const PackedLower<T> l = load_triangle(in);
  const Divisor<T>* divisors = prepare_divisors(l, in.unit);
  if (in.unit) {
    change_columns(in, [&](auto& b) { b.solve(l, in.order, nullptr); });
  } else {
    change_columns(in, [&](auto& b) { b.solve(l, in.order, divisors); });
  }
}

template <class T>
__global__ void __launch_bounds__(triangle_threads) multiply_kernel(TriangleArguments<T> in) {
  const PackedLower<T> l = load_triangle(in);
  change_columns(in, [&](auto& b) { b.multiply(l, in.order); });
}

// Solves L X = I in place; one block.
template <class T>
__global__ void __launch_bounds__(triangle_threads) invert_kernel(TriangleArguments<T> in) {
  const PackedLower<T> l = load_triangle(in);
  const Divisor<T>* divisors = prepare_divisors(l, in.unit);
  for (int left = warp_index() * columns_per_warp; left < in.order;
       left += warp_count() * columns_per_warp) {
    WarpColumns<T, columns_per_warp> b;
    b.for_each([&](T& x, int i, int c) { x = i == left + c ? from_real<T>(1) : T{}; });
    b.solve(l, in.order, divisors);
    b.for_each([&](T& x, int i, int c) {
      if (i >= left + c + (in.unit ? 1 : 0) && i < in.order) in.lower.set(i, left + c, x);
    });
  }
}

// One block. Columns are scaled only at the end, which leaves one barrier for each.
template <class T>
__global__ void __launch_bounds__(triangle_threads) cholesky_kernel(TriangleArguments<T> in) {
  const PackedLower<T> a = load_triangle(in);
  int done = 0;
  for (; done < in.order; ++done) {
    const Real<T> pivot = real_part(a(done, done));
    if (!(pivot > 0)) break;
    const auto divide = Divisor<T>::of(from_real<T>(pivot));
    WarpColumns<T, 1> column;
    column.for_each(
        [&](T& x, int i, int) { x = i > done && i < in.order ? divide(a(i, done)) : T{}; });
    for (int j = done + 1 + warp_index(); j < in.order; j += warp_count()) {
      const T factor = conjugate(a(j, done));
      column.for_each([&](T& x, int i, int) {
        if (i >= j && i < in.order) a(i, j) = minus_product(a(i, j), x, factor);
      });
    }
    __syncthreads();
  }
  for (int j = warp_index(); j < done; j += warp_count()) {
    const Real<T> root = std::sqrt(real_part(a(j, j)));
    const Real<T> scale = 1 / root;
    if (!is_finite(root)) in.findings->not_finite = 1;
    for (int i = j + lane(); i < in.order; i += warp_size) {
      in.lower.set(i, j, i == j ? from_real<T>(root) : a(i, j) * scale);
    }
  }
  if (thread_index() == 0 && done < in.order && in.findings->bad_pivot == 0) {
    in.findings->bad_pivot = in.first_row + done + 1;
  }
}

// L = L^H L; one block.
template <class T>
__global__ void __launch_bounds__(triangle_threads) gram_kernel(TriangleArguments<T> in) {
  const PackedLower<T> l = load_triangle(in);
  for (int i = warp_index(); i < in.order; i += warp_count()) {
    for (int j = lane(); j <= i; j += warp_size) {
      T sum{};
      for (int k = i; k < in.order; ++k) sum = sum + conjugate(l(k, i)) * l(k, j);
      in.lower.set(i, j, i == j ? from_real<T>(real_part(sum)) : sum);
    }
  }
}

Shape one_block(const Target& target, Index order) {
  return {1, triangle_threads, triangle_shared_bytes(size_of(target.precision), order)};
}

// Half of each block's warps get columns at first: they share its shuffle unit, so fewer finish
// sooner.
Shape spread(const Target& target, Index order, Index cols) {
  Shape shape = one_block(target, order);
  shape.blocks =
      std::min<Index>(ceil_div(cols, tune("SOLVE_COLS", 16)), Index{2} * target.multiprocessors);
  return shape;
}

}  // namespace

Index triangle_leaf_order(const Target& target) {
  Index order = tune("TRIANGLE", largest_triangle);
  const auto available = static_cast<std::size_t>(target.shared_bytes);
  while (triangle_shared_bytes(size_of(target.precision), order) > available) order /= 2;
  return order;
}

void solve_leaf(const Target& target, const Triangle<View>& t, const View& b) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the triangular solve kernel", solve_kernel<T>,
           spread(target, t.order(), b.cols), arguments_for<T>(t, b));
  });
}

void multiply_leaf(const Target& target, Sign sign, const Triangle<View>& t, const View& b) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    auto arguments = arguments_for<T>(t, b);
    arguments.negate = sign == Sign::minus;
    launch(target, "the triangular product kernel", multiply_kernel<T>,
           spread(target, t.order(), b.cols), arguments);
  });
}

void invert_leaf(const Target& target, const Triangle<View>& t) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    // X T = I is T^T X^T = I.
    launch(target, "the triangular inverse kernel", invert_kernel<T>, one_block(target, t.order()),
           arguments_for<T>(t.transpose(), t.matrix));
  });
}

void cholesky_leaf(const Target& target, const View& a, Findings* findings) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    auto arguments = arguments_for<T>(lower(a), a);
    arguments.findings = findings;
    arguments.first_row = a.row;
    launch(target, "the Cholesky kernel", cholesky_kernel<T>, one_block(target, a.rows), arguments);
  });
}

void gram_leaf(const Target& target, const View& l) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the Gram kernel", gram_kernel<T>, one_block(target, l.rows),
           arguments_for<T>(lower(l), l));
  });
}

}  // namespace basalt::core::gpu
