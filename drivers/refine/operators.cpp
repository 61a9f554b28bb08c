#include "drivers/refine/operators.hpp"

#include "algorithms/algorithms.hpp"
#include "algorithms/reductions.hpp"

namespace basalt::core {
namespace {

SubMatrix attach_reals(Executor& executor, const std::vector<RealVector>& columns) {
  const HostArray array =
      executor.allocate(std::ssize(columns[0]), std::ssize(columns), sizeof(double));
  for (Index j = 0; j < array.view.cols; ++j)
    std::ranges::copy(columns[j], data<double>(array.view.column_range(j)));
  return executor.attach(array, {}, Access::read, Until::synchronize);
}

// Multiplies by 2^exponent, which may itself be out of range.
void shift(Vector& x, int exponent) {
  const double first = std::ldexp(1.0, exponent / 2);
  const double second = std::ldexp(1.0, exponent - exponent / 2);
  for (Number& entry : x) entry = rescaled<Number>(entry, first, second);
}

// Vectors in an operator's precision, as a matrix of its graph.
class AttachedVectors {
 public:
  AttachedVectors(const Operator& user, const Vectors& columns, Access access,
                  bool conjugated = false)
      : user_(user),
        array_(user.executor->allocate(std::ssize(columns[0]), std::ssize(columns),
                                       size_of(user.precision))),
        seen_(conjugated ? array_.view.conjugate() : array_.view) {
    write_columns(columns, {seen_}, user.precision);
    tiles = user.executor->attach(array_, user.executor->graph().schedule().vector_tiling(), access,
                                  Until::synchronize);
  }

  [[nodiscard]] Vectors results() const {
    user_.executor->synchronize();
    return read_columns({seen_}, user_.precision);
  }

  SubMatrix tiles;

 private:
  const Operator& user_;
  HostArray array_;
  View seen_;
};

}  // namespace

Argument as_argument(const DenseMatrix& a, Structure structure, Role role) {
  if (structure == Structure::definite) return Argument(a, role, Band::lower());
  return Argument(a.seen_as(a.view.conjugated ? a.view.stored().conjugate() : a.view.stored()),
                  role);
}

SubMatrix as_given(const SubMatrix& argument, const View& a) {
  const SubMatrix turned = argument.transposed == a.transposed ? argument : argument.transpose();
  return turned.conjugated == a.conjugated ? turned : turned.conjugate();
}

PendingReduction::PendingReduction(Executor& executor, Index rows, Index cols)
    : executor_(&executor), array_(executor.allocate(rows, cols, sizeof(double))) {
  std::fill_n(data<double>(array_.view), rows * cols, 0);
  tiles_ = executor.attach(array_, {executor.graph().schedule().rows_per_task, cols},
                           Access::modify, Until::synchronize);
}

RealVector PendingReduction::column(Index k) const {
  executor_->synchronize();
  const double* first = data<double>(array_.view.column_range(k));
  return {first, first + array_.view.rows};
}

PendingReduction Operator::fold_rows(Reduction kind, const std::vector<RealVector>& weights) const {
  Graph& graph = executor->graph_in(precision);
  const SubMatrix factors = attach_reals(*executor, weights);
  PendingReduction totals(*executor, matrix.rows, factors.cols);
  reduce_rows(graph, kind, matrix, is_definite() ? Band::lower() : Band{}, factors,
              totals.matrix());
  if (is_definite())
    reduce_rows(graph, kind, matrix.transpose(), Band::strictly_upper(), factors, totals.matrix());
  return totals;
}

PendingReduction Operator::fold_rows(Reduction kind) const {
  return fold_rows(kind, {RealVector(matrix.cols, 1)});
}

PendingReduction Operator::fold_band(Reduction kind, Band band, const RealVector& weights) const {
  PendingReduction totals(*executor, matrix.rows, 1);
  reduce_rows(executor->graph_in(precision), kind, matrix, band, attach_reals(*executor, {weights}),
              totals.matrix());
  return totals;
}

Vectors Operator::residual(const Vectors& b, const Vectors& x) const {
  if (x.empty()) return {};
  Graph& graph = executor->graph_in(precision);
  // The BLAS cannot conjugate without transposing, but it can take the conjugate equation.
  const bool flip = matrix.conjugated != matrix.transposed && (is_definite() || matrix.conjugated);
  const AttachedVectors factor(*this, x, Access::read, flip);
  const AttachedVectors result(*this, b, Access::modify, flip);
  for_each_right_side(graph, result.tiles, [&](const SubMatrix& columns, Hint /*hint*/) {
    (is_definite() ? subtract_hermitian_product : subtract_product)(
        graph, flip ? matrix.conjugate() : matrix,
        factor.tiles.column_range(columns.col, columns.cols), columns);
  });
  return result.results();
}

void Operator::copy_scaled_to(const Operator& to, const Scales& scales) const {
  copy_scaled(executor->graph_in(to.precision), matrix, to.matrix,
              is_definite() ? Band::lower() : Band{}, attach_reals(*executor, {scales.rows}),
              attach_reals(*executor, {scales.columns}));
}

Vectors Operator::transformed(const Vectors& x,
                              const std::function<void(Graph&, const SubMatrix&)>& change) const {
  Graph& graph = executor->graph_in(precision);
  const AttachedVectors attached(*this, x, Access::modify);
  change(graph, attached.tiles);
  return attached.results();
}

Vectors Operator::multiply_by_factors(const Vectors& x) const {
  return transformed(x, [&](Graph& graph, const SubMatrix& vectors) {
    (is_definite() ? cholesky_multiply : lu_multiply)(graph, matrix, vectors);
  });
}

Vectors Operator::solve_by_factors(const Pivots& pivots, const Vectors& b) const {
  executor->synchronize();
  Info& info = *executor->graph().info();
  const Info before = info;
  Vectors x = transformed(b, [&](Graph& graph, const SubMatrix& vectors) {
    is_definite() ? cholesky_solve(graph, matrix, vectors)
                  : lu_solve(graph, matrix, pivots, vectors);
  });
  info = before;
  return x;
}

Vectors Inverse::times(Vectors b) const {
  if (b.empty()) return b;
  // With B's size at the root of the matrix's, neither X nor the products on the way overflow.
  const int wanted_exponent = -std::ilogb(unit_scale(std::sqrt(scaled_norm)));
  const bool is_turned = is_reoriented(factors.matrix);
  const Index count = std::ssize(shuffle);
  std::vector<int> shifts;
  for (Vector& column : b) {
    column = scaled(std::move(column), scales.rows);
    shifts.push_back(wanted_exponent + std::ilogb(unit_scale(largest(column))));
    shift(column, shifts.back());
    for (Index i = 0; i < count && is_turned; ++i) std::swap(column[i], column[shuffle[i] - 1]);
  }

  Vectors x = factors.solve_by_factors(pivots, b);

  for (std::size_t k = 0; k < x.size(); ++k) {
    for (Index i = count - 1; i >= 0 && !is_turned; --i) std::swap(x[k][i], x[k][shuffle[i] - 1]);
    shift(x[k], -shifts[k]);
    x[k] = scaled(std::move(x[k]), scales.columns);
  }
  return x;
}

}  // namespace basalt::core
