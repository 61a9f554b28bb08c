// QR, LDL^H and the BLAS's routines as a program meets them: in C++, with bad arguments, cancelled,
// and with default settings.
#include <unistd.h>

#include <basalt/basalt.hpp>

#include "testing/unit/harness/harness.hpp"
#include "testing/unit/harness/others.hpp"

namespace basalt::unit {
namespace {

constexpr Precision wide = BASALT_COMPLEX_DOUBLE;

TEST(SavedFactorsInCpp, ComeFromLapacksAndFromAFile) {
  const Matrix a = random_matrix(wide, 9, 9);
  Matrix lu = a;
  std::vector<std::int64_t> ipiv(9);
  basalt::getrf(lu.view(), ipiv.data());
  const std::string path = testing::TempDir() + "factors-" + std::to_string(getpid());
  Lu<Scalar>::from_factors(lu.view(), ipiv.data()).save(path);
  EXPECT_THROW(Factors<float>::load(path), Error);
  const auto loaded = Factors<Scalar>::load(path);
  std::remove(path.c_str());

  Matrix x = a;
  loaded.solve(x.view());
  EXPECT_TRUE(is_near(wide, x, identity(9)));
  EXPECT_THROW(static_cast<void>(Ldl<Scalar>(loaded).inertia()), Error);
}

TEST(OtherRoutinesInCpp, QrAndLeastSquares) {
  const Matrix a = random_matrix(wide, 9, 4);
  Matrix factors = a;
  std::vector<Scalar> tau(4);
  basalt::geqrf(factors.view(), tau.data());
  Matrix r = a;
  apply_q(Side::left, Op::conjugate_transpose, factors.view(), tau.data(), r.view());
  EXPECT_TRUE(is_near(wide, r, triangle('U', factors)));
  form_q(factors.view(), 4, tau.data());
  Matrix rebuilt(9, 4);
  basalt::gemm(Op::none, Op::none, 1, factors.view(), top_left(r, 4, 4).view(), 0, rebuilt.view());
  EXPECT_TRUE(is_near(wide, rebuilt, a));
  basalt::trsm(Side::right, Uplo::upper, Op::none, Diag::non_unit, 1, top_left(r, 4, 4).view(),
               rebuilt.view());
  EXPECT_TRUE(is_near(wide, rebuilt, factors));

  const Matrix x = random_matrix(wide, 4, 2);
  Matrix b = product(a, x);
  basalt::gels(Op::none, Matrix(a).view(), b.view());
  EXPECT_TRUE(is_near(wide, top_left(b, 4, 2), x));
  EXPECT_THROW(basalt::gels(Op::none, Matrix(9, 4).view(), b.view()), PivotError);
  EXPECT_THROW(basalt::gemm(Op::none, Op::none, 1, a.view(), a.view(), 0, b.view()), Error);
}

TEST(OtherRoutinesInCpp, Ldl) {
  const Matrix a = kkt_matrix(wide, 6, 3, 1);
  const Ldl ldl(Symmetry::hermitian, Uplo::upper, a.view());
  EXPECT_EQ(ldl.inertia().positive, 6);
  EXPECT_EQ(ldl.inertia().negative, 3);
  EXPECT_LT(ldl.log_determinant().sign.real(), -0.99);
  EXPECT_GT(ldl.rcond(), 0);
  const Matrix b = random_matrix(wide, 9, 1);
  Matrix x = b;
  ldl.solve(x.view());
  EXPECT_LT(residual(wide, a, x, b), 1);
  Matrix again = b;
  solve_indefinite(Symmetry::hermitian, Uplo::lower, Matrix(a).view(), again.view());
  EXPECT_LT(residual(wide, a, again, b), 1);
}

TEST(OtherRoutines, BadArgumentsAreNamed) {
  std::array<double, 16> entries{};
  double* a = entries.data();
  const auto expect = [](Index result, Index position, const std::string& cause) {
    EXPECT_EQ(result, -position);
    EXPECT_NE(std::string(basalt_last_error()).find(cause), std::string::npos)
        << basalt_last_error();
  };
  expect(basalt_dgeqrf(3, 2, a, 3, nullptr), 5, "tau, is NULL");
  expect(basalt_dormqr('X', 'N', 3, 2, 1, a, 3, a, a, 3), 1, "'L' or 'R'");
  expect(basalt_dormqr('R', 'N', 3, 2, 3, a, 3, a, a, 3), 5, "at most order = 2");
  expect(basalt_dorgqr(2, 3, 1, a, 2, a), 2, "at most m = 2");
  expect(basalt_dgels('N', 2, 3, 1, a, 2, a, 2), 8, "at least rows = 3");
  expect(basalt_dsysv('L', 3, 1, a, 2, a, 3), 5, "lda");
  expect(basalt_dgemm('N', 'X', 1, 1, 1, 1, a, 1, a, 1, 0, a, 1), 2, "transb");
  expect(basalt_dgemm('T', 'N', 1, 1, 3, 1, a, 1, a, 3, 0, a, 1), 8, "lda");
  expect(basalt_zgemm('N', 'N', 1, 1, 1, nullptr, a, 1, a, 1, a, a, 1), 6, "alpha, is NULL");
  expect(basalt_dtrsm('R', 'L', 'N', 'N', 1, 3, 1, a, 1, a, 1), 9, "at least order = 3");
  EXPECT_EQ(entries, (std::array<double, 16>{}));
}

using OtherCalls = PathTest;
BASALT_TEST_ON(OtherCalls, (std::vector{make_path(Route::cores, BASALT_DOUBLE),
                                        make_path(Route::gpu_pageable, BASALT_DOUBLE)}));

TEST_P(OtherCalls, CanBeCancelled) {
  const Index n = 200;
  const auto cancel = [&](const auto& routine) {
    const Array a(path().storage(), random(n, n));
    const Array b(path().storage(), random(n, n));
    const Outcome outcome = call_with(path(), [&](basalt_options* options, basalt_report* report) {
      basalt_options_set_progress(
          options, [](double, void*) { return 1; }, nullptr);
      return routine(a.data(), b.data(), a.ld(), options, report);
    });
    EXPECT_EQ(outcome.info, BASALT_ERROR_CANCELLED);
  };
  cancel([&](double* a, double* b, Index ld, auto... rest) {
    return basalt_dgeqrf_ex(n, n, a, ld, b, rest...);
  });
  cancel([&](double* a, double* b, Index ld, auto... rest) {
    return basalt_dgels_ex('N', n, 5, 1, a, ld, b, ld, rest...);
  });
  cancel([&](double* a, double* b, Index ld, auto... rest) {
    return basalt_dsysv_ex('L', n, 1, a, ld, b, ld, rest...);
  });
  cancel([&](double* a, double* b, Index ld, auto... rest) {
    return basalt_dgemm_ex('N', 'T', n, n, n, 2, a, ld, a, ld, 0, b, ld, rest...);
  });
  check_other_routines(path(), 33);
}

using OtherInt8 = PathTest;
BASALT_TEST_ON(OtherInt8, (std::vector{make_path(Route::gpu_device, BASALT_DOUBLE),
                                       make_path(Route::gpu_pinned, BASALT_COMPLEX_FLOAT)}));

TEST_P(OtherInt8, TakeTheirShare) {
  const Path int8 = path().with("tile", 160).with("products", "int8");
  const Matrix a = mirrored('T', random(352, 352));
  const Outcome factors = geqrf(int8, a);
  expect_qr(path().with("tile", 160), a, factors);
  EXPECT_GT(factors.report.int8_share, 0);
  const Matrix b = random(352, 16);
  const Outcome solved = sysv(int8, 'T', 'U', a, b);
  EXPECT_LT(residual(precision(), a, solved.b, b), 1);
  EXPECT_GT(solved.report.int8_share, 0);
  const Outcome multiplied = gemm(int8, 'N', 'N', 1, a, b, 0, b);
  EXPECT_TRUE(is_near(precision(), multiplied.b, product(a, b)));
  EXPECT_GT(multiplied.report.int8_share, 0);
}

using OtherDefaults = PathTest;
BASALT_TEST_ON(OtherDefaults, marked_large({make_path(Route::gpu_device, BASALT_COMPLEX_DOUBLE),
                                            make_path(Route::gpu_pinned, BASALT_COMPLEX_FLOAT),
                                            make_path(Route::gpu_pageable, BASALT_DOUBLE)}));

TEST_P(OtherDefaults, LargeAndIllConditioned) {
  const Path defaults = path().without("tile");
  check_other_routines(defaults, 1300);
  check_qr(defaults, tall_matrix(precision(), 40000, 70, 1e30));
  check_gels(defaults, 'N', random(300000, 120), 1);
}

}  // namespace
}  // namespace basalt::unit
