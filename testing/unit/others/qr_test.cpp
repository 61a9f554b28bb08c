// QR, and products with its Q.
#include "testing/unit/harness/harness.hpp"
#include "testing/unit/harness/others.hpp"

namespace basalt::unit {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

using Qr = PathTest;
BASALT_TEST_ON_EVERY_PATH(Qr);

TEST_P(Qr, GivesLapacksReflectors) {
  for (const auto& [m, n] : {std::pair{1, 1}, {37, 37}, {70, 21}, {21, 45}, {5, 1}, {1, 5}})
    expect_lapacks_reflectors(path(), random(m, n));
}

// These panels are wide and tall enough to go through A^H A.
TEST_P(Qr, WidePanelsGiveLapacksReflectorsToo) {
  expect_lapacks_reflectors(path().with("tile", "144x72"), random(680, 75));
  expect_lapacks_reflectors(path().with("tile", 40), random(40, 40));
}

TEST_P(Qr, IllConditionedPanels) {
  for (const double condition : {30.0, 1 / std::sqrt(epsilon(precision())), 1e30}) {
    SCOPED_TRACE(condition);
    check_qr(path().with("tile", "80x40"), tall_matrix(precision(), 370, 42, condition));
  }
}

TEST_P(Qr, ColumnsNearTheEndsOfTheRange) {
  const double huge = is_single(precision()) ? 0x1p110 : 0x1p1000;
  for (const double size : {huge, 1 / huge}) {
    const Matrix a = random(190, 20);
    Outcome outcome = geqrf(path().with("tile", 20), scaled(a, size));
    for (Index j = 0; j < a.columns(); ++j) {
      for (Index i = 0; i <= j; ++i) outcome.a(i, j) /= size;
    }
    expect_qr(path(), a, outcome);
  }
}

TEST_P(Qr, ATriangleNeedsNoReflectors) {
  Matrix a = triangle('U', random(200, 20));
  for (Index j = 0; j < a.columns(); ++j) a(j, j) = a(j, j).real();
  const Outcome outcome = geqrf(path().with("tile", 20), a);
  EXPECT_TRUE(same_entries(outcome.a, a));
  EXPECT_TRUE(same_entries(outcome.b, Matrix(20, 1)));
}

TEST_P(Qr, NanAndInfAreReported) {
  for (const double bad : {not_a_number, std::numeric_limits<double>::infinity()}) {
    for (const auto& [i, j] : {std::pair{0, 24}, {29, 0}, {29, 24}}) {
      Matrix a = random(30, 25);
      a(i, j) = bad;
      EXPECT_EQ(geqrf(path(), a).info, BASALT_ERROR_NOT_FINITE);
      EXPECT_EQ(geqrf(path(), transposed('T', a)).info, BASALT_ERROR_NOT_FINITE);
    }
  }
}

TEST_P(Qr, MultipliesByQFromEitherSide) {
  const Outcome factors = geqrf(path(), random(35, 19));
  const Matrix q = orgqr(path(), factors, 35).a;
  EXPECT_TRUE(is_near(precision(), product(transposed('C', q), q), identity(35)));
  for (const char trans : {'N', 'T', 'C'}) {
    const Matrix c = random(35, trans == 'T' ? 1 : 18);
    const Matrix turned = transposed('T', c);
    EXPECT_TRUE(is_near(precision(), ormqr(path(), 'L', trans, factors, c).b,
                        product(transposed(trans, q), c)));
    EXPECT_TRUE(is_near(precision(), ormqr(path(), 'R', trans, factors, turned).b,
                        product(turned, transposed(trans, q))));
  }
}

TEST_P(Qr, NoReflectorsMakeTheIdentity) {
  const Outcome none{.a = random(20, 0), .b = Matrix(0, 1)};
  EXPECT_TRUE(same_entries(orgqr(path(), none, 20).a, identity(20)));
}

using LeastSquares = PathTest;
BASALT_TEST_ON_EVERY_PATH(LeastSquares);

TEST_P(LeastSquares, EveryForm) {
  for (const char trans : {'N', 'T', 'C'}) {
    check_gels(path(), trans, random(45, 19), trans == 'T' ? 18 : 1);
    check_gels(path(), trans, random(19, 45), trans == 'N' ? 18 : 1);
  }
  check_gels(path(), 'N', random(20, 20), 2);
}

TEST_P(LeastSquares, VeryTall) {
  check_gels(path().with("tile", "48x4"), 'N', random(293, 6), 5);
  check_gels(path(), 'C', random(3, 100), 1);
}

// The normal equations would lose every digit.
TEST_P(LeastSquares, IllConditioned) {
  const double condition = 2 / std::sqrt(epsilon(precision()));
  const Matrix a = tall_matrix(precision(), 60, 20, condition);
  const Matrix x = random(20, 1);
  const Outcome outcome = gels(path(), 'N', a, rounded(precision(), product(a, x)));
  EXPECT_EQ(outcome.info, 0);
  EXPECT_TRUE(is_near(precision(), top_left(outcome.b, 20, 1), x, condition));
}

TEST_P(LeastSquares, RankDeficiencyIsNamed) {
  Matrix a = random(50, 20);
  for (Index i = 0; i < 50; ++i) a(i, 17) = a(i, 3) - a(i, 9);
  a = rounded(precision(), a);
  for (const Matrix& given : {a, transposed('T', a)}) {
    const Outcome outcome = gels(path(), 'N', given, random(50, 1));
    EXPECT_EQ(outcome.info, 21);
    EXPECT_NE(outcome.message.find("rank deficient"), std::string::npos) << outcome.message;
  }
  for (Index i = 0; i < 50; ++i) a(i, 17) = 0;
  EXPECT_EQ(gels(path(), 'N', a, random(50, 1)).info, 18);
}

TEST_P(LeastSquares, UnitsOfTheColumnsDoNotMatter) {
  Matrix a = random(50, 20);
  for (Index i = 0; i < 50; ++i) a(i, 4) *= 0x1p-60;
  EXPECT_EQ(gels(path(), 'N', a, random(50, 1)).info, 0);
}

TEST_P(LeastSquares, NanIsReported) {
  Matrix b = random(40, 2);
  b(39, 1) = not_a_number;
  EXPECT_EQ(gels(path(), 'N', random(40, 20), b).info, BASALT_ERROR_NOT_FINITE);
  EXPECT_EQ(gels(path(), 'N', b, random(40, 1)).info, BASALT_ERROR_NOT_FINITE);
}

TEST_P(LeastSquares, NoEquationsGiveZero) {
  EXPECT_TRUE(same_entries(gels(path(), 'N', Matrix(0, 7), random(7, 2)).b, Matrix(7, 2)));
}

}  // namespace
}  // namespace basalt::unit
