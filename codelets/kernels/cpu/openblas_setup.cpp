// Tames the library's private OpenBLAS: StarPU supplies all the parallelism.
#include <semaphore.h>
#include <sys/mman.h>

#include <atomic>

#include <cstdlib>
#include <cstring>
#include <string_view>

#include "codelets/kernels/cpu/blas.hpp"
#include "runtime/error.hpp"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): others' names
extern "C" {
char* openblas_get_config();
char* __real_getenv(const char* name);
const char* __wrap_getenv(const char* name);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

namespace basalt::core::cpu {
namespace {

// OpenBLAS goes by the processor's model, and takes one newer than itself for a Pentium 4.
const char* kernels_by_features() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq")) return "SkylakeX";
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return "Haswell";
#endif
  return nullptr;
}

// OpenBLAS has two buffers for each thread that it was built for, and prints when it runs out.
sem_t& free_buffers() {
  static sem_t* const buffers = [] {
    constexpr const char* key = "MAX_THREADS=";
    const char* found = std::strstr(openblas_get_config(), key);
    const long threads = found != nullptr ? std::strtol(found + std::strlen(key), nullptr, 10) : 0;
    static sem_t semaphore;
    sem_init(&semaphore, 0, threads > 24 ? 2 * threads - 2 : 48);
    return &semaphore;
  }();
  return *buffers;
}

std::atomic<int> holders = 0;
std::atomic<int> most_holders = 0;

// OpenBLAS maps a buffer for each further thread that is inside it, and tries forever if it cannot.
bool has_room_for_buffers(int count) {
  const std::size_t bytes = count * (std::size_t{129} << 20);
  void* trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

}  // namespace

BlasTicket::BlasTicket() {
  if (const int count = ++holders; count > most_holders) {
    // Earlier holders may not have mapped theirs yet.
    if (!has_room_for_buffers(count)) {
      --holders;
      throw Error(BASALT_ERROR_OUT_OF_MEMORY,
                  "no address space is left for OpenBLAS's buffers, of 128 MiB a core");
    }
    most_holders = count;
  }
  while (sem_wait(&free_buffers()) != 0) {
    // Interrupted by a signal.
  }
}

BlasTicket::~BlasTicket() {
  sem_post(&free_buffers());
  --holders;
}

}  // namespace basalt::core::cpu

// OpenBLAS sets itself up from the environment as it loads. The linker sends the library's own
// getenv calls here, so it starts no threads, and the host's environment stays as it is.
const char* __wrap_getenv(const char* name) {
  if (std::string_view(name) == "OPENBLAS_NUM_THREADS") return "1";
  const char* value = __real_getenv(name);
  const bool is_unset_core = value == nullptr && std::string_view(name) == "OPENBLAS_CORETYPE";
  return is_unset_core ? basalt::core::cpu::kernels_by_features() : value;
}
