// What a task is, to those who submit one and to its body.
#pragma once

#include <functional>
#include <vector>

#include "runtime/engine.hpp"
#include "runtime/tile.hpp"

namespace basalt::core {

// The analytic cost model's inputs; runtime/placement.cpp turns them into time.
struct Cost {
  double flops = 0;
  double bytes = 0;  // traffic that the flops do not hide
  double steps = 0;  // that must follow one another, such as pivot searches
};

// What an algorithm knows that the scheduler should.
struct Hint {
  Lane lane = Lane::bulk;
  Index priority = 0;
  Index owner = 0;  // the block column, or row, whose GPU runs the task under owner placement
};

struct TaskInfo {
  const char* name;
  Cost cost;
  Hint hint;
};

enum class Access { read = 1, write = 2, modify = 3 };

struct TileUse {
  Handle tile;
  Access access;
  Index movable_bytes;  // 0 if the tile has fixed storage on every GPU that might run the task
};

struct Span;

// Where a task runs.
struct Worker {
  int gpu = host;
  int slot = 0;  // in gpu_lanes; among the cores, the worker's number
  void* stream = nullptr;
  Span* span = nullptr;  // only while tracing

  // For the timeline, brackets the task's work on each stream that it uses.
  void mark(void* used_stream) const;
};

// Gets one Replica for each TileUse. On a GPU it only enqueues work.
using TaskBody = std::function<void(const Worker&, const Replica* const*)>;

}  // namespace basalt::core
