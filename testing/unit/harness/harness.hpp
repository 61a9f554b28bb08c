// All that a test file needs.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <ostream>
#include <string>

#include "array.hpp"
#include "checks.hpp"
#include "matrices.hpp"
#include "path.hpp"
#include "process.hpp"
#include "routines.hpp"
#include "testing/support/gpu.hpp"

namespace basalt::unit {

using support::has_gpu;

// A test that runs once on each of several paths.
class PathTest : public testing::TestWithParam<Path> {
 protected:
  void SetUp() override {
    if (path().gpu && !has_gpu()) GTEST_SKIP() << "no GPU";
  }

  static const Path& path() { return GetParam(); }
  static Precision precision() { return path().precision; }

  // A different matrix at each call, and the same ones in each run.
  Matrix random(Index rows, Index columns) {
    return random_matrix(precision(), rows, columns, ++seed_);
  }

 private:
  unsigned seed_ = 0;
};

// Any other test that needs a GPU. Its name must have "Gpu" in it.
class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_gpu()) GTEST_SKIP() << "no GPU";
  }
};

inline void PrintTo(const Path& path, std::ostream* out) { *out << path.description(); }

inline std::string test_name(const testing::TestParamInfo<Path>& info) {
  std::string name = info.param.name;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace basalt::unit

#define BASALT_TEST_ON(suite, paths) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(paths), test_name)
#define BASALT_TEST_ON_EVERY_PATH(suite) BASALT_TEST_ON(suite, every_path())
#define BASALT_TEST_ON_GRAPHS(suite) BASALT_TEST_ON(suite, graph_paths())
