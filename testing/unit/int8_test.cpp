// Products built from INT8 ones: single products against exact arithmetic, and whole routines.
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

// A sum of products, as accurate as in twice the precision (Ogita, Rump and Oishi's Dot2).
class ExactSum {
 public:
  void add(double x, double y) {
    const double term = x * y;
    const double sum = high_ + term;
    const double taken = sum - high_;
    low_ += std::fma(x, y, -term) + ((high_ - (sum - taken)) + (term - taken));
    high_ = sum;
  }
  [[nodiscard]] double value() const { return high_ + low_; }

 private:
  double high_ = 0;
  double low_ = 0;
};

struct Operands {
  Matrix a;
  Matrix b;
  Matrix c;
};

struct Difference {
  Matrix entries;  // C - A B
  double int8_share;
  Index info;
};

// The bottom of the solution of [I 0; A I] X = [B; C]. A is square.
Difference subtract(const Path& path, const char* products, const Operands& x) {
  const Index k = x.a.columns();
  Matrix l = identity(2 * k);
  Matrix sides(2 * k, x.b.columns());
  for (Index i = 0; i < k; ++i) {
    for (Index j = 0; j < k; ++j) l(k + i, j) = x.a(i, j);
    for (Index j = 0; j < x.b.columns(); ++j) {
      sides(i, j) = x.b(i, j);
      sides(k + i, j) = x.c(i, j);
    }
  }
  const Outcome outcome = trtrs(path.with("products", products), 'L', 'N', 'U', l, sides);
  Matrix bottom(k, x.b.columns());
  for (Index j = 0; j < bottom.columns(); ++j) std::copy_n(&outcome.b(k, j), k, &bottom(0, j));
  return {bottom, outcome.report.int8_share, outcome.info};
}

// The largest error, in roundings of |A| |B| + |C|, over every `step`th row and column.
double roundings(Precision precision, const Operands& x, const Matrix& found, Index step = 3) {
  const double unit = is_single(precision) ? 0x1p-24 : 0x1p-53;
  double worst = 0;
  for (Index j = 0; j < found.columns(); j += step) {
    for (Index i = j % step; i < found.rows(); i += step) {
      ExactSum re;
      ExactSum im;
      double size = 0;
      const auto add = [&](Scalar a, Scalar b) {
        re.add(a.real(), b.real());
        re.add(-a.imag(), b.imag());
        im.add(a.real(), b.imag());
        im.add(a.imag(), b.real());
      };
      for (Index p = 0; p < x.a.columns(); ++p) {
        add(x.a(i, p), x.b(p, j));
        size += std::abs(x.a(i, p) * x.b(p, j));
      }
      add(x.c(i, j), -1);
      add(found(i, j), 1);
      const double error = std::hypot(re.value(), im.value());
      if (error != 0) worst = support::worse(worst, error / (unit * (size + std::abs(x.c(i, j)))));
    }
  }
  return worst;
}

double promised_roundings(Index depth) { return 3 * std::sqrt(static_cast<double>(depth)); }

// Two native kernels may sum in different orders, but must agree on what is finite.
bool are_both_native(Precision precision, const Operands& x, const Matrix& one,
                     const Matrix& other) {
  const double bound = static_cast<double>(x.a.columns()) * epsilon(precision);
  const double tiny = is_single(precision) ? 0x1p-140 : 0x1p-1065;
  for (Index j = 0; j < one.columns(); ++j) {
    for (Index i = 0; i < one.rows(); ++i) {
      double size = std::abs(x.c(i, j));
      for (Index p = 0; p < x.a.columns(); ++p) size += std::abs(x.a(i, p) * x.b(p, j));
      if (std::isfinite(std::abs(one(i, j))) != std::isfinite(std::abs(other(i, j))) ||
          std::abs(one(i, j) - other(i, j)) > bound * size + tiny)
        return false;
    }
  }
  return true;
}

void scale_entries(Matrix& a, const std::function<double(Index, Index)>& factor) {
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) a(i, j) *= factor(i, j);
  }
}

class Int8Products : public PathTest {
 protected:
  static constexpr Index depth = 128;
  static constexpr Index columns = 21;

  Operands random_operands(Index k = depth, Index n = columns) {
    return {random(k, k), random(k, n), random(k, n)};
  }

  // Returns whether the guard accepted the product.
  static bool check(Operands x) {
    x = {rounded(precision(), x.a), rounded(precision(), x.b), rounded(precision(), x.c)};
    const Difference found = subtract(path(), "int8", x);
    const Difference native = subtract(path(), "native", x);
    EXPECT_EQ(found.info, native.info);
    EXPECT_EQ(native.int8_share, 0);
    if (found.int8_share == 0) {
      EXPECT_TRUE(are_both_native(precision(), x, found.entries, native.entries));
      return false;
    }
    const double error = roundings(precision(), x, found.entries);
    EXPECT_LT(error, promised_roundings(x.a.columns()));
    EXPECT_LT(error, std::max(2 * roundings(precision(), x, native.entries), 2.0));
    return true;
  }
};
BASALT_TEST_ON(Int8Products, in_every_precision({Route::gpu_small}));

TEST_P(Int8Products, AreAccurateUnderAnyScaling) {
  std::mt19937 engine(7);
  const int range = is_single(precision()) ? 12 : 90;
  const auto draw = [&](bool is_used) {
    std::vector<double> factors(depth, 1);
    std::uniform_real_distribution<double> exponent(-range, range);
    for (double& factor : factors) factor = is_used ? std::exp2(exponent(engine)) : 1;
    return factors;
  };
  for (unsigned kinds = 0; kinds < 8; ++kinds) {
    SCOPED_TRACE(kinds);
    const auto rows = draw((kinds & 1U) != 0);
    const auto inner = draw((kinds & 2U) != 0);
    const auto sides = draw((kinds & 4U) != 0);
    Operands x = random_operands();
    scale_entries(x.a, [&](Index i, Index p) { return rows[i] * inner[p]; });
    scale_entries(x.b, [&](Index p, Index j) { return sides[j] / inner[p]; });
    scale_entries(x.c, [&](Index i, Index j) { return rows[i] * sides[j]; });
    EXPECT_TRUE(check(x));
  }
}

TEST_P(Int8Products, AreAccurateOrNativeWhenEntriesDifferWidely) {
  std::mt19937 engine(11);
  std::normal_distribution<double> normal;
  int accepted = 0;
  const std::vector<double> spreads{0.5, 1, 1.5, 2, 2.5, 3, 4, 6};
  for (const double spread : spreads) {
    SCOPED_TRACE(spread);
    Operands x = random_operands();
    for (Matrix* m : {&x.a, &x.b, &x.c})
      scale_entries(*m, [&](Index, Index) { return std::exp(spread * normal(engine)); });
    accepted += check(x) ? 1 : 0;
  }
  EXPECT_GE(accepted, 2);
  EXPECT_LT(accepted, std::ssize(spreads));
}

// Each line's largest entries meet the other's smallest, so the norms say nothing of the product.
TEST_P(Int8Products, RefuseLinesThatMissEachOther) {
  Operands x = random_operands();
  scale_entries(x.a, [](Index i, Index p) { return (i + p) % 2 == 0 ? 1 : 1e-9; });
  scale_entries(x.b, [](Index p, Index j) { return (p + j) % 2 == 0 ? 1 : 1e-9; });
  x.c = filled(depth, columns, 0);
  EXPECT_FALSE(check(x));
  x.c = filled(depth, columns, 100);
  EXPECT_TRUE(check(x));
}

// Parallel lines reach the bound of Cauchy and Schwarz, and so the ends of the residues' range.
TEST_P(Int8Products, AreRightForParallelLines) {
  Operands x{filled(depth, depth, 1), filled(depth, columns, 1), filled(depth, columns, 0)};
  scale_entries(x.a, [](Index i, Index) { return std::exp2(i / 128.0) * (i % 2 == 0 ? 1 : -1); });
  scale_entries(x.b, [](Index, Index j) { return std::exp2(j / 21.0); });
  EXPECT_TRUE(check(x));
}

TEST_P(Int8Products, AreExactForWholeNumbersAndZeros) {
  Operands x = random_operands();
  for (Matrix* m : {&x.a, &x.b, &x.c}) {
    std::for_each_n(m->data(), m->rows() * m->columns(), [](Scalar& entry) {
      entry = {std::round(100 * entry.real()), std::round(100 * entry.imag())};
    });
  }
  scale_entries(x.a, [](Index i, Index p) { return i == 5 || p == 0 ? 0 : 1; });
  scale_entries(x.b, [](Index, Index j) { return j == 2 ? 0 : 1; });
  const Difference found = subtract(path(), "int8", x);
  EXPECT_GT(found.int8_share, 0);
  EXPECT_TRUE(same_entries(found.entries, subtract(path(), "native", x).entries));
}

TEST_P(Int8Products, LeaveExtremeNumbersToNativeProducts) {
  const bool single = is_single(precision());
  for (const double extreme :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(),
        single ? 1e-41 : 1e-311, single ? 1e37 : 1e306}) {
    SCOPED_TRACE(extreme);
    Operands x = random_operands();
    scale_entries(x.b, [&](Index, Index j) { return j == 20 ? extreme : 1; });
    x.b = rounded(precision(), x.b);
    const Difference found = subtract(path(), "int8", x);
    EXPECT_EQ(found.int8_share, 0);
    EXPECT_EQ(found.info, subtract(path(), "native", x).info);
  }
}

// Hopper's kernel takes deep products, and a small workspace cuts them into blocks.
using Int8Blocks = Int8Products;
BASALT_TEST_ON(Int8Blocks, in_every_precision({Route::gpu_small}));

TEST_P(Int8Blocks, AreAccurate) {
  const Index k = 384;
  Operands x = random_operands(k, 2900);
  // One block needs more moduli, and one is refused.
  scale_entries(x.b, [](Index p, Index j) { return j == 1000 && p > 3 ? 1.0 / 64 : 1; });
  scale_entries(x.b, [](Index, Index j) { return j == 2899 ? 0x1p-1000 : 1; });
  x.b = rounded(precision(), x.b);
  for (const char* memory : {"auto", "768M"}) {
    const Difference found = subtract(path().with("gpu_memory", memory), "int8", x);
    EXPECT_GT(found.int8_share, 0.15);
    EXPECT_LT(roundings(precision(), x, found.entries, 25), promised_roundings(k));
  }
}

class Int8Routines : public PathTest {
 protected:
  static constexpr Index order = 400;
  static Path with_int8() { return path().with("products", "int8").with("tile", "256x128"); }
};
BASALT_TEST_ON(Int8Routines,
               in_every_precision({Route::gpu_small, Route::gpu_device, Route::gpu_pageable}));

TEST_P(Int8Routines, SolveAndRepeat) {
  const Matrix a = random(order, order);
  const Matrix b = random(order, 20);
  const Outcome outcome = gesv(with_int8(), a, b);
  EXPECT_GT(outcome.report.int8_share, 0.2);
  expect_lu(precision(), a, outcome);
  expect_solution(precision(), a, b, outcome.b);
  EXPECT_TRUE(same_entries(gesv(with_int8(), a, b).b, outcome.b));
}

TEST_P(Int8Routines, Invert) {
  const Matrix a = random(order, order);
  const Outcome outcome = geinv(with_int8(), a);
  EXPECT_GT(outcome.report.int8_share, 0.2);
  expect_inverse(precision(), a, outcome.a);
}

TEST_P(Int8Routines, InvertPositiveDefinite) {
  const Matrix a = positive_definite_matrix(precision(), order);
  for (const char uplo : {'L', 'U'}) {
    const Outcome outcome = poinv(with_int8(), uplo, a);
    EXPECT_GT(outcome.report.int8_share, 0.05);
    expect_inverse(precision(), a, hermitian(uplo, outcome.a));
  }
}

TEST_P(Int8Routines, AreNativeInTooLittleMemory) {
  const Matrix a = random(order, order);
  const Outcome outcome = getrf(with_int8().with("gpu_memory", "100M"), a);
  EXPECT_EQ(outcome.report.int8_share, 0);
  expect_lu(precision(), a, outcome);
}

}  // namespace
}  // namespace basalt::unit
