// BLAS, batches, QR and spread matrices, against plain loops. With no GPU they run on the cores.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>
#include <vector>

#include "magma_operators.h"
#include "magma_v2.h"

namespace {

using Int = magma_int_t;
using T = magmaDoubleComplex;
const T alpha = MAGMA_Z_MAKE(0.5, -2), beta = MAGMA_Z_MAKE(-1, 0.25);

struct Matrix {
  Int rows, columns;
  std::vector<T> entries = std::vector<T>(static_cast<std::size_t>(rows * columns));

  Matrix(Int m, Int n, const std::function<T(Int, Int)>& entry) : rows(m), columns(n) {
    for (Int k = 0; k < m * n; ++k) entries[k] = entry(k % m, k / m);
  }
  T operator()(Int i, Int j) const { return entries[i + j * rows]; }
};

Matrix random(Int m, Int n, double diagonal = 0) {
  static std::mt19937 generator(5);
  std::uniform_real_distribution<double> part(-1, 1);
  return {m, n, [&](Int i, Int j) {
            return MAGMA_Z_MAKE(part(generator), part(generator)) + (i == j ? diagonal : 0);
          }};
}
Matrix operator*(const Matrix& a, const Matrix& b) {
  return {a.rows, b.columns, [&](Int i, Int j) {
            T sum = MAGMA_Z_ZERO;
            for (Int k = 0; k < a.columns; ++k) sum += a(i, k) * b(k, j);
            return sum;
          }};
}
Matrix under(magma_trans_t trans, const Matrix& a) {
  if (trans == MagmaNoTrans) return a;
  return {a.columns, a.rows,
          [&](Int i, Int j) { return trans == MagmaTrans ? a(j, i) : conj(a(j, i)); }};
}
Matrix combined(T first, const Matrix& a, T second, const Matrix& b) {
  return {a.rows, a.columns, [&](Int i, Int j) { return first * a(i, j) + second * b(i, j); }};
}
// A's triangle, and B's other entries.
Matrix merged(magma_uplo_t uplo, const Matrix& a, const Matrix& b) {
  return {a.rows, a.columns, [&](Int i, Int j) {
            return (uplo == MagmaLower && i < j) || (uplo == MagmaUpper && i > j) ? b(i, j)
                                                                                  : a(i, j);
          }};
}
Matrix triangle(magma_uplo_t uplo, const Matrix& a) {
  return merged(uplo, a, combined(MAGMA_Z_ZERO, a, MAGMA_Z_ZERO, a));
}
Matrix block(const Matrix& a, Int rows, Int left, Int columns) {
  return {rows, columns, [&](Int i, Int j) { return a(i, left + j); }};
}
void expect_near(const Matrix& found, const Matrix& expected) {
  ASSERT_EQ(found.entries.size(), expected.entries.size());
  for (std::size_t k = 0; k < found.entries.size(); ++k)
    ASSERT_LT(fabs(found.entries[k] - expected.entries[k]), 1e-10) << "entry " << k;
}

class AroundSolves : public testing::Test {
 protected:
  AroundSolves() { magma_queue_create(0, &queue_); }
  void TearDown() override {
    for (void* memory : allocations_) magma_free(memory);
    magma_queue_destroy(queue_);
  }

  [[nodiscard]] magma_queue_t queue() const { return queue_; }
  template <class Entry>
  Entry* allocate(Int count) {
    EXPECT_EQ(magma_malloc(&allocations_.emplace_back(), sizeof(Entry) * count), MAGMA_SUCCESS);
    return static_cast<Entry*>(allocations_.back());
  }
  T* sent(const Matrix& a) {
    T* copy = allocate<T>(a.rows * a.columns);
    magma_zsetmatrix(a.rows, a.columns, a.entries.data(), a.rows, copy, a.rows, queue_);
    return copy;
  }
  Matrix fetched(const T* memory, Int m, Int n) {
    Matrix a = random(m, n);
    magma_zgetmatrix(m, n, memory, m, a.entries.data(), m, queue_);
    return a;
  }
  T** members(T* first, Int step, Int count) {
    T** pointers = allocate<T*>(count);
    magma_zset_pointer(pointers, first - 7, 3, 1, 2, step, count, queue_);
    return pointers;
  }

 private:
  magma_queue_t queue_ = nullptr;
  std::vector<void*> allocations_;
};

TEST_F(AroundSolves, Products) {
  for (const magma_trans_t trans : {MagmaNoTrans, MagmaTrans, MagmaConjTrans}) {
    const Matrix a = random(7, 5), b = random(5, 3), c = random(7, 3), stored = under(trans, a);
    T* result = sent(c);
    magma_zgemm(trans, MagmaTrans, 7, 3, 5, alpha, sent(stored), stored.rows,
                sent(under(MagmaTrans, b)), 3, beta, result, 7, queue());
    expect_near(fetched(result, 7, 3), combined(alpha, a * b, beta, c));

    // x is the first row of B's transpose, and the queue is the default one.
    result = sent(c);
    magma_zgemv(trans, stored.rows, stored.columns, alpha, sent(stored), stored.rows,
                sent(under(MagmaTrans, b)), 3, beta, result, 1, nullptr);
    expect_near(fetched(result, 7, 1), block(combined(alpha, a * b, beta, c), 7, 0, 1));
  }
}

TEST_F(AroundSolves, RealAndSinglePrecision) {
  const float values[] = {1, 2, 3, 4};
  float found[4] = {};
  auto* a = allocate<float>(8);
  magma_ssetvector(4, values, 1, a, 1, queue());
  magmablas_slaset(MagmaFull, 2, 2, 7, 1, a + 4, 2, queue());
  magma_ssyrk(MagmaUpper, MagmaConjTrans, 2, 2, 1, a, 2, 2, a + 4, 2, queue());
  magma_sgetvector(4, a + 4, 1, found, 1, queue());
  EXPECT_EQ(std::vector(found, found + 4), std::vector<float>({7, 7, 25, 27}));
}

TEST_F(AroundSolves, Triangles) {
  for (const magma_uplo_t uplo : {MagmaLower, MagmaUpper}) {
    const Matrix a = random(6, 4), c = random(6, 6, 4), hermitian = c * under(MagmaConjTrans, c);
    T* result = sent(c);
    magma_zsyrk(uplo, MagmaNoTrans, 6, 4, alpha, sent(a), 6, beta, result, 6, queue());
    expect_near(fetched(result, 6, 6),
                merged(uplo, combined(alpha, a * under(MagmaTrans, a), beta, c), c));

    result = sent(hermitian);
    magma_zherk(uplo, MagmaConjTrans, 6, 4, -1, sent(under(MagmaConjTrans, a)), 4, 0.5, result, 6,
                queue());
    expect_near(
        fetched(result, 6, 6),
        merged(uplo,
               combined(MAGMA_Z_NEG_ONE, a * under(MagmaConjTrans, a), MAGMA_Z_HALF, hermitian),
               hermitian));

    result = sent(a);
    magma_ztrsm(MagmaLeft, uplo, MagmaConjTrans, MagmaNonUnit, 6, 4, alpha, sent(c), 6, result, 6,
                queue());
    expect_near(under(MagmaConjTrans, triangle(uplo, c)) * fetched(result, 6, 4),
                combined(alpha, a, MAGMA_Z_ZERO, a));
  }
}

TEST_F(AroundSolves, CopiesAndTranspositions) {
  const Matrix a = random(37, 21), b = random(37, 21), square = random(33, 33);
  for (const magma_uplo_t uplo : {MagmaLower, MagmaUpper, MagmaFull}) {
    T* result = sent(b);
    magmablas_zlacpy(uplo, 37, 21, sent(a), 37, result, 37, queue());
    expect_near(fetched(result, 37, 21), merged(uplo, a, b));
    magmablas_zlaset(uplo, 37, 21, alpha, beta, result, 37, queue());
    expect_near(fetched(result, 37, 21),
                merged(uplo, {37, 21, [](Int i, Int j) { return i == j ? beta : alpha; }}, b));
  }
  T* result = sent(b);
  magmablas_ztranspose(37, 21, sent(a), 37, result, 21, queue());
  expect_near(fetched(result, 21, 37), under(MagmaTrans, a));
  result = sent(square);
  magmablas_ztranspose_inplace(33, result, 33, queue());
  expect_near(fetched(result, 33, 33), under(MagmaTrans, square));
}

TEST_F(AroundSolves, BatchesOnArraysOfPointers) {
  constexpr Int n = 5, count = 3;
  Matrix a = random(n, n * count);
  std::fill_n(a.entries.end() - n, n, MAGMA_Z_ZERO);
  const Matrix b = random(n, count);
  T** factors = members(sent(a), n * n, count);
  T* y = sent(b);
  T** x = members(sent(b), n, count);
  Int** pivots = allocate<Int*>(count);
  Int* info = allocate<Int>(count);
  magma_iset_pointer(pivots, allocate<Int>(2 * n * count), 1, 0, 0, 2 * n, count, queue());

  EXPECT_EQ(magma_zgetrf_batched(n, n, factors, n, pivots, info, count, queue()), 0);
  std::vector<Int> infos(count, -1);
  magma_igetvector(count, info, 1, infos.data(), 1, queue());
  EXPECT_EQ(infos, std::vector<Int>({0, 0, n}));
  EXPECT_EQ(magma_zgetrs_batched(MagmaTrans, n, 1, factors, n, pivots, x, n, 2, queue()), 0);
  magmablas_zgemv_batched(MagmaTrans, n, n, alpha, members(sent(a), n * n, count), n, x, 1, beta,
                          members(y, n, count), 1, 2, queue());
  expect_near(fetched(y, n, 2), block(combined(alpha, b, beta, b), n, 0, 2));
}

TEST_F(AroundSolves, QrAndLeastSquares) {
  const Matrix a = random(9, 4), x = random(4, 2);
  T tau[4], work{};
  Int info = -1;
  T* factors = sent(a);
  EXPECT_EQ(magma_zgeqrf_gpu(9, 4, factors, 9, tau, nullptr, &info), 0);
  const Matrix r = triangle(MagmaUpper, fetched(factors, 9, 4));
  T* result = sent(r);
  EXPECT_EQ(magma_zunmqr2_gpu(MagmaLeft, MagmaNoTrans, 9, 4, 4, factors, 9, tau, result, 9, nullptr,
                              9, &info),
            0);
  expect_near(fetched(result, 9, 4), a);
  EXPECT_EQ(magma_zungqr_gpu(9, 4, 4, factors, 9, tau, nullptr, magma_get_zgeqrf_nb(9, 4), &info),
            0);
  expect_near(fetched(factors, 9, 4) * block(r, 4, 0, 4), a);

  Matrix on_host = a;
  EXPECT_EQ(magma_zgeqrf(9, 4, on_host.entries.data(), 9, tau, &work, -1, &info), 0);
  EXPECT_TRUE(work == 1.0);
  EXPECT_EQ(magma_zgeqrf(9, 4, on_host.entries.data(), 9, tau, &work, 1, &info), 0);
  expect_near(triangle(MagmaUpper, on_host), r);

  result = sent(a * x);
  EXPECT_EQ(magma_zgels_gpu(MagmaNoTrans, 9, 4, 2, sent(a), 9, result, 9, &work, 1, &info), 0);
  expect_near(block(fetched(result, 9, 2), 4, 0, 2), x);
}

TEST_F(AroundSolves, SpreadMatrices) {
  constexpr Int n = 150;
  const Int nb = magma_get_zgetrf_nb(n, n);
  const Matrix root = random(n, n, 20), a = root * under(MagmaConjTrans, root);
  for (const Int gpus : {1, 2}) {
    T* parts[] = {allocate<T>(n * n), allocate<T>(n * n)};
    Matrix found = a, expected = root;
    std::vector<Int> ipiv(n), expected_ipiv(n);
    Int info = -1;
    magma_zsetmatrix_1D_col_bcyclic(gpus, n, n, nb, root.entries.data(), n, parts, n, nullptr);
    expect_near(fetched(parts[gpus - 1], n, 1), block(root, n, (gpus - 1) * nb, 1));
    EXPECT_EQ(magma_zgetrf_mgpu(gpus, n, n, parts, n, ipiv.data(), &info), 0);
    magma_zgetmatrix_1D_col_bcyclic(gpus, n, n, nb, parts, n, found.entries.data(), n, nullptr);
    magma_zgetrf(n, n, expected.entries.data(), n, expected_ipiv.data(), &info);
    expect_near(found, expected);
    EXPECT_EQ(ipiv, expected_ipiv);

    const Int ld = gpus == 1 ? n : n - nb;
    magma_zsetmatrix_1D_row_bcyclic(gpus, n, n, nb, a.entries.data(), n, parts, ld, nullptr);
    EXPECT_EQ(magma_zpotrf_mgpu(gpus, MagmaLower, n, parts, ld - 1, &info), -4);
    EXPECT_EQ(magma_zpotrf_mgpu(gpus, MagmaLower, n, parts, ld, &info), 0);
    magma_zgetmatrix_1D_row_bcyclic(gpus, n, n, nb, parts, ld, found.entries.data(), n, nullptr);
    found = triangle(MagmaLower, found);
    expect_near(found * under(MagmaConjTrans, found), a);
  }
}

TEST_F(AroundSolves, PrintsMatricesAndBadArguments) {
  testing::internal::CaptureStdout();
  magma_zprint_gpu(1, 2, sent({1, 2, [](Int, Int j) { return j == 0 ? alpha : beta; }}), 1,
                   queue());
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "[\n   0.5000-2.0000i  -1.0000+0.2500i\n];\n");
  testing::internal::CaptureStderr();
  magma_dgemv(MagmaNoTrans, 3, 3, 1, nullptr, 2, nullptr, 1, 0, nullptr, 1, queue());
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "magma_dgemv: argument 6 has an illegal value\n");
}

TEST(Constants, GoToLettersAndBack) {
  EXPECT_EQ(magma_trans_const('c'), MagmaConjTrans);
  EXPECT_EQ(magma_uplo_const(lapacke_uplo_const(MagmaFull)), MagmaFull);
  EXPECT_EQ(magma_diag_const('N'), MagmaNonUnit);
  EXPECT_EQ(magma_norm_const('O'), MagmaOneNorm);
  EXPECT_STREQ(lapack_side_const(MagmaRight), "Right");
  EXPECT_EQ(lapacke_side_const(magma_side_const('x')), '?');
  EXPECT_TRUE(fabs(2.0 * alpha / beta * beta - alpha + -alpha) < 1e-15);
}

}  // namespace
