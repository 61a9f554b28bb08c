/* A program written for MAGMA: 48 OpenMP threads each upload, factor and invert a complex matrix of
 * their own, over and over. Every other round factors it in host memory first.
 *
 * Usage: magma_threads [ORDER [ROUNDS]] */
#include <magma_v2.h>
#include <stdio.h>
#include <stdlib.h>

enum { threads = 48 };

/* A is c I + J with its rows reversed, so that it needs pivots. J is all ones. */
static void fill(magmaDoubleComplex* a, magma_int_t n, magmaDoubleComplex c) {
  for (magma_int_t j = 0; j < n; ++j) {
    for (magma_int_t i = 0; i < n; ++i)
      a[i + j * n] = i + j == n - 1 ? MAGMA_Z_ADD(c, MAGMA_Z_ONE) : MAGMA_Z_ONE;
  }
}

/* Its inverse is (I - J / (c + n)) / c with the columns reversed. */
static int is_inverse(const magmaDoubleComplex* x, magma_int_t n, magmaDoubleComplex c) {
  const magmaDoubleComplex share = MAGMA_Z_DIV(MAGMA_Z_ONE, MAGMA_Z_ADD(c, MAGMA_Z_MAKE(n, 0)));
  for (magma_int_t j = 0; j < n; ++j) {
    for (magma_int_t i = 0; i < n; ++i) {
      const magmaDoubleComplex identity = MAGMA_Z_ADD(MAGMA_Z_MUL(c, x[i + j * n]), share);
      const magmaDoubleComplex expected = MAGMA_Z_MAKE(i + j == n - 1, 0);
      if (!(MAGMA_Z_ABS1(MAGMA_Z_SUB(identity, expected)) < 1e-10)) return 0;
    }
  }
  return 1;
}

static int count_right_inverses(int thread, magma_int_t n, int rounds) {
  const magma_int_t ldda = magma_roundup(n, 32);
  const magma_int_t lwork = n * magma_get_zgetri_nb(n);
  magmaDoubleComplex *a, *d_a, *d_work;
  magma_int_t* ipiv;
  magma_queue_t queue;
  magma_queue_create(0, &queue);
  magma_zmalloc_cpu(&a, (size_t)n * n);
  magma_imalloc_cpu(&ipiv, n);
  magma_zmalloc(&d_a, (size_t)ldda * n);
  magma_zmalloc(&d_work, lwork);

  int right = 0;
  for (int round = 0; round < rounds && a && ipiv && d_a && d_work; ++round) {
    const magmaDoubleComplex c = MAGMA_Z_MAKE(1 + thread, 1 + round);
    const int on_host = round % 2;
    magma_int_t info = 0;
    fill(a, n, c);
    if (on_host) magma_zgetrf(n, n, a, n, ipiv, &info);
    magma_zsetmatrix(n, n, a, n, d_a, ldda, queue);
    if (!on_host) magma_zgetrf_gpu(n, n, d_a, ldda, ipiv, &info);
    if (info == 0) magma_zgetri_gpu(n, d_a, ldda, ipiv, d_work, lwork, &info);
    magma_zgetmatrix(n, n, d_a, ldda, a, n, queue);
    right += info == 0 && is_inverse(a, n, c);
  }

  magma_free(d_work);
  magma_free(d_a);
  magma_free_cpu(ipiv);
  magma_free_cpu(a);
  magma_queue_destroy(queue);
  return right;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 90;
  const int rounds = argc > 2 ? atoi(argv[2]) : 100;
  if (n < 1 || n > 46000 || rounds < 1) {
    fprintf(stderr, "usage: magma_threads [ORDER (1 to 46000) [ROUNDS]]\n");
    return 2;
  }

  magma_init();
  magma_print_environment();
  const double start = magma_wtime();
  int right = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : right)
  for (int thread = 0; thread < threads; ++thread) right += count_right_inverses(thread, n, rounds);
  printf("%d of %d inverses of order %d are right (%.2f s)\n", right, threads * rounds, n,
         magma_wtime() - start);
  magma_finalize();
  return right != threads * rounds;
}
