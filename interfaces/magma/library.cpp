// Start and end, devices, clocks and messages.
#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "basalt/basalt.h"
#include "interfaces/magma/common.hpp"

using namespace basalt::magma;

magma_int_t magma_init() {
  ++initializations;
  return MAGMA_SUCCESS;
}

// The workers stay, asleep: some programs start and end MAGMA around every solve.
magma_int_t magma_finalize() {
  int before = initializations;
  do {
    if (before == 0) return MAGMA_ERR_NOT_INITIALIZED;
  } while (!initializations.compare_exchange_weak(before, before - 1));
  return before > 1 || basalt_release_memory() == 0 ? MAGMA_SUCCESS : MAGMA_ERR_UNEXPECTED;
}

void magma_version(magma_int_t* major, magma_int_t* minor, magma_int_t* micro) {
  if (major != nullptr) *major = MAGMA_VERSION_MAJOR;
  if (minor != nullptr) *minor = MAGMA_VERSION_MINOR;
  if (micro != nullptr) *micro = MAGMA_VERSION_MICRO;
}

void magma_print_environment() {
  std::printf("%% Basalt %s, with the interface of MAGMA %d.%d and %zu-bit magma_int_t\n",
              basalt_version(), MAGMA_VERSION_MAJOR, MAGMA_VERSION_MINOR, 8 * sizeof(magma_int_t));
  basalt_report* report = basalt_report_create();
  if (basalt_query(nullptr, report) != 0) std::printf("%% %s\n", basalt_last_error());
  for (int64_t i = 1; i < basalt_report_device_count(report); ++i) {
    std::printf("%% device %d: %s, %.0f MiB\n",
                static_cast<int>(basalt_report_device_gpu(report, i)),
                basalt_report_device_name(report, i),
                static_cast<double>(basalt_report_device_memory(report, i)) / (1 << 20));
  }
  if (!has_gpu()) std::printf("%% no GPU: device memory is host memory, and the cores compute\n");
  basalt_report_destroy(report);
}

const char* magma_strerror(magma_int_t code) {
  static constexpr const char* texts[] = {"unknown error",
                                          "not initialized",
                                          "already initialized",
                                          "not supported",
                                          "illegal value",
                                          "not found",
                                          "out of memory",
                                          "past an internal limit",
                                          "not allocated",
                                          "file system error",
                                          "unexpected failure",
                                          "sequence flushed",
                                          "out of host memory",
                                          "out of device memory",
                                          "CUDA stream error",
                                          "invalid pointer",
                                          "unknown error",
                                          "not implemented",
                                          "NaN met"};
  if (code == MAGMA_SUCCESS) return "success";
  if (code > 0) return "the matrix is singular, or not positive definite";
  if (code > MAGMA_ERR) return "invalid argument";
  return texts[code >= MAGMA_ERR_NAN ? MAGMA_ERR - code : 0];
}

double magma_wtime() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double magma_sync_wtime(magma_queue_t queue) {
  magma_queue_sync(queue);
  return magma_wtime();
}

magma_int_t magma_num_gpus() {
  const char* text = std::getenv("MAGMA_NUM_GPUS");
  if (text == nullptr || *text == '\0') return 1;
  const long wanted = std::strtol(text, nullptr, 10);
  const long count = std::clamp<long>(wanted, 1, std::clamp(device::gpu_count(), 1, MagmaMaxGPUs));
  static std::atomic<bool> has_warned = false;
  if (count != wanted && !has_warned.exchange(true))
    std::fprintf(stderr, "MAGMA_NUM_GPUS is '%s'; %ld is used in its place\n", text, count);
  return static_cast<magma_int_t>(count);
}

void magma_getdevices(magma_device_t* devices, magma_int_t size, magma_int_t* count) {
  *count = std::min<magma_int_t>(device::gpu_count(), std::max<magma_int_t>(size, 0));
  for (magma_int_t gpu = 0; gpu < *count; ++gpu) devices[gpu] = gpu;
}

void magma_getdevice(magma_device_t* device) { *device = has_gpu() ? device::current_gpu() : 0; }

void magma_setdevice(magma_device_t device) {
  if (has_gpu()) succeeded(__func__, device::choose_gpu(static_cast<int>(device)));
}
