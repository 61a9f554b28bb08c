#include "runtime/memory/pool.hpp"

#include <sys/mman.h>

#include <atomic>
#include <bit>
#include <cstdlib>
#include <list>

#include "runtime/base/error.hpp"
#include "runtime/base/sync.hpp"
#include "runtime/device/locality.hpp"

namespace basalt::core {
namespace {

constexpr Index gpu_cache_share = 8;

// Of pinned memory, this is room for each GPU's staging buffers for a product's three arrays.
Index cache_bound(Device device) {
  if (device.is_gpu()) return device.info().memory / gpu_cache_share;
  return std::ssize(gpu_list(device.kind).gpus) * (Index{2} << 30);
}

class Cache {
 public:
  // Null if no such block is cached.
  Buffer reuse(Index bytes, int node = any_node) {
    const Lock lock(mutex_);
    const auto found = std::find_if(spare_.rbegin(), spare_.rend(), [&](const Spare& spare) {
      return spare.bytes == bytes && spare.node == node;
    });
    if (found == spare_.rend()) return nullptr;
    Buffer memory = found->memory;
    spare_.erase(std::next(found).base());
    cached_ -= bytes;
    in_use_ += bytes;
    return memory;
  }

  Buffer allocate(Device device, Index bytes, Index cap) {
    // Pinned memory is bounded while it is in use, too.
    cut_to(device, (device.is_gpu() ? cap : cache_bound(device)) - in_use() - bytes);
    Buffer memory = device.backend().allocate(device, bytes);
    if (memory == nullptr && cached() > 0) {
      cut_to(device, 0);
      memory = device.backend().allocate(device, bytes);
    }
    const Lock lock(mutex_);
    if (memory != nullptr) in_use_ += bytes;
    return memory;
  }

  // Frees nothing: StarPU calls this with spin locks held, and cudaFree waits for the GPU.
  void give_back(Buffer memory, Index bytes, int node) {
    const Lock lock(mutex_);
    spare_.push_back({memory, bytes, node});
    in_use_ -= bytes;
    cached_ += bytes;
  }

  // Blocks too large to keep go first, and then the oldest.
  void cut_to(Device device, Index bound) {
    std::list<Spare> doomed;
    {
      const Lock lock(mutex_);
      while (cached_ > std::max<Index>(bound, 0)) {
        auto victim = std::find_if(spare_.begin(), spare_.end(),
                                   [&](const Spare& spare) { return spare.bytes > bound; });
        if (victim == spare_.end()) victim = spare_.begin();
        cached_ -= victim->bytes;
        doomed.splice(doomed.end(), spare_, victim);
      }
    }
    for (const Spare& spare : doomed) device.backend().release(device, spare.memory);
  }

  Index in_use() {
    const Lock lock(mutex_);
    return in_use_;
  }
  [[nodiscard]] Index cached() const { return cached_; }

 private:
  struct Spare {
    Buffer memory;
    Index bytes;
    int node;  // of pinned memory that was put near a GPU
  };

  Mutex mutex_;
  std::list<Spare> spare_;
  Index in_use_ = 0;
  std::atomic<Index> cached_ = 0;
};

Cache& cache(Device device) { return immortal<PerDevice<Cache>>()[device]; }

template <class Bound>
void cut_caches(Bound bound) {
  for (const BackendKind kind : gpu_backends) {
    for (Device device{kind}; device.id < most_gpus; ++device.id) {
      if (cache(device).cached() > 0) cache(device).cut_to(device, bound(device));
    }
  }
}

void keep(Device device, Buffer memory, Index bytes, int node) noexcept {
  try {
    cache(device).give_back(memory, pool::rounded(bytes), node);
  } catch (const std::exception&) {
    device.backend().release(device, memory);
  }
}

[[noreturn]] void out_of(const std::string& kind, Index bytes) {
  throw Error(BASALT_ERROR_OUT_OF_MEMORY,
              "cannot allocate " + std::to_string(bytes) + " bytes of " + kind);
}

}  // namespace

Index pool::rounded(Index bytes) {
  const auto sixteenth = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(bytes)) / 16);
  return round_up(std::max<Index>(bytes, 1), std::clamp<Index>(sixteenth, 256, Index{2} << 20));
}

Buffer pool::take(Device device, Index bytes, Index cap) {
  Buffer memory = cache(device).reuse(rounded(bytes));
  return memory != nullptr ? memory : cache(device).allocate(device, rounded(bytes), cap);
}

void pool::give_back(Device device, Buffer memory, Index bytes) noexcept {
  keep(device, memory, bytes, any_node);
}

Index pool::bytes_in_use(Device device) { return cache(device).in_use(); }
Index pool::bytes_cached(Device device) { return cache(device).cached(); }

void pool::trim() noexcept { cut_caches(cache_bound); }

void pool::release_all() noexcept {
  cut_caches([](Device /*device*/) { return 0; });
}

Block try_pooled_block(Device device, Index bytes) {
  Buffer memory = pool::take(device, bytes);
  if (memory == nullptr) return nullptr;
  return {memory, [=](Buffer block) { pool::give_back(device, block, bytes); }};
}

Block pooled_block(Device device, Index bytes) {
  Block memory = try_pooled_block(device, bytes);
  if (!memory) out_of(device.is_gpu() ? "memory on " + device.name() : "pinned memory", bytes);
  return memory;
}

Block pinned_block_near(Device gpu, Index bytes) {
  const int node = node_near(gpu);
  const Device pinned = gpu.pinned_host();
  if (node == any_node) return pooled_block(pinned, bytes);
  const Index size = pool::rounded(bytes);
  Buffer memory = cache(pinned).reuse(size, node);
  if (memory == nullptr)
    run_near(gpu, [&] { memory = cache(pinned).allocate(pinned, size, unbounded); });
  if (memory == nullptr) out_of("pinned memory", bytes);
  return {memory, [=](Buffer block) { keep(pinned, block, bytes, node); }};
}

Block pageable_block(Index bytes) {
  Buffer memory = std::malloc(std::max<Index>(bytes, 1));
  if (memory == nullptr) out_of("host memory", bytes);
  return {memory, std::free};
}

Block mapped_block(Index bytes) {
  const Index size = std::max<Index>(bytes, 1);
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) out_of("host memory", bytes);
  return {memory, [size](void* mapped) { munmap(mapped, size); }};
}

}  // namespace basalt::core
