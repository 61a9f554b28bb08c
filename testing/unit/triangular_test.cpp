// Triangular solves. The harness fills what must not be read with NaN.
#include <limits>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

void check_every_form(const Path& path, Index n, Index right_sides) {
  const Matrix b = random_matrix(path.precision, n, right_sides);
  for (const char uplo : {'L', 'U'}) {
    const Matrix a = triangular_matrix(path.precision, uplo, n);
    for (const char trans : {'N', 'T', 'C'}) {
      for (const char diag : {'N', 'U'}) check_trtrs(path, uplo, trans, diag, a, b);
    }
  }
}

using Triangular = PathTest;
BASALT_TEST_ON_EVERY_PATH(Triangular);

TEST_P(Triangular, EveryForm) {
  check_every_form(path(), 1, 1);
  check_every_form(path(), 37, 1);
  check_every_form(path(), 20, 35);
}

TEST_P(Triangular, TallTiles) { check_every_form(path().with("tile", "24x8"), 53, 3); }

TEST_P(Triangular, WideTiles) { check_every_form(path().with("tile", 130), 171, 2); }

TEST_P(Triangular, TakesLowerCaseLetters) {
  check_trtrs(path(), 'u', 'c', 'u', triangular_matrix(precision(), 'U', 20), random(20, 2));
  check_trtrs(path(), 'l', 't', 'n', triangular_matrix(precision(), 'L', 20), random(20, 2));
}

TEST_P(Triangular, EmptyProblemIsASuccess) {
  EXPECT_EQ(trtrs(path(), 'L', 'N', 'N', Matrix(0, 0), Matrix(0, 2)).info, 0);
  EXPECT_EQ(trtrs(path(), 'U', 'T', 'N', identity(4), Matrix(4, 0)).info, 0);
}

TEST_P(Triangular, FirstZeroOnTheDiagonalIsReportedAndTheRightSideLeft) {
  const Matrix b = random(50, 3);
  for (const char uplo : {'L', 'U'}) {
    Matrix a = triangular_matrix(precision(), uplo, 50);
    a(20, 20) = a(49, 49) = 0;
    for (const char trans : {'N', 'C'}) {
      const Outcome outcome = trtrs(path(), uplo, trans, 'N', a, b);
      EXPECT_EQ(outcome.info, 21);
      EXPECT_TRUE(same_entries(outcome.b, b));
    }
  }
}

// The inverse of this triangle has huge entries, so multiplying by it is no way to solve.
TEST_P(Triangular, IllConditioned) {
  const Index n = 200;
  Matrix l = identity(n);
  for (Index j = 0; j < n; ++j) {
    for (Index i = j + 1; i < n; ++i) l(i, j) = -0.125;
  }
  for (const char trans : {'N', 'T'}) {
    const Matrix b = rounded(precision(), product(transposed(trans, l), random(n, 2)));
    check_trtrs(path().with("tile", 128), 'L', trans, 'N', l, b);
  }
}

TEST_P(Triangular, NanIsReported) {
  Matrix a = triangular_matrix(precision(), 'L', 35);
  a(34, 20) = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(trtrs(path(), 'L', 'N', 'N', a, random(35, 2)).info, BASALT_ERROR_NOT_FINITE);
}

}  // namespace
}  // namespace basalt::unit
