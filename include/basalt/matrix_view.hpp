// Part of basalt.hpp: views of matrices that the caller owns.
#pragma once

#include <algorithm>
#include <complex>
#include <cstdint>
#include <type_traits>

#include "basalt.h"

namespace basalt {

enum class Layout { column_major = BASALT_COLUMN_MAJOR, row_major = BASALT_ROW_MAJOR };
enum class Op : char { none = 'N', transpose = 'T', conjugate_transpose = 'C' };
enum class Uplo : char { lower = 'L', upper = 'U' };
enum class Side : char { left = 'L', right = 'R' };
enum class Symmetry { hermitian, symmetric };
enum class Diag : char { non_unit = 'N', unit = 'U' };

namespace detail {

constexpr basalt_structure structure_of(Symmetry symmetry, Uplo uplo) {
  if (symmetry == Symmetry::symmetric)
    return uplo == Uplo::lower ? BASALT_SYMMETRIC_LOWER : BASALT_SYMMETRIC_UPPER;
  return uplo == Uplo::lower ? BASALT_HERMITIAN_LOWER : BASALT_HERMITIAN_UPPER;
}

template <class T>
constexpr basalt_precision precision_of() {
  if constexpr (std::is_same_v<T, float>) {
    return BASALT_FLOAT;
  } else if constexpr (std::is_same_v<T, double>) {
    return BASALT_DOUBLE;
  } else if constexpr (std::is_same_v<T, std::complex<float>>) {
    return BASALT_COMPLEX_FLOAT;
  } else {
    static_assert(std::is_same_v<T, std::complex<double>>,
                  "elements must be float, double or std::complex of either");
    return BASALT_COMPLEX_DOUBLE;
  }
}

}  // namespace detail

// A matrix in pageable, pinned or device memory. Use MatrixView<const T> for one that is only read.
template <class T>
class MatrixView {
 public:
  // `stride` counts elements from one column to the next, or one row when row-major.
  MatrixView(T* data, std::int64_t rows, std::int64_t columns, std::int64_t stride,
             Layout layout = Layout::column_major)
      : data_(data), rows_(rows), columns_(columns), stride_(stride), layout_(layout) {}

  MatrixView(T* data, std::int64_t rows, std::int64_t columns, Layout layout = Layout::column_major)
      : MatrixView(data, rows, columns,
                   std::max<std::int64_t>(1, layout == Layout::column_major ? rows : columns),
                   layout) {}

  template <class U, class = std::enable_if_t<std::is_same_v<const U, T>>>
  MatrixView(const MatrixView<U>& other)  // NOLINT(google-explicit-constructor): adds const
      : MatrixView(other.data(), other.rows(), other.columns(), other.stride(), other.layout()) {}

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t columns() const { return columns_; }
  [[nodiscard]] std::int64_t stride() const { return stride_; }
  [[nodiscard]] Layout layout() const { return layout_; }

  // Host memory only. Indices count from 0.
  T& operator()(std::int64_t row, std::int64_t column) const {
    return data_[layout_ == Layout::column_major ? row + column * stride_ : column + row * stride_];
  }

  [[nodiscard]] basalt_matrix c_matrix() const {
    using Element = std::remove_const_t<T>;
    return {const_cast<Element*>(data_),
            rows_,
            columns_,
            stride_,
            detail::precision_of<Element>(),
            static_cast<basalt_layout>(layout_)};
  }

 private:
  T* data_;
  std::int64_t rows_;
  std::int64_t columns_;
  std::int64_t stride_;
  Layout layout_;
};

namespace detail {

// A read-only view whose element type follows the call's other arguments.
template <class T>
using Input = MatrixView<const std::remove_const_t<T>>;
// Likewise a number.
template <class T>
using Factor = std::remove_const_t<T>;

}  // namespace detail
}  // namespace basalt
