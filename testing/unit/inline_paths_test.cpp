// Under default settings a modest problem runs on one device, which may be across the bus.
#include <unistd.h>

#include <filesystem>
#include <string>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

struct Trip {
  Route route;
  Index order;
  bool gpu_works;
};

class GpuTrips : public testing::TestWithParam<Trip> {
 protected:
  void SetUp() override {
    if (!has_gpu()) GTEST_SKIP() << "no GPU";
    path.settings.clear();
    path.graph = false;
  }

  Path path = make_path(GetParam().route, BASALT_DOUBLE);
  Matrix a = random_matrix(BASALT_DOUBLE, GetParam().order, GetParam().order);
  Matrix b = random_matrix(BASALT_DOUBLE, GetParam().order, 2);
};

INSTANTIATE_TEST_SUITE_P(, GpuTrips,
                         testing::Values(Trip{Route::gpu_device, 40, false},
                                         Trip{Route::gpu_device, 170, true},
                                         Trip{Route::gpu_pinned, 230, true},
                                         Trip{Route::gpu_pageable, 230, false},
                                         Trip{Route::gpu_pageable, 501, true}));

TEST_P(GpuTrips, RecordsLeaveThePathAlone) {
  const Outcome plain = gesv(path, a, b);
  expect_lu(BASALT_DOUBLE, a, plain);
  expect_solution(BASALT_DOUBLE, a, b, plain.b);
  EXPECT_EQ(plain.report.devices.size(), GetParam().gpu_works ? 2U : 1U);

  const std::string trace = testing::TempDir() + "basalt-trip-" + std::to_string(getpid());
  const Outcome recorded = gesv(path.with("trace", trace).with("stats", 1), a, b);
  EXPECT_EQ(recorded.report.devices.size(), plain.report.devices.size());
  EXPECT_EQ(recorded.pivots, plain.pivots);
  // A small problem has no tasks to record.
  const bool is_small = GetParam().order <= 500;
  EXPECT_EQ(recorded.report.warning.empty(), !is_small) << recorded.report.warning;
  EXPECT_TRUE(is_small || std::filesystem::file_size(trace) > 0);
  EXPECT_EQ(std::filesystem::remove(trace), !is_small);
}

// The triangle crosses the bus in strips, and its neighbours must come through untouched.
using GpuStrips = GpuTest;
TEST_F(GpuStrips, PinnedTriangleCrossesTheBusAlone) {
  Path path = make_path(Route::gpu_pinned, BASALT_DOUBLE);
  path.settings.clear();
  path.graph = false;
  const Matrix a = positive_definite_matrix(BASALT_DOUBLE, 790);
  for (const char uplo : {'L', 'U'})
    check_posv(path, uplo, a, random_matrix(BASALT_DOUBLE, 790, 1));
}

}  // namespace
}  // namespace basalt::unit
