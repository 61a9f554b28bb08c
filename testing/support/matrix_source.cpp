#include "testing/support/matrix_source.hpp"

#include <cmath>

#include "testing/support/gpu.hpp"
#include "testing/support/parallel.hpp"

namespace basalt::support {
namespace {

constexpr Index tile_rows = 4096;
constexpr Index tile_columns = 32;

using Complex = std::complex<double>;
using Sum = std::complex<long double>;

Index block_columns(Index columns) { return (columns + tile_columns - 1) / tile_columns; }

// The rows of a column that belong to the part, within [first, end).
std::pair<Index, Index> rows_in(Part part, Index column, Index first, Index end) {
  if (part == Part::lower) first = std::max(first, column);
  if (part == Part::strictly_lower) first = std::max(first, column + 1);
  if (part == Part::upper) end = std::min(end, column + 1);
  if (part == Part::strictly_upper) end = std::min(end, column);
  return {first, end};
}

// Written out, because operator* on complex numbers calls a slow library routine.
template <class T>
Complex times(T a, Complex x) {
  if constexpr (is_complex<T>) {
    return {a.real() * x.real() - a.imag() * x.imag(), a.real() * x.imag() + a.imag() * x.real()};
  } else {
    return {a * x.real(), a * x.imag()};
  }
}

template <class Number, class T>
Number sum_of_squares(const T* a, Index count) {
  Number sum = 0;
#pragma omp simd reduction(+ : sum)
  for (Index i = 0; i < count; ++i) {
    const Number real = std::real(a[i]);
    const Number imaginary = std::imag(a[i]);
    sum += is_complex<T> ? real * real + imaginary * imaginary : real * real;
  }
  return sum;
}

// Falls back on long double's wider range when the squares leave double's.
template <class T>
long double squared_length(const T* a, Index count) {
  const auto sum = sum_of_squares<double>(a, count);
  return std::isnormal(sum) ? sum : sum_of_squares<long double>(a, count);
}

template <class T>
Sum conjugate_dot(const T* a, const Complex* x, Index count) {
  Sum total = 0;
  for (Index first = 0; first < count; first += tile_columns) {
    Complex partial = 0;
    for (Index i = first; i < std::min(count, first + tile_columns); ++i) {
      partial += times(conjugate(a[i]), x[i]);
    }
    total += partial;
  }
  return total;
}

// One thread's share of a product. Short sums in double feed long ones in long double.
template <class T>
class PartialProduct {
 public:
  PartialProduct(const MatrixSource<T>& a, Part part, bool adjoint, const Vector& x)
      : a_(a),
        part_(part),
        adjoint_(adjoint),
        x_(x),
        ld_(std::min(tile_rows, a.rows())),
        tile_(ld_ * std::min(tile_columns, a.columns())),
        sums_(adjoint ? a.columns() : a.rows()) {}

  void add_block_column(Index column) {
    const Index columns = std::min(tile_columns, a_.columns() - column);
    const Index first = rows_in(part_, column, 0, a_.rows()).first;
    const Index end = rows_in(part_, column + columns - 1, 0, a_.rows()).second;
    squares_.assign(columns, 0);
    for (Index row = first; row < end; row += tile_rows) {
      add_tile({row, column, std::min(tile_rows, end - row), columns});
    }
    for (const long double square : squares_) {
      norm_ = worse(norm_, static_cast<double>(std::sqrt(square)));
    }
  }

  [[nodiscard]] const std::vector<Sum>& sums() const { return sums_; }
  [[nodiscard]] double norm() const { return norm_; }

 private:
  void add_tile(const Block& block) {
    a_.read(block, tile_.data(), ld_);
    Vector partial(adjoint_ ? 0 : block.rows);
    for (Index j = 0; j < block.columns; ++j) {
      const Index column = block.column + j;
      const auto [first, end] = rows_in(part_, column, block.row, block.row + block.rows);
      const Index count = end - first;
      if (count <= 0) continue;
      const T* entries = &tile_[first - block.row + j * ld_];
      squares_[j] += squared_length(entries, count);
      if (adjoint_) {
        sums_[column] += conjugate_dot(entries, &x_[first], count);
      } else {
        const Complex weight = x_[column];
        Complex* out = &partial[first - block.row];
        for (Index i = 0; i < count; ++i) out[i] += times(entries[i], weight);
      }
    }
    for (Index i = 0; i < std::ssize(partial); ++i) sums_[block.row + i] += partial[i];
  }

  const MatrixSource<T>& a_;
  Part part_;
  bool adjoint_;
  const Vector& x_;
  Index ld_;
  std::vector<T> tile_;
  std::vector<Sum> sums_;
  std::vector<long double> squares_;
  double norm_ = 0;
};

}  // namespace

template <class T>
MatrixSource<T> MatrixSource<T>::stored(Memory memory, Index rows, Index columns, const T* data,
                                        Index ld) {
  const int device = memory == Memory::device ? gpu::current() : -1;
  return {rows, columns, [=](const Block& block, T* out, Index out_ld) {
            const T* corner = data + block.row + block.column * ld;
            if (memory == Memory::device) {
              gpu::select(device);
              gpu::copy(out, sizeof(T) * out_ld, corner, sizeof(T) * ld, sizeof(T) * block.rows,
                        block.columns);
              return;
            }
            for (Index j = 0; j < block.columns; ++j) {
              std::copy_n(corner + j * ld, block.rows, out + j * out_ld);
            }
          }};
}

template <class T>
void MatrixSource<T>::write_to(Memory memory, T* data, Index ld) const {
  const int device = memory == Memory::device ? gpu::current() : -1;
  const int threads = threads_for(rows() * columns());
  std::vector<std::vector<T>> staging(threads);
  parallel_for(block_columns(columns()), threads, [&](Index item, int thread) {
    const Index column = item * tile_columns;
    const Block block{0, column, rows(), std::min(tile_columns, columns() - column)};
    if (memory != Memory::device) return read(block, data + column * ld, ld);
    staging[thread].resize(rows() * block.columns);
    read(block, staging[thread].data(), rows());
    gpu::select(device);
    gpu::copy(data + column * ld, sizeof(T) * ld, staging[thread].data(), sizeof(T) * rows(),
              sizeof(T) * rows(), block.columns);
  });
}

template <class T>
Vector MatrixSource<T>::reflect(const T* tau, Vector x) const {
  using Wide = std::conditional_t<is_complex<T>, std::complex<double>, double>;
  const Index width = std::max<Index>((Index{1} << 20) / std::max<Index>(rows(), 1), 1);
  std::vector<T> panel(rows() * width);
  for (Index end = std::min(rows(), columns()); end > 0; end -= width) {
    const Index first = std::max<Index>(end - width, 0);
    read({first, first, rows() - first, end - first}, &panel[first], rows());
    for (Index j = end - 1; j >= first; --j) {
      T* v = &panel[(j - first) * rows()];
      v[j] = 1;
      std::complex<double> weight;
      for (Index i = j; i < rows(); ++i) weight += conjugate(Wide(v[i])) * x[i];
      weight *= Wide(tau[j]);
      for (Index i = j; i < rows(); ++i) x[i] -= Wide(v[i]) * weight;
    }
  }
  return x;
}

template <class T>
Product MatrixSource<T>::multiply(Part part, bool adjoint, const Vector& x) const {
  const int threads = threads_for(rows() * columns());
  std::vector<PartialProduct<T>> shares(threads, PartialProduct<T>(*this, part, adjoint, x));
  parallel_for(block_columns(columns()), threads, [&](Index item, int thread) {
    shares[thread].add_block_column(item * tile_columns);
  });
  Product product{Vector(adjoint ? columns() : rows())};
  for (std::size_t i = 0; i < product.values.size(); ++i) {
    Sum sum = 0;
    for (const auto& share : shares) sum += share.sums()[i];
    product.values[i] = Complex(sum);
  }
  for (const auto& share : shares) product.matrix_norm = worse(product.matrix_norm, share.norm());
  return product;
}

template class MatrixSource<float>;
template class MatrixSource<double>;
template class MatrixSource<std::complex<float>>;
template class MatrixSource<std::complex<double>>;

}  // namespace basalt::support
