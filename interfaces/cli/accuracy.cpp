#include "interfaces/cli/accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <type_traits>

#include "interfaces/cli/interruption.hpp"

namespace basalt::cli {
namespace {

using std::int64_t;

// As in LAPACK's pivot search: within a factor of 1.42 of the modulus, and far cheaper.
template <class Real, class T>
Real magnitude(T number) {
  return Real{std::abs(std::real(number))} + Real{std::abs(std::imag(number))};
}

// Unlike std::max, this lets no NaN pass for a small number.
template <class Real>
Real worst(Real a, Real b) {
  return std::isnan(a) || a > b ? a : b;
}

// Whether a result that was summed in double, which is far faster, is clear of both its ends.
bool is_in_range(Norm size) { return size > 1e-250 && std::isfinite(size); }

template <class Real, class T>
Norm largest_row_sum(MatrixView<T> a) {
  std::vector<Real> sums(a.rows());
  for (int64_t j = 0; j < a.columns(); ++j) {
    throw_if_interrupted();
    const T* column = &a(0, j);
    for (int64_t i = 0; i < a.rows(); ++i) sums[i] += magnitude<Real>(column[i]);
  }
  return norm(Vector(sums.begin(), sums.end()));
}

template <class Real, class T>
Vector product(MatrixView<T> a, const Vector& x) {
  using Sum = std::conditional_t<std::is_floating_point_v<T>, Real, std::complex<Real>>;
  std::vector<Sum> sums(a.rows());
  for (int64_t j = 0; j < a.columns(); ++j) {
    throw_if_interrupted();
    Sum factor = static_cast<Real>(x[j].real());
    if constexpr (!std::is_same_v<Sum, Real>) factor = Sum(x[j]);
    const T* column = &a(0, j);
    for (int64_t i = 0; i < a.rows(); ++i) sums[i] += Sum(column[i]) * factor;
  }
  return {sums.begin(), sums.end()};
}

// |A^H r| / |A^H|
template <class T>
Norm relative_adjoint_product(MatrixView<T> a, const Vector& r) {
  const Norm size = std::max(norm(r), std::numeric_limits<Norm>::min());
  std::vector<std::complex<double>> unit(r.size());
  for (std::size_t i = 0; i < r.size(); ++i) unit[i] = r[i] / size;
  Norm largest = 0;
  Norm largest_sum = std::numeric_limits<Norm>::min();
  for (int64_t j = 0; j < a.columns(); ++j) {
    throw_if_interrupted();
    std::complex<Norm> product;
    Norm sum = 0;
    for (int64_t i = 0; i < a.rows(); ++i) {
      product += std::conj(std::complex<double>(a(i, j))) * unit[i];
      sum += magnitude<Norm>(a(i, j));
    }
    largest = worst(largest, magnitude<Norm>(product));
    largest_sum = worst(largest_sum, sum);
  }
  return largest / largest_sum * size;
}

}  // namespace

Norm norm(const Vector& x) {
  Norm largest = 0;
  for (const auto& value : x) largest = worst(largest, magnitude<Norm>(value));
  return largest;
}

Norm norm(const HostMatrix& a) {
  return a.visit([](auto view) {
    const Norm quick = largest_row_sum<double>(view);
    return std::isfinite(quick) ? quick : largest_row_sum<Norm>(view);
  });
}

Norm distance(const Vector& x, const Vector& y) {
  Norm largest = 0;
  for (std::size_t i = 0; i < x.size(); ++i) largest = worst(largest, magnitude<Norm>(x[i] - y[i]));
  return largest;
}

Vector multiply(const HostMatrix& a, const Vector& x) {
  return a.visit([&x](auto view) {
    Vector result = product<double>(view, x);
    if (!is_in_range(norm(result))) result = product<Norm>(view, x);
    return result;
  });
}

Vector probe_vector(int64_t size) {
  std::mt19937 generator;
  std::uniform_real_distribution<double> uniform(-0.5, 0.5);
  Vector probe(size);
  for (auto& value : probe) {
    const double number = uniform(generator);
    value = number + std::copysign(0.5, number);
  }
  return probe;
}

double scaled_residual(Norm error, Norm norm_a, Norm norm_x, const HostMatrix& x) {
  if (error == 0) return 0;
  return static_cast<double>(error / (norm_a * norm_x * x.rows() * x.type().epsilon()));
}

double solve_residual(const HostMatrix& a, Norm norm_a, const HostMatrix& x, const HostMatrix& b) {
  const int64_t count = std::min(b.columns(), most_columns_checked);
  double largest = 0;
  for (int64_t k = 0; k < count; ++k) {
    const int64_t j = k * (b.columns() - 1) / std::max<int64_t>(count - 1, 1);
    const Vector solution = x.column(j);
    const Vector wanted = b.column(j);
    Vector residual = multiply(a, solution);
    for (int64_t i = 0; i < a.rows(); ++i) residual[i] -= wanted[i];
    if (a.rows() <= a.columns()) {
      largest = worst(largest, scaled_residual(norm(residual), norm_a, norm(solution), x));
      continue;
    }
    const Norm error = a.visit([&](auto view) { return relative_adjoint_product(view, residual); });
    largest = worst(largest, scaled_residual(error, norm_a * norm(solution) + norm(wanted), 1, b));
  }
  return largest;
}

}  // namespace basalt::cli
