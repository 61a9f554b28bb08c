/* A program whose LAPACK takes 64-bit integers under the plain names too. It stands in for that
 * LAPACK's ilaver, and has error handlers of its own. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef void Gesv(const int64_t* n, const int64_t* nrhs, double* a, const int64_t* lda,
                  int64_t* ipiv, double* b, const int64_t* ldb, int64_t* info);
Gesv dgesv_, dgesv_64_;

static int64_t refused;

void ilaver_(int64_t* major, int64_t* minor, int64_t* patch) { *major = *minor = *patch = 3; }

void xerbla_(const char* routine, const int64_t* position, size_t length) {
  if (length == 6 && memcmp(routine, "DGESV ", length) == 0) refused = *position;
}

void xerbla_64_(const char* routine, const int64_t* position, size_t length) {
  xerbla_(routine, position, length);
  refused += 6400;
}

static int is_wrong(Gesv* gesv, int64_t expected_refusal) {
  const int64_t one = 1, two = 2;
  double a[] = {0, 1, 2, 0}, b[] = {4, 3};
  int64_t ipiv[] = {-1, -1}, info = -1;
  gesv(&two, &one, a, &two, ipiv, b, &two, &info);
  if (info != 0 || ipiv[0] != 2 || ipiv[1] != 2 || b[0] != 3 || b[1] != 2) return 1;
  gesv(&two, &one, a, &one, ipiv, b, &two, &info);
  return info != -4 || refused != expected_refusal;
}

int main(void) { return is_wrong(dgesv_, 4) || is_wrong(dgesv_64_, 6404); }
