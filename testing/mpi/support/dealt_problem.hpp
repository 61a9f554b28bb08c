// A problem whose matrices are dealt out by block columns, as basalt_mpi.h describes.
#pragma once

#include "testing/mpi/support/ranks.hpp"
#include "testing/testers/trials/inputs.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::mpi_trials {

using trials::Index;
using trials::Problem;

struct Layout {
  Ranks ranks;
  Index nb;

  [[nodiscard]] Index local_columns(Index columns) const;
  // Of this rank's parts of A and B. A double, so that no size overflows it.
  [[nodiscard]] double local_bytes(const Problem& problem) const;
};

// Each rank generates its own columns alone. A product with one of the operands is collective.
std::unique_ptr<trials::Inputs> dealt_inputs(const Layout& layout, const Problem& problem,
                                             const support::MatrixRecipe& recipe);

bool has_mpi_form(trials::Routine routine);

// Calls the problem's routine on this rank's arrays, and returns its result.
Index call_routine(const Layout& layout, const Problem& problem, const trials::Arrays& arrays,
                   Index ldb, const basalt_options* options, basalt_report* report);

using OptionsHandle = std::unique_ptr<basalt_options, void (*)(basalt_options*)>;
using ReportHandle = std::unique_ptr<basalt_report, void (*)(basalt_report*)>;

OptionsHandle new_options(const trials::Settings& settings);
ReportHandle new_report();

// A run's time is the slowest rank's. The report is this rank's, with the tasks of all.
std::unique_ptr<trials::Solver> mpi_solver(const Layout& layout, const Problem& problem,
                                           const trials::Settings& settings, Report& report);

// Starts the workers by a small call, so that no timing includes that. Returns its report.
Report warm_up(const Ranks& ranks, const trials::Settings& settings, trials::Memory memory);

// Basalt's choice of nb.
Index default_block_size(const Ranks& ranks, Index n);

}  // namespace basalt::mpi_trials
