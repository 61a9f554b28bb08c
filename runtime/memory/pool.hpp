// GPU and pinned memory, cached between calls because allocating it is slow.
#pragma once

#include <memory>

#include "runtime/device/backend.hpp"

namespace basalt::core {

// In these, a GPU's pinned_host() stands for pinned memory.
namespace pool {

// What a request really takes.
Index rounded(Index bytes);

// Null when there is no memory. Cached blocks are freed first if the pool would outgrow `cap`.
Buffer take(Device device, Index bytes, Index cap = unbounded);
void give_back(Device device, Buffer memory, Index bytes) noexcept;

Index bytes_in_use(Device device);
Index bytes_cached(Device device);

// Cuts each cache to its bound, or to nothing.
void trim() noexcept;
void release_all() noexcept;

}  // namespace pool

// A buffer with its owners.
using Block = std::shared_ptr<void>;

// Null when there is no memory.
Block try_pooled_block(Device device, Index bytes);

// These throw when there is no memory.
Block pooled_block(Device device, Index bytes);
Block pinned_block_near(Device gpu, Index bytes);
Block pageable_block(Index bytes);
// Pageable, and goes back to the system when it is freed, where malloc might keep it.
Block mapped_block(Index bytes);

}  // namespace basalt::core
