// Every routine's graph gives the right answer in whatever order, and wherever, its tasks run.
#include <cstdlib>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/others.hpp"

namespace basalt::unit {
namespace {

// The paths, each with every value of one setting. The precision changes from one to the next.
// Equal values are adjacent, since a change of scheduler restarts the workers.
std::vector<Path> with_each(const std::string& setting, const std::vector<std::string>& values) {
  std::vector<Path> paths;
  for (const std::string& value : values) {
    for (const Route route : {Route::cores, Route::gpu_pinned, Route::gpu_pageable}) {
      Path path = make_path(route, precisions[paths.size() % precisions.size()]);
      // Cores that can reach the matrix might take a whole solve. WithCores tests that case.
      if (path.gpu) path = path.with("num_cpus", 0);
      path = path.with(setting, value);
      path.name += "_" + value;
      paths.push_back(path);
    }
  }
  return paths;
}

void check_every_routine(const Path& path, const std::string& setting) {
  const Outcome outcome = getrf(path, random_matrix(path.precision, 40, 40));
  EXPECT_EQ(outcome.report.settings.at(setting), path.settings.at(setting));
  for (const std::vector<Check>& checks : {lu_checks(), inverse_and_cholesky_checks()}) {
    for (const Check check : checks) check(path.with("tile", "16x8"), {});
  }
  check_other_routines(path.with("tile", "16x8"), 33);
}

using Scheduler = PathTest;
BASALT_TEST_ON(Scheduler, with_each("sched", schedulers()));

TEST_P(Scheduler, EveryRoutine) { check_every_routine(path(), "sched"); }

using Placement = PathTest;
BASALT_TEST_ON(Placement, with_each("placement", {"dynamic", "owner"}));

TEST_P(Placement, EveryRoutine) { check_every_routine(path(), "placement"); }

// Cores share the updates, but a factorization's panels still go to the GPU.
TEST(WithCores, GpuFactorsUnderEveryScheduler) {
  if (!has_gpu()) GTEST_SKIP() << "no GPU";
  for (const std::string& scheduler : schedulers()) {
    for (const Route route : {Route::gpu_pinned, Route::gpu_pageable}) {
      const Path path = make_path(route, BASALT_DOUBLE).with("sched", scheduler).with("tile", 8);
      SCOPED_TRACE(path.description());
      const Matrix a = random_matrix(path.precision, 90, 90);
      check_gesv(path, a, random_matrix(path.precision, 90, 20));
      check_geinv(path, a);
    }
  }
}

using Lookahead = PathTest;
BASALT_TEST_ON(Lookahead, with_each("lookahead", {"0", "1", "2", "3"}));

TEST_P(Lookahead, EveryRoutine) { check_every_routine(path(), "lookahead"); }

TEST(Workers, OneOrMoreThanThereAreCores) {
  for (const Index count : {1, 5}) {
    check_every_routine(make_path(Route::cores, BASALT_DOUBLE).with("num_cpus", count), "num_cpus");
  }
}

// Guards the group that runs on synthetic memory nodes: with one node it would prove nothing.
TEST(SyntheticNuma, HasThreeMemoryNodes) {
  if (std::getenv("HWLOC_SYNTHETIC") == nullptr) GTEST_SKIP() << "HWLOC_SYNTHETIC is not set";
  const Outcome outcome = getrf(make_path(Route::cores, BASALT_DOUBLE), identity(40));
  EXPECT_EQ(outcome.report.settings.at("memory_nodes"), "3");
}

}  // namespace
}  // namespace basalt::unit
