// Matrices from applications: every Matrix Market file in the folder BASALT_TEST_MATRICES.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <vector>

#include "harness/accuracy.hpp"
#include "harness/harness.hpp"
#include "harness/int8.hpp"
#include "interfaces/cli/files/matrix_file.hpp"

namespace basalt::unit {
namespace {

namespace fs = std::filesystem;

constexpr Index largest_modest_order = 700;

fs::path folder() {
  const char* named = std::getenv("BASALT_TEST_MATRICES");
  return named != nullptr ? named : BASALT_DEFAULT_TEST_MATRICES;
}

// Whether a singular matrix meets an exact zero pivot depends on the BLAS's rounding. Scaling the
// rows tells it from one that is only badly scaled.
bool is_singular(Matrix a, Precision precision) {
  for (Index row = 0; row < a.rows(); ++row) {
    double largest = 0;
    for (Index column = 0; column < a.columns(); ++column)
      largest = std::max(largest, std::abs(a(row, column)));
    if (largest == 0) return true;
    for (Index column = 0; column < a.columns(); ++column) a(row, column) /= largest;
  }
  return lapack_rcond(precision, a) < epsilon(precision);
}

void check_solve(const Path& path, const Matrix& a) {
  const Matrix ones = filled(a.rows(), 1, 1);
  check_gesv(path, a, rounded(path.precision, product(a, ones)));
  if (a.rows() > largest_modest_order) return;
  check_getrs(path, 'C', a, random_matrix(path.precision, a.rows(), 2));
}

void check_inverse(const Path& path, const Matrix& a) {
  check_geinv(path, a);
  if (a == transposed('C', a) && lapack_potrf(path.precision, 'L', a).info == 0) {
    check_posv(path, 'U', a, random_matrix(path.precision, a.rows(), 1));
    check_poinv(path, 'L', a);
  }
}

void check_rcond(const Path& path, const Matrix& a) {
  const double expected = lapack_rcond(path.precision, a);
  const Accuracy accuracy = getrf(path.with("rcond", 1), a).report.accuracy;
  const bool is_tiny = expected < epsilon(path.precision);
  EXPECT_TRUE(is_tiny || !accuracy.is_nearly_singular);
  // Far below float's eps, both estimates are of rounding errors.
  if (is_single(path.precision) && is_tiny) return;
  EXPECT_TRUE(within_a_factor(accuracy.rcond, expected, 10));
}

void check_refined_solves(const Path& path, const Matrix& a) {
  check_rcond(path, a);
  if (is_single(path.precision)) return;
  const Matrix b = product(a, filled(a.rows(), 1, 1));
  EXPECT_LE(stopping_test_ratio(a, b, solve_mixed(path, {}, a, b).b), 1);
  EXPECT_LT(solve_expert(path, {}, a, b).report.accuracy.backward_errors.at(0), 1e-14);
}

class SharedMatrices : public PathTest {
 protected:
  void SetUp() override {
    PathTest::SetUp();
    if (!fs::is_directory(folder())) GTEST_SKIP() << folder() << " is absent";
  }

  // Checks each nonsingular matrix whose field is the precision's, with each tile size.
  static void check_files(bool modest, void (*check)(const Path&, const Matrix&),
                          const std::vector<const char*>& tiles) {
    int checked = 0;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder()), {})) {
      if (file.extension() != ".mtx") continue;
      SCOPED_TRACE(file.filename());
      files::MatrixReader reader(file);
      const files::Header header = reader.header();
      if (header.is_complex != is_complex(precision())) continue;
      if ((header.rows <= largest_modest_order) != modest) continue;
      Matrix a(header.rows, header.columns);
      reader.read(a.view());
      a = rounded(precision(), a);
      if (is_singular(a, header.is_complex ? BASALT_COMPLEX_DOUBLE : BASALT_DOUBLE) ||
          lapack_getrf(precision(), a).info != 0)
        continue;
      // Some are regular in double precision only.
      const bool is_doubtful = is_single(precision()) && is_singular(a, precision());
      for (const char* tile : tiles)
        check((is_doubtful ? path().with("rcond", 0) : path()).with("tile", tile), a);
      ++checked;
    }
    EXPECT_GT(checked, 0);
  }
};

BASALT_TEST_ON_EVERY_PATH(SharedMatrices);

TEST_P(SharedMatrices, Solve) { check_files(true, check_solve, {"192x96"}); }

TEST_P(SharedMatrices, InverseAndCholesky) {
  check_files(true, check_inverse,
              path().graph ? std::vector{"160x40", "256"} : std::vector{"256"});
}

TEST_P(SharedMatrices, RcondAndRefinement) { check_files(true, check_refined_solves, {"192x96"}); }

using LargeSharedMatrices = SharedMatrices;
BASALT_TEST_ON(LargeSharedMatrices,
               marked_large({make_path(Route::cores, BASALT_DOUBLE),
                             make_path(Route::cores, BASALT_COMPLEX_DOUBLE),
                             make_path(Route::gpu_device, BASALT_DOUBLE),
                             make_path(Route::gpu_pageable, BASALT_COMPLEX_DOUBLE)}));

TEST_P(LargeSharedMatrices, Solve) { check_files(false, check_solve, {"1024x256"}); }

TEST_P(LargeSharedMatrices, Rcond) { check_files(false, check_rcond, {"1024x256"}); }

TEST_P(LargeSharedMatrices, InverseAndCholesky) { check_files(false, check_inverse, {"1024x512"}); }

using Int8SharedMatrices = SharedMatrices;
BASALT_TEST_ON(Int8SharedMatrices,
               marked_large({make_path(Route::gpu_device, BASALT_DOUBLE),
                             make_path(Route::gpu_device, BASALT_COMPLEX_DOUBLE)}));

TEST_P(Int8SharedMatrices, AreSolvedAsAccuratelyAsNatively) {
  const auto check = [](const Path& each, const Matrix& a) { check_int8_beside_native(each, a); };
  for (const bool modest : {true, false}) check_files(modest, check, {"128"});
}

}  // namespace
}  // namespace basalt::unit
