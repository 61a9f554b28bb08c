// Every routine's graph gives the right answer in whatever order, and wherever, its tasks run.
#include <cstdlib>
#include <string>
#include <vector>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

// The paths, each with every value of one setting. The precision changes from value to value.
std::vector<Path> with_each(const std::string& setting, const std::vector<std::string>& values) {
  std::vector<Path> paths;
  for (const Route route : {Route::cores, Route::gpu_pinned, Route::gpu_pageable}) {
    for (const std::string& value : values) {
      Path path = make_path(route, precisions[paths.size() % precisions.size()]);
      path = path.without("placement").with(setting, value);
      path.gpu_must_compute = path.gpu && value == "owner";
      path.name += "_" + value;
      paths.push_back(path);
    }
  }
  return paths;
}

void check_setting_in_force(const Path& path, const std::string& setting) {
  const Outcome outcome = getrf(path, random_matrix(path.precision, 40, 40));
  EXPECT_EQ(outcome.report.settings.at(setting), path.settings.at(setting));
}

void check_routines(const Path& path, const std::vector<Check>& checks) {
  for (const Check check : checks) check(path.with("tile", "16x8"), {});
}

using Scheduler = PathTest;
BASALT_TEST_ON(Scheduler, with_each("sched", schedulers()));

TEST_P(Scheduler, Lu) {
  check_setting_in_force(path(), "sched");
  check_routines(path(), lu_checks());
}

TEST_P(Scheduler, InverseAndCholesky) { check_routines(path(), inverse_and_cholesky_checks()); }

using Placement = PathTest;
BASALT_TEST_ON(Placement, with_each("placement", {"dynamic", "owner"}));

TEST_P(Placement, Lu) {
  check_setting_in_force(path(), "placement");
  check_routines(path(), lu_checks());
}

TEST_P(Placement, InverseAndCholesky) { check_routines(path(), inverse_and_cholesky_checks()); }

using Lookahead = PathTest;
BASALT_TEST_ON(Lookahead, with_each("lookahead", {"0", "1", "2", "3"}));

TEST_P(Lookahead, Lu) {
  check_setting_in_force(path(), "lookahead");
  check_routines(path(), lu_checks());
}

TEST_P(Lookahead, InverseAndCholesky) { check_routines(path(), inverse_and_cholesky_checks()); }

TEST(Workers, OneOrMoreThanThereAreCores) {
  for (const Index count : {Index{1}, Index{5}}) {
    const Path path = make_path(Route::cores, BASALT_DOUBLE).with("num_cpus", count);
    check_setting_in_force(path, "num_cpus");
    check_routines(path, lu_checks());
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
