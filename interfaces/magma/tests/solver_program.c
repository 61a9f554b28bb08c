/* A solver program as MAGMA's users write them. It builds as C or C++, with either magma_int_t, and
 * leaves out magma_init if it is given an argument. */
#include <stdio.h>

#include "magma.h"

enum { n = 40 };

/* The anti-diagonal of A is 1 to n, so the solution of A x = (1, ..., n) is all ones. */
static void fill(double* a, double* b) {
  for (int i = 0; i < n * n; ++i) a[i] = 0;
  for (int i = 0; i < n; ++i) a[i + (n - 1 - i) * n] = b[i] = i + 1;
}

static int check(const char* routine, magma_int_t info, const magma_int_t* ipiv, const double* x) {
  int wrong = info != MAGMA_SUCCESS;
  for (int i = 0; i < n; ++i)
    wrong |= ipiv[i] != (i < n / 2 ? n - i : i + 1) || !(fabs(x[i] - 1) < 1e-14);
  printf("%s: %s%s\n", routine, magma_strerror(info), wrong ? ", but WRONG" : "");
  return wrong;
}

int main(int argc, char** argv) {
  const int initializes = argc < 2;
  const magma_int_t ldda = magma_roundup(n, 32);
  double *a, *b;
  magmaDouble_ptr d_a, d_b;
  magma_int_t* ipiv;
  magma_int_t info;
  magma_device_t device;
  magma_queue_t queue;
  int wrong = 0;

  if (initializes) magma_init();
  magma_print_environment();
  if (magma_dmalloc_pinned(&a, n * n) || magma_dmalloc_cpu(&b, n) || magma_imalloc_cpu(&ipiv, n) ||
      magma_dmalloc(&d_a, ldda * n) || magma_dmalloc(&d_b, n)) {
    fprintf(stderr, "%s: out of memory\n", argv[0]);
    return 1;
  }

  fill(a, b);
  magma_dgesv(n, 1, a, n, ipiv, b, n, &info);
  wrong |= check("magma_dgesv", info, ipiv, b);

  fill(a, b);
  magma_getdevice(&device);
  magma_queue_create(device, &queue);
  magma_dsetmatrix_async(n, n, a, n, d_a, ldda, queue);
  magma_dsetvector(n, b, 1, d_b, 1, queue);
  magma_dgetrf_gpu(n, n, d_a, ldda, ipiv, &info);
  if (info == 0) magma_dgetrs_gpu(MagmaNoTrans, n, 1, d_a, ldda, ipiv, d_b, n, &info);
  magma_getvector(n, sizeof(double), d_b, 1, b, 1, queue);
  wrong |= check("magma_dgetrs_gpu", info, ipiv, b);

  magma_queue_destroy(queue);
  wrong |= magma_free(d_a) || magma_free(d_b) || magma_free_pinned(a) || magma_free_cpu(b) ||
           magma_free_cpu(ipiv);
  wrong |= magma_finalize() != (initializes ? MAGMA_SUCCESS : MAGMA_ERR_NOT_INITIALIZED);
  return wrong;
}
