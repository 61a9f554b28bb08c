#include "runtime/components.hpp"

#include <cublas_v2.h>

#include "runtime/cuda/check.hpp"

namespace basalt::core {
namespace {

std::string cuda_release(int number) {
  return std::to_string(number / 1000) + '.' + std::to_string(number % 1000 / 10);
}

std::string cublas_part(libraryPropertyType part) {
  int number = 0;
  return cublasGetProperty(part, &number) == CUBLAS_STATUS_SUCCESS ? std::to_string(number) : "?";
}

}  // namespace

Versions accelerator_versions() {
  // Without a driver, the runtime may not answer.
  int runtime = CUDART_VERSION;
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess) cudaGetLastError();
  if (driver > 0 && cudaRuntimeGetVersion(&runtime) != cudaSuccess) cudaGetLastError();
  Versions versions{{"cuda", cuda_release(runtime)},
                    {"cublas", cublas_part(MAJOR_VERSION) + '.' + cublas_part(MINOR_VERSION) + '.' +
                                   cublas_part(PATCH_LEVEL)}};
  if (driver > 0) versions["cuda_driver"] = "for CUDA " + cuda_release(driver);
  return versions;
}

bool are_peers(int gpu, int other) {
  int there = 0;
  int back = 0;
  gpu::check(cudaDeviceCanAccessPeer(&there, gpu, other), "cudaDeviceCanAccessPeer");
  gpu::check(cudaDeviceCanAccessPeer(&back, other, gpu), "cudaDeviceCanAccessPeer");
  return there != 0 && back != 0;
}

}  // namespace basalt::core
