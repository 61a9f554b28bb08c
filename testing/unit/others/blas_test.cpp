// gemm and trsm.
#include "testing/unit/harness/harness.hpp"
#include "testing/unit/harness/others.hpp"

namespace basalt::unit {
namespace {

using Blas = PathTest;
BASALT_TEST_ON_EVERY_PATH(Blas);

TEST_P(Blas, EveryFormOfTheProduct) {
  for (const char first : {'N', 'T', 'C'}) {
    for (const char second : {'N', 'T', 'C'})
      check_gemm(path(), first, second, {19, second == 'T' ? 1 : 35, 21},
                 first == second ? Scalar(0.5, -2) : -1, {3, 1});
  }
}

TEST_P(Blas, ZeroFactorsHideTheirMatrices) {
  const Matrix a = random(20, 20);
  const Matrix spoiled = filled(20, 20, std::nan(""));
  EXPECT_TRUE(is_near(precision(), gemm(path(), 'N', 'N', 1, a, a, 0, spoiled).b, product(a, a)));
  EXPECT_TRUE(same_entries(gemm(path(), 'N', 'N', 0, spoiled, spoiled, 2, a).b, scaled(a, 2)));
  EXPECT_TRUE(same_entries(gemm(path(), 'N', 'N', 1, Matrix(20, 0), Matrix(0, 20), 0, a).b,
                           Matrix(20, 20)));
  EXPECT_EQ(gemm(path(), 'N', 'N', 1, a, spoiled, 0, a).info, BASALT_ERROR_NOT_FINITE);
}

TEST_P(Blas, EveryFormOfTheTriangularSolve) {
  const Scalar alpha = is_complex(precision()) ? Scalar(2, 1) : 2;
  for (const char uplo : {'L', 'U'}) {
    const Matrix a = triangular_matrix(precision(), uplo, 21);
    for (const char trans : {'N', 'T', 'C'}) {
      const char diag = trans == 'T' ? 'U' : 'N';
      const Matrix t = transposed(trans, triangle(uplo, a, diag));
      const Matrix b = random(21, 18);
      const Matrix turned = transposed('T', b);
      EXPECT_TRUE(is_near(precision(),
                          product(t, trsm(path(), 'L', uplo, trans, diag, alpha, a, b).b),
                          combined(alpha, b, 0, b)));
      EXPECT_TRUE(is_near(precision(),
                          product(trsm(path(), 'R', uplo, trans, diag, alpha, a, turned).b, t),
                          combined(alpha, turned, 0, turned)));
    }
  }
}

// The three blocks lie in one array.
TEST_P(Blas, SchurComplementInPlace) {
  const Matrix a = random(40, 40);
  const Array array(path().storage(), a);
  const auto at = [&](Index i, Index j) {
    return AnyPointer{static_cast<char*>(array.data().address) +
                      (i + j * array.ld()) * element_size(precision())};
  };
  const Outcome outcome = call_on(path(), [&](auto... rest) {
    return BASALT_CALL(precision(), gemm_ex, 'N', 'N', 23, 23, 17, Factor(precision(), -1),
                       at(17, 0), array.ld(), at(0, 17), array.ld(), Factor(precision(), 1),
                       at(17, 17), array.ld(), rest...);
  });
  EXPECT_EQ(outcome.info, 0);
  Matrix expected = a;
  for (Index j = 17; j < 40; ++j) {
    for (Index i = 17; i < 40; ++i) {
      for (Index k = 0; k < 17; ++k) expected(i, j) -= a(i, k) * a(k, j);
    }
  }
  EXPECT_TRUE(is_near(precision(), array.read(), expected));
}

}  // namespace
}  // namespace basalt::unit
