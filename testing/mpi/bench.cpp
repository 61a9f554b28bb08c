// basalt_bench_mpi: Basalt's dgesv beside ScaLAPACK's, in one MPI job. See docs/testers.md.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <climits>
#include <cmath>
#include <optional>

#include "testing/mpi/scalapack.hpp"
#include "testing/support/accuracy.hpp"
#include "testing/testers/trials/machine.hpp"

namespace basalt::mpi_trials {
namespace {

using trials::Memory;

struct BenchFlags {
  std::vector<Index> orders{16384};
  std::vector<Index> block_sizes;
  std::vector<Index> peer_block_sizes;
  std::vector<Grid> grids;
  std::vector<Grid> peer_grids;
  int repeat = 1;
  bool basalt = true;
  bool drop_in = false;
  bool peer = true;
};

Grid grid_named(const std::string& name, int ranks) {
  for (int rows = 1; rows <= ranks; ++rows) {
    if (ranks % rows == 0 && name == fmt::format("{}x{}", rows, ranks / rows)) {
      return {rows, ranks / rows};
    }
  }
  throw std::invalid_argument(
      fmt::format("--grid is {}, which is not ROWSxCOLUMNS with {} ranks in all", name, ranks));
}

std::optional<BenchFlags> parse_bench_flags(int argc, char** argv, int ranks) {
  BenchFlags flags;
  std::vector<std::string> grids{fmt::format("1x{}", ranks)};
  std::vector<std::string> peer_grids;
  CLI::App app("Times Basalt's dgesv and ScaLAPACK's pdgesv. Start it with mpirun.");
  const CLI::Range positive(1, INT_MAX);
  const auto add_list = [&](const char* name, auto& list, const char* help) {
    return app.add_option(name, list, help)->delimiter(',');
  };
  add_list("-n", flags.orders, "Orders (a list). Default 16384")->check(positive);
  add_list("--nb", flags.block_sizes, "Block sizes (a list). Default Basalt's")->check(positive);
  add_list("--peer-nb", flags.peer_block_sizes, "ScaLAPACK's block sizes (a list). Default --nb")
      ->check(positive);
  add_list("--grid", grids, "Grids, such as 2x8 (a list). Default one row");
  add_list("--peer-grid", peer_grids, "ScaLAPACK's grids (a list). Default --grid");
  app.add_flag("--drop-in", flags.drop_in, "Call Basalt as libbasalt_scalapack's pdgesv");
  app.add_option("--repeat", flags.repeat, "Runs of each case. Default 1")->check(positive);
  app.add_flag("!--no-basalt", flags.basalt, "Leave out Basalt");
  app.add_flag("!--no-peer", flags.peer, "Leave out ScaLAPACK");
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app.help());
    return std::nullopt;
  }
  for (const std::string& name : grids) flags.grids.push_back(grid_named(name, ranks));
  for (const std::string& name : peer_grids.empty() ? grids : peer_grids)
    flags.peer_grids.push_back(grid_named(name, ranks));
  if (flags.peer_block_sizes.empty()) flags.peer_block_sizes = flags.block_sizes;
  return flags;
}

Problem system_of(Index n) {
  return {.routine = trials::Routine::gesv, .m = n, .n = n, .nrhs = 1, .ld = n};
}

class Bench {
 public:
  Bench(Ranks ranks, BenchFlags flags) : ranks_(std::move(ranks)), flags_(std::move(flags)) {}

  bool run() {
    const Ranks node = ranks_.on_this_node();
    const double node_share = 1.0 * node.size() / ranks_.size();
    ranks_.together([&] {
      for (const Index n : flags_.orders) {
        trials::require_room(Memory::pageable, node_share * system_of(n).bytes());
      }
    });
    fmt::print("% ranks: {}\n", ranks_.size());
    if (flags_.basalt) time_basalt();
    if (flags_.peer) time_scalapack();
    return passed_;
  }

 private:
  void time_basalt() {
    const Report report = warm_up(ranks_, {}, Memory::pageable);
    print_head(fmt::format("Basalt {} on {}, workers on rank 0's cores: {}", version(),
                           trials::device_names(report), report.settings.at("num_cpus")));
    time_cases(flags_.drop_in ? GridSolver::drop_in : GridSolver::basalt, flags_.grids,
               flags_.block_sizes);
    finalize();
  }

  void time_scalapack() {
    print_head("ScaLAPACK on " + set_up_scalapack(ranks_));
    time_cases(GridSolver::scalapack, flags_.peer_grids, flags_.peer_block_sizes);
  }

  static void print_head(const std::string& title) {
    fmt::print(
        "% {}\n% solver         n   grid     nb   time (s)    Gflop/s   error   memory     sent\n",
        title);
  }

  void time_cases(GridSolver solver, const std::vector<Grid>& grids,
                  const std::vector<Index>& block_sizes) {
    solve_on_grid(solver, {ranks_, 64}, grids.front(), 512);
    const MemoryGauge gauge;
    for (const Grid grid : grids) {
      for (const Index n : flags_.orders) {
        for (const Index nb :
             block_sizes.empty() ? std::vector{default_block_size(ranks_, n)} : block_sizes) {
          for (int i = 0; i < flags_.repeat; ++i) time_case(solver, grid, n, nb, gauge);
        }
      }
    }
  }

  void time_case(GridSolver solver, Grid grid, Index n, Index nb, const MemoryGauge& gauge) {
    MemoryGauge::reset_peak();
    const Run run = solve_on_grid(solver, {ranks_, nb}, grid, n);
    fmt::print("{:9} {:8} {:>6} {:6} {}\n",
               solver == GridSolver::scalapack ? "ScaLAPACK" : "Basalt", n,
               fmt::format("{}x{}", grid.rows, grid.columns), nb, cells(n, run, gauge));
  }

  static std::string if_known(double value) {
    return std::isfinite(value) ? fmt::format("{:.2f}", value) : "---";
  }

  std::string cells(Index n, const Run& run, const MemoryGauge& gauge) {
    const double memory = ranks_.largest(run.share > 0 ? gauge.peak() / run.share : 0);
    const double sent = ranks_.sum(run.sent) / system_of(n).bytes();
    if (!(run.error < support::tolerance)) {
      passed_ = false;
      return fmt::format("{:>10} {:>10} {:7.2g} {:>8} {:>8}   failed", "---", "---", run.error,
                         "---", "---");
    }
    return fmt::format("{:10.4f} {:10.2f} {:7.2g} {:>8} {:>8}   ok", run.seconds,
                       system_of(n).flops() / run.seconds / 1e9, run.error, if_known(memory),
                       if_known(sent));
  }

  Ranks ranks_;
  BenchFlags flags_;
  bool passed_ = true;
};

}  // namespace
}  // namespace basalt::mpi_trials

int main(int argc, char** argv) {
  using namespace basalt::mpi_trials;
  return run_job([&](const Ranks& ranks) {
    const auto flags = parse_bench_flags(argc, argv, ranks.size());
    return !flags || Bench(ranks, *flags).run();
  });
}
