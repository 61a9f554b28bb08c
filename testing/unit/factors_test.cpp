// Factor once, solve many times.
#include <cmath>
#include <limits>
#include <memory>
#include <numbers>
#include <utility>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

constexpr Index order = 45;

struct Destroy {
  void operator()(basalt_factors* factors) const { basalt_factors_destroy(factors); }
};

using Handle = std::unique_ptr<basalt_factors, Destroy>;

struct Determinant {
  double log_abs = 0;
  Scalar sign = 1;
};

Determinant lapack_determinant(const Matrix& a) {
  const Outcome lu = lapack_getrf(BASALT_COMPLEX_DOUBLE, a);
  Determinant determinant;
  for (Index k = 0; k < a.rows(); ++k) {
    determinant.log_abs += std::log(std::abs(lu.a(k, k)));
    determinant.sign *= lu.a(k, k) / std::abs(lu.a(k, k)) * (lu.pivots[k] == k + 1 ? 1.0 : -1.0);
  }
  return determinant;
}

class KeptFactors : public PathTest {
 protected:
  static Matrix matrix_of(basalt_structure structure) {
    return structure == BASALT_GENERAL ? random_matrix(precision(), order, order)
                                       : positive_definite_matrix(precision(), order);
  }

  // A is gone when this returns, so the factors can only be a copy.
  static Handle factorize(basalt_structure structure, const Matrix& a,
                          basalt_layout layout = BASALT_COLUMN_MAJOR, Index info = 0) {
    Storage storage = path().storage(structure);
    storage.layout = layout;
    const Array array(storage, a);
    const basalt_matrix described = array.described();
    basalt_factors* factors = nullptr;
    const Outcome outcome = call_on(path(), [&](auto... rest) {
      return basalt_factorize(structure, &described, &factors, rest...);
    });
    EXPECT_EQ(outcome.info, info) << outcome.message;
    EXPECT_TRUE(array.untouched());
    return Handle(factors);
  }

  // What routine(B, options, report) makes of B.
  template <class Routine>
  static Matrix result_of(const Matrix& b, basalt_layout layout, const Routine& routine) {
    Storage storage = path().right_side_storage();
    storage.layout = layout;
    const Array array(storage, b);
    const basalt_matrix described = array.described();
    const Outcome outcome =
        call_on(path(), [&](auto... rest) { return routine(&described, rest...); });
    EXPECT_EQ(outcome.info, 0) << outcome.message;
    return array.read();
  }

  static void check_solve(const Handle& factors, char trans, const Matrix& a, const Matrix& b,
                          basalt_layout layout = BASALT_COLUMN_MAJOR) {
    SCOPED_TRACE(trans);
    const Matrix x = result_of(b, layout, [&](auto... rest) {
      return basalt_factors_solve(factors.get(), trans, rest...);
    });
    expect_solution(precision(), transposed(trans, a), b, x);
  }

  template <class Body>
  static void for_each_kind(const Body& body, bool with_row_major_lu = true) {
    for (const basalt_structure structure :
         {BASALT_GENERAL, BASALT_POSITIVE_DEFINITE_LOWER, BASALT_POSITIVE_DEFINITE_UPPER}) {
      for (const basalt_layout layout : {BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR}) {
        if (!with_row_major_lu && structure == BASALT_GENERAL && layout == BASALT_ROW_MAJOR)
          continue;
        SCOPED_TRACE(testing::Message() << char(structure) << " in layout " << char(layout));
        const Matrix a = matrix_of(structure);
        const Handle factors = factorize(structure, a, layout);
        ASSERT_NE(factors, nullptr);
        body(structure, a, factors);
      }
    }
  }

  static void expect_determinant(const Handle& factors, const Determinant& expected) {
    double log_abs = 0;
    Scalar sign;
    ASSERT_EQ(
        basalt_factors_log_determinant(factors.get(), &log_abs, reinterpret_cast<double*>(&sign)),
        0);
    const double tolerance = 1000 * epsilon(precision());
    EXPECT_NEAR(log_abs, expected.log_abs, tolerance * std::max(1.0, std::abs(expected.log_abs)));
    EXPECT_LT(std::abs(sign - expected.sign), tolerance) << sign << " for " << expected.sign;
  }
};

BASALT_TEST_ON_EVERY_PATH(KeptFactors);

TEST_P(KeptFactors, SolveManyTimes) {
  for_each_kind([&](basalt_structure, const Matrix& a, const Handle& factors) {
    for (const char trans : {'N', 'T', 'C'}) {
      check_solve(factors, trans, a, random(order, 1));
      check_solve(factors, trans, a, random(order, 18), BASALT_ROW_MAJOR);
    }
  });
}

TEST_P(KeptFactors, SolveWithOneFactor) {
  const auto check = [&](basalt_structure structure, const Matrix& a, const Handle& factors) {
    const Matrix lu = lapack_getrf(precision(), a).a;
    const Matrix b = random(order, 2);
    for (const char uplo : {'L', 'U'}) {
      const Matrix factor = structure == BASALT_GENERAL
                                ? triangle(uplo, lu, uplo == 'L' ? 'U' : 'N')
                                : triangle(uplo, lapack_potrf(precision(), uplo, a).a);
      for (const char trans : {'N', 'T', 'C'}) {
        const Matrix x = result_of(b, BASALT_COLUMN_MAJOR, [&](auto... rest) {
          return basalt_factors_solve_triangular(factors.get(), uplo, trans, rest...);
        });
        EXPECT_TRUE(near(x, lapack_trtrs(precision(), uplo, trans, 'N', factor, b).b,
                         100 * order * epsilon(precision())))
            << uplo << trans;
      }
    }
  };
  for_each_kind(check, false);
}

// Raw LU factors are column-major only.
TEST_P(KeptFactors, OneFactorOfARowMajorLuIsRefused) {
  const Handle factors = factorize(BASALT_GENERAL, matrix_of(BASALT_GENERAL), BASALT_ROW_MAJOR);
  const Array right(path().right_side_storage(), random(order, 2));
  const basalt_matrix b = right.described();
  EXPECT_EQ(basalt_factors_solve_triangular(factors.get(), 'L', 'N', &b, nullptr, nullptr), -1);
  EXPECT_TRUE(mentions(basalt_last_error(), {"row-major"}));
  EXPECT_TRUE(right.untouched());
}

TEST_P(KeptFactors, InvertAndStayUsable) {
  const Matrix unset = filled(order, order, std::numeric_limits<double>::quiet_NaN());
  for_each_kind([&](basalt_structure, const Matrix& a, const Handle& factors) {
    for (const basalt_layout layout : {BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR}) {
      expect_inverse(precision(), a, result_of(unset, layout, [&](auto... rest) {
                       return basalt_factors_invert(factors.get(), rest...);
                     }));
    }
    check_solve(factors, 'N', a, random(order, 1));
  });
}

TEST_P(KeptFactors, LogDeterminant) {
  for_each_kind([&](basalt_structure, const Matrix& a, const Handle& factors) {
    expect_determinant(factors, lapack_determinant(a));
  });
}

TEST_P(KeptFactors, SignCountsExchangesAndTheLogarithmDoesNotOverflow) {
  for (const auto& [n, sign] : {std::pair{Index{34}, -1.0}, {36, 1.0}}) {
    const Matrix a = scaled(anti_identity(n), std::ldexp(1.0, 100));
    expect_determinant(factorize(BASALT_GENERAL, a), {100 * std::numbers::ln2 * n, sign});
  }
}

TEST_P(KeptFactors, BadPivotGivesNoHandle) {
  Matrix a = identity(order);
  a(20, 20) = 0;
  EXPECT_EQ(factorize(BASALT_GENERAL, a, BASALT_COLUMN_MAJOR, 21), nullptr);
  EXPECT_EQ(factorize(BASALT_POSITIVE_DEFINITE_UPPER, a, BASALT_COLUMN_MAJOR, 21), nullptr);
}

TEST_P(KeptFactors, ServeSeveralThreads) {
  for (const basalt_structure structure : {BASALT_GENERAL, BASALT_POSITIVE_DEFINITE_LOWER}) {
    const Matrix a = matrix_of(structure);
    const Handle factors = factorize(structure, a);
    run_together(6, [&](int thread) {
      for (const char trans : {'N', 'C'}) {
        check_solve(factors, trans, a, random_matrix(precision(), order, 2, thread));
      }
    });
  }
}

// Restarts are slow on a GPU, and no concern of the precision.
using LongLivedFactors = KeptFactors;
BASALT_TEST_ON(LongLivedFactors, (std::vector{make_path(Route::small, BASALT_FLOAT),
                                              make_path(Route::cores, BASALT_COMPLEX_DOUBLE),
                                              make_path(Route::gpu_small, BASALT_COMPLEX_FLOAT),
                                              make_path(Route::gpu_pageable, BASALT_DOUBLE)}));

TEST_P(LongLivedFactors, OutliveTheWorkers) {
  const Matrix general = matrix_of(BASALT_GENERAL);
  const Matrix definite = matrix_of(BASALT_POSITIVE_DEFINITE_UPPER);
  const Handle lu = factorize(BASALT_GENERAL, general);
  const Handle cholesky = factorize(BASALT_POSITIVE_DEFINITE_UPPER, definite);
  release_memory();
  check_solve(lu, 'N', general, random(order, 2));
  check_getrf(path().with("sched", "eager").with("placement", "owner"), random(order, order));
  check_solve(cholesky, 'N', definite, random(order, 2));
  finalize();
  expect_determinant(lu, lapack_determinant(general));
  check_solve(lu, 'T', general, random(order, 2));
  check_solve(cholesky, 'N', definite, random(order, 2));
  finalize();
}

TEST_P(LongLivedFactors, TakeARightSideFromAnyMemoryWithAnyTiles) {
  const Matrix a = matrix_of(BASALT_GENERAL);
  const Matrix b = random(order, 3);
  const Handle factors = factorize(BASALT_GENERAL, a);
  for (const Memory memory : {Memory::pageable, Memory::pinned, Memory::device}) {
    if (memory != Memory::pageable && !path().gpu) continue;
    for (const Path& settings : {Path(), path().with("tile", 7).with("small", 0)}) {
      const Array right({.precision = precision(), .memory = memory}, b);
      const basalt_matrix described = right.described();
      const Outcome outcome = call_with(settings, [&](auto... rest) {
        return basalt_factors_solve(factors.get(), 'N', &described, rest...);
      });
      ASSERT_EQ(outcome.info, 0) << outcome.message;
      expect_solution(precision(), a, b, right.read());
    }
  }
}

TEST_P(LongLivedFactors, RefuseBadArguments) {
  const Handle handle = factorize(BASALT_GENERAL, matrix_of(BASALT_GENERAL));
  const basalt_factors* factors = handle.get();
  const Array right(path().storage(), random(order, 2));
  const basalt_matrix b = right.described();
  basalt_matrix short_b = b;
  short_b.rows = order - 1;
  double number = 0;
  EXPECT_EQ(basalt_factors_solve(nullptr, 'N', &b, nullptr, nullptr), -1);
  EXPECT_EQ(basalt_factors_solve(factors, 'X', &b, nullptr, nullptr), -2);
  EXPECT_EQ(basalt_factors_solve(factors, 'N', &short_b, nullptr, nullptr), -3);
  EXPECT_TRUE(mentions(basalt_last_error(), {"44", "45"}));
  EXPECT_EQ(basalt_factors_solve_triangular(factors, 'X', 'N', &b, nullptr, nullptr), -2);
  EXPECT_EQ(basalt_factors_invert(factors, &b, nullptr, nullptr), -2);
  EXPECT_EQ(basalt_factors_log_determinant(factors, &number, nullptr), -3);
  EXPECT_TRUE(right.untouched());
  basalt_factors_destroy(nullptr);
}

}  // namespace
}  // namespace basalt::unit
