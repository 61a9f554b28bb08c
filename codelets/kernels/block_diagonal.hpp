// The D of A = L D L^H or L D L^T, whose blocks have order 1 or 2. It lives in host memory.
#pragma once

#include <array>
#include <complex>
#include <vector>

#include "codelets/kernels/row_mix.hpp"

namespace basalt::core {

enum class Symmetry { hermitian, symmetric };

// The adjoint, or the transpose.
template <class Matrix>
Matrix mirrored(Symmetry symmetry, const Matrix& a) {
  return symmetry == Symmetry::hermitian ? a.adjoint() : a.transpose();
}

struct Inertia {
  Index positive = 0;
  Index negative = 0;
  Index zero = 0;
};

struct BlockDiagonal {
  using Entry = std::complex<double>;

  Symmetry symmetry;
  std::vector<Entry> diagonal{};
  std::vector<Entry> below{};  // not zero where a block of order 2 starts

  [[nodiscard]] Index order() const { return std::ssize(diagonal); }
  [[nodiscard]] Index block_order(Index first) const { return below[first] != 0.0 ? 2 : 1; }
  [[nodiscard]] Entry above(Index first) const {
    return symmetry == Symmetry::hermitian ? std::conj(below[first]) : below[first];
  }
  void push_back(Entry on_diagonal, Entry under_it = 0) {
    diagonal.push_back(on_diagonal);
    below.push_back(under_it);
  }
  void append(const BlockDiagonal& other);
  void resize(Index count);

  // The block's determinant, over the square of its entry below the diagonal if it has one.
  [[nodiscard]] Entry reduced_determinant(Index first) const;
  // A zero block stands for itself as 1.
  [[nodiscard]] BlockDiagonal inverse() const;
  [[nodiscard]] BlockDiagonal conjugate() const;
  [[nodiscard]] BlockDiagonal transpose() const {
    return symmetry == Symmetry::hermitian ? conjugate() : *this;
  }
  // The product with it, from the left.
  [[nodiscard]] std::vector<RowMix> as_mix() const;
  [[nodiscard]] double largest_entry() const;
  // Of a Hermitian one. Eigenvalues up to the tolerance count as zero.
  [[nodiscard]] Inertia inertia(double tolerance) const;
};

// P B P^T = L D L^H for a small block on the host, with Bunch and Parlett's complete pivoting.
struct PivotBlock {
  std::vector<std::int32_t> order;  // row i of P B is row order[i] of B
  std::vector<Complex<double>> l;   // column-major; only what lies below the diagonal counts
  BlockDiagonal d;
};

// `b` is column-major, and given by its lower triangle. Once all that remains of it is below
// `negligible`, the other pivots are zero. backends/cpu/ has this.
PivotBlock factor_pivot_block(Symmetry symmetry, bool is_complex, Index order,
                              const std::vector<Complex<double>>& b, double negligible);

}  // namespace basalt::core
