// QR and least squares.
#include "interfaces/magma/call.hpp"

namespace basalt::magma {
namespace {

// No workspace is used, so a query answers 1.
template <class T, class Routine, class... Arguments>
Int query_or_run(const Call& call, T* work, Int lwork, Routine* routine, Arguments... arguments) {
  if (lwork != -1) return call.run(routine, arguments...);
  if (work != nullptr) *work = T{1};
  return call.finish(MAGMA_SUCCESS);
}

}  // namespace
}  // namespace basalt::magma

using namespace basalt::magma;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define DEFINE_QR(x, xor_xun, T)                                                                   \
  Int magma_##x##geqrf_m(Int ngpu, Int m, Int n, T* a, Int lda, T* tau, T* work, Int lwork,        \
                         Int* info) {                                                              \
    return query_or_run(Call(__func__, n, info, ngpu), work, lwork, basalt_##x##geqrf_ex, m, n, a, \
                        lda, tau);                                                                 \
  }                                                                                                \
  Int magma_##x##geqrf(Int m, Int n, T* a, Int lda, T* tau, T* work, Int lwork, Int* info) {       \
    return magma_##x##geqrf_m(magma_num_gpus(), m, n, a, lda, tau, work, lwork, info);             \
  }                                                                                                \
  Int magma_##x##geqrf2_gpu(Int m, Int n, T* a, Int lda, T* tau, Int* info) {                      \
    return Call(__func__, n, info).run(basalt_##x##geqrf_ex, m, n, a, lda, tau);                   \
  }                                                                                                \
  Int magma_##x##geqrf_gpu(Int m, Int n, T* a, Int lda, T* tau, T* /*device_t*/, Int* info) {      \
    return magma_##x##geqrf2_gpu(m, n, a, lda, tau, info);                                         \
  }                                                                                                \
  Int magma_##xor_xun##gqr2(Int m, Int n, Int k, T* a, Int lda, T* tau, Int* info) {               \
    return Call(__func__, n, info, magma_num_gpus())                                               \
        .run(basalt_##xor_xun##gqr_ex, m, n, k, a, lda, tau);                                      \
  }                                                                                                \
  Int magma_##xor_xun##gqr_gpu(Int m, Int n, Int k, T* a, Int lda, T* tau, T* /*device_t*/,        \
                               Int /*nb*/, Int* info) {                                            \
    return Call(__func__, n, info).run(basalt_##xor_xun##gqr_ex, m, n, k, a, lda, tau);            \
  }                                                                                                \
  Int magma_##xor_xun##mqr(magma_side_t side, magma_trans_t trans, Int m, Int n, Int k, T* a,      \
                           Int lda, T* tau, T* c, Int ldc, T* work, Int lwork, Int* info) {        \
    return query_or_run(Call(__func__, n, info, magma_num_gpus()), work, lwork,                    \
                        basalt_##xor_xun##mqr_ex, letter(side), letter(trans), m, n, k, a, lda,    \
                        tau, c, ldc);                                                              \
  }                                                                                                \
  Int magma_##xor_xun##mqr_gpu(magma_side_t side, magma_trans_t trans, Int m, Int n, Int k,        \
                               const T* a, Int lda, const T* tau, T* c, Int ldc, T* work,          \
                               Int lwork, T* /*device_t*/, Int /*nb*/, Int* info) {                \
    return query_or_run(Call(__func__, n, info), work, lwork, basalt_##xor_xun##mqr_ex,            \
                        letter(side), letter(trans), m, n, k, a, lda, tau, c, ldc);                \
  }                                                                                                \
  Int magma_##xor_xun##mqr2_gpu(magma_side_t side, magma_trans_t trans, Int m, Int n, Int k, T* a, \
                                Int lda, T* tau, T* c, Int ldc, const T* /*host_a*/,               \
                                Int /*host_lda*/, Int* info) {                                     \
    return magma_##xor_xun##mqr_gpu(side, trans, m, n, k, a, lda, tau, c, ldc, nullptr, 0,         \
                                    nullptr, 0, info);                                             \
  }                                                                                                \
  Int magma_##x##gels(magma_trans_t trans, Int m, Int n, Int nrhs, T* a, Int lda, T* b, Int ldb,   \
                      T* work, Int lwork, Int* info) {                                             \
    return query_or_run(Call(__func__, std::min(m, n), info, magma_num_gpus()), work, lwork,       \
                        basalt_##x##gels_ex, letter(trans), m, n, nrhs, a, lda, b, ldb);           \
  }                                                                                                \
  Int magma_##x##gels_gpu(magma_trans_t trans, Int m, Int n, Int nrhs, T* a, Int lda, T* b,        \
                          Int ldb, T* work, Int lwork, Int* info) {                                \
    return query_or_run(Call(__func__, std::min(m, n), info), work, lwork, basalt_##x##gels_ex,    \
                        letter(trans), m, n, nrhs, a, lda, b, ldb);                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_QR(s, sor, float)
DEFINE_QR(d, dor, double)
DEFINE_QR(c, cun, magmaFloatComplex)
DEFINE_QR(z, zun, magmaDoubleComplex)
