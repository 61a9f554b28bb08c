// Stands in for backends/cuda/kernels/intrinsics/basalt_int8_intrinsics.cuh.
#pragma once

#include <cstdint>

#include "basalt_intrinsics.cuh"

namespace basalt::cuda {

inline void start_copy(void* to, const void* from) {
  if ((reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from)) % 16 != 0)
    emulator::misuse("a copy to shared memory is misaligned");
  std::memcpy(to, from, 16);
}
inline void close_group_of_copies() {}
template <int groups_left>
void await_copies() {}

// Each lane has all of it.
struct Fragment {
  std::uint8_t lines[16][32];

  void load(const void* own) {
    const auto& places = emulator::meet_warp(~0U, reinterpret_cast<std::uintptr_t>(own));
    for (std::size_t i = 0; i < 32; ++i)
      std::memcpy(&lines[i % 16][i / 16 * 16], std::bit_cast<const void*>(places.of_lane[i]), 16);
  }
};

inline void add_products(int* sums, const Fragment& x, const Fragment& y, int half) {
  const unsigned lane = emulator::lane();
  for (unsigned i = 0; i < 4; ++i) {
    const std::uint8_t* left = x.lines[lane / 4 + i / 2 * 8];
    const std::uint8_t* right = y.lines[8 * half + lane % 4 * 2 + i % 2];
    int sum = 0;
    for (int p = 0; p < 32; ++p) sum += left[p] * right[p];
    sums[i] += sum;
  }
}

}  // namespace basalt::cuda
