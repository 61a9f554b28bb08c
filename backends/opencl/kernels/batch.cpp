#include "backends/opencl/kernels/batch.hpp"

#include "basalt/basalt.h"
#include "codelets/kernels/stability.hpp"

namespace basalt::core::opencl {
namespace {

// The kernel reads these, in this order, and then the probe.
template <class R>
std::vector<R> rules_and_probe(const SmallProblems& problems) {
  const auto rules = StabilityRules::of(sizeof(R) == 4);
  std::vector<R> numbers{StabilityRules::most_growth, static_cast<R>(rules.least_normal),
                         static_cast<R>(rules.probe_risk / rules.epsilon)};
  for (Index i = 0; i < problems.a.rows; ++i)
    numbers.push_back(problems.tests_condition ? probe_entry(i) : 0);
  return numbers;
}

}  // namespace

Solved solve_batch(const Target& target, const SmallProblems& problems) {
  const Index n = problems.a.rows;
  const Index room = std::min<Index>(64 << 20, target.queue->context().largest_buffer / 2);
  const Index groups = std::clamp<Index>(room / (n * (n + 1) * size_of(target.precision)), 1,
                                         std::min<Index>(problems.count, 4096));
  const View work = target.workspace(Scratch::matrix, n, (n + 1) * groups);
  // For each problem, its outcome and its pivots.
  std::vector<std::int32_t> results(problems.count * (n + 1));
  auto* on_device = target.scratch<std::int32_t>(Scratch::rows, std::ssize(results));
  with_scalar(target.precision, [&]<class T>(T /*zero*/) {
    const auto numbers = rules_and_probe<Real<T>>(problems);
    auto* rules = target.scratch<Real<T>>(Scratch::election, std::ssize(numbers));
    target.queue->write(rules, numbers.data(), numbers.size() * sizeof(Real<T>));
    const bool has_sides = !problems.invert && !problems.b.empty();
    target.launch("solve_batch", {groups}, Entries{problems.a}, problems.stride_a,
                  Entries{has_sides ? problems.b : problems.a}, problems.stride_b, n,
                  has_sides ? problems.b.cols : 0, problems.count, Index{problems.invert},
                  Entries{work}, rules, on_device);
  });
  target.queue->wait();
  target.queue->read(on_device, results.data(), results.size() * sizeof(std::int32_t));

  constexpr std::array<SmallInteger, 3> infos{0, BASALT_ERROR_NOT_FINITE, unsolved};
  Solved solved = Solved::all;
  for (Index k = 0; k < problems.count; ++k) {
    const std::int32_t* result = &results[k * (n + 1)];
    problems.info[k] = infos.at(result[n]);
    if (problems.info[k] == unsolved) solved = Solved::most;
    for (Index i = 0; i < n && problems.pivots != nullptr; ++i)
      problems.pivots[k * n + i] = static_cast<SmallInteger>(result[i] + 1);
  }
  return solved;
}

}  // namespace basalt::core::opencl
