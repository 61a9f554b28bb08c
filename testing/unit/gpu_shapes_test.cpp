// Shapes at which the GPU's kernels change form, or a small problem changes place.
#include <limits>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

// One block, a cluster with one and two rows a thread, and blocks that meet through L2.
std::vector<Index> panel_heights() { return {500, 900, 2000, 4500, 8300}; }

using PanelHeights = PathTest;
BASALT_TEST_ON(PanelHeights, in_every_precision({Route::gpu_small}));

TEST_P(PanelHeights, GiveLapacksFactors) {
  for (const Index m : panel_heights()) check_getrf(path(), random(m, 35));
}

TEST_P(PanelHeights, TiesBetweenBlocksGoToTheFirstRow) {
  for (const Index m : panel_heights()) {
    Matrix a(m, 3);
    for (Index i = 0; i < m; ++i) a(i, 0) = i < m / 2 ? 1 : -2;
    a(m - 1, 2) = 1;
    const Outcome outcome = getrf(path(), a);
    EXPECT_EQ(outcome.info, 2) << m;
    EXPECT_EQ(outcome.pivots, (Pivots{m / 2 + 1, 2, m}));
  }
}

TEST_P(PanelHeights, NanInTheLastBlockIsNoticed) {
  for (const Index m : panel_heights()) {
    Matrix a = random(m, 3);
    a(m - 1, 1) = std::numeric_limits<double>::quiet_NaN();
    EXPECT_EQ(getrf(path(), a).info, BASALT_ERROR_NOT_FINITE) << m;
  }
}

// From 512 swaps on, whole columns pass through shared memory.
using ManySwaps = PathTest;
BASALT_TEST_ON(ManySwaps, in_every_precision({Route::gpu_small}));

TEST_P(ManySwaps, InBothDirections) {
  const Matrix a = random(520, 520);
  for (const char trans : {'N', 'T'}) check_getrs(path(), trans, a, random(520, 2));
}

// Triangles whose blocks must wait for each other: three tiles a side, of which the last is ragged.
class SeveralTiles : public PathTest {
 protected:
  static Index order() { return is_complex(precision()) ? 75 : 139; }
};
BASALT_TEST_ON(SeveralTiles, in_every_precision({Route::gpu_small}));

TEST_P(SeveralTiles, CholeskyAndItsInverse) {
  const Matrix a = positive_definite_matrix(precision(), order());
  for (const char uplo : {'L', 'U'}) check_poinv(path(), uplo, a);
}

TEST_P(SeveralTiles, FirstBadPivotIsReported) {
  Matrix a = positive_definite_matrix(precision(), order());
  a(66, 66) = a(order() - 1, order() - 1) = -1;
  EXPECT_EQ(potrf(path(), 'L', a).info, 67);
}

TEST_P(SeveralTiles, SolvesAndProducts) {
  const Matrix b = random(order(), 67);
  check_trtrs(path(), 'L', 'N', 'U', triangular_matrix(precision(), 'L', order()), b);
  check_trtrs(path(), 'L', 'C', 'N', triangular_matrix(precision(), 'L', order()), b);
  const Path graph = make_path(Route::gpu_device, precision()).with("tile", order());
  check_geinv(graph, random(order() + 9, order() + 9));
}

Path with_defaults(Memory memory) {
  Path path = make_path(Route::gpu_small, BASALT_DOUBLE);
  path.name = memory == Memory::pinned ? "GpuPinned_d" : "GpuPageable_d";
  path.memory = path.right_side_memory = memory;
  path.settings.clear();
  return path;
}

bool used_a_gpu(const Outcome& outcome) { return outcome.report.devices.size() > 1; }

using Excursions = PathTest;
BASALT_TEST_ON(Excursions,
               (std::vector{with_defaults(Memory::pinned), with_defaults(Memory::pageable)}));

TEST_P(Excursions, MiddlingHostArraysVisitTheGpu) {
  const Index n = 501;
  const Matrix a = random(n, n);
  const Matrix b = random(n, 2);
  for (const Index padding : {0, 3}) {
    const Outcome outcome = gesv(path().with_padding(padding), a, b);
    EXPECT_TRUE(used_a_gpu(outcome));
    expect_lu(precision(), a, outcome);
    expect_solution(precision(), a, b, outcome.b);
  }
}

TEST_P(Excursions, OtherTriangleStaysAsItIs) {
  const Matrix a = positive_definite_matrix(precision(), 501);
  check_potrf(path(), 'L', a);
  check_potrf(path().with_padding(0), 'U', a);
}

TEST_P(Excursions, ChosenLimitKeepsArraysWhereTheyLie) {
  EXPECT_FALSE(used_a_gpu(getrf(path().with("small", 600), random(501, 9))));
  EXPECT_TRUE(used_a_gpu(getrf(with_defaults(Memory::device).with("small", 600), random(9, 9))));
}

TEST_P(Excursions, TinyDeviceArraysVisitTheHost) {
  const Path on_device = with_defaults(Memory::device);
  EXPECT_FALSE(used_a_gpu(getrf(on_device, random(9, 9))));
  check_gesv(on_device, random(33, 33), random(33, 3));
  check_geinv(on_device, random(33, 33));
}

}  // namespace
}  // namespace basalt::unit
