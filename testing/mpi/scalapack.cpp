#include "testing/mpi/scalapack.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <climits>
#include <cmath>
#include <optional>

#include "testing/support/lapack.hpp"
#include "testing/support/parallel.hpp"

// ScaLAPACK has no header.
extern "C" {
void Cblacs_get(int context, int what, int* value);
void Cblacs_gridinit(int* context, const char* order, int rows, int columns);
void Cblacs_gridexit(int context);
void pdgesv_(const int* n, const int* nrhs, double* a, const int* ia, const int* ja,
             const int* desca, int* ipiv, double* b, const int* ib, const int* jb, const int* descb,
             int* info);
}

namespace basalt::mpi_trials {
namespace {

using support::MatrixSource;
using trials::Memory;
using trials::Which;

class GridMatrix {
 public:
  GridMatrix(int context, Axis down, Axis across, int rows, int columns)
      : down_(down),
        across_(across),
        rows_(down.count(rows)),
        columns_(across.count(columns)),
        descriptor_{1,
                    context,
                    rows,
                    columns,
                    static_cast<int>(down.block),
                    static_cast<int>(across.block),
                    0,
                    0,
                    static_cast<int>(std::max<Index>(rows_, 1))},
        entries_(Memory::pageable, rows_ * columns_) {}

  void fill(const MatrixSource<double>& source) {
    support::parallel_for(columns_, support::threads_for(entries_.size()), [&](Index j, int) {
      for (Index i = 0; i < rows_; i += down_.block) {
        source.read({down_.global(i), across_.global(j), std::min(down_.block, rows_ - i), 1},
                    data() + i + j * rows_, rows_);
      }
    });
  }

  [[nodiscard]] std::vector<double> first_column(const Ranks& ranks, int n) const {
    std::vector<double> column(n);
    for (Index i = 0; across_.process == 0 && i < rows_; ++i) column[down_.global(i)] = data()[i];
    MPI_Allreduce(MPI_IN_PLACE, column.data(), n, MPI_DOUBLE, MPI_SUM, ranks.comm());
    return column;
  }

  [[nodiscard]] double* data() const { return entries_.data(); }
  [[nodiscard]] const int* descriptor() const { return descriptor_.data(); }
  [[nodiscard]] basalt_descriptor described() const {
    return {down_.block, across_.block, descriptor_.back()};
  }
  [[nodiscard]] double bytes() const { return static_cast<double>(entries_.size()) * 8; }

 private:
  Axis down_;
  Axis across_;
  Index rows_;
  Index columns_;
  std::array<int, 9> descriptor_;
  support::Buffer<double> entries_;
};

// It is opened privately, so that the peer keeps its own symbols.
auto* drop_in_pdgesv() {
  static void* const library = dlopen("libbasalt_scalapack.so.0", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw trials::Unavailable(dlerror());
  return reinterpret_cast<decltype(pdgesv_)*>(dlsym(library, "pdgesv_"));
}

}  // namespace

std::string set_up_scalapack(const Ranks& ranks) {
  const int fair_share = ranks.node_cores() / ranks.on_this_node().size();
  const int threads = std::clamp(fair_share, 1, support::core_count());
  const auto kernels = reinterpret_cast<char* (*)()>(dlsym(RTLD_DEFAULT, "openblas_get_corename"));
  if (kernels == nullptr) return "a BLAS other than OpenBLAS";
  support::lapack::set_threads(threads);
  return fmt::format("OpenBLAS's {} kernels, threads a rank: {}", kernels(), threads);
}

Run solve_on_grid(GridSolver solver, const Layout& layout, Grid grid, Index order) {
  const Ranks& ranks = layout.ranks;
  const auto n = static_cast<int>(order);
  const auto pdgesv = solver == GridSolver::drop_in ? drop_in_pdgesv() : pdgesv_;
  int context = 0;
  Cblacs_get(-1, 0, &context);
  Cblacs_gridinit(&context, "R", grid.rows, grid.columns);
  const basalt_grid place = grid.of(ranks);
  const Axis down{layout.nb, place.row, grid.rows};
  const Axis across{layout.nb, place.column, grid.columns};

  const support::MatrixRecipe recipe;
  std::optional<GridMatrix> a;
  std::optional<GridMatrix> b;
  ranks.together([&] {
    if (solver == GridSolver::scalapack && down.count(n) * across.count(n) > INT_MAX) {
      throw trials::Unavailable("ScaLAPACK takes fewer than 2^31 entries a rank");
    }
    a.emplace(context, down, across, n, n).fill(support::generator<double>(recipe, n, n));
    b.emplace(context, down, across, n, 1)
        .fill(support::generator<double>({.seed = recipe.seed + 1}, n, 1));
  });

  std::vector<int> own_pivots(down.count(n) + layout.nb);
  std::vector<Index> pivots(n);
  const ReportHandle report = new_report();
  int info = 0;
  MPI_Barrier(ranks.comm());
  const trials::Stopwatch watch;
  if (solver == GridSolver::basalt) {
    const auto [desca, descb] = std::pair{a->described(), b->described()};
    info = static_cast<int>(basalt_grid_dgesv_ex(&place, n, 1, a->data(), &desca, pivots.data(),
                                                 b->data(), &descb, nullptr, report.get()));
  } else {
    const int one = 1;
    pdgesv(&n, &one, a->data(), &one, &one, a->descriptor(), own_pivots.data(), b->data(), &one,
           &one, b->descriptor(), &info);
  }
  const double seconds = ranks.largest(watch.seconds());
  Cblacs_gridexit(context);

  const std::vector<double> x = b->first_column(ranks, n);
  const auto inputs = dealt_inputs(layout, {.m = n, .n = n, .nrhs = 1}, recipe);
  const double error =
      support::probe_solve({}, 'N', *inputs->original(Which::a, 0),
                           MatrixSource<double>::stored(Memory::pageable, n, 1, x.data(), n),
                           *inputs->original(Which::b, 0));
  const auto sent = static_cast<double>(basalt_mpi_report_bytes_sent(report.get()));
  return {seconds, ranks.largest(info == 0 ? error : INFINITY), a->bytes() + b->bytes(),
          solver == GridSolver::basalt ? sent : NAN};
}

}  // namespace basalt::mpi_trials
