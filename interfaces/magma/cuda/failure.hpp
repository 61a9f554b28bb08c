#pragma once

#include <cuda_runtime_api.h>

#include "interfaces/magma/device.hpp"

namespace basalt::magma::device {

// The program's next cudaGetLastError must not see our failure.
inline Failure failure_of(cudaError_t status) {
  if (status == cudaSuccess) return nullptr;
  cudaGetLastError();
  return cudaGetErrorString(status);
}

}  // namespace basalt::magma::device
