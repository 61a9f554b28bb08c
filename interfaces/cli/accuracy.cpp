#include "interfaces/cli/accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <type_traits>

#include "interfaces/cli/interruption.hpp"

namespace basalt::cli {
namespace {

using std::int64_t;

// As in LAPACK's pivot search: within a factor of 1.42 of the modulus, and far cheaper.
template <class T>
double magnitude(T number) {
  return double{std::abs(std::real(number))} + double{std::abs(std::imag(number))};
}

// Unlike std::max, this lets no NaN pass for a small number.
double worst(double a, double b) { return std::isnan(a) || a > b ? a : b; }

template <class T>
double largest_row_sum(MatrixView<T> a) {
  std::vector<double> sums(a.rows());
  for (int64_t j = 0; j < a.columns(); ++j) {
    throw_if_interrupted();
    const T* column = &a(0, j);
    for (int64_t i = 0; i < a.rows(); ++i) sums[i] += magnitude(column[i]);
  }
  return norm(Vector(sums.begin(), sums.end()));
}

template <class T>
Vector product(MatrixView<T> a, const Vector& x) {
  using Wide = std::conditional_t<std::is_floating_point_v<T>, double, Value>;
  std::vector<Wide> sums(a.rows());
  for (int64_t j = 0; j < a.columns(); ++j) {
    throw_if_interrupted();
    Wide factor = x[j].real();
    if constexpr (std::is_same_v<Wide, Value>) factor = x[j];
    const T* column = &a(0, j);
    for (int64_t i = 0; i < a.rows(); ++i) sums[i] += Wide(column[i]) * factor;
  }
  return {sums.begin(), sums.end()};
}

}  // namespace

double norm(const Vector& x) {
  double largest = 0;
  for (const Value& value : x) largest = worst(largest, magnitude(value));
  return largest;
}

double norm(const HostMatrix& a) {
  return a.visit([](auto view) { return largest_row_sum(view); });
}

double distance(const Vector& x, const Vector& y) {
  double largest = 0;
  for (std::size_t i = 0; i < x.size(); ++i) largest = worst(largest, magnitude(x[i] - y[i]));
  return largest;
}

Vector multiply(const HostMatrix& a, const Vector& x) {
  return a.visit([&x](auto view) { return product(view, x); });
}

Vector probe_vector(int64_t size) {
  std::mt19937 generator;
  std::uniform_real_distribution<double> uniform(-0.5, 0.5);
  Vector probe(size);
  for (Value& value : probe) {
    const double number = uniform(generator);
    value = number + std::copysign(0.5, number);
  }
  return probe;
}

double scaled_residual(double error, double norm_a, double norm_x, const HostMatrix& x) {
  if (error == 0) return 0;
  if (std::isinf(norm_a) || std::isinf(norm_x)) return std::numeric_limits<double>::quiet_NaN();
  const long double scale = static_cast<long double>(norm_a) * norm_x;
  return static_cast<double>(error / (scale * x.rows() * x.type().epsilon()));
}

double solve_residual(const HostMatrix& a, double norm_a, const HostMatrix& x,
                      const HostMatrix& b) {
  const int64_t count = std::min(b.columns(), most_columns_checked);
  double largest = 0;
  for (int64_t k = 0; k < count; ++k) {
    const int64_t j = k * (b.columns() - 1) / std::max<int64_t>(count - 1, 1);
    const Vector solution = x.column(j);
    const double error = distance(multiply(a, solution), b.column(j));
    largest = worst(largest, scaled_residual(error, norm_a, norm(solution), x));
  }
  return largest;
}

}  // namespace basalt::cli
