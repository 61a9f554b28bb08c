#include <cuda_runtime_api.h>

#include <cstdio>
#include <stdexcept>
#include <string>

#include "testing/support/gpu.hpp"

namespace basalt::support {
namespace {

void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next caller would take the error for its own.
  throw std::runtime_error(std::string(call) + ": " + cudaGetErrorString(status));
}

void warn(cudaError_t status, const char* call) noexcept {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  static_cast<void>(std::fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(status)));
}

}  // namespace

int gpu_count() {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
  cudaGetLastError();
  return 0;
}

namespace gpu {

int current() {
  int device = 0;
  check(cudaGetDevice(&device), "cudaGetDevice");
  return device;
}

void select(int device) { check(cudaSetDevice(device), "cudaSetDevice"); }

void synchronize() { check(cudaDeviceSynchronize(), "cudaDeviceSynchronize"); }

std::size_t free_bytes() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "cudaMemGetInfo");
  return available;
}

void* allocate(std::size_t bytes) {
  void* data = nullptr;
  check(cudaMalloc(&data, bytes), "cudaMalloc");
  return data;
}

void release(void* data) noexcept { warn(cudaFree(data), "cudaFree"); }

void pin(void* data, std::size_t bytes) {
  check(cudaHostRegister(data, bytes, cudaHostRegisterPortable), "cudaHostRegister");
}

void unpin(void* data) noexcept { warn(cudaHostUnregister(data), "cudaHostUnregister"); }

void copy(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
          std::size_t bytes, std::size_t count) {
  if (bytes == 0 || count == 0) return;
  if (count == 1 || (to_pitch == bytes && from_pitch == bytes)) {
    check(cudaMemcpy(to, from, bytes * count, cudaMemcpyDefault), "cudaMemcpy");
  } else {
    check(cudaMemcpy2D(to, to_pitch, from, from_pitch, bytes, count, cudaMemcpyDefault),
          "cudaMemcpy2D");
  }
  // A copy to the device may return before its last bytes arrive.
  check(cudaStreamSynchronize(nullptr), "cudaStreamSynchronize");
}

}  // namespace gpu
}  // namespace basalt::support
