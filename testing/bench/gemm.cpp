#include "testing/bench/gemm.hpp"

#include <array>
#include <cmath>
#include <functional>

#include "testing/bench/gpu_work.hpp"
#include "testing/support/generators.hpp"
#include "testing/support/gpu.hpp"
#include "testing/support/lapack.hpp"
#include "testing/support/parallel.hpp"
#include "testing/testers/trials/machine.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::bench {
namespace {

using support::Memory;

double rate(const trials::Problem& shape, double seconds, const std::function<void()>& multiply) {
  multiply();
  const trials::Stopwatch watch;
  double count = 0;
  do {
    multiply();
    ++count;
  } while (watch.seconds() < seconds);
  return count * (shape.is_complex() ? 8 : 2) * std::pow(shape.n, 3) / watch.seconds();
}

double on_gpu(char precision, double seconds) {
  constexpr Index n = 8192;
  const trials::Problem shape{.precision = precision, .m = n, .n = n, .ld = n};
  trials::require_room(Memory::device, 3 * shape.bytes());
  std::array<std::shared_ptr<void>, 3> matrices;
  GpuMatrix random{shape.is_single(), shape.is_complex(), n, n};
  random.centred = true;
  for (auto& matrix : matrices) {
    matrix = allocate(Memory::device, static_cast<std::size_t>(shape.bytes()));
    ++random.seed;
    gpu_fill(random, matrix.get(), n);
  }
  return rate(shape, seconds, [&] {
    gpu_gemm(precision, n, matrices[0].get(), matrices[1].get(), matrices[2].get());
  });
}

double on_cores(char precision, double seconds) {
  const Index n = support::core_count() > 4 ? 4096 : 1024;
  return support::with_precision(precision, [&]<class T>(T) {
    const auto a = support::generate<T>({.name = "rands", .seed = 1}, n, n);
    const auto b = support::generate<T>({.name = "rands", .seed = 2}, n, n);
    support::Matrix<T> c(n, n);
    return rate({.precision = precision, .n = n}, seconds, [&] {
      support::lapack::gemm('N', 'N', n, n, n, T{-1}, a.data(), n, b.data(), n, T{1}, c.data(), n);
    });
  });
}

}  // namespace

double sustained_gemm(char precision, double seconds) {
  return support::has_gpu() ? on_gpu(precision, seconds) : on_cores(precision, seconds);
}

}  // namespace basalt::bench
