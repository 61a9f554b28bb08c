#include "testing/support/probes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "testing/support/accuracy.hpp"
#include "testing/support/random.hpp"

namespace basalt::support {
namespace {

// Every entry has modulus 1, so no column of the matrix can hide.
Vector probe(Index length) {
  constexpr std::uint64_t seed = 0x70726f6265;
  Vector x(length);
  for (Index i = 0; i < length; ++i) {
    x[i] = std::polar(1.0, 2 * std::numbers::pi * uniform(seed, i, 0));
  }
  return x;
}

Vector conjugated(Vector x) {
  for (auto& entry : x) entry = std::conj(entry);
  return x;
}

// x += sign y, where both have entries.
Vector combined(Vector x, double sign, const Vector& y) {
  for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) x[i] += sign * y[i];
  return x;
}

double largest(const Vector& x) {
  double result = 0;
  for (const auto& entry : x) result = worse(result, std::abs(entry));
  return result;
}

double length_of(const Vector& x) {
  const double scale = largest(x);
  if (scale == 0) return 0;
  double sum = 0;
  for (const auto& entry : x) sum += std::norm(entry / scale);
  return scale * std::sqrt(sum);
}

Product multiply(const Operand& a, Shape shape, bool adjoint, const Vector& x) {
  const Part triangle = shape.uplo == 'L' ? Part::lower : Part::upper;
  const Part strict = shape.uplo == 'L' ? Part::strictly_lower : Part::strictly_upper;
  if (shape.kind == Shape::general) return a.multiply(Part::whole, adjoint, x);
  if (shape.kind == Shape::triangular) return a.multiply(triangle, adjoint, x);
  if (shape.kind == Shape::unit_triangular) {
    const Product product = a.multiply(strict, adjoint, x);
    return {combined(product.values, 1, x), std::hypot(product.matrix_norm, 1.0)};
  }
  const Product product = a.multiply(triangle, false, x);
  const Vector mirrored = shape.kind == Shape::hermitian
                              ? a.multiply(strict, true, x).values
                              : conjugated(a.multiply(strict, true, conjugated(x)).values);
  return {combined(product.values, 1, mirrored), product.matrix_norm};
}

}  // namespace

double probe_lu(const Operand& a, const Operand& factors, const Index* ipiv) {
  if (!valid_pivots(ipiv, a.rows(), a.columns())) return std::numeric_limits<double>::infinity();
  const Index steps = std::min(a.rows(), a.columns());
  const Vector x = probe(a.columns());
  Product pax = a.multiply(Part::whole, false, x);
  for (Index i = 0; i < steps; ++i) std::swap(pax.values[i], pax.values[ipiv[i] - 1]);

  Vector ux = factors.multiply(Part::upper, false, x).values;
  ux.resize(a.columns());
  const Vector lux = multiply(factors, {Shape::unit_triangular, 'L'}, false, ux).values;
  return scaled_error(largest(combined(pax.values, -1, lux)), a.columns(), pax.matrix_norm,
                      a.eps());
}

double probe_cholesky(char uplo, const Operand& a, const Operand& factor) {
  const Vector x = probe(a.columns());
  const Product ax = multiply(a, {Shape::hermitian, uplo}, false, x);
  const Shape triangle{Shape::triangular, uplo};
  const Vector half = multiply(factor, triangle, uplo == 'L', x).values;
  const Vector whole = multiply(factor, triangle, uplo != 'L', half).values;
  return scaled_error(largest(combined(ax.values, -1, whole)), a.columns(), ax.matrix_norm,
                      a.eps());
}

double probe_solve(Shape shape, char trans, const Operand& a, const Operand& x, const Operand& b) {
  const Vector weights = probe(x.columns());
  const Product solution = x.multiply(Part::whole, false, weights);
  const Vector right_side = b.multiply(Part::whole, false, weights).values;
  // A^T x is the conjugate of A^H conj(x).
  Product ax = multiply(a, shape, trans != 'N',
                        trans == 'T' ? conjugated(solution.values) : solution.values);
  if (trans == 'T') ax.values = conjugated(ax.values);
  // The columns of X may cancel in their combination, while their residuals do not.
  const long double solution_norm = worse(length_of(solution.values), solution.matrix_norm);
  return scaled_error(length_of(combined(right_side, -1, ax.values)), a.rows(),
                      solution_norm * ax.matrix_norm, a.eps());
}

double probe_qr(const Operand& a, const Operand& factors,
                const std::function<Vector(Vector)>& times_q) {
  const Vector x = probe(a.columns());
  const Product ax = a.multiply(Part::whole, false, x);
  const Vector qrx = times_q(factors.multiply(Part::upper, false, x).values);
  return scaled_error(largest(combined(ax.values, -1, qrx)), a.rows(), ax.matrix_norm, a.eps());
}

double probe_basis(const Operand& a, const Operand& q) {
  const auto times = [&](bool adjoint, const Vector& x) {
    return q.multiply(Part::whole, adjoint, x).values;
  };
  const Vector x = probe(q.columns());
  const Product ax = a.multiply(Part::whole, false, x);
  return worse(
      scaled_error(largest(combined(x, -1, times(true, times(false, x)))), a.rows(), 1, a.eps()),
      scaled_error(largest(combined(ax.values, -1, times(false, times(true, ax.values)))), a.rows(),
                   ax.matrix_norm, a.eps()));
}

double probe_reflection(const Operand& b, const Operand& c,
                        const std::function<Vector(Vector)>& times_q) {
  const Vector x = probe(b.columns());
  const Product bx = b.multiply(Part::whole, false, x);
  const Vector cx = c.multiply(Part::whole, false, x).values;
  return scaled_error(largest(combined(cx, -1, times_q(bx.values))), b.rows(), bx.matrix_norm,
                      b.eps());
}

double probe_least_squares(const Operand& a, const Operand& x, const Operand& b) {
  const Vector weights = probe(x.columns());
  Vector solution = x.multiply(Part::whole, false, weights).values;
  Vector right_side = b.multiply(Part::whole, false, weights).values;
  solution.resize(a.columns());
  right_side.resize(a.rows());
  const Product ax = a.multiply(Part::whole, false, solution);
  Vector residual = combined(right_side, -1, ax.values);
  const long double size = ax.matrix_norm * length_of(solution) + length_of(right_side);
  if (a.rows() <= a.columns()) return scaled_error(length_of(residual), a.columns(), size, a.eps());
  for (auto& entry : residual) entry /= ax.matrix_norm;
  return scaled_error(largest(a.multiply(Part::whole, true, residual).values), a.rows(), size,
                      a.eps());
}

double probe_product(const Operand& a, const Operand& b, const Operand& c) {
  const Vector x = probe(c.columns());
  const Product bx = b.multiply(Part::whole, false, x);
  const Product abx = a.multiply(Part::whole, false, bx.values);
  return scaled_error(largest(combined(abx.values, -1, c.multiply(Part::whole, false, x).values)),
                      a.columns(), static_cast<long double>(abx.matrix_norm) * bx.matrix_norm,
                      a.eps());
}

double probe_inverse(Shape shape, const Operand& a, const Operand& x) {
  const Vector v = probe(a.columns());
  const Product av = multiply(a, shape, false, v);
  const Product xav = multiply(x, shape, false, av.values);
  return scaled_error(largest(combined(v, -1, xav.values)), a.rows(),
                      static_cast<long double>(av.matrix_norm) * xav.matrix_norm, a.eps());
}

}  // namespace basalt::support
