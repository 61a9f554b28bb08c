// Reciprocal condition numbers in the 1-norm.
#pragma once

#include <functional>

#include "drivers/refine/operators.hpp"

namespace basalt::core {

// Estimates the 1-norms of `count` matrices of order n at once, from a few products. times(op, x)
// multiplies vector k by matrix k, or by its adjoint. An estimate is never too large; it is Inf if
// a product was not finite.
RealVector estimate_norms(Index n, Index count, const std::function<Vectors(Op, Vectors)>& times);

// `norm` is A's 1-norm.
double estimate_rcond(const Inverse& inverse, double norm);
double estimate_rcond(Index n, double norm, const std::function<Vectors(Op, Vectors)>& solve);

// Also notes whether it is below eps.
void record_rcond(Call& call, Precision precision, double rcond);

// Throws the result of a solve with kept factors, unless it is 0.
void conclude_kept(Call& call, Precision precision, const Info& info,
                   std::optional<double> tiny_rcond, Index n);

// Measures the rcond of A as it is given, for the report, if the setting `rcond` is 1.
class RcondOnRequest {
 public:
  // Starts measuring A, before any task changes it.
  RcondOnRequest(Call& call, Executor& executor, const SubMatrix& a, Structure structure);

  // Once the tasks that overwrite A are submitted.
  void estimate_from_factors() const;
  void measure_from_inverse() const;

 private:
  // Waits for the tasks. Gives A's norm if they left something to measure.
  [[nodiscard]] std::optional<double> norm_if_sound() const;

  Call& call_;
  Operator a_;
  std::optional<PendingReduction> column_sums_;
};

}  // namespace basalt::core
