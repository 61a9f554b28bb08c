// Judges the LU of one small matrix within a team, as drivers/refine/stability.cpp judges a large
// one. Thread i holds entry i of each vector, and the threads from n on hold zeros.
#pragma once

#include "backends/cuda/batch/small_matrix.cuh"
#include "basalt/basalt.h"
#include "codelets/kernels/stability.hpp"

namespace basalt::core::gpu {

template <class Matrix>
class SmallStabilityTest {
  using T = typename Matrix::Scalar;
  using R = Real<T>;

 public:
  // Measures A, which must be in place.
  __device__ __forceinline__ SmallStabilityTest(const Matrix& a, bool tests_condition)
      : a_(a), n_(a.n), tests_condition_(tests_condition) {
    for (int i = 0; i < own_length(); ++i) {
      column_sum_ += size_of_entry(skewed(i), me());
      column_largest_ = larger(column_largest_, size_of_entry(skewed(i), me()));
    }
    column_sum_ = saturated(column_sum_);
    if (tests_condition && a.team.size >= warp_size) {
      for (int j = 0; j < own_length(); ++j) row_size_ = larger(row_size_, size_of_entry(me(), j));
      publish(row_size_);
      for (int i = 0; i < own_length(); ++i)
        scaled_column_sum_ += size_of_entry(skewed(i), me()) / published()[skewed(i)];
    }
    a.team.meet();
  }

  // Once the entries are finite factors with no zero pivot. Gives 0, n + 1 or an error code. Unless
  // the team is alone in its warps, a doubt gives `unsolved`.
  [[nodiscard]] __device__ __forceinline__ Index judge(bool is_alone) const {
    R largest_in_u = 0;
    for (int i = 0; i <= me() && me() < n_; ++i)
      largest_in_u = larger(largest_in_u, size_of_entry(i, me()));
    const bool has_grown = anyone(rules().has_grown(column_sum_, largest_in_u));
    const bool is_in_range = anyone(!rules().underflows(column_largest_));
    const bool needs_arithmetic = anyone(column_sum_ > column_largest_);
    const T probe = from_real<T>(me() < n_ ? probe_entry(me()) : 0);
    const bool is_suspicious =
        tests_condition_ && rules().is_suspicious(sum(column_sum_ * magnitude(solve(probe))));

    if (has_grown || (!is_in_range && needs_arithmetic)) return BASALT_ERROR_UNSTABLE;
    if (!is_suspicious) return 0;
    return is_alone ? judge_closely(*this) : unsolved;
  }

 private:
  static constexpr __device__ StabilityRules rules() { return StabilityRules::of(sizeof(R) == 4); }
  [[nodiscard]] __device__ int me() const { return a_.team.me(); }
  [[nodiscard]] __device__ bool anyone(bool holds) const { return a_.team.anyone(holds); }
  static __device__ R larger(R a, R b) { return b > a ? b : a; }
  static __device__ R saturated(R size) {
    constexpr auto greatest = static_cast<R>(rules().greatest);
    return size > greatest ? greatest : size;
  }

  [[nodiscard]] __device__ int own_length() const { return me() < n_ ? n_ : 0; }
  // Threads that walk down their columns of shared memory in step would all meet in one bank.
  [[nodiscard]] __device__ int skewed(int i) const { return i + me() - (i + me() < n_ ? 0 : n_); }
  [[nodiscard]] __device__ R size_of_entry(int i, int j) const {
    return saturated(magnitude(a_.all().get(i, j)));
  }

  [[nodiscard]] __device__ R* published() const { return reinterpret_cast<R*>(a_.shared.rows); }
  __device__ void publish(R value) const {
    a_.team.meet();
    if (me() < n_) published()[me()] = value;
    a_.team.meet();
  }

  [[nodiscard]] __device__ R sum(R value) const {
    return a_.team.reduce(me() < n_ ? value : 0, [](R x, R y) { return x + y; });
  }
  [[nodiscard]] __device__ R greatest(R value) const {
    return a_.team.reduce(me() < n_ ? value : -saturated(INFINITY),
                          [](R x, R y) { return larger(x, y); });
  }
  [[nodiscard]] __device__ R least(R value) const { return -greatest(-value); }

  [[nodiscard]] __device__ __forceinline__ T solve(T x, bool adjoint = false) const {
    Slice<T, 1> own{x};
    a_.solve(own, adjoint);
    return own.x[0];
  }

  // Rarely reached. Taking a copy keeps the caller's members in registers.
  static __device__ __attribute__((noinline)) Index judge_closely(SmallStabilityTest test) {
    if (test.estimate_rcond(1, test.column_sum_) >= rules().epsilon) return 0;
    return test.judge_with_scaled_rows();
  }

  // Hager's search, for L U divided by these sizes of its rows and columns, which has 1-norm 1.
  [[nodiscard]] __device__ __attribute__((noinline)) double estimate_rcond(R row, R column) const {
    const R balance = balancing_factor(least(row), greatest(row), least(column), greatest(column));
    row *= balance;
    column /= balance;
    T x = from_real<T>(me() < n_ ? probe_entry(me()) / static_cast<R>(n_) : 0);
    R norm = 0;
    for (int round = 0; round < 4; ++round) {
      x = solve(x * row) * column;
      const R found = sum(magnitude(x));
      if (!is_finite(found)) return 0;
      if (found <= norm) break;
      norm = found;
      const T sign = x * (magnitude(x) > 0 ? saturated(1 / magnitude(x)) : 0);
      const R slope = magnitude(solve(sign * column, true)) * row;
      const R steepest = greatest(slope);
      const R chosen = least(static_cast<R>(slope == steepest ? me() : n_));
      x = from_real<T>(me() < n_ && static_cast<R>(me()) == chosen ? 1 : 0);
    }
    return 1.0 / norm;
  }

  [[nodiscard]] __device__ Index judge_with_scaled_rows() const {
    const R least_row = least(row_size_);
    const R greatest_row = greatest(row_size_);
    if (StabilityRules::are_even(least_row, greatest_row)) return n_ + 1;
    if (rules().multipliers_underflow(least_row, greatest_row)) return BASALT_ERROR_UNSTABLE;

    publish(row_size_);
    const auto size_of_row = [&](int i) { return published()[a_.shared.origins[i]]; };
    R sum_in_u = 0;
    for (int i = 0; i <= me() && me() < n_; ++i)
      sum_in_u += size_of_entry(i, me()) / size_of_row(i);
    const R row = me() < n_ ? size_of_row(me()) : 0;
    const double growth = greatest(sum_in_u / scaled_column_sum_) / std::sqrt(static_cast<R>(n_));
    const double rcond = estimate_rcond(row, scaled_column_sum_);
    if (rcond < rules().epsilon) return n_ + 1;
    return rules().leaves_no_digit(rcond, growth) ? Index{BASALT_ERROR_UNSTABLE} : 0;
  }

  Matrix a_;
  int n_;
  bool tests_condition_;
  // Of A.
  R column_sum_ = 0;
  R column_largest_ = 0;
  R row_size_ = 0;
  R scaled_column_sum_ = 0;  // once each row is divided by its size
};

}  // namespace basalt::core::gpu
