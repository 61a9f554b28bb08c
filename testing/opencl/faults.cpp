#include "testing/opencl/faults.hpp"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string>

namespace basalt::opencl_faults {

Faults faults;

namespace {

cl_icd_dispatch driver;
cl_icd_dispatch layer;

bool strikes(Countdown& countdown) { return countdown >= 0 && countdown-- == 0; }

cl_int device_info(cl_device_id device, cl_device_info name, std::size_t size, void* value,
                   std::size_t* used) {
  const cl_int status = driver.clGetDeviceInfo(device, name, size, value, used);
  if (status != CL_SUCCESS || value == nullptr) return status;
  if (name == CL_DEVICE_EXTENSIONS && faults.hides_doubles) {
    if (char* found = std::strstr(static_cast<char*>(value), "fp64")) *found = 'x';
  }
  if (name == CL_DEVICE_SINGLE_FP_CONFIG && faults.hides_subnormals)
    *static_cast<cl_device_fp_config*>(value) &= ~CL_FP_DENORM;
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && faults.largest_buffer > 0)
    *static_cast<cl_ulong*>(value) = faults.largest_buffer;
  return status;
}

template <auto function>
auto failing_copy() {
  return [](auto... arguments) -> cl_int {
    return strikes(faults.copy) ? CL_OUT_OF_RESOURCES : (driver.*function)(arguments...);
  };
}

void install() {
  layer.clGetDeviceInfo = device_info;
  layer.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type type, auto... rest) {
    return driver.clGetDeviceIDs(platform, faults.poses_as_gpus ? CL_DEVICE_TYPE_ALL : type,
                                 rest...);
  };
  layer.clCreateBuffer = [](cl_context context, cl_mem_flags flags, std::size_t bytes, void* memory,
                            cl_int* status) -> cl_mem {
    if (!strikes(faults.allocation))
      return driver.clCreateBuffer(context, flags, bytes, memory, status);
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  };
  layer.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** texts,
                                       const std::size_t* lengths, cl_int* status) {
    const char* broken = "__kernel void broken() { no such statement; }";
    if (faults.fails_builds)
      return driver.clCreateProgramWithSource(context, 1, &broken, nullptr, status);
    if (const char* product = std::strstr(texts[0], "c - a * b"); product && faults.miscompiles) {
      std::string wrong = texts[0];
      wrong.at(product - texts[0] + 2) = '+';
      const char* text = wrong.c_str();
      return driver.clCreateProgramWithSource(context, 1, &text, nullptr, status);
    }
    faults.programs_from_source += std::strstr(texts[0], "PANEL_WIDTH") != nullptr ? 1 : 0;
    return driver.clCreateProgramWithSource(context, count, texts, lengths, status);
  };
  layer.clEnqueueNDRangeKernel = [](auto... arguments) -> cl_int {
    ++faults.launches;
    return strikes(faults.launch) ? CL_OUT_OF_RESOURCES
                                  : driver.clEnqueueNDRangeKernel(arguments...);
  };
  layer.clEnqueueReadBuffer = failing_copy<&cl_icd_dispatch::clEnqueueReadBuffer>();
  layer.clEnqueueCopyBuffer = failing_copy<&cl_icd_dispatch::clEnqueueCopyBuffer>();
  layer.clEnqueueReadBufferRect = failing_copy<&cl_icd_dispatch::clEnqueueReadBufferRect>();
  layer.clEnqueueWriteBufferRect = failing_copy<&cl_icd_dispatch::clEnqueueWriteBufferRect>();
  layer.clEnqueueCopyBufferRect = failing_copy<&cl_icd_dispatch::clEnqueueCopyBufferRect>();
}

}  // namespace
}  // namespace basalt::opencl_faults

using namespace basalt::opencl_faults;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names are not ours
extern "C" cl_int clGetLayerInfo(cl_layer_info name, std::size_t /*size*/, void* value,
                                 std::size_t* /*used*/) {
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

extern "C" cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* own_count,
                              const cl_icd_dispatch** own) {
  *own_count = std::min<cl_uint>(count, sizeof driver / sizeof(void*));
  std::memcpy(&driver, target, *own_count * sizeof(void*));
  layer = driver;
  install();
  *own = &layer;
  return CL_SUCCESS;
}

extern "C" int access(const char* path, int mode) noexcept {
  if (std::string_view(path).starts_with("/dev/nvidia")) return -1;  // They are another maker's.
  if (std::string_view(path).starts_with("/dev/")) return faults.poses_as_gpus ? 0 : -1;
  return faccessat(AT_FDCWD, path, mode, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
