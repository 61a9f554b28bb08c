// What a tester becomes when it is given --mpi: see docs/testers.md.
#include <fmt/core.h>

#include <algorithm>

#include "testing/mpi/support/dealt_problem.hpp"
#include "testing/support/gpu.hpp"
#include "testing/testers/table.hpp"
#include "testing/testers/trials/machine.hpp"
#include "testing/testers/trials/workload.hpp"

namespace basalt::mpi_trials {
namespace {

using testers::Flags;
using testers::Outcome;
using trials::Memory;
using trials::Settings;

void require_mpi_form(const Flags& flags) {
  if (!has_mpi_form(flags.problem.routine)) {
    throw std::invalid_argument("--mpi is for getrf, getrs, gesv, geinv, potrf, potrs and posv");
  }
  if (!flags.file.empty() || flags.lapack || flags.cusolver) {
    throw std::invalid_argument(
        "--file, --lapack and --cusolver need the whole matrix, and with --mpi no rank has it");
  }
}

// --nb gives the layout's blocks. Only MBxNB also says how tall their tiles are.
std::optional<Index> take_block_size(Settings& settings) {
  const auto tile = std::find_if(settings.begin(), settings.end(),
                                 [](const auto& setting) { return setting.first == "tile"; });
  if (tile == settings.end() || tile->second == "auto") return std::nullopt;
  const std::size_t cross = tile->second.find_first_of("xX");
  if (cross != std::string::npos) return std::stoll(tile->second.substr(cross + 1));
  const Index nb = std::stoll(tile->second);
  settings.erase(tile);
  return nb;
}

class MpiTester {
 public:
  MpiTester(Ranks ranks, Flags flags) : ranks_(std::move(ranks)), flags_(std::move(flags)) {
    const Ranks node = ranks_.on_this_node();
    const int gpus = flags_.device ? 1 : std::max(support::gpu_count(), 1);
    const int gpu = flags_.device.value_or(node.rank() * gpus / node.size());
    const bool on_gpu = flags_.problem.memory == Memory::device;
    sharing_memory_ = node.split(on_gpu ? gpu : 0, 0);
    ranks_.together([&] {
      if (flags_.problem.memory != Memory::pageable) support::gpu::select(gpu);
      // A bad matrix name is refused here.
      generated_inputs(flags_.problem, flags_.recipe_for(flags_.problem));
    });
    if (ranks_.rank() > 0) flags_.csv.clear();
    std::erase(flags_.varied, "tile");
    flags_.varied.emplace_back("nb");
  }

  bool run() {
    for_each_case([&](const Problem& problem, const Layout& layout, const Settings&) {
      require_room(problem, layout);
    });
    introduce();
    for_each_case([&](const Problem& problem, const Layout& layout, const Settings& settings) {
      test(problem, layout, settings);
    });
    return passed_;
  }

 private:
  void for_each_case(
      const std::function<void(const Problem&, const Layout&, const Settings&)>& body) const {
    for (const testers::Size size : flags_.sizes) {
      for (Settings settings : flags_.combinations) {
        const std::optional<Index> nb = take_block_size(settings);
        body(flags_.problem_of(size), {ranks_, nb ? *nb : default_block_size(ranks_, size.n)},
             settings);
      }
    }
  }

  void require_room(const Problem& problem, const Layout& layout) const {
    const double bytes = sharing_memory_.sum(layout.local_bytes(problem));
    ranks_.together([&] {
      try {
        trials::require_room(problem.memory, bytes);
      } catch (const trials::Unavailable& cause) {
        throw trials::Unavailable(
            fmt::format("size {} x {} is refused: {}", problem.m, problem.n, cause.what()));
      }
    });
  }

  void introduce() {
    const double nodes = ranks_.sum(ranks_.on_this_node().rank() == 0 ? 1 : 0);
    Settings settings = flags_.combinations.back();
    take_block_size(settings);
    // Only a collective call knows this rank's share of the node.
    const Report share = start_workers(settings);
    ranks_.together([&] {
      Report machine = query(trials::options_from(settings));
      machine.devices = share.devices;
      for (const char* name : {"num_cpus", "num_gpus", "gpus"}) {
        machine.settings[name] = share.settings.at(name);
      }
      fmt::print("% ranks: {}, nodes: {}. The devices and settings are those of rank 0.\n",
                 ranks_.size(), nodes);
      trials::print_machine(machine);
      add_layout(machine, 0);
      table_.emplace(flags_, machine);
    });
  }

  void add_layout(Report& report, Index nb) const {
    report.settings["ranks"] = std::to_string(ranks_.size());
    report.settings["nb"] = std::to_string(nb);
  }

  Report start_workers(Settings settings) {
    std::erase_if(settings, [](const auto& setting) { return setting.first == "tile"; });
    if (started_ != settings) share_ = warm_up(ranks_, settings, flags_.problem.memory);
    started_ = settings;
    return share_;
  }

  void test(const Problem& problem, const Layout& layout, const Settings& settings) {
    std::unique_ptr<trials::Inputs> inputs;
    std::optional<trials::Workload> workload;
    ranks_.together([&] {
      const auto bytes = static_cast<std::size_t>(layout.local_bytes(problem));
      inputs = dealt_inputs(layout, problem, flags_.recipe_for(problem));
      workload.emplace(problem, *inputs, support::allocate(problem.memory, bytes));
    });
    for (int i = 0; i < flags_.iterations; ++i) {
      Outcome outcome;
      try {
        start_workers(settings);
        const auto solver = mpi_solver(layout, problem, settings, outcome.report);
        const double seconds = workload->run(*solver, flags_.warmup && i == 0 ? 2 : 1).back();
        if (flags_.check) outcome.error = ranks_.largest(workload->error());
        outcome.judge(seconds, flags_.tolerance);
      } catch (const Error& error) {
        outcome.failure = error.what();
      }
      passed_ = passed_ && outcome.failure.empty();
      add_layout(outcome.report, layout.nb);
      ranks_.together([&] { table_->add(problem, outcome); });
    }
  }

  Ranks ranks_;
  Ranks sharing_memory_ = ranks_;  // those whose arrays lie on the same host or GPU
  Flags flags_;
  std::optional<testers::Table> table_;
  std::optional<Settings> started_;
  Report share_;
  bool passed_ = true;
};

}  // namespace
}  // namespace basalt::mpi_trials

int main(int argc, char** argv) {
  using namespace basalt::mpi_trials;
  return run_job([&](const Ranks& ranks) {
    std::optional<Flags> flags;
    ranks.together([&] {
      flags = basalt::testers::parse_flags(argc, argv);
      if (flags) require_mpi_form(*flags);
    });
    return !flags || MpiTester(ranks, *flags).run();
  });
}
