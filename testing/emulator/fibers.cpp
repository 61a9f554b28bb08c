#include "fibers.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "machine.hpp"

// Saves the x86-64 callee-saved registers on this stack, and resumes the stack `to`. swapcontext
// would make a system call at each of the millions of switches in a kernel.
extern "C" void switch_fiber(void** save, void* to);
asm(R"(
  .pushsection .text
  .p2align 4
  .type switch_fiber, @function
switch_fiber:
  pushq %rbp; pushq %rbx; pushq %r12; pushq %r13; pushq %r14; pushq %r15
  movq %rsp, (%rdi)
  movq %rsi, %rsp
  popq %r15; popq %r14; popq %r13; popq %r12; popq %rbx; popq %rbp
  ret
  .size switch_fiber, . - switch_fiber
  .popsection
)");

namespace basalt::emulator {

constinit thread_local const ThreadView* running_thread = nullptr;

namespace {

constexpr int saved_registers = 6;
// Room for a kernel's arguments, its arrays and printf. The odd 320 bytes spread the tops of the
// stacks over the cache's sets.
constexpr std::size_t stack_bytes = (32 << 10) + 320;
constexpr std::size_t idle_spins_per_fiber = 2000;
constexpr std::size_t shared_slack = 1024;
constexpr char nan_byte = static_cast<char>(0xff);

struct Fiber;

struct Barrier {
  unsigned living = 0;
  unsigned round = 0;
  std::vector<Fiber*> waiting;
};

// The results of consecutive rounds alternate between two places, since the first thread released
// may reach the next round before the last has read this one.
struct Warp {
  Barrier barrier;
  WarpValues values[2];
};

struct Block {
  BlockView view;
  Barrier barrier;
  unsigned votes[2];
  Warp warps[max_block_threads / warp_lanes];
  std::vector<char> shared;
};

struct Fiber {
  ThreadView view;
  void* stack_pointer;
  Block* block;
  Warp* warp;
};

struct Unmap {
  std::size_t bytes;
  void operator()(char* mapping) const { munmap(mapping, bytes); }
};

class Scheduler {
 public:
  // Runs `count` blocks together.
  void run(const Launch& launch, std::size_t first_block, std::size_t count);

  Fiber& running() { return *running_; }
  Barrier& grid_barrier() { return grid_barrier_; }
  Block& block(unsigned number) { return blocks_.at(number); }

  void meet(Barrier& barrier) {
    if (barrier.waiting.size() + 1 == barrier.living) return release(barrier);
    barrier.waiting.push_back(running_);
    switch_to_next();
  }

  void yield() {
    if (++idle_spins_ > idle_spins_per_fiber * fibers_.size())
      misuse("deadlock: thread %u of block %u spins, and nobody stores", running_->view.index.x,
             running_->block->view.index.x);
    spinning_.push_back(running_);
    switch_to_next();
  }

  void note_progress() { idle_spins_ = 0; }

 private:
  static void fiber_main();
  void prepare_block(Block& block, std::size_t number);
  void prepare_fiber(std::size_t number, Block& block, unsigned thread);
  void switch_to_next();

  void release(Barrier& barrier) {
    ++barrier.round;
    ready_.insert(ready_.end(), barrier.waiting.begin(), barrier.waiting.end());
    barrier.waiting.clear();
  }

  // As on a GPU, a barrier does not wait for a thread that has exited.
  void leave(Barrier& barrier) {
    if (--barrier.living == barrier.waiting.size()) release(barrier);
  }

  const Launch* launch_ = nullptr;
  Barrier grid_barrier_;
  std::vector<Block> blocks_;
  std::vector<Fiber> fibers_;
  std::unique_ptr<char, Unmap> stacks_{nullptr, Unmap{0}};
  // Last in, first out: a warp stays in the cache, and each barrier reverses the order of the
  // threads, which exposes missing ones.
  std::vector<Fiber*> ready_;
  std::deque<Fiber*> spinning_;
  Fiber* running_ = nullptr;
  void* host_stack_pointer_ = nullptr;
  std::size_t living_ = 0;
  std::size_t idle_spins_ = 0;
};

constinit thread_local Scheduler* scheduler = nullptr;

void Scheduler::fiber_main() {
  Scheduler& self = *scheduler;
  self.launch_->caller(self.launch_->kernel, self.launch_->arguments);
  self.leave(self.running_->block->barrier);
  self.leave(self.running_->warp->barrier);
  --self.living_;
  self.note_progress();
  self.switch_to_next();
}

void Scheduler::switch_to_next() {
  Fiber* const previous = running_;
  if (!ready_.empty()) {
    running_ = ready_.back();
    ready_.pop_back();
  } else if (!spinning_.empty()) {
    running_ = spinning_.front();
    spinning_.pop_front();
  } else if (living_ > 0) {
    misuse("deadlock: the threads of a warp wait at different barriers");
  } else {
    running_ = nullptr;
    return switch_fiber(&previous->stack_pointer, host_stack_pointer_);
  }
  if (running_ == previous) return;
  running_thread = &running_->view;
  switch_fiber(previous != nullptr ? &previous->stack_pointer : &host_stack_pointer_,
               running_->stack_pointer);
}

void Scheduler::prepare_block(Block& block, std::size_t number) {
  const dim3 grid = launch_->blocks;
  const unsigned threads = launch_->threads;
  block.shared.assign(launch_->shared_bytes + shared_slack, nan_byte);
  block.view = {
      {static_cast<unsigned>(number % grid.x), static_cast<unsigned>(number / grid.x % grid.y),
       static_cast<unsigned>(number / grid.x / grid.y)},
      {threads, 1, 1},
      grid,
      block.shared.data()};
  block.barrier.living = threads;
  for (unsigned first = 0; first < threads; first += warp_lanes)
    block.warps[first / warp_lanes].barrier.living = std::min(warp_lanes, threads - first);
}

void Scheduler::prepare_fiber(std::size_t number, Block& block, unsigned thread) {
  // The stack looks as if fiber_main had just been called, and switch_fiber from there.
  auto** top = reinterpret_cast<void**>(stacks_.get() + (number + 1) * stack_bytes);
  top[-1] = nullptr;
  top[-2] = reinterpret_cast<void*>(&fiber_main);
  fibers_[number] = {{{thread, 0, 0}, &block.view},
                     top - 2 - saved_registers,
                     &block,
                     &block.warps[thread / warp_lanes]};
  ready_.push_back(&fibers_[number]);
}

void Scheduler::run(const Launch& launch, std::size_t first_block, std::size_t count) {
  launch_ = &launch;
  living_ = grid_barrier_.living = count * launch.threads;
  if (const std::size_t bytes = living_ * stack_bytes; bytes > stacks_.get_deleter().bytes) {
    void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED) misuse("no memory for the stacks of %zu threads", living_);
    madvise(mapping, bytes, MADV_NOHUGEPAGE);  // Only the top of each is touched.
    stacks_ = {static_cast<char*>(mapping), Unmap{bytes}};
  }
  if (blocks_.size() < count) blocks_.resize(count);
  fibers_.resize(living_);
  for (std::size_t b = 0; b < count; ++b) {
    prepare_block(blocks_[b], first_block + b);
    for (unsigned t = 0; t < launch.threads; ++t)
      prepare_fiber(b * launch.threads + t, blocks_[b], t);
  }
  if (first_block % 2 == 1) std::reverse(ready_.begin(), ready_.end());
  switch_to_next();
  for (std::size_t b = 0; b < count; ++b) {
    const std::vector<char>& shared = blocks_[b].shared;
    if (std::count(shared.end() - shared_slack, shared.end(), nan_byte) != shared_slack)
      misuse("a kernel wrote past its %zu bytes of shared memory", launch.shared_bytes);
  }
}

}  // namespace

void run_on_fibers(const Launch& launch) {
  thread_local Scheduler own;
  scheduler = &own;
  const std::size_t total = std::size_t{launch.blocks.x} * launch.blocks.y * launch.blocks.z;
  const std::size_t together = launch.cooperative ? total : 1;
  for (std::size_t first = 0; first < total; first += together) own.run(launch, first, together);
}

unsigned meet_block(bool vote) {
  Block& block = *scheduler->running().block;
  unsigned& votes = block.votes[block.barrier.round % 2];
  votes = (block.barrier.waiting.empty() ? 0 : votes) + (vote ? 1 : 0);
  scheduler->meet(block.barrier);
  return votes;
}

void meet_grid() { scheduler->meet(scheduler->grid_barrier()); }

char* shared_memory_of(unsigned block) { return scheduler->block(block).view.shared; }

const WarpValues& meet_warp(unsigned mask, std::uint64_t value) {
  if (mask != ~0U) misuse("warp operations are emulated for the full mask only, not %#x", mask);
  const Fiber& fiber = scheduler->running();
  const unsigned lane = fiber.view.index.x % warp_lanes;
  Barrier& barrier = fiber.warp->barrier;
  WarpValues& values = fiber.warp->values[barrier.round % 2];
  values.present = (barrier.waiting.empty() ? 0 : values.present) | 1U << lane;
  values.of_lane[lane] = value;
  scheduler->meet(barrier);
  return values;
}

void yield() { scheduler->yield(); }
void note_progress() { scheduler->note_progress(); }

}  // namespace basalt::emulator
