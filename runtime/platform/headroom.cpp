#include "runtime/platform/headroom.hpp"

#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>

#include <string>
#include <system_error>
#include <vector>

#include "runtime/base/error.hpp"

namespace basalt::core {
namespace {

// What glibc's malloc reserves for each new thread.
constexpr Index arena_bytes = Index{64} << 20;

void* wait_at(void* gate) {
  while (sem_wait(static_cast<sem_t*>(gate)) != 0) {
    // Interrupted by a signal.
  }
  return nullptr;
}

bool can_map(Index bytes, int protection) {
  void* trial =
      mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

}  // namespace

void require_address_space(Index bytes, const char* purpose) {
  if (can_map(bytes, PROT_READ | PROT_WRITE)) return;
  throw Error(BASALT_ERROR_OUT_OF_MEMORY, "out of host memory: " + std::to_string(bytes >> 20) +
                                              " MiB of address space are needed for " + purpose);
}

bool can_reserve(Index bytes) { return can_map(bytes, PROT_NONE); }

void require_threads(int count) {
  struct Trial {
    Trial() { sem_init(&gate, 0, 0); }
    ~Trial() {
      for (std::size_t i = 0; i < threads.size(); ++i) sem_post(&gate);
      for (const pthread_t thread : threads) pthread_join(thread, nullptr);
      sem_destroy(&gate);
    }
    sem_t gate{};
    std::vector<pthread_t> threads;
  } trial;
  // The kernel goes on counting a thread for a moment after it has been joined.
  const int with_spares = count + 2;
  trial.threads.reserve(with_spares);
  while (std::ssize(trial.threads) < with_spares) {
    pthread_t thread{};
    if (const int status = pthread_create(&thread, nullptr, wait_at, &trial.gate); status != 0) {
      throw Error(BASALT_ERROR_OUT_OF_MEMORY,
                  "cannot start " + std::to_string(count) + " worker threads (" +
                      std::generic_category().message(status) + "); lower num_cpus");
    }
    trial.threads.push_back(thread);
  }
  require_address_space(with_spares * arena_bytes, "the workers' heaps; lower num_cpus");
}

}  // namespace basalt::core
