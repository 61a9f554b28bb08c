// Part of basalt.hpp: the routines that work in the caller's arrays.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "basalt.h"
#include "matrix_view.hpp"
#include "options.hpp"

namespace basalt {
namespace detail {

// The one of four C routines, given in the order s, d, c, z, that takes T.
template <class T, class... Routines>
auto pick(Routines... routines) {
  constexpr basalt_precision precision = precision_of<std::remove_const_t<T>>();
  constexpr std::size_t index = precision == BASALT_FLOAT           ? 0
                                : precision == BASALT_DOUBLE        ? 1
                                : precision == BASALT_COMPLEX_FLOAT ? 2
                                                                    : 3;
  return std::get<index>(std::make_tuple(routines...));
}

// Calls the _ex routine for T with the given arguments, the options and the report.
#define BASALT_ROUTINE(name, ...)                                                         \
  [&](const basalt_options* c_options, basalt_report* c_report) {                         \
    return detail::pick<T>(basalt_s##name##_ex, basalt_d##name##_ex, basalt_c##name##_ex, \
                           basalt_z##name##_ex)(__VA_ARGS__, c_options, c_report);        \
  }

template <class T>
std::string shape(const MatrixView<T>& view) {
  return std::to_string(view.rows()) + " x " + std::to_string(view.columns());
}

template <class T>
void require_column_major(int position, const char* name, const MatrixView<T>& view) {
  if (view.layout() == Layout::column_major) return;
  throw Error(-position, std::string(name) + " is row-major; LAPACK-style routines need " +
                             "column-major matrices (solve and invert take either)");
}

template <class T>
void require_square(int position, const MatrixView<T>& a) {
  require_column_major(position, "a", a);
  if (a.rows() != a.columns()) throw Error(-position, "a is " + shape(a) + "; it must be square");
}

template <class T>
void require_right_side(int position, std::int64_t order, const MatrixView<T>& b) {
  require_column_major(position, "b", b);
  if (b.rows() == order) return;
  throw Error(-position, "b is " + shape(b) + "; it must have " + std::to_string(order) + " rows");
}

// A factor as the C routines take it.
template <class T>
auto as_factor(const T& factor) {
  if constexpr (std::is_floating_point_v<T>) {
    return factor;
  } else {
    return static_cast<const void*>(&factor);
  }
}

// Presents pivots of any width as int64_t, and copies new values back when it goes.
template <class Pivot>
class WidePivots {
  static_assert(std::is_integral_v<Pivot> && std::is_signed_v<Pivot> && sizeof(Pivot) >= 4,
                "pivots must be signed integers of 32 or 64 bits");

 public:
  WidePivots(Pivot* pivots, std::int64_t count) : pivots_(pivots) {
    if (pivots != nullptr && count > 0) wide_.assign(pivots, pivots + count);
  }
  WidePivots(const WidePivots&) = delete;
  WidePivots& operator=(const WidePivots&) = delete;
  ~WidePivots() {
    if constexpr (!std::is_const_v<Pivot>) {
      std::transform(wide_.begin(), wide_.end(), pivots_,
                     [](std::int64_t pivot) { return static_cast<Pivot>(pivot); });
    }
  }
  std::int64_t* data() { return wide_.empty() ? nullptr : wide_.data(); }

 private:
  Pivot* pivots_;
  std::vector<std::int64_t> wide_;
};

template <class T>
void solve(basalt_structure structure, MatrixView<T> a, MatrixView<T> b, const Options& options,
           Report* report) {
  static_assert(!std::is_const_v<T>, "solve overwrites both matrices; Lu and Cholesky keep A");
  const basalt_matrix c_a = a.c_matrix();
  const basalt_matrix c_b = b.c_matrix();
  call(a.rows(), options, report,
       [&](auto... rest) { return basalt_solve(structure, &c_a, &c_b, rest...); });
}

template <class T>
void invert(basalt_structure structure, MatrixView<T> a, const Options& options, Report* report) {
  static_assert(!std::is_const_v<T>, "invert overwrites A; Lu and Cholesky keep it");
  const basalt_matrix c_a = a.c_matrix();
  call(a.rows(), options, report,
       [&](auto... rest) { return basalt_invert(structure, &c_a, rest...); });
}

template <class T>
void invert_into(basalt_structure structure, MatrixView<const T> a, MatrixView<T> x,
                 const Options& options, Report* report) {
  static_assert(!std::is_const_v<T>, "invert_into writes X");
  const basalt_matrix c_a = a.c_matrix();
  const basalt_matrix c_x = x.c_matrix();
  call(a.rows(), options, report,
       [&](auto... rest) { return basalt_invert_into(structure, &c_a, &c_x, rest...); });
}

}  // namespace detail

// Either layout.

// Overwrites B with the solution of A X = B. What A holds afterwards is unspecified.
template <class T>
void solve(MatrixView<T> a, MatrixView<T> b, const Options& options = {},
           Report* report = nullptr) {
  detail::solve(BASALT_GENERAL, a, b, options, report);
}

template <class T>
void solve_positive_definite(Uplo uplo, MatrixView<T> a, MatrixView<T> b,
                             const Options& options = {}, Report* report = nullptr) {
  detail::solve(static_cast<basalt_structure>(uplo), a, b, options, report);
}

// The same, from one triangle of a matrix that need not be definite.
template <class T>
void solve_indefinite(Symmetry symmetry, Uplo uplo, MatrixView<T> a, MatrixView<T> b,
                      const Options& options = {}, Report* report = nullptr) {
  detail::solve(detail::structure_of(symmetry, uplo), a, b, options, report);
}

template <class T>
void solve_triangular(Uplo uplo, Op op, Diag diag, detail::Input<T> a, MatrixView<T> b,
                      const Options& options = {}, Report* report = nullptr) {
  static_assert(!std::is_const_v<T>, "the solution overwrites B");
  const basalt_matrix c_a = a.c_matrix();
  const basalt_matrix c_b = b.c_matrix();
  detail::call(options, report, [&](auto... rest) {
    return basalt_solve_triangular(static_cast<char>(uplo), static_cast<char>(op),
                                   static_cast<char>(diag), &c_a, &c_b, rest...);
  });
}

template <class T>
void invert(MatrixView<T> a, const Options& options = {}, Report* report = nullptr) {
  detail::invert(BASALT_GENERAL, a, options, report);
}

// Writes only the named triangle of the inverse.
template <class T>
void invert_positive_definite(Uplo uplo, MatrixView<T> a, const Options& options = {},
                              Report* report = nullptr) {
  detail::invert(static_cast<basalt_structure>(uplo), a, options, report);
}

// These two leave A as it is, and write its whole inverse to X, which has the same layout.
template <class A, class T>
void invert_into(MatrixView<A> a, MatrixView<T> x, const Options& options = {},
                 Report* report = nullptr) {
  detail::invert_into<T>(BASALT_GENERAL, a, x, options, report);
}

template <class A, class T>
void invert_positive_definite_into(Uplo uplo, MatrixView<A> a, MatrixView<T> x,
                                   const Options& options = {}, Report* report = nullptr) {
  detail::invert_into<T>(static_cast<basalt_structure>(uplo), a, x, options, report);
}

// LAPACK's factors, column-major only. Pivots have 32 or 64 bits.

// On a singular matrix this throws PivotError with the factors and pivots complete.
template <class T, class Pivot>
void getrf(MatrixView<T> a, Pivot* ipiv, const Options& options = {}, Report* report = nullptr) {
  static_assert(!std::is_const_v<Pivot>, "getrf writes the pivots");
  detail::require_column_major(1, "a", a);
  detail::WidePivots pivots(ipiv, std::min(a.rows(), a.columns()));
  detail::call(options, report,
               BASALT_ROUTINE(getrf, a.rows(), a.columns(), a.data(), a.stride(), pivots.data()));
}

template <class T, class Pivot>
void getrs(Op op, detail::Input<T> a, const Pivot* ipiv, MatrixView<T> b,
           const Options& options = {}, Report* report = nullptr) {
  detail::require_square(2, a);
  detail::require_right_side(4, a.rows(), b);
  detail::WidePivots pivots(ipiv, a.rows());
  detail::call(options, report,
               BASALT_ROUTINE(getrs, static_cast<char>(op), a.rows(), b.columns(), a.data(),
                              a.stride(), pivots.data(), b.data(), b.stride()));
}

template <class T, class Pivot>
void gesv(MatrixView<T> a, Pivot* ipiv, MatrixView<T> b, const Options& options = {},
          Report* report = nullptr) {
  static_assert(!std::is_const_v<Pivot>, "gesv writes the pivots");
  detail::require_square(1, a);
  detail::require_right_side(3, a.rows(), b);
  detail::WidePivots pivots(ipiv, a.rows());
  detail::call(a.rows(), options, report,
               BASALT_ROUTINE(gesv, a.rows(), b.columns(), a.data(), a.stride(), pivots.data(),
                              b.data(), b.stride()));
}

template <class T, class Pivot>
void getri(MatrixView<T> a, const Pivot* ipiv, const Options& options = {},
           Report* report = nullptr) {
  detail::require_square(1, a);
  detail::WidePivots pivots(ipiv, a.rows());
  detail::call(a.rows(), options, report,
               BASALT_ROUTINE(getri, a.rows(), a.data(), a.stride(), pivots.data()));
}

template <class T>
void potrf(Uplo uplo, MatrixView<T> a, const Options& options = {}, Report* report = nullptr) {
  detail::require_square(2, a);
  detail::call(options, report,
               BASALT_ROUTINE(potrf, static_cast<char>(uplo), a.rows(), a.data(), a.stride()));
}

template <class T>
void potrs(Uplo uplo, detail::Input<T> a, MatrixView<T> b, const Options& options = {},
           Report* report = nullptr) {
  detail::require_square(2, a);
  detail::require_right_side(3, a.rows(), b);
  detail::call(options, report,
               BASALT_ROUTINE(potrs, static_cast<char>(uplo), a.rows(), b.columns(), a.data(),
                              a.stride(), b.data(), b.stride()));
}

template <class T>
void posv(Uplo uplo, MatrixView<T> a, MatrixView<T> b, const Options& options = {},
          Report* report = nullptr) {
  detail::require_square(2, a);
  detail::require_right_side(3, a.rows(), b);
  detail::call(a.rows(), options, report,
               BASALT_ROUTINE(posv, static_cast<char>(uplo), a.rows(), b.columns(), a.data(),
                              a.stride(), b.data(), b.stride()));
}

template <class T>
void potri(Uplo uplo, MatrixView<T> a, const Options& options = {}, Report* report = nullptr) {
  detail::require_square(2, a);
  detail::call(a.rows(), options, report,
               BASALT_ROUTINE(potri, static_cast<char>(uplo), a.rows(), a.data(), a.stride()));
}

// QR, products and triangular solves, column-major only.

// tau gets an entry for each reflector: the lesser of A's sizes.
template <class T>
void geqrf(MatrixView<T> a, T* tau, const Options& options = {}, Report* report = nullptr) {
  detail::require_column_major(1, "a", a);
  detail::call(options, report,
               BASALT_ROUTINE(geqrf, a.rows(), a.columns(), a.data(), a.stride(), tau));
}

// C = op(Q) C or C op(Q), with a reflector for each of a's columns or, if fewer, its rows.
template <class T>
void apply_q(Side side, Op op, detail::Input<T> a, const T* tau, MatrixView<T> c,
             const Options& options = {}, Report* report = nullptr) {
  detail::require_column_major(3, "a", a);
  detail::require_column_major(5, "c", c);
  if ((side == Side::left ? c.rows() : c.columns()) != a.rows())
    throw Error(-5, "c is " + detail::shape(c) + ", and Q has order " + std::to_string(a.rows()));
  detail::call(options, report, [&](auto... rest) {
    return detail::pick<T>(basalt_sormqr_ex, basalt_dormqr_ex, basalt_cunmqr_ex, basalt_zunmqr_ex)(
        static_cast<char>(side), static_cast<char>(op), c.rows(), c.columns(),
        std::min(a.rows(), a.columns()), a.data(), a.stride(), tau, c.data(), c.stride(), rest...);
  });
}

// A, whose first columns hold so many reflectors, becomes the first columns of Q.
template <class T>
void form_q(MatrixView<T> a, std::int64_t reflectors, const T* tau, const Options& options = {},
            Report* report = nullptr) {
  detail::require_column_major(1, "a", a);
  detail::call(options, report, [&](auto... rest) {
    return detail::pick<T>(basalt_sorgqr_ex, basalt_dorgqr_ex, basalt_cungqr_ex, basalt_zungqr_ex)(
        a.rows(), a.columns(), reflectors, a.data(), a.stride(), tau, rest...);
  });
}

// Least squares, or the least solution. B has the greater of A's sizes as its rows, and X takes the
// first of them. A rank-deficient A throws PivotError or NearlySingularError.
template <class T>
void gels(Op op, MatrixView<T> a, MatrixView<T> b, const Options& options = {},
          Report* report = nullptr) {
  detail::require_column_major(2, "a", a);
  detail::require_right_side(3, std::max(a.rows(), a.columns()), b);
  detail::call(std::min(a.rows(), a.columns()), options, report,
               BASALT_ROUTINE(gels, static_cast<char>(op), a.rows(), a.columns(), b.columns(),
                              a.data(), a.stride(), b.data(), b.stride()));
}

// C = alpha op(A) op(B) + beta C
template <class T>
void gemm(Op op_a, Op op_b, detail::Factor<T> alpha, detail::Input<T> a, detail::Input<T> b,
          detail::Factor<T> beta, MatrixView<T> c, const Options& options = {},
          Report* report = nullptr) {
  detail::require_column_major(4, "a", a);
  detail::require_column_major(5, "b", b);
  detail::require_column_major(7, "c", c);
  const auto sizes = [](Op op, const detail::Input<T>& x) {
    return op == Op::none ? std::pair(x.rows(), x.columns()) : std::pair(x.columns(), x.rows());
  };
  const std::int64_t k = sizes(op_a, a).second;
  if (sizes(op_a, a).first != c.rows() || sizes(op_b, b) != std::pair(k, c.columns())) {
    throw Error(-7, "a, b and c are " + detail::shape(a) + ", " + detail::shape(b) + " and " +
                        detail::shape(c) + ", which do not match");
  }
  detail::call(options, report,
               BASALT_ROUTINE(gemm, static_cast<char>(op_a), static_cast<char>(op_b), c.rows(),
                              c.columns(), k, detail::as_factor(alpha), a.data(), a.stride(),
                              b.data(), b.stride(), detail::as_factor(beta), c.data(), c.stride()));
}

// B = alpha op(A)^-1 B or alpha B op(A)^-1
template <class T>
void trsm(Side side, Uplo uplo, Op op, Diag diag, detail::Factor<T> alpha, detail::Input<T> a,
          MatrixView<T> b, const Options& options = {}, Report* report = nullptr) {
  detail::require_square(6, a);
  detail::require_column_major(7, "b", b);
  if ((side == Side::left ? b.rows() : b.columns()) != a.rows())
    throw Error(-7, "b is " + detail::shape(b) + ", and a has order " + std::to_string(a.rows()));
  detail::call(
      options, report,
      BASALT_ROUTINE(trsm, static_cast<char>(side), static_cast<char>(uplo), static_cast<char>(op),
                     static_cast<char>(diag), b.rows(), b.columns(), detail::as_factor(alpha),
                     a.data(), a.stride(), b.data(), b.stride()));
}

// Many small matrices, column-major. Each returns one info per matrix, and throws only when the
// call itself fails.

// `count` matrices of the same shape as `first`, each `stride` elements after the one before.
template <class T>
struct Batch {
  MatrixView<T> first;
  std::int64_t stride;
  std::int64_t count;
};

template <class T>
Batch(MatrixView<T>, std::int64_t, std::int64_t) -> Batch<T>;

// Overwrites each B with its solution, and each A with its LU factors.
template <class T>
std::vector<std::int64_t> solve_batched(Batch<T> a, Batch<T> b, const Options& options = {},
                                        Report* report = nullptr) {
  detail::require_square(1, a.first);
  detail::require_right_side(2, a.first.rows(), b.first);
  if (a.count != b.count) {
    throw Error(-2, "b holds " + std::to_string(b.count) + " matrices; it must hold " +
                        std::to_string(a.count));
  }
  std::vector<std::int64_t> info(static_cast<std::size_t>(std::max<std::int64_t>(a.count, 0)));
  detail::Call::run(options, report,
                    BASALT_ROUTINE(gesv_batched, a.first.rows(), b.first.columns(), a.first.data(),
                                   a.first.stride(), a.stride, nullptr, b.first.data(),
                                   b.first.stride(), b.stride, info.data(), a.count));
  return info;
}

template <class T>
std::vector<std::int64_t> invert_batched(Batch<T> a, const Options& options = {},
                                         Report* report = nullptr) {
  detail::require_square(1, a.first);
  std::vector<std::int64_t> info(static_cast<std::size_t>(std::max<std::int64_t>(a.count, 0)));
  detail::Call::run(options, report,
                    BASALT_ROUTINE(geinv_batched, a.first.rows(), a.first.data(), a.first.stride(),
                                   a.stride, info.data(), a.count));
  return info;
}

#undef BASALT_ROUTINE

}  // namespace basalt
