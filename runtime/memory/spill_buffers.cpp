#include "runtime/memory/spill_buffers.hpp"

namespace basalt::core {

SpillBuffers::SpillBuffers(Index total_bytes, Index tile_bytes, Device pinned)
    : tile_bytes_(tile_bytes),
      pinned_(pinned),
      allowed_(total_bytes / tile_bytes),
      limit_(std::max<Index>(allowed_, 4)) {}

Block SpillBuffers::allocate() const {
  Block memory = mapped_block(tile_bytes_);
  if (pinned_ == host || !pinned_.backend().pin(memory.get(), tile_bytes_)) return memory;
  return {memory.get(),
          [memory, device = pinned_](void* pinned) { device.backend().unpin(pinned); }};
}

Buffer SpillBuffers::take(bool leaves_gpu) {
  constexpr double patience = 1;
  constexpr Index kept_for_gpus = 8;
  Lock lock(mutex_);
  const Index kept = leaves_gpu || pinned_ == host ? 0 : std::min(kept_for_gpus, limit_ / 4);
  if (taken_ + kept >= limit_) {
    if (active_ > 0 || now() < last_activity_ + patience) return nullptr;
    limit_ += ceil_div(limit_, 2);
  }
  last_activity_ = now();
  ++taken_;
  if (!spare_.empty()) {
    Buffer buffer = spare_.back();
    spare_.pop_back();
    return buffer;
  }
  lock.unlock();
  const Block block = allocate();
  lock.lock();
  spare_.reserve(owned_.capacity() + 1);
  return owned_.emplace_back(block).get();
}

void SpillBuffers::give_back(Buffer buffer) noexcept {
  const Lock lock(mutex_);
  --taken_;
  spare_.push_back(buffer);
}

void SpillBuffers::note_activity(int change) {
  const Lock lock(mutex_);
  active_ += change;
  last_activity_ = now();
}

Index SpillBuffers::overdraft() const {
  const Lock lock(mutex_);
  return std::max<Index>(std::ssize(owned_) - allowed_, 0) * tile_bytes_;
}

}  // namespace basalt::core
