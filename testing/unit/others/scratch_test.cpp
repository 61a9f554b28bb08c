// Matrices of Basalt's own that overflow host_memory, and spill to the scratch folder.
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>

#include "testing/unit/harness/functions.hpp"
#include "testing/unit/harness/harness.hpp"
#include "testing/unit/harness/others.hpp"
#include "testing/unit/harness/stability.hpp"

namespace basalt::unit {
namespace {

namespace fs = std::filesystem;

std::vector<Path> paths() {
  return {make_path(Route::cores, BASALT_DOUBLE), make_path(Route::gpu_pageable, BASALT_DOUBLE),
          make_path(Route::gpu_device, BASALT_COMPLEX_DOUBLE)};
}

class Scratch : public PathTest {
 protected:
  static constexpr Index n = 500;

  Scratch() { fs::create_directory(folder_); }
  void TearDown() override { fs::remove_all(folder_); }

  static Index bytes() { return n * n * element_size(precision()); }
  // The GPU, if there is one, has room for less than the matrix too.
  [[nodiscard]] Path spilling() const {
    const Path capped = path().with("scratch", folder_).with("host_memory", bytes() / 2);
    return capped.with("tile", "128x32").with("gpu_memory", bytes() / 2);
  }

  void expect_spilled(const Matrix& a, const Matrix& b, const Outcome& outcome) const {
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_LT(backward_error(precision(), a, b, outcome.b), 30);
    EXPECT_EQ(outcome.report.warning, "");
    EXPECT_GT(outcome.report.scratch_bytes_read, 0);
    EXPECT_TRUE(fs::is_empty(folder_));
  }

  const fs::path folder_ = testing::TempDir() + "scratch-" + std::to_string(getpid());
};

BASALT_TEST_ON(Scratch, paths());

TEST_P(Scratch, HoldsWhatMemoryDoesNot) {
  const Matrix b = random(n, 3);
  const Matrix definite = positive_definite_matrix(precision(), n);
  for (const auto& [structure, a] : {std::pair{BASALT_GENERAL, random(n, n)},
                                     {BASALT_POSITIVE_DEFINITE_LOWER, definite},
                                     {BASALT_POSITIVE_DEFINITE_UPPER, definite}}) {
    SCOPED_TRACE(char(structure));
    const Outcome outcome = Function(path(), a).solve(spilling(), structure, b);
    expect_spilled(a, b, outcome);
    EXPECT_GT(outcome.report.scratch_bytes_written, 0);
    EXPECT_LT(outcome.report.scratch_bytes_read + outcome.report.scratch_bytes_written,
              8 * bytes());
  }
}

TEST_P(Scratch, ServesEveryFactorization) {
  const Matrix b = random(n, 2);
  const Matrix indefinite = kkt_matrix(precision(), n - 100, 100, 1);
  expect_spilled(indefinite, b,
                 Function(path(), indefinite).solve(spilling(), BASALT_HERMITIAN_LOWER, b));
  const Matrix a = conditioned_matrix(precision(), n, 100);
  const Function function(path(), a);
  expect_spilled(a, b, function.call(spilling(), b, [](auto... rest) {
    return basalt_least_squares('N', rest...);
  }));
  expect_spilled(a, b, function.call(spilling(), b, [](auto... rest) {
    return basalt_solve_expert(BASALT_GENERAL, 'N', rest...);
  }));
}

TEST_P(Scratch, HoldsKeptFactorsThatAreSavedAndLoaded) {
  const Matrix a = conditioned_matrix(precision(), n, 100);
  const Matrix b = random(n, 2);
  const std::string file = folder_ / "factors";
  const Outcome outcome =
      Function(path(), a).call(spilling(), b, [&](auto* matrix, auto* x, auto... rest) {
        basalt_factors* factors = nullptr;
        double log_abs = 0;
        Scalar sign;
        EXPECT_EQ(basalt_factorize(BASALT_GENERAL, matrix, &factors, rest...), 0);
        basalt_factors_log_determinant(factors, &log_abs, reinterpret_cast<double*>(&sign));
        EXPECT_NEAR(log_abs, -std::log(100) * n / 2, 1e5 * epsilon(precision()));
        EXPECT_EQ(basalt_factors_save(factors, file.c_str(), rest...), 0) << basalt_last_error();
        basalt_factors_destroy(factors);
        EXPECT_EQ(basalt_factors_load(file.c_str(), &factors, rest...), 0) << basalt_last_error();
        fs::remove(file);
        const Index result = basalt_factors_solve(factors, 'N', x, rest...);
        basalt_factors_destroy(factors);
        return result;
      });
  expect_spilled(a, b, outcome);
}

TEST_P(Scratch, IsNamedWhenItIsNeededOrMissing) {
  const Function function(path(), identity(n));
  const Matrix b = random(n, 1);
  Outcome outcome = function.solve(spilling().without("scratch"), BASALT_GENERAL, b);
  EXPECT_EQ(outcome.info, BASALT_ERROR_OUT_OF_MEMORY);
  EXPECT_TRUE(mentions(outcome.message, {"host_memory", "BASALT_SCRATCH"}));
  outcome = function.solve(spilling().with("scratch", folder_ / "absent"), BASALT_GENERAL, b);
  EXPECT_EQ(outcome.info, BASALT_ERROR_FILE);
  EXPECT_TRUE(mentions(outcome.message, {"absent", "No such file or directory"}));
  EXPECT_TRUE(same_entries(outcome.b, b));
}

TEST_P(Scratch, ThatIsFullIsAnError) {
  const Function function(path(), identity(n));
  const Matrix b = random(n, 1);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{static_cast<rlim_t>(bytes() / 2), before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const Outcome outcome = function.solve(spilling(), BASALT_GENERAL, b);
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(outcome.info, BASALT_ERROR_FILE);
  EXPECT_TRUE(mentions(outcome.message, {"scratch", "bytes"}));
  EXPECT_EQ(function.passes(), 0);
  expect_spilled(identity(n), b, function.solve(spilling(), BASALT_GENERAL, b));
}

// A file without a name cannot outlive its process, however that ends.
TEST_P(Scratch, HasNoNameWhileItIsInUse) {
  Function function(path(), identity(n));
  std::atomic<int> open_there = 0;
  function.hook = [&](const basalt_block& block) {
    if (block.first_row > 0 || block.first_column + block.entries.columns < n) return 0;
    EXPECT_TRUE(fs::is_empty(folder_));
    for (const auto& file : fs::directory_iterator("/proc/self/fd")) {
      std::error_code closed;
      open_there += fs::read_symlink(file, closed).parent_path() == folder_ ? 1 : 0;
    }
    return 0;
  };
  const Matrix b = random(n, 1);
  expect_spilled(identity(n), b, function.solve(spilling(), BASALT_GENERAL, b));
  EXPECT_GT(open_there, 0);
}

}  // namespace
}  // namespace basalt::unit
