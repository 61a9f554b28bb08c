// A matrix in one piece of memory, such as the caller's.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "runtime/device/backend.hpp"

namespace basalt::core {

struct Array {
  View view;
  Location location;

  [[nodiscard]] bool on_gpu() const { return location.memory == Memory::device; }
  [[nodiscard]] bool is_pageable() const { return location.memory == Memory::pageable; }
};

// Computes any block of a matrix, on any thread.
struct BlockFunction {
  // The block is column-major, and has its place in the matrix as that would lie in memory. On a
  // GPU, the function only enqueues its work.
  std::function<void(const View& block, Device device, Stream stream)> fill;
  bool runs_on_gpu = false;
};

// The entries of an array that are copied to or from another, which lies in memory the same way.
struct Source {
  Array array;
  Band band;
  const BlockFunction* function = nullptr;  // gives the entries instead, and the array their shape
};

// Finds out what kind of memory the view lies in. `tail` is how many more bytes follow it.
Array locate(const View& view, Index tail = 0);

// Pins pageable arrays for a while, so that a GPU can use them as its tiles' home.
class TemporaryPins {
 public:
  using Range = std::pair<std::byte*, std::byte*>;

  // Waits for other calls that have pinned any of the same memory.
  TemporaryPins(Device gpu, const std::vector<View>& views);
  TemporaryPins(const TemporaryPins&) = delete;
  TemporaryPins& operator=(const TemporaryPins&) = delete;
  ~TemporaryPins();

 private:
  Backend& backend_;
  std::vector<Range> claimed_;
  std::vector<std::byte*> pinned_;
};

}  // namespace basalt::core
