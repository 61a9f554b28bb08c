// The routines that have Basalt's arguments. It numbers them as LAPACK does, so its checks serve.
#include "call.hpp"

namespace basalt::lapack {
namespace {

template <class Routine, class T>
Index getrf(const Call& call, Routine* routine, Index m, Index n, T* a, Index lda, void* ipiv) {
  const Pivots pivots = call.pivots(ipiv, m, n, lda);
  return call.factor(pivots, bound(routine, m, n, a, lda, pivots.data()), {a, m, n, lda});
}

template <class Routine, class T>
Index getrs(const Call& call, Routine* routine, char trans, Index n, Index nrhs, T* a, Index lda,
            void* ipiv, T* b, Index ldb) {
  const Pivots pivots = call.pivots(ipiv, n, nrhs > 0 ? n : 0, lda);
  if (pivots.is_out_of_memory()) return call.lack_memory();
  pivots.read();
  return call.run(bound(routine, trans, n, nrhs, a, lda, pivots.data(), b, ldb), {},
                  {b, n, nrhs, ldb}, {a, n, n, lda});
}

template <class Routine, class T>
Index gesv(const Call& call, Routine* routine, Index n, Index nrhs, T* a, Index lda, void* ipiv,
           T* b, Index ldb) {
  const Pivots pivots = call.pivots(ipiv, n, n, lda);
  return call.factor(pivots, bound(routine, n, nrhs, a, lda, pivots.data(), b, ldb), {a, n, n, lda},
                     {b, n, nrhs, ldb});
}

template <class Routine, class T>
Index getri(const Call& call, Routine* routine, Index n, T* a, Index lda, void* ipiv, void* work,
            Index lwork) {
  call.store_workspace_size(work, n);
  if (n < 0) return -1;
  if (lda < std::max<Index>(n, 1)) return -3;
  if (const Index info = call.settle_workspace(work, lwork, n, 6); info <= 0) return info;
  const Pivots pivots = call.pivots(ipiv, n, n, lda);
  if (pivots.is_out_of_memory()) return call.lack_memory();
  pivots.read_all_but_last();
  return call.run(bound(routine, n, a, lda, pivots.data()), {a, n, n, lda});
}

template <class Routine, class T>
Index on_triangle(const Call& call, Routine* routine, char uplo, Index n, T* a, Index lda) {
  return call.run(bound(routine, uplo, n, a, lda), {a, n, n, lda, uplo});
}

template <class Routine, class T>
Index potrs(const Call& call, Routine* routine, char uplo, Index n, Index nrhs, T* a, Index lda,
            T* b, Index ldb) {
  return call.run(bound(routine, uplo, n, nrhs, a, lda, b, ldb), {}, {b, n, nrhs, ldb},
                  {a, n, n, lda});
}

template <class Routine, class T>
Index posv(const Call& call, Routine* routine, char uplo, Index n, Index nrhs, T* a, Index lda,
           T* b, Index ldb) {
  return call.run(bound(routine, uplo, n, nrhs, a, lda, b, ldb), {a, n, n, lda, uplo},
                  {b, n, nrhs, ldb});
}

template <class Routine, class T>
Index trtrs(const Call& call, Routine* routine, char uplo, char trans, char diag, Index n,
            Index nrhs, T* a, Index lda, T* b, Index ldb) {
  return call.run(bound(routine, uplo, trans, diag, n, nrhs, a, lda, b, ldb), {}, {b, n, nrhs, ldb},
                  {a, n, n, lda});
}

template <class Routine, class T>
Index trtri(const Call& call, Routine* routine, char uplo, char diag, Index n, T* a, Index lda) {
  return call.run(bound(routine, uplo, diag, n, a, lda), {a, n, n, lda, uplo});
}

// A query of the workspace runs nothing, so these check their sizes themselves.

template <class Routine, class T>
Index geqrf(const Call& call, Routine* routine, Index m, Index n, T* a, Index lda, T* tau,
            void* work, Index lwork) {
  if (m < 0) return -1;
  if (n < 0) return -2;
  if (lda < std::max<Index>(m, 1)) return -4;
  if (const Index info = call.settle_workspace(work, lwork, m > 0 ? n : 1, 7); info <= 0)
    return info;
  const Index count = std::min(m, n);
  return call.run(bound(routine, m, n, a, lda, tau), {a, m, n, lda}, {tau, count, 1, count});
}

template <class Routine, class T>
Index ormqr(const Call& call, Routine* routine, char side, char trans, Index m, Index n, Index k,
            T* a, Index lda, T* tau, T* c, Index ldc, void* work, Index lwork) {
  const bool is_left = is_letter(side, 'L');
  const Index order = is_left ? m : n;
  if (!is_left && !is_letter(side, 'R')) return -1;
  if (!call.takes_for_q(trans)) return -2;
  if (m < 0) return -3;
  if (n < 0) return -4;
  if (k < 0 || k > order) return -5;
  if (lda < std::max<Index>(order, 1)) return -7;
  if (ldc < std::max<Index>(m, 1)) return -10;
  if (const Index info = call.settle_workspace(work, lwork, m + n - order, 12); info <= 0)
    return info;
  return call.run(bound(routine, side, trans, m, n, k, a, lda, tau, c, ldc), {}, {c, m, n, ldc},
                  {a, order, k, lda});
}

template <class Routine, class T>
Index orgqr(const Call& call, Routine* routine, Index m, Index n, Index k, T* a, Index lda, T* tau,
            void* work, Index lwork) {
  if (m < 0) return -1;
  if (n < 0 || n > m) return -2;
  if (k < 0 || k > n) return -3;
  if (lda < std::max<Index>(m, 1)) return -5;
  if (const Index info = call.settle_workspace(work, lwork, n, 8); info <= 0) return info;
  return call.run(bound(routine, m, n, k, a, lda, tau), {a, m, n, lda});
}

template <class Routine, class T>
Index gels(const Call& call, Routine* routine, char trans, Index m, Index n, Index nrhs, T* a,
           Index lda, T* b, Index ldb, void* work, Index lwork) {
  const Index rank = std::min(m, n);
  if (!call.takes_for_q(trans)) return -1;
  if (m < 0) return -2;
  if (n < 0) return -3;
  if (nrhs < 0) return -4;
  if (lda < std::max<Index>(m, 1)) return -6;
  if (ldb < std::max<Index>({m, n, 1})) return -8;
  if (const Index info = call.settle_workspace(work, lwork, rank + std::max(rank, nrhs), 10);
      info <= 0)
    return info;
  const Output matrix{a, m, n, lda};
  if (call.needs_own_gels(matrix, {b, is_letter(trans, 'N') ? m : n, nrhs, ldb}))
    return handed_over;
  const Index info = call.run(bound(routine, trans, m, n, nrhs, a, lda, b, ldb), matrix,
                              {b, std::max(m, n), nrhs, ldb});
  return info == rank + 1 ? 0 : info;
}

}  // namespace
}  // namespace basalt::lapack

using namespace basalt::lapack;

#include "generated.inc"
