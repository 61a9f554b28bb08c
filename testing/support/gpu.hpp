// The few CUDA runtime calls that tests need. They act on the current device, and throw
// std::runtime_error on failure.
#pragma once

#include <cstddef>

namespace basalt::support {

// 0 without a GPU, a driver or a CUDA build.
int gpu_count();
inline bool has_gpu() { return gpu_count() > 0; }

namespace gpu {

int current();
void select(int device);
void synchronize();
std::size_t free_bytes();

void* allocate(std::size_t bytes);
void release(void* data) noexcept;

void pin(void* data, std::size_t bytes);
void unpin(void* data) noexcept;

// Copies `count` runs of `bytes` bytes between any two kinds of memory, and waits for the end.
void copy(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
          std::size_t bytes, std::size_t count);

}  // namespace gpu
}  // namespace basalt::support
