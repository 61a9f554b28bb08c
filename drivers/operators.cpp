#include "drivers/operators.hpp"

#include <cstring>

#include "algorithms/algorithms.hpp"
#include "algorithms/passes.hpp"

namespace basalt::core {
namespace {

View packed_in(const Block& memory, Index rows, Index cols, Index element_size) {
  return {Strided::containing(memory.get(), 0, 0, rows, element_size), 0, 0, rows, cols};
}

// Cores write to a vector a tile row each; a GPU's tasks take all its rows.
Tiling tiles_for_results(Session& session, Index width) {
  return {session.graph().schedule().rows_per_task, width};
}

Part lend_sizes(Session& session, const std::vector<Sizes>& columns) {
  constexpr Index size = sizeof(double);
  const Index rows = std::ssize(columns[0]);
  const Block memory = session.host_block(rows * std::ssize(columns) * size);
  const View view = packed_in(memory, rows, std::ssize(columns), size);
  for (Index j = 0; j < view.cols; ++j)
    std::copy_n(columns[j].data(), rows, data<double>(view.column_range(j)));
  return session.lend(memory, view, {}, Access::read);
}

// Multiplies by 2^exponent, which may itself be out of range.
void shift(Vector& x, int exponent) {
  const double first = std::ldexp(1.0, exponent / 2);
  const double second = std::ldexp(1.0, exponent - exponent / 2);
  for (Number& entry : x) entry = rescaled<Number>(entry, first, second);
}

// Vectors in an operator's precision, for its tasks.
class LentVectors {
 public:
  LentVectors(const Operator& user, const Vectors& columns, Access access, bool conjugated = false)
      : user_(user) {
    Session& session = *user.session;
    const Index rows = std::ssize(columns[0]);
    memory_ = session.host_block(rows * std::ssize(columns) * size_of(user.precision));
    const View view = packed_in(memory_, rows, std::ssize(columns), size_of(user.precision));
    seen_ = conjugated ? view.conjugate() : view;
    write_columns(columns, {seen_}, user.precision);
    const Index width = session.graph().schedule().right_side_width;
    part_ = session.lend(memory_, view, tiles_for_results(session, width), access);
  }

  [[nodiscard]] const Part& part() const { return part_; }

  [[nodiscard]] Vectors take_back() const {
    user_.session->take_back();
    return read_columns({seen_}, user_.precision);
  }

 private:
  const Operator& user_;
  Block memory_;
  View seen_;
  Part part_;
};

}  // namespace

Argument as_argument(const View& a, Structure structure, Role role) {
  if (structure == Structure::definite) return {locate(a), role, Band::lower()};
  return {locate(a.conjugated ? a.stored().conjugate() : a.stored()), role};
}

Part as_given(const Part& argument, const View& a) {
  const Part turned = argument.transposed == a.transposed ? argument : argument.transpose();
  return turned.conjugated == a.conjugated ? turned : turned.conjugate();
}

std::pair<Array, Array> await_vectors(Call& call, const Matrix& b, const Matrix& x) {
  const Problem vectors{b.precision, Work::solve, {locate(b.view)}, Argument{locate(x.view)}};
  await_inputs(call, vectors);
  return {vectors.a.array, vectors.b->array};
}

PendingSizes::PendingSizes(Session& session, Index rows, Index cols) : session_(&session) {
  constexpr Index size = sizeof(double);
  memory_ = session.host_block(rows * cols * size);
  std::memset(memory_.get(), 0, rows * cols * size);
  part_ = session.lend(memory_, packed_in(memory_, rows, cols, size),
                       tiles_for_results(session, cols), Access::modify);
}

Sizes PendingSizes::column(Index k) const {
  session_->take_back();
  const double* first = reinterpret_cast<const double*>(memory_.get()) + k * part_.rows;
  return {first, first + part_.rows};
}

PendingSizes Operator::fold_rows(Reduction kind, const std::vector<Sizes>& weights) const {
  Graph& graph = session->graph_in(precision);
  const Part factors = lend_sizes(*session, weights);
  PendingSizes totals(*session, part.rows, factors.cols);
  reduce_rows(graph, kind, part, is_definite() ? Band::lower() : Band{}, factors, totals.part());
  if (is_definite())
    reduce_rows(graph, kind, part.transpose(), Band::strictly_upper(), factors, totals.part());
  return totals;
}

PendingSizes Operator::fold_rows(Reduction kind) const {
  return fold_rows(kind, {Sizes(part.cols, 1)});
}

PendingSizes Operator::largest_in(Band band) const {
  PendingSizes totals(*session, part.rows, 1);
  reduce_rows(session->graph_in(precision), Reduction::largest, part, band,
              lend_sizes(*session, {Sizes(part.cols, 1)}), totals.part());
  return totals;
}

Vectors Operator::residual(const Vectors& b, const Vectors& x) const {
  if (x.empty()) return {};
  Graph& graph = session->graph_in(precision);
  // The BLAS cannot conjugate without transposing, but it can take the conjugate equation.
  const bool flip = part.conjugated != part.transposed && (is_definite() || part.conjugated);
  const LentVectors factor(*this, x, Access::read, flip);
  const LentVectors result(*this, b, Access::modify, flip);
  for_each_right_side(graph, result.part(), [&](const Part& columns, Hint /*hint*/) {
    (is_definite() ? subtract_hermitian_product : subtract_product)(
        graph, flip ? part.conjugate() : part,
        factor.part().column_range(columns.col, columns.cols), columns);
  });
  return result.take_back();
}

void Operator::copy_scaled_to(const Operator& to, const Scales& scales) const {
  copy_scaled(session->graph_in(to.precision), part, to.part,
              is_definite() ? Band::lower() : Band{}, lend_sizes(*session, {scales.rows}),
              lend_sizes(*session, {scales.columns}));
}

Vectors Inverse::times(Vectors b) const {
  if (b.empty()) return b;
  // With B's size at the root of the matrix's, neither X nor the products on the way overflow.
  const int wanted_exponent = -std::ilogb(unit_scale(std::sqrt(scaled_norm)));
  std::vector<int> shifts;
  for (Vector& column : b) {
    column = scaled(std::move(column), scales.rows);
    shifts.push_back(wanted_exponent + std::ilogb(unit_scale(largest(column))));
    shift(column, shifts.back());
  }

  factors.session->take_back();
  Graph& graph = factors.session->graph_in(factors.precision);
  const Findings before = *graph.findings();
  const LentVectors lent(factors, b, Access::modify);
  if (factors.is_definite()) {
    cholesky_solve(graph, factors.part, lent.part());
  } else {
    lu_solve(graph, factors.part, pivots, lent.part());
  }
  Vectors x = lent.take_back();
  *graph.findings() = before;

  for (std::size_t k = 0; k < x.size(); ++k) {
    shift(x[k], -shifts[k]);
    x[k] = scaled(std::move(x[k]), scales.columns);
  }
  return x;
}

}  // namespace basalt::core
