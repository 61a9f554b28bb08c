// GPU and pinned memory, cached between calls because allocating it is slow.
#pragma once

#include <cstddef>
#include <memory>

#include "runtime/types.hpp"

namespace basalt::core {

// In these, `place` is a GPU's number, or `host` for pinned memory.
namespace pool {

// What a request really takes.
Index rounded(Index bytes);

// Null when there is no memory. Cached blocks are freed first if the pool would outgrow `cap`.
std::byte* take(int place, Index bytes, Index cap = unbounded);
void give_back(int place, std::byte* memory, Index bytes) noexcept;

Index bytes_in_use(int place);
Index bytes_cached(int place);

// Cuts each cache to its bound, or to nothing.
void trim() noexcept;
void release_all() noexcept;

}  // namespace pool

using Block = std::shared_ptr<std::byte>;

// These throw when there is no memory.
Block pooled_block(int place, Index bytes);
Block pinned_block_near(int gpu, Index bytes);
Block pageable_block(Index bytes);

}  // namespace basalt::core
