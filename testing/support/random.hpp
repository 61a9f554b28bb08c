// Random numbers addressed by position, so that any thread can produce any entry.
#pragma once

#include <cstdint>

namespace basalt::support {

// SplitMix64's output for the given counter. Constexpr lets CUDA kernels call these too.
constexpr std::uint64_t mix(std::uint64_t counter) {
  std::uint64_t z = (counter + 1) * 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31U);
}

// Uniform on (0, 1).
constexpr double uniform(std::uint64_t seed, std::int64_t row, std::int64_t column) {
  const auto position = (static_cast<std::uint64_t>(column) << 32U) + row;
  const auto bits = static_cast<std::int64_t>(mix(mix(seed) + position) >> 12U);
  return (static_cast<double>(bits) + 0.5) * 0x1p-52;
}

}  // namespace basalt::support
