// LU factorization: shapes, tiles and pivoting.
#include <utility>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

using Getrf = PathTest;
BASALT_TEST_ON_EVERY_PATH(Getrf);

TEST_P(Getrf, Square) {
  for (const Index n : {1, 2, 3, 15, 16, 17, 48, 75}) check_getrf(path(), random(n, n));
}

TEST_P(Getrf, Tall) {
  check_getrf(path(), random(83, 37));
  check_getrf(path(), random(64, 16));
  check_getrf(path(), random(70, 5));
}

TEST_P(Getrf, Wide) {
  check_getrf(path(), random(37, 83));
  check_getrf(path(), random(16, 64));
  check_getrf(path(), random(5, 70));
}

// The cores' updates then cover several tiles each way, and fewer as the matrix shrinks.
TEST_P(Getrf, ManyBlockColumns) {
  if (path().gpu) GTEST_SKIP() << "GPUs' tasks keep their size";
  for (const auto& [m, n] : {std::pair{131, 131}, {70, 131}, {131, 90}})
    check_getrf(path().with("tile", "8x4"), random(m, n));
}

TEST_P(Getrf, OneRow) { check_getrf(path(), random(1, 40)); }

TEST_P(Getrf, OneColumn) { check_getrf(path(), random(40, 1)); }

TEST_P(Getrf, EmptyMatrixIsASuccess) {
  for (const auto& [m, n] : {std::pair{0, 0}, {0, 7}, {7, 0}}) {
    const Outcome outcome = getrf(path(), Matrix(m, n));
    EXPECT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_EQ(outcome.report.tasks, 0);
  }
}

TEST_P(Getrf, AnyLeadingDimension) {
  for (const Index padding : {0, 1, 29}) check_getrf(path().with_padding(padding), random(35, 41));
}

// The kernels work in blocks of 32 and 128 columns.
TEST_P(Getrf, OrdersAroundTheInnerBlocks) {
  for (const Index n : {31, 32, 33, 127, 128, 129}) {
    check_getrf(path().with("tile", 256), random(n, n));
  }
}

TEST_P(Getrf, SeveralWideTiles) { check_getrf(path().with("tile", "320x160"), random(401, 401)); }

// A permuted matrix with dominant columns leaves rounding no say in the choice of pivots.
TEST_P(Getrf, PivotsAreExactlyLapacks) {
  const Index n = 70;
  Matrix a = random(n, n);
  for (Index j = 0; j < n; ++j) a((29 * j + 13) % n, j) = 4.0 * n;
  const Outcome outcome = getrf(path(), a);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  EXPECT_EQ(outcome.pivots, lapack_getrf(precision(), a).pivots);
}

TEST_P(Getrf, FirstOfEqualCandidatesIsThePivot) {
  const Index m = 300;
  for (const Index first : {0, 5, 16, 33, 260}) {
    Matrix a(m, 2);
    for (Index i = 0; i < m; ++i) {
      a(i, 0) = i < first ? 1 : (i % 2 == 0 ? 2 : -2);
      a(i, 1) = static_cast<double>(i);
    }
    const Outcome outcome = getrf(path(), a);
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_EQ(outcome.pivots[0], first + 1);
  }
}

// Every step is a tie between all the rows that remain.
TEST_P(Getrf, TiesInEveryStepExchangeNoRows) {
  const Index n = 40;
  Matrix a = identity(n);
  for (Index j = 0; j < n; ++j) {
    for (Index i = j + 1; i < n; ++i) a(i, j) = -1;
  }
  const Outcome outcome = getrf(path(), a);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  EXPECT_EQ(outcome.pivots, no_exchanges(n));
  EXPECT_TRUE(same_entries(outcome.a, a));
}

using ComplexGetrf = PathTest;
BASALT_TEST_ON(ComplexGetrf, complex_only(every_path()));

TEST_P(ComplexGetrf, CandidatesCompareBySumOfParts) {
  Matrix a(40, 1);
  a(2, 0) = 5;        // the largest modulus
  a(21, 0) = {3, 3};  // the largest sum of parts
  a(38, 0) = {-2, 4};
  const Outcome outcome = getrf(path(), a);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  EXPECT_EQ(outcome.pivots[0], 22);
}

using GetrfTiles = PathTest;
BASALT_TEST_ON_GRAPHS(GetrfTiles);

TEST_P(GetrfTiles, OfOneEntry) {
  for (const auto& [m, n] : {std::pair{7, 7}, {8, 4}, {4, 8}}) {
    check_getrf(path().with("tile", 1), random(m, n));
  }
}

TEST_P(GetrfTiles, Ragged) {
  for (const char* tile : {"7", "13", "49"}) check_getrf(path().with("tile", tile), random(50, 50));
}

TEST_P(GetrfTiles, Tall) {
  check_getrf(path().with("tile", "4x1"), random(10, 10));
  for (const auto& [m, n] : {std::pair{67, 67}, {90, 43}, {43, 90}}) {
    check_getrf(path().with("tile", "24x8"), random(m, n));
    check_getrf(path().with("tile", "1100x11"), random(m, n));
  }
}

TEST_P(GetrfTiles, LargerThanTheMatrix) {
  check_getrf(path().with("tile", 100000), random(45, 45));
  check_getrf(path().with("tile", "4096x1024"), random(20, 45));
}

TEST_P(GetrfTiles, WidthsAroundTheInnerBlocks) {
  for (const Index width : {31, 32, 33, 127, 128, 129}) {
    check_getrf(path().with("tile", width), random(width + 45, width + 40));
  }
}

TEST_P(GetrfTiles, ChosenByTheLibrary) { check_getrf(path().without("tile"), random(300, 300)); }

}  // namespace
}  // namespace basalt::unit
