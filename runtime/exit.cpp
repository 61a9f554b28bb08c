#include "runtime/exit.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "runtime/error.hpp"
#include "runtime/fork.hpp"

namespace basalt::core {
namespace {

std::atomic<int> visits = 0;
std::atomic<bool> was_visited = false;
std::atomic<bool> closing = false;
thread_local int own_visits = 0;
thread_local bool is_exiting_thread = false;

void close_gpus() {
  if (!was_visited || is_forked_child() || closing.exchange(true)) return;
  is_exiting_thread = true;
  // A call may be stuck in its progress function.
  constexpr double patience = 5;
  for (const double start = now(); visits > own_visits && now() < start + patience;)
    sleep_for(1e-3);
}

// cuBLAS goes on adding exit handlers as it loads kernels, and the latest runs first. Only the
// exiting thread's own objects are destroyed before all of them.
[[gnu::constructor]] void watch_main_thread() {
  struct Watch {
    ~Watch() { close_gpus(); }
  };
  if (syscall(SYS_gettid) != getpid()) return;
  thread_local const Watch watch;
}

}  // namespace

void begin_gpu_visit() {
  if (!was_visited.exchange(true)) std::atexit(close_gpus);  // for an exit from another thread
  ++visits;
  if (++own_visits > 1 || !gpus_are_closing()) return;
  end_gpu_visit();
  refuse_if_closing();
}

void end_gpu_visit() noexcept {
  --own_visits;
  --visits;
}

bool gpus_are_closing() { return closing && !is_exiting_thread; }

void refuse_if_closing() {
  if (gpus_are_closing()) throw Error(BASALT_ERROR_DEVICE, "the process is exiting");
}

}  // namespace basalt::core
