// StarPU aborts when it cannot get memory or a thread, and OpenBLAS tries forever. So we ask the
// system first. These throw BASALT_ERROR_OUT_OF_MEMORY if it refuses, and keep nothing.
#pragma once

#include "runtime/base/types.hpp"

namespace basalt::core {

void require_address_space(Index bytes, const char* purpose);

// For a GPU's driver, which reserves addresses but commits no memory.
bool can_reserve(Index bytes);

void require_threads(int count);

}  // namespace basalt::core
