/* Part of magma_v2.h: the calls that run on a queue, on device memory, and do not wait for it. */
#include "magma_v2.h"

#ifndef BASALT_MAGMA_BLAS_H
#define BASALT_MAGMA_BLAS_H

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define BASALT_MAGMA_QUEUED(name, ...) \
  BASALT_MAGMA_API(void, name, __VA_ARGS__, magma_queue_t queue)

#define BASALT_MAGMA_RANK_UPDATE(name, T, Factor)                                                 \
  BASALT_MAGMA_QUEUED(name, magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, \
                      Factor alpha, const T* a, magma_int_t lda, Factor beta, T* c,               \
                      magma_int_t ldc)

/* Pointer k becomes first + k * offset + row + column * ld. */
#define BASALT_MAGMA_SET_POINTER(x, T)                                                \
  BASALT_MAGMA_QUEUED(magma_##x##set_pointer, T** pointers, T* first, magma_int_t ld, \
                      magma_int_t row, magma_int_t column, magma_int_t offset, magma_int_t count)

/* In a batch, the arrays of pointers, the pivots and info are device memory too. */
#define BASALT_MAGMA_BLAS(x, T)                                                                    \
  BASALT_MAGMA_QUEUED(magma_##x##gemm, magma_trans_t transa, magma_trans_t transb, magma_int_t m,  \
                      magma_int_t n, magma_int_t k, T alpha, const T* a, magma_int_t lda,          \
                      const T* b, magma_int_t ldb, T beta, T* c, magma_int_t ldc);                 \
  BASALT_MAGMA_QUEUED(magma_##x##gemv, magma_trans_t trans, magma_int_t m, magma_int_t n, T alpha, \
                      const T* a, magma_int_t lda, const T* v, magma_int_t incv, T beta, T* y,     \
                      magma_int_t incy);                                                           \
  BASALT_MAGMA_QUEUED(magmablas_##x##gemv_batched, magma_trans_t trans, magma_int_t m,             \
                      magma_int_t n, T alpha, T* const* a, magma_int_t lda, T* const* v,           \
                      magma_int_t incv, T beta, T** y, magma_int_t incy, magma_int_t count);       \
  BASALT_MAGMA_QUEUED(magma_##x##trsm, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,  \
                      magma_diag_t diag, magma_int_t m, magma_int_t n, T alpha, const T* a,        \
                      magma_int_t lda, T* b, magma_int_t ldb);                                     \
  BASALT_MAGMA_RANK_UPDATE(magma_##x##syrk, T, T);                                                 \
  BASALT_MAGMA_QUEUED(magmablas_##x##lacpy, magma_uplo_t uplo, magma_int_t m, magma_int_t n,       \
                      const T* a, magma_int_t lda, T* b, magma_int_t ldb);                         \
  BASALT_MAGMA_QUEUED(magmablas_##x##laset, magma_uplo_t uplo, magma_int_t m, magma_int_t n,       \
                      T off_diagonal, T diagonal, T* a, magma_int_t lda);                          \
  BASALT_MAGMA_QUEUED(magmablas_##x##transpose, magma_int_t m, magma_int_t n, const T* a,          \
                      magma_int_t lda, T* b, magma_int_t ldb);                                     \
  BASALT_MAGMA_QUEUED(magmablas_##x##transpose_inplace, magma_int_t n, T* a, magma_int_t lda);     \
  BASALT_MAGMA_SET_POINTER(x, T);                                                                  \
  BASALT_MAGMA_API(magma_int_t, magma_##x##getrf_batched, magma_int_t m, magma_int_t n, T** a,     \
                   magma_int_t lda, magma_int_t** ipiv, magma_int_t* info, magma_int_t count,      \
                   magma_queue_t queue);                                                           \
  BASALT_MAGMA_API(magma_int_t, magma_##x##getrs_batched, magma_trans_t trans, magma_int_t n,      \
                   magma_int_t nrhs, T** a, magma_int_t lda, magma_int_t** ipiv, T** b,            \
                   magma_int_t ldb, magma_int_t count, magma_queue_t queue)

BASALT_MAGMA_EACH_PRECISION(BASALT_MAGMA_BLAS);
BASALT_MAGMA_RANK_UPDATE(magma_cherk, magmaFloatComplex, float);
BASALT_MAGMA_RANK_UPDATE(magma_zherk, magmaDoubleComplex, double);
BASALT_MAGMA_SET_POINTER(i, magma_int_t);
/* NOLINTEND(bugprone-macro-parentheses) */

#define magmablas_sgemm magma_sgemm
#define magmablas_dgemm magma_dgemm
#define magmablas_cgemm magma_cgemm
#define magmablas_zgemm magma_zgemm
#define magmablas_sgemv magma_sgemv
#define magmablas_dgemv magma_dgemv
#define magmablas_cgemv magma_cgemv
#define magmablas_zgemv magma_zgemv
#define magmablas_strsm magma_strsm
#define magmablas_dtrsm magma_dtrsm
#define magmablas_ctrsm magma_ctrsm
#define magmablas_ztrsm magma_ztrsm

#endif
