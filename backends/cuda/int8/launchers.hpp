// The kernels of an INT8 product, as the host calls them. Each enqueues its work.
//
// A line is a row of A or a column of B. Its entries run along the product's depth.
#pragma once

#include "backends/cuda/int8/moduli.hpp"
#include "backends/cuda/kernels/launchers.hpp"

namespace basalt::core::gpu {

// For one position along the depth.
struct Balance {
  double scale[2];  // of A's entries and of B's: a power of two, and its reciprocal
  double typical;   // the size of both, once scaled, beside those of the other positions
};

// Of the balanced entries.
struct LineSize {
  double norm;  // 1 for a line of zeros
  double inverse_norm;
  float step;  // the largest entry over 127 norms; 0 for a line of zeros
};

// Some lines of one factor, as the rows of a view.
struct Lines {
  View entries;
  int side;  // 0 for A, and 1 for B
  const Balance* balance;
  LineSize* sizes;

  [[nodiscard]] Lines range(Index first, Index count) const {
    return {entries.row_range(first, count), side, balance, sizes + first};
  }
};

// Matrices of bytes, one after another, in which each line is contiguous and ends in zeros.
// A's lines are shuffled; see tiles.cuh.
struct Planes {
  static constexpr Index line_unit = 256;
  static constexpr Index depth_unit = 128;

  std::uint8_t* first;
  Index lines;  // from one plane to the next
  Index depth;

  [[nodiscard]] Planes from_line(Index line) const { return {first + line * depth, lines, depth}; }
  [[nodiscard]] Planes from_plane(Index plane) const {
    return {first + plane * lines * depth, lines, depth};
  }
};

// The products of planes: column-major matrices of bytes, one after another.
struct Sums {
  std::uint8_t* first;
  Index rows;  // both are multiples of Planes::line_unit
  Index cols;
};

// A whole number below 2^31 in one byte: a float's leading bits.
struct Rough {
  static constexpr std::uint32_t shift = 20;
  static constexpr std::uint32_t offset = 126 * 8;

  static BASALT_SCALAR std::uint32_t byte_below(int number) {
    // The conversion must not round up.
    const auto exact = static_cast<float>(number < 1 << 24 ? number : number & ~127);
    return number == 0 ? 0 : (static_cast<std::uint32_t>(pivot_key(exact)) >> shift) - offset;
  }
  static BASALT_SCALAR float value_of(std::uint32_t byte) {
    const std::uint32_t bits = byte == 0 ? 0 : (byte + offset) << shift;
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }
};

// An entry's margin is (product_weight |A| |B| + |C|) over the norms of its two lines. The weight
// is small because terms that cancel leave little to round in a native product.
constexpr float product_weight = 1.0F / 6;

// guard.cu
void find_balance(const Target& target, const View& a, const View& b, Balance* balance);
// Also notes, for each group of lines, the least cosine of the angle between a line's magnitudes
// and the typical ones. It is negative if a line is not finite, or lies too near the range's ends.
constexpr Index lines_per_note = 32;
void measure_lines(const Target& target, const Lines& lines, float* notes);
// Writes one plane: each magnitude in its line's steps, rounded down.
void write_magnitudes(const Target& target, const Lines& lines, const Planes& plane);
// From the product of those, notes lower bounds on the entries' margins.
// Returns the number of notes, which is at most C's columns.
Index bound_margins(const Target& target, const Sums& magnitudes, const Lines& a, const Lines& b,
                    const View& c, float* notes);

// residues.cu
void split_lines(const Target& target, const Lines& lines, const ResidueSystem& system,
                 const Planes& planes);
// C += sign A B
void combine_sums(const Target& target, const Sums& sums, const ResidueSystem& system,
                  const Lines& a, const Lines& b, Sign sign, const View& c);

// portable.cu
void multiply_residues(const Target& target, const Planes& a, const Planes& b,
                       const ResidueSystem& system, const Sums& sums);
// Gives Rough numbers.
void multiply_magnitudes(const Target& target, const Planes& a, const Planes& b, const Sums& sums);

// hopper.cu, to which multiply_residues passes what suits it
bool suits_hopper(const Target& target, const Planes& a);
void multiply_on_hopper(const Target& target, const Planes& a, const Planes& b,
                        const ResidueSystem& system, const Sums& sums);

}  // namespace basalt::core::gpu
