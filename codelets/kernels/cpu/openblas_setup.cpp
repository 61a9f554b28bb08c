// Tames the library's private OpenBLAS: StarPU supplies all the parallelism.
#include <semaphore.h>

#include <cstdlib>
#include <cstring>

#include "codelets/kernels/cpu/blas.hpp"

// NOLINTBEGIN(readability-identifier-naming): OpenBLAS's names
extern "C" {
void gotoblas_init();
void openblas_set_num_threads(int count);
int blas_thread_shutdown_();
char* openblas_get_config();
}
// NOLINTEND(readability-identifier-naming)

namespace basalt::core::cpu {
namespace {

// OpenBLAS has two buffers for each thread that it was built for, and prints when it runs out.
sem_t free_buffers;

// OpenBLAS starts a thread pool as it loads. Its constructor may run before or after this one, and
// does nothing the second time.
[[gnu::constructor]] void set_up_openblas() {
  gotoblas_init();
  openblas_set_num_threads(1);
  blas_thread_shutdown_();
  constexpr const char* key = "MAX_THREADS=";
  const char* found = std::strstr(openblas_get_config(), key);
  const long threads = found != nullptr ? std::strtol(found + std::strlen(key), nullptr, 10) : 0;
  sem_init(&free_buffers, 0, threads > 24 ? 2 * threads - 2 : 48);
}

}  // namespace

BlasTicket::BlasTicket() {
  while (sem_wait(&free_buffers) != 0) {
    // Interrupted by a signal.
  }
}

BlasTicket::~BlasTicket() { sem_post(&free_buffers); }

}  // namespace basalt::core::cpu
