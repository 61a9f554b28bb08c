/* A LAPACKE program: a row-major solve, and an inverse, for which LAPACKE asks the workspace. */
#include <lapacke.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  double a[] = {1, 2, 3, 4}, x[] = {1, 2};
  const double inverse[] = {-2, 1, 1.5, -0.5};
  lapack_int ipiv[2];
  int wrong = LAPACKE_dgesv(LAPACK_ROW_MAJOR, 2, 1, a, 2, ipiv, x, 1) != 0;
  wrong |= LAPACKE_dgetri(LAPACK_ROW_MAJOR, 2, a, 2, ipiv) != 0;
  wrong |= !(fabs(x[0]) + fabs(x[1] - 0.5) < 1e-14);
  for (int i = 0; i < 4; ++i) wrong |= !(fabs(a[i] - inverse[i]) < 1e-14);
  puts(wrong ? "wrong" : "right");
  return wrong;
}
