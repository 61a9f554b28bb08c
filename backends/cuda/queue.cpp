#include "backends/cuda/queue.hpp"

#include <chrono>
#include <map>
#include <string>
#include <thread>
#include <tuple>

#include "backends/cuda/check.hpp"
#include "backends/cuda/driver.hpp"
#include "runtime/base/sync.hpp"
#include "runtime/device/backend.hpp"
#include "runtime/memory/pool.hpp"

namespace basalt::core::gpu {
namespace {

struct IdleQueues {
  Mutex mutex;
  std::multimap<std::tuple<int, int, Queue::Priority>, std::unique_ptr<Queue>> queues;
};

// Another process may take the memory that a call left free. Failing in the middle of a call loses
// the caller's matrix, so cached blocks make way, and that process gets five seconds to let go.
template <class Status, class Allocate>
Status with_patience(Status out_of_memory, Allocate allocate) {
  Status status = allocate();
  for (int tries = 0; status == out_of_memory && tries < 50; ++tries) {
    cudaGetLastError();
    pool::release_all();
    if (tries > 0) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    status = allocate();
  }
  return status;
}

}  // namespace

void check(cublasStatus_t status, const char* action) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  cudaGetLastError();
  throw Error(
      status == CUBLAS_STATUS_ALLOC_FAILED ? BASALT_ERROR_OUT_OF_MEMORY : BASALT_ERROR_DEVICE,
      std::string(action) + " failed: " + cublasGetStatusString(status));
}

Queue::Queue(int gpu, Priority priority) {
  check(cudaDeviceGetAttribute(&target_.architecture, cudaDevAttrComputeCapabilityMajor, gpu),
        "cudaDeviceGetAttribute");
  check(cudaDeviceGetAttribute(&target_.multiprocessors, cudaDevAttrMultiProcessorCount, gpu),
        "cudaDeviceGetAttribute");
  check(cudaDeviceGetAttribute(&target_.shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, gpu),
        "cudaDeviceGetAttribute");
  target_.largest_cluster = largest_cluster(target_);
  if (priority == Priority::borrowed) return;

  int lowest = 0;
  int highest = 0;
  check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "cudaDeviceGetStreamPriorityRange");
  check(cudaStreamCreateWithPriority(
            &target_.stream, cudaStreamNonBlocking,
            priority == Priority::highest ? highest : (lowest + highest) / 2),
        "cudaStreamCreateWithPriority");
  own_stream_ = {target_.stream, [](cudaStream_t stream) { tolerate(cudaStreamDestroy(stream)); }};
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreateWithFlags");
  event_ = {event, [](cudaEvent_t unused) { tolerate(cudaEventDestroy(unused)); }};
}

void Queue::attach(cudaStream_t stream) {
  target_.stream = stream;
  if (blas_) check(cublasSetStream(blas_.get(), stream), "cublasSetStream");
}

void Queue::hand_over(cudaStream_t other) {
  check(cudaEventRecord(event_.get(), stream()), "cudaEventRecord");
  check(cudaStreamWaitEvent(other, event_.get(), 0), "cudaStreamWaitEvent");
}

void Queue::wait_for(cudaStream_t other) {
  check(cudaEventRecord(event_.get(), other), "cudaEventRecord");
  check(cudaStreamWaitEvent(stream(), event_.get(), 0), "cudaStreamWaitEvent");
}

Target Queue::target(Precision precision) const {
  Target target = target_;
  target.precision = precision;
  return target;
}

cublasHandle_t Queue::blas() {
  if (!blas_) {
    cublasHandle_t handle = nullptr;
    check(with_patience(CUBLAS_STATUS_ALLOC_FAILED, [&] { return cublasCreate(&handle); }),
          "cublasCreate");
    Owned<cublasContext> created{handle, [](cublasHandle_t unused) { cublasDestroy(unused); }};
    check(cublasSetStream(handle, stream()), "cublasSetStream");
    blas_ = std::move(created);
  }
  return blas_.get();
}

Queue::Owned<void> Queue::allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(with_patience(cudaErrorMemoryAllocation, [&] { return cudaMalloc(&memory, bytes); }),
        "cudaMalloc");
  return {memory, [](void* unused) { tolerate(cudaFree(unused)); }};
}

Mailbox& Queue::mailbox() {
  if (!panel_memory_) {
    Owned<void> memory = allocate(Mailbox::bytes + 2 * widest_panel_leaf * sizeof(RowMove));
    check(cudaMemsetAsync(memory.get(), 0, Mailbox::bytes, stream()), "cudaMemsetAsync");
    mailbox_ = {static_cast<unsigned long long*>(memory.get()), 0};
    panel_memory_ = std::move(memory);
  }
  return mailbox_;
}

RowMove* Queue::leaf_moves() {
  return reinterpret_cast<RowMove*>(reinterpret_cast<std::byte*>(mailbox().memory) +
                                    Mailbox::bytes);
}

Strip Queue::strip(const TileView& columns) {
  std::vector<Segment> segments;
  for_each_piece(columns, [&](const View& piece, Index /*top*/, Index /*left*/) {
    segments.push_back({reinterpret_cast<std::uintptr_t>(data(piece.row_range(-piece.row))),
                        row_step(piece), column_step(piece)});
  });
  if (segments.size() == 1) return {segments[0]};
  if (segments.size() > table_capacity_) {
    const std::size_t capacity = std::max<std::size_t>(1024, 2 * segments.size());
    table_ = allocate(capacity * sizeof(Segment));  // cudaFree waits for the old table's readers.
    table_capacity_ = capacity;
  }
  auto* table = static_cast<Segment*>(table_.get());
  write_segments(target_, segments.data(), std::ssize(segments), table);
  const Index height = cell_height(columns);
  return {{}, table, static_cast<int>(height), static_cast<int>(columns.row / height)};
}

std::byte* Queue::scratch(std::size_t bytes) {
  if (bytes > scratch_bytes_) {
    scratch_ = allocate(bytes);  // cudaFree waits for the old block's users.
    scratch_bytes_ = bytes;
  }
  return static_cast<std::byte*>(scratch_.get());
}

std::byte* Queue::Pinned::at_least(std::size_t bytes) {
  if (bytes > capacity) {
    void* fresh = nullptr;
    check(cudaHostAlloc(&fresh, bytes, cudaHostAllocMapped), "cudaHostAlloc");
    memory = {fresh, [](void* unused) { tolerate(cudaFreeHost(unused)); }};
    capacity = bytes;
  }
  return static_cast<std::byte*>(memory.get());
}

std::byte* Queue::stage(std::size_t bytes) {
  constexpr std::size_t usual = std::size_t{4} << 20U;
  bytes = round_up(static_cast<Index>(bytes), 128);
  if (staged_bytes_ + bytes > stage_.capacity) {
    if (staged_bytes_ > 0) check(cudaStreamSynchronize(stream()), "a GPU kernel");
    staged_bytes_ = 0;
  }
  return stage_.at_least(std::max(bytes, usual)) +
         std::exchange(staged_bytes_, staged_bytes_ + bytes);
}

std::byte* Queue::notes(std::size_t bytes) {
  constexpr std::size_t usual = std::size_t{256} << 10U;
  return notes_.at_least(std::max(bytes, usual));
}

std::shared_ptr<Queue> borrow_queue(int gpu, int slot, Queue::Priority priority) {
  auto& idle = immortal<IdleQueues>();
  const std::tuple key{gpu, slot, priority};
  Lock lock(idle.mutex);
  auto node = idle.queues.extract(key);
  lock.unlock();
  if (node.empty()) {
    decltype(idle.queues) fresh;
    node = fresh.extract(fresh.emplace(key, std::make_unique<Queue>(gpu, priority)));
  }
  // Holding the map's node means that giving it back cannot fail.
  const auto held = std::make_shared<decltype(node)>(std::move(node));
  return {held->mapped().get(), [held, &idle](Queue* /*queue*/) {
            const Lock relock(idle.mutex);
            idle.queues.insert(std::move(*held));
          }};
}

void release_idle_queues() {
  auto& idle = immortal<IdleQueues>();
  const Lock lock(idle.mutex);
  while (!idle.queues.empty()) {
    const CurrentDevice current(cuda_gpu(std::get<0>(idle.queues.begin()->first)));
    idle.queues.erase(idle.queues.begin());
  }
}

}  // namespace basalt::core::gpu
