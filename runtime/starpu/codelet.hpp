// The one StarPU codelet. Each task brings its own body, access modes and cost.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/starpu/tile.hpp"

struct starpu_task;

namespace basalt::core {

struct TileUse {
  Handle tile;
  Access access;
  Index movable_bytes;  // 0 if the tile has fixed storage on every GPU that might run the task
  Index bytes = 0;      // for the choice of a device
};

// The workers that may run a task.
struct Assignment {
  int worker = -1;                      // or, if none, any worker in the mask
  std::array<std::uint32_t, 9> mask{};  // a bit for each
  bool on_cores = false;
  bool on_gpus = false;
  int priority = 0;
};

class Task {
 public:
  virtual ~Task() = default;

  // For StarPU's policies.
  [[nodiscard]] virtual double seconds_on(Device device) const = 0;
  // For Basalt's policy, unless the task is assigned to one worker; see policy.hpp.
  virtual void become_ready() noexcept = 0;
  // `slot` is a GPU worker's place in gpu_lanes, or a core's number. There is a replica for each
  // TileUse.
  virtual void run(Device device, int slot, const Replica* const* replicas) noexcept = 0;
  // The last use of the task, once its work on a GPU has ended too.
  virtual void complete() noexcept = 0;

  Assignment assignment;
  starpu_task* submitted = nullptr;
};

void submit_task(const char* name, Task& task, const std::vector<TileUse>& tiles);

}  // namespace basalt::core
