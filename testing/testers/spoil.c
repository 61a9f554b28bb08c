/* Preloaded by the tests: makes the real call, then spoils its result as SPOIL says.
 *   a:I or b:I   adds SPOIL_BY to the I-th double of that array, which must be in host memory
 *   pivot        changes the first pivot
 *   device       reports that the GPU failed */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "basalt/basalt.h"

static int64_t spoil(int64_t result, void* a, void* b, int64_t* ipiv) {
  const char* how = getenv("SPOIL");
  if (how == NULL) return result;
  if (strcmp(how, "device") == 0) return BASALT_ERROR_DEVICE;
  if (strcmp(how, "pivot") == 0) {
    ipiv[0] = ipiv[0] == 1 ? 2 : 1;
    return result;
  }
  double* array = how[0] == 'a' ? a : b;
  array[strtol(how + 2, NULL, 10)] += strtod(getenv("SPOIL_BY"), NULL);
  return result;
}

#define REAL(name) ((__typeof__(name)*)dlsym(RTLD_NEXT, #name))

int64_t(basalt_dgetrf_ex)(int64_t m, int64_t n, double* a, int64_t lda, int64_t* ipiv,
                          const basalt_options* options, basalt_report* report) {
  return spoil(REAL(basalt_dgetrf_ex)(m, n, a, lda, ipiv, options, report), a, NULL, ipiv);
}

int64_t(basalt_zgesv_ex)(int64_t n, int64_t nrhs, void* a, int64_t lda, int64_t* ipiv, void* b,
                         int64_t ldb, const basalt_options* options, basalt_report* report) {
  return spoil(REAL(basalt_zgesv_ex)(n, nrhs, a, lda, ipiv, b, ldb, options, report), a, b, ipiv);
}

int64_t basalt_dgeqrf_ex(int64_t m, int64_t n, double* a, int64_t lda, double* tau,
                         const basalt_options* options, basalt_report* report) {
  return spoil(REAL(basalt_dgeqrf_ex)(m, n, a, lda, tau, options, report), a, tau, NULL);
}

int64_t basalt_dgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda,
                        double* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return spoil(REAL(basalt_dgels_ex)(trans, m, n, nrhs, a, lda, b, ldb, options, report), a, b,
               NULL);
}

int64_t basalt_dgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k, double alpha,
                        const double* a, int64_t lda, const double* b, int64_t ldb, double beta,
                        double* c, int64_t ldc, const basalt_options* options,
                        basalt_report* report) {
  return spoil(REAL(basalt_dgemm_ex)(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                                     options, report),
               c, NULL, NULL);
}

int64_t basalt_dgeinv_ex(int64_t n, double* a, int64_t lda, const basalt_options* options,
                         basalt_report* report) {
  return spoil(REAL(basalt_dgeinv_ex)(n, a, lda, options, report), a, NULL, NULL);
}

int64_t basalt_dpotrf_ex(char uplo, int64_t n, double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return spoil(REAL(basalt_dpotrf_ex)(uplo, n, a, lda, options, report), a, NULL, NULL);
}

int64_t basalt_dpoinv_ex(char uplo, int64_t n, double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return spoil(REAL(basalt_dpoinv_ex)(uplo, n, a, lda, options, report), a, NULL, NULL);
}

int64_t(basalt_dgeinv_batched_ex)(int64_t n, double* a, int64_t lda, int64_t stride_a,
                                  int64_t* info, int64_t count, const basalt_options* options,
                                  basalt_report* report) {
  return spoil(REAL(basalt_dgeinv_batched_ex)(n, a, lda, stride_a, info, count, options, report), a,
               NULL, NULL);
}
