// Graphs that span the cores and a GPU, and graphs that do not fit the GPU.
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/others.hpp"

namespace basalt::unit {
namespace {

using SharedGraph = PathTest;
BASALT_TEST_ON(SharedGraph, in_every_precision({Route::gpu_pinned}));

// The eager policy hands each task to whichever worker asks first, and there are hundreds.
TEST_P(SharedGraph, CoresAndGpuBothCompute) {
  const Path shared = path().with("sched", "eager").with("placement", "dynamic").with("tile", 8);
  const Matrix a = random(200, 200);
  const Matrix b = random(200, 2);
  const Outcome outcome = gesv(shared, a, b);
  expect_lu(precision(), a, outcome);
  expect_solution(precision(), a, b, outcome.b);
  EXPECT_GT(core_tasks(outcome.report), 0);
  EXPECT_GT(gpu_tasks(outcome.report), 0);
}

using GpuUse = PathTest;
BASALT_TEST_ON(GpuUse, in_every_precision({Route::gpu_device}));

TEST_P(GpuUse, ReportNamesTheGpu) {
  const Report report = getrf(path(), random(40, 40)).report;
  ASSERT_GE(report.devices.size(), 2U);
  EXPECT_GE(report.devices[1].gpu, 0);
  EXPECT_NE(report.devices[1].name, "");
  EXPECT_GT(report.devices[1].memory, 0);
  EXPECT_EQ(report.warning, "");
}

TEST_P(GpuUse, ReleasingMemoryBetweenCallsIsHarmless) {
  check_gesv(path(), random(40, 40), random(40, 2));
  EXPECT_EQ(basalt_release_memory(), 0) << basalt_last_error();
  check_gesv(path(), random(40, 40), random(40, 2));
}

class MemoryCap : public PathTest {
 protected:
  // A task holds two or three block columns, which is well under a quarter of the matrix.
  static constexpr Index order = 640;

  [[nodiscard]] Path capped_at_part(Index parts) const {
    const Index kibibytes = order * order * element_size(precision()) / parts / 1024;
    return path().with("tile", "160x32").with("gpu_memory", std::to_string(kibibytes) + "K");
  }
};

// Each kind of memory meets two precisions.
BASALT_TEST_ON(MemoryCap, (std::vector{make_path(Route::gpu_pinned, BASALT_DOUBLE),
                                       make_path(Route::gpu_pinned, BASALT_COMPLEX_FLOAT),
                                       make_path(Route::gpu_pageable, BASALT_FLOAT),
                                       make_path(Route::gpu_pageable, BASALT_COMPLEX_DOUBLE)}));

TEST_P(MemoryCap, HalfTheMatrix) {
  check_gesv(capped_at_part(2), random(order, order), random(order, 2));
}

TEST_P(MemoryCap, QuarterOfTheMatrix) {
  check_gesv(capped_at_part(4), random(order, order), random(order, 2));
}

TEST_P(MemoryCap, InverseAndCholeskyInAQuarter) {
  check_geinv(capped_at_part(4), random(order, order));
  check_poinv(capped_at_part(4), 'L', positive_definite_matrix(precision(), order));
}

TEST_P(MemoryCap, QrLdlAndProductsInAHalf) {
  const Index n = 400;
  check_other_routines(path().with("gpu_memory", n * n * element_size(precision()) / 2), n);
}

TEST_P(MemoryCap, KeptMatrixInAQuarter) {
  check_invert_into(capped_at_part(4), 'G', random(order, order));
  check_invert_into(capped_at_part(4), 'U', positive_definite_matrix(precision(), order));
}

TEST_P(MemoryCap, BelowOneTaskFallsToTheCoresAndSaysSo) {
  const Matrix a = random(150, 150);
  const Matrix b = random(150, 2);
  for (const char* tile : {"auto", "64"}) {
    SCOPED_TRACE(tile);
    Path starved = path().with("tile", tile).with("gpu_memory", "4K");
    starved.gpu = starved.gpu_must_compute = false;
    const Outcome outcome = gesv(starved, a, b);
    expect_lu(precision(), a, outcome);
    expect_solution(precision(), a, b, outcome.b);
    EXPECT_NE(outcome.report.warning, "");
  }
}

}  // namespace
}  // namespace basalt::unit
