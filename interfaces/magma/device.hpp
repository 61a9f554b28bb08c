// What MAGMA's support calls need of CUDA. cuda/ and no_cuda/ implement it.
#pragma once

#include <cstddef>

struct CUstream_st;
struct cublasContext;

namespace basalt::magma::device {

using Stream = CUstream_st*;
using Cublas = cublasContext*;
// The cause in words, or null after a success.
using Failure = const char*;

enum class Memory { device, pinned };

// `count` runs of `bytes` each.
struct Copy {
  const void* from;
  std::size_t from_pitch;
  void* to;
  std::size_t to_pitch;
  std::size_t bytes;
  std::size_t count;
};

int gpu_count();
int current_gpu();
Failure choose_gpu(int gpu);
bool holds(const void* pointer);

Failure allocate(Memory kind, void** memory, std::size_t bytes);
Failure release(Memory kind, void* memory);

Failure create_stream(Stream* stream);
Failure destroy_stream(Stream stream);
Failure start_copy(const Copy& copy, Stream stream);
Failure wait_for(Stream stream);

Failure create_cublas(int gpu, Cublas* handle);
Failure attach(Cublas handle, Stream stream);
void destroy_cublas(Cublas handle);

}  // namespace basalt::magma::device
