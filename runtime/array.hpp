// A matrix in the caller's memory.
#pragma once

#include <utility>
#include <vector>

#include "runtime/accelerator.hpp"
#include "runtime/view.hpp"

namespace basalt::core {

struct Array {
  View view;
  Location location;

  [[nodiscard]] bool on_gpu() const { return location.memory == Memory::device; }
};

// Where another array's first values come from. It lies in memory the same way.
struct Source {
  Array array;
  Band band;  // the entries that are read
};

// Finds out what kind of memory the view lies in. `tail` is how many more bytes follow it.
Array locate(const View& view, Index tail = 0);

// A view's columns as they lie in memory.
ByteRows byte_rows(const View& view);

// Copies the band, counted as `from` lies in memory, between host arrays that lie the same way.
void copy_on_host(const View& from, const View& to, Band band = {});

// Copies between column-major views in any kinds of memory, through the current GPU.
void copy_and_wait(const View& from, const View& to);

// Copies at least the band between arrays that lie the same way, in any kinds of memory.
void copy_array(const Array& from, const Array& to, Band band = {});

// The diagonal's entries, one after another, from any kind of memory.
std::vector<std::byte> read_diagonal(const Array& array);

// Pins pageable arrays for a while, so that a GPU can use them as its tiles' home.
class TemporaryPins {
 public:
  using Range = std::pair<std::byte*, std::byte*>;

  // Waits for other calls that have pinned any of the same memory.
  explicit TemporaryPins(const std::vector<View>& views);
  TemporaryPins(const TemporaryPins&) = delete;
  TemporaryPins& operator=(const TemporaryPins&) = delete;
  ~TemporaryPins();

 private:
  std::vector<Range> claimed_;
  std::vector<std::byte*> pinned_;
};

}  // namespace basalt::core
