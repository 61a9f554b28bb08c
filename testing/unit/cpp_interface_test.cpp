// The C++ wrappers: that each reaches the right routine with the right arguments, and throws.
#include <complex>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "basalt/basalt.hpp"
#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

static_assert(std::is_invocable_v<decltype(basalt_dgetrf), int, int, double*, int, std::int64_t*>);
static_assert(!std::is_invocable_v<decltype(basalt_dgetrf), int, int, double*, int, int*>);

constexpr Index order = 37;
constexpr Precision z = BASALT_COMPLEX_DOUBLE;

template <class T = Scalar>
MatrixView<T> view(const Array& array) {
  const basalt_matrix a = array.described();
  return {static_cast<T*>(a.data), a.rows, a.columns, a.stride, static_cast<Layout>(a.layout)};
}

Array stored(const Matrix& a, char uplo = 'G', basalt_layout layout = BASALT_COLUMN_MAJOR) {
  return {{.precision = z, .padding = 2, .layout = layout, .uplo = uplo}, a};
}

Options graph() { return options_of(make_path(Route::cores, z)); }

Index code_thrown_by(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.code();
  }
  return 0;
}

class Cpp : public testing::Test {
 protected:
  const Matrix a_ = random_matrix(z, order, order);
  const Matrix definite_ = positive_definite_matrix(z, order);
  const Matrix b_ = random_matrix(z, order, 3);
};

using CppPrecision = PathTest;
BASALT_TEST_ON(CppPrecision, in_every_precision({Route::cores, Route::gpu_device}));

TEST_P(CppPrecision, ElementTypePicksTheRoutine) {
  const Matrix a = random(order, order);
  const Matrix b = random(order, 2);
  const Array array(path().storage(), a);
  const Array right(path().right_side_storage(), b);
  std::vector<std::int32_t> pivots(order);
  Report report;
  support::with_precision(precision(), [&]<class T>(T) {
    basalt::gesv(view<T>(array), pivots.data(), view<T>(right), options_of(path()), &report);
  });
  expect_path_taken(path(), report);
  expect_lu(precision(), a, {.a = array.read(), .pivots = {pivots.begin(), pivots.end()}});
  expect_solution(precision(), a, b, right.read());
}

template <class Pivot>
void check_getrf_then_getrs(const Matrix& a, const Matrix& b) {
  const Array factors = stored(a);
  std::vector<Pivot> pivots(order + 1, -9);
  basalt::getrf(view(factors), pivots.data());
  EXPECT_EQ(pivots.back(), -9);
  expect_lu(z, a, {.a = factors.read(), .pivots = {pivots.begin(), pivots.end() - 1}});
  for (const Op op : {Op::none, Op::transpose, Op::conjugate_transpose}) {
    const Array x = stored(b);
    basalt::getrs(op, view<const Scalar>(factors), pivots.data(), view(x));
    expect_solution(z, transposed(static_cast<char>(op), a), b, x.read());
  }
}

TEST_F(Cpp, PivotsHaveEitherWidth) {
  check_getrf_then_getrs<std::int32_t>(a_, b_);
  check_getrf_then_getrs<std::int64_t>(a_, b_);
}

TEST_F(Cpp, SolveTakesEitherLayout) {
  for (const basalt_layout of_a : {BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR}) {
    for (const basalt_layout of_b : {BASALT_COLUMN_MAJOR, BASALT_ROW_MAJOR}) {
      const Array x = stored(b_, 'G', of_b);
      solve(view(stored(a_, 'G', of_a)), view(x));
      expect_solution(z, a_, b_, x.read());
    }
  }
}

TEST_F(Cpp, ViewWithoutAStrideIsDense) {
  std::vector<double> values{1, 2, 3, 4, 5, 6};
  EXPECT_EQ(MatrixView(values.data(), 2, 3)(1, 1), 4);
  EXPECT_EQ(MatrixView(values.data(), 2, 3, Layout::row_major)(1, 1), 5);
}

TEST_F(Cpp, SingularMatrixThrowsWithItsPivotAndItsFactors) {
  Matrix a = from_rows({{1, 2}, {2, 4}});
  std::vector<int> pivots(2);
  try {
    basalt::getrf(a.view(), pivots.data());
    FAIL() << "nothing was thrown";
  } catch (const PivotError& error) {
    EXPECT_EQ(error.pivot(), 2);
    EXPECT_TRUE(mentions(error.what(), {"singular", "2"}));
  }
  EXPECT_EQ(pivots, (std::vector{2, 2}));
  EXPECT_TRUE(same_entries(a, from_rows({{2, 4}, {0.5, 0}})));
}

TEST_F(Cpp, BadArgumentsThrow) {
  const Array a = stored(a_);
  const Array by_rows = stored(a_, 'G', BASALT_ROW_MAJOR);
  const Array b = stored(b_);
  const Array short_b = stored(Matrix(order - 1, 1));
  std::vector<int> pivots(order);
  EXPECT_EQ(code_thrown_by([&] { basalt::getrf(view(by_rows), pivots.data()); }), -1);
  EXPECT_EQ(code_thrown_by([&] { basalt::gesv(view(b), pivots.data(), view(b)); }), -1);
  EXPECT_EQ(code_thrown_by([&] { basalt::gesv(view(a), pivots.data(), view(short_b)); }), -3);
  EXPECT_LT(code_thrown_by([&] { basalt::getrs(Op::none, view(a), pivots.data(), view(b)); }), 0);
  EXPECT_EQ(code_thrown_by([] { Options().set("tile", "huge"); }), BASALT_ERROR_SETTING);
  EXPECT_TRUE(a.untouched() && by_rows.untouched() && b.untouched());
}

TEST_F(Cpp, ProgressStopsTheCallByReturningFalseOrThrowing) {
  const auto solve_with = [&](const std::function<bool(double)>& progress) {
    solve(view(stored(a_)), view(stored(b_)), graph().progress(progress));
  };
  EXPECT_EQ(code_thrown_by([&] { solve_with([](double) { return true; }); }), 0);
  EXPECT_EQ(code_thrown_by([&] { solve_with([](double) { return false; }); }),
            BASALT_ERROR_CANCELLED);
  EXPECT_THROW(solve_with([](double) -> bool { throw std::domain_error("stop"); }),
               std::domain_error);
}

TEST_F(Cpp, Inverses) {
  const Array in_two_steps = stored(a_);
  std::vector<int> pivots(order);
  basalt::getrf(view(in_two_steps), pivots.data());
  basalt::getri(view(in_two_steps), pivots.data());
  expect_inverse(z, a_, in_two_steps.read());

  const Array general = stored(a_, 'G', BASALT_ROW_MAJOR);
  invert(view(general));
  expect_inverse(z, a_, general.read());

  const Array lower = stored(definite_, 'L', BASALT_ROW_MAJOR);
  invert_positive_definite(Uplo::lower, view(lower));
  expect_inverse(z, definite_, hermitian('L', lower.read()));
}

TEST_F(Cpp, PositiveDefiniteRoutines) {
  const Array factor = stored(definite_, 'U');
  basalt::potrf(Uplo::upper, view(factor));
  expect_cholesky(z, 'U', definite_, {.a = factor.read()});

  const std::vector solutions{stored(b_), stored(b_), stored(b_), stored(b_)};
  basalt::potrs(Uplo::upper, view(factor), view(solutions[0]));
  basalt::posv(Uplo::lower, view(stored(definite_, 'L')), view(solutions[1]));
  solve_positive_definite(Uplo::lower, view(stored(definite_, 'L')), view(solutions[2]));
  for (const Op op : {Op::conjugate_transpose, Op::none}) {
    solve_triangular(Uplo::upper, op, Diag::non_unit, view(factor), view(solutions[3]));
  }
  for (const Array& x : solutions) expect_solution(z, definite_, b_, x.read());

  basalt::potri(Uplo::upper, view(factor));
  expect_inverse(z, definite_, hermitian('U', factor.read()));
}

TEST_F(Cpp, LuObject) {
  Report report;
  const Lu copy = [&] {
    const Lu lu(a_.view(), graph(), &report);
    return Lu(lu);
  }();
  EXPECT_GT(core_tasks(report), 0);
  EXPECT_EQ(copy.order(), order);

  Matrix x = b_;
  copy.solve(x.view());
  expect_solution(z, a_, b_, x);
  x = b_;
  copy.solve(Op::transpose, x.view());
  expect_solution(z, transposed('T', a_), b_, x);
  Matrix inverse(order, order);
  copy.invert(inverse.view());
  expect_inverse(z, a_, inverse);
}

TEST_F(Cpp, InvertInto) {
  Matrix x(order, order);
  Report report;
  invert_into(a_.view(), x.view(), graph(), &report);
  EXPECT_GT(core_tasks(report), 0);
  expect_inverse(z, a_, x);
  invert_positive_definite_into(Uplo::upper, view(stored(definite_, 'U')), x.view());
  expect_inverse(z, definite_, x);
}

TEST_F(Cpp, FactorsTakeAReportWithoutOptions) {
  Report report;
  const Lu lu(a_.view(), {}, &report);
  const double lu_flops = report.flops;
  const Cholesky cholesky(Uplo::upper, definite_.view(), {}, &report);
  EXPECT_GT(report.flops, 0);
  EXPECT_LT(report.flops, lu_flops);
}

TEST_F(Cpp, CholeskyObject) {
  const Cholesky cholesky(Uplo::upper, view(stored(definite_, 'U')));
  Matrix x = b_;
  cholesky.solve_triangular(Uplo::lower, Op::none, x.view());
  cholesky.solve_triangular(Uplo::upper, Op::none, x.view());
  expect_solution(z, definite_, b_, x);
  const Matrix indefinite = from_rows({{1, 2}, {2, 1}});
  EXPECT_THROW(Cholesky(Uplo::lower, indefinite.view()), PivotError);
}

TEST_F(Cpp, DeterminantHasTheElementsSign) {
  const std::vector<float> exchange{0, 2, 3, 0};
  const auto [sign, log_abs] = Lu(MatrixView(exchange.data(), 2, 2)).log_determinant();
  EXPECT_EQ(sign, -1.0F);
  EXPECT_NEAR(log_abs, std::log(6.0), 1e-6);
  const Matrix imaginary = from_rows({{Scalar(0, 2)}});
  EXPECT_LT(std::abs(Lu(imaginary.view()).log_determinant().sign - Scalar(0, 1)), 1e-15);
}

TEST_F(Cpp, BatchesReturnAnInfoEach) {
  const std::vector matrices{a_, Matrix(order, order), definite_};
  const std::vector<Index> infos{0, 1, 0};
  const auto batch = [](const Array& array) { return Batch{view(array), array.batch_stride(), 3}; };
  const Storage storage{.precision = z, .padding = 2};

  const Array solutions(storage, std::vector(3, b_));
  EXPECT_EQ(solve_batched(batch(Array(storage, matrices)), batch(solutions)), infos);
  expect_solution(z, definite_, b_, solutions.read_batch()[2]);

  const Array inverses(storage, matrices);
  EXPECT_EQ(invert_batched(batch(inverses)), infos);
  expect_inverse(z, definite_, inverses.read_batch()[2]);
}

}  // namespace
}  // namespace basalt::unit
