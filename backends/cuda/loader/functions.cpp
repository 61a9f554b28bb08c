// Every function of the CUDA runtime and cuBLAS that Basalt or its StarPU calls, under its own name
// but hidden. One that is missing from the list fails the link.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <atomic>
#include <type_traits>

#include "backends/cuda/loader/libraries.hpp"

namespace {

using basalt::core::gpu::cuda_function;
using basalt::core::gpu::cuda_library_failure;

constexpr cudaError_t not_loaded = cudaErrorSharedObjectInitFailed;

template <class Result, class... Arguments>
Result forward(std::atomic<void*>& known, const char* name, Arguments... arguments) {
  void* function = known.load(std::memory_order_acquire);
  if (function == nullptr) known = function = cuda_function(name);
  if (function != nullptr)
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  if constexpr (std::is_same_v<Result, cudaError_t>) {
    return not_loaded;
  } else if constexpr (std::is_same_v<Result, cublasStatus_t>) {
    return CUBLAS_STATUS_NOT_INITIALIZED;
  } else {
    return cuda_library_failure();
  }
}

}  // namespace

// As a friend of a template, a function can be defined without repeating its parameters. The outer
// macro lets the headers' own macros give the name its version.
#define BASALT_FORWARD(name) BASALT_DEFINE(name)
#define BASALT_DEFINE(name)                               \
  template <class>                                        \
  struct Define_##name;                                   \
  template <class Result, class... Arguments>             \
  struct Define_##name<Result(Arguments...)> {            \
    friend Result name(Arguments... arguments) {          \
      static std::atomic<void*> known = nullptr;          \
      return forward<Result>(known, #name, arguments...); \
    }                                                     \
  };                                                      \
  template struct Define_##name<decltype(name)>;          \
  [[gnu::used]] static auto* const emit_##name = &(name);

const char* cudaGetErrorString(cudaError_t error) {
  static std::atomic<void*> known = nullptr;
  return error == not_loaded ? cuda_library_failure()
                             : forward<const char*>(known, "cudaGetErrorString", error);
}

BASALT_FORWARD(cublasCgemm_v2)
BASALT_FORWARD(cublasCgemv_v2)
BASALT_FORWARD(cublasChemm_v2)
BASALT_FORWARD(cublasCherk_v2)
BASALT_FORWARD(cublasCreate_v2)
BASALT_FORWARD(cublasDestroy_v2)
BASALT_FORWARD(cublasDgemm_v2)
BASALT_FORWARD(cublasDgemv_v2)
BASALT_FORWARD(cublasDsymm_v2)
BASALT_FORWARD(cublasDsyrk_v2)
BASALT_FORWARD(cublasGetProperty)
BASALT_FORWARD(cublasGetStatusString)
BASALT_FORWARD(cublasLtMatmul)
BASALT_FORWARD(cublasLtMatmulAlgoCheck)
BASALT_FORWARD(cublasLtMatmulAlgoConfigSetAttribute)
BASALT_FORWARD(cublasLtMatmulAlgoGetHeuristic)
BASALT_FORWARD(cublasLtMatmulDescInit_internal)
BASALT_FORWARD(cublasLtMatmulDescSetAttribute)
BASALT_FORWARD(cublasLtMatmulPreferenceInit_internal)
BASALT_FORWARD(cublasLtMatrixLayoutInit_internal)
BASALT_FORWARD(cublasSetSmCountTarget)
BASALT_FORWARD(cublasSetStream_v2)
BASALT_FORWARD(cublasSgemmEx)
BASALT_FORWARD(cublasSgemm_v2)
BASALT_FORWARD(cublasSgemv_v2)
BASALT_FORWARD(cublasSsymm_v2)
BASALT_FORWARD(cublasSsyrk_v2)
BASALT_FORWARD(cublasZgemm_v2)
BASALT_FORWARD(cublasZgemv_v2)
BASALT_FORWARD(cublasZhemm_v2)
BASALT_FORWARD(cublasZherk_v2)
BASALT_FORWARD(cudaDeviceCanAccessPeer)
BASALT_FORWARD(cudaDeviceEnablePeerAccess)
BASALT_FORWARD(cudaDeviceGetAttribute)
BASALT_FORWARD(cudaDeviceGetStreamPriorityRange)
BASALT_FORWARD(cudaDeviceSynchronize)
BASALT_FORWARD(cudaDriverGetVersion)
BASALT_FORWARD(cudaEventCreate)
BASALT_FORWARD(cudaEventCreateWithFlags)
BASALT_FORWARD(cudaEventDestroy)
BASALT_FORWARD(cudaEventElapsedTime)
BASALT_FORWARD(cudaEventQuery)
BASALT_FORWARD(cudaEventRecord)
BASALT_FORWARD(cudaEventSynchronize)
BASALT_FORWARD(cudaFree)
BASALT_FORWARD(cudaFreeHost)
BASALT_FORWARD(cudaFuncGetAttributes)
BASALT_FORWARD(cudaFuncSetAttribute)
BASALT_FORWARD(cudaGetDevice)
BASALT_FORWARD(cudaGetDeviceCount)
BASALT_FORWARD(cudaGetDeviceProperties)
BASALT_FORWARD(cudaGetLastError)
BASALT_FORWARD(cudaHostAlloc)
BASALT_FORWARD(cudaHostGetDevicePointer)
BASALT_FORWARD(cudaHostRegister)
BASALT_FORWARD(cudaHostUnregister)
BASALT_FORWARD(cudaLaunchCooperativeKernel)
BASALT_FORWARD(cudaLaunchKernel)
BASALT_FORWARD(cudaLaunchKernelExC)
BASALT_FORWARD(cudaMalloc)
BASALT_FORWARD(cudaMemGetInfo)
BASALT_FORWARD(cudaMemcpy)
BASALT_FORWARD(cudaMemcpy2D)
BASALT_FORWARD(cudaMemcpy2DAsync)
BASALT_FORWARD(cudaMemcpy3DPeer)
BASALT_FORWARD(cudaMemcpy3DPeerAsync)
BASALT_FORWARD(cudaMemcpyAsync)
BASALT_FORWARD(cudaMemcpyPeer)
BASALT_FORWARD(cudaMemcpyPeerAsync)
BASALT_FORWARD(cudaMemsetAsync)
BASALT_FORWARD(cudaOccupancyMaxPotentialClusterSize)
BASALT_FORWARD(cudaPointerGetAttributes)
BASALT_FORWARD(cudaRuntimeGetVersion)
BASALT_FORWARD(cudaSetDevice)
BASALT_FORWARD(cudaStreamCreateWithFlags)
BASALT_FORWARD(cudaStreamCreateWithPriority)
BASALT_FORWARD(cudaStreamDestroy)
BASALT_FORWARD(cudaStreamQuery)
BASALT_FORWARD(cudaStreamSynchronize)
BASALT_FORWARD(cudaStreamWaitEvent)
