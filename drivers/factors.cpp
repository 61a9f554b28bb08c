#include "drivers/factors.hpp"

#include <cstring>

#include "algorithms/algorithms.hpp"
#include "codelets/kernels/scalar.hpp"
#include "drivers/condition.hpp"
#include "drivers/outcome.hpp"
#include "drivers/pivot_table.hpp"

namespace basalt::core {
namespace {

template <class R>
std::complex<double> widened(R x) {
  return x;
}
template <class R>
std::complex<double> widened(Complex<R> x) {
  return {x.re, x.im};
}

}  // namespace

Factors::Factors(Call& call, const Matrix& a, bool is_definite)
    : precision_(a.precision),
      order_(a.view.rows),
      is_definite_(is_definite),
      of_transpose_(!is_definite && a.view.transposed) {
  call.begin(order_, order_, 0, flops::cubed(a, is_definite ? 1.0 / 3 : 2.0 / 3));
  if (order_ == 0) return;
  if (is_definite) {
    Session session(call,
                    {precision_, Work::cholesky, {locate(a.view), Role::copied, Band::lower()}});
    const RcondOnRequest rcond(call, session, session.a(), Structure::definite);
    cholesky(session.graph(), session.a(), Result::final);
    rcond.estimate_from_factors();
    conclude(session.finish(), BadPivot::indefinite);
    store_ = session.take_copy();
  } else {
    ipiv_.resize(order_);
    Session session(call, {precision_, Work::lu, {locate(a.view.stored()), Role::copied}});
    const PivotTable table(session, order_);
    const RcondOnRequest rcond(call, session, as_given(session.a(), a.view), Structure::general);
    lu(session.graph(), session.a(), table.pivots(), Result::final);
    rcond.estimate_from_factors();
    conclude(session.finish());
    table.export_to(ipiv_.data());
    store_ = session.take_copy();
  }
  take_determinant();
}

void Factors::take_determinant() {
  const Index nb = store_->places().size() == 1 ? order_ : store_->nb();
  for (Index first = 0; first < order_; first += nb) {
    Array corner = store_->around_column(first);
    corner.view = corner.view.block(first, first, nb, nb);
    const std::vector<std::byte> entries = read_diagonal(corner);
    with_scalar(precision_, [&](auto entry) {
      for (Index i = 0; i < corner.view.rows; ++i) {
        std::memcpy(&entry, &entries[i * sizeof entry], sizeof entry);
        const double size = std::abs(widened(entry));
        log_abs_ += (is_definite_ ? 2 : 1) * std::log(size);
        if (!is_definite_)
          sign_ *= widened(entry) / (ipiv_[first + i] == first + i + 1 ? size : -size);
      }
    });
  }
  sign_ /= std::abs(sign_);
}

Argument Factors::as_argument() const {
  return {store_->around_column(0), Role::input, is_definite_ ? Band::lower() : Band{},
          store_->places().size() > 1 ? &*store_ : nullptr};
}

void Factors::solve(Call& call, Op op, const Matrix& b) const {
  call.begin(order_, order_, b.view.cols, 2 * flops::triangular_solve(b));
  if (b.view.empty()) return;
  Session session(call, {precision_, Work::solve, as_argument(), Argument{locate(b.view)}});
  if (is_definite_) {
    cholesky_solve(session.graph(), op == Op::transpose ? session.a().conjugate() : session.a(),
                   session.b());
    return conclude(session.finish());
  }
  const PivotTable table(session, order_, ipiv_.data());
  lu_solve(session.graph(), apply(op, of_transpose_ ? session.a().transpose() : session.a()),
           table.pivots(), session.b());
  conclude(session.finish());
}

void Factors::solve_triangular(Call& call, Uplo factor, Op op, const Matrix& b) const {
  call.begin(order_, order_, b.view.cols, flops::triangular_solve(b));
  if (b.view.empty()) return;
  Session session(call, {precision_, Work::solve, as_argument(), Argument{locate(b.view)}});
  const Triangle<Part> l = lower(session.a(), is_definite_ ? Diag::non_unit : Diag::unit);
  const Triangle<Part> u = is_definite_ ? l.adjoint() : upper(session.a());
  triangular_solve(session.graph(), apply(op, factor == Uplo::lower ? l : u), session.b(),
                   Result::final);
  conclude(session.finish());
}

void Factors::invert(Call& call, const Matrix& x) const {
  call.begin(order_, order_, 0, flops::cubed(x, is_definite_ ? 2.0 / 3 : 4.0 / 3));
  if (order_ == 0) return;
  const Argument factors = as_argument();
  Session session(call, {precision_, is_definite_ ? Work::cholesky_inverse : Work::lu_inverse,
                         factors, Argument{locate(of_transpose_ ? x.view.transpose() : x.view)}});
  Graph& graph = session.graph();
  copy_matrix(graph, session.a(), session.b(), factors.band);
  if (is_definite_) {
    cholesky_invert(graph, session.b(), Result::intermediate);
    make_hermitian(graph, session.b());
    return conclude(session.finish());
  }
  const PivotTable table(session, order_, ipiv_.data());
  lu_invert(graph, session.b(), table.pivots(), session.inverse_workspace());
  conclude(session.finish());
}

}  // namespace basalt::core
