#include "testing/bench/results.hpp"

#include <fmt/core.h>

namespace basalt::bench {
namespace {

using trials::number;

constexpr double giga = 1e9;

std::string peer_cells(const std::optional<PeerTiming>& peer, double seconds) {
  if (!peer) return fmt::format("{:>10} {:>6}", "-", "-");
  return fmt::format("{:10.6f} {:6.2f}", peer->median, peer->median / seconds);
}

}  // namespace

Results::Results(const Flags& flags, const Report& machine)
    : csv_(flags.csv, "basalt-bench-1",
           {"routine",
            "precision",
            "n",
            "nrhs",
            "batch",
            "memory",
            "variant",
            "status",
            "repeat",
            "seconds",
            "gflops",
            "min_seconds",
            "max_seconds",
            "first_seconds",
            "first_in_process",
            "error",
            "tasks",
            "peer",
            "peer_seconds",
            "peer_gflops",
            "speedup",
            "openblas_seconds",
            "openblas_gflops",
            "gemm_gflops",
            "message"},
           machine, {"uplo", "m"}),
      repeat_(flags.repeat),
      shows_openblas_(flags.openblas) {
  fmt::print("% Times are seconds: the median of {} runs, and the first run before those.\n",
             repeat_);
  fmt::print(
      "% {:<12} {:>6} {:<8} {:>10} {:>8} {:>5} {:>10} {:>8} {:>6} {:<10} {:>10} {:>6}{} {}\n",
      "routine", "n", "memory", "time", "Gflop/s", "GEMM", "first", "error", "tasks", "peer",
      "time", "ratio", shows_openblas_ ? "   OpenBLAS  ratio" : "", "variant");
}

trials::Csv::Row Results::start_row(const trials::Problem& problem, const Variant& variant) {
  const bool has_triangle = problem.traits().has_triangle();
  fmt::print("{:<14} {:>6} {:<8} ", problem.name() + (problem.uplo == 'U' ? "-U" : ""),
             problem.m == problem.n ? std::to_string(problem.n)
                                    : fmt::format("{}x{}", problem.m, problem.n),
             name_of(problem.memory));
  return {{"routine", std::string(problem.traits().name)},
          {"precision", std::string(1, problem.precision)},
          {"n", std::to_string(problem.n)},
          {"m", std::to_string(problem.m)},
          {"nrhs", std::to_string(problem.nrhs)},
          {"batch", std::to_string(problem.batch)},
          {"memory", name_of(problem.memory)},
          {"uplo", has_triangle ? std::string(1, problem.uplo) : ""},
          {"variant", variant.label},
          {"repeat", std::to_string(repeat_)}};
}

void Results::add(const trials::Problem& problem, const Variant& variant,
                  const BasaltTiming& timing, const References& references, const Report& report) {
  const auto& [peer, openblas, gemm_rate] = references;
  const double gigaflop = problem.flops() / giga;
  const double rate = gigaflop / timing.median;
  trials::Csv::Row row = start_row(problem, variant);
  fmt::print("{:10.6f} {:8.1f} {:>5} {:10.6f} {:8.2g} {:6} {:<10} {}{} {}\n", timing.median, rate,
             gemm_rate ? fmt::format("{:.0f}%", 100 * rate * giga / *gemm_rate) : "-", timing.first,
             timing.error, report.tasks, peer ? peer->name : "-", peer_cells(peer, timing.median),
             shows_openblas_ ? " " + peer_cells(openblas, timing.median) : "", variant.label);

  // A routine that starts from factors is never the first call.
  const bool first_in_process = !has_rows_ && problem.traits().start == trials::Start::matrix;
  has_rows_ = true;
  if (first_in_process) {
    fmt::print("% The process's first call, start-up included, took {:.3f} s.\n", timing.first);
  }
  row.insert({{"status", "ok"},
              {"seconds", number(timing.median)},
              {"gflops", number(rate)},
              {"min_seconds", number(timing.fastest)},
              {"max_seconds", number(timing.slowest)},
              {"first_seconds", number(timing.first)},
              {"first_in_process", first_in_process ? "1" : "0"},
              {"error", number(timing.error)},
              {"tasks", std::to_string(report.tasks)}});
  if (peer) {
    row.insert({{"peer", peer->name},
                {"peer_seconds", number(peer->median)},
                {"peer_gflops", number(gigaflop / peer->median)},
                {"speedup", number(peer->median / timing.median)}});
  }
  if (openblas) {
    row.insert({{"openblas_seconds", number(openblas->median)},
                {"openblas_gflops", number(gigaflop / openblas->median)}});
  }
  if (gemm_rate) row["gemm_gflops"] = number(*gemm_rate / giga);
  csv_.write(row, report);
}

void Results::add_without_timing(const trials::Problem& problem, const Variant& variant,
                                 const std::string& status, const std::string& cause,
                                 const Report& report) {
  trials::Csv::Row row = start_row(problem, variant);
  fmt::print("{} ({}): {}\n", status, variant.label, cause);
  has_rows_ = has_rows_ || status == "failed";
  row.insert({{"status", status}, {"message", cause}});
  csv_.write(row, report);
}

}  // namespace basalt::bench
