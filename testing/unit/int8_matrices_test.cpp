// Matrices on which INT8 products lose digits without their guard.
#include <cmath>
#include <functional>
#include <random>

#include "harness/harness.hpp"
#include "harness/int8.hpp"
#include "testing/support/generators.hpp"

namespace basalt::unit {
namespace {

using Entry = std::function<double(Index, Index)>;

class Int8Matrices : public PathTest {
 protected:
  static Index order() { return path().name.starts_with("GpuLarge") ? 3072 : 384; }

  // Returns the share of the flops that the guard accepted.
  double check(const Entry& entry) {
    Matrix a(order(), order());
    for (Index j = 0; j < order(); ++j) {
      for (Index i = 0; i < order(); ++i) a(i, j) = entry(i, j);
    }
    return check_int8_beside_native(path(), a);
  }

  double normal() { return std::normal_distribution<double>()(engine_); }

  // A function of the distance between random points on a sphere.
  double check_kernel(const std::function<double(double)>& of_distance, double shift) {
    std::vector<std::array<double, 3>> points(order());
    for (auto& point : points) {
      point = {normal(), normal(), normal()};
      const double radius = std::hypot(point[0], point[1], point[2]);
      for (double& coordinate : point) coordinate /= radius;
    }
    return check([&](Index i, Index j) {
      const auto &p = points[i], &q = points[j];
      return of_distance(std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2])) + (i == j ? shift : 0);
    });
  }

 private:
  std::mt19937 engine_{3};
};

std::vector<Path> in_two_sizes() {
  const Path path = make_path(Route::gpu_device, BASALT_DOUBLE);
  return {path, marked_large({path})[0]};
}
BASALT_TEST_ON(Int8Matrices, in_two_sizes());

TEST_P(Int8Matrices, Random) {
  EXPECT_GT(check([&](Index, Index) { return normal(); }), 0.3);
}

TEST_P(Int8Matrices, GradedRows) {
  const double decades = 12 / static_cast<double>(order());
  const auto entry = [&](Index i, Index) {
    return normal() * std::pow(10, -decades * static_cast<double>(i));
  };
  EXPECT_GT(check(entry), 0.3);
}

TEST_P(Int8Matrices, WidelySpreadEntries) {
  check([&](Index, Index) { return normal() * std::exp(4 * normal()); });
}

TEST_P(Int8Matrices, Sparse) {
  check([&](Index i, Index j) { return (normal() > 3 ? normal() : 0) + (i == j ? 1 : 0); });
}

TEST_P(Int8Matrices, InverseDistance) {
  EXPECT_GT(check_kernel([](double r) { return 1 / (r + 0.01); }, 0), 0.3);
}

TEST_P(Int8Matrices, WideGaussian) {
  check_kernel([](double r) { return std::exp(-r * r / 0.09); }, 1e-6);
}

TEST_P(Int8Matrices, NarrowGaussian) {
  check_kernel([](double r) { return std::exp(-r * r / 0.0064); }, 1e-6);
}

using Int8Generators = PathTest;
BASALT_TEST_ON(Int8Generators, marked_large(in_every_precision({Route::gpu_device})));

TEST_P(Int8Generators, OfTheTesters) {
  std::vector<std::string> names{"zero",          "ones",       "identity",   "jordan",
                                 "kronecker",     "rand",       "rands",      "randn",
                                 "rand_dominant", "rand_small", "rand_large", "diag"};
  for (const std::string kind : {"svd", "poev", "heev"}) {
    for (const char* spectrum : {"_rand", "_logrand", "_arith", "_geo", "_cluster0", "_cluster1"})
      names.push_back(kind + spectrum);
  }
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    support::with_precision(static_cast<char>(precision()), [&]<class T>(T /*zero*/) {
      check_int8_beside_native(path(), widened(support::generate<T>({name}, 768, 768)));
    });
  }
}

}  // namespace
}  // namespace basalt::unit
