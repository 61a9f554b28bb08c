#include "backends/cuda/int8/moduli.hpp"

#include <array>
#include <span>

namespace basalt::core::gpu {
namespace {

constexpr std::array real_moduli{256, 255, 253, 251, 247, 241, 239, 233,
                                 229, 227, 223, 217, 211, 199, 197, 193};
constexpr std::array complex_moduli{241, 233, 229, 221, 205, 197, 193, 181, 173,
                                    157, 149, 137, 113, 109, 101, 97,  89};

// X / M is known to within 0.0001, and must not reach 1/2.
constexpr double usable_share = 0.49;

template <class Holds>
int first_residue_where(Holds holds) {
  int x = 0;
  while (!holds(x)) ++x;
  return x;
}

int inverse(int x, int p) {
  return first_residue_where([&](int y) { return x * y % p == 1; });
}

// `root` is 0 for real numbers.
Splitting::Plane splitting_plane(int p, int root) {
  Splitting::Plane plane{{static_cast<std::uint32_t>(p),
                          static_cast<std::uint32_t>(ceil_div(Index{1} << Modulus::shift, p))}};
  for (int byte = 0, worth = 1; byte < 8; ++byte, worth = worth * 256 % p) {
    plane.worth[0][byte / 4] |= static_cast<std::uint32_t>(worth) << byte % 4 * 8;
    plane.worth[1][byte / 4] |= static_cast<std::uint32_t>(worth * root % p) << byte % 4 * 8;
  }
  plane.offset = p - (std::uint64_t{1} << 63) % p * (1 + root) % p;
  return plane;
}

std::uint32_t digit_of(Wide number, int digit) { return (number >> 16 * digit) & 0xffffU; }

void add_weights(Combining& system, Wide product, int p, int root) {
  // Over a modulus's two planes, x is the sum of residue / 2, and y that of residue / 2r.
  const Wide others = product / p;
  const std::array divisors{root == 0 ? 1 : 2, root == 0 ? 1 : 2 * root};
  const int plane = system.planes++;
  for (int part = 0; part < 2; ++part) {
    const Wide weight = others * inverse(static_cast<int>(others % p) * divisors.at(part), p);
    for (int digit = 0; digit < Combining::digits; ++digit)
      system.weights[plane / 2][part][digit] |= digit_of(weight << system.shift, digit)
                                                << plane % 2 * 16;
  }
}

ResidueSystem system_of(std::span<const int> moduli, bool complex) {
  ResidueSystem system{};
  Wide product = 1;
  for (const int p : moduli) product *= p;
  system.largest_norm = std::sqrt(usable_share * static_cast<double>(product));

  Combining& combining = system.combining;
  while ((product << combining.shift) >> 127 == 0) ++combining.shift;
  const Wide shifted = product << combining.shift;
  for (int digit = 0; digit < Combining::digits; ++digit)
    combining.product[digit] = digit_of(shifted, digit);
  combining.reciprocal = (Wide{1} << 63) / (shifted >> 96);

  const auto add_plane = [&](int p, int root) {
    system.splitting.of[system.splitting.planes++] = splitting_plane(p, root);
    add_weights(combining, product, p, root);
  };
  for (const int p : moduli) {
    const int root = complex ? first_residue_where([&](int x) { return x * x % p == p - 1; }) : 0;
    add_plane(p, root);
    if (complex) add_plane(p, p - root);
  }
  return system;
}

template <Precision precision>
const ResidueSystem& system_in(int moduli) {
  constexpr int fewest = fewest_moduli(precision);
  static const auto systems = [] {
    std::array<ResidueSystem, most_moduli(precision) - fewest + 1> all{};
    const auto list = is_complex(precision) ? std::span<const int>(complex_moduli) : real_moduli;
    for (std::size_t more = 0; more < all.size(); ++more)
      all.at(more) = system_of(list.first(fewest + more), is_complex(precision));
    return all;
  }();
  return systems.at(moduli - fewest);
}

}  // namespace

const ResidueSystem& residue_system(Precision precision, int moduli) {
  if (precision == Precision::s) return system_in<Precision::s>(moduli);
  if (precision == Precision::d) return system_in<Precision::d>(moduli);
  return precision == Precision::c ? system_in<Precision::c>(moduli)
                                   : system_in<Precision::z>(moduli);
}

}  // namespace basalt::core::gpu
