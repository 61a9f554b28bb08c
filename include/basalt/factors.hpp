// Part of basalt.hpp: factor once, solve many times.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "basalt.h"
#include "matrix_view.hpp"
#include "options.hpp"

namespace basalt {

// det A = sign * exp(log_abs).
template <class T>
struct LogDeterminant {
  T sign;
  double log_abs;
};

// Factors that Basalt owns, on the GPUs when they fit. Copies and threads share them.
template <class T>
class Factors {
 public:
  [[nodiscard]] std::int64_t order() const { return order_; }

  // Overwrites B with the solution of op(A) X = B.
  void solve(Op op, MatrixView<T> b, const Options& options = {}, Report* report = nullptr) const {
    const basalt_matrix c_b = b.c_matrix();
    detail::call(order_, options, report, [&](auto... rest) {
      return basalt_factors_solve(handle_.get(), static_cast<char>(op), &c_b, rest...);
    });
  }

  void solve(MatrixView<T> b, const Options& options = {}, Report* report = nullptr) const {
    solve(Op::none, b, options, report);
  }

  // Solves with one factor: L or U of P A = L U (no rows are exchanged), or of A = L L^H = U^H U.
  void solve_triangular(Uplo factor, Op op, MatrixView<T> b, const Options& options = {},
                        Report* report = nullptr) const {
    const basalt_matrix c_b = b.c_matrix();
    detail::call(options, report, [&](auto... rest) {
      return basalt_factors_solve_triangular(handle_.get(), static_cast<char>(factor),
                                             static_cast<char>(op), &c_b, rest...);
    });
  }

  // Writes the whole inverse of A to X.
  void invert(MatrixView<T> x, const Options& options = {}, Report* report = nullptr) const {
    const basalt_matrix c_x = x.c_matrix();
    detail::call(order_, options, report,
                 [&](auto... rest) { return basalt_factors_invert(handle_.get(), &c_x, rest...); });
  }

  [[nodiscard]] LogDeterminant<T> log_determinant() const {
    double log_abs = 0;
    std::array<double, 2> sign{};
    detail::check(basalt_factors_log_determinant(handle_.get(), &log_abs, sign.data()));
    if constexpr (std::is_floating_point_v<T>) {
      return {static_cast<T>(sign[0]), log_abs};
    } else {
      return {T(std::complex<double>(sign[0], sign[1])), log_abs};
    }
  }

 protected:
  Factors(basalt_structure structure, MatrixView<const T> a, const Options& options, Report* report)
      : order_(a.rows()) {
    const basalt_matrix c_a = a.c_matrix();
    detail::call(options, report, [&](auto... rest) {
      basalt_factors* factors = nullptr;
      const std::int64_t result = basalt_factorize(structure, &c_a, &factors, rest...);
      handle_.reset(factors, basalt_factors_destroy);
      return result;
    });
  }
  [[nodiscard]] const basalt_factors* handle() const { return handle_.get(); }

 private:
  std::int64_t order_;
  std::shared_ptr<basalt_factors> handle_;
};

// Leaves A as it is. Throws PivotError when A is singular.
template <class T>
class Lu : public Factors<T> {
 public:
  explicit Lu(MatrixView<const T> a, const Options& options = {}, Report* report = nullptr)
      : Factors<T>(BASALT_GENERAL, a, options, report) {}
};

// Reads one triangle of A. Throws PivotError when A is not positive definite.
template <class T>
class Cholesky : public Factors<T> {
 public:
  Cholesky(Uplo uplo, MatrixView<const T> a, const Options& options = {}, Report* report = nullptr)
      : Factors<T>(static_cast<basalt_structure>(uplo), a, options, report) {}
};

// The numbers of a matrix's eigenvalues of each sign.
struct Inertia {
  std::int64_t positive;
  std::int64_t negative;
  std::int64_t zero;
};

// Reads one triangle of a symmetric or Hermitian A, which need not be definite. A singular A has
// these factors too, but their solves throw. They have no solve_triangular.
template <class T>
class Ldl : public Factors<T> {
 public:
  Ldl(Symmetry symmetry, Uplo uplo, MatrixView<const T> a, const Options& options = {},
      Report* report = nullptr)
      : Factors<T>(detail::structure_of(symmetry, uplo), a, options, report) {}

  // Throws for a complex symmetric matrix.
  [[nodiscard]] Inertia inertia() const {
    std::array<std::int64_t, 3> counts{};
    detail::check(basalt_factors_inertia(this->handle(), counts.data()));
    return {counts[0], counts[1], counts[2]};
  }

  // An estimate, in the 1-norm, from a few solves.
  [[nodiscard]] double rcond(const Options& options = {}, Report* report = nullptr) const {
    double estimate = 0;
    detail::call(options, report, [&](auto... rest) {
      return basalt_factors_rcond(this->handle(), &estimate, rest...);
    });
    return estimate;
  }
};

template <class T>
Ldl(Symmetry, Uplo, MatrixView<T>, const Options& = {}, Report* = nullptr)
    -> Ldl<std::remove_const_t<T>>;
template <class T>
Lu(MatrixView<T>, const Options& = {}, Report* = nullptr) -> Lu<std::remove_const_t<T>>;
template <class T>
Cholesky(Uplo, MatrixView<T>, const Options& = {}, Report* = nullptr)
    -> Cholesky<std::remove_const_t<T>>;

}  // namespace basalt
