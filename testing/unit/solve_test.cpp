// Solves by LU: getrs and gesv.
#include <complex>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

using Solve = PathTest;
BASALT_TEST_ON_EVERY_PATH(Solve);

TEST_P(Solve, GetrsWithLapacksFactors) {
  for (const char trans : {'N', 'T', 'C'}) {
    check_getrs(path(), trans, random(1, 1), random(1, 1));
    check_getrs(path(), trans, random(32, 32), random(32, 1));
    check_getrs(path(), trans, random(53, 53), random(53, 3));
  }
}

TEST_P(Solve, GetrsTakesLowerCaseLetters) {
  for (const char trans : {'n', 't', 'c'})
    check_getrs(path(), trans, random(20, 20), random(20, 2));
}

TEST_P(Solve, Gesv) {
  for (const Index n : {1, 2, 16, 17, 75}) check_gesv(path(), random(n, n), random(n, 2));
}

TEST_P(Solve, MoreRightSidesThanRows) {
  check_gesv(path(), random(37, 37), random(37, 70));
  for (const char trans : {'N', 'C'}) check_getrs(path(), trans, random(37, 37), random(37, 70));
}

TEST_P(Solve, AnyLeadingDimension) {
  for (const Index padding : {0, 23}) {
    check_gesv(path().with_padding(padding), random(73, 73), random(73, 2));
  }
}

TEST_P(Solve, OrdersAroundTheInnerBlocks) {
  for (const Index n : {31, 33, 127, 129}) {
    check_gesv(path().with("tile", 256), random(n, n), random(n, 1));
    check_getrs(path().with("tile", 256), 'C', random(n, n), random(n, 5));
  }
}

TEST_P(Solve, IllConditioned) {
  const Index n = 90;
  for (const double condition : {1e3, 0.01 / epsilon(precision())}) {
    const Matrix a = conditioned_matrix(precision(), n, condition);
    check_gesv(path(), a, random(n, 2));
    check_gesv(path(), a, rounded(precision(), product(a, random(n, 2))));
  }
}

TEST_P(Solve, EmptySystemIsASuccess) {
  EXPECT_EQ(gesv(path(), Matrix(0, 0), Matrix(0, 3)).info, 0);
  EXPECT_EQ(getrs(path(), 'N', Matrix(0, 0), {}, Matrix(0, 3)).info, 0);
  EXPECT_EQ(getrs(path(), 'T', identity(5), no_exchanges(5), Matrix(5, 0)).info, 0);
}

TEST_P(Solve, GesvWithNoRightSideStillFactors) {
  const Matrix a = random(40, 40);
  expect_lu(precision(), a, gesv(path(), a, Matrix(40, 0)));
}

TEST_P(Solve, SingularMatrixIsFactoredAndLeavesTheRightSide) {
  for (const Index zero_column : {0, 20, 49}) {
    Matrix a = random(50, 50);
    for (Index i = 0; i < a.rows(); ++i) a(i, zero_column) = 0;
    const Matrix b = random(50, 19);
    const Outcome outcome = gesv(path(), a, b);
    EXPECT_EQ(outcome.info, zero_column + 1);
    EXPECT_TRUE(mentions(outcome.message, {std::to_string(zero_column + 1)}));
    EXPECT_TRUE(same_entries(outcome.b, b));
    expect_lu(precision(), a, outcome, zero_column + 1);
  }
}

using ComplexSolve = PathTest;
BASALT_TEST_ON(ComplexSolve, complex_only(every_path()));

TEST_P(ComplexSolve, TransposeDiffersFromConjugateTranspose) {
  const Scalar i(0, 1);
  EXPECT_EQ(getrs(path(), 'T', from_rows({{i}}), {1}, from_rows({{1}})).b(0, 0), -i);
  EXPECT_EQ(getrs(path(), 'C', from_rows({{i}}), {1}, from_rows({{1}})).b(0, 0), i);
}

using SolveTiles = PathTest;
BASALT_TEST_ON_GRAPHS(SolveTiles);

void check_solves(const Path& path, Index n, Index right_sides) {
  const Matrix a = random_matrix(path.precision, n, n);
  const Matrix b = random_matrix(path.precision, n, right_sides, 2);
  check_gesv(path, a, b);
  for (const char trans : {'N', 'T', 'C'}) check_getrs(path, trans, a, b);
}

TEST_P(SolveTiles, OfOneEntry) { check_solves(path().with("tile", 1), 5, 2); }

TEST_P(SolveTiles, Tall) { check_solves(path().with("tile", "24x8"), 59, 10); }

TEST_P(SolveTiles, LargerThanTheMatrix) { check_solves(path().with("tile", 100000), 45, 3); }

TEST_P(SolveTiles, Wide) { check_solves(path().with("tile", "260x130"), 301, 3); }

TEST_P(SolveTiles, ChosenByTheLibrary) { check_solves(path().without("tile"), 200, 3); }

using MixedMemory = PathTest;
BASALT_TEST_ON(MixedMemory, gpu_only(every_path()));

TEST_P(MixedMemory, RightSideLiesElsewhere) {
  for (const Memory memory : {Memory::pageable, Memory::pinned, Memory::device}) {
    if (memory == path().memory) continue;
    Path mixed = path();
    mixed.right_side_memory = memory;
    mixed.graph = true;  // However small the matrices, tasks bring them together.
    mixed.gpu_must_compute = path().graph;
    check_gesv(mixed, random(45, 45), random(45, 3));
    check_getrs(mixed, 'T', random(45, 45), random(45, 3));
  }
}

}  // namespace
}  // namespace basalt::unit
