// Matrices as text.
#include <memory>
#include <new>

#include "interfaces/magma/common.hpp"

namespace basalt::magma {
namespace {

template <class T>
void print(Int m, Int n, const T* a, Int lda) {
  if (m < 0 || n < 0 || lda < m) {
    succeeded("magma: printing", "a size is negative, or the leading dimension is too small");
    return;
  }
  std::puts("[");
  for (std::int64_t i = 0; i < m; ++i) {
    for (std::int64_t j = 0; j < n; ++j) {
      if constexpr (std::is_floating_point_v<T>) {
        std::printf(" %8.4f", a[i + j * lda]);
      } else {
        std::printf(" %8.4f%+.4fi", a[i + j * lda].x, a[i + j * lda].y);
      }
    }
    std::puts("");
  }
  std::puts("];");
}

template <class T>
void print_from_gpu(Int m, Int n, const T* a, Int lda, magma_queue_t queue) {
  if (m <= 0 || n <= 0 || lda < m) return print(m, n, a, lda);
  const std::unique_ptr<T[]> copy(new (std::nothrow) T[std::size_t{1} * m * n]);
  if (!succeeded("magma: printing", copy ? nullptr : "out of host memory")) return;
  magma_copymatrix(m, n, sizeof(T), a, lda, copy.get(), m, queue);
  print(m, n, copy.get(), m);
}

}  // namespace
}  // namespace basalt::magma

using namespace basalt::magma;

#define DEFINE_PRINT(x, T)                                                            \
  void magma_##x##print(Int m, Int n, const T* a, Int lda) { print(m, n, a, lda); }   \
  void magma_##x##print_gpu(Int m, Int n, const T* a, Int lda, magma_queue_t queue) { \
    print_from_gpu(m, n, a, lda, queue);                                              \
  }

BASALT_DEFINE_EACH_PRECISION(DEFINE_PRINT)
