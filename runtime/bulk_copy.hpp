// A memcpy for data that this core will not read again.
#pragma once

#include <cstddef>

#include "runtime/types.hpp"

namespace basalt::core {

// Also prefetches as many bytes `next` bytes further on, where the following copy will read: the
// processor's own prefetcher stops at each page, and a tile's columns are only a few pages long.
void copy_past_caches(std::byte* to, const std::byte* from, Index bytes, Index next);

}  // namespace basalt::core
