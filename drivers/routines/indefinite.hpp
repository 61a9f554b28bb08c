// The routines for symmetric and Hermitian matrices that need not be definite. Each takes the view
// whose lower triangle holds A.
#pragma once

#include "drivers/refine/indefinite.hpp"
#include "drivers/routines/determinant.hpp"
#include "drivers/saved/factors_file.hpp"

namespace basalt::core {

// A is scratch space.
void sysv(Call& call, Symmetry symmetry, const DenseMatrix& a, const DenseMatrix& b);

// Kept as Factors are. A singular matrix has them too, for the sake of its inertia.
class IndefiniteFactors {
 public:
  IndefiniteFactors(Call& call, Symmetry symmetry, const DenseMatrix& a);
  explicit IndefiniteFactors(SavedFactors saved);

  [[nodiscard]] SavedFactors as_saved() const;
  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] Index order() const { return order_; }
  // A complex symmetric matrix has none.
  [[nodiscard]] std::optional<Inertia> inertia() const;
  [[nodiscard]] Determinant determinant() const;
  [[nodiscard]] double rcond(Call& call) const;

  void solve(Call& call, Op op, const DenseMatrix& b) const { solve(call, op, b, false); }
  void invert(Call& call, const DenseMatrix& x) const;

 private:
  void solve(Call& call, Op op, const DenseMatrix& b, bool starts_as_identity) const;
  [[nodiscard]] View shape() const { return packed(nullptr, order_, order_, 0); }

  Precision precision_;
  Index order_;
  IndefiniteFactorization factors_;
  std::optional<ColumnStore> store_;
};

}  // namespace basalt::core
