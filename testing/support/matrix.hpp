// A column-major matrix that owns its entries, in host memory.
#pragma once

#include <algorithm>
#include <vector>

#include "basalt/matrix_view.hpp"
#include "testing/support/scalar.hpp"

namespace basalt::support {

template <class T>
class Matrix {
 public:
  // All zero.
  Matrix(Index rows, Index columns) : rows_(rows), columns_(columns), values_(rows * columns) {}

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return columns_; }
  [[nodiscard]] Index ld() const { return std::max<Index>(rows_, 1); }
  [[nodiscard]] T* data() { return values_.data(); }
  [[nodiscard]] const T* data() const { return values_.data(); }
  [[nodiscard]] const std::vector<T>& values() const { return values_; }

  T& operator()(Index row, Index column) { return values_[row + column * rows_]; }
  const T& operator()(Index row, Index column) const { return values_[row + column * rows_]; }

  [[nodiscard]] MatrixView<T> view() { return {data(), rows_, columns_}; }
  [[nodiscard]] MatrixView<const T> view() const { return {data(), rows_, columns_}; }

  bool operator==(const Matrix&) const = default;

 private:
  Index rows_;
  Index columns_;
  std::vector<T> values_;
};

}  // namespace basalt::support
