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
Vector sums_of_rows(MatrixView<T> a) {
  std::vector<Real> sums(a.rows());
  for (int64_t j = 0; j < a.columns(); ++j) {
    throw_if_interrupted();
    const T* column = &a(0, j);
    for (int64_t i = 0; i < a.rows(); ++i) sums[i] += magnitude<Real>(column[i]);
  }
  return {sums.begin(), sums.end()};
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

using Vectors = std::vector<Vector>;

FileMatrix::Products products(const HostMatrix& a, const Vectors& x) {
  Vectors images;
  for (const Vector& column : x) images.push_back(multiply(a, column));
  return {images, row_sums(a)};
}

FileMatrix::Products products(const FileMatrix& a, const Vectors& x) { return a.times(x, false); }

std::vector<Norm> relative_adjoint_products(const HostMatrix& a, const Vectors& r) {
  std::vector<Norm> sizes;
  for (const Vector& column : r)
    sizes.push_back(a.visit([&](auto view) { return relative_adjoint_product(view, column); }));
  return sizes;
}

std::vector<Norm> relative_adjoint_products(const FileMatrix& a, Vectors r) {
  for (Vector& column : r) {
    for (auto& entry : column) entry = std::conj(entry);
  }
  const auto [images, sums] = a.times(r, true);
  std::vector<Norm> sizes;
  for (const Vector& image : images)
    sizes.push_back(norm(image) / std::max(norm(sums), std::numeric_limits<Norm>::min()));
  return sizes;
}

template <class Matrix>
double largest_residual(const Matrix& a, const HostMatrix& x, const HostMatrix& b) {
  const int64_t count = std::min(b.columns(), most_columns_checked);
  Vectors solutions;
  Vectors wanted;
  for (int64_t k = 0; k < count; ++k) {
    const int64_t j = k * (b.columns() - 1) / std::max<int64_t>(count - 1, 1);
    solutions.push_back(x.column(j));
    wanted.push_back(b.column(j));
  }
  auto [residuals, sums] = products(a, solutions);
  for (int64_t k = 0; k < count; ++k) {
    for (int64_t i = 0; i < a.rows(); ++i) residuals[k][i] -= wanted[k][i];
  }

  const bool is_tall = a.rows() > a.columns();
  const auto errors = is_tall ? relative_adjoint_products(a, residuals) : std::vector<Norm>{};
  double largest = 0;
  for (int64_t k = 0; k < count; ++k) {
    const Norm size = norm(solutions[k]);
    largest = worst(largest,
                    is_tall ? scaled_residual(errors[k], norm(sums) * size + norm(wanted[k]), 1, b)
                            : scaled_residual(norm(residuals[k]), norm(sums), size, x));
  }
  return largest;
}

}  // namespace

Norm norm(const Vector& x) {
  Norm largest = 0;
  for (const auto& value : x) largest = worst(largest, magnitude<Norm>(value));
  return largest;
}

Vector row_sums(const HostMatrix& a) {
  return a.visit([](auto view) {
    Vector sums = sums_of_rows<double>(view);
    if (!std::isfinite(norm(sums))) sums = sums_of_rows<Norm>(view);
    return sums;
  });
}

Norm norm(const HostMatrix& a) { return norm(row_sums(a)); }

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

Vector multiply(const FileMatrix& a, const Vector& x) { return a.times({x}, false).vectors[0]; }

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

double solve_residual(const HostMatrix& a, const HostMatrix& x, const HostMatrix& b) {
  return largest_residual(a, x, b);
}

double solve_residual(const FileMatrix& a, const HostMatrix& x, const HostMatrix& b) {
  return largest_residual(a, x, b);
}

}  // namespace basalt::cli
