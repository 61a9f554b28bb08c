// Kernels that treat each entry alone.
#include <algorithm>

#include "backends/cuda/kernels/common.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int entry_threads = 256;
constexpr int rows_per_thread = 8;
constexpr Index run_length = Index{warp_size} * rows_per_thread;

enum class Action { copy, fill, scale, check };

template <class T>
struct EntryArguments {
  Action action;
  Entries<T> from;
  Entries<T> to;
  Index rows;
  Index cols;
  Band band;
  Info* info;
  T value;  // or factor
};

// Each warp takes a run of one column at a time.
template <class T>
__global__ void __launch_bounds__(entry_threads) entries_kernel(EntryArguments<T> in) {
  const Index runs = (in.rows + run_length - 1) / run_length;
  bool finite = true;
  for (Index run = Index{block_index()} * warp_count() + warp_index(); run < runs * in.cols;
       run += Index{block_count()} * warp_count()) {
    const Index j = run / runs;
    const Index top = run % runs * run_length + lane();
    const auto wanted = [&](Index i) {
      return i < in.rows && i - j >= in.band.least && i - j <= in.band.most;
    };
    T held[rows_per_thread];
#pragma unroll
    for (Index r = 0; r < rows_per_thread; ++r) {
      const Index i = top + r * warp_size;
      held[r] = in.action != Action::fill && wanted(i) ? in.from.get(i, j) : in.value;
    }
#pragma unroll
    for (Index r = 0; r < rows_per_thread; ++r) {
      const Index i = top + r * warp_size;
      if (in.action == Action::check) {
        finite = finite && is_finite(held[r]);
      } else if (wanted(i)) {
        in.to.set(i, j, in.action == Action::scale ? in.value * held[r] : held[r]);
      }
    }
  }
  if (__syncthreads_or(finite ? 0 : 1) != 0 && thread_index() == 0) in.info->not_finite = 1;
}

void run(const Target& target, Action action, View from, View to, Band band, Info* info,
         Complex<double> value = {}) {
  if (to.transposed) {
    from = from.transpose();
    to = to.transpose();
    band = band.transpose();
  }
  const Index runs = ceil_div(to.rows, run_length) * to.cols;
  const Index blocks =
      std::min<Index>(ceil_div(runs, entry_threads / warp_size), Index{4} * target.multiprocessors);
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the copy kernel", entries_kernel<T>, {blocks, entry_threads},
           {action, Entries<T>::of(from), Entries<T>::of(to), to.rows, to.cols, band, info,
            as_scalar<T>(value)});
  });
}

}  // namespace

void copy_entries(const Target& target, const View& from, const View& to, Band band) {
  run(target, Action::copy, from, to, band, nullptr);
}

void fill_entries(const Target& target, const View& a, Band band, int value) {
  run(target, Action::fill, a, a, band, nullptr, {static_cast<double>(value), 0});
}

void scale_entries(const Target& target, const View& a, Complex<double> factor) {
  run(target, Action::scale, a, a, {}, nullptr, factor);
}

void check_finite(const Target& target, const View& a, Info* info) {
  run(target, Action::check, a, a, {}, info);
}

}  // namespace basalt::core::gpu
