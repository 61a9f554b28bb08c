// What a task is, to those who submit one and to its body.
#pragma once

#include "runtime/starpu/codelet.hpp"

namespace basalt::core {

// The inputs of the cost model in placement.cpp.
struct Cost {
  double flops = 0;
  double bytes = 0;  // traffic that the flops do not hide
  double steps = 0;  // that must follow one another, such as pivot searches
};

// What the owners of a graph's tasks stand for.
enum class Owners { block_columns, tile_rows, right_sides };

// What an algorithm knows that the scheduler should.
struct Hint {
  Lane lane = Lane::bulk;
  Index priority = 0;
  Index owner = 0;  // the block column, or row, whose device should run the task
  Owners owners = Owners::block_columns;
};

struct TaskInfo {
  const char* name;
  Cost cost;
  Hint hint;

  [[nodiscard]] bool is_numerical() const {
    return hint.lane == Lane::urgent || hint.lane == Lane::bulk;
  }
};

// Where a task runs.
struct Worker {
  Device device;
  int slot = 0;  // in gpu_lanes; among the cores, the worker's number
  Stream stream = nullptr;
  std::vector<Event>* events = nullptr;  // only while tracing

  // For the timeline, brackets the task's work on each stream that it uses.
  void mark(Stream used) const {
    if (events != nullptr) events->push_back(device.backend().record_event(used));
  }
};

// Gets one Replica for each TileUse. On a GPU it only enqueues work.
using TaskBody = std::function<void(const Worker&, const Replica* const*)>;

}  // namespace basalt::core
