// basalt_bench_function: a kernel matrix from a function on the GPU, beside the same matrix in
// device memory. See docs/large-problems.md.
#include "testing/bench/function.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <basalt/basalt.hpp>
#include <cmath>
#include <numeric>

#include "testing/support/accuracy.hpp"
#include "testing/support/buffer.hpp"
#include "testing/support/gpu.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::bench {
namespace {

using support::Index;
using support::Memory;
using Vector = std::vector<double>;
using OnGpu = support::Buffer<double>;

class System {
 public:
  System(Index n, bool is_definite)
      : points_(Memory::device, 3 * n), a_{n, is_definite, points_.data()} {
    a_.place_points();
    Vector solution(n);
    for (Index i = 0; i < n; ++i) solution[i] = std::sin(static_cast<double>(i));
    b_ = times(solution);
    norm_ = std::ranges::max(times(Vector(n, 1)));
  }

  // Both return the seconds that the solve took.
  double solve_from_function(Vector& x, Report& report) const {
    const auto fill = [this](const Block<double>& block) {
      const MatrixView<double>& entries = block.entries;
      a_.fill(entries.data(), entries.stride(), block.first_row, block.first_column, entries.rows(),
              entries.columns(), block.stream);
    };
    return solve_with(MatrixFunction<double>(a_.n, a_.n, fill, Blocks::on_device), x, report);
  }
  double solve_in_device_memory(Vector& x, Report& report) const {
    const OnGpu whole(Memory::device, a_.n * a_.n);
    a_.fill(whole.data(), a_.n, 0, 0, a_.n, a_.n, nullptr);
    support::gpu::synchronize();
    return solve_with(MatrixView<double>(whole.data(), a_.n, a_.n), x, report);
  }

  // |b - A x| / (n |A| |x| eps)
  [[nodiscard]] double error(const Vector& x) const {
    const Vector product = times(x);
    double residual = 0;
    double size = 0;
    for (Index i = 0; i < a_.n; ++i) {
      residual = support::worse(residual, std::abs(b_[i] - product[i]));
      size = support::worse(size, std::abs(x[i]));
    }
    return support::scaled_error(residual, a_.n, norm_ * size, support::epsilon<double>);
  }

 private:
  [[nodiscard]] Vector times(const Vector& x) const {
    const OnGpu product(Memory::device, a_.n);
    const OnGpu factor(Memory::device, x);
    a_.multiply(factor.data(), product.data());
    return product.download();
  }

  double solve_with(const auto& a, Vector& x, Report& report) const {
    x = b_;
    const MatrixView<double> b(x.data(), a_.n, 1);
    const trials::Stopwatch watch;
    a_.is_symmetric ? solve_positive_definite(Uplo::lower, a, b, {}, &report)
                    : solve(a, b, {}, &report);
    return watch.seconds();
  }

  OnGpu points_;
  Kernel a_;
  Vector b_;
  double norm_;
};

bool time_solve(const System& system, Index n, bool from_function) {
  Vector x;
  Report report;
  const double seconds = from_function ? system.solve_from_function(x, report)
                                       : system.solve_in_device_memory(x, report);
  const double error = system.error(x);
  const char* source = from_function ? "function" : "array";
  if (!(error < support::tolerance)) {
    fmt::print("{:9} {:7}   failed: the error is {:.2g}\n", source, n, error);
    return false;
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto gigabytes = [](Index bytes) { return static_cast<double>(bytes) / 1e9; };
  fmt::print("{:9} {:7} {:9.3f} {:9.0f} {:8.1e} {:9.2f} {:9.2f} {:12.2f}   ok {}\n", source, n,
             seconds, report.flops / seconds / 1e9, error, gigabytes(usage.ru_maxrss * 1024),
             gigabytes(report.scratch_bytes_read), gigabytes(report.scratch_bytes_written),
             report.warning);
  return true;
}

}  // namespace
}  // namespace basalt::bench

int main(int argc, char** argv) try {
  using namespace basalt::bench;
  Index n = 65536;
  int repeat = 3;
  bool is_definite = false;
  bool with_array = true;
  CLI::App app("Times a solve with a kernel matrix that a function computes on the GPU.");
  app.add_option("-n", n, "The order. Default 65536")->check(CLI::Range(1, 1000000));
  app.add_option("--repeat", repeat, "Runs of each case. Default 3")->check(CLI::Range(1, 1000));
  app.add_flag("--spd", is_definite, "Solve by Cholesky, not LU");
  app.add_flag("!--no-array", with_array, "Leave out the same matrix in device memory");
  CLI11_PARSE(app, argc, argv);

  const System system(n, is_definite);
  fmt::print("% matrix        n  time (s)   Gflop/s    error host (GB) read (GB) written (GB)\n");
  bool passed = true;
  for (int i = 0; i < repeat; ++i) passed &= time_solve(system, n, true);
  basalt::finalize();  // which frees the GPU's memory
  for (int i = 0; i < repeat && with_array; ++i) passed &= time_solve(system, n, false);
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "basalt_bench_function: %s\n", error.what());
  return 2;
}
