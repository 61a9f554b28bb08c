#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "machine.hpp"

namespace basalt::emulator {

// Issues opaque handles, and keeps the state of each. None is issued twice, so that a destroyed
// one is always recognised.
template <class Handle, class State>
class Handles {
 public:
  explicit Handles(const char* kind) : kind_(kind) {}

  Handle create(const State& state) {
    const std::lock_guard lock(mutex_);
    last_ += 16;
    return states_.emplace(reinterpret_cast<Handle>(last_), state).first->first;
  }

  State& operator[](Handle handle) {
    const std::lock_guard lock(mutex_);
    return find(handle)->second;
  }

  void destroy(Handle handle) {
    const std::lock_guard lock(mutex_);
    states_.erase(find(handle));
  }

 private:
  auto find(Handle handle) {
    const auto found = states_.find(handle);
    if (found == states_.end()) misuse("%p is not a live %s", static_cast<void*>(handle), kind_);
    return found;
  }

  const char* kind_;
  std::mutex mutex_;
  std::map<Handle, State> states_;
  std::uintptr_t last_ = 4096;  // Above CUDA's special stream values.
};

}  // namespace basalt::emulator
