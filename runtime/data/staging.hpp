// Tasks that copy between the caller's array and tiles whose home is elsewhere.
//
// Pageable memory reaches a GPU through a small ring of pinned buffers: a core fills one, StarPU
// moves it, and the GPU empties it into the tile. A buffer's reuse is an ordinary data dependency.
#pragma once

#include "runtime/memory/array.hpp"
#include "runtime/sched/task_queue.hpp"

namespace basalt::core {

class Staging {
 public:
  struct Job {
    Array array;  // the tile's entries, as they lie in memory
    Band band;
    const BlockFunction* function;  // that computes them instead
    Handle tile;
    Index movable_bytes;
    Device home;  // the tile's
    Hint hint;
  };

  // The most that one matrix's ring takes, on the host and on each GPU.
  static Index ring_bytes(Index matrix_bytes);

  Staging(TaskQueue& tasks, Index tile_bytes);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  void load(const Job& job) { move(job, true); }
  void store(const Job& job) { move(job, false); }

 private:
  struct Slot {
    Block memory;
    Handle handle;
  };
  struct Ring {
    std::vector<Slot> slots;
    Index next = 0;
  };

  void move(const Job& job, bool inward);
  void compute(const Job& job);
  void move_directly(const Job& job, bool inward);
  void move_through_ring(const Job& job, Index top, Index left, const View& piece, bool inward);
  Handle next_buffer(Device gpu);

  TaskQueue& tasks_;
  Index buffer_bytes_;
  PerDevice<Ring> rings_;
};

}  // namespace basalt::core
