#include <basalt/basalt_mpi.h>

#include <utility>

#include "testing/mpi/support/dealt_problem.hpp"

namespace basalt::mpi_trials {
namespace {

using support::Block;
using support::MatrixSource;
using support::Operand;
using support::Part;
using support::Product;
using support::Vector;
using trials::Memory;
using trials::Which;

// Calls body(block, local_column) for each of this rank's block columns.
void for_each_block(const Layout& layout, Index rows, Index columns,
                    const std::function<void(const Block&, Index)>& body) {
  const Index local_columns = layout.local_columns(columns);
  for (Index local = 0; local < local_columns; local += layout.nb) {
    const Index column =
        basalt_mpi_global_column(local, layout.nb, layout.ranks.rank(), layout.ranks.size());
    body({0, column, rows, std::min(layout.nb, local_columns - local)}, local);
  }
}

class DealtOperand : public Operand {
 public:
  // Gives a block of the matrix. Its columns are this rank's, from `local_column` on.
  using Pieces = std::function<std::unique_ptr<Operand>(const Block& block, Index local_column)>;

  DealtOperand(Layout layout, const Operand& shape, Index columns, Pieces pieces)
      : Operand(shape.rows(), columns, shape.eps()),
        layout_(std::move(layout)),
        pieces_(std::move(pieces)) {}

  [[nodiscard]] Product multiply(Part part, bool adjoint, const Vector& x) const override {
    std::vector<std::complex<long double>> sums(adjoint ? columns() : rows());
    double norm = 0;
    const auto add = [&](const Block& block, Index local_column, Part piece_part) {
      if (block.rows <= 0) return;
      const auto first = x.begin() + (adjoint ? block.row : block.column);
      const Vector weights(first, first + (adjoint ? block.rows : block.columns));
      const Product product = pieces_(block, local_column)->multiply(piece_part, adjoint, weights);
      auto sum = sums.begin() + (adjoint ? block.column : block.row);
      for (const auto& value : product.values) *sum++ += value;
      norm = support::worse(norm, product.matrix_norm);
    };
    for_each_block(layout_, rows(), columns(), [&](const Block& block, Index local_column) {
      const Index above = part == Part::whole ? 0 : std::min(block.column, rows());
      if (part == Part::upper || part == Part::strictly_upper) {
        add({0, block.column, above, block.columns}, local_column, Part::whole);
      }
      add({above, block.column, rows() - above, block.columns}, local_column, part);
    });
    MPI_Allreduce(MPI_IN_PLACE, sums.data(), static_cast<int>(sums.size()),
                  MPI_C_LONG_DOUBLE_COMPLEX, MPI_SUM, layout_.ranks.comm());
    return {Vector(sums.begin(), sums.end()), layout_.ranks.largest(norm)};
  }

 private:
  Layout layout_;
  Pieces pieces_;
};

// The source must outlive the piece.
template <class T>
std::unique_ptr<MatrixSource<T>> piece_of(const MatrixSource<T>& source, const Block& piece) {
  return std::make_unique<MatrixSource<T>>(
      piece.rows, piece.columns, [&source, piece](const Block& block, T* out, Index ld) {
        source.read({piece.row + block.row, piece.column + block.column, block.rows, block.columns},
                    out, ld);
      });
}

template <class T>
class DealtInputs : public trials::Inputs {
 public:
  DealtInputs(Layout layout, const Problem& problem, const support::MatrixRecipe& recipe)
      : layout_(std::move(layout)),
        a_(support::generator<T>(recipe, problem.m, problem.n)),
        b_(support::generator<T>({.seed = recipe.seed + 1}, problem.m, problem.nrhs)) {}

  [[nodiscard]] Index held_columns(Index columns) const override {
    return layout_.local_columns(columns);
  }

  void fill(Which which, Index, Memory memory, void* data, Index ld) const override {
    const MatrixSource<T>& whole = source(which);
    for_each_block(layout_, whole.rows(), whole.columns(), [&](const Block& block, Index local) {
      piece_of(whole, block)->write_to(memory, static_cast<T*>(data) + local * ld, ld);
    });
  }

  [[nodiscard]] std::unique_ptr<Operand> original(Which which, Index) const override {
    const MatrixSource<T>& whole = source(which);
    return std::make_unique<DealtOperand>(
        layout_, whole, whole.columns(),
        [&whole](const Block& block, Index) { return piece_of(whole, block); });
  }

  [[nodiscard]] std::unique_ptr<Operand> stored(Which which, Memory memory, const void* data,
                                                Index ld) const override {
    const MatrixSource<T>& whole = source(which);
    const auto own = MatrixSource<T>::stored(memory, whole.rows(), held_columns(whole.columns()),
                                             static_cast<const T*>(data), ld);
    return std::make_unique<DealtOperand>(
        layout_, whole, whole.columns(), [own](const Block& block, Index local) {
          return piece_of(own, {block.row, local, block.rows, block.columns});
        });
  }

  // No rank has seen all the entries.
  [[nodiscard]] bool is_tame() const override { return false; }

 private:
  [[nodiscard]] const MatrixSource<T>& source(Which which) const {
    return which == Which::a ? a_ : b_;
  }

  Layout layout_;
  MatrixSource<T> a_;
  MatrixSource<T> b_;
};

}  // namespace

Index Layout::local_columns(Index columns) const {
  return basalt_mpi_local_columns(columns, nb, ranks.rank(), ranks.size());
}

double Layout::local_bytes(const Problem& problem) const {
  return static_cast<double>(problem.ld * problem.entry_bytes()) *
         static_cast<double>(local_columns(problem.n) + local_columns(problem.nrhs));
}

std::unique_ptr<trials::Inputs> dealt_inputs(const Layout& layout, const Problem& problem,
                                             const support::MatrixRecipe& recipe) {
  return support::with_precision(problem.precision,
                                 [&]<class T>(T) -> std::unique_ptr<trials::Inputs> {
                                   return std::make_unique<DealtInputs<T>>(layout, problem, recipe);
                                 });
}

}  // namespace basalt::mpi_trials
