/* An ordinary LAPACK program, which knows nothing of Basalt. Link -lbasalt_lapack ahead of LAPACK,
 * or preload it, and BASALT_VERBOSE=1 shows the call.
 *
 * Usage: lapack_caller [ORDER] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void dgesv_(const int* n, const int* nrhs, double* a, const int* lda, int* ipiv, double* b,
            const int* ldb, int* info);

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 2000;
  const int one = 1;
  double* a = n > 0 ? calloc(n, n * sizeof *a) : NULL;
  double* b = calloc(n, sizeof *b);
  int* ipiv = calloc(n, sizeof *ipiv);
  if (!a || !b || !ipiv) {
    fprintf(stderr, "usage: lapack_caller [ORDER], for an order that fits the memory\n");
    return 2;
  }

  /* b holds the sums of A's rows, so x is all ones. */
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) {
      a[i + (size_t)j * n] = 1.0 / (1 + abs(i + j - n + 1));
      b[i] += a[i + (size_t)j * n];
    }
  }
  int info = 0;
  dgesv_(&n, &one, a, &n, ipiv, b, &n, &info);

  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += !(fabs(b[i] - 1) < 1e-9);
  printf("info = %d, x(1) = %.12g, %d of %d entries are wrong\n", info, b[0], wrong, n);
  free(a);
  free(b);
  free(ipiv);
  return info != 0 || wrong != 0;
}
