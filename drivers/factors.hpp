// Factors that Basalt keeps for the caller. They are plain memory, on the GPUs when they fit, so
// they hold no part of StarPU and outlive its restarts.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "drivers/routines.hpp"

namespace basalt::core {

class Factors {
 public:
  // `is_definite` chooses Cholesky of A's lower triangle over LU.
  Factors(Call& call, const Matrix& a, bool is_definite);

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] Index order() const { return order_; }
  // A row-major matrix is factored as it lies, so its L and U are those of its transpose.
  [[nodiscard]] bool has_own_triangles() const { return !of_transpose_; }

  void solve(Call& call, Op op, const Matrix& b) const;
  void solve_triangular(Call& call, Uplo factor, Op op, const Matrix& b) const;
  void invert(Call& call, const Matrix& x) const;

  [[nodiscard]] double log_abs_determinant() const { return log_abs_; }
  [[nodiscard]] std::complex<double> determinant_sign() const { return sign_; }

 private:
  [[nodiscard]] Argument as_argument() const;
  void take_determinant();

  Precision precision_;
  Index order_;
  bool is_definite_;
  bool of_transpose_;
  std::optional<ColumnStore> store_;
  std::vector<Index> ipiv_;
  double log_abs_ = 0;
  std::complex<double> sign_ = 1;
};

}  // namespace basalt::core
