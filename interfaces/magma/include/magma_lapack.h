/* MAGMA's names for the host's own BLAS and LAPACK, which the program links as before: the routines
 * with which solver programs commonly make their inputs and check their results. */
#ifndef BASALT_MAGMA_LAPACK_H
#define BASALT_MAGMA_LAPACK_H

#include "magma_constants.h"
#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*): this header is C. */
typedef const magma_int_t* basalt_f77_int;

#define BASALT_BLAS(name, ...) void blasf77_##name(__VA_ARGS__) __asm__(#name "_")
#define BASALT_LAPACK(result, name, ...) result lapackf77_##name(__VA_ARGS__) __asm__(#name "_")
#define BASALT_SOLVER(name, ...) BASALT_LAPACK(void, name, __VA_ARGS__, magma_int_t* info)

#define BASALT_HOST_ROUTINES(x, T, Real)                                                           \
  BASALT_BLAS(x##axpy, basalt_f77_int n, const T* alpha, const T* u, basalt_f77_int incu, T* v,    \
              basalt_f77_int incv);                                                                \
  BASALT_BLAS(x##copy, basalt_f77_int n, const T* u, basalt_f77_int incu, T* v,                    \
              basalt_f77_int incv);                                                                \
  BASALT_BLAS(x##gemv, const char* trans, basalt_f77_int m, basalt_f77_int n, const T* alpha,      \
              const T* a, basalt_f77_int lda, const T* u, basalt_f77_int incu, const T* beta,      \
              T* v, basalt_f77_int incv);                                                          \
  BASALT_BLAS(x##gemm, const char* transa, const char* transb, basalt_f77_int m, basalt_f77_int n, \
              basalt_f77_int k, const T* alpha, const T* a, basalt_f77_int lda, const T* b,        \
              basalt_f77_int ldb, const T* beta, T* c, basalt_f77_int ldc);                        \
  BASALT_LAPACK(void, x##larnv, basalt_f77_int idist, magma_int_t* iseed, basalt_f77_int n, T* u); \
  BASALT_LAPACK(void, x##lacpy, const char* uplo, basalt_f77_int m, basalt_f77_int n, const T* a,  \
                basalt_f77_int lda, T* b, basalt_f77_int ldb);                                     \
  BASALT_LAPACK(void, x##laset, const char* uplo, basalt_f77_int m, basalt_f77_int n,              \
                const T* alpha, const T* beta, T* a, basalt_f77_int lda);                          \
  BASALT_LAPACK(Real, x##lange, const char* norm, basalt_f77_int m, basalt_f77_int n, const T* a,  \
                basalt_f77_int lda, Real* work);                                                   \
  BASALT_SOLVER(x##getrf, basalt_f77_int m, basalt_f77_int n, T* a, basalt_f77_int lda,            \
                magma_int_t* ipiv);                                                                \
  BASALT_SOLVER(x##getrs, const char* trans, basalt_f77_int n, basalt_f77_int nrhs, const T* a,    \
                basalt_f77_int lda, basalt_f77_int ipiv, T* b, basalt_f77_int ldb);                \
  BASALT_SOLVER(x##gesv, basalt_f77_int n, basalt_f77_int nrhs, T* a, basalt_f77_int lda,          \
                magma_int_t* ipiv, T* b, basalt_f77_int ldb);                                      \
  BASALT_SOLVER(x##getri, basalt_f77_int n, T* a, basalt_f77_int lda, basalt_f77_int ipiv,         \
                T* work, basalt_f77_int lwork);                                                    \
  BASALT_SOLVER(x##potrf, const char* uplo, basalt_f77_int n, T* a, basalt_f77_int lda);           \
  BASALT_SOLVER(x##potrs, const char* uplo, basalt_f77_int n, basalt_f77_int nrhs, const T* a,     \
                basalt_f77_int lda, T* b, basalt_f77_int ldb);                                     \
  BASALT_SOLVER(x##posv, const char* uplo, basalt_f77_int n, basalt_f77_int nrhs, T* a,            \
                basalt_f77_int lda, T* b, basalt_f77_int ldb);                                     \
  BASALT_SOLVER(x##potri, const char* uplo, basalt_f77_int n, T* a, basalt_f77_int lda)

BASALT_HOST_ROUTINES(s, float, float);
BASALT_HOST_ROUTINES(d, double, double);
BASALT_HOST_ROUTINES(c, magmaFloatComplex, float);
BASALT_HOST_ROUTINES(z, magmaDoubleComplex, double);
BASALT_LAPACK(float, slamch, const char* quantity);
BASALT_LAPACK(double, dlamch, const char* quantity);

#undef BASALT_BLAS
#undef BASALT_LAPACK
#undef BASALT_SOLVER
#undef BASALT_HOST_ROUTINES

/* NOLINTEND(modernize-*) */
#ifdef __cplusplus
}
#endif

#endif
