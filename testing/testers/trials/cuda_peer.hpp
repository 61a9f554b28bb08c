// What the peers on cuSOLVER share.
#pragma once

#include <cublas_v2.h>
#include <cusolverDn.h>

#include "testing/support/gpu.hpp"
#include "testing/testers/trials/cuda_status.hpp"
#include "testing/testers/trials/machine.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::trials {

namespace gpu = support::gpu;

// Made once and kept until exit, as a program that calls cuSOLVER often would.
struct Handles {
  Handles() {
    check(cusolverDnCreate(&solver), "cusolverDnCreate");
    check(cusolverDnCreateParams(&params), "cusolverDnCreateParams");
    check(cublasCreate(&blas), "cublasCreate");
  }
  cusolverDnHandle_t solver = nullptr;
  cusolverDnParams_t params = nullptr;
  cublasHandle_t blas = nullptr;
};

inline const Handles& handles() {
  static const Handles made;
  return made;
}

inline cudaDataType data_type(const Problem& p) {
  if (p.is_complex()) return p.is_single() ? CUDA_C_32F : CUDA_C_64F;
  return p.is_single() ? CUDA_R_32F : CUDA_R_64F;
}

inline cublasOperation_t operation(char trans) {
  if (trans == 'N') return CUBLAS_OP_N;
  return trans == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
}

inline std::shared_ptr<void> on_gpu(Index bytes) {
  require_room(Memory::device, static_cast<double>(bytes));
  return support::allocate(Memory::device, bytes);
}

inline void copy(void* to, const void* from, Index bytes) {
  if (bytes > 0) gpu::copy(to, bytes, from, bytes, bytes, 1);
}

// Pins pageable memory for a while.
inline std::shared_ptr<void> registered(const Problem& problem, void* data, Index bytes) {
  if (problem.memory != Memory::pageable || bytes == 0) return nullptr;
  gpu::pin(data, bytes);
  return {data, gpu::unpin};
}

// For QR, LDL^T and the product.
std::unique_ptr<Solver> cusolver_for_others(const Problem& problem);

}  // namespace basalt::trials
