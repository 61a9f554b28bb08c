// Condition estimates and the mixed-precision solves, whose workspaces Basalt has no use for.
#include <cmath>

#include "call.hpp"

namespace basalt::lapack {
namespace {

// `letter` names the norm, or the triangle.
template <class Routine, class T, class Real>
Index estimate(const Call& call, Routine* routine, char letter, Index n, const T* a, Index lda,
               Real anorm, Real* rcond) {
  // LAPACK's releases differ on these.
  if (!std::isfinite(anorm) && call.has_own_lapack()) return handed_over;
  double found = NAN;
  const Index info = call.run(bound(routine, letter, n, a, lda, double{anorm}, &found), {}, {},
                              {const_cast<T*>(a), n, n, lda});
  if (info == handed_over || Call::is_bad_argument(info)) return info;
  // Zero may stand for an overflow, which LAPACK's scaled solves avoid.
  if (found == 0 && anorm > 0 && call.has_own_lapack()) return handed_over;
  *rcond = static_cast<Real>(found);
  return info;
}

template <class Routine, class T>
Index mixed_gesv(const Call& call, Routine* routine, Index n, Index nrhs, T* a, Index lda,
                 void* ipiv, const T* b, Index ldb, T* x, Index ldx, void* iter) {
  const Pivots pivots = call.pivots(ipiv, n, n, lda);
  Index steps = 0;
  const Index info =
      call.factor(pivots, bound(routine, n, nrhs, a, lda, pivots.data(), b, ldb, x, ldx, &steps),
                  {a, n, n, lda}, {x, n, nrhs, ldx});
  call.store(iter, steps);
  return info;
}

template <class Routine, class T>
Index mixed_posv(const Call& call, Routine* routine, char uplo, Index n, Index nrhs, T* a,
                 Index lda, const T* b, Index ldb, T* x, Index ldx, void* iter) {
  Index steps = 0;
  const Index info = call.run(bound(routine, uplo, n, nrhs, a, lda, b, ldb, x, ldx, &steps),
                              {a, n, n, lda, uplo}, {x, n, nrhs, ldx});
  call.store(iter, steps);
  return info;
}

}  // namespace
}  // namespace basalt::lapack

using namespace basalt::lapack;

// NOLINTBEGIN(bugprone-macro-parentheses): T and Real are types.
#define BASALT_ESTIMATE(name, T, Real)                                                            \
  BASALT_SYMBOLS(name,                                                                            \
                 (const char* letter, Int n, const T* a, Int lda, const Real* anorm, Real* rcond, \
                  void* work, void* more_work),                                                   \
                 (letter, n, a, lda, anorm, rcond, work, more_work), estimate, *letter, call[n],  \
                 a, call[lda], *anorm, rcond)

#define BASALT_ESTIMATES(x, T, Real) \
  BASALT_ESTIMATE(x##gecon, T, Real) BASALT_ESTIMATE(x##pocon, T, Real)

// The complex ones have a third workspace.
#define BASALT_MIXED(xy, T, declared_work, work)                                                   \
  BASALT_SYMBOLS(xy##gesv,                                                                         \
                 (Int n, Int nrhs, T * a, Int lda, void* ipiv, const T* b, Int ldb, T* x, Int ldx, \
                  BASALT_LIST declared_work, void* iter),                                          \
                 (n, nrhs, a, lda, ipiv, b, ldb, x, ldx, BASALT_LIST work, iter), mixed_gesv,      \
                 call[n], call[nrhs], a, call[lda], ipiv, b, call[ldb], x, call[ldx], iter)        \
  BASALT_SYMBOLS(xy##posv,                                                                         \
                 (const char* uplo, Int n, Int nrhs, T* a, Int lda, const T* b, Int ldb, T* x,     \
                  Int ldx, BASALT_LIST declared_work, void* iter),                                 \
                 (uplo, n, nrhs, a, lda, b, ldb, x, ldx, BASALT_LIST work, iter), mixed_posv,      \
                 *uplo, call[n], call[nrhs], a, call[lda], b, call[ldb], x, call[ldx], iter)
// NOLINTEND(bugprone-macro-parentheses)

BASALT_ESTIMATES(s, float, float)
BASALT_ESTIMATES(d, double, double)
BASALT_ESTIMATES(c, basalt_complex_float, float)
BASALT_ESTIMATES(z, basalt_complex_double, double)
BASALT_MIXED(ds, double, (void* first, void* second), (first, second))
BASALT_MIXED(zc, basalt_complex_double, (void* first, void* second, void* third),
             (first, second, third))
