// Part of basalt.hpp: factor once, solve many times.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "basalt.h"
#include "function.hpp"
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
  // From a file that `save` has written, of any kind of factors in T's precision.
  static Factors load(const std::string& path, const Options& options = {},
                      Report* report = nullptr) {
    basalt_factors_header header{};
    detail::check(basalt_factors_read_header(path.c_str(), &header));
    if (header.precision != detail::precision_of<T>())
      throw Error(BASALT_ERROR_FILE, path + " holds factors of another precision");
    return {header.order, options, report,
            [&](auto... rest) { return basalt_factors_load(path.c_str(), rest...); }};
  }

  void save(const std::string& path, const Options& options = {}, Report* report = nullptr) const {
    detail::call(options, report, [&](auto... rest) {
      return basalt_factors_save(handle_.get(), path.c_str(), rest...);
    });
  }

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
  // make(factors, options, report) is a C routine, less its first arguments.
  template <class Make>
  Factors(std::int64_t order, const Options& options, Report* report, Make make) : order_(order) {
    detail::call(options, report, [&](auto... rest) {
      basalt_factors* factors = nullptr;
      const std::int64_t result = make(&factors, rest...);
      handle_.reset(factors, basalt_factors_destroy);
      return result;
    });
  }
  Factors(basalt_structure structure, MatrixView<const T> a, const Options& options, Report* report)
      : Factors(a.rows(), options, report, [&](auto... rest) {
          const basalt_matrix c_a = a.c_matrix();
          return basalt_factorize(structure, &c_a, rest...);
        }) {}
  Factors(basalt_structure structure, const MatrixFunction<T>& a, const Options& options,
          Report* report)
      : Factors(a.rows(), options, report, [&](auto... rest) {
          return a.with_c_matrix(
              [&](auto* c_a) { return basalt_factorize(structure, c_a, rest...); });
        }) {}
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
  explicit Lu(const MatrixFunction<T>& a, const Options& options = {}, Report* report = nullptr)
      : Factors<T>(BASALT_GENERAL, a, options, report) {}

  // From a copy of getrf's results.
  static Factors<T> from_factors(MatrixView<const T> lu, const std::int64_t* ipiv,
                                 const Options& options = {}, Report* report = nullptr) {
    return Lu(lu.c_matrix(), ipiv, options, report);
  }

 private:
  Lu(const basalt_matrix& lu, const std::int64_t* ipiv, const Options& options, Report* report)
      : Factors<T>(lu.rows, options, report,
                   [&](auto... rest) { return basalt_factors_from_lu(&lu, ipiv, rest...); }) {}
};

// Reads one triangle of A. Throws PivotError when A is not positive definite.
template <class T>
class Cholesky : public Factors<T> {
 public:
  Cholesky(Uplo uplo, MatrixView<const T> a, const Options& options = {}, Report* report = nullptr)
      : Factors<T>(static_cast<basalt_structure>(uplo), a, options, report) {}
  Cholesky(Uplo uplo, const MatrixFunction<T>& a, const Options& options = {},
           Report* report = nullptr)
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
  Ldl(Symmetry symmetry, Uplo uplo, const MatrixFunction<T>& a, const Options& options = {},
      Report* report = nullptr)
      : Factors<T>(detail::structure_of(symmetry, uplo), a, options, report) {}
  // For loaded factors. If they are of another kind, the two functions below throw.
  explicit Ldl(const Factors<T>& factors) : Factors<T>(factors) {}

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
