/* Solves a 3 x 3 system from C. Any size takes the same call: there is nothing to set up. */
#include <basalt/basalt.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  enum { n = 3 };
  /* A's rows are (0 2 1), (1 1 1) and (4 0 3); it is stored by columns. */
  double a[n * n] = {0, 1, 4, 2, 1, 0, 1, 1, 3};
  double b[n] = {7, 6, 13};
  const double exact[n] = {1, 2, 3};
  int64_t pivots[n];

  if (basalt_dgesv(n, 1, a, n, pivots, b, n) != 0) {
    fprintf(stderr, "basalt_dgesv failed: %s\n", basalt_last_error());
    return 1;
  }

  int wrong = 0;
  for (int i = 0; i < n; ++i) {
    printf("x[%d] = %g (exactly %g)\n", i, b[i], exact[i]);
    wrong |= !(fabs(b[i] - exact[i]) < 1e-12);
  }
  return wrong;
}
