// One collective call on a small problem, beside the single-process answer.
//
// Every rank runs every test, so a test must not leave early on some: use EXPECT, never ASSERT.
#pragma once

#include <basalt/basalt_mpi.h>
#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "testing/mpi/support/dealt_problem.hpp"

namespace basalt::mpi_trials {

using trials::Memory;
using trials::Routine;
using Bytes = std::vector<unsigned char>;

// Where the matrices lie, and what works on them.
struct Path {
  const char* name;
  bool on_gpu;
  Memory memory;

  [[nodiscard]] trials::Settings settings() const;
};

constexpr Path cores{"Cores", false, Memory::pageable};

// A fixture that runs on each path, and skips those that need a GPU when there is none.
class OnPath : public testing::TestWithParam<Path> {
 protected:
  void SetUp() override;
};

std::vector<Path> all_paths();

#define BASALT_ON_EVERY_PATH(suite)                                 \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(all_paths()), \
                           [](const auto& path) { return path.param.name; })

// Of four ranks: all, then three and one in reverse order, then two pairs. The groups of one split
// work at the same time.
const std::vector<Ranks>& groups();
void free_groups();

// Column-major. All its bytes start as `untouched`, which in every precision makes a NaN.
struct HostMatrix {
  static constexpr unsigned char untouched = 0xff;

  HostMatrix(char letter, Index row_count, Index column_count);

  [[nodiscard]] Index entry_bytes() const { return Problem{.precision = precision}.entry_bytes(); }
  [[nodiscard]] Index ld() const { return std::max<Index>(rows, 1); }
  void set(Index row, Index column, double value);

  // This rank's array, with padding under each column and a spare column at the end.
  [[nodiscard]] Bytes dealt(const Layout& layout, Index local_ld) const;

  char precision;
  Index rows;
  Index columns;
  Bytes bytes;
};

struct Case {
  Routine routine;
  Index n;
  Index nb;
  Index nrhs = 3;  // if the routine has any
  char precision = 'd';
  char uplo = 'L';
  char trans = 'N';
  Index m = n;
};

class Trial {
 public:
  Trial(const Ranks& ranks, const Case& what, const Path& path = cores,
        const std::function<void(HostMatrix&)>& change_a = {});

  Index run();

  // Runs, and compares the result, the pivots and every byte of the arrays with one process's.
  void expect_agreement();
  void expect_a_unchanged() const;
  void expect_b_unchanged() const;

  [[nodiscard]] Report report() const { return detail::read_report(report_.get()); }

  // The call's arguments, which a test may spoil.
  Layout layout;
  Problem problem;
  trials::Arrays arrays;
  Index ldb;
  OptionsHandle options;

 private:
  [[nodiscard]] Index solve_alone(const Problem& alone);
  void expect_tasks() const;

  testing::ScopedTrace trace_;
  Path path_;
  Problem whole_;
  HostMatrix a_;
  HostMatrix b_;
  Bytes first_a_;
  Bytes first_b_;
  std::vector<Index> expected_ipiv_;
  std::vector<Index> ipiv_;
  std::optional<support::Buffer<unsigned char>> local_a_;
  std::optional<support::Buffer<unsigned char>> local_b_;
  ReportHandle report_ = new_report();
};

// Expects this result on every rank, and one message, which holds the words.
void expect_failure(const Ranks& ranks, Index result, Index expected, const std::string& words);

void expect_next_call_works(const Ranks& ranks, const Path& path = cores);

}  // namespace basalt::mpi_trials
