// Running out of host memory or threads, and not leaking them.
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common.hpp"
#include "faults.hpp"

namespace basalt::unit {
namespace {

// Solves a system between `before` and `after`. It must be solved, or be refused for want of
// memory. Returns which.
bool solves_or_runs_out(const Path& path, const std::function<void()>& before,
                        const std::function<void()>& after) {
  const Index n = 20;
  const Matrix a = random_matrix(path.precision, n, n);
  const Matrix b = random_matrix(path.precision, n, 1);
  const Array array(path.storage(), a);
  const Array right(path.right_side_storage(), b);
  Pivots pivots(n);
  const Outcome outcome = call_on(path, [&](auto... rest) {
    before();
    const Index info = BASALT_CALL(path.precision, gesv_ex, n, 1, array.data(), array.ld(),
                                   pivots.data(), right.data(), right.ld(), rest...);
    after();
    return info;
  });
  if (outcome.info == 0) {
    expect_solution(path.precision, a, b, right.read());
  } else {
    EXPECT_EQ(outcome.info, BASALT_ERROR_OUT_OF_MEMORY) << outcome.message;
  }
  return outcome.info == 0;
}

void set_limit(decltype(RLIMIT_AS) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

using FailingNew = PathTest;
BASALT_TEST_ON(FailingNew, (std::vector{on_caller(), on_cores()}));

TEST_P(FailingNew, AtEachPointOfACallIsANamedError) {
  int refusals = 0;
  bool struck = true;
  for (long passing = 0; struck; ++passing) {
    finalize();
    const bool solved = solves_or_runs_out(
        path(), [&] { faults::operator_new.arm(passing); },
        [&] { struck = faults::operator_new.disarm(); });
    EXPECT_TRUE(solved || struck);
    refusals += solved ? 0 : 1;
  }
  EXPECT_GT(refusals, 3);
}

// Each limit gets a process that has started nothing.
TEST(HostLimits, AnyLimitOnTheAddressSpaceGivesTheAnswerOrANamedError) {
  if (is_sanitized) GTEST_SKIP() << "a sanitizer needs unlimited address space";
  run_in_fresh_process([] {
    for (long mebibytes = 4; mebibytes < 1200; mebibytes += 12 + mebibytes / 8) {
      SCOPED_TRACE(mebibytes);
      run_in_forked_child([&] {
        const Path path = on_cores().with("num_cpus", 2).with("tile", 4);
        const rlim_t limit = (process_status("VmSize") << 10) + (mebibytes << 20);
        const bool solved = solves_or_runs_out(
            path, [&] { set_limit(RLIMIT_AS, limit); },
            [] { set_limit(RLIMIT_AS, RLIM_INFINITY); });
        EXPECT_TRUE(mebibytes > 128 || !solved);
        solve_on(path);
      });
    }
  });
}

TEST(HostLimits, TooFewThreadsGiveANamedError) {
  run_in_fresh_process([] {
    solve_on(on_cores());
    constexpr uid_t nobody = 65534;  // Root is exempt from the limit.
    if (geteuid() == 0) {
      ASSERT_EQ(setuid(nobody), 0);
    }
    for (const rlim_t threads : {1, 20}) {
      EXPECT_FALSE(solves_or_runs_out(
          on_cores().with("num_cpus", 40), [&] { set_limit(RLIMIT_NPROC, threads); },
          [] { set_limit(RLIMIT_NPROC, RLIM_INFINITY); }));
      EXPECT_NE(std::string(basalt_last_error()).find("thread"), std::string::npos);
    }
    solve_on(on_cores());
  });
}

using Leaks = PathTest;
BASALT_TEST_ON(Leaks, (std::vector{on_cores(), make_path(Route::gpu_small, BASALT_DOUBLE),
                                   make_path(Route::gpu_device, BASALT_FLOAT),
                                   make_path(Route::gpu_pageable, BASALT_DOUBLE)}));

struct Footprint {
  long threads = process_status("Threads");
  long files = open_files();
  long resident_kibibytes = process_status("VmRSS");
  long heap_bytes = static_cast<long>(mallinfo2().uordblks);
  long free_on_gpu = has_gpu() ? static_cast<long>(support::gpu::free_bytes()) : 0;

  void expect_no_growth() const {
    EXPECT_TRUE(threads_fall_to(threads));
    const Footprint now;
    EXPECT_LE(now.files, files);
    EXPECT_GE(now.free_on_gpu, free_on_gpu - (4 << 20));
    if (is_sanitized) return;
    EXPECT_LE(now.resident_kibibytes, resident_kibibytes + (32 << 10));
    EXPECT_LE(now.heap_bytes, heap_bytes + (1 << 20));
  }
};

// Every tenth call fails, in one of three ways.
void call_many_times(const Path& path, int count) {
  const Matrix a = random_matrix(path.precision, 40, 40);
  for (int call = 0; call < count; ++call) {
    if (call % 10 != 0) {
      ASSERT_EQ(getrf(path, a).info, 0);
    } else if (call % 30 == 0) {
      expect_singular_on(path);
    } else if (call % 30 == 10 && path.graph) {
      const auto stop = [](double /*fraction*/, void* /*data*/) { return 1; };
      ASSERT_EQ(factor_watched(path, stop, nullptr), BASALT_ERROR_CANCELLED);
    } else {
      ASSERT_EQ(getrf(path, filled(40, 40, NAN)).info, BASALT_ERROR_NOT_FINITE);
    }
  }
}

TEST_P(Leaks, NoneInTwoThousandCalls) {
  const int calls = is_emulated(path()) ? 30 : is_sanitized ? 200 : 2000;
  call_many_times(path(), std::max(calls / 10, 30));
  const Footprint before;
  call_many_times(path(), calls);
  before.expect_no_growth();
}

TEST_P(Leaks, NoneInFiftyStartsAndStops) {
  const auto cycle = [](int count) {
    for (int done = 0; done < count; ++done) {
      init(options_of(path()));
      solve_on(path());
      finalize();
    }
  };
  const bool is_slow = is_sanitized || is_emulated(path());
  cycle(is_slow ? 1 : 3);
  const Footprint before;
  cycle(is_slow ? 3 : 50);
  before.expect_no_growth();
}

}  // namespace
}  // namespace basalt::unit
