#include "testing/testers/table.hpp"

#include <fmt/core.h>

#include <numeric>

#include "testing/testers/trials/inputs.hpp"

namespace basalt::testers {
namespace {

using trials::number;
using trials::Problem;

bool has_right_sides(const Problem& problem) {
  return problem.traits().has_right_sides() && problem.traits().is_square();
}

std::string matrix_name(const Flags& flags) {
  if (!flags.file.empty()) return flags.file;
  return flags.matrix.empty() ? default_recipe(flags.problem).name : flags.matrix;
}

const char* error_formula(const Problem& problem) {
  const trials::Traits& traits = problem.traits();
  if (problem.routine == trials::Routine::gels) return "|A^H (B - AX)| / (M |A| (|A| |X| + |B|))";
  if (problem.routine == trials::Routine::gemm) return "|C - AB| / (N |A| |B|)";
  if (problem.routine == trials::Routine::geqrf) return "|A - QR| / (M |A|)";
  if (traits.finish == trials::Finish::product) return "|C - QB| / (M |B|)";
  if (traits.finish == trials::Finish::basis) return "|I - Q^H Q| / M";
  if (traits.finish == trials::Finish::solution) return "|B - AX| / (N |A| |X|)";
  if (traits.finish == trials::Finish::inverse) return "|I - XA| / (N |A| |X|)";
  return traits.structure == trials::Structure::general ? "|PA - LU| / (N |A|)"
                                                        : "|A - LL^H| / (N |A|)";
}

std::optional<double> gigaflops(const Problem& problem, std::optional<double> seconds) {
  if (!seconds) return std::nullopt;
  return problem.flops() / *seconds / 1e9;
}

std::string rate_cell(const Problem& problem, std::optional<double> seconds) {
  if (!seconds) return fmt::format(" {:>11} ({:>9})", "---", "---");
  return fmt::format(" {:11.2f} ({:9.4f})", *gigaflops(problem, seconds), *seconds);
}

const char* status(const Outcome& outcome) {
  if (!outcome.failure.empty()) return "failed";
  return outcome.error ? "ok" : "unchecked";
}

double worst_of(const std::vector<double>& errors) {
  return std::accumulate(errors.begin(), errors.end(), 0.0, support::worse);
}

void print_accuracy(const Problem& problem, const Accuracy& accuracy) {
  const trials::Method method = problem.traits().method;
  std::string line;
  if (accuracy.rcond >= 0) line += fmt::format(", rcond {:.2e}", accuracy.rcond);
  if (accuracy.is_nearly_singular) line += " (singular to working precision)";
  if (method == trials::Method::expert) {
    line +=
        fmt::format(", growth {:.3g}, equilibration {}, backward error {:.2e}, error bound {:.2e}",
                    accuracy.pivot_growth, accuracy.equilibration,
                    worst_of(accuracy.backward_errors), worst_of(accuracy.forward_errors));
  }
  if (method != trials::Method::plain) line += fmt::format(", steps {}", accuracy.refinement_steps);
  if (!accuracy.repair.empty()) line += ", factored again: " + accuracy.repair;
  if (!accuracy.fallback.empty()) line += ", fell back: " + accuracy.fallback;
  if (!line.empty()) fmt::print("%  {}\n", line.substr(1));
}

void print_stats(const Report& report) {
  if (report.tasks == 0) return fmt::print("%   no statistics, since no graph ran\n");
  double total = 0;
  for (const Device& device : report.devices) total += device.flops;
  const auto percent = [](double part, double whole) { return whole > 0 ? 100 * part / whole : 0; };
  fmt::print(
      "%   device    tasks   flops   busy (s)   idle (s)    idle   received (MB)     sent (MB)\n");
  for (const Device& device : report.devices) {
    fmt::print("%   {:6} {:8} {:6.1f}% {:10.4f} {:10.4f} {:6.1f}% {:15.1f} {:13.1f}\n",
               device.gpu < 0 ? "host" : fmt::format("GPU {}", device.gpu), device.tasks,
               percent(device.flops, total), device.busy_seconds, device.idle_seconds,
               percent(device.idle_seconds, device.busy_seconds + device.idle_seconds),
               static_cast<double>(device.bytes_received) / 1e6,
               static_cast<double>(device.bytes_sent) / 1e6);
  }
}

}  // namespace

void Outcome::judge(double run_seconds, double tolerance) {
  if (error && !(*error < tolerance)) {
    failure =
        fmt::format("wrong result: the error is {:.3g} eps, not below {} eps", *error, tolerance);
  } else {
    seconds = run_seconds;
  }
}

Table::Table(const Flags& flags, const Report& machine)
    : flags_(flags),
      csv_(flags.csv, "basalt-tester-1",
           {"routine",
            "precision",
            "m",
            "n",
            "nrhs",
            "batch",
            "ld",
            "uplo",
            "trans",
            "diag",
            "matrix",
            "cond",
            "memory",
            "status",
            "seconds",
            "gflops",
            "error",
            "tolerance",
            "tasks",
            "lapack_seconds",
            "lapack_gflops",
            "cusolver_seconds",
            "cusolver_gflops",
            "message"},
           machine),
      heading_warning_(machine.warning) {
  const Problem& problem = flags.problem;
  const trials::Traits& traits = problem.traits();
  fmt::print("% {} of {} in {} memory", problem.name(), matrix_name(flags),
             name_of(problem.memory));
  if (traits.has_triangle()) fmt::print(", uplo {}", problem.uplo);
  if (problem.trans != 'N') fmt::print(", trans {}", problem.trans);
  if (problem.diag != 'N') fmt::print(", diag {}", problem.diag);
  if (traits.batched) fmt::print(", batches of {}", problem.batch);
  fmt::print("\n% error = {}, which passes below {:.2e}\n", error_formula(problem),
             flags.tolerance * problem.eps());

  const bool solves = has_right_sides(problem);
  std::string head = fmt::format("%{:>6} {:>6}", solves ? "N" : "M", solves ? "NRHS" : "N");
  for (const std::string& name : flags.varied) head += fmt::format(" {:>10}", name);
  head += "    LAPACK Gflop/s (sec)";
  if (flags.cusolver) head += "  cuSOLVER Gflop/s (sec)";
  head += "    Basalt Gflop/s (sec)   tasks     error";
  fmt::print("{}\n%{}\n", head, std::string(head.size() + 6, '='));
}

void Table::print(const Problem& problem, const Outcome& outcome) const {
  fmt::print("{:7} {:6}", problem.m, has_right_sides(problem) ? problem.nrhs : problem.n);
  for (const std::string& name : flags_.varied) {
    const auto setting = outcome.report.settings.find(name);
    fmt::print(" {:>10}", setting != outcome.report.settings.end() ? setting->second : "---");
  }
  fmt::print("{}{}{} {:7} {:>9}   {}\n", rate_cell(problem, outcome.lapack_seconds),
             flags_.cusolver ? rate_cell(problem, outcome.cusolver_seconds) : "",
             rate_cell(problem, outcome.seconds), outcome.report.tasks,
             outcome.error ? fmt::format("{:.2e}", *outcome.error * problem.eps()) : "---",
             status(outcome));
  if (!outcome.failure.empty()) fmt::print("% cause: {}\n", outcome.failure);
  if (!outcome.report.warning.empty() && outcome.report.warning != heading_warning_)
    fmt::print("% warning: {}\n", outcome.report.warning);
  if (outcome.failure.empty()) print_accuracy(problem, outcome.report.accuracy);
  if (flags_.stats && outcome.failure.empty()) print_stats(outcome.report);
}

void Table::add(const Problem& problem, const Outcome& outcome) {
  print(problem, outcome);
  csv_.write({{"routine", std::string(problem.traits().name)},
              {"precision", std::string(1, problem.precision)},
              {"m", std::to_string(problem.m)},
              {"n", std::to_string(problem.n)},
              {"nrhs", std::to_string(problem.nrhs)},
              {"batch", std::to_string(problem.batch)},
              {"ld", std::to_string(problem.ld)},
              {"uplo", std::string(1, problem.uplo)},
              {"trans", std::string(1, problem.trans)},
              {"diag", std::string(1, problem.diag)},
              {"matrix", matrix_name(flags_)},
              {"cond", flags_.condition != 0 ? number(flags_.condition) : ""},
              {"memory", name_of(problem.memory)},
              {"status", status(outcome)},
              {"seconds", number(outcome.seconds)},
              {"gflops", number(gigaflops(problem, outcome.seconds))},
              {"error", outcome.error ? number(*outcome.error * problem.eps()) : ""},
              {"tolerance", number(flags_.tolerance * problem.eps())},
              {"tasks", std::to_string(outcome.report.tasks)},
              {"lapack_seconds", number(outcome.lapack_seconds)},
              {"lapack_gflops", number(gigaflops(problem, outcome.lapack_seconds))},
              {"cusolver_seconds", number(outcome.cusolver_seconds)},
              {"cusolver_gflops", number(gigaflops(problem, outcome.cusolver_seconds))},
              {"message", outcome.failure}},
             outcome.report);
}

}  // namespace basalt::testers
