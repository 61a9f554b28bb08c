// The GPU memory granted to one call. StarPU retries a failed allocation forever, so calls agree
// on their shares beforehand, and none can starve another.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "runtime/memory_pool.hpp"
#include "runtime/settings.hpp"

namespace basalt::core {

class Allowance {
 public:
  // Asks for `wanted` bytes on each GPU. While there is less and other calls hold some, it waits;
  // then it takes what there is.
  Allowance(const std::vector<int>& gpus, Index wanted, Index cap);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance();

  [[nodiscard]] Index unspent(int gpu) const { return granted_.at(gpu) - spent_.at(gpu); }

  // Null when the grant or the GPU is exhausted.
  std::byte* take(int gpu, Index bytes);
  void give_back(int gpu, std::byte* memory, Index bytes) noexcept;

  // Memory that stays spent for the rest of the call, and may outlive it. Empty on failure.
  Block take_block(int gpu, Index bytes);

 private:
  Index cap_;
  std::array<Index, most_gpus> granted_{};
  std::array<std::atomic<Index>, most_gpus> spent_{};
};

}  // namespace basalt::core
