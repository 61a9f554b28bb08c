// Arrays in each of the three kinds of memory that Basalt takes.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "testing/support/scalar.hpp"

namespace basalt::support {

// Pinned and device memory need has_gpu().
enum class Memory { pageable, pinned, device };

const char* name_of(Memory memory);

// Throws when the memory cannot be had. Host pages are touched, so that no timing pays for that.
std::shared_ptr<void> allocate(Memory memory, std::size_t bytes);

// Copies between host memory and `memory`, in either direction.
void copy_bytes(Memory memory, void* to, const void* from, std::size_t bytes);

// `size` elements, not initialized.
template <class T>
class Buffer {
 public:
  Buffer(Memory memory, Index size)
      : memory_(memory), size_(size), data_(allocate(memory, bytes())) {}
  Buffer(Memory memory, const std::vector<T>& values)
      : Buffer(memory, static_cast<Index>(values.size())) {
    upload(values.data());
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(data_.get()); }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Memory memory() const { return memory_; }

  void upload(const T* values) { copy_bytes(memory_, data(), values, bytes()); }
  void download(T* values) const { copy_bytes(memory_, values, data(), bytes()); }
  [[nodiscard]] std::vector<T> download() const {
    std::vector<T> values(size_);
    download(values.data());
    return values;
  }

 private:
  [[nodiscard]] std::size_t bytes() const { return sizeof(T) * size_; }

  Memory memory_;
  Index size_;
  std::shared_ptr<void> data_;
};

}  // namespace basalt::support
