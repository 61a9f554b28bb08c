// The public routines, on checked arguments. Any result but success is thrown as an Error.
//
// A Hermitian matrix is passed as the view whose lower triangle holds it. Where a routine has both
// an input and an X, X lies in memory the way the input does, and may be the input itself.
#pragma once

#include "codelets/kernels/scalar.hpp"
#include "drivers/control/call.hpp"
#include "drivers/plan/problem.hpp"

namespace basalt::core {

void getrf(Call& call, const DenseMatrix& a, Index* ipiv);
void getrs(Call& call, Op op, const DenseMatrix& a, const Index* ipiv, const DenseMatrix& b);
// Without ipiv, the factors are not wanted, and A may have either layout.
void gesv(Call& call, const DenseMatrix& a, Index* ipiv, const DenseMatrix& b,
          const DenseMatrix& x);
void getri(Call& call, const DenseMatrix& a, const Index* ipiv);
void geinv(Call& call, const DenseMatrix& a, const DenseMatrix& x);

void potrf(Call& call, const DenseMatrix& a);
void potrs(Call& call, const DenseMatrix& a, const DenseMatrix& b);
void posv(Call& call, const DenseMatrix& a, Role role, const DenseMatrix& b, const DenseMatrix& x);
void potri(Call& call, const DenseMatrix& a);
void poinv(Call& call, const DenseMatrix& a);
// This writes both triangles of X.
void poinv_into(Call& call, const DenseMatrix& a, const DenseMatrix& x);

void trtrs(Call& call, Uplo uplo, Op op, Diag diag, const DenseMatrix& a, const DenseMatrix& b);
void trtri(Call& call, Uplo uplo, Diag diag, const DenseMatrix& a);

void trsm(Call& call, Side side, Uplo uplo, Op op, Diag diag, Complex<double> alpha,
          const DenseMatrix& a, const DenseMatrix& b);
// A and B are the views that are multiplied.
void gemm(Call& call, Complex<double> alpha, const DenseMatrix& a, const DenseMatrix& b,
          Complex<double> beta, const DenseMatrix& c);
void scale(Call& call, Complex<double> factor, const DenseMatrix& b);

// tau is a column, with an entry for each reflector.
void geqrf(Call& call, const DenseMatrix& a, const DenseMatrix& tau);
void ormqr(Call& call, Side side, Op op, const DenseMatrix& a, const DenseMatrix& tau,
           const DenseMatrix& c);
void orgqr(Call& call, const DenseMatrix& a, const DenseMatrix& tau);
void gels(Call& call, Op op, const DenseMatrix& a, const DenseMatrix& b);

struct Batch {
  DenseMatrix first;
  Index stride;
};

// Inverts if there is no B. Returns how many of the problems have an info other than 0.
Index solve_batch(Call& call, const Batch& a, const std::optional<Batch>& b, Index* ipiv,
                  Index* info, Index count);

void query(Call& call);
void initialize(Call& call, const Options* options);
void finalize();
void release_memory();

}  // namespace basalt::core
