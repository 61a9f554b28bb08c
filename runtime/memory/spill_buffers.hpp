// The host memory through which one call's tiles pass on their way from and to the disk.
#pragma once

#include <vector>

#include "runtime/base/sync.hpp"
#include "runtime/memory/pool.hpp"

namespace basalt::core {

class SpillBuffers {
 public:
  // Each buffer holds a tile, and is pinned for the back end of `pinned` unless that is the host.
  SpillBuffers(Index total_bytes, Index tile_bytes, Device pinned);

  // Null if a tile must first be evicted. One that is leaving a GPU may take the last buffers: the
  // tiles that wait in the others cannot get onto that GPU before.
  Buffer take(bool leaves_gpu);
  void give_back(Buffer buffer) noexcept;

  // Tasks and transfers say when they begin and end. If all stands still for want of a buffer, the
  // limit is raised, since StarPU would wait for ever.
  void note_activity(int change);
  // The bytes taken beyond the limit.
  [[nodiscard]] Index overdraft() const;

 private:
  [[nodiscard]] Block allocate() const;

  Index tile_bytes_;
  Device pinned_;
  Index allowed_;

  mutable Mutex mutex_;
  Index limit_;
  Index taken_ = 0;
  Index active_ = 0;
  double last_activity_ = now();
  std::vector<Block> owned_;
  std::vector<Buffer> spare_;
};

}  // namespace basalt::core
