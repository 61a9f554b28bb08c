// The vectors that steer an iteration. The work on them is only O(n), so they stay on the calling
// thread, as complex doubles whatever the call's precision.
#pragma once

#include <vector>

#include "codelets/kernels/norms.hpp"
#include "drivers/control/call.hpp"
#include "drivers/plan/problem.hpp"

namespace basalt::core {

using Number = Complex<double>;
using Vector = std::vector<Number>;
using Vectors = std::vector<Vector>;
using RealVector = std::vector<double>;

// LAPACK's eps: half the distance from 1 to the next number.
constexpr double epsilon(Precision precision) { return is_single(precision) ? 0x1p-24 : 0x1p-53; }

// The power of two that brings the size into [1/2, 1), as far as one exists; 1 for 0, Inf or NaN.
double unit_scale(double size);

// These two give NaN if there is one. A complex entry counts as |re| + |im|, as in LAPACK.
double largest(const RealVector& sizes);
double largest(const Vector& x);

RealVector moduli(const Vector& x);
// Squares the entries, which must be of moderate size.
double length(const Vector& x);
// x^H y
Number dot(const Vector& x, const Vector& y);

// y += factor x
void add_multiple(Vector& y, Number factor, const Vector& x);
void scale(Vector& x, double factor);
Vector scaled(Vector x, const RealVector& factors);
RealVector reciprocals(RealVector sizes);
void round_to(Precision precision, Vector& x);

// Locates a matrix that no task touches, and waits until the caller has produced it.
Array produced(Call& call, const DenseMatrix& a);

// From and to a matrix in any kind of memory.
Vectors read_columns(const Array& from, Precision precision);
Vector read_diagonal(const Array& from, Precision precision);
// Also from one that is dealt out to ranks.
Vector read_diagonal(Call& call, const DenseMatrix& a);
// Vectors beyond the last column are ignored.
void write_columns(const Vectors& columns, const Array& to, Precision precision);

}  // namespace basalt::core
