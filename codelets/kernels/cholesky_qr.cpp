// R is the Cholesky factor of A^H A, and Q = A R^-1. That loses orthogonality with the square of
// A's condition, so it is repeated on Q if need be (Yamamoto and others' CholeskyQR2). An LU of Q
// then gives the reflectors that Householder's method would have found (Ballard and others).
#include "codelets/kernels/cholesky_qr.hpp"

#include <limits>

#include "codelets/kernels/blocked.hpp"
#include "codelets/kernels/norms.hpp"
#include "codelets/kernels/stability.hpp"

namespace basalt::core::blocked {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// Q's columns may be this many times further from orthogonal than the errors of A^H A alone.
constexpr double harmless_inflation = 4;

void factor_with_signs(Kernels& kernels, const TileView& a) {
  if (a.rows <= Kernels::largest_signed_lu) return kernels.factor_with_signs(first_piece(a));
  const Index half = round_up(a.rows / 2, Kernels::largest_signed_lu);
  const TileView corner = a.block(0, 0, half, half);
  const TileView below = a.block(half, 0, unbounded, half);
  const TileView right = a.block(0, half, half);
  factor_with_signs(kernels, corner);
  solve(kernels, lower(corner, Diag::unit), right);
  solve(kernels, upper(corner).transpose(), below.transpose());
  multiply_add(kernels, Sign::minus, below, right, a.block(half, half));
  factor_with_signs(kernels, a.block(half, half));
}

class CholeskyQr {
 public:
  CholeskyQr(Kernels& kernels, const Reflectors& q, const TileView& scratch)
      : kernels_(kernels),
        rules_(StabilityRules::of(is_single(kernels.precision()))),
        q_(q),
        n_(q.count()),
        l_(scratch.block(0, 0, n_, n_)),
        spare_(scratch.block(n_, 0, n_, n_)) {}

  // Leaves R in T. The panel times L^-H is then orthonormal.
  bool orthogonalize() {
    const double inflation = factor_gram();
    if (!(inflation * 64 * static_cast<double>(n_) * rules_.epsilon <= 1)) return false;
    set_to_upper(q_.t, l_.adjoint());
    if (inflation <= harmless_inflation) return true;

    solve(kernels_, lower(l_), q_.panel.adjoint());
    if (!(factor_gram() <= harmless_inflation)) {
      multiply(kernels_, Sign::plus, upper(q_.t).transpose(), q_.panel.transpose());
      return false;
    }
    multiply(kernels_, Sign::plus, lower(l_).adjoint(), q_.t);
    return true;
  }

  // With Q - S = V U: T = -U S V1^-H, and R's rows take the signs.
  void reconstruct() {
    const TileView head = q_.panel.row_range(0, n_);
    copy(kernels_, head, q_.top);
    solve(kernels_, lower(l_), q_.top.adjoint());
    factor_with_signs(kernels_, q_.top);
    std::vector<RowMix> signs;
    for (const double pivot : real_diagonal(q_.top))
      signs.push_back(row_move(std::ssize(signs), std::ssize(signs), pivot < 0 ? 1 : -1));

    set_to_upper(spare_, l_.adjoint());
    multiply(kernels_, Sign::plus, upper(q_.top), spare_);
    solve(kernels_, upper(spare_).transpose(), q_.bottom().transpose());
    mix_rows(kernels_, {q_.t, head}, signs);
    copy(kernels_, q_.top, head, Band::strictly_lower());

    set_to_upper(spare_, q_.top);
    for (RowMix& sign : signs) sign.factor.re *= -1;
    mix_rows(kernels_, {spare_.transpose(), q_.t.transpose()}, signs);
    solve(kernels_, lower(q_.top, Diag::unit), q_.t.adjoint());
    make_unit_lower(kernels_, q_.top);
  }

 private:
  std::vector<double> real_diagonal(const TileView& square) {
    std::vector<double> parts;
    for (const auto entry : download(kernels_, diagonal(first_piece(square))))
      parts.push_back(entry.re);
    return parts;
  }

  void set_to_upper(const TileView& square, const TileView& from) {
    fill(kernels_, square, Band::strictly_lower(), 0);
    copy(kernels_, from, square, Band::upper());
  }

  // L L^H = A^H A. Returns how many times the errors of that product grow in Q^H Q, at most.
  double factor_gram() {
    const TileView head = q_.panel.row_range(0, n_);
    fill(kernels_, l_, {}, 0);
    multiply_add(kernels_, Sign::plus, q_.bottom().adjoint(), q_.bottom(), l_);
    // A column that ends early may need no reflector, which this method cannot tell.
    const double least = rules_.least_normal / (rules_.epsilon * rules_.epsilon);
    for (const double squares : real_diagonal(l_)) {
      if (!(squares > least)) return infinity;
    }
    multiply_add(kernels_, Sign::plus, head.adjoint(), head, l_);
    std::vector<RowMix> to_unit_length;
    for (const double squares : real_diagonal(l_)) {
      if (!(squares < rules_.greatest / 4)) return infinity;
      const Index i = std::ssize(to_unit_length);
      to_unit_length.push_back(row_move(i, i, 1 / std::sqrt(squares)));
    }

    auto* notes = kernels_.notes<ColumnNorms>(2 * n_ + 1);
    auto* info = new (notes + 2 * n_) Info;
    static_assert(sizeof(Info) <= sizeof(ColumnNorms));
    cholesky(kernels_, l_, info);
    mix_rows(kernels_, {l_, spare_, Band::lower()}, to_unit_length);
    invert(kernels_, lower(spare_));
    // The errors grow by the squared lengths of the columns of R^-1.
    const View inverse = first_piece(spare_).transpose();
    kernels_.measure_columns(inverse, Band::strictly_upper(), notes);
    kernels_.measure_columns(inverse, {0, 0}, notes + n_);
    kernels_.wait();
    double most = info->bad_pivot == 0 && info->not_finite == 0 ? 0 : infinity;
    for (Index j = 0; j < n_; ++j)
      most = larger(most, notes[j].sum * notes[j].largest + notes[n_ + j].sum * notes[n_ + j].sum);
    return most;
  }

  Kernels& kernels_;
  StabilityRules rules_;
  const Reflectors& q_;
  Index n_;
  TileView l_;
  TileView spare_;
};

}  // namespace

bool try_cholesky_qr(Kernels& kernels, const Reflectors& q, const TileView& scratch) {
  CholeskyQr method(kernels, q, scratch);
  if (!method.orthogonalize()) return false;
  method.reconstruct();
  return true;
}

}  // namespace basalt::core::blocked
