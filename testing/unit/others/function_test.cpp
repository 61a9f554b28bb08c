// A matrix from a function.
#include <basalt/basalt.hpp>

#include "testing/unit/harness/functions.hpp"
#include "testing/unit/harness/harness.hpp"
#include "testing/unit/harness/others.hpp"
#include "testing/unit/harness/stability.hpp"

namespace basalt::unit {
namespace {

constexpr Index n = 53;
constexpr std::array layouts{BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR};

class Functions : public PathTest {
 protected:
  static void expect_solved(const Matrix& a, const Matrix& b, const Outcome& outcome) {
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_LT(backward_error(precision(), a, b, outcome.b), 30);
  }

  // Calls body(structure, A, its function). The other triangle of a function is never used.
  template <class Body>
  void for_each_kind(bool with_indefinite, const Body& body) {
    const Matrix definite = positive_definite_matrix(precision(), n);
    const Matrix indefinite = kkt_matrix(precision(), n - 20, 20, 1);
    std::vector<std::tuple<basalt_structure, Matrix, char>> kinds{
        {BASALT_GENERAL, conditioned_matrix(precision(), n, 100), 'G'},
        {BASALT_POSITIVE_DEFINITE_LOWER, definite, 'L'},
        {BASALT_POSITIVE_DEFINITE_UPPER, definite, 'U'}};
    if (with_indefinite) {
      kinds.emplace_back(BASALT_HERMITIAN_LOWER, indefinite, 'L');
      kinds.emplace_back(BASALT_HERMITIAN_UPPER, indefinite, 'U');
    }
    for (const auto& [structure, a, uplo] : kinds) {
      for (const basalt_layout layout : layouts) {
        SCOPED_TRACE(testing::Message() << char(structure) << " in layout " << char(layout));
        body(structure, a, Function(path(), uplo == 'G' ? a : triangle(uplo, a), layout));
      }
    }
  }
};

BASALT_TEST_ON_EVERY_PATH(Functions);

TEST_P(Functions, AreSolvedInOnePass) {
  const Matrix b = random(n, 3);
  for_each_kind(true, [&](basalt_structure structure, const Matrix& a, const Function& function) {
    expect_solved(a, b, function.solve(path(), structure, b));
    if (structure == BASALT_GENERAL) {
      EXPECT_EQ(function.passes(), 1);
    }
  });
}

TEST_P(Functions, HaveKeptFactors) {
  const Matrix b = random(n, 3);
  for_each_kind(true, [&](basalt_structure structure, const Matrix& a, const Function& function) {
    expect_solved(a, b, function.call(path(), b, [&](auto* matrix, auto* x, auto... rest) {
      basalt_factors* factors = nullptr;
      Index result = basalt_factorize(structure, matrix, &factors, rest...);
      if (result == 0) result = basalt_factors_solve(factors, 'N', x, rest...);
      basalt_factors_destroy(factors);
      return result;
    }));
  });
}

TEST_P(Functions, AreInverted) {
  for_each_kind(false, [&](basalt_structure structure, const Matrix& a, const Function& function) {
    Storage storage = path().right_side_storage();
    storage.layout = function.layout();
    const Array x(storage, Matrix(n, n));
    const basalt_matrix described = x.described();
    const Outcome outcome = call_with(path(), [&](auto... rest) {
      return basalt_invert_into(structure, function.described(), &described, rest...);
    });
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    if (path().graph) expect_path_taken(path(), outcome.report);
    expect_inverse(precision(), a, x.read());
  });
}

TEST_P(Functions, AreCalledAgainForResiduals) {
  const Matrix b = random(n, 2);
  for_each_kind(false, [&](basalt_structure structure, const Matrix& a, const Function& function) {
    const Outcome outcome = function.call(path().with("tile", 4), b, [&](auto... rest) {
      return basalt_solve_expert(structure, 'N', rest...);
    });
    expect_solved(a, b, outcome);
    EXPECT_GT(function.passes(), path().graph ? 1 : 0.5);
    EXPECT_LT(outcome.report.accuracy.backward_errors.at(1), 4 * epsilon(precision()));
    if (is_single(precision())) return;
    const Outcome mixed = function.call(
        path(), b, [&](auto... rest) { return basalt_solve_mixed(structure, rest...); });
    expect_solved(a, b, mixed);
    EXPECT_EQ(mixed.report.accuracy.fallback, "");
  });
}

TEST_P(Functions, AreCalledAgainForARepair) {
  const Matrix a = wilkinson(70);
  const Matrix b = harmonic(precision(), 70);
  const Function function(path(), a);
  const Outcome outcome = function.solve(path(), BASALT_GENERAL, b);
  expect_solved(a, b, outcome);
  EXPECT_NE(outcome.report.accuracy.repair, "");
  EXPECT_GE(function.passes(), 2);
}

TEST_P(Functions, GiveLeastSquares) {
  for (const basalt_layout layout : layouts) {
    const Matrix a = tall_matrix(precision(), 70, 37, 10);
    const Matrix x = random(37, 2);
    const Outcome outcome =
        Function(path(), a, layout)
            .call(path(), rounded(precision(), product(a, x)),
                  [](auto... rest) { return basalt_least_squares('N', rest...); });
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_TRUE(is_near(precision(), top_left(outcome.b, 37, 2), x, 10));
  }
}

TEST_P(Functions, ThatFailEndTheCall) {
  const Matrix a = random(n, n);
  const Matrix b = random(n, 2);
  Function function(path(), a);
  function.hook = [](const basalt_block& block) {
    return block.first_column + block.entries.columns == n ? 7 : 0;
  };
  const Outcome outcome = function.solve(path(), BASALT_GENERAL, b);
  EXPECT_EQ(outcome.info, BASALT_ERROR_FUNCTION);
  EXPECT_TRUE(mentions(outcome.message, {"function", "7"}));
  EXPECT_TRUE(same_entries(outcome.b, b));
  function.hook = nullptr;
  expect_solved(a, b, function.solve(path(), BASALT_GENERAL, b));
}

TEST_P(Functions, ThatAreSingularLeaveB) {
  Matrix a = random(n, n);
  for (Index i = 0; i < n; ++i) a(i, 40) = 0;
  const Matrix b = random(n, 2);
  const Outcome outcome = Function(path(), a).solve(path(), BASALT_GENERAL, b);
  EXPECT_EQ(outcome.info, 41);
  EXPECT_TRUE(same_entries(outcome.b, b));
}

TEST(FunctionArguments, AreRefusedWhereAnArrayIsNeeded) {
  const Path path = make_path(Route::cores, BASALT_DOUBLE);
  const Function function(path, identity(4));
  const basalt_matrix* a = function.described();
  EXPECT_EQ(basalt_invert(BASALT_GENERAL, a, nullptr, nullptr), -2);
  EXPECT_TRUE(mentions(basalt_last_error(), {"function"}));
  EXPECT_EQ(basalt_solve(BASALT_GENERAL, a, a, nullptr, nullptr), -3);
  basalt_function hollow{nullptr, nullptr, BASALT_COLUMN_MAJOR, 0};
  const basalt_matrix without_fill{&hollow, 4, 4, 0, BASALT_DOUBLE, BASALT_FUNCTION};
  basalt_factors* factors = nullptr;
  EXPECT_EQ(basalt_factorize(BASALT_GENERAL, &without_fill, &factors, nullptr, nullptr), -2);
  EXPECT_TRUE(mentions(basalt_last_error(), {"fill"}));
  EXPECT_EQ(function.passes(), 0);
}

TEST(FunctionsInCpp, SolveAndPassOnExceptions) {
  const Matrix a = positive_definite_matrix(BASALT_COMPLEX_DOUBLE, n);
  bool throws = true;
  const MatrixFunction<Scalar> function(n, n, [&](const Block<Scalar>& block) {
    if (throws && block.first_row > 0) throw std::domain_error("no such entry");
    for (Index j = 0; j < block.entries.columns(); ++j) {
      for (Index i = 0; i < block.entries.rows(); ++i)
        block.entries(i, j) = a(block.first_row + i, block.first_column + j);
    }
  });
  const Options options = options_of(make_path(Route::cores, BASALT_COMPLEX_DOUBLE));
  Matrix x = a;
  EXPECT_THROW(basalt::solve(function, x.view(), options), std::domain_error);
  throws = false;
  Report report;
  Cholesky(Uplo::upper, function, options, &report).solve(x.view());
  EXPECT_GT(report.tasks, 0);
  EXPECT_TRUE(is_near(BASALT_COMPLEX_DOUBLE, x, identity(n), 100));
}

}  // namespace
}  // namespace basalt::unit
