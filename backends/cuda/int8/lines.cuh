// What the kernels of an INT8 product share: reading lines, and writing planes.
#pragma once

#include "backends/cuda/int8/tiles.cuh"

namespace basalt::core::gpu {

constexpr int line_threads = 256;

// The real and imaginary parts, in double.
template <class T>
struct Parts {
  static constexpr int count = is_complex_type<T> ? 2 : 1;
  double of[count];

  static __device__ __forceinline__ Parts scaled(T x, double scale) {
    if constexpr (is_complex_type<T>) {
      return {{x.re * scale, x.im * scale}};
    } else {
      return {{x * scale}};
    }
  }
  // At most the modulus, and within 8% of it.
  [[nodiscard]] __device__ __forceinline__ double least_magnitude() const {
    const double first = fabs(of[0]);
    const double last = fabs(of[count - 1]);
    return count == 1 ? first : fmax(fmax(first, last), 0.7071 * (first + last));
  }
};

template <class T>
struct LineReader {
  Entries<T> entries;
  Index count;
  Index depth;
  int side;
  const Balance* balance;
  LineSize* sizes;

  static LineReader of(const Lines& lines) {
    const View& view = lines.entries;
    return {Entries<T>::of(view), view.rows, view.cols, lines.side, lines.balance, lines.sizes};
  }
  // Balanced, and then scaled. It is zero beyond the depth.
  [[nodiscard]] __device__ __forceinline__ Parts<T> get(Index line, Index p, double scale) const {
    if (p >= depth) return {};
    return Parts<T>::scaled(entries.get(line, p), balance[p].scale[side] * scale);
  }
};

// The entries of one line that a thread turns into 8 bytes of each plane. A warp takes 8 lines, so
// that it reads and writes whole sectors whichever way the lines lie in memory.
struct Octet {
  static constexpr int length = 8;
  static constexpr int lines_per_block = 16;

  Index line;
  Index first;

  static Shape covering(Index lines, const Planes& planes) {
    return {ceil_div(lines, lines_per_block) * (planes.depth / Planes::depth_unit), line_threads};
  }
  static __device__ __forceinline__ Octet mine(const Planes& planes) {
    const int along = static_cast<int>(planes.depth / Planes::depth_unit);
    return {
        block_index() / along * lines_per_block + warp_index() % 2 * 8 + lane() / 4,
        block_index() % along * Planes::depth_unit + (warp_index() / 2 * 4 + lane() % 4) * length};
  }
  __device__ __forceinline__ void store(const Planes& planes, int side, int plane,
                                        const std::uint32_t (&bytes)[length]) const {
    const Index place = plane * planes.lines + (side == 0 ? place_of_row(line) : line);
    *reinterpret_cast<uint2*>(planes.first + place * planes.depth + first) = {
        word_of(bytes[0], bytes[1], bytes[2], bytes[3]),
        word_of(bytes[4], bytes[5], bytes[6], bytes[7])};
  }
};

__device__ __forceinline__ double power_of_two(int exponent) {
  return __longlong_as_double(static_cast<long long>(1023 + exponent) << 52);
}

}  // namespace basalt::core::gpu
