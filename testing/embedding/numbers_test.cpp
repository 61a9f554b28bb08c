// Offsets that need 64 bits, very many right-hand sides, and repeatable bits.
#include <memory>

#include "common.hpp"

namespace basalt::unit {
namespace {

// Solves with kept factors, and inverts from them.
void check_kept_factors(const Path& path, const Problem& problem) {
  const Index n = problem.rows;
  const Matrix a = random_matrix(path.precision, n, n);
  const Matrix b = random_matrix(path.precision, n, problem.right_sides);
  basalt_factors* factors = nullptr;
  const auto result_of = [&](const Matrix& values, const auto& routine) {
    const Array array(path.storage(), values);
    const basalt_matrix described = array.described();
    EXPECT_EQ(call_on(path, [&](auto... rest) { return routine(&described, rest...); }).info, 0);
    return array.read();
  };
  result_of(a, [&](const basalt_matrix* matrix, auto... rest) {
    return basalt_factorize(BASALT_GENERAL, matrix, &factors, rest...);
  });
  const std::shared_ptr<basalt_factors> owner(factors, basalt_factors_destroy);
  expect_solution(path.precision, a, b, result_of(b, [&](auto... rest) {
                    return basalt_factors_solve(factors, 'N', rest...);
                  }));
  expect_inverse(path.precision, a, result_of(a, [&](auto... rest) {
                   return basalt_factors_invert(factors, rest...);
                 }));
}

void check_every_routine(const Path& path, const Problem& problem) {
  for (const auto& checks : {lu_checks(), inverse_and_cholesky_checks()}) {
    for (const Check check : checks) check(path, problem);
  }
  check_kept_factors(path, problem);
}

Path reaching(Path path, Index reach) {
  path.reach = reach;
  return path.with_padding(0);
}

std::vector<Path> sparse_paths() {
  std::vector<Path> paths = in_every_precision({Route::small, Route::cores});
  paths.push_back(make_path(Route::gpu_pageable, BASALT_DOUBLE));
  return paths;
}

using FarOffsets = PathTest;
BASALT_TEST_ON(FarOffsets, sparse_paths());

// Each leading dimension is the largest allowed, so every third column passes another 2^32.
TEST_P(FarOffsets, InHostMemory) {
  const Path far = reaching(path(), Index{1} << 37);
  check_every_routine(far, {.uplo = 'U', .trans = 'C'});
  check_every_routine(far, {.right_sides = 1, .uplo = 'L', .trans = 'N'});
}

using FarOffsetsUnderACap = PathTest;
BASALT_TEST_ON(FarOffsetsUnderACap, (std::vector{make_path(Route::gpu_pageable, BASALT_FLOAT)}));

// The array is then the tiles' home, and pinning all of it would take a terabyte.
TEST_P(FarOffsetsUnderACap, LeaveTheUnusedPagesAlone) {
  const Path capped = reaching(path(), Index{1} << 38).with("gpu_memory", "512K");
  check_gesv(capped, random(100, 100), random(100, 2));
}

using FarOffsetsOnDevice = PathTest;
BASALT_TEST_ON(FarOffsetsOnDevice, marked_large({make_path(Route::gpu_small, BASALT_FLOAT),
                                                 make_path(Route::gpu_device, BASALT_FLOAT)}));

TEST_P(FarOffsetsOnDevice, EveryRoutine) {
  const Index reach = Index{5} << 30;
  release_memory();
  if (support::gpu::free_bytes() < 2.2 * sizeof(float) * reach) GTEST_SKIP() << "a small GPU";
  check_every_routine(reaching(path(), reach), {.rows = 150, .columns = 140});
}

using ManyRightSides = PathTest;
BASALT_TEST_ON(ManyRightSides, marked_large({make_path(Route::small, BASALT_FLOAT), on_cores(),
                                             make_path(Route::gpu_small, BASALT_DOUBLE),
                                             make_path(Route::gpu_device, BASALT_COMPLEX_FLOAT),
                                             make_path(Route::gpu_pageable, BASALT_FLOAT)}));

// On a GPU there are more than 65535 blocks of 32, which is the limit of a grid's second axis.
TEST_P(ManyRightSides, InEverySolve) {
  const Index n = 3;
  const Matrix a = from_rows({{4, 1, -1}, {1, 5, 2}, {-1, 2, 6}});
  const Matrix b = random(n, path().gpu ? 2'200'000 : 70'000);
  const Path plain = path().without("tile").with_padding(0);
  const auto expect_solves = [&](const Matrix& matrix, const Matrix& x) {
    EXPECT_TRUE(near(product(matrix, x), b, 100 * epsilon(precision())));
  };
  const Outcome lu = gesv(plain, a, b);
  expect_solves(a, lu.b);
  expect_solves(a, getrs(plain, 'C', lu.a, lu.pivots, b).b);
  const Outcome cholesky = posv(plain, 'U', a, b);
  expect_solves(a, cholesky.b);
  expect_solves(a, potrs(plain, 'U', cholesky.a, b).b);
  expect_solves(triangle('L', a), trtrs(plain, 'L', 'N', 'N', a, b).b);
  expect_solves(a, gesv_batched(plain, {a}, {b}).members.at(0).b);
}

using Repeats = PathTest;
BASALT_TEST_ON(Repeats,
               (std::vector{on_caller(), on_cores(), make_path(Route::cores, BASALT_COMPLEX_FLOAT),
                            make_path(Route::gpu_small, BASALT_FLOAT),
                            make_path(Route::gpu_device, BASALT_DOUBLE),
                            make_path(Route::gpu_pageable, BASALT_COMPLEX_DOUBLE)}));

TEST_P(Repeats, BitForBitAloneOrBesideOtherCalls) {
  const Index n = is_emulated(path()) ? 40 : path().gpu ? 500 : 150;
  const Path fixed = path().with("placement", "owner").with("num_cpus", 3).with("tile", n / 4);
  const Matrix a = random(n, n);
  const Matrix definite = positive_definite_matrix(precision(), n);
  const Matrix b = random(n, 5);
  const auto results = [&] {
    return std::vector{gesv(fixed, a, b).b, geinv(fixed, a).a, posv(fixed, 'L', definite, b).b,
                       poinv(fixed, 'U', definite).a};
  };
  const std::vector<Matrix> first = results();
  expect_solution(precision(), a, b, first[0]);
  finalize();
  run_together(3, [&](int /*thread*/) {
    const std::vector<Matrix> again = results();
    for (std::size_t k = 0; k < first.size(); ++k) EXPECT_TRUE(same_entries(again[k], first[k]));
  });
}

}  // namespace
}  // namespace basalt::unit
