// A stream with all that kernels need on it. Queues are lent out, and kept for the next task.
#pragma once

#include <cublas_v2.h>

#include <memory>
#include <vector>

#include "backends/cuda/kernels/launchers.hpp"
#include "backends/cuda/large_product.hpp"

namespace basalt::core::gpu {

void check(cublasStatus_t status, const char* action);

class Queue {
 public:
  enum class Priority {
    highest,
    raised,
    borrowed,  // no stream of its own: see attach()
  };

  Queue(int gpu, Priority priority);

  // Enqueues on another's stream from now on.
  void attach(cudaStream_t stream);
  // Makes `other` wait for what is enqueued here so far.
  void hand_over(cudaStream_t other);
  // The other way round.
  void wait_for(cudaStream_t other);

  [[nodiscard]] cudaStream_t stream() const { return target_.stream; }
  [[nodiscard]] Target target(Precision precision) const;
  cublasHandle_t blas();
  LargeProducts& large_products() { return large_products_; }
  Mailbox& mailbox();
  // Room for the moves of one panel leaf.
  RowMove* leaf_moves();
  // These two are valid until their next call.
  Strip strip(const TileView& columns);
  std::byte* scratch(std::size_t bytes);
  // Pinned memory. The first lasts until the work that is enqueued next has ended, and the second
  // until its next call.
  std::byte* stage(std::size_t bytes);
  std::byte* notes(std::size_t bytes);

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  static Owned<void> allocate(std::size_t bytes);

  struct Pinned {
    Owned<void> memory{nullptr, nullptr};
    std::size_t capacity = 0;
    std::byte* at_least(std::size_t bytes);
  };

  Target target_{};
  LargeProducts large_products_;
  Owned<CUstream_st> own_stream_{nullptr, nullptr};
  Owned<CUevent_st> event_{nullptr, nullptr};
  Owned<cublasContext> blas_{nullptr, nullptr};
  Owned<void> panel_memory_{nullptr, nullptr};
  Owned<void> table_{nullptr, nullptr};
  Owned<void> scratch_{nullptr, nullptr};
  std::size_t scratch_bytes_ = 0;
  Pinned stage_;
  std::size_t staged_bytes_ = 0;
  Pinned notes_;
  Mailbox mailbox_{};
  std::size_t table_capacity_ = 0;
};

// Slots tell apart queues that must stay with one worker. Any thread may use `shared_slot`.
constexpr int shared_slot = -1;
std::shared_ptr<Queue> borrow_queue(int gpu, int slot, Queue::Priority priority);
void release_idle_queues();

}  // namespace basalt::core::gpu
