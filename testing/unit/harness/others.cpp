#include "others.hpp"

#include "testing/support/lapack.hpp"

// As BASALT_CALL, for a routine whose complex twin has another name.
#define BASALT_CALL_FOR_Q(precision, name, ...)                          \
  ((precision) == BASALT_FLOAT           ? basalt_sor##name(__VA_ARGS__) \
   : (precision) == BASALT_DOUBLE        ? basalt_dor##name(__VA_ARGS__) \
   : (precision) == BASALT_COMPLEX_FLOAT ? basalt_cun##name(__VA_ARGS__) \
                                         : basalt_zun##name(__VA_ARGS__))

namespace basalt::unit {
namespace {

namespace lapack = support::lapack;

// Runs routine(a, b) on copies in the precision.
template <class Routine>
Outcome by_lapack(Precision precision, const Matrix& a, const Matrix& b, const Routine& routine) {
  return support::with_precision(precision, [&]<class T>(T) {
    // OpenBLAS 0.3.21 reads past the end of a complex vector.
    auto first = narrowed<T>(top_left(a, a.rows(), a.columns() + 2));
    auto second = narrowed<T>(top_left(b, b.rows(), b.columns() + 2));
    EXPECT_EQ(routine(first.data(), second.data()), 0);
    return Outcome{.a = top_left(widened(first), a.rows(), a.columns()),
                   .b = top_left(widened(second), b.rows(), b.columns())};
  });
}

Matrix orthonormal(Precision precision, Index rows, Index columns, unsigned seed) {
  const Precision wide = is_complex(precision) ? BASALT_COMPLEX_DOUBLE : BASALT_DOUBLE;
  return by_lapack(wide, random_matrix(wide, rows, columns, seed), Matrix(columns, 1),
                   [&](auto* a, auto* tau) {
                     lapack::geqrf(rows, columns, a, rows, tau);
                     return lapack::orgqr(rows, columns, columns, a, rows, tau);
                   })
      .a;
}

// U diag(sizes) V^H, where the sizes fall evenly from 1 to 1 / condition, times the signs.
Matrix with_spectrum(Matrix u, const std::vector<double>& signs, double condition,
                     const Matrix& v) {
  for (Index j = 0; j < u.columns(); ++j) {
    const double place = static_cast<double>(j) / static_cast<double>(u.columns() - 1);
    for (Index i = 0; i < u.rows(); ++i) u(i, j) *= signs[j] * std::pow(condition, -place);
  }
  return product(u, transposed('C', v));
}

// Every routine here has its result in its last array.
Outcome run(const Path& path, bool has_work, const Array& result, const Call& call) {
  Outcome outcome = has_work ? call_on(path, call) : call_with(path, call);
  outcome.b = result.read();
  return outcome;
}

}  // namespace

Matrix mirrored(char mirror, const Matrix& lower) {
  Matrix a = lower;
  for (Index j = 0; j < a.columns(); ++j) {
    for (Index i = 0; i < j; ++i) a(i, j) = mirror == 'C' ? std::conj(a(j, i)) : a(j, i);
    if (mirror == 'C') a(j, j) = a(j, j).real();
  }
  return a;
}

// With zeros beyond A's edges.
Matrix top_left(const Matrix& a, Index rows, Index columns) {
  Matrix part(rows, columns);
  for (Index j = 0; j < std::min(columns, a.columns()); ++j) {
    for (Index i = 0; i < std::min(rows, a.rows()); ++i) part(i, j) = a(i, j);
  }
  return part;
}

Matrix combined(Scalar alpha, const Matrix& a, Scalar beta, const Matrix& b) {
  Matrix sum = a;
  for (Index k = 0; k < a.rows() * a.columns(); ++k)
    sum.data()[k] = alpha * a.data()[k] + beta * b.data()[k];
  return sum;
}

Matrix tall_matrix(Precision precision, Index rows, Index columns, double condition) {
  return rounded(precision,
                 with_spectrum(orthonormal(precision, rows, columns, 1), std::vector(columns, 1.0),
                               condition, orthonormal(precision, columns, columns, 2)));
}

Matrix kkt_matrix(Precision precision, Index variables, Index constraints, double weight) {
  const Index n = variables + constraints;
  Matrix a = top_left(scaled(positive_definite_matrix(precision, variables), weight), n, n);
  const Matrix b = tall_matrix(precision, variables, constraints, 10);
  for (Index j = 0; j < variables; ++j) {
    for (Index i = 0; i < constraints; ++i) a(variables + i, j) = b(j, i);
  }
  return mirrored('C', a);
}

Matrix with_inertia(Precision precision, std::array<Index, 3> counts, double condition) {
  std::vector signs(counts[0], 1.0);
  signs.insert(signs.end(), counts[1], -1);
  signs.insert(signs.end(), counts[2], 0);
  const Matrix q = orthonormal(precision, std::ssize(signs), std::ssize(signs), 3);
  return mirrored('C', rounded(precision, with_spectrum(q, signs, condition, q)));
}

double residual(Precision precision, const Matrix& a, const Matrix& x, const Matrix& b) {
  return norm(combined(1, b, -1, product(a, x))) /
         (static_cast<double>(a.rows()) * norm(a) * norm(x) * epsilon(precision));
}

testing::AssertionResult is_near(Precision precision, const Matrix& actual, const Matrix& expected,
                                 double condition) {
  const double error = norm(combined(1, actual, -1, expected));
  const auto size = static_cast<double>(std::max(actual.rows(), actual.columns()));
  const double allowed = 30 * std::sqrt(size) * condition * epsilon(precision) * norm(expected);
  if (error <= allowed) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is " << error << ", not below " << allowed;
}

Outcome geqrf(const Path& path, const Matrix& a) {
  const Array factors(path.storage(), a);
  const Array tau(path.right_side_storage(), Matrix(std::min(a.rows(), a.columns()), 1));
  Outcome outcome = run(path, true, tau, [&](auto... rest) {
    return BASALT_CALL(path.precision, geqrf_ex, a.rows(), a.columns(), factors.data(),
                       factors.ld(), tau.data(), rest...);
  });
  outcome.a = factors.read();
  return outcome;
}

Outcome ormqr(const Path& path, char side, char trans, const Outcome& factors, const Matrix& c) {
  const Array v(path.storage(), factors.a);
  const Array tau({.precision = path.precision}, factors.b);
  const Array result(path.right_side_storage(), c);
  Outcome outcome = run(path, true, result, [&](auto... rest) {
    return BASALT_CALL_FOR_Q(path.precision, mqr_ex, side, trans, c.rows(), c.columns(),
                             factors.b.rows(), v.data(), v.ld(), tau.data(), result.data(),
                             result.ld(), rest...);
  });
  EXPECT_TRUE(v.untouched() && tau.untouched());
  return outcome;
}

Outcome orgqr(const Path& path, const Outcome& factors, Index columns) {
  const Index m = factors.a.rows();
  const Array q(path.storage(), top_left(factors.a, m, columns));
  const Array tau(path.right_side_storage(), factors.b);
  Outcome outcome = run(path, factors.b.rows() > 0, q, [&](auto... rest) {
    return BASALT_CALL_FOR_Q(path.precision, gqr_ex, m, columns, factors.b.rows(), q.data(), q.ld(),
                             tau.data(), rest...);
  });
  EXPECT_EQ(outcome.info, 0) << outcome.message;
  outcome.a = outcome.b;
  return outcome;
}

Outcome gels(const Path& path, char trans, const Matrix& a, const Matrix& b) {
  const Array factors(path.storage(), a);
  const Array x(path.right_side_storage(), b);
  Outcome outcome = run(path, a.rows() > 0, x, [&](auto... rest) {
    return BASALT_CALL(path.precision, gels_ex, trans, a.rows(), a.columns(), b.columns(),
                       factors.data(), factors.ld(), x.data(), x.ld(), rest...);
  });
  outcome.a = factors.read();
  return outcome;
}

Outcome sysv(const Path& path, char mirror, char uplo, const Matrix& a, const Matrix& b) {
  const Array factors(path.storage(uplo), a);
  const Array x(path.right_side_storage(), b);
  Outcome outcome = run(path, false, x, [&](auto... rest) {
    return mirror == 'C' ? BASALT_CALL(path.precision, hesv_ex, uplo, a.rows(), b.columns(),
                                       factors.data(), factors.ld(), x.data(), x.ld(), rest...)
                         : BASALT_CALL(path.precision, sysv_ex, uplo, a.rows(), b.columns(),
                                       factors.data(), factors.ld(), x.data(), x.ld(), rest...);
  });
  if (outcome.info >= 0) expect_path_taken(path, outcome.report);
  outcome.a = factors.read();
  return outcome;
}

Outcome gemm(const Path& path, char transa, char transb, Scalar alpha, const Matrix& a,
             const Matrix& b, Scalar beta, const Matrix& c) {
  const Array left(path.storage(), a);
  const Array right(path.right_side_storage(), b);
  const Array result(path.right_side_storage(), c);
  const Index k = transa == 'N' ? a.columns() : a.rows();
  Outcome outcome = run(path, k > 0 && alpha != 0.0, result, [&](auto... rest) {
    return BASALT_CALL(path.precision, gemm_ex, transa, transb, c.rows(), c.columns(), k,
                       Factor(path.precision, alpha), left.data(), left.ld(), right.data(),
                       right.ld(), Factor(path.precision, beta), result.data(), result.ld(),
                       rest...);
  });
  EXPECT_TRUE(left.untouched() && right.untouched());
  return outcome;
}

Outcome trsm(const Path& path, char side, char uplo, char trans, char diag, Scalar alpha,
             const Matrix& a, const Matrix& b) {
  const Array t(path.storage(uplo, diag), a);
  const Array x(path.right_side_storage(), b);
  return run(path, true, x, [&](auto... rest) {
    return BASALT_CALL(path.precision, trsm_ex, side, uplo, trans, diag, b.rows(), b.columns(),
                       Factor(path.precision, alpha), t.data(), t.ld(), x.data(), x.ld(), rest...);
  });
}

void expect_qr(const Path& path, const Matrix& a, const Outcome& factors) {
  ASSERT_EQ(factors.info, 0) << factors.message;
  const Index k = factors.b.rows();
  const Matrix q = orgqr(path, factors, k).a;
  EXPECT_TRUE(is_near(path.precision, product(transposed('C', q), q), identity(k), 2));
  EXPECT_TRUE(
      is_near(path.precision, product(q, triangle('U', top_left(factors.a, k, a.columns()))), a));
}

void check_qr(const Path& path, const Matrix& a) { expect_qr(path, a, geqrf(path, a)); }

void expect_lapacks_reflectors(const Path& path, const Matrix& a) {
  SCOPED_TRACE(std::to_string(a.rows()) + " x " + std::to_string(a.columns()));
  const Outcome ours = geqrf(path, a);
  expect_qr(path, a, ours);
  const Outcome theirs = by_lapack(path.precision, a, ours.b, [&](auto* factors, auto* tau) {
    return lapack::geqrf(a.rows(), a.columns(), factors, a.ld(), tau);
  });
  EXPECT_TRUE(is_near(path.precision, ours.a, theirs.a, 10));
  EXPECT_TRUE(is_near(path.precision, ours.b, theirs.b, 10));
}

void check_gels(const Path& path, char trans, const Matrix& a, Index right_sides) {
  const Matrix given = transposed(trans, a);
  SCOPED_TRACE(trans + (" " + std::to_string(a.rows()) + " x " + std::to_string(a.columns())));
  const Matrix b = random_matrix(path.precision, std::max(a.rows(), a.columns()), right_sides, 77);
  const Outcome ours = gels(path, trans, a, b);
  ASSERT_EQ(ours.info, 0) << ours.message;
  const Outcome theirs = by_lapack(path.precision, given, b, [&](auto* factors, auto* x) {
    return lapack::gels('N', given.rows(), given.columns(), right_sides, factors, given.ld(), x,
                        b.ld());
  });
  const Index n = given.columns();
  EXPECT_TRUE(is_near(path.precision, top_left(ours.b, n, right_sides),
                      top_left(theirs.b, n, right_sides), 10));
  // So the rest has the residual's length.
  EXPECT_TRUE(is_near(path.precision, product(transposed('C', ours.b), ours.b),
                      product(transposed('C', theirs.b), theirs.b), 10));
  if (trans != 'N' || given.rows() < n) return;
  const Matrix r = triangle('U', top_left(ours.a, n, n));
  EXPECT_TRUE(
      is_near(path.precision, product(transposed('C', r), r), product(transposed('C', a), a)));
}

void check_sysv(const Path& path, char mirror, char uplo, const Matrix& a, const Matrix& b) {
  SCOPED_TRACE((std::string{mirror, uplo, ' '} + std::to_string(a.rows())));
  const Outcome ours = sysv(path, mirror, uplo, a, b);
  ASSERT_EQ(ours.info, 0) << ours.message;
  const Outcome theirs = by_lapack(path.precision, a, b, [&](auto* factors, auto* x) {
    return lapack::sysv(mirror == 'C', uplo, a.rows(), b.columns(), factors, a.ld(), x, b.ld());
  });
  const double rounding = 1 / static_cast<double>(a.rows());
  EXPECT_LT(residual(path.precision, a, ours.b, b),
            10 * std::max(residual(path.precision, a, theirs.b, b), rounding));
}

void check_gemm(const Path& path, char transa, char transb, std::array<Index, 3> sizes,
                Scalar alpha, Scalar beta) {
  SCOPED_TRACE((std::string{transa, transb}));
  const auto [m, n, k] = sizes;
  const Precision precision = path.precision;
  if (!is_complex(precision)) std::tie(alpha, beta) = std::pair(alpha.real(), beta.real());
  const Matrix a = random_matrix(precision, m, k, 1);
  const Matrix b = random_matrix(precision, k, n, 2);
  const Matrix c = random_matrix(precision, m, n, 3);
  const Outcome outcome =
      gemm(path, transa, transb, alpha, transposed(transa, a), transposed(transb, b), beta, c);
  EXPECT_EQ(outcome.info, 0) << outcome.message;
  EXPECT_TRUE(is_near(precision, outcome.b, combined(alpha, product(a, b), beta, c)));
}

void check_other_routines(const Path& path, Index n) {
  SCOPED_TRACE(path.description());
  const Precision precision = path.precision;
  check_qr(path, random_matrix(precision, n + n / 4, n));
  check_gels(path, 'N', random_matrix(precision, 2 * n, n / 16), 2);
  check_gels(path, 'N', random_matrix(precision, n / 2, n), n / 2);
  check_sysv(path, 'T', 'U', mirrored('T', random_matrix(precision, n, n)),
             random_matrix(precision, n, 1));
  check_sysv(path, 'C', 'L', kkt_matrix(precision, n / 2, n / 2, 0),
             random_matrix(precision, n / 2 * 2, n / 2));
  check_gemm(path, 'C', 'N', {n, n - 1, n + 1}, 2, 1);
}

}  // namespace basalt::unit
