// NVIDIA's GPUs, through the CUDA runtime.
#include "runtime/device/backend.hpp"

#include <starpu.h>

#include <atomic>

#include "backends/cuda/check.hpp"
#include "backends/cuda/copy_streams.hpp"
#include "backends/cuda/driver.hpp"
#include "backends/cuda/kernels.hpp"
#include "backends/cuda/queue.hpp"
#include "runtime/platform/exit.hpp"
#include "runtime/platform/machine.hpp"

namespace basalt::core {
namespace gpu {
namespace {

GpuList find_gpus() {
  const GpuStart start;
  GpuList list;
  try {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorNoDevice || (status != cudaSuccess && !has_nvidia_hardware())) {
      cudaGetLastError();
      return list;
    }
    check(status, "starting CUDA");
    for (int gpu = 0; gpu < count; ++gpu) {
      cudaDeviceProp properties{};
      check(cudaGetDeviceProperties(&properties, gpu), "cudaGetDeviceProperties");
      // Only the driver promises a MIG slice's own UUID.
      if (driver().uuid != nullptr) driver().uuid(&properties.uuid, gpu);
      list.gpus.push_back({properties.name,
                           static_cast<Index>(properties.totalGlobalMem),
                           {properties.pciDomainID, properties.pciBusID, properties.pciDeviceID},
                           std::to_array(properties.uuid.bytes)});
    }
  } catch (const Error& error) {
    return {{}, error.what()};
  }
  return list;
}

Device or_any_gpu(Device device) { return device.is_gpu() ? device : cuda_gpu(any_started()); }

// Returns whether the call succeeded. A GPU that cannot be made current has lost all it had.
template <class Call>
bool try_on(Device device, Call call) noexcept {
  try {
    const CurrentDevice current(or_any_gpu(device));
    const cudaError_t status = call();
    tolerate(status);
    return status == cudaSuccess;
  } catch (const std::exception&) {
    return false;
  }
}

std::string release_of(int number) {
  return std::to_string(number / 1000) + '.' + std::to_string(number % 1000 / 10);
}

std::string cublas_release() {
  std::string release;
  for (const libraryPropertyType part : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
    int number = 0;
    if (cublasGetProperty(part, &number) != CUBLAS_STATUS_SUCCESS) return "not loaded";
    if (!release.empty()) release += '.';
    release += std::to_string(number);
  }
  return release;
}

class CudaBackend final : public Backend {
 public:
  const GpuList& list() override {
    static const GpuList& found = *new GpuList(find_gpus());
    return found;
  }

  Versions versions() override {
    // Without a driver, the runtime may not answer.
    int runtime = CUDART_VERSION;
    int driver = 0;
    tolerate(cudaDriverGetVersion(&driver));
    if (driver > 0) tolerate(cudaRuntimeGetVersion(&runtime));
    Versions found{{"cuda", release_of(runtime)}, {"cublas", cublas_release()}};
    if (driver > 0) found["cuda_driver"] = "for CUDA " + release_of(driver);
    return found;
  }

  bool are_peers(Device gpu, Device other) override {
    int there = 0;
    int back = 0;
    check(cudaDeviceCanAccessPeer(&there, gpu.id, other.id), "cudaDeviceCanAccessPeer");
    check(cudaDeviceCanAccessPeer(&back, other.id, gpu.id), "cudaDeviceCanAccessPeer");
    return there != 0 && back != 0;
  }

  Context enter(Device gpu) override { return enter_context(gpu.id); }
  void leave(Context before) noexcept override { leave_context(before); }

  Location locate(const void* pointer) override { return gpu::locate(pointer); }

  Index free_memory(Device gpu) override {
    const CurrentDevice current(gpu);
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
    return static_cast<Index>(free);
  }

  Buffer allocate(Device device, Index bytes) override {
    void* memory = nullptr;
    const CurrentDevice current(or_any_gpu(device));
    const cudaError_t status =
        device.is_gpu()
            ? cudaMalloc(&memory, bytes)
            : cudaHostAlloc(&memory, bytes, cudaHostAllocPortable | cudaHostAllocMapped);
    if (status == cudaErrorMemoryAllocation) return tolerate(status), nullptr;
    check(status, device.is_gpu() ? "cudaMalloc" : "cudaHostAlloc");
    return memory;
  }

  void release(Device device, Buffer memory) noexcept override {
    try_on(device, [&] { return device.is_gpu() ? cudaFree(memory) : cudaFreeHost(memory); });
  }
  bool pin(void* first, Index bytes) noexcept override {
    return try_on(host, [&] { return cudaHostRegister(first, bytes, cudaHostRegisterPortable); });
  }
  void unpin(void* first) noexcept override {
    try_on(host, [&] { return cudaHostUnregister(first); });
  }

  void start_copy(const View& from, const View& to, Stream waiting) override {
    gpu::start_copy(from, to, static_cast<cudaStream_t>(waiting));
  }
  void copy_and_wait(const View& from, const View& to) override { gpu::copy_and_wait(from, to); }

  Stream worker_stream() override { return starpu_cuda_get_local_stream(); }
  void wait_for_stream(Stream stream) override { wait_for(static_cast<cudaStream_t>(stream)); }
  void wait_for_default_stream(Device gpu) override { wait_for_default_streams(gpu.id); }

  Event record_event(Stream stream) override {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "cudaEventCreate");
    const cudaError_t status = cudaEventRecord(event, static_cast<cudaStream_t>(stream));
    if (status != cudaSuccess) release_event(event);
    check(status, "cudaEventRecord");
    return event;
  }

  double seconds_between(Event earlier, Event later) override {
    const CurrentDevice current(or_any_gpu(host));
    float milliseconds = 0;
    for (Event event : {earlier, later})
      check(cudaEventSynchronize(static_cast<cudaEvent_t>(event)), "cudaEventSynchronize");
    check(cudaEventElapsedTime(&milliseconds, static_cast<cudaEvent_t>(earlier),
                               static_cast<cudaEvent_t>(later)),
          "cudaEventElapsedTime");
    return milliseconds / 1e3;
  }

  void release_event(Event event) noexcept override {
    try_on(host, [&] { return cudaEventDestroy(static_cast<cudaEvent_t>(event)); });
  }

  std::unique_ptr<Kernels> kernels(Device gpu, Precision precision, const Worker* worker) override {
    return make_kernels(gpu.id, precision, worker);
  }
  void release_caches() override {
    release_idle_queues();
    release_copy_streams();
  }
};

}  // namespace
}  // namespace gpu

Backend* cuda_backend() { return &immortal<gpu::CudaBackend>(); }

}  // namespace basalt::core
