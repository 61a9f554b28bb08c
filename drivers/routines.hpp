// The public routines, on checked arguments. Any result but success is thrown as an Error.
//
// A Hermitian matrix is passed as the view whose lower triangle holds it.
#pragma once

#include "drivers/call.hpp"
#include "drivers/problem.hpp"

namespace basalt::core {

struct Matrix {
  Precision precision;
  View view;
};

void getrf(Call& call, const Matrix& a, Index* ipiv);
void getrs(Call& call, Op op, const Matrix& a, const Index* ipiv, const Matrix& b);
// Without ipiv, the factors are not wanted, and A may have either layout.
void gesv(Call& call, const Matrix& a, Role role, Index* ipiv, const Matrix& b);
void getri(Call& call, const Matrix& a, const Index* ipiv);
void geinv(Call& call, const Matrix& a);
// X lies in memory the way A does, and may be A.
void geinv(Call& call, const Matrix& a, const Matrix& x);

void potrf(Call& call, const Matrix& a);
void potrs(Call& call, const Matrix& a, const Matrix& b);
void posv(Call& call, const Matrix& a, Role role, const Matrix& b);
void potri(Call& call, const Matrix& a);
void poinv(Call& call, const Matrix& a);
// The same holds for X here, and both its triangles are written.
void poinv(Call& call, const Matrix& a, const Matrix& x);

void trtrs(Call& call, Uplo uplo, Op op, Diag diag, const Matrix& a, const Matrix& b);

struct Batch {
  Matrix first;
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
