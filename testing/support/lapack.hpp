// The system's BLAS and LAPACK, as a reference, for s, d, c and z. Arguments are basalt.h's, and
// the result is LAPACK's info. Sizes past 32 bits throw.
#pragma once

#include "testing/support/scalar.hpp"

namespace basalt::support::lapack {

// Sets OpenBLAS's thread count, and returns the old one. Returns 0 for another BLAS.
int set_threads(int count);

template <class T>
void gemm(char trans_a, char trans_b, Index m, Index n, Index k, T alpha, const T* a, Index lda,
          const T* b, Index ldb, T beta, T* c, Index ldc);
template <class T>
Index getrf(Index m, Index n, T* a, Index lda, Index* ipiv);
template <class T>
Index getrs(char trans, Index n, Index nrhs, const T* a, Index lda, const Index* ipiv, T* b,
            Index ldb);
template <class T>
Index getri(Index n, T* a, Index lda, const Index* ipiv);
template <class T>
Index potrf(char uplo, Index n, T* a, Index lda);
template <class T>
Index potrs(char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb);
template <class T>
Index potri(char uplo, Index n, T* a, Index lda);
template <class T>
Index trtrs(char uplo, char trans, char diag, Index n, Index nrhs, const T* a, Index lda, T* b,
            Index ldb);

template <class T>
void trsm(char side, char uplo, char trans, char diag, Index m, Index n, T alpha, const T* a,
          Index lda, T* b, Index ldb);

// These take 'C' for a real matrix too.
template <class T>
Index geqrf(Index m, Index n, T* a, Index lda, T* tau);
template <class T>
Index ormqr(char side, char trans, Index m, Index n, Index k, T* a, Index lda, const T* tau, T* c,
            Index ldc);
template <class T>
Index orgqr(Index m, Index n, Index k, T* a, Index lda, const T* tau);
template <class T>
Index gels(char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb);

// Or hesv.
template <class T>
Index sysv(bool is_hermitian, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb);

template <class T>
Index gesv(Index n, Index nrhs, T* a, Index lda, Index* ipiv, T* b, Index ldb) {
  const Index info = getrf(n, n, a, lda, ipiv);
  return info != 0 ? info : getrs('N', n, nrhs, a, lda, ipiv, b, ldb);
}

template <class T>
Index posv(char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
  const Index info = potrf(uplo, n, a, lda);
  return info != 0 ? info : potrs(uplo, n, nrhs, a, lda, b, ldb);
}

}  // namespace basalt::support::lapack
