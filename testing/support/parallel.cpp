#include "testing/support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace basalt::support {
namespace {

constexpr Index entries_per_thread = Index{1} << 18;

bool& inside_loop() {
  thread_local bool inside = false;
  return inside;
}

}  // namespace

int core_count() {
  static const int count = [] {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  }();
  return count;
}

int threads_for(Index entries) {
  if (inside_loop()) return 1;
  return static_cast<int>(std::clamp<Index>(entries / entries_per_thread, 1, core_count()));
}

void parallel_for(Index count, int threads, const std::function<void(Index, int)>& body) {
  if (threads <= 1) {
    for (Index item = 0; item < count; ++item) body(item, 0);
    return;
  }
  std::atomic<Index> next = 0;
  std::vector<std::future<void>> workers;
  workers.reserve(threads);
  for (int thread = 0; thread < threads; ++thread) {
    workers.push_back(std::async(std::launch::async, [&, thread] {
      inside_loop() = true;
      for (Index item = next++; item < count; item = next++) body(item, thread);
    }));
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace basalt::support
