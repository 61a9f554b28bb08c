#include "drivers/refine/vectors.hpp"

#include "drivers/exec/executor.hpp"
#include "runtime/memory/mirror.hpp"

namespace basalt::core {

double unit_scale(double size) {
  if (size == 0 || !is_finite(size)) return 1;
  return std::ldexp(1.0, -std::clamp(std::ilogb(size) + 1, -1022, 1022));
}

double largest(const RealVector& sizes) {
  double most = 0;
  for (const double size : sizes) most = larger(most, size);
  return most;
}

double largest(const Vector& x) {
  double most = 0;
  for (const Number entry : x) most = larger(most, magnitude(entry));
  return most;
}

RealVector moduli(const Vector& x) {
  RealVector sizes(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) sizes[i] = modulus(x[i]);
  return sizes;
}

double length(const Vector& x) { return std::sqrt(dot(x, x).re); }

Number dot(const Vector& x, const Vector& y) {
  Number sum{};
  for (std::size_t i = 0; i < x.size(); ++i) sum = sum + conjugate(x[i]) * y[i];
  return sum;
}

void add_multiple(Vector& y, Number factor, const Vector& x) {
  for (std::size_t i = 0; i < x.size(); ++i) y[i] = y[i] + factor * x[i];
}

void scale(Vector& x, double factor) {
  for (Number& entry : x) entry = entry * factor;
}

Vector scaled(Vector x, const RealVector& factors) {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = x[i] * factors[i];
  return x;
}

RealVector reciprocals(RealVector sizes) {
  for (double& size : sizes) size = 1 / size;
  return sizes;
}

void round_to(Precision precision, Vector& x) {
  if (!is_single(precision)) return;
  for (Number& entry : x) entry = rescaled<Number>(rescaled<Complex<float>>(entry, 1, 1), 1, 1);
}

Array produced(Call& call, const DenseMatrix& a) {
  const Array array = locate(a.view);
  call.await_input(array.location);
  return array;
}

Vector read_diagonal(const Array& from, Precision precision) {
  return read_columns({diagonal(from.view).transpose(), from.location}, precision)[0];
}

Vector read_diagonal(Call& call, const DenseMatrix& a) {
  if (a.dealt == nullptr) return read_diagonal(produced(call, a), a.precision);
  return read_columns({call.executor_factory->gather_diagonal(a).view.transpose()}, a.precision)[0];
}

Vectors read_columns(const Array& from, Precision precision) {
  const MatrixMirror mirror(from, host, Access::read);
  const View& view = mirror.view();
  Vectors columns(view.cols, Vector(view.rows));
  with_scalar(precision, [&]<class T>(T /*zero*/) {
    for (Index j = 0; j < view.cols; ++j) {
      const T* entries = data<T>(view.column_range(j));
      for (Index i = 0; i < view.rows; ++i) {
        const T entry = entries[i * row_step(view)];
        columns[j][i].re = real_part(entry);
        if constexpr (is_complex_type<T>) columns[j][i].im = view.conjugated ? -entry.im : entry.im;
      }
    }
  });
  return columns;
}

void write_columns(const Vectors& columns, const Array& to, Precision precision) {
  const MatrixMirror mirror(to, host, Access::write);
  const View& view = mirror.view();
  with_scalar(precision, [&]<class T>(T /*zero*/) {
    for (Index j = 0; j < view.cols; ++j) {
      T* entries = data<T>(view.column_range(j));
      for (Index i = 0; i < view.rows; ++i) {
        const Number entry = view.conjugated ? conjugate(columns[j][i]) : columns[j][i];
        if constexpr (is_complex_type<T>) {
          entries[i * row_step(view)] = rescaled<T>(entry, 1, 1);
        } else {
          entries[i * row_step(view)] = static_cast<T>(entry.re);
        }
      }
    }
  });
  mirror.write_back();
}

}  // namespace basalt::core
