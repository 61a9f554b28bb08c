// Grids of ranks, and the index arithmetic of ScaLAPACK's layout.
#pragma once

#include <basalt/basalt_mpi.h>

#include "testing/mpi/support/ranks.hpp"
#include "testing/support/scalar.hpp"

namespace basalt::mpi_trials {

using support::Index;

struct Grid {
  int rows;
  int columns;

  // Row by row, as the BLACS deal the ranks by default.
  [[nodiscard]] basalt_grid of(const Ranks& ranks) const {
    return {MPI_Comm_c2f(ranks.comm()), rows, columns, ranks.rank() / columns,
            ranks.rank() % columns};
  }
};

// One dimension of a block-cyclic layout, as one process sees it.
struct Axis {
  Index block;
  int process;  // counted from the one that has the first block
  int processes;

  [[nodiscard]] Index count(Index size) const {
    return basalt_mpi_local_columns(size, block, process, processes);
  }
  [[nodiscard]] Index global(Index local) const {
    return (local / block * processes + process) * block + local % block;
  }
};

}  // namespace basalt::mpi_trials
