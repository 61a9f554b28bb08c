#include "runtime/memory_pool.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <list>

#include "runtime/accelerator.hpp"
#include "runtime/error.hpp"
#include "runtime/locality.hpp"
#include "runtime/settings.hpp"
#include "runtime/sync.hpp"

namespace basalt::core {
namespace {

constexpr Index gpu_cache_share = 8;

// Room for each GPU's staging buffers.
Index pinned_cache_bound() { return std::ssize(accelerator::census().gpus) * (Index{1} << 30); }

class Shelf {
 public:
  // Null if no such block is cached.
  std::byte* reuse(Index bytes, int node = any_node) {
    const Lock lock(mutex_);
    const auto found = std::find_if(spare_.rbegin(), spare_.rend(), [&](const Spare& spare) {
      return spare.bytes == bytes && spare.node == node;
    });
    if (found == spare_.rend()) return nullptr;
    std::byte* memory = found->memory;
    spare_.erase(std::next(found).base());
    cached_ -= bytes;
    in_use_ += bytes;
    return memory;
  }

  std::byte* allocate(int place, Index bytes, Index cap) {
    // Pinned memory is bounded while it is in use, too.
    cut_to(place, (place == host ? pinned_cache_bound() : cap) - in_use() - bytes);
    void* memory = accelerator::allocate(place, bytes);
    if (memory == nullptr && cached() > 0) {
      cut_to(place, 0);
      memory = accelerator::allocate(place, bytes);
    }
    const Lock lock(mutex_);
    if (memory != nullptr) in_use_ += bytes;
    return static_cast<std::byte*>(memory);
  }

  // Frees nothing: StarPU calls this with spin locks held, and cudaFree waits for the GPU.
  void give_back(std::byte* memory, Index bytes, int node) {
    const Lock lock(mutex_);
    spare_.push_back({memory, bytes, node});
    in_use_ -= bytes;
    cached_ += bytes;
  }

  // Blocks too large to keep go first, and then the oldest.
  void cut_to(int place, Index bound) {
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
    for (const Spare& spare : doomed) accelerator::release(place, spare.memory);
  }

  Index in_use() {
    const Lock lock(mutex_);
    return in_use_;
  }
  Index cached() {
    const Lock lock(mutex_);
    return cached_;
  }

 private:
  struct Spare {
    std::byte* memory;
    Index bytes;
    int node;  // of pinned memory that was put near a GPU
  };

  Mutex mutex_;
  std::list<Spare> spare_;
  Index in_use_ = 0;
  Index cached_ = 0;
};

Shelf& shelf(int place) { return immortal<std::array<Shelf, most_gpus + 1>>().at(place - host); }

void shelve(int place, std::byte* memory, Index bytes, int node) noexcept {
  try {
    shelf(place).give_back(memory, pool::rounded(bytes), node);
  } catch (const std::exception&) {
    accelerator::release(place, memory);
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

std::byte* pool::take(int place, Index bytes, Index cap) {
  std::byte* memory = shelf(place).reuse(rounded(bytes));
  return memory != nullptr ? memory : shelf(place).allocate(place, rounded(bytes), cap);
}

void pool::give_back(int place, std::byte* memory, Index bytes) noexcept {
  shelve(place, memory, bytes, any_node);
}

Index pool::bytes_in_use(int place) { return shelf(place).in_use(); }
Index pool::bytes_cached(int place) { return shelf(place).cached(); }

void pool::trim() noexcept {
  if (shelf(host).cached() > 0) shelf(host).cut_to(host, pinned_cache_bound());
  for (int gpu = 0; gpu < most_gpus; ++gpu) {
    if (shelf(gpu).cached() == 0) continue;
    shelf(gpu).cut_to(gpu, accelerator::census().gpus[gpu].memory / gpu_cache_share);
  }
}

void pool::release_all() noexcept {
  for (int place = host; place < most_gpus; ++place) shelf(place).cut_to(place, 0);
}

Block pooled_block(int place, Index bytes) {
  std::byte* memory = pool::take(place, bytes);
  if (memory == nullptr) {
    out_of(place == host ? "pinned memory" : "memory on GPU " + std::to_string(place), bytes);
  }
  return {memory, [=](std::byte* block) { pool::give_back(place, block, bytes); }};
}

Block pinned_block_near(int gpu, Index bytes) {
  const int node = node_near(gpu);
  if (node == any_node) return pooled_block(host, bytes);
  const Index size = pool::rounded(bytes);
  std::byte* memory = shelf(host).reuse(size, node);
  if (memory == nullptr)
    run_near(gpu, [&] { memory = shelf(host).allocate(host, size, unbounded); });
  if (memory == nullptr) out_of("pinned memory", bytes);
  return {memory, [=](std::byte* block) { shelve(host, block, bytes, node); }};
}

Block pageable_block(Index bytes) {
  void* memory = std::malloc(std::max<Index>(bytes, 1));
  if (memory == nullptr) out_of("host memory", bytes);
  return {static_cast<std::byte*>(memory), std::free};
}

}  // namespace basalt::core
