// Factors that Basalt keeps for the caller. They are plain memory, on the GPUs when they fit, so
// they hold no part of StarPU and outlive its restarts.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "drivers/refine/stability.hpp"
#include "drivers/routines/determinant.hpp"
#include "drivers/saved/factors_file.hpp"

namespace basalt::core {

class Factors {
 public:
  // Factors A as it is or, after trouble with that, an equilibrated copy with its columns shuffled
  // if need be. A caller that has met the trouble already passes it on.
  Factors(Call& call, const DenseMatrix& a, Structure structure,
          std::optional<Trouble> trouble = {});
  // Copies getrf's results.
  Factors(Call& call, const DenseMatrix& lu, const Index* ipiv);
  explicit Factors(SavedFactors saved);

  [[nodiscard]] SavedFactors as_saved() const;
  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] Index order() const { return order_; }
  // A row-major matrix is factored as it lies, so its L and U are those of its transpose.
  [[nodiscard]] bool has_own_triangles() const { return !of_transpose_; }

  void solve(Call& call, Op op, const DenseMatrix& b) const;
  void solve_triangular(Call& call, Uplo factor, Op op, const DenseMatrix& b) const;
  void invert(Call& call, const DenseMatrix& x) const;

  [[nodiscard]] Determinant determinant() const { return determinant_; }

 private:
  // The factors are those of diag(scales.rows) A diag(scales.columns), shuffled.
  struct Repair {
    Scales scales;
    std::vector<Index> shuffle;
  };

  [[nodiscard]] bool is_definite() const { return structure_ == Structure::definite; }
  [[nodiscard]] Argument as_argument() const;
  [[nodiscard]] const Traits& traits() const { return is_definite() ? cholesky_traits : lu_traits; }
  [[nodiscard]] View shape() const { return packed(nullptr, order_, order_, 0); }
  std::optional<Trouble> factor_as_given(Call& call, const DenseMatrix& a);
  void factor_repaired(Call& call, const DenseMatrix& a, const Trouble& trouble);
  void take_determinant();
  // X = op(A)^-1 B. right_sides(some columns of X) gives the same columns of B.
  void solve_repaired(Call& call, Op op, const DenseMatrix& x,
                      const std::function<Vectors(const Array&)>& right_sides) const;
  // Also throws n + 1 for a matrix that is singular to working precision.
  void conclude_solve(Call& call, const Info& info) const;

  Precision precision_;
  Index order_;
  Structure structure_;
  bool of_transpose_;
  std::optional<ColumnStore> store_;
  std::vector<Index> ipiv_;
  std::optional<Repair> repair_;
  std::optional<double> tiny_rcond_;
  Determinant determinant_;
};

// Overwrites B with the solution, by factors of a copy of A, which can therefore be repaired.
void solve_keeping(Call& call, const DenseMatrix& a, Structure structure, const DenseMatrix& b);

}  // namespace basalt::core
