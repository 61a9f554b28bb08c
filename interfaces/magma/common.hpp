// Shared by the sources of libbasalt_magma, most of which are compiled once for each magma_int_t.
#pragma once

#include <atomic>
#include <cstdio>

#include "interfaces/magma/device.hpp"
#include "magma_v2.h"

namespace basalt::magma {

inline std::atomic<int> initializations = 0;

inline bool has_gpu() { return device::gpu_count() > 0; }

// MAGMA prints its errors, and many of its calls have no other way to give one.
inline bool succeeded(const char* routine, device::Failure failure) {
  if (failure != nullptr) std::fprintf(stderr, "%s: %s\n", routine, failure);
  return failure == nullptr;
}

}  // namespace basalt::magma
