// One solve on a grid, by ScaLAPACK or by Basalt, for the benchmark.
#pragma once

#include "testing/mpi/support/dealt_problem.hpp"
#include "testing/mpi/support/grid.hpp"

namespace basalt::mpi_trials {

enum class GridSolver {
  basalt,   // basalt_grid_dgesv
  drop_in,  // libbasalt_scalapack's pdgesv
  scalapack
};

struct Run {
  double seconds;  // of the slowest rank
  double error;    // in epsilons
  double share;    // the bytes of this rank's part of A and B
  double sent;     // the bytes of tiles that this rank sent; NaN if the solver does not say
};

// Gives OpenBLAS this rank's share of the cores, and says so, with the name of its kernels.
std::string set_up_scalapack(const Ranks& ranks);

// Solves and checks the system that dealt_inputs generates, with one right-hand side, in blocks
// of nb x nb. The grid has all of MPI_COMM_WORLD.
Run solve_on_grid(GridSolver solver, const Layout& layout, Grid grid, Index order);

}  // namespace basalt::mpi_trials
