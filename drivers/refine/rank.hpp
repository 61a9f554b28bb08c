// Whether the R of a QR factorization can be trusted. docs/accuracy.md describes the test.
#pragma once

#include "drivers/refine/operators.hpp"
#include "drivers/refine/outcome.hpp"

namespace basalt::core {

class RankTest {
 public:
  RankTest(Call& call, Executor& executor, const SubMatrix& a);

  // For the factorization to fill.
  [[nodiscard]] ColumnNorms* sizes() const { return sizes_; }
  // Waits for all tasks, and notes NaN and Inf in the info.
  Verdict judge_sizes();
  // The same for a solve, which also needs full rank. A zero on the diagonal is a bad pivot.
  Verdict judge_rank();

 private:
  [[nodiscard]] double least_singular_value() const;

  Call& call_;
  Operator r_;
  Index rows_;
  ColumnNorms* sizes_;
};

// Throws the result of a least-squares problem of full rank n, unless it is 0.
void conclude_least_squares(const Info& info, const Verdict& verdict, Index n);

}  // namespace basalt::core
