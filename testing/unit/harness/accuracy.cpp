#include "accuracy.hpp"

#include <cmath>

// NOLINTNEXTLINE(readability-identifier-naming): Fortran's name
extern "C" void zgecon_(const char* norm, const int* n, const void* factors, const int* ld,
                        const double* a_norm, double* rcond, void* work, double* real_work,
                        int* info, std::size_t norm_length);

namespace basalt::unit {
namespace {

template <class Routine>
Outcome solve_in_place(const Path& path, const Form& form, const Matrix& a, const Matrix& b,
                       Routine routine) {
  const Array matrix = form.stored(path, a);
  const Array sides = form.stored_sides(path, b);
  const basalt_matrix c_a = matrix.described();
  const basalt_matrix c_b = sides.described();
  const Call call = [&](auto... rest) { return routine(&c_a, &c_b, rest...); };
  Outcome outcome = a.rows() > 0 ? call_on(path, call) : call_with(path, call);
  EXPECT_TRUE(matrix.untouched()) << "a read-only matrix was written";
  outcome.b = sides.read();
  return outcome;
}

// As LAPACK measures it in its stopping test.
double largest_in_column(const Matrix& a, Index j) {
  double most = 0;
  for (Index i = 0; i < a.rows(); ++i)
    most = support::worse(most, std::abs(a(i, j).real()) + std::abs(a(i, j).imag()));
  return most;
}

}  // namespace

Array Form::stored(const Path& path, const Matrix& a) const {
  Storage storage = path.storage(structure);
  storage.layout = layout;
  return {storage, a};
}

Array Form::stored_sides(const Path& path, const Matrix& b) const {
  Storage storage = path.right_side_storage();
  storage.layout = layout;
  return {storage, b};
}

std::string Form::description() const {
  return {structure, ' ', static_cast<char>(layout), ' ', trans};
}

std::vector<Form> every_form() {
  std::vector<Form> forms;
  for (const char structure : {'G', 'L', 'U'}) {
    for (const auto layout : {BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR})
      forms.push_back({structure, layout});
  }
  return forms;
}

Matrix badly_scaled(Matrix a, double row_spread, double column_spread) {
  const auto scale = [](Index k, double spread) {
    return std::exp2(std::round(spread * static_cast<double>(k * 5 % 11 - 5) / 5));
  };
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) a(i, j) *= scale(i, row_spread) * scale(j, column_spread);
  }
  return a;
}

double true_rcond(const Matrix& a) {
  return 1 / (norm(a) * norm(lapack_gesv(BASALT_COMPLEX_DOUBLE, a, identity(a.rows())).b));
}

double lapack_rcond(Precision precision, const Matrix& a) {
  const Matrix factors = lapack_getrf(precision, a).a;
  const auto n = static_cast<int>(a.rows());
  const double a_norm = norm(a);
  std::vector<Scalar> work(2 * n + 1);
  std::vector<double> real_work(2 * n + 1);
  double rcond = 0;
  int info = 0;
  zgecon_("1", &n, factors.data(), &n, &a_norm, &rcond, work.data(), real_work.data(), &info, 1);
  return rcond;
}

testing::AssertionResult within_a_factor(double actual, double expected, double factor) {
  if (actual <= expected * factor && actual >= expected / factor)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << actual << " is not within a factor of " << factor << " of " << expected;
}

Outcome solve_expert(const Path& path, const Form& form, const Matrix& a, const Matrix& b) {
  return solve_in_place(path, form, a, b, [&](auto... rest) {
    return basalt_solve_expert(form.c_structure(), form.trans, rest...);
  });
}

Outcome solve_mixed(const Path& path, const Form& form, const Matrix& a, const Matrix& b) {
  return solve_in_place(path, form, a, b, [&](auto... rest) {
    return basalt_solve_mixed(form.c_structure(), rest...);
  });
}

double stopping_test_ratio(const Matrix& a, const Matrix& b, const Matrix& x) {
  Matrix residual(b.rows(), b.columns());
  double worst = 0;
  for (Index j = 0; j < b.columns(); ++j) {
    for (Index i = 0; i < b.rows(); ++i) {
      std::complex<long double> sum = b(i, j);
      for (Index k = 0; k < a.columns(); ++k)
        sum -= std::complex<long double>(a(i, k)) * std::complex<long double>(x(k, j));
      residual(i, j) = sum;
    }
    if (largest_in_column(residual, j) == 0) continue;
    worst = support::worse(worst, largest_in_column(residual, j) / largest_in_column(x, j));
  }
  return worst / norm(transposed('T', a)) / (std::sqrt(a.rows()) * epsilon(BASALT_DOUBLE));
}

Matrix whole_numbers(Precision precision, Index rows, Index columns, double most, unsigned seed) {
  Matrix a = scaled(random_matrix(precision, rows, columns, seed), most);
  for (Index k = 0; k < rows * columns; ++k)
    a.data()[k] = {std::round(a.data()[k].real()), std::round(a.data()[k].imag())};
  return a;
}

void expect_within_bounds(const Outcome& outcome, const Matrix& truth) {
  const Accuracy& accuracy = outcome.report.accuracy;
  ASSERT_EQ(std::ssize(accuracy.forward_errors), truth.columns());
  for (Index j = 0; j < truth.columns(); ++j) {
    double error = 0;
    double size = 0;
    for (Index i = 0; i < truth.rows(); ++i) {
      error = support::worse(error, std::abs(outcome.b(i, j) - truth(i, j)));
      size = support::worse(size, std::abs(outcome.b(i, j)));
    }
    EXPECT_LE(error, accuracy.forward_errors[j] * size) << "column " << j;
  }
}

void check_expert(const Path& path, const Form& form, Index n, Index right_sides) {
  SCOPED_TRACE(form.description());
  Matrix a = whole_numbers(path.precision, n, n, 9, 1);
  if (form.structure != 'G') {
    a = hermitian('L', a);
    for (Index i = 0; i < n; ++i) a(i, i) = static_cast<double>(13 * n);
  }
  const Matrix applied = transposed(form.trans, a);
  const Matrix truth = whole_numbers(path.precision, n, right_sides, 9, 2);
  const Outcome outcome = solve_expert(path, form, a, product(applied, truth));
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_within_bounds(outcome, truth);

  const Accuracy& accuracy = outcome.report.accuracy;
  const double eps = epsilon(path.precision);
  const double rcond = true_rcond(applied);
  EXPECT_TRUE(within_a_factor(accuracy.rcond, rcond, 3));
  EXPECT_FALSE(accuracy.is_nearly_singular);
  EXPECT_EQ(accuracy.equilibration, 'N');
  EXPECT_TRUE(within_a_factor(accuracy.pivot_growth, 3, 10));
  for (Index j = 0; j < right_sides; ++j) {
    EXPECT_LT(accuracy.backward_errors[j], 8 * eps);
    EXPECT_LT(accuracy.forward_errors[j], 10 * static_cast<double>(n) * eps / rcond);
  }
}

void check_mixed(const Path& path, const Form& form, Index n, Index right_sides) {
  SCOPED_TRACE(form.description());
  const Matrix a = form.structure == 'G' ? conditioned_matrix(path.precision, n, 100)
                                         : positive_definite_matrix(path.precision, n);
  const Matrix b = random_matrix(path.precision, n, right_sides);
  const Outcome outcome = solve_mixed(path, form, a, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  EXPECT_EQ(outcome.report.accuracy.fallback, "");
  // More would show factors that are worse than float's.
  EXPECT_GE(outcome.report.accuracy.refinement_steps, 1);
  EXPECT_LE(outcome.report.accuracy.refinement_steps, 3);
  EXPECT_LE(stopping_test_ratio(a, b, outcome.b), 1);
}

}  // namespace basalt::unit
