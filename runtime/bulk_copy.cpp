#include "runtime/bulk_copy.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace basalt::core {

#ifdef __SSE2__

void copy_past_caches(std::byte* to, const std::byte* from, Index bytes, Index next) {
  constexpr Index line = 64;
  const auto misalignment = static_cast<Index>(-reinterpret_cast<std::uintptr_t>(to) % line);
  Index done = std::min(bytes, misalignment);
  std::memcpy(to, from, done);
  for (; done + line <= bytes; done += line) {
    __builtin_prefetch(from + done + next, 0, 2);
    const auto* source = reinterpret_cast<const __m128i*>(from + done);
    auto* target = reinterpret_cast<__m128i*>(to + done);
    for (int i = 0; i < 4; ++i) _mm_stream_si128(target + i, _mm_loadu_si128(source + i));
  }
  std::memcpy(to + done, from + done, bytes - done);
  _mm_sfence();
}

#else

void copy_past_caches(std::byte* to, const std::byte* from, Index bytes, Index /*next*/) {
  std::memcpy(to, from, bytes);
}

#endif

}  // namespace basalt::core
