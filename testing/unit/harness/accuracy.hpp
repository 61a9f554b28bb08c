// What the tests of condition estimates, error bounds and mixed precision share.
#pragma once

#include "checks.hpp"

namespace basalt::unit {

// A matrix as a routine on described matrices gets it.
struct Form {
  char structure = 'G';  // or the triangle, 'L' or 'U', of a positive definite matrix
  basalt_layout layout = BASALT_COLUMN_MAJOR;
  char trans = 'N';

  [[nodiscard]] basalt_structure c_structure() const {
    return static_cast<basalt_structure>(structure);
  }
  [[nodiscard]] Array stored(const Path& path, const Matrix& a) const;
  [[nodiscard]] Array stored_sides(const Path& path, const Matrix& b) const;
  [[nodiscard]] std::string description() const;
};

// Each structure in each layout.
std::vector<Form> every_form();

// Row i is multiplied by 2^(row_spread t) and column j by 2^(column_spread t), where t goes from -1
// to 1 in a scattered order.
Matrix badly_scaled(Matrix a, double row_spread, double column_spread);

// From the inverse itself, in the 1-norm.
double true_rcond(const Matrix& a);
// zgecon's estimate, from LAPACK's factors in the precision.
double lapack_rcond(Precision precision, const Matrix& a);
testing::AssertionResult within_a_factor(double actual, double expected, double factor);

// These also check that A is left as it was.
Outcome solve_expert(const Path& path, const Form& form, const Matrix& a, const Matrix& b);
Outcome solve_mixed(const Path& path, const Form& form, const Matrix& a, const Matrix& b);

// The residual over the most that dsgesv's stopping test allows, in the worst column.
double stopping_test_ratio(const Matrix& a, const Matrix& b, const Matrix& x);

// Solves with an A of whole numbers for a known answer, which must lie within the bounds.
void check_expert(const Path& path, const Form& form, Index n, Index right_sides);
// Solves a well-conditioned system, which must converge without falling back.
void check_mixed(const Path& path, const Form& form, Index n, Index right_sides);

// Whole numbers up to `most`, so that products with them are exact.
Matrix whole_numbers(Precision precision, Index rows, Index columns, double most, unsigned seed);
void expect_within_bounds(const Outcome& outcome, const Matrix& truth);

}  // namespace basalt::unit
