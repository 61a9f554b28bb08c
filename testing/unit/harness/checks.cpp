#include "checks.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "pivoting.hpp"
#include "testing/support/accuracy.hpp"

namespace basalt::unit {
namespace {

using support::with_precision;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

std::string shape(const Matrix& a) {
  return std::to_string(a.rows()) + " x " + std::to_string(a.columns());
}

std::string describe(const char* routine, const std::string& letters, const Path& path,
                     const Matrix& a) {
  return routine + (" " + letters) + " of " + shape(a) + " on " + path.description();
}

bool has_phrase(const std::string& text, const std::string& phrase) {
  const auto in_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(text[at]) != 0 || text[at] == '_');
  };
  for (auto at = text.find(phrase); at != std::string::npos; at = text.find(phrase, at + 1)) {
    if ((at == 0 || !in_word(at - 1)) && !in_word(at + phrase.size())) return true;
  }
  return false;
}

double solve_error(Precision precision, const Matrix& a, const Matrix& b, const Matrix& x) {
  return with_precision(precision, [&]<class T>(T) {
    return support::solve_error('N', narrowed<T>(a), narrowed<T>(x), narrowed<T>(b));
  });
}

Matrix square(const Path& path, const Problem& problem) {
  return random_matrix(path.precision, problem.rows, problem.rows, problem.seed);
}

Matrix definite(const Path& path, const Problem& problem) {
  return positive_definite_matrix(path.precision, problem.rows, problem.seed);
}

Matrix right_side(const Path& path, const Problem& problem) {
  return random_matrix(path.precision, problem.rows, problem.right_sides, problem.seed + 1);
}

std::vector<Matrix> batch(const Path& path, const Problem& problem, Index columns) {
  return random_batch(path.precision, 5, problem.rows, columns, problem.seed);
}

}  // namespace

AssertionResult same_entries(const Matrix& actual, const Matrix& expected) {
  return near(actual, expected, 0);
}

AssertionResult near(const Matrix& actual, const Matrix& expected, double tolerance) {
  if (shape(actual) != shape(expected)) {
    return AssertionFailure() << "the shape is " << shape(actual) << ", not " << shape(expected);
  }
  double largest = 0;
  for (const Scalar value : expected.values()) largest = std::max(largest, sum_of_parts(value));
  for (Index j = 0; j < actual.columns(); ++j) {
    for (Index i = 0; i < actual.rows(); ++i) {
      if (sum_of_parts(actual(i, j) - expected(i, j)) <= tolerance * largest) continue;
      return AssertionFailure() << "entry (" << i << ", " << j << ") is " << actual(i, j)
                                << ", not " << expected(i, j);
    }
  }
  return AssertionSuccess();
}

AssertionResult mentions(const std::string& text, const std::vector<std::string>& phrases) {
  for (const std::string& phrase : phrases) {
    if (!has_phrase(text, phrase)) {
      return AssertionFailure() << '"' << text << "\" does not mention " << phrase;
    }
  }
  return AssertionSuccess();
}

void expect_lu(Precision precision, const Matrix& a, const Outcome& outcome, Index info) {
  ASSERT_EQ(outcome.info, info) << outcome.message;
  const double lu_error = with_precision(precision, [&]<class T>(T) {
    return support::lu_error(narrowed<T>(a), narrowed<T>(outcome.a), outcome.pivots);
  });
  EXPECT_LT(lu_error, support::tolerance);
  EXPECT_TRUE(pivots_are_largest(outcome.a.view(), epsilon(precision)));
}

void expect_cholesky(Precision precision, char uplo, const Matrix& a, const Outcome& outcome) {
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  const double cholesky_error = with_precision(precision, [&]<class T>(T) {
    return support::cholesky_error(upper_case(uplo), narrowed<T>(a), narrowed<T>(outcome.a));
  });
  EXPECT_LT(cholesky_error, support::tolerance);
  for (Index k = 0; k < a.rows(); ++k) {
    const Scalar entry = outcome.a(k, k);
    ASSERT_TRUE(entry.real() > 0 && entry.imag() == 0) << "diagonal entry " << k << ": " << entry;
  }
}

void expect_solution(Precision precision, const Matrix& a, const Matrix& b, const Matrix& x,
                     const Matrix& lapack_x) {
  const double error = solve_error(precision, a, b, x);
  const double lapack_error = solve_error(precision, a, b, lapack_x);
  const double error_of_eps = 1.0 / static_cast<double>(a.rows());
  EXPECT_LT(error, support::tolerance);
  EXPECT_LE(error, 10 * std::max(lapack_error, error_of_eps)) << "LAPACK's is " << lapack_error;
}

void expect_solution(Precision precision, const Matrix& a, const Matrix& b, const Matrix& x) {
  expect_solution(precision, a, b, x, lapack_gesv(precision, a, b).b);
}

void expect_inverse(Precision precision, const Matrix& a, const Matrix& x) {
  const double inverse_error = with_precision(precision, [&]<class T>(T) {
    return support::inverse_error(narrowed<T>(a), narrowed<T>(x));
  });
  EXPECT_LT(inverse_error, support::tolerance);
}

void check_getrf(const Path& path, const Matrix& a) {
  SCOPED_TRACE(describe("getrf", "", path, a));
  const Outcome outcome = getrf(path, a);
  const Outcome lapack = lapack_getrf(path.precision, a);
  const double eps = epsilon(path.precision);
  expect_lu(path.precision, a, outcome);
  EXPECT_TRUE(pivots_agree(outcome.a.view(), outcome.pivots, lapack.a.view(), lapack.pivots, eps));
  if (outcome.pivots != lapack.pivots) return;
  EXPECT_TRUE(near(outcome.a, lapack.a, 30 * static_cast<double>(a.columns()) * eps));
}

void check_getrs(const Path& path, char trans, const Matrix& a, const Matrix& b) {
  SCOPED_TRACE(describe("getrs", {trans}, path, a));
  const Outcome factors = lapack_getrf(path.precision, a);
  const Outcome outcome = getrs(path, trans, factors.a, factors.pivots, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_solution(path.precision, transposed(trans, a), b, outcome.b,
                  lapack_getrs(path.precision, trans, factors.a, factors.pivots, b).b);
}

void check_gesv(const Path& path, const Matrix& a, const Matrix& b) {
  SCOPED_TRACE(describe("gesv", "", path, a));
  const Outcome outcome = gesv(path, a, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_lu(path.precision, a, outcome);
  expect_solution(path.precision, a, b, outcome.b);
}

void check_getri(const Path& path, const Matrix& a) {
  SCOPED_TRACE(describe("getri", "", path, a));
  const Outcome factors = lapack_getrf(path.precision, a);
  const Outcome outcome = getri(path, factors.a, factors.pivots);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_inverse(path.precision, a, outcome.a);
}

void check_geinv(const Path& path, const Matrix& a) {
  SCOPED_TRACE(describe("geinv", "", path, a));
  const Outcome outcome = geinv(path, a);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_inverse(path.precision, a, outcome.a);
}

void check_potrf(const Path& path, char uplo, const Matrix& a) {
  SCOPED_TRACE(describe("potrf", {uplo}, path, a));
  expect_cholesky(path.precision, uplo, a, potrf(path, uplo, a));
}

void check_potrs(const Path& path, char uplo, const Matrix& a, const Matrix& b) {
  SCOPED_TRACE(describe("potrs", {uplo}, path, a));
  const Matrix factor = lapack_potrf(path.precision, uplo, a).a;
  const Outcome outcome = potrs(path, uplo, factor, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_solution(path.precision, a, b, outcome.b, lapack_potrs(path.precision, uplo, factor, b).b);
}

void check_posv(const Path& path, char uplo, const Matrix& a, const Matrix& b) {
  SCOPED_TRACE(describe("posv", {uplo}, path, a));
  const Outcome outcome = posv(path, uplo, a, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_cholesky(path.precision, uplo, a, outcome);
  const Matrix factor = lapack_potrf(path.precision, uplo, a).a;
  expect_solution(path.precision, a, b, outcome.b, lapack_potrs(path.precision, uplo, factor, b).b);
}

void check_potri(const Path& path, char uplo, const Matrix& a) {
  SCOPED_TRACE(describe("potri", {uplo}, path, a));
  const Outcome outcome = potri(path, uplo, lapack_potrf(path.precision, uplo, a).a);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_inverse(path.precision, a, hermitian(uplo, outcome.a));
}

void check_poinv(const Path& path, char uplo, const Matrix& a) {
  SCOPED_TRACE(describe("poinv", {uplo}, path, a));
  const Outcome outcome = poinv(path, uplo, a);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_inverse(path.precision, a, hermitian(uplo, outcome.a));
}

void check_invert_into(const Path& path, char structure, const Matrix& a, basalt_layout layout) {
  SCOPED_TRACE(describe("invert_into", {structure, static_cast<char>(layout)}, path, a));
  Storage of_a = path.storage(structure);
  Storage of_x = path.right_side_storage();
  of_a.layout = of_x.layout = layout;
  const Array kept(of_a, a);
  const Array x(of_x, filled(a.rows(), a.rows(), NAN));
  const Outcome outcome = invert_into(path.with("rcond", 1), structure, kept, x);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  EXPECT_TRUE(kept.untouched());
  EXPECT_GT(outcome.report.accuracy.rcond, 0);
  expect_inverse(path.precision, a, x.read());
}

void check_trtrs(const Path& path, char uplo, char trans, char diag, const Matrix& a,
                 const Matrix& b) {
  SCOPED_TRACE(describe("trtrs", {uplo, trans, diag}, path, a));
  const Outcome outcome = trtrs(path, uplo, trans, diag, a, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_solution(path.precision, transposed(trans, triangle(uplo, a, diag)), b, outcome.b,
                  lapack_trtrs(path.precision, uplo, trans, diag, a, b).b);
}

void check_gesv_batched(const Path& path, const std::vector<Matrix>& a,
                        const std::vector<Matrix>& b) {
  SCOPED_TRACE(describe("gesv_batched", "", path, a.front()));
  const BatchOutcome outcome = gesv_batched(path, a, b);
  ASSERT_EQ(outcome.result, 0) << outcome.message;
  for (std::size_t k = 0; k < a.size(); ++k) {
    SCOPED_TRACE("member " + std::to_string(k));
    expect_lu(path.precision, a[k], outcome.members[k]);
    expect_solution(path.precision, a[k], b[k], outcome.members[k].b);
  }
}

void check_geinv_batched(const Path& path, const std::vector<Matrix>& a) {
  SCOPED_TRACE(describe("geinv_batched", "", path, a.front()));
  const BatchOutcome outcome = geinv_batched(path, a);
  ASSERT_EQ(outcome.result, 0) << outcome.message;
  for (std::size_t k = 0; k < a.size(); ++k) {
    SCOPED_TRACE("member " + std::to_string(k));
    EXPECT_EQ(outcome.infos[k], 0);
    expect_inverse(path.precision, a[k], outcome.members[k].a);
  }
}

std::vector<Matrix> random_batch(Precision precision, Index count, Index rows, Index columns,
                                 unsigned seed) {
  std::vector<Matrix> members;
  for (Index k = 0; k < count; ++k) {
    members.push_back(random_matrix(precision, rows, columns, seed++));
  }
  return members;
}

std::vector<Check> lu_checks() {
  return {
      [](const Path& path, const Problem& p) {
        check_getrf(path, random_matrix(path.precision, p.rows, p.columns, p.seed));
      },
      [](const Path& path, const Problem& p) {
        check_getrs(path, p.trans, square(path, p), right_side(path, p));
      },
      [](const Path& path, const Problem& p) {
        check_gesv(path, square(path, p), right_side(path, p));
      },
  };
}

std::vector<Check> inverse_and_cholesky_checks() {
  return {
      [](const Path& path, const Problem& p) { check_getri(path, square(path, p)); },
      [](const Path& path, const Problem& p) { check_geinv(path, square(path, p)); },
      [](const Path& path, const Problem& p) { check_invert_into(path, 'G', square(path, p)); },
      [](const Path& path, const Problem& p) {
        check_invert_into(path, p.uplo, definite(path, p));
      },
      [](const Path& path, const Problem& p) { check_potrf(path, p.uplo, definite(path, p)); },
      [](const Path& path, const Problem& p) {
        check_potrs(path, p.uplo, definite(path, p), right_side(path, p));
      },
      [](const Path& path, const Problem& p) {
        check_posv(path, p.uplo, definite(path, p), right_side(path, p));
      },
      [](const Path& path, const Problem& p) { check_potri(path, p.uplo, definite(path, p)); },
      [](const Path& path, const Problem& p) { check_poinv(path, p.uplo, definite(path, p)); },
      [](const Path& path, const Problem& p) {
        const Matrix a = triangular_matrix(path.precision, p.uplo, p.rows, p.seed);
        check_trtrs(path, p.uplo, p.trans, p.diag, a, right_side(path, p));
      },
      [](const Path& path, const Problem& p) {
        check_gesv_batched(path.with_padding(0), batch(path, p, p.rows),
                           batch(path, p, p.right_sides));
      },
      [](const Path& path, const Problem& p) {
        check_geinv_batched(path.with_padding(0), batch(path, p, p.rows));
      },
  };
}

}  // namespace basalt::unit
