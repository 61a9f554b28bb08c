// What a call tells its caller: the report, progress and the last error.
#include <algorithm>
#include <string>
#include <thread>
#include <vector>

#include "harness/harness.hpp"

namespace basalt::unit {
namespace {

using Reporting = PathTest;
BASALT_TEST_ON_EVERY_PATH(Reporting);

TEST_P(Reporting, TellsWhatTheCallDid) {
  const Index n = 90;
  const Report report = getrf(path(), random(n, n)).report;
  const double flops = (is_complex(precision()) ? 4 : 1) * 2.0 / 3 * n * n * n;
  EXPECT_NEAR(report.flops, flops, 0.02 * flops);
  EXPECT_GT(report.seconds, 0);
  EXPECT_EQ(report.settings.at("small"), path().settings.at("small"));
  ASSERT_FALSE(report.devices.empty());
  EXPECT_EQ(report.devices[0].gpu, -1);
  EXPECT_NE(report.devices[0].name, "");
  EXPECT_GT(report.devices[0].memory, 0);
  if (!path().graph) return;
  double task_flops = 0;
  for (const Device& device : report.devices) task_flops += device.flops;
  EXPECT_NEAR(task_flops, flops, 0.25 * flops);
}

TEST(Reports, AreFilledAfreshByEachCall) {
  const Path path = make_path(Route::cores, BASALT_DOUBLE);
  const Matrix a = random_matrix(BASALT_DOUBLE, 40, 40);
  const Outcome twice = call_on(path, [&](auto... rest) {
    Pivots pivots(40);
    EXPECT_EQ(basalt_dgetrf_ex(40, 40, Array({}, a).data(), 40, pivots.data(), rest...), 0);
    return basalt_dgetrf_ex(40, 40, Array({}, a).data(), 40, pivots.data(), rest...);
  });
  const Report once = getrf(path, a).report;
  EXPECT_EQ(twice.report.tasks, once.tasks);
  EXPECT_EQ(twice.report.devices.size(), once.devices.size());
  EXPECT_EQ(core_tasks(twice.report), core_tasks(once));
}

TEST(Reports, QueryListsEverySetting) {
  const Report report = query();
  EXPECT_EQ(report.tasks, 0);
  for (const char* name : {"num_gpus", "num_cpus", "gpus", "sched", "placement", "tile",
                           "lookahead", "gpu_memory", "small", "verbose"}) {
    EXPECT_TRUE(report.settings.contains(name)) << name;
  }
}

TEST(Reports, IndexOutOfRangeGivesNothing) {
  call_with({}, [](basalt_options*, basalt_report* report) {
    EXPECT_EQ(basalt_query(nullptr, report), 0);
    for (const Index device : {Index{-1}, basalt_report_device_count(report)}) {
      EXPECT_EQ(basalt_report_device_name(report, device), nullptr);
      EXPECT_EQ(basalt_report_device_gpu(report, device), -1);
      EXPECT_EQ(basalt_report_device_memory(report, device), 0);
      EXPECT_EQ(basalt_report_device_tasks(report, device), 0);
      EXPECT_EQ(basalt_report_device_flops(report, device), 0);
    }
    EXPECT_EQ(basalt_report_setting_name(report, basalt_report_setting_count(report)), nullptr);
    EXPECT_EQ(basalt_report_setting(report, "colour"), nullptr);
    return 0;
  });
}

TEST(Reports, VersionIsTheHeaders) {
  EXPECT_EQ(version(), std::to_string(BASALT_VERSION_MAJOR) + "." +
                           std::to_string(BASALT_VERSION_MINOR) + "." +
                           std::to_string(BASALT_VERSION_PATCH));
}

TEST(Reports, LastErrorIsEachThreadsOwnAndOutlastsASuccess) {
  ASSERT_EQ(basalt_dgetrf(-5, 1, nullptr, 1, nullptr), -1);
  const std::string message = basalt_last_error();
  run_together(1, [](int) {
    EXPECT_STREQ(basalt_last_error(), "");
    EXPECT_EQ(basalt_dgetrf(1, -6, nullptr, 1, nullptr), -2);
  });
  EXPECT_EQ(basalt_dgetrf(0, 0, nullptr, 1, nullptr), 0);
  EXPECT_EQ(basalt_last_error(), message);
}

class Progress : public PathTest {
 protected:
  Outcome solve_with_progress(const Matrix& a, const Matrix& b) {
    const Array array(path().storage(), a);
    const Array right(path().right_side_storage(), b);
    Pivots pivots(a.rows());
    Outcome outcome = call_on(path(), [&](basalt_options* options, basalt_report* report) {
      EXPECT_EQ(basalt_options_set_progress(options, record, this), 0);
      return BASALT_CALL(precision(), gesv_ex, a.rows(), b.columns(), array.data(), array.ld(),
                         pivots.data(), right.data(), right.ld(), options, report);
    });
    outcome.a = array.read();
    outcome.b = right.read();
    return outcome;
  }

  bool cancels_ = false;
  std::vector<double> fractions_;

 private:
  static int record(double fraction, void* self) {
    auto& test = *static_cast<Progress*>(self);
    EXPECT_EQ(std::this_thread::get_id(), test.caller_);
    test.fractions_.push_back(fraction);
    return test.cancels_ ? 1 : 0;
  }

  std::thread::id caller_ = std::this_thread::get_id();
};

BASALT_TEST_ON_GRAPHS(Progress);

TEST_P(Progress, RisesToOneOnTheCallingThread) {
  const Matrix a = random(100, 100);
  const Matrix b = random(100, 1);
  const Outcome outcome = solve_with_progress(a, b);
  ASSERT_EQ(outcome.info, 0) << outcome.message;
  expect_solution(precision(), a, b, outcome.b);
  ASSERT_FALSE(fractions_.empty());
  EXPECT_TRUE(std::is_sorted(fractions_.begin(), fractions_.end()));
  EXPECT_GE(fractions_.front(), 0);
  EXPECT_EQ(fractions_.back(), 1);
}

TEST_P(Progress, CancelsTheCallAndNoOther) {
  cancels_ = true;
  const Outcome outcome = solve_with_progress(random(150, 150), random(150, 1));
  EXPECT_EQ(outcome.info, BASALT_ERROR_CANCELLED);
  EXPECT_TRUE(mentions(outcome.message, {"progress"}));
  EXPECT_EQ(fractions_.size(), 1U);
  check_gesv(path(), random(40, 40), random(40, 1));
}

}  // namespace
}  // namespace basalt::unit
