// basalt_bench: see docs/testers.md.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "testing/bench/fast_inputs.hpp"
#include "testing/bench/gemm.hpp"
#include "testing/bench/results.hpp"
#include "testing/support/gpu.hpp"
#include "testing/testers/trials/machine.hpp"

namespace basalt::bench {
namespace {

using trials::Memory;
using trials::Problem;
using trials::Unavailable;
using trials::Workload;

// Kept factors are a second copy of the matrix.
void require_room_for(const Problem& problem) {
  const double copies = problem.traits().has_tester() ? 1 : 2;
  trials::require_room(problem.memory, copies * problem.bytes());
}

class Benchmark {
 public:
  Benchmark(const Flags& flags, const Report& machine)
      : flags_(flags), machine_(machine), results_(flags, machine), peers_(flags.repeat) {}

  // Returns whether some case ran, and nothing failed.
  bool run() {
    for (const Memory memory : flags_.memories) {
      std::vector<Problem> cases = flags_.cases;
      for (Problem& problem : cases) problem.memory = memory;
      const std::shared_ptr<void> storage =
          memory == Memory::device ? nullptr : storage_for_largest(cases, memory);
      for (const Problem& problem : cases) run_case(problem, storage);
    }
    return ran_ && !failed_;
  }

 private:
  // Touching and pinning host memory is slow, so all cases share one array.
  static std::shared_ptr<void> storage_for_largest(const std::vector<Problem>& cases,
                                                   Memory memory) {
    double bytes = 0;
    for (const Problem& problem : cases) {
      try {
        require_room_for(problem);
        bytes = std::max(bytes, problem.bytes());
      } catch (const Unavailable&) {
        continue;  // run_case says why.
      }
    }
    return allocate(memory, static_cast<std::size_t>(bytes));
  }

  void run_case(const Problem& problem, const std::shared_ptr<void>& storage) {
    try {
      require_room_for(problem);
    } catch (const Unavailable& cause) {
      results_.add_without_timing(problem, flags_.variants.front(), "skipped", cause.what(),
                                  machine_);
      return;
    }
    const auto inputs = fast_inputs(problem);
    Workload workload(problem, *inputs, storage);
    std::optional<References> references;
    for (const Variant& variant : flags_.variants) {
      Report report;
      BasaltTiming timing;
      try {
        timing = time_basalt(workload, variant, flags_.repeat, report);
      } catch (const std::runtime_error& cause) {
        failed_ = true;
        results_.add_without_timing(problem, variant, "failed", cause.what(), report);
        continue;
      }
      // Only now, so that Basalt's first call finds no library loaded by a peer.
      if (!references) references = measure_references(workload, *inputs);
      results_.add(problem, variant, timing, *references, report);
      ran_ = true;
    }
  }

  References measure_references(Workload& workload, const trials::Inputs& inputs) {
    const Problem& problem = workload.problem();
    const bool on_gpu = support::has_gpu();
    References references;
    if (flags_.openblas || (flags_.peer && !on_gpu)) {
      attempt("OpenBLAS", [&] { references.openblas = peers_.time_openblas(workload, inputs); });
    }
    if (flags_.peer && on_gpu) {
      attempt("cuSOLVER", [&] { references.peer = peers_.time_cusolver(workload); });
    } else if (flags_.peer) {
      references.peer = references.openblas;
    }
    if (flags_.gemm_seconds > 0) {
      attempt("GEMM", [&] { references.gemm_rate = gemm_rate(problem.precision); });
    }
    return references;
  }

  void attempt(const char* name, const std::function<void()>& measure) {
    try {
      measure();
    } catch (const Unavailable& cause) {
      fmt::print("% {} is skipped in the next row: {}\n", name, cause.what());
    } catch (const std::runtime_error& cause) {
      failed_ = true;
      fmt::print("% {} failed in the next row: {}\n", name, cause.what());
    }
  }

  double gemm_rate(char precision) {
    if (!gemm_rates_.contains(precision) && query().settings.at("backend") == "opencl") {
      double rate = 0;
      const auto gpu = query().devices.at(1).gpu;
      detail::check(basalt_check_gemm(gpu, static_cast<basalt_precision>(precision), &rate));
      gemm_rates_[precision] = rate;
      fmt::print("% CLBlast's {}gemm on one device, best of 4: {:.1f} Gflop/s\n", precision,
                 rate / 1e9);
    }
    if (!gemm_rates_.contains(precision)) {
      const double rate = sustained_gemm(precision, flags_.gemm_seconds);
      gemm_rates_[precision] = rate;
      fmt::print("% {}gemm on {}, sustained for {} s: {:.1f} Gflop/s\n", precision,
                 support::has_gpu() ? "one GPU" : "the cores", flags_.gemm_seconds, rate / 1e9);
    }
    return gemm_rates_.at(precision);
  }

  const Flags& flags_;
  const Report& machine_;
  Results results_;
  Peers peers_;
  std::map<char, double> gemm_rates_;
  bool ran_ = false;
  bool failed_ = false;
};

}  // namespace
}  // namespace basalt::bench

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    const auto flags = basalt::bench::parse_flags(argc, argv);
    if (!flags) return 0;
    const basalt::Report machine = basalt::query();
    basalt::trials::print_machine(machine);
    return basalt::bench::Benchmark(*flags, machine).run() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "basalt_bench: %s\n", error.what());
    return 2;
  }
}
