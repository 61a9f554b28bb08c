#include "runtime/allowance.hpp"

#include <algorithm>

#include "runtime/accelerator.hpp"
#include "runtime/sync.hpp"

namespace basalt::core {
namespace {

struct Ledger {
  Mutex mutex;
  Condition released;
  std::vector<const Allowance*> open;
};

// Left for cuBLAS's workspaces and for kernels, which are loaded on first use.
Index margin(int gpu) {
  return std::clamp<Index>(accelerator::census().gpus[gpu].memory / 64, Index{384} << 20,
                           Index{1} << 30);
}

Index available(const Ledger& ledger, int gpu, Index cap) {
  Index bytes = std::min(
      cap - pool::bytes_in_use(gpu),
      std::max<Index>(accelerator::free_memory(gpu) - margin(gpu), 0) + pool::bytes_cached(gpu));
  for (const Allowance* other : ledger.open) bytes -= other->unspent(gpu);
  return std::max<Index>(bytes, 0);
}

}  // namespace

Allowance::Allowance(const std::vector<int>& gpus, Index wanted, Index cap) : cap_(cap) {
  if (gpus.empty()) return;
  auto& ledger = immortal<Ledger>();
  Lock lock(ledger.mutex);
  ledger.released.wait(lock, [&] {
    bool satisfied = true;
    for (const int gpu : gpus) {
      granted_.at(gpu) = std::min(wanted, available(ledger, gpu, cap));
      const bool shared =
          std::any_of(ledger.open.begin(), ledger.open.end(),
                      [&](const Allowance* other) { return other->granted_.at(gpu) > 0; });
      if (granted_.at(gpu) < wanted && shared) satisfied = false;
    }
    return satisfied;
  });
  ledger.open.push_back(this);
}

Allowance::~Allowance() {
  auto& ledger = immortal<Ledger>();
  const Lock lock(ledger.mutex);
  if (std::erase(ledger.open, this) == 0) return;
  if (ledger.open.empty()) pool::trim();
  ledger.released.notify_all();
}

std::byte* Allowance::take(int gpu, Index bytes) {
  const Index size = pool::rounded(bytes);
  auto& spent = spent_.at(gpu);
  std::byte* memory = nullptr;
  if (spent.fetch_add(size) + size <= granted_.at(gpu)) memory = pool::take(gpu, bytes, cap_);
  if (memory == nullptr) spent -= size;
  return memory;
}

void Allowance::give_back(int gpu, std::byte* memory, Index bytes) noexcept {
  pool::give_back(gpu, memory, bytes);
  spent_[gpu] -= pool::rounded(bytes);
}

Block Allowance::take_block(int gpu, Index bytes) {
  std::byte* memory = take(gpu, bytes);
  if (memory == nullptr) return nullptr;
  return {memory, [=](std::byte* block) { pool::give_back(gpu, block, bytes); }};
}

}  // namespace basalt::core
