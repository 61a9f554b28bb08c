#include "interfaces/magma/device.hpp"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <climits>

#include "interfaces/magma/cuda/failure.hpp"

namespace basalt::magma::device {

int gpu_count() {
  static const int count = [] {
    int found = 0;
    return failure_of(cudaGetDeviceCount(&found)) == nullptr ? found : 0;
  }();
  return count;
}

int current_gpu() {
  int gpu = 0;
  failure_of(cudaGetDevice(&gpu));
  return gpu;
}

Failure choose_gpu(int gpu) { return failure_of(cudaSetDevice(gpu)); }

bool holds(const void* pointer) {
  cudaPointerAttributes attributes{};
  return failure_of(cudaPointerGetAttributes(&attributes, pointer)) == nullptr &&
         attributes.type == cudaMemoryTypeDevice;
}

Failure allocate(Memory kind, void** memory, std::size_t bytes) {
  return failure_of(kind == Memory::device ? cudaMalloc(memory, bytes)
                                           : cudaHostAlloc(memory, bytes, cudaHostAllocPortable));
}

Failure release(Memory kind, void* memory) {
  return failure_of(kind == Memory::device ? cudaFree(memory) : cudaFreeHost(memory));
}

Failure create_stream(Stream* stream) { return failure_of(cudaStreamCreate(stream)); }
Failure destroy_stream(Stream stream) { return failure_of(cudaStreamDestroy(stream)); }
Failure wait_for(Stream stream) { return failure_of(cudaStreamSynchronize(stream)); }

Failure start_copy(const Copy& copy, Stream stream) {
  // CUDA's pitches stop at 2 GiB.
  if (copy.count > 1 && copy.from_pitch <= INT_MAX && copy.to_pitch <= INT_MAX) {
    return failure_of(cudaMemcpy2DAsync(copy.to, copy.to_pitch, copy.from, copy.from_pitch,
                                        copy.bytes, copy.count, cudaMemcpyDefault, stream));
  }
  cudaError_t status = cudaSuccess;
  for (std::size_t run = 0; run < copy.count && status == cudaSuccess; ++run) {
    status = cudaMemcpyAsync(static_cast<char*>(copy.to) + run * copy.to_pitch,
                             static_cast<const char*>(copy.from) + run * copy.from_pitch,
                             copy.bytes, cudaMemcpyDefault, stream);
  }
  return failure_of(status);
}

Failure create_cublas(int gpu, Cublas* handle) {
  const int before = current_gpu();
  if (const Failure failure = choose_gpu(gpu)) return failure;
  const cublasStatus_t status = cublasCreate(handle);
  choose_gpu(before);
  return status == CUBLAS_STATUS_SUCCESS ? nullptr : "cuBLAS did not start";
}

Failure attach(Cublas handle, Stream stream) {
  return cublasSetStream(handle, stream) == CUBLAS_STATUS_SUCCESS ? nullptr : "bad cuBLAS handle";
}

void destroy_cublas(Cublas handle) { cublasDestroy(handle); }

}  // namespace basalt::magma::device
