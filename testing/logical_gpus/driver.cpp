// The few functions of the CUDA driver that Basalt calls itself.
#include <cuda.h>
#include <dlfcn.h>

#include <array>
#include <vector>

#include "owners.hpp"

namespace basalt::logical {
namespace {

// A logical GPU's context is the address of its entry, which holds the real one.
std::array<CUcontext, max_gpus> contexts;
thread_local std::vector<int> covered_gpus;

CUcontext context_of(int gpu) { return reinterpret_cast<CUcontext>(&contexts.at(gpu)); }

// The runtime opens the driver privately, where RTLD_NEXT does not look. Null if there is none.
void* driver_function(const char* name) {
  static const bool is_global = dlsym(RTLD_NEXT, "cuPointerGetAttributes") != nullptr;
  if (is_global) return dlsym(RTLD_NEXT, name);
  static void* const driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
  return driver == nullptr ? nullptr : dlsym(driver, name);
}

// The emulator has no contexts, and then there is nothing to do.
template <class... Parameters, class... Arguments>
CUresult if_defined(CUresult (*like)(Parameters...), const char* name, Arguments... arguments) {
  void* function = driver_function(name);
  return function == nullptr ? CUDA_SUCCESS : real(like, function)(arguments...);
}

}  // namespace

#define BASALT_DRIVER(name, ...) if_defined(name, BASALT_QUOTE(name), __VA_ARGS__)

extern "C" {

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                CUdeviceptr pointer) {
  static void* const function = driver_function("cuPointerGetAttributes");
  if (function == nullptr) return CUDA_ERROR_NOT_INITIALIZED;
  const CUresult status =
      real(cuPointerGetAttributes, function)(count, attributes, values, pointer);
  const std::optional<int> owner = owner_of_memory(reinterpret_cast<const void*>(pointer));
  if (status != CUDA_SUCCESS || !owner || InsideCuda::now()) return status;
  for (unsigned i = 0; i < count; ++i) {
    if (attributes[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
      *static_cast<int*>(values[i]) = *owner;
  }
  return status;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice gpu) {
  if (!is_gpu(gpu)) return CUDA_ERROR_INVALID_DEVICE;
  start(gpu);
  *context = context_of(gpu);
  return BASALT_DRIVER(cuDevicePrimaryCtxRetain, &contexts.at(gpu), 0);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice gpu) {
  return is_gpu(gpu) ? BASALT_DRIVER(cuDevicePrimaryCtxRelease, 0) : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice gpu, unsigned* flags, int* active) {
  if (!is_gpu(gpu)) return CUDA_ERROR_INVALID_DEVICE;
  *flags = 0;
  *active = has_started(gpu);
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  int gpu = current_gpu();  // A context that the program made itself changes nothing.
  for (int candidate = 0; candidate < max_gpus; ++candidate) {
    if (context != context_of(candidate)) continue;
    gpu = candidate;
    context = contexts.at(gpu);
  }
  if (const CUresult error = BASALT_DRIVER(cuCtxPushCurrent, context)) return error;
  covered_gpus.push_back(std::exchange(current_gpu(), gpu));
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  if (covered_gpus.empty()) return CUDA_ERROR_INVALID_CONTEXT;
  if (context != nullptr) *context = context_of(current_gpu());
  current_gpu() = covered_gpus.back();
  covered_gpus.pop_back();
  CUcontext popped = nullptr;
  return BASALT_DRIVER(cuCtxPopCurrent, &popped);
}

}  // extern "C"
}  // namespace basalt::logical
