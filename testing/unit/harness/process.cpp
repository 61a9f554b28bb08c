#include "process.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <latch>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "basalt/basalt.h"

namespace {
bool is_forked_child = false;
}

// In a child, LeakSanitizer would report all that the parent's other threads held.
// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier): its name
extern "C" int __lsan_is_turned_off() { return is_forked_child ? 1 : 0; }

namespace basalt::unit {
namespace {

void run_catching(const std::function<void()>& body) {
  try {
    body();
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

// GoogleTest prints no failure of a child process, but shows its stderr.
[[noreturn]] void run_and_exit(const std::function<void()>& body) {
  run_catching(body);
  const testing::TestResult& result =
      *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int part = 0; part < result.total_part_count(); ++part) {
    std::cerr << result.GetTestPartResult(part);
  }
  std::exit(result.Failed() ? EXIT_FAILURE : EXIT_SUCCESS);
}

}  // namespace

ScopedVariable::ScopedVariable(std::string name, const std::string& value)
    : name_(std::move(name)) {
  basalt_finalize();
  if (const char* previous = std::getenv(name_.c_str())) previous_ = previous;
  setenv(name_.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
  basalt_finalize();
  if (previous_) {
    setenv(name_.c_str(), previous_->c_str(), 1);
  } else {
    unsetenv(name_.c_str());
  }
}

void run_together(int count, const std::function<void(int)>& body) {
  std::latch start(count);
  std::vector<std::jthread> threads;
  for (int thread = 0; thread < count; ++thread) {
    threads.emplace_back([&, thread] {
      start.arrive_and_wait();
      run_catching([&] { body(thread); });
    });
  }
}

void run_in_fresh_process(const std::function<void()>& body) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_and_exit(body), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

void run_in_forked_child(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    is_forked_child = true;
    run_and_exit(body);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0) << "the child failed";
}

std::string output_of(const std::function<void()>& body) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  run_catching(body);
  const std::string errors = testing::internal::GetCapturedStderr();
  return testing::internal::GetCapturedStdout() + errors;
}

long process_status(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field + ":")) return std::stol(line.substr(field.size() + 1));
  }
  throw std::runtime_error("/proc/self/status has no " + field);
}

long open_files() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

bool threads_fall_to(long count) {
  for (int attempt = 0; attempt < 500 && process_status("Threads") > count; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return process_status("Threads") <= count;
}

}  // namespace basalt::unit
