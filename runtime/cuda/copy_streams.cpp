#include "runtime/cuda/copy_streams.hpp"

#include <map>
#include <utility>

#include "runtime/accelerator.hpp"
#include "runtime/cuda/check.hpp"
#include "runtime/sync.hpp"

namespace basalt::core::gpu {
namespace {

using Use = std::pair<int, Copier>;  // a GPU, and who copies there

struct IdleStreams {
  Mutex mutex;
  std::multimap<Use, cudaStream_t> by_use;
};

cudaStream_t create_stream(Copier copier) {
  cudaStream_t stream = nullptr;
  if (copier == Copier::caller) {
    check(cudaStreamCreateWithFlags(&stream, cudaStreamDefault), "cudaStreamCreateWithFlags");
    return stream;
  }
  // A copy within a GPU is a kernel. At ordinary priority it would wait for a whole product.
  int lowest = 0;
  int highest = 0;
  check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "cudaDeviceGetStreamPriorityRange");
  check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, (lowest + highest) / 2),
        "cudaStreamCreateWithPriority");
  return stream;
}

void give_back(const Use& use, cudaStream_t stream) noexcept {
  auto& idle = immortal<IdleStreams>();
  const Lock lock(idle.mutex);
  try {
    idle.by_use.emplace(use, stream);
  } catch (const std::bad_alloc&) {
    tolerate(cudaStreamDestroy(stream));
  }
}

}  // namespace

std::shared_ptr<CUstream_st> borrow_copy_stream(Copier copier) {
  int gpu = 0;
  check(cudaGetDevice(&gpu), "cudaGetDevice");
  const Use use{gpu, copier};
  auto& idle = immortal<IdleStreams>();
  Lock lock(idle.mutex);
  const auto found = idle.by_use.extract(use);
  lock.unlock();
  return {found.empty() ? create_stream(copier) : found.mapped(),
          [use](cudaStream_t used) { give_back(use, used); }};
}

void release_copy_streams() {
  auto& idle = immortal<IdleStreams>();
  const Lock lock(idle.mutex);
  while (!idle.by_use.empty()) {
    const auto first = idle.by_use.extract(idle.by_use.begin());
    const accelerator::UseGpu use(first.key().first);
    tolerate(cudaStreamDestroy(first.mapped()));
  }
}

}  // namespace basalt::core::gpu
