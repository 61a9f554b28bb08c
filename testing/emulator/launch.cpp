// Kernel launches, and the limits that a GPU sets on them.
#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <mutex>

#include "fibers.hpp"
#include "machine.hpp"
#include "memory.hpp"

namespace basalt::emulator {
namespace {

struct Kernel {
  KernelCaller caller = nullptr;
  std::array<std::size_t, max_devices> opted_in_bytes{};

  std::size_t shared_limit() const {
    const std::size_t opted_in = opted_in_bytes.at(current_device());
    return opted_in > 0 ? opted_in : default_shared_bytes;
  }
};

struct Kernels {
  std::mutex mutex;
  std::map<const void*, Kernel> by_address;
};

// Never destroyed: workers may still call while the process exits.
Kernels& kernels() {
  static auto* const all = new Kernels;
  return *all;
}

template <class Use>
auto with_kernel(const void* address, Use use) {
  const std::lock_guard lock(kernels().mutex);
  return use(kernels().by_address[address]);
}

Kernel kernel_at(const void* address) {
  return with_kernel(address, [](const Kernel& kernel) { return kernel; });
}

int resident_blocks(unsigned threads, std::size_t shared_bytes) {
  const std::size_t by_memory = opt_in_shared_bytes / std::max<std::size_t>(shared_bytes, 1);
  return std::min<int>({max_multiprocessor_blocks,
                        static_cast<int>(max_multiprocessor_threads / threads),
                        static_cast<int>(by_memory)});
}

cudaError_t launch(const void* address, dim3 blocks, dim3 threads, void** parameters,
                   std::size_t shared_bytes, cudaStream_t stream, bool cooperative) {
  static CallCounter launches;
  if (const cudaError_t error = enter_context()) return error;
  const Kernel kernel = kernel_at(address);
  if (kernel.caller == nullptr) return refuse(cudaErrorInvalidDeviceFunction);
  if (device_of(stream) != current_device())
    misuse("a kernel for GPU %d is put on a stream of GPU %d", current_device(), device_of(stream));
  if (std::min({blocks.x, blocks.y, blocks.z, threads.x}) == 0 || blocks.x > INT_MAX ||
      std::max(blocks.y, blocks.z) > 65535 || threads.x > max_block_threads)
    return refuse(cudaErrorInvalidConfiguration);
  if (shared_bytes > kernel.shared_limit()) return refuse(cudaErrorInvalidValue);
  const std::size_t room = resident_blocks(threads.x, shared_bytes) * settings().multiprocessors;
  if (cooperative && std::size_t{blocks.x} * blocks.y * blocks.z > room)
    return refuse(cudaErrorCooperativeLaunchTooLarge);

  // A fault shows in later calls, not in its launch.
  if (launches.is_call(settings().failing_launch)) {
    break_current_device();
    return cudaSuccess;
  }
  const DeviceAccess access(current_device());
  run_on_fibers(
      {kernel.caller, address, parameters[0], blocks, threads.x, shared_bytes, cooperative});
  return cudaSuccess;
}

}  // namespace

void declare_kernel(const void* address, KernelCaller caller) {
  with_kernel(address, [=](Kernel& kernel) { kernel.caller = caller; });
}

extern "C" {

cudaError_t cudaLaunchKernel(const void* kernel, dim3 blocks, dim3 threads, void** parameters,
                             std::size_t shared_bytes, cudaStream_t stream) {
  return launch(kernel, blocks, threads, parameters, shared_bytes, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 blocks, dim3 threads,
                                        void** parameters, std::size_t shared_bytes,
                                        cudaStream_t stream) {
  return launch(kernel, blocks, threads, parameters, shared_bytes, stream, true);
}

cudaError_t cudaFuncSetAttribute(const void* address, cudaFuncAttribute attribute, int value) {
  if (const cudaError_t error = enter_context()) return error;
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) return cudaSuccess;
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
    misuse("function attribute %d is not emulated", attribute);
  if (static_cast<std::size_t>(value) > opt_in_shared_bytes) return refuse(cudaErrorInvalidValue);
  with_kernel(address, [=](Kernel& kernel) { kernel.opted_in_bytes.at(current_device()) = value; });
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* address,
                                                          int threads, std::size_t shared_bytes) {
  if (const cudaError_t error = enter_context()) return error;
  if (threads <= 0) return refuse(cudaErrorInvalidValue);
  const bool fits = static_cast<unsigned>(threads) <= max_block_threads &&
                    shared_bytes <= kernel_at(address).shared_limit();
  *blocks = fits ? resident_blocks(threads, shared_bytes) : 0;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* address,
                                                                   int threads,
                                                                   std::size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, address, threads, shared_bytes);
}

}  // extern "C"
}  // namespace basalt::emulator
