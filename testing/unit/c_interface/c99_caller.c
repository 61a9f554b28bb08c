/* A caller in strict C99. Defining PIVOT as int must make it fail to compile. */
#include <complex.h>
#include <stdio.h>

#include "basalt/basalt.h"

#ifndef PIVOT
#define PIVOT int64_t
#endif

static int fails(const char* routine, int64_t info, double complex x, double complex expected) {
  if (info == 0 && x == expected) return 0;
  printf("%s returned %lld and x = %g%+gi. %s\n", routine, (long long)info, creal(x), cimag(x),
         basalt_last_error());
  return 1;
}

int main(void) {
  PIVOT ipiv[2];
  float s[] = {0, 2, 4, 0, /* b */ 8, 6};
  double d[] = {0, 2, 4, 0, /* b */ 8, 6};
  float complex c[] = {0, 2 * I, 4, 0, /* b */ 8, 6};
  double complex z[] = {0, 2 * I, 4, 0, /* b */ 8, 6};
  const int64_t s_info = basalt_sgesv(2, 1, s, 2, ipiv, s + 4, 2);
  const int64_t d_info = basalt_dgesv(2, 1, d, 2, ipiv, d + 4, 2);
  const int64_t c_info = basalt_cgesv(2, 1, c, 2, ipiv, c + 4, 2);
  const int64_t z_info = basalt_zgesv_ex(2, 1, z, 2, ipiv, z + 4, 2, NULL, NULL);
  return fails("sgesv", s_info, s[4], 3) + fails("dgesv", d_info, d[4], 3) +
         fails("cgesv", c_info, c[4], -3 * I) + fails("zgesv", z_info, z[4], -3 * I);
}
