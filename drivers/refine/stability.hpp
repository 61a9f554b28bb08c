// Whether a factorization can be trusted: it may be spoiled by growth or underflow, and its matrix
// may be singular to working precision. docs/accuracy.md describes the tests.
#pragma once

#include "codelets/kernels/stability.hpp"
#include "drivers/refine/operators.hpp"
#include "drivers/refine/outcome.hpp"

namespace basalt::core {

// What the call does with the factors.
enum class Purpose {
  factor,         // returns them; their condition is tested only if the setting `rcond` is 1
  solve,          // solves or inverts
  solve_keeping,  // the same, while A still exists and could be factored again
  given_factors,  // inverts, and has never seen A
  measure,        // asks only about growth and underflow
};

// How a factorization went wrong.
struct Trouble {
  const char* cause;
  Info info;
  Verdict verdict;
};

class StabilityTest {
 public:
  // `a` is the matrix as the factorization takes it.
  StabilityTest(Call& call, Executor& executor, const SubMatrix& a, Structure structure,
                Purpose purpose);

  // Forgets what was measured. The new matrix has the same shape.
  void restart(const SubMatrix& a);

  // For the factorization to fill.
  [[nodiscard]] MeasuredColumns sizes() const { return sizes_; }

  // Once the factors are submitted: starts a solve with a random vector, beside the call's own.
  void start_probe();

  // Waits for all tasks, while the factors are still in place. Fills the call's accuracy too.
  Verdict judge();

  // After judge(), for LU. False if A holds NaN or Inf, or a column's sum overflows.
  [[nodiscard]] bool has_finite_sums() const;
  // After judge(): what a second factorization of A might mend, if anything.
  [[nodiscard]] std::optional<Trouble> trouble(const Verdict& verdict) const;

 private:
  [[nodiscard]] Verdict judge_sizes() const;
  [[nodiscard]] bool is_plainly_regular() const;
  [[nodiscard]] double rough_norm() const;
  // A's 1-norm times that of the probe's solution.
  [[nodiscard]] double probed_condition(double norm) const;

  Call& call_;
  Operator factors_;
  Purpose purpose_;
  bool tests_condition_;
  MeasuredColumns sizes_;
  std::optional<HostArray> probe_;
};

// Judges the executor's A, which holds the caller's factors.
Verdict judge_given_factors(Call& call, Executor& executor, Structure structure);

}  // namespace basalt::core
