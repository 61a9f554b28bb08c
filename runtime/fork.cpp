#include "runtime/fork.hpp"

#include <pthread.h>

#include <atomic>

namespace basalt::core {
namespace {

std::atomic<int> hazards = 0;
std::atomic<bool> forked = false;
constinit Mutex held_across_fork;

// Early, so that fork takes this mutex last, after it has waited for running kernels.
[[gnu::constructor(200)]] void watch_forks() {
  pthread_atfork([] { held_across_fork.lock(); }, [] { held_across_fork.unlock(); },
                 [] {
                   if (hazards > 0) forked = true;
                   held_across_fork.unlock();
                 });
}

}  // namespace

ForkHazard::ForkHazard() { ++hazards; }
ForkHazard::~ForkHazard() { --hazards; }

bool is_forked_child() { return forked; }

Mutex& fork_safe_mutex() { return held_across_fork; }

}  // namespace basalt::core
