// Scaled errors estimated in O(n^2), from products with a random vector. They read each matrix
// where it lies, or as it is generated, and copy none.
//
// |A| is here the largest Euclidean norm of a column. Being the smallest of the usual norms, it
// makes a single wrong entry stand out most. Scores read as those of accuracy.hpp do.
#pragma once

#include <complex>
#include <functional>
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

// How an array's entries stand for a matrix. Any but a general one has uplo 'L' or 'U'.
struct Shape {
  enum Kind { general, hermitian, symmetric, triangular, unit_triangular };
  Kind kind = general;
  char uplo = 'L';
};

// |P A - L U| / (n |A| eps).
double probe_lu(const Operand& a, const Operand& factors, const Index* ipiv);

// |A - L L^H| / (n |A| eps), from one triangle of each.
double probe_cholesky(char uplo, const Operand& a, const Operand& factor);

// |b - op(A) x| / (n |A| |x| eps), for a random combination of the columns.
double probe_solve(Shape shape, char trans, const Operand& a, const Operand& x, const Operand& b);

// |A - Q R| / (m |A| eps). times_q multiplies a vector by Q.
double probe_qr(const Operand& a, const Operand& factors,
                const std::function<Vector(Vector)>& times_q);

// |Q^H Q - I| / (m eps) and |A - Q Q^H A| / (m |A| eps), whichever is worse.
double probe_basis(const Operand& a, const Operand& q);

// |C - Q B| / (m |B| eps).
double probe_reflection(const Operand& b, const Operand& c,
                        const std::function<Vector(Vector)>& times_q);

// |A^H (b - A x)| / (m |A| (|A| |x| + |b|) eps) or, if A is wide, probe_solve's figure. Of the rows
// of X and B, only those that meet A count.
double probe_least_squares(const Operand& a, const Operand& x, const Operand& b);

// |C - A B| / (n |A| |B| eps).
double probe_product(const Operand& a, const Operand& b, const Operand& c);

// |I - X A| / (n |A| |X| eps).
double probe_inverse(Shape shape, const Operand& a, const Operand& x);

}  // namespace basalt::support
