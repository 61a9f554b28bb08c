// What a right answer is. Each expect_ function judges a result; each check_ function runs a
// routine on a path and judges all that it returns.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "matrices.hpp"
#include "path.hpp"
#include "routines.hpp"

namespace basalt::unit {

testing::AssertionResult same_entries(const Matrix& actual, const Matrix& expected);
// No entry is off by more than `tolerance` times the largest expected entry.
testing::AssertionResult near(const Matrix& actual, const Matrix& expected, double tolerance);
// The text has each of the phrases, and not just as part of a longer word or number.
testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& phrases);

void expect_lu(Precision precision, const Matrix& a, const Outcome& outcome, Index info = 0);
void expect_cholesky(Precision precision, char uplo, const Matrix& a, const Outcome& outcome);
// The residual is small, and at most ten times that of LAPACK's solution, or of eps.
void expect_solution(Precision precision, const Matrix& a, const Matrix& b, const Matrix& x,
                     const Matrix& lapack_x);
// As above, with LAPACK's solution by LU.
void expect_solution(Precision precision, const Matrix& a, const Matrix& b, const Matrix& x);
void expect_inverse(Precision precision, const Matrix& a, const Matrix& x);

// `a` is always the matrix itself: a routine that takes factors gets LAPACK's.
// check_getrf compares factors entry by entry, which needs a well-conditioned matrix.
void check_getrf(const Path& path, const Matrix& a);
void check_getrs(const Path& path, char trans, const Matrix& a, const Matrix& b);
void check_gesv(const Path& path, const Matrix& a, const Matrix& b);
void check_getri(const Path& path, const Matrix& a);
void check_geinv(const Path& path, const Matrix& a);
void check_potrf(const Path& path, char uplo, const Matrix& a);
void check_potrs(const Path& path, char uplo, const Matrix& a, const Matrix& b);
void check_posv(const Path& path, char uplo, const Matrix& a, const Matrix& b);
void check_potri(const Path& path, char uplo, const Matrix& a);
void check_poinv(const Path& path, char uplo, const Matrix& a);
// The inverse lies where the path keeps right-hand sides.
void check_invert_into(const Path& path, char structure, const Matrix& a,
                       basalt_layout layout = BASALT_COLUMN_MAJOR);
void check_trtrs(const Path& path, char uplo, char trans, char diag, const Matrix& a,
                 const Matrix& b);
void check_gesv_batched(const Path& path, const std::vector<Matrix>& a,
                        const std::vector<Matrix>& b);
void check_geinv_batched(const Path& path, const std::vector<Matrix>& a);

std::vector<Matrix> random_batch(Precision precision, Index count, Index rows, Index columns,
                                 unsigned seed = 1);

// A random problem, for tests that go through many routines.
struct Problem {
  Index rows = 43;
  Index columns = 37;  // getrf alone takes a matrix that is not square
  Index right_sides = 9;
  char uplo = 'U';
  char trans = 'C';
  char diag = 'N';
  unsigned seed = 1;
};

using Check = void (*)(const Path&, const Problem&);

// One for each routine.
std::vector<Check> lu_checks();
std::vector<Check> inverse_and_cholesky_checks();

}  // namespace basalt::unit
