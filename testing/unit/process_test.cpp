// The library as a guest in its caller's process: threads, starting and stopping.
#include <sched.h>

#include <csignal>
#include <vector>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

void solve_on(const Path& path, unsigned seed = 1) {
  check_gesv(path, random_matrix(path.precision, 40, 40, seed),
             random_matrix(path.precision, 40, 2, seed));
}

using Callers = PathTest;
BASALT_TEST_ON(Callers, (std::vector{make_path(Route::small, BASALT_COMPLEX_FLOAT),
                                     make_path(Route::cores, BASALT_DOUBLE),
                                     make_path(Route::gpu_small, BASALT_COMPLEX_DOUBLE),
                                     make_path(Route::gpu_device, BASALT_COMPLEX_FLOAT),
                                     make_path(Route::gpu_pageable, BASALT_COMPLEX_DOUBLE)}));

TEST_P(Callers, FortyEightInvertTheirOwnMatrices) {
  run_together(48, [](int thread) {
    const Path wide = path().with("tile", 48);
    const Matrix a = random_matrix(precision(), 90, 90, thread);
    const Outcome factors = getrf(wide, a);
    expect_lu(precision(), a, factors);
    expect_inverse(precision(), a, getri(wide, factors.a, factors.pivots).a);
    check_geinv(wide, a);
  });
}

// A change of scheduler restarts the workers, and so must wait for the other callers' graphs.
TEST(Lifecycle, CallersMayWantDifferentSchedulers) {
  run_together(4, [](int thread) {
    const Path path = make_path(Route::cores, precisions[thread]);
    for (int call = 0; call < 3; ++call) solve_on(path.with("sched", schedulers()[thread + call]));
  });
}

TEST(Lifecycle, FinalizeWaitsForRunningCalls) {
  run_together(3, [](int thread) {
    for (int call = 0; call < 8; ++call) {
      if (thread == 0) finalize();
      solve_on(make_path(Route::cores, BASALT_DOUBLE), call);
    }
  });
}

TEST(Lifecycle, InitSetsDefaultsUntilFinalize) {
  finalize();
  const auto defaults = query().settings;
  const Path path = make_path(Route::cores, BASALT_DOUBLE).with("tile", "24x12");
  init(options_of(path));
  Path bare = path;
  bare.settings.clear();
  EXPECT_EQ(getrf(bare, identity(40)).report.settings.at("tile"), "24x12");
  finalize();
  EXPECT_EQ(query().settings, defaults);
}

TEST(Lifecycle, ControlsMayComeInAnyOrder) {
  const Path path = make_path(Route::cores, BASALT_DOUBLE);
  for (const auto control : {basalt_finalize, basalt_finalize, basalt_release_memory}) {
    EXPECT_EQ(control(), 0) << basalt_last_error();
  }
  init(options_of(path));
  init(options_of(path));
  solve_on(path);
  release_memory();
  solve_on(path);
  finalize();
}

TEST(Lifecycle, SmallProblemsStartNoThreads) {
  run_in_fresh_process([] {
    query();  // The CUDA driver has threads of its own.
    const long threads = process_status("Threads");
    solve_on(make_path(Route::small, BASALT_DOUBLE).without("small"));
    EXPECT_LE(process_status("Threads"), threads);
  });
}

TEST(Lifecycle, ProcessMayExitWithoutFinalize) {
  run_in_fresh_process([] { solve_on(make_path(Route::cores, BASALT_DOUBLE)); });
}

using Host = PathTest;
BASALT_TEST_ON(Host, (std::vector{make_path(Route::cores, BASALT_DOUBLE),
                                  make_path(Route::gpu_pageable, BASALT_DOUBLE)}));

TEST_P(Host, KeepsItsSignalHandlersAndAffinity) {
  run_in_fresh_process([] {
    const auto signals = {SIGINT, SIGSEGV, SIGABRT, SIGTRAP};
    void (*const handler)(int) = [](int signal) { std::_Exit(128 + signal); };
    for (const int signal : signals) std::signal(signal, handler);
    cpu_set_t before;
    cpu_set_t after;
    ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);

    solve_on(path());

    ASSERT_EQ(sched_getaffinity(0, sizeof after, &after), 0);
    EXPECT_TRUE(CPU_EQUAL(&before, &after));
    for (const int signal : signals) EXPECT_EQ(std::signal(signal, SIG_DFL), handler) << signal;
  });
}

}  // namespace
}  // namespace basalt::unit
