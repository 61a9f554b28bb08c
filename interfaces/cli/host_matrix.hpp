// A matrix whose precision is chosen at run time.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "basalt/matrix_view.hpp"
#include "basalt/options.hpp"
#include "interfaces/cli/files/entries.hpp"

namespace basalt::cli {

using files::Value;
// With a wider range than any matrix, so that a product with one cannot overflow.
using Vector = std::vector<std::complex<long double>>;

struct ElementType {
  bool is_single = false;
  bool is_complex = false;

  [[nodiscard]] std::int64_t size() const { return (is_single ? 4 : 8) * (is_complex ? 2 : 1); }
  // LAPACK's: half the distance from 1 to the next number.
  [[nodiscard]] double epsilon() const { return is_single ? 0x1p-24 : 0x1p-53; }
  [[nodiscard]] std::string name() const {
    return std::string(is_complex ? "complex " : "real ") + (is_single ? "single" : "double");
  }
};

// Column-major and unpadded. Long operations throw Interrupted when the user asks to stop.
class HostMatrix {
 public:
  // The entries are not initialised.
  HostMatrix(ElementType type, std::int64_t rows, std::int64_t columns);

  [[nodiscard]] ElementType type() const { return type_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t columns() const { return columns_; }
  [[nodiscard]] double bytes() const {
    return static_cast<double>(rows_ * columns_ * type_.size());
  }

  // T must match type().
  template <class T>
  [[nodiscard]] MatrixView<T> view() const {
    return {reinterpret_cast<T*>(bytes_.get()), rows_, columns_};
  }

  // Returns function(view) for the view of the right type.
  template <class Function>
  auto visit(Function function) const {
    if (!type_.is_complex) {
      return type_.is_single ? function(view<float>()) : function(view<double>());
    }
    return type_.is_single ? function(view<std::complex<float>>())
                           : function(view<std::complex<double>>());
  }

  [[nodiscard]] basalt_matrix c_matrix() const {
    return visit([](auto matrix) { return matrix.c_matrix(); });
  }

  [[nodiscard]] Vector column(std::int64_t index) const;
  // A real matrix takes the real parts. Returns whether all are finite in its precision.
  bool set_column(std::int64_t index, const Vector& values);

  [[nodiscard]] HostMatrix copy() const;
  // A copy that is cut off, or goes on with zeros.
  [[nodiscard]] HostMatrix with_rows(std::int64_t rows) const;
  // From a matrix of the same type and shape.
  void assign(const HostMatrix& source);

  // Makes the matrix Hermitian, from its lower triangle.
  void mirror_lower_triangle();

 private:
  ElementType type_;
  std::int64_t rows_;
  std::int64_t columns_;
  std::unique_ptr<std::byte[]> bytes_;
};

// What a run takes whose matrices have `bytes`, of which A has `a_bytes`.
double memory_needed(const Report& machine, double bytes, double a_bytes);

// Turns each complex column into two real ones, and back.
HostMatrix split_parts(const HostMatrix& complex);
HostMatrix join_parts(const HostMatrix& parts);

// Refuses a matrix that lacks the symmetry, up to rounding errors of relative size `epsilon`.
// `flag` is the option that claims it.
void require_symmetry(const HostMatrix& a, Symmetry symmetry, double epsilon,
                      const std::string& name, const std::string& flag);
// The triangle that holds all entries other than 0. Refuses a matrix that has none.
Uplo triangle_of(const HostMatrix& a, const std::string& name);

}  // namespace basalt::cli
