// The CUDA runtime's devices, memory, streams, events and launches.
#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "owners.hpp"

namespace basalt::logical {
namespace {

std::array<std::array<std::atomic<bool>, max_gpus>, max_gpus> peer_enabled;

// CUDA itself then refuses a GPU that does not exist.
int real_gpu(int gpu) { return is_gpu(gpu) ? 0 : -1; }

std::size_t share_of(std::size_t bytes) { return bytes / gpu_count(); }

template <class Handle>
cudaError_t adopted(cudaError_t status, const Handle* made) {
  if (status == cudaSuccess) adopt(*made, current_gpu());
  return status;
}

void check_peer_copy(const char* call, const void* to, int to_gpu, const void* from, int from_gpu) {
  require_owner(call, "the target", owner_of_memory(to), to_gpu);
  require_owner(call, "the source", owner_of_memory(from), from_gpu);
}

cudaMemcpy3DPeerParms on_real_gpu(const char* call, cudaMemcpy3DPeerParms copy) {
  check_peer_copy(call, copy.dstPtr.ptr, copy.dstDevice, copy.srcPtr.ptr, copy.srcDevice);
  copy.dstDevice = real_gpu(copy.dstDevice);
  copy.srcDevice = real_gpu(copy.srcDevice);
  return copy;
}

// A kernel's parameters are not searched for pointers: stale padding in a struct looks like one.
void check_launch(const char* call, cudaStream_t stream) {
  require_owner(call, "the stream", owner_of_stream(stream), current_gpu());
}

}  // namespace

extern "C" {

cudaError_t cudaGetLastError() {
  const cudaError_t error = BASALT_REAL_QUERY(cudaGetLastError)();
  const cudaError_t own = std::exchange(own_last_error(), cudaSuccess);
  return error != cudaSuccess ? error : own;
}

cudaError_t cudaPeekAtLastError() {
  const cudaError_t error = BASALT_REAL_QUERY(cudaPeekAtLastError)();
  return error != cudaSuccess || InsideCuda::now() ? error : own_last_error();
}

cudaError_t cudaGetDeviceCount(int* count) {
  const cudaError_t status = BASALT_REAL_QUERY(cudaGetDeviceCount)(count);
  if (status == cudaSuccess && *count > 0) *count = gpu_count();
  return status;
}

cudaError_t cudaSetDevice(int gpu) {
  const cudaError_t status = BASALT_REAL_QUERY(cudaSetDevice)(real_gpu(gpu));
  if (status == cudaSuccess) start(current_gpu() = gpu);
  return status;
}

cudaError_t cudaGetDevice(int* gpu) {
  const cudaError_t status = BASALT_REAL_QUERY(cudaGetDevice)(gpu);
  if (status == cudaSuccess) *gpu = current_gpu();
  return status;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int gpu) {
  const cudaError_t status = BASALT_REAL_QUERY(cudaGetDeviceProperties)(properties, real_gpu(gpu));
  if (status == cudaSuccess) properties->totalGlobalMem = share_of(properties->totalGlobalMem);
  return status;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int gpu) {
  return BASALT_REAL_QUERY(cudaDeviceGetAttribute)(value, attribute, real_gpu(gpu));
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int gpu) {
  return BASALT_REAL_QUERY(cudaDeviceGetPCIBusId)(text, length, real_gpu(gpu));
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int gpu, int peer) {
  if (!is_gpu(gpu) || !is_gpu(peer)) return refuse(cudaErrorInvalidDevice);
  *can = gpu != peer && has_peer_access();
  return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  if (!is_gpu(peer) || peer == current_gpu()) return refuse(cudaErrorInvalidDevice);
  if (!has_peer_access()) return refuse(cudaErrorPeerAccessUnsupported);
  const bool was_enabled = peer_enabled.at(current_gpu()).at(peer).exchange(true);
  return was_enabled ? refuse(cudaErrorPeerAccessAlreadyEnabled) : cudaSuccess;
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  if (!is_gpu(peer)) return refuse(cudaErrorInvalidDevice);
  const bool was_enabled = peer_enabled.at(current_gpu()).at(peer).exchange(false);
  return was_enabled ? cudaSuccess : refuse(cudaErrorPeerAccessNotEnabled);
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  if (const cudaError_t error = BASALT_REAL(cudaMemGetInfo)(free, total)) return error;
  *total = share_of(*total);
  *free = std::min(*free, *total - reserved_bytes(current_gpu()));
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  static std::atomic<std::size_t> share = 0;
  if (share == 0) {
    std::size_t free = 0;
    std::size_t total = 0;
    if (const cudaError_t error = cudaMemGetInfo(&free, &total)) return error;
    share = total;
  }
  if (!reserve(current_gpu(), bytes, share)) return refuse(cudaErrorMemoryAllocation);
  const cudaError_t status = BASALT_REAL(cudaMalloc)(memory, bytes);
  if (status == cudaSuccess) {
    adopt_memory(*memory, bytes, current_gpu());
  } else {
    unreserve(current_gpu(), bytes);
  }
  return status;
}

// Records are dropped first, here and below: another thread may be given the same address at once.
cudaError_t cudaFree(void* memory) {
  disown_memory(memory);
  return BASALT_REAL(cudaFree)(memory);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  const cudaError_t status = BASALT_REAL_QUERY(cudaPointerGetAttributes)(attributes, pointer);
  if (status == cudaSuccess)
    attributes->device = owner_of_memory(pointer).value_or(attributes->device);
  return status;
}

// These four are here only to note that they start the current GPU.
cudaError_t cudaHostAlloc(void** memory, std::size_t bytes, unsigned flags) {
  return BASALT_REAL(cudaHostAlloc)(memory, bytes, flags);
}

cudaError_t cudaFreeHost(void* memory) { return BASALT_REAL(cudaFreeHost)(memory); }

cudaError_t cudaHostRegister(void* memory, std::size_t bytes, unsigned flags) {
  return BASALT_REAL(cudaHostRegister)(memory, bytes, flags);
}

cudaError_t cudaHostUnregister(void* memory) { return BASALT_REAL(cudaHostUnregister)(memory); }

// Other copies are left alone: with unified addresses, any GPU's stream may copy any GPU's memory.
cudaError_t cudaMemcpyPeer(void* to, int to_gpu, const void* from, int from_gpu,
                           std::size_t bytes) {
  check_peer_copy(__func__, to, to_gpu, from, from_gpu);
  return BASALT_REAL(cudaMemcpyPeer)(to, real_gpu(to_gpu), from, real_gpu(from_gpu), bytes);
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_gpu, const void* from, int from_gpu,
                                std::size_t bytes, cudaStream_t stream) {
  check_peer_copy(__func__, to, to_gpu, from, from_gpu);
  return BASALT_REAL(cudaMemcpyPeerAsync)(to, real_gpu(to_gpu), from, real_gpu(from_gpu), bytes,
                                          stream);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* copy) {
  const cudaMemcpy3DPeerParms mapped = on_real_gpu(__func__, *copy);
  return BASALT_REAL(cudaMemcpy3DPeer)(&mapped);
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* copy, cudaStream_t stream) {
  const cudaMemcpy3DPeerParms mapped = on_real_gpu(__func__, *copy);
  return BASALT_REAL(cudaMemcpy3DPeerAsync)(&mapped, stream);
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  require_owner(__func__, "the target", owner_of_memory(to), owner_of_stream(stream));
  return BASALT_REAL(cudaMemsetAsync)(to, value, bytes, stream);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return adopted(BASALT_REAL(cudaStreamCreate)(stream), stream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return adopted(BASALT_REAL(cudaStreamCreateWithFlags)(stream, flags), stream);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return adopted(BASALT_REAL(cudaStreamCreateWithPriority)(stream, flags, priority), stream);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  disown(stream);
  return BASALT_REAL(cudaStreamDestroy)(stream);
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return adopted(BASALT_REAL(cudaEventCreate)(event), event);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return adopted(BASALT_REAL(cudaEventCreateWithFlags)(event, flags), event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  disown(event);
  return BASALT_REAL(cudaEventDestroy)(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  require_owner(__func__, "the event", owner_of(event), owner_of_stream(stream));
  return BASALT_REAL(cudaEventRecord)(event, stream);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t first, cudaEvent_t second) {
  require_owner(__func__, "the second event", owner_of(second), owner_of(first));
  return BASALT_REAL(cudaEventElapsedTime)(milliseconds, first, second);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 blocks, dim3 threads, void** parameters,
                             std::size_t shared_bytes, cudaStream_t stream) {
  check_launch(__func__, stream);
  return BASALT_REAL(cudaLaunchKernel)(kernel, blocks, threads, parameters, shared_bytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 blocks, dim3 threads,
                                        void** parameters, std::size_t shared_bytes,
                                        cudaStream_t stream) {
  check_launch(__func__, stream);
  return BASALT_REAL(cudaLaunchCooperativeKernel)(kernel, blocks, threads, parameters, shared_bytes,
                                                  stream);
}

// What kernel<<<...>>> calls from CUDA 13 on.
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 blocks, dim3 threads, void** parameters,
                               std::size_t shared_bytes, cudaStream_t stream) {
  check_launch("a kernel launch", stream);
  return BASALT_REAL(__cudaLaunchKernel)(kernel, blocks, threads, parameters, shared_bytes, stream);
}

}  // extern "C"

}  // namespace basalt::logical
