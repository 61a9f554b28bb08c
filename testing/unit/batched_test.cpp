// Many small matrices in one call.
#include <limits>
#include <vector>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

void check_batches(const Path& path, Index count, Index n, Index right_sides) {
  const std::vector<Matrix> a = random_batch(path.precision, count, n, n);
  check_gesv_batched(path, a, random_batch(path.precision, count, n, right_sides, 5000));
  check_geinv_batched(path, a);
}

// Matrices with no padding can move as tiles; others stay where they are.
std::vector<Path> padded_and_dense() {
  std::vector<Path> paths = every_path();
  std::erase_if(paths, [](const Path& path) { return path.gpu && path.memory != Memory::device; });
  for (Path path : graph_paths()) {
    path.name += "_dense";
    paths.push_back(path.with_padding(0));
  }
  return paths;
}

using Batched = PathTest;
BASALT_TEST_ON(Batched, padded_and_dense());

TEST_P(Batched, SmallOrders) {
  for (const Index n : {1, 2, 4, 7, 16, 31, 32, 33}) check_batches(path(), 5, n, 2);
}

TEST_P(Batched, LargerOrders) {
  for (const Index n : {90, 129, 200}) check_batches(path(), 2, n, 1);
}

TEST_P(Batched, OneMember) { check_batches(path(), 1, 20, 35); }

TEST_P(Batched, ManyMembers) { check_batches(path(), 301, 6, 1); }

TEST_P(Batched, GapsBetweenMembersAreLeftAlone) {
  Path spread = path();
  spread.gap = 41;
  check_batches(spread, 9, 13, 3);
}

TEST_P(Batched, PivotsAreOptional) {
  const std::vector<Matrix> a = random_batch(precision(), 3, 20, 20);
  const std::vector<Matrix> b = random_batch(precision(), 3, 20, 2);
  const BatchOutcome outcome = gesv_batched(path(), a, b, false);
  ASSERT_EQ(outcome.result, 0) << outcome.message;
  for (int k = 0; k < 3; ++k) expect_solution(precision(), a[k], b[k], outcome.members[k].b);
}

TEST_P(Batched, NoRightSideStillFactors) {
  const std::vector<Matrix> a = random_batch(precision(), 3, 20, 20);
  const BatchOutcome outcome = gesv_batched(path(), a, std::vector(3, Matrix(20, 0)));
  for (int k = 0; k < 3; ++k) expect_lu(precision(), a[k], outcome.members[k]);
}

TEST_P(Batched, OrderZeroSucceedsForEachMember) {
  const BatchOutcome outcome = geinv_batched(path(), std::vector(3, Matrix(0, 0)));
  EXPECT_EQ(outcome.result, 0) << outcome.message;
  EXPECT_EQ(outcome.infos, std::vector<Index>(3, 0));
}

TEST_P(Batched, BadMembersLeaveTheOthersRight) {
  const Index n = is_single(precision()) ? 7 : 20;  // Several of the first share a warp.
  std::vector<Matrix> a = random_batch(precision(), 6, n, n);
  const std::vector<Matrix> b = random_batch(precision(), 6, n, 2);
  for (Index i = 0; i < n; ++i) a[1](i, n - 1) = 0;
  a[4](3, 5) = std::numeric_limits<double>::quiet_NaN();

  const BatchOutcome solved = gesv_batched(path(), a, b);
  const BatchOutcome inverted = geinv_batched(path(), a);
  for (const BatchOutcome* outcome : {&solved, &inverted}) {
    EXPECT_EQ(outcome->result, 2);
    EXPECT_EQ(outcome->infos, (std::vector<Index>{0, n, 0, 0, BASALT_ERROR_NOT_FINITE, 0}));
  }
  for (const int k : {0, 2, 3, 5}) {
    expect_solution(precision(), a[k], b[k], solved.members[k].b);
    expect_inverse(precision(), a[k], inverted.members[k].a);
  }
  expect_lu(precision(), a[1], solved.members[1], n);
  EXPECT_TRUE(same_entries(solved.members[1].b, b[1]));
  EXPECT_TRUE(near(inverted.members[1].a, solved.members[1].a, 30 * n * epsilon(precision())));
}

using UnusualBatch = PathTest;
BASALT_TEST_ON(UnusualBatch, (std::vector{make_path(Route::cores, BASALT_FLOAT),
                                          make_path(Route::gpu_device, BASALT_DOUBLE),
                                          make_path(Route::gpu_pinned, BASALT_COMPLEX_FLOAT),
                                          make_path(Route::gpu_pageable, BASALT_DOUBLE)}));

TEST_P(UnusualBatch, PaddedRunsWhereItLies) {
  Path in_place = path().with("tile", 128);
  in_place.gpu = in_place.gpu_must_compute = path().memory == Memory::device;
  check_batches(in_place, 7, 20, 2);
}

// OpenCL leaves the larger ones from host memory to the cores.
TEST_P(UnusualBatch, OrdersAround256) {
  Path dense = path().with("tile", 128).with_padding(0);
  check_batches(dense, 2, 256, 2);
  if (query().settings.at("backend") == "opencl")
    dense.gpu = dense.gpu_must_compute = path().memory == Memory::device;
  check_batches(dense, 2, 257, 2);
}

}  // namespace
}  // namespace basalt::unit
