// The kernels that turn a factor into residues, and the residues of a product into numbers. They
// compute in integers, since the cards that gain most have little FP64.
#include "backends/cuda/int8/lines.cuh"

namespace basalt::core::gpu {
namespace {

// The largest e for which 2^e times the norm is within the limit.
__device__ __forceinline__ int scaling_exponent(const LineSize& size, double limit) {
  return static_cast<int>((__double_as_longlong(limit) - __double_as_longlong(size.norm)) >> 52);
}

template <class T>
struct SplitArguments {
  LineReader<T> lines;
  Planes planes;
  double largest_norm;
  Splitting system;
};

template <class T>
__global__ void __launch_bounds__(line_threads) residue_kernel(const SplitArguments<T> in) {
  constexpr int parts = Parts<T>::count;
  const Octet octet = Octet::mine(in.planes);
  if (octet.line >= in.lines.count) return;
  const double scale = power_of_two(scaling_exponent(in.lines.sizes[octet.line], in.largest_norm));
  std::uint64_t wholes[Octet::length][parts];
#pragma unroll
  for (int e = 0; e < Octet::length; ++e) {
    const Parts<T> entry = in.lines.get(octet.line, octet.first + e, scale);
#pragma unroll
    for (int part = 0; part < parts; ++part)
      wholes[e][part] = llrint(entry.of[part]) + (std::uint64_t{1} << 63);
  }
  for (int number = 0; number < in.system.planes; ++number) {
    const Splitting::Plane& plane = in.system.of[number];
    std::uint32_t bytes[Octet::length];
#pragma unroll
    for (int e = 0; e < Octet::length; ++e) {
      std::uint32_t sum = plane.offset;
#pragma unroll
      for (int word = 0; word < 2 * parts; ++word) {
        sum = __dp4a(static_cast<std::uint32_t>(wholes[e][word / 2] >> word % 2 * 32),
                     plane.worth[word / 2][word % 2], sum);
      }
      bytes[e] = plane.modulus.remainder(sum);
    }
    octet.store(in.planes, in.lines.side, number, bytes);
  }
}

// One integer, as its residues arrive. Carries wait until the end. The fewer moduli of single
// precision leave the low digits zero.
template <class T>
struct Reconstruction {
  static constexpr int lowest = sizeof(Real<T>) == 4 ? 3 : 0;
  std::uint32_t digits[Combining::digits];

  // Takes two planes' residues from the low or the high half of `bytes`.
  __device__ __forceinline__ void add(std::uint32_t bytes, int half,
                                      const std::uint32_t (&weights)[Combining::digits]) {
#pragma unroll
    for (int d = lowest; d < Combining::digits; ++d) {
      digits[d] = half == 0 ? __dp2a_lo(weights[d], bytes, digits[d])
                            : __dp2a_hi(weights[d], bytes, digits[d]);
    }
  }
  // X, shifted as the weights are.
  [[nodiscard]] __device__ __forceinline__ double value(const Combining& system) const {
    const std::uint64_t top = digits[7] + (digits[6] >> 16U);
    const auto nearest = static_cast<std::uint32_t>((top * system.reciprocal >> 46U) + 1) / 2;
    const auto digit = [&](int d) -> std::int64_t {
      return d < lowest ? 0 : static_cast<std::int32_t>(digits[d] - nearest * system.product[d]);
    };
    std::uint64_t halves[2]{};
    std::int64_t carry = 0;
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      carry = (carry >> 32) + digit(2 * word) + digit(2 * word + 1) * 65536;
      halves[word / 2] |= std::uint64_t{static_cast<std::uint32_t>(carry)} << word % 2 * 32;
    }
    // With a signed low half, a small X has no high half to cancel.
    const auto low = static_cast<std::int64_t>(halves[0]);
    const auto high = static_cast<std::int64_t>(halves[1] + (halves[0] >> 63U));
    return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
  }
};

constexpr int rows_per_thread = 4;

constexpr int most_planes_in(Precision precision) {
  return planes_for(precision, most_moduli(precision));
}
template <class T>
constexpr int most_planes_of =
    sizeof(Real<T>) == 4 ? most_planes_in(is_complex_type<T> ? Precision::c : Precision::s)
                         : most_planes_in(is_complex_type<T> ? Precision::z : Precision::d);

template <class T>
struct CombineArguments {
  Sums sums;
  const LineSize* a;
  const LineSize* b;
  Entries<T> c;
  Index rows;
  Index cols;
  double sign;
  double largest_norm;
  Combining system;
};

template <class T>
__global__ void __launch_bounds__(line_threads) combine_kernel(const CombineArguments<T> in) {
  constexpr int parts = Parts<T>::count;
  const int quads = static_cast<int>(in.sums.rows / rows_per_thread);
  const int own = block_index() * thread_count() + thread_index();
  const int top = own % quads * rows_per_thread;
  const int j = own / quads;
  if (top >= in.rows || j >= in.cols) return;

  // All loads go first. A plane that is not there has no weight.
  constexpr int planes = most_planes_of<T>;
  const auto* sums = reinterpret_cast<const std::uint32_t*>(in.sums.first) + own;
  std::uint32_t residues[planes];
#pragma unroll
  for (int plane = 0; plane < planes; ++plane)
    residues[plane] = plane < in.system.planes ? sums[plane * in.sums.cols * quads] : 0;
  T old[rows_per_thread];
  int exponents[rows_per_thread];
#pragma unroll
  for (int r = 0; r < rows_per_thread; ++r) {
    const Index i = min(Index{top + r}, in.rows - 1);
    old[r] = in.c.get(i, j);
    exponents[r] = scaling_exponent(in.a[i], in.largest_norm);
  }
  const int exponent = scaling_exponent(in.b[j], in.largest_norm) + in.system.shift;

#pragma unroll
  for (int r = 0; r < rows_per_thread; ++r) {
    if (top + r >= in.rows) return;
    const double scale = in.sign * power_of_two(-exponent - exponents[r]);
    const auto plus = [&](Real<T> x, int part) {
      Reconstruction<T> integer{};
#pragma unroll
      for (int plane = 0; plane < planes; plane += 2) {
        integer.add(__byte_perm(residues[plane], residues[plane + 1], r < 2 ? 0x5140 : 0x7362),
                    r % 2, in.system.weights[plane / 2][part]);
      }
      return static_cast<Real<T>>(x + scale * integer.value(in.system));
    };
    if constexpr (parts == 2) {
      in.c.set(top + r, j, {plus(old[r].re, 0), plus(old[r].im, 1)});
    } else {
      in.c.set(top + r, j, plus(old[r], 0));
    }
  }
}

}  // namespace

void split_lines(const Target& target, const Lines& lines, const ResidueSystem& system,
                 const Planes& planes) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the residues' kernel", residue_kernel<T>,
           Octet::covering(lines.entries.rows, planes),
           {LineReader<T>::of(lines), planes, system.largest_norm, system.splitting});
  });
}

void combine_sums(const Target& target, const Sums& sums, const ResidueSystem& system,
                  const Lines& a, const Lines& b, Sign sign, const View& c) {
  with_scalar(target.precision, [&](auto zero) {
    using T = decltype(zero);
    launch(target, "the combining kernel", combine_kernel<T>,
           {ceil_div(sums.rows / rows_per_thread * c.cols, line_threads), line_threads},
           {sums, a.sizes, b.sizes, Entries<T>::of(c), c.rows, c.cols, static_cast<double>(sign),
            system.largest_norm, system.combining});
  });
}

}  // namespace basalt::core::gpu
