// Checks of a result that cost O(n^2). Norms are infinity norms, and nothing overflows.
#pragma once

#include <cstdint>

#include "interfaces/cli/file_matrix.hpp"

namespace basalt::cli {

// LAPACK's tests pass a scaled residual below this.
inline constexpr double residual_limit = 30;
inline constexpr std::int64_t most_columns_checked = 8;

using Norm = long double;

Norm norm(const Vector& x);
Norm norm(const HostMatrix& a);
Vector row_sums(const HostMatrix& a);
Norm distance(const Vector& x, const Vector& y);

// x must be real when A is.
Vector multiply(const HostMatrix& a, const Vector& x);
Vector multiply(const FileMatrix& a, const Vector& x);

// Pseudo-random real entries of magnitude 1/2 to 1, the same in every run.
Vector probe_vector(std::int64_t size);

// error / (n |A| |X| eps), where n and eps are those of X.
double scaled_residual(Norm error, Norm norm_a, Norm norm_x, const HostMatrix& x);

// The largest scaled residual of A x = b among evenly spread columns. For a tall A, it is that of
// the normal equations: |A^H (b - A x)| / (m |A^H| (|A| |x| + |b|) eps).
double solve_residual(const HostMatrix& a, const HostMatrix& x, const HostMatrix& b);
double solve_residual(const FileMatrix& a, const HostMatrix& x, const HostMatrix& b);

}  // namespace basalt::cli
