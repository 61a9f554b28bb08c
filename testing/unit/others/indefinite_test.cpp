// Symmetric and Hermitian matrices that need not be definite.
#include "testing/unit/harness/accuracy.hpp"
#include "testing/unit/harness/harness.hpp"
#include "testing/unit/harness/others.hpp"

namespace basalt::unit {
namespace {

using Counts = std::array<Index, 3>;

class KeptLdl {
 public:
  KeptLdl(const Path& path, basalt_structure structure, const Matrix& a,
          basalt_layout layout = BASALT_COLUMN_MAJOR)
      : path_(path) {
    Storage storage = path.storage(std::isupper(structure) != 0 ? 'L' : 'U');
    storage.layout = layout;
    const Array given(storage, a);
    const basalt_matrix described = given.described();
    made = call_on(path, [&](auto... rest) {
      basalt_factors* factors = nullptr;
      const Index result = basalt_factorize(structure, &described, &factors, rest...);
      factors_.reset(factors, basalt_factors_destroy);
      return result;
    });
    EXPECT_TRUE(given.untouched());
  }

  [[nodiscard]] const basalt_factors* get() const { return factors_.get(); }
  [[nodiscard]] Counts inertia() const {
    Counts counts{};
    EXPECT_EQ(basalt_factors_inertia(get(), counts.data()), 0) << basalt_last_error();
    return counts;
  }
  [[nodiscard]] Scalar determinant() const {
    double log_abs = 0;
    std::array<double, 2> sign{};
    EXPECT_EQ(basalt_factors_log_determinant(get(), &log_abs, sign.data()), 0);
    return Scalar(sign[0], sign[1]) * std::exp(log_abs);
  }
  // With a trans of 0, B is where the inverse goes.
  [[nodiscard]] Outcome solve(char trans, const Matrix& b) const {
    const Array x(path_.right_side_storage(), b);
    const basalt_matrix described = x.described();
    Outcome outcome = call_with(path_, [&](auto... rest) {
      return trans == 0 ? basalt_factors_invert(get(), &described, rest...)
                        : basalt_factors_solve(get(), trans, &described, rest...);
    });
    outcome.b = x.read();
    return outcome;
  }

  Outcome made;

 private:
  Path path_;
  std::shared_ptr<basalt_factors> factors_;
};

void expect_inertia(const Path& path, const Matrix& a, Counts expected) {
  EXPECT_EQ(KeptLdl(path, BASALT_HERMITIAN_LOWER, a).inertia(), expected);
  EXPECT_EQ(KeptLdl(path, BASALT_HERMITIAN_UPPER, a).inertia(), expected);
}

using Indefinite = PathTest;
BASALT_TEST_ON_EVERY_PATH(Indefinite);

TEST_P(Indefinite, EveryForm) {
  for (const char mirror : {'T', 'C'}) {
    for (const char uplo : {'L', 'U'}) {
      for (const auto& [n, sides] : {std::pair{1, 1}, {2, 1}, {53, uplo == 'L' ? 1 : 19}})
        check_sysv(path(), mirror, uplo, mirrored(mirror, random(n, n)), random(n, sides));
    }
  }
}

TEST_P(Indefinite, OtherTiles) {
  check_sysv(path().with("tile", 1), 'C', 'L', mirrored('C', random(13, 13)), random(13, 2));
  check_sysv(path().with("tile", "24x8"), 'T', 'U', mirrored('T', random(53, 53)), random(53, 2));
  check_sysv(path().with("tile", 140), 'C', 'L', mirrored('C', random(170, 170)), random(170, 1));
}

// No front has a pivot of its own, so each must fetch partners.
TEST_P(Indefinite, ZeroDiagonalBlocks) {
  const Matrix a = kkt_matrix(precision(), 70, 70, 0);
  for (const char uplo : {'L', 'U'}) check_sysv(path(), 'C', uplo, a, random(140, 1));
  check_sysv(path(), 'T', 'U', mirrored('T', a), random(140, 1));
  EXPECT_EQ(KeptLdl(path(), BASALT_HERMITIAN_LOWER, a).inertia(), (Counts{70, 70, 0}));
  expect_inertia(path(), anti_identity(41), {21, 20, 0});
}

TEST_P(Indefinite, InertiaOfKktMatrices) {
  expect_inertia(path(), kkt_matrix(precision(), 30, 17, 1), {30, 17, 0});
  expect_inertia(path(), scaled(kkt_matrix(precision(), 30, 17, 0x1p-10), -1), {17, 30, 0});
}

// As near the end of an interior-point method.
TEST_P(Indefinite, BadScalingIsNoSingularity) {
  const Matrix a = badly_scaled(kkt_matrix(precision(), 30, 17, 1), 25, 25);
  const KeptLdl factors(path(), BASALT_HERMITIAN_LOWER, mirrored('C', a));
  EXPECT_EQ(factors.inertia(), (Counts{30, 17, 0}));
  check_sysv(path(), 'C', 'U', mirrored('C', a), random(47, 1));
}

TEST_P(Indefinite, InertiaOfKnownSpectra) {
  for (const Counts counts : {Counts{40, 0, 0}, {13, 27, 0}, {20, 15, 5}}) {
    const Matrix a = with_inertia(precision(), counts, 1000);
    EXPECT_EQ(KeptLdl(path(), BASALT_HERMITIAN_LOWER, a).inertia(), counts);
  }
}

TEST_P(Indefinite, KeptFactorsServeEveryRequest) {
  const Index n = 21;
  for (const auto structure :
       {BASALT_SYMMETRIC_UPPER, BASALT_HERMITIAN_LOWER, BASALT_HERMITIAN_UPPER}) {
    const Matrix a =
        scaled(mirrored(structure == BASALT_SYMMETRIC_UPPER ? 'T' : 'C', random(n, n)), 0x1p-30);
    const KeptLdl factors(path(), structure, a, BASALT_ROW_MAJOR);
    const Matrix b = random(n, 2);
    for (const char trans : {'N', 'T', 'C'})
      EXPECT_LT(residual(precision(), transposed(trans, a), factors.solve(trans, b).b, b), 1);
    const Matrix inverse = factors.solve(0, Matrix(n, n)).b;
    EXPECT_LT(residual(precision(), inverse, a, identity(n)), 30);

    const Outcome lu = lapack_getrf(BASALT_COMPLEX_DOUBLE, a);
    Scalar determinant = 1;
    for (Index i = 0; i < n; ++i) determinant *= lu.a(i, i) * (lu.pivots[i] == i + 1 ? 1.0 : -1.0);
    EXPECT_LT(std::abs(factors.determinant() / determinant - 1.0),
              epsilon(precision()) / true_rcond(a) * n);
    double rcond = 0;
    call_on(path(),
            [&](auto... rest) { return basalt_factors_rcond(factors.get(), &rcond, rest...); });
    EXPECT_TRUE(within_a_factor(rcond, true_rcond(a), 3));
  }
}

TEST_P(Indefinite, SingularMatrices) {
  Matrix a = mirrored('C', random(35, 35));
  for (Index i = 0; i < 35; ++i) a(i, 7) = a(7, i) = 0;
  const Matrix b = random(35, 1);
  const Outcome outcome = sysv(path(), 'C', 'L', a, b);
  EXPECT_TRUE(outcome.info >= 1 && outcome.info <= 35) << outcome.info;
  EXPECT_TRUE(same_entries(outcome.b, b));

  const KeptLdl factors(path(), BASALT_HERMITIAN_LOWER, a);
  EXPECT_EQ(factors.inertia()[2], 1);
  EXPECT_EQ(factors.determinant(), 0.0);
  EXPECT_EQ(factors.solve('N', b).info, outcome.info);
  expect_inertia(path(), Matrix(20, 20), {0, 0, 20});
  EXPECT_EQ(sysv(path(), 'C', 'L', with_inertia(precision(), {20, 14, 1}, 10), b).info, 36);
}

TEST_P(Indefinite, NanAndInfAreReported) {
  for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
    Matrix a = mirrored('T', random(35, 35));
    a(34, 2) = bad;
    EXPECT_EQ(sysv(path(), 'T', 'L', a, random(35, 1)).info, BASALT_ERROR_NOT_FINITE);
    EXPECT_EQ(sysv(path(), 'T', 'U', a, a).info, BASALT_ERROR_NOT_FINITE);
  }
}

TEST(IndefiniteArguments, OtherKindsOfFactorsAreRefused) {
  const Path path = make_path(Route::small, BASALT_COMPLEX_DOUBLE);
  Counts counts{};
  EXPECT_EQ(basalt_factors_inertia(KeptLdl(path, BASALT_SYMMETRIC_LOWER, identity(3)).get(),
                                   counts.data()),
            -1);
  EXPECT_EQ(basalt_factors_inertia(KeptLdl(path, BASALT_POSITIVE_DEFINITE_LOWER, identity(3)).get(),
                                   counts.data()),
            -1);
  const Array a(path.storage(), identity(3));
  const basalt_matrix described = a.described();
  EXPECT_EQ(basalt_invert(BASALT_HERMITIAN_LOWER, &described, nullptr, nullptr), -1);
}

}  // namespace
}  // namespace basalt::unit
