// The kernels that find out, before an INT8 product, how accurate it would be.
#include "backends/cuda/int8/lines.cuh"

namespace basalt::core::gpu {
namespace {

template <class V, class Fold>
__device__ __forceinline__ V over_warp(V value, Fold fold) {
  for (int lanes = warp_size / 2; lanes > 0; lanes /= 2)
    value = fold(value, __shfl_xor_sync(~0U, value, lanes));
  return value;
}

__device__ __forceinline__ float least_in_warp(float value) {
  return over_warp(value, [](float x, float y) { return min(x, y); });
}

template <class T>
struct BalanceArguments {
  Entries<T> lines[2];
  int counts[2];
  Index depth;
  Balance* balance;

  // The mean binary exponent at position p, over a sample of the lines; NaN if all are zero. Unlike
  // a norm, it changes alike at every position when one line is scaled.
  [[nodiscard]] __device__ __forceinline__ float level(int side, Index p) const {
    constexpr int runs = 8;
    constexpr int count_bits = 9;
    long long total = 0;
#pragma unroll
    for (int run = 0; run < runs; ++run) {
      const int line = (counts[side] * run / runs + lane()) % counts[side];
      const double size = magnitude(lines[side].get(line, p));
      if (size > 0) total += (__double_as_longlong(size) >> 48 << count_bits) + 1;
    }
    total = over_warp(total, [](long long x, long long y) { return x + y; });
    return static_cast<float>(total >> count_bits) /
           static_cast<float>(16 * (total % (1 << count_bits)));
  }
};

// A warp for each position. Any balance gives a right result, so a sample is enough.
template <class T>
__global__ void __launch_bounds__(line_threads) balance_kernel(BalanceArguments<T> in) {
  const Index p = Index{block_index()} * warp_count() + warp_index();
  if (p >= in.depth) return;
  const float a = in.level(0, p);
  const float b = in.level(1, p);
  // Counting from the first position keeps like positions away from the point where rounding tips.
  const float first_a = in.level(0, 0);
  const float first_b = in.level(1, 0);
  const float rise_a = a - (isnan(first_a) ? 1023 : first_a);
  const float rise_b = b - (isnan(first_b) ? 1023 : first_b);
  if (lane() != 0) return;
  const auto within = [](float x, float limit) { return max(min(x, limit), -limit); };
  const bool is_empty = isnan(a) || isnan(b);
  const int exponent = is_empty ? 0 : static_cast<int>(rintf(within((rise_b - rise_a) / 2, 200)));
  in.balance[p] = {{power_of_two(exponent), power_of_two(-exponent)},
                   is_empty ? 0 : exp2f(within((rise_a + rise_b) / 2, 100))};
}

struct LineSums {
  double squares;
  double along_typical;
  double typical_squares;
  double largest;
  bool has_entries;

  template <class T>
  __device__ __forceinline__ void add(T entry, const Balance& balance, int side) {
    const auto parts = Parts<T>::scaled(entry, balance.scale[side]);
    const double size = parts.least_magnitude();
    for (const double part : parts.of) squares += part * part;
    along_typical += size * balance.typical;
    typical_squares += balance.typical * balance.typical;
    largest = max(largest, size);
    has_entries = has_entries || pivot_key(entry) != 0;
  }
  __device__ __forceinline__ void add(const LineSums& other) {
    squares += other.squares;
    along_typical += other.along_typical;
    typical_squares += other.typical_squares;
    largest = max(largest, other.largest);
    has_entries = has_entries || other.has_entries;
  }
};

template <class T>
struct MeasureArguments {
  LineReader<T> lines;
  float* notes;
};

// A block for each note. There may be no more blocks than multiprocessors, so each is large.
constexpr int sharers = 32;  // threads for each line
constexpr int measuring_threads = sharers * lines_per_note;

template <class T>
__global__ void __launch_bounds__(measuring_threads) measure_lines_kernel(MeasureArguments<T> in) {
  const LineReader<T>& lines = in.lines;
  const bool is_contiguous = lines.entries.column_step == 1;
  const int own = is_contiguous ? thread_index() / sharers : lane();
  const int share = is_contiguous ? thread_index() % sharers : warp_index();
  const Index first = block_index() * lines_per_note;
  LineSums sums{};
  if (first + own < lines.count) {
    constexpr int ahead = sizeof(T) > 8 ? 4 : 8;
    for (Index start = share; start < lines.depth; start += Index{ahead} * sharers) {
      T entries[ahead];
#pragma unroll
      for (int e = 0; e < ahead; ++e)
        entries[e] =
            lines.entries.get(first + own, min(start + Index{e} * sharers, lines.depth - 1));
#pragma unroll
      for (int e = 0; e < ahead; ++e) {
        const Index p = start + Index{e} * sharers;
        if (p < lines.depth) sums.add(entries[e], lines.balance[p], lines.side);
      }
    }
  }
  auto* shared = reinterpret_cast<LineSums*>(cuda::shared_memory());
  shared[share * lines_per_note + own] = sums;
  __syncthreads();
  if (warp_index() != 0) return;

  sums = shared[lane()];
  for (int other = 1; other < sharers; ++other) sums.add(shared[other * lines_per_note + lane()]);
  // Within this range, nothing here overflows or underflows that a native product would not.
  constexpr double widest = sizeof(Real<T>) == 4 ? 0x1p50 : 0x1p400;
  const double norm = sums.has_entries ? sqrt(sums.squares) : 1;
  const double slack = 1 - 0x1p-20;  // for the rounding of these sums
  double cosine = sums.typical_squares > 0
                      ? slack * sums.along_typical / (norm * sqrt(sums.typical_squares))
                      : 0;
  if (!sums.has_entries) cosine = 1;
  if (!(norm > 1 / widest && norm < widest)) cosine = -1;
  if (first + lane() < lines.count)
    lines.sizes[first + lane()] = {norm, 1 / norm, static_cast<float>(sums.largest / (127 * norm))};
  const float least = least_in_warp(static_cast<float>(cosine));
  if (lane() == 0) in.notes[block_index()] = least;
}

template <class T>
struct MagnitudeArguments {
  LineReader<T> lines;
  Planes plane;
};

template <class T>
__global__ void __launch_bounds__(line_threads) magnitude_kernel(MagnitudeArguments<T> in) {
  const Octet octet = Octet::mine(in.plane);
  if (octet.line >= in.lines.count) return;
  const LineSize size = in.lines.sizes[octet.line];
  const double scale = size.step > 0 ? size.inverse_norm * (1 / size.step) : 0;
  std::uint32_t bytes[Octet::length];
#pragma unroll
  for (int e = 0; e < Octet::length; ++e) {
    const double steps = in.lines.get(octet.line, octet.first + e, scale).least_magnitude();
    bytes[e] = min(static_cast<int>(steps), 127);
  }
  octet.store(in.plane, in.lines.side, 0, bytes);
}

template <class T>
struct MarginArguments {
  const std::uint8_t* magnitudes;
  Index ld;
  const LineSize* a;
  const LineSize* b;
  Entries<T> c;
  Index rows;
  Index cols;
  float* notes;
};

template <class T>
__global__ void __launch_bounds__(line_threads) margin_kernel(MarginArguments<T> in) {
  float least = 1;
  for (Index j = block_index(); j < in.cols; j += block_count()) {
    const LineSize b = in.b[j];
    for (Index i = thread_index(); i < in.rows; i += thread_count()) {
      const LineSize a = in.a[i];
      const double of_c =
          Parts<T>::scaled(in.c.get(i, j), a.inverse_norm * b.inverse_norm).least_magnitude();
      const float of_product = Rough::value_of(in.magnitudes[i + j * in.ld]) * a.step * b.step;
      // A line of zeros has no error, and NaN in C stays NaN.
      if (a.step > 0 && b.step > 0)
        least = min(least, product_weight * of_product + static_cast<float>(of_c));
    }
  }
  auto* shared = reinterpret_cast<float*>(cuda::shared_memory());
  least = least_in_warp(least);
  if (lane() == 0) shared[warp_index()] = least;
  __syncthreads();
  if (thread_index() != 0) return;
  for (int warp = 1; warp < warp_count(); ++warp) least = min(least, shared[warp]);
  in.notes[block_index()] = least;
}

}  // namespace

void find_balance(const Target& target, const View& a, const View& b, Balance* balance) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the balancing kernel", balance_kernel<T>,
           {ceil_div(a.cols, line_threads / warp_size), line_threads},
           {{Entries<T>::of(a), Entries<T>::of(b.transpose())},
            {static_cast<int>(a.rows), static_cast<int>(b.cols)},
            a.cols,
            balance});
  });
}

void measure_lines(const Target& target, const Lines& lines, float* notes) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the measuring kernel", measure_lines_kernel<T>,
           {ceil_div(lines.entries.rows, lines_per_note), measuring_threads,
            measuring_threads * sizeof(LineSums)},
           {LineReader<T>::of(lines), notes});
  });
}

void write_magnitudes(const Target& target, const Lines& lines, const Planes& plane) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the magnitudes' kernel", magnitude_kernel<T>,
           Octet::covering(lines.entries.rows, plane), {LineReader<T>::of(lines), plane});
  });
}

Index bound_margins(const Target& target, const Sums& magnitudes, const Lines& a, const Lines& b,
                    const View& c, float* notes) {
  const Index blocks = std::min<Index>(c.cols, Index{8} * target.multiprocessors);
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the margins' kernel", margin_kernel<T>,
           {blocks, line_threads, warp_size * sizeof(float)},
           {magnitudes.first, magnitudes.rows, a.sizes, b.sizes, Entries<T>::of(c), c.rows, c.cols,
            notes});
  });
  return blocks;
}

}  // namespace basalt::core::gpu
