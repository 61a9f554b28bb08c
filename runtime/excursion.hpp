// A small array's stay at another place, for a call that runs there without the workers.
#pragma once

#include <memory>

#include "runtime/array.hpp"
#include "runtime/memory_pool.hpp"

namespace basalt::core {

// The GPU at either end must be current.
class Excursion {
 public:
  // Copies the array to `place`: a GPU, or `host`. In device memory, the band must be everything.
  Excursion(const Array& array, Band band, int place, bool is_result);

  // Whether a pageable array is pinned for its stay. With padding, its range may hold others' data.
  static bool pins(const View& view);

  [[nodiscard]] const View& view() const { return copy_; }

  // Writes a result's band, and nothing else.
  void go_home() const;

 private:
  View home_;  // as it lies in memory
  Band band_;
  bool is_result_;
  Block memory_;
  View copy_;
  Block buffer_;  // pinned
  std::unique_ptr<TemporaryPins> pins_;
};

}  // namespace basalt::core
