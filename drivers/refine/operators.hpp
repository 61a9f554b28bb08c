// An executor's matrices, as operators on the calling thread's vectors. Each use is a small graph.
#pragma once

#include <span>

#include "codelets/graph/pivots.hpp"
#include "drivers/exec/executor.hpp"
#include "drivers/refine/vectors.hpp"

namespace basalt::core {

// A definite matrix is Hermitian, and is given by its lower triangle.
enum class Structure { general, definite };

// A matrix as an executor takes it. A general one is taken as it lies in memory.
Argument as_argument(const DenseMatrix& a, Structure structure, Role role);
SubMatrix as_given(const SubMatrix& argument, const View& a);

// Sums or maxima that tasks are still computing.
class PendingReduction {
 public:
  PendingReduction(Executor& executor, Index rows, Index cols);

  [[nodiscard]] const SubMatrix& matrix() const { return tiles_; }
  // These wait for all of the executor's tasks.
  [[nodiscard]] RealVector column(Index k = 0) const;
  [[nodiscard]] double largest() const { return core::largest(column()); }

 private:
  Executor* executor_;
  HostArray array_;
  SubMatrix tiles_;
};

// Powers of two for each row and column.
struct Scales {
  RealVector rows;
  RealVector columns;

  static Scales none(Index rows, Index cols) { return {RealVector(rows, 1), RealVector(cols, 1)}; }
  [[nodiscard]] Scales transpose() const { return {columns, rows}; }
};

struct Operator {
  Executor* executor;
  Precision precision;
  SubMatrix matrix;
  Structure structure = Structure::general;

  [[nodiscard]] bool is_definite() const { return structure == Structure::definite; }
  [[nodiscard]] Operator transpose() const {
    return {executor, precision, is_definite() ? matrix.conjugate() : matrix.transpose(),
            structure};
  }
  [[nodiscard]] Operator adjoint() const {
    return {executor, precision, is_definite() ? matrix : matrix.adjoint(), structure};
  }

  // For each row i and each vector w of weights, folds |A(i, j)| w(j) over j.
  [[nodiscard]] PendingReduction fold_rows(Reduction kind,
                                           const std::vector<RealVector>& weights) const;
  [[nodiscard]] PendingReduction fold_rows(Reduction kind) const;
  // The largest of these is the 1-norm.
  [[nodiscard]] PendingReduction column_sums() const { return adjoint().fold_rows(Reduction::sum); }
  // The same over a band of the stored entries alone.
  [[nodiscard]] PendingReduction fold_band(Reduction kind, Band band,
                                           const RealVector& weights) const;
  [[nodiscard]] PendingReduction fold_band(Reduction kind, Band band) const {
    return fold_band(kind, band, RealVector(matrix.cols, 1));
  }
  [[nodiscard]] PendingReduction largest_in(Band band) const {
    return fold_band(Reduction::largest, band);
  }
  // Dividing by Inf gives 0, so a solve with such factors would look sound.
  [[nodiscard]] bool has_finite_diagonal() const { return is_finite(largest_in({0, 0}).largest()); }

  // B - A X
  [[nodiscard]] Vectors residual(const Vectors& b, const Vectors& x) const;

  // What a graph makes of the vectors.
  [[nodiscard]] Vectors transformed(
      const Vectors& x, const std::function<void(Graph&, const SubMatrix&)>& change) const;
  // Where the entries are factors. NaN and Inf in the results are not noted in the info.
  [[nodiscard]] Vectors multiply_by_factors(const Vectors& x) const;
  [[nodiscard]] Vectors solve_by_factors(const Pivots& pivots, const Vectors& b) const;

  // Starts filling `to`, which lies the same way round, with the scaled entries.
  void copy_scaled_to(const Operator& to, const Scales& scales) const;
};

// A^-1, by the factors of R A C.
struct Inverse {
  Operator factors;
  Pivots pivots{};  // without them, the inverse of L U, whose norms are A^-1's
  Scales scales;
  double scaled_norm = 1;  // roughly; it serves to avoid overflow
  // Exchanges, like LAPACK's pivots, that the stored columns had before they were factored.
  std::span<const Index> shuffle;

  [[nodiscard]] Inverse transpose() const {
    return {factors.transpose(), pivots, scales.transpose(), scaled_norm, shuffle};
  }
  [[nodiscard]] Inverse adjoint() const {
    return {factors.adjoint(), pivots, scales.transpose(), scaled_norm, shuffle};
  }

  [[nodiscard]] Vectors times(Vectors b) const;
};

}  // namespace basalt::core
