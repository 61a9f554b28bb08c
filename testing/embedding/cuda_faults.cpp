#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <map>
#include <mutex>

#include "faults.hpp"

#define BASALT_NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace faults = basalt::unit::faults;

namespace {

class Holdings {
 public:
  cudaError_t add(cudaError_t status, void* const* memory, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (status == cudaSuccess) blocks_[*memory] = static_cast<long>(bytes);
    return status;
  }

  void* remove(void* memory) {
    const std::lock_guard lock(mutex_);
    blocks_.erase(memory);
    return memory;
  }

  long bytes() {
    const std::lock_guard lock(mutex_);
    long total = 0;
    for (const auto& block : blocks_) total += block.second;
    return total;
  }

 private:
  std::mutex mutex_;
  std::map<void*, long> blocks_;
};

// Never destroyed: workers may still call while the process exits.
Holdings& on_gpus = *new Holdings;
Holdings& pinned = *new Holdings;

}  // namespace

long faults::gpu_bytes_held() { return on_gpus.bytes(); }
long faults::pinned_bytes_held() { return pinned.bytes(); }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): NVIDIA's names are not ours
cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  if (faults::gpu_memory.strikes()) return cudaErrorMemoryAllocation;
  return on_gpus.add(BASALT_NEXT(cudaMalloc)(memory, bytes), memory, bytes);
}

cudaError_t cudaFree(void* memory) { return BASALT_NEXT(cudaFree)(on_gpus.remove(memory)); }

cudaError_t cudaHostAlloc(void** memory, std::size_t bytes, unsigned flags) {
  if (faults::pinned_memory.strikes()) return cudaErrorMemoryAllocation;
  return pinned.add(BASALT_NEXT(cudaHostAlloc)(memory, bytes, flags), memory, bytes);
}

cudaError_t cudaFreeHost(void* memory) { return BASALT_NEXT(cudaFreeHost)(pinned.remove(memory)); }

cudaError_t cudaHostRegister(void* memory, std::size_t bytes, unsigned flags) {
  if (faults::pinning.strikes()) return cudaErrorMemoryAllocation;
  return BASALT_NEXT(cudaHostRegister)(memory, bytes, flags);
}

cudaError_t cudaSetDevice(int device) {
  if (faults::busy_gpu.strikes()) return cudaErrorDevicesUnavailable;
  return BASALT_NEXT(cudaSetDevice)(device);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (faults::stream.strikes()) return cudaErrorMemoryAllocation;
  return BASALT_NEXT(cudaStreamCreateWithFlags)(stream, flags);
}

cublasStatus_t cublasZgemm_v2(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                              int m, int n, int k, const cuDoubleComplex* alpha,
                              const cuDoubleComplex* a, int lda, const cuDoubleComplex* b, int ldb,
                              const cuDoubleComplex* beta, cuDoubleComplex* c, int ldc) {
  if (faults::cublas.strikes()) return CUBLAS_STATUS_EXECUTION_FAILED;
  if (faults::kernel.strikes()) c = reinterpret_cast<cuDoubleComplex*>(256);
  return BASALT_NEXT(cublasZgemm_v2)(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c,
                                     ldc);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
