// The testers, one program with many names: see docs/testers.md.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "interfaces/cli/files/matrix_file.hpp"
#include "testing/testers/table.hpp"
#include "testing/testers/trials/machine.hpp"
#include "testing/testers/trials/workload.hpp"

namespace basalt::testers {
namespace {

using trials::Index;
using trials::Inputs;
using trials::Memory;
using trials::Problem;
using trials::Unavailable;
using trials::Workload;

// Throws when the problem does not fit its memory.
Problem sized(const Flags& flags, Size size) {
  const Problem problem = flags.problem_of(size);
  try {
    trials::require_room(problem.memory, problem.bytes());
    // A file's entries are kept for the check.
    const double on_host =
        (problem.memory == Memory::device ? 0 : 1) + (flags.file.empty() ? 0 : 1);
    trials::require_room(Memory::pageable, on_host * problem.bytes());
  } catch (const Unavailable& cause) {
    throw Unavailable(fmt::format("size {} x {} is refused: {}", size.m, size.n, cause.what()));
  }
  return problem;
}

std::pair<Problem, std::unique_ptr<Inputs>> read_file(const Flags& flags) {
  files::MatrixReader reader(flags.file);
  const Size size{reader.header().rows, reader.header().columns};
  if (size.m != size.n && flags.problem.traits().is_square()) {
    throw std::invalid_argument(fmt::format("{} is {} x {}, and {} needs a square matrix",
                                            flags.file, size.m, size.n, flags.problem.name()));
  }
  const Problem problem = sized(flags, size);
  const auto entries = allocate(Memory::pageable, size.m * size.n * problem.entry_bytes());
  reader.read({entries.get(), size.m, size.n, std::max<Index>(size.m, 1),
               static_cast<basalt_precision>(problem.precision), BASALT_COLUMN_MAJOR});
  return {problem, given_inputs(problem, entries)};
}

class Tester {
 public:
  explicit Tester(const Flags& flags)
      : flags_(flags), table_(flags, introduce(flags.combinations.back())) {}

  void test(const Problem& problem, const Inputs& inputs) {
    Workload workload(problem, inputs);
    for (const trials::Settings& settings : flags_.combinations) {
      for (int i = 0; i < flags_.iterations; ++i) {
        const int runs = flags_.warmup && i == 0 ? 2 : 1;
        Outcome outcome = run_basalt(workload, settings, runs);
        if (outcome.failure.empty()) run_peers(workload, inputs, runs, outcome);
        passed_ = passed_ && outcome.failure.empty();
        table_.add(problem, outcome);
      }
    }
  }

  [[nodiscard]] bool passed() const { return passed_; }

 private:
  static Report introduce(const trials::Settings& settings) {
    Report machine = query(trials::options_from(settings));
    trials::print_machine(machine);
    return machine;
  }

  Outcome run_basalt(Workload& workload, const trials::Settings& settings, int runs) {
    Outcome outcome;
    try {
      start_workers(settings);
      const auto solver = basalt_solver(workload.problem(), settings, outcome.report);
      const double seconds = workload.run(*solver, runs).back();
      if (flags_.check) outcome.error = workload.error();
      outcome.judge(seconds, flags_.tolerance);
    } catch (const Error& error) {
      outcome.failure = error.what();
    }
    return outcome;
  }

  // As magma_init does, this keeps the start out of the timing.
  void start_workers(const trials::Settings& settings) {
    if (started_ == settings) return;
    if (started_) finalize();
    started_.reset();
    init(trials::options_from(settings));
    started_ = settings;
  }

  void run_peers(Workload& workload, const Inputs& inputs, int runs, Outcome& outcome) const {
    const auto attempt = [](const char* name, const std::function<void()>& run) {
      try {
        run();
      } catch (const std::runtime_error& cause) {
        fmt::print("% {} has no time in the next row: {}\n", name, cause.what());
      }
    };
    if (flags_.lapack) {
      attempt("LAPACK", [&] { outcome.lapack_seconds = time_lapack(workload, inputs, runs); });
    }
    if (flags_.cusolver) {
      attempt("cuSOLVER",
              [&] { outcome.cusolver_seconds = time_cusolver(workload, inputs, runs); });
    }
  }

  static double time_lapack(Workload& workload, const Inputs& inputs, int runs) {
    Problem problem = workload.problem();
    if (problem.memory != Memory::device) return workload.run(*lapack_solver(problem), runs).back();
    problem.memory = Memory::pageable;
    return Workload(problem, inputs).run(*lapack_solver(problem), runs).back();
  }

  static double time_cusolver(Workload& workload, const Inputs& inputs, int runs) {
    const auto apis = cusolver_apis(workload.problem());
    if (!inputs.is_tame()) throw Unavailable("entries near underflow or overflow can hang it");
    double fastest = std::numeric_limits<double>::infinity();
    for (const trials::CusolverApi api : apis) {
      fastest =
          std::min(fastest, workload.run(*cusolver_solver(workload.problem(), api), runs).back());
    }
    return fastest;
  }

  const Flags& flags_;
  Table table_;
  std::optional<trials::Settings> started_;
  bool passed_ = true;
};

bool run(const Flags& flags) {
  if (!flags.file.empty()) {
    const auto [problem, inputs] = read_file(flags);
    Tester tester(flags);
    tester.test(problem, *inputs);
    return tester.passed();
  }
  // A bad matrix name or a size that cannot fit is refused before anything runs.
  generated_inputs(flags.problem, flags.recipe_for(flags.problem));
  std::vector<Problem> problems;
  for (const Size size : flags.sizes) problems.push_back(sized(flags, size));
  Tester tester(flags);
  for (const Problem& problem : problems) {
    tester.test(problem, *generated_inputs(problem, flags.recipe_for(problem)));
  }
  return tester.passed();
}

// The job is a program of its own, so that this one needs no MPI.
[[noreturn]] void become_mpi_tester(char** argv) {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("basalt_mpi_tester");
  execv(program.c_str(), argv);
  throw std::system_error(
      errno, std::generic_category(),
      "--mpi needs " + program + ", which is built only where CMake finds an MPI library");
}

}  // namespace
}  // namespace basalt::testers

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    if (std::find(argv + 1, argv + argc, std::string_view("--mpi")) != argv + argc) {
      basalt::testers::become_mpi_tester(argv);
    }
    const auto flags = basalt::testers::parse_flags(argc, argv);
    return !flags || basalt::testers::run(*flags) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", program_invocation_short_name, error.what());
    return 2;
  }
}
