// The public routines of basalt/accuracy.h, on checked arguments. As in routines.hpp, any result
// but success is thrown; what they measure goes into the call's accuracy().
#pragma once

#include "drivers/refine/operators.hpp"

namespace basalt::core {

enum class Norm : char { one = '1', infinity = 'I', largest = 'M', frobenius = 'F' };

double norm(Call& call, Norm kind, const DenseMatrix& a, Structure structure);

// gecon and pocon. `kind` is one or infinity, and `a_norm` is that norm of A.
double rcond(Call& call, Norm kind, const DenseMatrix& factors, Structure structure, double a_norm);

// From getrf's results or, without ipiv, potrf's. `sign` may be null.
void log_determinant(Call& call, const DenseMatrix& factors, const Index* ipiv, double* log_abs,
                     double* sign);
Scales equilibration(Call& call, const DenseMatrix& a, Structure structure);

// gerfs and porfs. Cholesky's factor has no ipiv.
void refine(Call& call, Op op, const DenseMatrix& a, Structure structure,
            const DenseMatrix& factors, const Index* ipiv, const DenseMatrix& b,
            const DenseMatrix& x);

// gesvx and posvx. A stays as it is, and the solution overwrites B.
void solve_expert(Call& call, Op op, const DenseMatrix& a, Structure structure,
                  const DenseMatrix& b);

// dsgesv and dsposv. A fall-back to double overwrites A unless its role is input. X may be B.
// Without ipiv, A may have either layout. `iter`, if given, gets LAPACK's value.
void solve_mixed(Call& call, const DenseMatrix& a, Structure structure, Role role, Index* ipiv,
                 const DenseMatrix& b, const DenseMatrix& x, Index* iter);

}  // namespace basalt::core
