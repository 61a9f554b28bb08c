/* Part of magma_v2.h: QR and least squares. tau and work are host memory. Every form keeps its
 * factors as LAPACK does, so device_t and host_a are not used, and work only answers a query. */
#include "magma_v2.h"

#ifndef BASALT_MAGMA_QR_H
#define BASALT_MAGMA_QR_H

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define BASALT_MAGMA_QR(x, xor_xun, T)                                                             \
  BASALT_MAGMA_SOLVER(x##geqrf, magma_int_t m, magma_int_t n, T* a, magma_int_t lda, T* tau,       \
                      T* work, magma_int_t lwork);                                                 \
  BASALT_MAGMA_SOLVER(x##geqrf_m, magma_int_t ngpu, magma_int_t m, magma_int_t n, T* a,            \
                      magma_int_t lda, T* tau, T* work, magma_int_t lwork);                        \
  BASALT_MAGMA_SOLVER(x##geqrf_gpu, magma_int_t m, magma_int_t n, T* a, magma_int_t lda, T* tau,   \
                      T* device_t);                                                                \
  BASALT_MAGMA_SOLVER(x##geqrf2_gpu, magma_int_t m, magma_int_t n, T* a, magma_int_t lda, T* tau); \
  BASALT_MAGMA_SOLVER(xor_xun##gqr2, magma_int_t m, magma_int_t n, magma_int_t k, T* a,            \
                      magma_int_t lda, T* tau);                                                    \
  BASALT_MAGMA_SOLVER(xor_xun##gqr_gpu, magma_int_t m, magma_int_t n, magma_int_t k, T* a,         \
                      magma_int_t lda, T* tau, T* device_t, magma_int_t nb);                       \
  BASALT_MAGMA_SOLVER(xor_xun##mqr, magma_side_t side, magma_trans_t trans, magma_int_t m,         \
                      magma_int_t n, magma_int_t k, T* a, magma_int_t lda, T* tau, T* c,           \
                      magma_int_t ldc, T* work, magma_int_t lwork);                                \
  BASALT_MAGMA_SOLVER(xor_xun##mqr_gpu, magma_side_t side, magma_trans_t trans, magma_int_t m,     \
                      magma_int_t n, magma_int_t k, const T* a, magma_int_t lda, const T* tau,     \
                      T* c, magma_int_t ldc, T* work, magma_int_t lwork, T* device_t,              \
                      magma_int_t nb);                                                             \
  BASALT_MAGMA_SOLVER(xor_xun##mqr2_gpu, magma_side_t side, magma_trans_t trans, magma_int_t m,    \
                      magma_int_t n, magma_int_t k, T* a, magma_int_t lda, T* tau, T* c,           \
                      magma_int_t ldc, const T* host_a, magma_int_t host_lda);                     \
  BASALT_MAGMA_SOLVER(x##gels, magma_trans_t trans, magma_int_t m, magma_int_t n,                  \
                      magma_int_t nrhs, T* a, magma_int_t lda, T* b, magma_int_t ldb, T* work,     \
                      magma_int_t lwork);                                                          \
  BASALT_MAGMA_SOLVER(x##gels_gpu, magma_trans_t trans, magma_int_t m, magma_int_t n,              \
                      magma_int_t nrhs, T* a, magma_int_t lda, T* b, magma_int_t ldb, T* work,     \
                      magma_int_t lwork)

BASALT_MAGMA_QR(s, sor, float);
BASALT_MAGMA_QR(d, dor, double);
BASALT_MAGMA_QR(c, cun, magmaFloatComplex);
BASALT_MAGMA_QR(z, zun, magmaDoubleComplex);
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
