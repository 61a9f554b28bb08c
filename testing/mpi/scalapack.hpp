// ScaLAPACK's pdgesv, as the benchmark's peer.
#pragma once

#include "testing/mpi/support/dealt_problem.hpp"

namespace basalt::mpi_trials {

struct Grid {
  int rows;
  int columns;
};

struct Run {
  double seconds;  // of the slowest rank
  double error;    // in epsilons
  double share;    // the bytes of this rank's part of A and B
};

// Gives OpenBLAS this rank's share of the cores, and says so, with the name of its kernels.
std::string set_up_scalapack(const Ranks& ranks);

// Solves and checks the system that dealt_inputs generates, with one right-hand side, in blocks
// of nb x nb. The grid has all of MPI_COMM_WORLD.
Run run_pdgesv(const Layout& layout, Grid grid, Index order);

}  // namespace basalt::mpi_trials
