// The routines on matrices that are dealt out to ranks. Their arguments are checked and agreed.
#pragma once

#include <functional>

#include "drivers/mpi/collective.hpp"
#include "drivers/routines.hpp"

namespace basalt::core::mpi {

struct Layout {
  Index columns;
  Index nb;

  [[nodiscard]] Index local_columns(Index rank, Index ranks) const {
    const Index round = nb * ranks;
    return columns / round * nb + std::clamp<Index>(columns % round - rank * nb, 0, nb);
  }
  [[nodiscard]] Index global_column(Index local, Index rank, Index ranks) const {
    return (local / nb * ranks + rank) * nb + local % nb;
  }
};

struct DealtMatrix {
  Matrix local;
  Layout layout;
};

using RightSides = std::optional<DealtMatrix>;

// Each solves if there is a B.
void lu_and_solve(Collective& job, const DealtMatrix& a, Index* ipiv, const RightSides& b);
void cholesky_and_solve(Collective& job, Uplo uplo, const DealtMatrix& a, const RightSides& b);

void getrs(Collective& job, Op op, const DealtMatrix& a, const Index* ipiv, const DealtMatrix& b);
void geinv(Collective& job, const DealtMatrix& a);
void potrs(Collective& job, Uplo uplo, const DealtMatrix& a, const DealtMatrix& b);

// Calls write_column(column, host memory) for each of this rank's columns.
void fill(Collective& job, const DealtMatrix& a,
          const std::function<void(Index, void*)>& write_column);
// `whole` is the root's.
void scatter(Collective& job, const View& whole, int root, const DealtMatrix& a);
void gather(Collective& job, const DealtMatrix& a, int root, const View& whole);

}  // namespace basalt::core::mpi
