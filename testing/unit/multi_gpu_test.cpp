// Calls that spread over all the GPUs in sight: real, logical or emulated.
#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "harness/accuracy.hpp"
#include "harness/harness.hpp"
#include "harness/others.hpp"
#include "testing/support/accuracy.hpp"
#include "testing/support/generators.hpp"

namespace basalt::unit {
namespace {

int gpu_count() { return std::min(support::gpu_count(), 8); }
int last_gpu() { return gpu_count() - 1; }

// Names such as "MultiGpuPinnedOwner_d".
std::vector<Path> spread_paths(const std::vector<Precision>& wanted, const char* size = "") {
  std::vector<Path> paths;
  for (const Route route : {Route::gpu_device, Route::gpu_pinned, Route::gpu_pageable}) {
    for (const Precision precision : wanted) {
      for (const bool owned : {true, false}) {
        Path path = make_path(route, precision).with("placement", owned ? "owner" : "dynamic");
        path.name.insert(path.name.find('_'), owned ? "Owner" : "Dynamic");
        path.name.replace(0, 3, std::string("MultiGpu") + size);
        // Or the scheduler would give such small tasks to the cores.
        paths.push_back(owned ? path : path.with("num_cpus", 0));
      }
    }
  }
  return paths;
}

// The GPUs that computed, in the report's order.
std::vector<int> busy_gpus(const Report& report) {
  std::vector<int> gpus;
  for (const Device& device : report.devices) {
    if (device.gpu >= 0 && device.tasks > 0) gpus.push_back(static_cast<int>(device.gpu));
  }
  return gpus;
}

class SeveralGpus : public PathTest {
 protected:
  // A single logical GPU was asked for by name, and is then tested like any other count.
  void SetUp() override {
    if (gpu_count() < (std::getenv("BASALT_LOGICAL_GPUS") != nullptr ? 1 : 2))
      GTEST_SKIP() << "fewer than two GPUs";
  }

  void TearDown() override {
    if (has_gpu()) support::gpu::select(0);
  }

  static Path on_all() { return path().with("num_gpus", gpu_count()); }
  static bool owned() { return path().settings.at("placement") == "owner"; }

  // Every GPU gets a block column, and the first ones two.
  static Index order() { return default_tile * (gpu_count() + 1) + 5; }
};

using EveryRoutine = SeveralGpus;
BASALT_TEST_ON(EveryRoutine, spread_paths({precisions.begin(), precisions.end()}));

TEST_P(EveryRoutine, Lu) {
  for (const Check check : lu_checks()) check(on_all(), {order(), order() - 7, 40});
}

TEST_P(EveryRoutine, InverseCholeskyAndBatches) {
  const char uplo = is_single(precision()) ? 'U' : 'L';
  for (const Check check : inverse_and_cholesky_checks()) check(on_all(), {order(), 0, 20, uplo});
}

TEST_P(EveryRoutine, QrLdlAndProducts) { check_other_routines(on_all(), order()); }

TEST_P(EveryRoutine, ExpertAndMixedSolves) {
  for (const char structure : {'G', 'U'}) {
    check_expert(on_all(), {structure}, order(), 1);
    if (!is_single(precision())) check_mixed(on_all(), {structure}, order(), 1);
  }
}

TEST_P(EveryRoutine, FewerTilesThanGpus) {
  for (const Index n : {3L, default_tile + 3}) {
    check_gesv(on_all(), random(n, n), random(n, 1));
    check_geinv(on_all(), random(n, n));
    check_invert_into(on_all(), 'U', positive_definite_matrix(precision(), n));
    check_poinv(on_all(), 'L', positive_definite_matrix(precision(), n));
  }
}

// The factors stay spread over the GPUs, and later calls use all of them, or just one.
TEST_P(EveryRoutine, KeptFactors) {
  for (const basalt_structure structure : {BASALT_GENERAL, BASALT_POSITIVE_DEFINITE_UPPER}) {
    const Matrix a = structure == BASALT_GENERAL ? random(order(), order())
                                                 : positive_definite_matrix(precision(), order());
    const Array array(path().storage(structure), a);
    const basalt_matrix described = array.described();
    basalt_factors* factors = nullptr;
    const Outcome outcome = call_on(on_all(), [&](auto... rest) {
      return basalt_factorize(structure, &described, &factors, rest...);
    });
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    const std::shared_ptr<basalt_factors> owner(factors, basalt_factors_destroy);

    const Matrix lu = lapack_getrf(BASALT_COMPLEX_DOUBLE, a).a;
    double expected = 0;
    for (Index k = 0; k < order(); ++k) expected += std::log(std::abs(lu(k, k)));
    double log_abs = 0;
    std::array<double, 2> sign{};
    ASSERT_EQ(basalt_factors_log_determinant(factors, &log_abs, sign.data()), 0);
    EXPECT_NEAR(log_abs, expected, 1000 * epsilon(precision()) * (1 + std::abs(expected)));

    for (const Path& later : {on_all(), path().with("gpus", last_gpu())}) {
      const auto result_of = [&](const Matrix& given, const auto& routine, auto... arguments) {
        const Array right(path().right_side_storage(), given);
        const basalt_matrix target = right.described();
        const Outcome called = call_on(
            later, [&](auto... rest) { return routine(factors, arguments..., &target, rest...); });
        EXPECT_EQ(called.info, 0) << called.message;
        return right.read();
      };
      const Matrix b = random(order(), 20);
      expect_solution(precision(), a, b, result_of(b, basalt_factors_solve, 'N'));
      expect_inverse(precision(), a, result_of(filled(order(), order(), 0), basalt_factors_invert));
    }
  }
}

using Spreading = SeveralGpus;
BASALT_TEST_ON(Spreading, spread_paths({BASALT_DOUBLE}));

TEST_P(Spreading, OwnersAllCompute) {
  const Path owners = on_all().with("placement", "owner");
  EXPECT_EQ(std::ssize(busy_gpus(getrf(owners, random(order(), order())).report)), gpu_count());
  // Without padding, a batch in host memory goes to the GPUs too.
  const Path packed = on_all().with_padding(0);
  const std::vector<Matrix> batch = random_batch(precision(), 50, 9, 9);
  check_gesv_batched(packed, batch, random_batch(precision(), 50, 9, 2));
  check_geinv_batched(packed, batch);
}

// Enough steps for block columns to move, which depends on the timing.
TEST_P(Spreading, ResultsRepeatBitForBit) {
  const Matrix a = random(3 * order(), 3 * order());
  const Outcome first = getrf(on_all(), a);
  expect_lu(precision(), a, first);
  for (int run = 0; run < 3; ++run) EXPECT_TRUE(same_entries(getrf(on_all(), a).a, first.a));
}

TEST_P(Spreading, VariableChoosesTheCards) {
  const ScopedVariable cards("BASALT_GPUS", std::to_string(last_gpu()));
  const Matrix a = random(order(), order());
  const Outcome outcome = getrf(path(), a);
  expect_lu(precision(), a, outcome);
  EXPECT_EQ(busy_gpus(outcome.report), std::vector{last_gpu()});
  check_geinv(path(), a);
  check_poinv(path(), 'U', positive_definite_matrix(precision(), order()));
}

TEST_P(Spreading, CallerKeepsItsCurrentGpu) {
  for (const int gpu : {last_gpu(), 0}) {
    support::gpu::select(gpu);
    check_gesv(on_all(), random(order(), order()), random(order(), 2));
    EXPECT_EQ(support::gpu::current(), gpu);
  }
}

// A context takes hundreds of megabytes of a card that may be another job's.
TEST_P(Spreading, StartsNoOtherGpu) {
  using Query = int(int gpu, unsigned* flags, int* active);
  auto* const query = reinterpret_cast<Query*>(dlsym(RTLD_DEFAULT, "cuDevicePrimaryCtxGetState"));
  if (query == nullptr || path().memory != Memory::pageable)
    GTEST_SKIP() << "needs logical GPUs, and a caller that starts none itself";
  run_in_fresh_process([&] {
    const Path last = path().with("gpus", last_gpu()).with("trace", "/dev/null");
    const Index n = 8 * default_tile;
    check_gesv(last, random(n, n), random(n, 2));
    check_gesv(last.with("gpu_memory", "300K"), random(n, n), random(n, 2));
    EXPECT_EQ(basalt_finalize(), 0);
    EXPECT_EQ(support::gpu::current(), 0);
    for (int gpu = 0; gpu < gpu_count(); ++gpu) {
      unsigned flags = 0;
      int active = 0;
      ASSERT_EQ(query(gpu, &flags, &active), 0);
      EXPECT_EQ(active != 0, gpu == last_gpu()) << "GPU " << gpu;
    }
  });
}

// Each GPU may hold half the matrix, which is little more than its workers' tasks need.
TEST_P(Spreading, MemoryCap) {
  const Index n = 20 * default_tile;
  const Path capped = on_all().with("gpu_memory", n * n * element_size(precision()) / 2);
  check_gesv(capped, random(n, n), random(n, 2));
  check_geinv(capped, random(n, n));
  check_poinv(capped, 'L', positive_definite_matrix(precision(), n));
}

TEST_P(Spreading, MemoryCapForOtherRoutines) {
  const Index n = 16 * default_tile;
  check_other_routines(on_all().with("gpu_memory", n * n * element_size(precision()) / 2), n);
}

class DeviceData : public SeveralGpus {
 protected:
  // Solves with A and B on the given GPUs, while the caller's current GPU is 0.
  Report solve(const Path& settings, int a_gpu, int b_gpu) {
    const Matrix a = random(order(), order());
    const Matrix b = random(order(), 20);
    support::gpu::select(a_gpu);
    const Array left(path().storage(), a);
    support::gpu::select(b_gpu);
    const Array right(path().right_side_storage(), b);
    support::gpu::select(0);
    Pivots pivots(order());
    const Outcome outcome = call_on(settings, [&](auto... rest) {
      return BASALT_CALL(precision(), gesv_ex, order(), b.columns(), left.data(), left.ld(),
                         pivots.data(), right.data(), right.ld(), rest...);
    });
    EXPECT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_EQ(support::gpu::current(), 0);
    expect_lu(precision(), a, {.a = left.read(), .pivots = pivots});
    expect_solution(precision(), a, b, right.read());
    return outcome.report;
  }
};

std::vector<Path> device_paths() {
  std::vector<Path> paths = spread_paths({BASALT_DOUBLE, BASALT_COMPLEX_FLOAT});
  std::erase_if(paths, [](const Path& path) { return path.memory != Memory::device; });
  return paths;
}

BASALT_TEST_ON(DeviceData, device_paths());

TEST_P(DeviceData, UsesItsOwnGpu) {
  EXPECT_EQ(busy_gpus(solve(path(), last_gpu(), last_gpu())), std::vector{last_gpu()});
  solve(make_path(Route::gpu_small, precision()), last_gpu(), last_gpu());
}

TEST_P(DeviceData, SpreadsWhenAsked) {
  const Report report = solve(on_all(), last_gpu(), last_gpu());
  EXPECT_GE(std::ssize(busy_gpus(report)), owned() ? gpu_count() : 1);
}

TEST_P(DeviceData, MayLieOutsideTheChosenGpus) {
  EXPECT_EQ(busy_gpus(solve(path().with("gpus", 0), last_gpu(), last_gpu())), std::vector{0});
}

TEST_P(DeviceData, RightSideMayLieOnAnotherGpu) {
  solve(path(), 0, last_gpu());
  solve(on_all(), last_gpu(), 0);
  solve(path().with("gpus", last_gpu() / 2), last_gpu(), 0);
}

// Two processors, on a NUMA node each, and emulated GPUs, whose PCI buses are known.
class MultiGpuLocality : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("BASALT_EMULATED_GPUS") == nullptr || gpu_count() < 2)
      GTEST_SKIP() << "needs two emulated GPUs";
    const std::vector<int> allowed = processors_of(0);
    if (allowed.size() < 2 || allowed[1] >= 32) GTEST_SKIP() << "needs two low-numbered processors";
    processors_ = {allowed[0], allowed[1]};
  }

  static std::vector<int> processors_of(pid_t thread) {
    cpu_set_t mask{};
    EXPECT_EQ(sched_getaffinity(thread, sizeof mask, &mask), 0);
    std::vector<int> processors;
    for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
      if (CPU_ISSET(processor, &mask)) processors.push_back(processor);
    }
    return processors;
  }

  // hwloc's XML, with GPU i on the node nodes[i], or nowhere in particular if that is -1.
  [[nodiscard]] std::string topology(const std::vector<int>& nodes) const {
    std::ostringstream xml;
    const auto open = [&](const char* type, int index, unsigned cpus, unsigned memories) {
      xml << std::dec << "<object type=\"" << type << "\" os_index=\"" << index << '"' << std::hex;
      for (const char* kind : {" ", " complete_"}) {
        xml << kind << "cpuset=\"0x" << cpus << '"' << kind << "nodeset=\"0x" << memories << '"';
      }
      xml << '>';
    };
    const auto close_with_cards = [&](int node) {
      for (std::size_t gpu = 0; gpu < nodes.size(); ++gpu) {
        if (nodes[gpu] != node) continue;
        xml << "<object type=\"PCIDev\" pci_busid=\"0000:e" << gpu << ":00.0\"/>";
      }
      xml << "</object>";
    };
    xml << "<?xml version=\"1.0\"?>\n<topology version=\"2.0\">";
    open("Machine", 0, (1U << processors_[0]) | (1U << processors_[1]), 3);
    for (const int node : {0, 1}) {
      const unsigned cpus = 1U << processors_[node];
      open("Package", node, cpus, 1U << node);
      for (const auto& [type, index] : {std::pair{"NUMANode", node}, {"PU", processors_[node]}}) {
        open(type, index, cpus, 1U << node);
        xml << "</object>";
      }
      close_with_cards(node);
    }
    close_with_cards(-1);
    xml << "</topology>\n";
    return xml.str();
  }

  // The one processor that each GPU's thread is bound to after a solve, or -1.
  [[nodiscard]] std::vector<int> bindings(const std::vector<int>& nodes) const {
    const std::string file = testing::TempDir() + "basalt-topology-" + std::to_string(getpid());
    std::ofstream(file) << topology(nodes);
    const ScopedVariable machine("HWLOC_XMLFILE", file);
    const std::vector<int> before = processors_of(0);
    const Path path = make_path(Route::gpu_pageable, BASALT_DOUBLE).with("num_gpus", 2);
    check_gesv(path, random_matrix(BASALT_DOUBLE, 40, 40), random_matrix(BASALT_DOUBLE, 40, 2));
    EXPECT_EQ(processors_of(0), before) << "the caller was bound";
    std::filesystem::remove(file);

    std::vector<int> bound(nodes.size(), -2);
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
      std::string kind;
      int gpu = 0;
      if (!(std::ifstream(thread.path() / "comm") >> kind >> gpu) || kind != "basalt/CUDA")
        continue;
      const std::vector<int> mask = processors_of(std::stoi(thread.path().filename()));
      bound.at(gpu) = mask.size() == 1 ? mask[0] : -1;
    }
    return bound;
  }

  std::vector<int> processors_;
};

TEST_F(MultiGpuLocality, ThreadsAreBoundBesideTheirGpus) {
  EXPECT_EQ(bindings({1, 0}), (std::vector{processors_[1], processors_[0]}));
}

TEST_F(MultiGpuLocality, NotWhenThePlaceIsUnknown) {
  EXPECT_EQ(bindings({-1, 1}), (std::vector{-1, processors_[1]}));
}

TEST_F(MultiGpuLocality, NotWhenTheyWouldShareAProcessor) {
  EXPECT_EQ(bindings({1, 1}), (std::vector{-1, -1}));
}

// With the library's own tiles.
class FairShare : public SeveralGpus {
 protected:
  template <class Routine, class Probe>
  static void check(const char* generator, const Routine& routine, const Probe& probe) {
    using Source = support::MatrixSource<double>;
    const support::Buffer<double> a(path().memory, n * n);
    const Source original = support::generator<double>({.name = generator}, n, n);
    original.write_to(path().memory, a.data(), n);
    const Outcome outcome =
        call_on(on_all().without("tile"), [&](auto... rest) { return routine(a.data(), rest...); });
    ASSERT_EQ(outcome.info, 0) << outcome.message;
    EXPECT_LT(probe(original, Source::stored(path().memory, n, n, a.data(), n)),
              support::tolerance);
    ASSERT_EQ(std::ssize(outcome.report.devices), 1 + gpu_count());
    for (const Device& device : outcome.report.devices) {
      if (device.gpu < 0) continue;
      EXPECT_GE(device.flops, outcome.report.flops / gpu_count() / 2) << "GPU " << device.gpu;
    }
  }

  static constexpr Index n = 16384;
};

BASALT_TEST_ON(FairShare, spread_paths({BASALT_DOUBLE}, "Large"));

TEST_P(FairShare, Lu) {
  Pivots pivots(n);
  check(
      "rands",
      [&](double* a, auto... rest) { return basalt_dgetrf_ex(n, n, a, n, pivots.data(), rest...); },
      [&](const auto& a, const auto& lu) { return support::probe_lu(a, lu, pivots.data()); });
}

TEST_P(FairShare, Inverse) {
  check(
      "rands", [](double* a, auto... rest) { return basalt_dgeinv_ex(n, a, n, rest...); },
      [](const auto& a, const auto& x) { return support::probe_inverse({}, a, x); });
}

}  // namespace
}  // namespace basalt::unit
