#include "int8.hpp"

#include "harness.hpp"

namespace basalt::unit {
namespace {

using Precise = std::complex<long double>;

// std::complex's own product is a library call.
void subtract_product(Precise& sum, Scalar x, Scalar y) {
  const Precise u = x;
  sum = {sum.real() - u.real() * y.real() + u.imag() * y.imag(),
         sum.imag() - u.real() * y.imag() - u.imag() * y.real()};
}

double size_of(Precise x) { return static_cast<double>(std::abs(x.real()) + std::abs(x.imag())); }

// Oettli and Prager's: the largest |b - A x| / (|A| |x| + |b|). On sparse matrices it varies much
// with the order of the roundings, so this is its geometric mean over the right-hand sides.
double componentwise_error(const Matrix& a, const Matrix& b, const Matrix& x) {
  double logarithms = 0;
  for (Index j = 0; j < b.columns(); ++j) {
    double worst = 0;
    std::vector<Precise> residuals(&b(0, j), &b(0, j) + b.rows());
    std::vector<double> sizes(a.rows());
    for (Index p = 0; p < a.columns(); ++p) {
      for (Index i = 0; i < a.rows(); ++i) {
        subtract_product(residuals[i], a(i, p), x(p, j));
        sizes[i] += size_of(a(i, p)) * size_of(x(p, j));
      }
    }
    for (Index i = 0; i < a.rows(); ++i)
      worst = support::worse(worst, size_of(residuals[i]) / (sizes[i] + size_of(b(i, j))));
    logarithms += std::log(worst);
  }
  return std::exp(logarithms / static_cast<double>(b.columns()));
}

// The sum of |P A - L U| over the last columns, which have had the most updates.
double factor_error(const Matrix& a, const Outcome& factors) {
  const Index n = a.rows();
  double total = 0;
  for (Index j = n - 8; j < n; ++j) {
    std::vector<Precise> column(&a(0, j), &a(0, j) + n);
    for (Index i = 0; i < n; ++i) std::swap(column[i], column[factors.pivots[i] - 1]);
    for (Index p = 0; p <= j; ++p) {
      const Scalar u = factors.a(p, j);
      column[p] -= u;
      for (Index i = p + 1; i < n; ++i) subtract_product(column[i], factors.a(i, p), u);
    }
    for (const Precise residual : column) total += size_of(residual);
  }
  return total;
}

}  // namespace

double check_int8_beside_native(const Path& path, const Matrix& a) {
  const Matrix b = random_matrix(path.precision, a.rows(), 16);
  const Path tiled = path.with("tile", std::max<Index>(a.rows() / 3, 128)).with("rcond", 0);
  const Outcome native = gesv(tiled.with("products", "native"), a, b);
  const Outcome emulated = gesv(tiled.with("products", "int8"), a, b);
  EXPECT_EQ(emulated.info, native.info);
  if (native.info != 0) return emulated.report.int8_share;
  EXPECT_LE(componentwise_error(a, b, emulated.b), 2 * componentwise_error(a, b, native.b));
  // The solve's own errors could hide those of the factors.
  EXPECT_LE(factor_error(a, emulated), 2 * factor_error(a, native));
  return emulated.report.int8_share;
}

}  // namespace basalt::unit
