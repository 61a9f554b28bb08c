// What a forked child may still do. It has its parent's memory, but only the thread that forked.
#pragma once

#include "runtime/sync.hpp"

namespace basalt::core {

// Marks state that needs this process's other threads: running workers, or a lock that is held
// for long. A child forked meanwhile keeps away from the workers and from CUDA.
class ForkHazard {
 public:
  ForkHazard();
  ForkHazard(const ForkHazard&) = delete;
  ForkHazard& operator=(const ForkHazard&) = delete;
  ~ForkHazard();
};

// Whether this process, or an ancestor, was forked during a ForkHazard.
bool is_forked_child();

// Guards the state that even such a child needs; fork waits for it. Never take it twice.
Mutex& fork_safe_mutex();

}  // namespace basalt::core
