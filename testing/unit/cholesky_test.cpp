// Positive definite matrices. The harness fills the other triangle with NaN, and checks that it
// is still there afterwards.
#include <cmath>
#include <limits>
#include <string>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

constexpr Index nb = default_tile;

void check_family(const Path& path, Index n, Index right_sides) {
  const Matrix a = positive_definite_matrix(path.precision, n);
  const Matrix b = random_matrix(path.precision, n, right_sides);
  for (const char uplo : {'L', 'U'}) {
    check_potrf(path, uplo, a);
    check_potrs(path, uplo, a, b);
    check_posv(path, uplo, a, b);
    check_potri(path, uplo, a);
    check_poinv(path, uplo, a);
  }
}

using PositiveDefinite = PathTest;
BASALT_TEST_ON_EVERY_PATH(PositiveDefinite);

TEST_P(PositiveDefinite, Random) {
  for (const Index n : {1, 16, 17, 53}) check_family(path(), n, 2);
}

TEST_P(PositiveDefinite, MoreRightSidesThanRows) { check_family(path(), 21, 50); }

TEST_P(PositiveDefinite, AnyLeadingDimension) {
  for (const Index padding : {0, 23}) {
    check_posv(path().with_padding(padding), 'U', positive_definite_matrix(precision(), 73),
               random(73, 2));
  }
}

TEST_P(PositiveDefinite, OrdersAroundTheInnerBlocks) {
  for (const Index n : {31, 33, 127, 129}) check_family(path().with("tile", 256), n, 1);
}

TEST_P(PositiveDefinite, TakesLowerCaseLetters) {
  const Matrix a = positive_definite_matrix(precision(), 20);
  for (const char uplo : {'l', 'u'}) check_posv(path(), uplo, a, random(20, 1));
}

TEST_P(PositiveDefinite, IllConditioned) {
  const Index n = 150;
  const Matrix root = conditioned_matrix(precision(), n, std::sqrt(0.001 / epsilon(precision())));
  const Matrix a = hermitian('L', rounded(precision(), product(root, transposed('C', root))));
  for (const char uplo : {'L', 'U'}) {
    check_posv(path().with("tile", 64), uplo, a, rounded(precision(), product(a, random(n, 2))));
    check_poinv(path().with("tile", 64), uplo, a);
  }
}

TEST_P(PositiveDefinite, EmptyProblemIsASuccess) {
  const Matrix empty(0, 0);
  EXPECT_EQ(potrf(path(), 'L', empty).info, 0);
  EXPECT_EQ(potri(path(), 'U', empty).info, 0);
  EXPECT_EQ(poinv(path(), 'L', empty).info, 0);
  EXPECT_EQ(posv(path(), 'U', empty, Matrix(0, 2)).info, 0);
  EXPECT_EQ(potrs(path(), 'L', identity(4), Matrix(4, 0)).info, 0);
}

TEST_P(PositiveDefinite, PosvWithNoRightSideStillFactors) {
  const Matrix a = positive_definite_matrix(precision(), 40);
  expect_cholesky(precision(), 'L', a, posv(path(), 'L', a, Matrix(40, 0)));
}

TEST_P(PositiveDefinite, IdentityPlusOnes) {
  const Index n = 3 * nb + 1;
  const double tolerance = 4 * n * epsilon(precision());
  for (const char uplo : {'L', 'U'}) {
    const Matrix factor = potrf(path(), uplo, identity_plus(n, 1)).a;
    for (Index k = 1; k <= n; ++k) {
      EXPECT_NEAR(factor(k - 1, k - 1).real(), std::sqrt(1 + 1.0 / k), tolerance);
    }
    EXPECT_TRUE(near(hermitian(uplo, poinv(path(), uplo, identity_plus(n, 1)).a),
                     identity_plus(n, -1.0 / (n + 1)), tolerance));
  }
}

TEST_P(PositiveDefinite, IndefiniteTwoByTwo) {
  for (const char uplo : {'L', 'U'}) {
    EXPECT_EQ(potrf(path(), uplo, from_rows({{1, 2}, {2, 1}})).info, 2);
  }
}

TEST_P(PositiveDefinite, NanOnTheDiagonalIsABadPivot) {
  Matrix a = identity(3 * nb + 1);
  a(nb, nb) = std::numeric_limits<double>::quiet_NaN();
  for (const char uplo : {'L', 'U'}) EXPECT_EQ(potrf(path(), uplo, a).info, nb + 1);
}

TEST_P(PositiveDefinite, InfOnTheDiagonalIsReported) {
  Matrix a = identity(2 * nb + 1);
  a(2 * nb, 2 * nb) = std::numeric_limits<double>::infinity();
  for (const char uplo : {'L', 'U'})
    EXPECT_EQ(potrf(path(), uplo, a).info, BASALT_ERROR_NOT_FINITE);
}

TEST_P(PositiveDefinite, FirstBadPivotIsReportedAndTheRightSideLeft) {
  const Index n = 3 * nb + 1;
  const Matrix b = random(n, 19);
  for (const Index k : {Index{1}, nb, nb + 1, n}) {
    Matrix a = positive_definite_matrix(precision(), n);
    a(k - 1, k - 1) = a(n - 1, n - 1) = -1;
    for (const char uplo : {'L', 'U'}) {
      EXPECT_EQ(potrf(path(), uplo, a).info, k);
      EXPECT_EQ(poinv(path(), uplo, a).info, k);
      const Outcome outcome = posv(path(), uplo, a, b);
      EXPECT_EQ(outcome.info, k);
      EXPECT_TRUE(mentions(outcome.message, {std::to_string(k), "positive definite"}));
      EXPECT_TRUE(same_entries(outcome.b, b));
    }
  }
  check_posv(path(), 'L', positive_definite_matrix(precision(), n), b);
}

TEST_P(PositiveDefinite, PotriLeavesASingularFactorAsItWas) {
  const Index n = 3 * nb + 1;
  for (const char uplo : {'L', 'U'}) {
    Matrix factor = lapack_potrf(precision(), uplo, positive_definite_matrix(precision(), n)).a;
    factor(nb, nb) = 0;
    const Outcome outcome = potri(path(), uplo, factor);
    EXPECT_EQ(outcome.info, nb + 1);
    EXPECT_TRUE(same_entries(outcome.a, triangle(uplo, factor)));
  }
}

TEST_P(PositiveDefinite, NanInTheRightSideIsReported) {
  Matrix b = random(35, 2);
  b(20, 1) = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(posv(path(), 'L', identity(35), b).info, BASALT_ERROR_NOT_FINITE);
  EXPECT_EQ(potrs(path(), 'U', identity(35), b).info, BASALT_ERROR_NOT_FINITE);
}

using PositiveDefiniteTiles = PathTest;
BASALT_TEST_ON_GRAPHS(PositiveDefiniteTiles);

TEST_P(PositiveDefiniteTiles, OfOneEntry) { check_family(path().with("tile", 1), 4, 2); }

TEST_P(PositiveDefiniteTiles, Tall) { check_family(path().with("tile", "24x8"), 59, 3); }

TEST_P(PositiveDefiniteTiles, LargerThanTheMatrix) {
  check_family(path().with("tile", 100000), 45, 3);
}

TEST_P(PositiveDefiniteTiles, Wide) { check_family(path().with("tile", "260x130"), 281, 3); }

TEST_P(PositiveDefiniteTiles, ChosenByTheLibrary) { check_family(path().without("tile"), 200, 3); }

}  // namespace
}  // namespace basalt::unit
