// Turns the failures of CUDA and its libraries into exceptions.
#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace basalt::trials {

inline void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  throw std::runtime_error(std::string(call) + ": " + cudaGetErrorString(status));
}

// For cuBLAS and cuSOLVER, whose success is 0.
template <class Status>
void check(Status status, const char* call) {
  if (status == Status{}) return;
  throw std::runtime_error(std::string(call) + " returned status " + std::to_string(status));
}

}  // namespace basalt::trials

// Calls the one of prefix{S,D,C,Z}name that the precision's letter picks, and checks its status.
#define BASALT_CHECKED(precision, prefix, name, ...)         \
  check((precision) == 's'   ? prefix##S##name(__VA_ARGS__)  \
        : (precision) == 'd' ? prefix##D##name(__VA_ARGS__)  \
        : (precision) == 'c' ? prefix##C##name(__VA_ARGS__)  \
                             : prefix##Z##name(__VA_ARGS__), \
        #prefix " " #name)
