#include "runtime/cuda/copy_streams.hpp"

#include <map>

#include "runtime/accelerator.hpp"
#include "runtime/cuda/check.hpp"
#include "runtime/sync.hpp"

namespace basalt::core::gpu {
namespace {

struct IdleStreams {
  Mutex mutex;
  std::multimap<int, cudaStream_t> by_gpu;
};

void give_back(int gpu, cudaStream_t stream) noexcept {
  auto& idle = immortal<IdleStreams>();
  const Lock lock(idle.mutex);
  try {
    idle.by_gpu.emplace(gpu, stream);
  } catch (const std::bad_alloc&) {
    tolerate(cudaStreamDestroy(stream));
  }
}

}  // namespace

std::shared_ptr<CUstream_st> borrow_copy_stream() {
  int gpu = 0;
  check(cudaGetDevice(&gpu), "cudaGetDevice");
  auto& idle = immortal<IdleStreams>();
  Lock lock(idle.mutex);
  const auto found = idle.by_gpu.extract(gpu);
  lock.unlock();
  cudaStream_t stream = found.empty() ? nullptr : found.mapped();
  if (found.empty()) {
    check(cudaStreamCreateWithFlags(&stream, cudaStreamDefault), "cudaStreamCreateWithFlags");
  }
  return {stream, [gpu](cudaStream_t used) { give_back(gpu, used); }};
}

void release_copy_streams() {
  auto& idle = immortal<IdleStreams>();
  const Lock lock(idle.mutex);
  while (!idle.by_gpu.empty()) {
    const auto first = idle.by_gpu.extract(idle.by_gpu.begin());
    const accelerator::UseGpu use(first.key());
    tolerate(cudaStreamDestroy(first.mapped()));
  }
}

}  // namespace basalt::core::gpu
