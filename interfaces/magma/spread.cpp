// Matrices that the caller has dealt out to several GPUs.
#include <new>

#include "interfaces/magma/call.hpp"

namespace basalt::magma {
namespace {

enum class Way { col, row };

template <class T>
struct Spread {
  Int gpus;
  Int m;
  Int n;
  Int nb;
  Way way;
  T* const* parts;
  Int ld;

  [[nodiscard]] bool has_room() const {
    const Int rounds = way == Way::row ? m / nb / gpus : 0;
    return ld >= (way == Way::row ? rounds * nb + std::min(nb, m - rounds * nb * gpus) : m);
  }

  // Copies from the whole matrix or, if that can be written, into it.
  template <class Whole>
  void copy(Whole* whole, Int ld_whole, magma_queue_t* queues) const {
    if (gpus < 1 || nb < 1 || parts == nullptr) {
      succeeded("magma: a block-cyclic copy", "ngpu or nb is below 1, or the parts are null");
      return;
    }
    const std::int64_t length = way == Way::col ? n : m;
    for (std::int64_t block = 0; block * nb < length; ++block) {
      const auto width = static_cast<Int>(std::min<std::int64_t>(nb, length - block * nb));
      const Int rows = way == Way::col ? m : width;
      const Int columns = way == Way::col ? width : n;
      Whole* global = whole + block * nb * (way == Way::col ? ld_whole : 1);
      T* local = parts[block % gpus] + block / gpus * nb * (way == Way::col ? ld : 1);
      magma_queue_t queue = queues != nullptr ? queues[block % gpus] : nullptr;
      if constexpr (std::is_const_v<Whole>) {
        magma_copymatrix(rows, columns, sizeof(T), global, ld_whole, local, ld, queue);
      } else {
        magma_copymatrix(rows, columns, sizeof(T), local, ld, global, ld_whole, queue);
      }
    }
  }
};

// The blocks are far narrower than Basalt's tiles, so the matrix is put together on the host.
// factor(a, lda) is a routine of the form _m, and factor_in_place one of the form _gpu.
template <class T, class Factor, class FactorInPlace>
Int factor_spread(const char* routine, const Spread<T>& spread, Int position_of_ld, Int* info,
                  Factor factor, FactorInPlace factor_in_place) {
  const Call call(routine, spread.n, info);
  const auto refuse = [&](const char* cause, Int code) {
    succeeded(routine, cause);
    return call.finish(code);
  };
  if (spread.gpus < 1 || spread.gpus > MagmaMaxGPUs) return refuse("ngpu must be from 1 to 8", -1);
  if (spread.m < 0 || spread.n < 0) return refuse("a size is negative", spread.m < 0 ? -2 : -3);
  if (!spread.has_room()) return refuse("the leading dimension is too small", -position_of_ld);
  if (spread.m == 0 || spread.n == 0) return call.finish(MAGMA_SUCCESS);
  if (spread.parts == nullptr) return refuse("the array of parts is null", -4);
  if (spread.gpus == 1) return factor_in_place(spread.parts[0], spread.ld);

  const std::unique_ptr<T[]> whole(new (std::nothrow) T[std::size_t{1} * spread.m * spread.n]);
  if (!whole) return refuse("out of host memory", MAGMA_ERR_HOST_ALLOC);
  spread.copy(whole.get(), spread.m, nullptr);
  const Int result = factor(whole.get(), spread.m);
  if (result >= 0) spread.copy(static_cast<const T*>(whole.get()), spread.m, nullptr);
  return result;
}

}  // namespace
}  // namespace basalt::magma

using namespace basalt::magma;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define DEFINE_COPIES(x, T, way)                                                             \
  void magma_##x##setmatrix_1D_##way##_bcyclic(Int ngpu, Int m, Int n, Int nb, const T* a,   \
                                               Int lda, T* const* parts, Int ld,             \
                                               magma_queue_t* queues) {                      \
    Spread<T>{ngpu, m, n, nb, Way::way, parts, ld}.copy(a, lda, queues);                     \
  }                                                                                          \
  void magma_##x##getmatrix_1D_##way##_bcyclic(Int ngpu, Int m, Int n, Int nb,               \
                                               const T* const* parts, Int ld, T* a, Int lda, \
                                               magma_queue_t* queues) {                      \
    Spread<const T>{ngpu, m, n, nb, Way::way, parts, ld}.copy(a, lda, queues);               \
  }

#define DEFINE_SPREAD(x, T)                                                                     \
  DEFINE_COPIES(x, T, col)                                                                      \
  DEFINE_COPIES(x, T, row)                                                                      \
  Int magma_##x##getrf_mgpu(Int ngpu, Int m, Int n, T** parts, Int ld, Int* ipiv, Int* info) {  \
    return factor_spread(                                                                       \
        __func__, Spread<T>{ngpu, m, n, block_size, Way::col, parts, ld}, 5, info,              \
        [&](T* a, Int lda) { return magma_##x##getrf_m(ngpu, m, n, a, lda, ipiv, info); },      \
        [&](T* a, Int lda) { return magma_##x##getrf_gpu(m, n, a, lda, ipiv, info); });         \
  }                                                                                             \
  Int magma_##x##potrf_mgpu(Int ngpu, magma_uplo_t uplo, Int n, T** parts, Int ld, Int* info) { \
    const Way way = uplo == MagmaLower ? Way::row : Way::col;                                   \
    return factor_spread(                                                                       \
        __func__, Spread<T>{ngpu, n, n, block_size, way, parts, ld}, 4, info,                   \
        [&](T* a, Int lda) { return magma_##x##potrf_m(ngpu, uplo, n, a, lda, info); },         \
        [&](T* a, Int lda) { return magma_##x##potrf_gpu(uplo, n, a, lda, info); });            \
  }
// NOLINTEND(bugprone-macro-parentheses)

BASALT_DEFINE_EACH_PRECISION(DEFINE_SPREAD)
