/* Solves a float system of order 73 by LU and by Cholesky. A leading dimension that was rounded
 * down to a multiple of 32 is refused by name; 73 itself, or 96, is fine. */
#include <basalt/basalt.h>
#include <math.h>
#include <stdio.h>

enum { n = 73, nrhs = 2, widest = 96 };

/* A = n I + J, where J is all ones. Column k of B is 2 n k, so that of X is k. */
static int64_t solve(int by_cholesky, int64_t lda, float* b) {
  static float a[widest * n];
  int64_t pivots[n];
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) a[i + j * lda] = i == j ? n + 1 : 1;
    for (int k = 1; k <= nrhs; ++k) b[j + (k - 1) * n] = (float)(2 * n * k);
  }
  return by_cholesky ? basalt_sposv('L', n, nrhs, a, lda, b, n)
                     : basalt_sgesv(n, nrhs, a, lda, pivots, b, n);
}

static int is_solution(const float* x) {
  for (int k = 1; k <= nrhs; ++k) {
    for (int i = 0; i < n; ++i)
      if (!(fabsf(x[i + (k - 1) * n] - (float)k) < 1e-4F)) return 0;
  }
  return 1;
}

int main(void) {
  const int choices[] = {n / 32 * 32, n, widest};
  int wrong = 0;
  for (int by_cholesky = 0; by_cholesky < 2; ++by_cholesky) {
    for (int choice = 0; choice < 3; ++choice) {
      const int lda = choices[choice];
      float x[n * nrhs];
      const int64_t info = solve(by_cholesky, lda, x);
      const int is_solved = info == 0 && is_solution(x);
      const char* outcome = is_solved ? "solved" : "wrong answer";
      printf("%s, lda = %d: %s\n", by_cholesky ? "Cholesky" : "LU", lda,
             info != 0 ? basalt_last_error() : outcome);
      wrong |= lda < n ? info != (by_cholesky ? -5 : -4) : !is_solved;
    }
  }
  return wrong;
}
