// Forced ahead of a .cu file, this makes it plain C++. CUDA's own headers already define
// __global__, __device__, __host__ and __forceinline__ for a host compiler.
#pragma once

#include <cuda_runtime.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "device_thread.hpp"

#define __launch_bounds__(...)
#undef __shared__
#define __shared__ static_assert(false, "use shared_memory()");

#define threadIdx (::basalt::emulator::running_thread->index)
#define blockIdx (::basalt::emulator::running_thread->block->index)
#define blockDim (::basalt::emulator::running_thread->block->threads)
#define gridDim (::basalt::emulator::running_thread->block->blocks)
constexpr int warpSize = 32;

using std::abs, std::fabs, std::fma, std::fmax, std::fmin, std::hypot, std::sqrt;
using std::exp2f, std::llrint, std::rintf;
using std::isfinite, std::isinf, std::isnan;

inline void __syncthreads() { basalt::emulator::meet_block(false); }
inline int __syncthreads_count(int vote) { return basalt::emulator::meet_block(vote != 0); }
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(vote == 0) == 0; }
inline void __syncwarp(unsigned mask = ~0U) { basalt::emulator::meet_warp(mask, 0); }

// A launch runs on one thread of the host, so only the compiler could reorder its accesses.
inline void __threadfence() { asm volatile("" ::: "memory"); }
inline void __threadfence_block() { __threadfence(); }

namespace basalt::emulator {

inline unsigned lane() { return threadIdx.x % warpSize; }

// Lanes are grouped by `width`. Reading one that has exited gives NaN bytes.
template <class T>
T shuffle(unsigned mask, T value, unsigned source, unsigned width) {
  static_assert(std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  const WarpValues& values = meet_warp(mask, bits);
  source = source < width ? source + (lane() & ~(width - 1)) : lane();
  bits = (values.present >> source & 1) != 0 ? values.of_lane[source] : ~std::uint64_t{0};
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// Launches from several host threads may share the address.
template <class T, class Change>
T update(T* address, Change change) {
  note_progress();
  T old = *address;
  T next = change(old);
  while (!__atomic_compare_exchange(address, &old, &next, true, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    next = change(old);
  return old;
}

}  // namespace basalt::emulator

template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
  return basalt::emulator::shuffle(mask, value, source & (width - 1), width);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits, int width = warpSize) {
  return basalt::emulator::shuffle(mask, value, (threadIdx.x & (width - 1)) ^ bits, width);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = warpSize) {
  return basalt::emulator::shuffle(mask, value, (threadIdx.x & (width - 1)) + distance, width);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = warpSize) {
  return basalt::emulator::shuffle(mask, value, (threadIdx.x & (width - 1)) - distance, width);
}

inline unsigned __ballot_sync(unsigned mask, int vote) {
  const auto& values = basalt::emulator::meet_warp(mask, vote != 0);
  unsigned votes = 0;
  for (int lane = 0; lane < warpSize; ++lane) votes |= (values.of_lane[lane] & 1) << lane;
  return votes & values.present;
}

inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote == 0) == 0; }

// As in CUDA, mixed operands take their common type, and a NaN loses to a number.
template <class A, class B, class T = std::common_type_t<A, B>>
requires std::is_arithmetic_v<T> T min(A a, B b) {
  if constexpr (std::is_floating_point_v<T>) return std::fmin(a, b);
  return static_cast<T>(b) < static_cast<T>(a) ? static_cast<T>(b) : static_cast<T>(a);
}

template <class A, class B, class T = std::common_type_t<A, B>>
requires std::is_arithmetic_v<T> T max(A a, B b) {
  if constexpr (std::is_floating_point_v<T>) return std::fmax(a, b);
  return static_cast<T>(a) < static_cast<T>(b) ? static_cast<T>(b) : static_cast<T>(a);
}

template <class T>
T atomicAdd(T* address, std::type_identity_t<T> value) {
  return basalt::emulator::update(address, [=](T old) { return old + value; });
}

template <class T>
T atomicMin(T* address, std::type_identity_t<T> value) {
  return basalt::emulator::update(address, [=](T old) { return min(old, value); });
}

template <class T>
T atomicMax(T* address, std::type_identity_t<T> value) {
  return basalt::emulator::update(address, [=](T old) { return max(old, value); });
}

template <class T>
T atomicOr(T* address, std::type_identity_t<T> value) {
  return basalt::emulator::update(address, [=](T old) { return old | value; });
}

template <class T>
T atomicExch(T* address, std::type_identity_t<T> value) {
  return basalt::emulator::update(address, [=](T /*old*/) { return value; });
}

template <class T>
T atomicCAS(T* address, std::type_identity_t<T> expected, std::type_identity_t<T> value) {
  return basalt::emulator::update(address, [=](T old) { return old == expected ? value : old; });
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choice) {
  const unsigned long long bytes = static_cast<unsigned long long>(high) << 32 | low;
  unsigned word = 0;
  for (int i = 0; i < 4; ++i) word |= (bytes >> (choice >> 4 * i & 7) * 8 & 0xff) << 8 * i;
  return word;
}
inline unsigned __dp4a(unsigned x, unsigned y, unsigned sum) {
  for (int at = 0; at < 32; at += 8) sum += (x >> at & 0xff) * (y >> at & 0xff);
  return sum;
}
inline unsigned __dp2a_lo(unsigned halves, unsigned bytes, unsigned sum) {
  return sum + (halves & 0xffff) * (bytes & 0xff) + (halves >> 16) * (bytes >> 8 & 0xff);
}
inline unsigned __dp2a_hi(unsigned halves, unsigned bytes, unsigned sum) {
  return __dp2a_lo(halves, bytes >> 16, sum);
}
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __clz(int bits) { return std::countl_zero(static_cast<unsigned>(bits)); }

inline int __float_as_int(float value) { return std::bit_cast<int>(value); }
inline unsigned __float_as_uint(float value) { return std::bit_cast<unsigned>(value); }
inline float __int_as_float(int bits) { return std::bit_cast<float>(bits); }
inline float __uint_as_float(unsigned bits) { return std::bit_cast<float>(bits); }
inline long long __double_as_longlong(double value) { return std::bit_cast<long long>(value); }
inline double __longlong_as_double(long long bits) { return std::bit_cast<double>(bits); }
inline int __double2hiint(double value) { return __double_as_longlong(value) >> 32; }
inline int __double2loint(double value) { return __double_as_longlong(value); }
