#include "drivers/vectors.hpp"

namespace basalt::core {
namespace {

// Host memory for a matrix of this shape and orientation.
View on_host_like(const View& shape, std::vector<std::byte>& memory) {
  const Index size = shape.source.element_size;
  memory.resize(shape.rows * shape.cols * size);
  const View stored = shape.stored();
  return shape.on(Strided::containing(memory.data(), stored.row, stored.col, stored.rows, size));
}

}  // namespace

double unit_scale(double size) {
  if (size == 0 || !is_finite(size)) return 1;
  return std::ldexp(1.0, -std::clamp(std::ilogb(size) + 1, -1022, 1022));
}

double largest(const Sizes& sizes) {
  double most = 0;
  for (const double size : sizes) most = larger(most, size);
  return most;
}

double largest(const Vector& x) {
  double most = 0;
  for (const Number entry : x) most = larger(most, magnitude(entry));
  return most;
}

Sizes moduli(const Vector& x) {
  Sizes sizes(x.size());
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

Vector scaled(Vector x, const Sizes& factors) {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = x[i] * factors[i];
  return x;
}

Sizes reciprocals(Sizes sizes) {
  for (double& size : sizes) size = 1 / size;
  return sizes;
}

void round_to(Precision precision, Vector& x) {
  if (!is_single(precision)) return;
  for (Number& entry : x) entry = rescaled<Number>(rescaled<Complex<float>>(entry, 1, 1), 1, 1);
}

Vectors read_columns(const Array& from, Precision precision) {
  View view = from.view;
  std::vector<std::byte> memory;
  if (from.on_gpu()) {
    const accelerator::UseGpu use(from.location.gpu);
    view = on_host_like(view, memory);
    copy_and_wait(from.view.stored(), view.stored());
  }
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
  std::vector<std::byte> memory;
  const View view = to.on_gpu() ? on_host_like(to.view, memory) : to.view;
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
  if (!to.on_gpu()) return;
  const accelerator::UseGpu use(to.location.gpu);
  copy_and_wait(view.stored(), to.view.stored());
}

}  // namespace basalt::core
