// The residue number systems in which INT8 products are exact. Also compiled by nvcc, so C++17.
//
// Complex ones take moduli in which -1 has a square root r. Then x + iy has the two residues
// x + ry and x - ry, each of which multiplies on its own.
#pragma once

#include "codelets/kernels/int8.hpp"
#include "codelets/kernels/scalar.hpp"

namespace basalt::core::gpu {

__extension__ using Wide = unsigned __int128;

constexpr int most_planes = planes_for(Precision::z, most_moduli(Precision::z));

// From 65 to 256.
struct Modulus {
  static constexpr int shift = 38;

  std::uint32_t value;
  std::uint32_t reciprocal;  // 2^shift / value, rounded up

  // Exact below 2^30.
  [[nodiscard]] BASALT_SCALAR std::uint32_t remainder(std::uint32_t x) const {
    return x - value * static_cast<std::uint32_t>(std::uint64_t{x} * reciprocal >> shift);
  }
};

// From an integer to its residues. Adding 2^63 makes it positive, and each of its bytes then has a
// worth modulo the modulus.
struct Splitting {
  struct Plane {
    Modulus modulus;
    std::uint32_t worth[2][2];  // of the real part's eight bytes, and of the imaginary part's
    std::uint32_t offset;       // takes the 2^63 away again
  };

  int planes;
  Plane of[most_planes];
};

// From residues to the integer X. It is the sum of each residue times its weight, less the multiple
// of the product M of all moduli that is nearest to that sum. M and the weights are shifted left
// until M fills 128 bits, and cut into digits of 16 bits.
struct Combining {
  static constexpr int digits = 8;
  // Each word has one digit of two planes' weights: for the real part, and for the imaginary part.
  using Pair = std::uint32_t[2][digits];

  int planes;
  int shift;
  std::uint32_t product[digits];
  std::uint32_t reciprocal;  // 2^159 over the shifted M
  Pair weights[most_planes / 2];
};

struct ResidueSystem {
  Splitting splitting;
  Combining combining;
  // Vectors up to this 2-norm have inner products that the residues tell from any other.
  double largest_norm;

  [[nodiscard]] int planes() const { return splitting.planes; }
};

const ResidueSystem& residue_system(Precision precision, int moduli);

}  // namespace basalt::core::gpu
