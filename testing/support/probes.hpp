// Scaled errors estimated in O(n^2), from products with a random vector. They read each matrix
// where it lies, or as it is generated, and copy none.
//
// |A| is here the largest Euclidean norm of a column. Being the smallest of the usual norms, it
// makes a single wrong entry stand out most. Scores read as those of accuracy.hpp do.
#pragma once

#include <complex>
#include <vector>

#include "testing/support/scalar.hpp"

namespace basalt::support {

// Against a real matrix, a complex vector is two probes in one.
using Vector = std::vector<std::complex<double>>;

enum class Part { whole, lower, upper, strictly_lower, strictly_upper };

struct Product {
  Vector values;
  double matrix_norm = 0;  // of the part
};

// A matrix, as the probes see it.
class Operand {
 public:
  Operand(Index rows, Index columns, double eps) : rows_(rows), columns_(columns), eps_(eps) {}
  Operand(const Operand&) = default;
  Operand& operator=(const Operand&) = default;
  virtual ~Operand() = default;

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return columns_; }
  [[nodiscard]] double eps() const { return eps_; }

  // part(A) x, or part(A)^H x. Sums must be compensated: L magnifies the rounding errors of U x.
  [[nodiscard]] virtual Product multiply(Part part, bool adjoint, const Vector& x) const = 0;

 private:
  Index rows_;
  Index columns_;
  double eps_;
};

// How an array's entries stand for a matrix. A Hermitian or triangular one has uplo 'L' or 'U'.
struct Shape {
  enum Kind { general, hermitian, triangular, unit_triangular };
  Kind kind = general;
  char uplo = 'L';
};

// |P A - L U| / (n |A| eps).
double probe_lu(const Operand& a, const Operand& factors, const Index* ipiv);

// |A - L L^H| / (n |A| eps), from one triangle of each.
double probe_cholesky(char uplo, const Operand& a, const Operand& factor);

// |b - op(A) x| / (n |A| |x| eps), for a random combination of the columns.
double probe_solve(Shape shape, char trans, const Operand& a, const Operand& x, const Operand& b);

// |I - X A| / (n |A| |X| eps).
double probe_inverse(Shape shape, const Operand& a, const Operand& x);

}  // namespace basalt::support
