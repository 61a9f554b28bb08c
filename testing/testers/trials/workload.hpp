// A problem with its arrays: fills them, runs a solver on them, and checks what it left.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "testing/testers/trials/inputs.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::trials {

class Workload {
 public:
  // `storage` holds problem.bytes() in problem.memory. When it is empty the workload allocates, or
  // throws Unavailable. The inputs must outlive the workload.
  Workload(const Problem& problem, const Inputs& inputs, std::shared_ptr<void> storage = nullptr);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  // Runs the solver `count` times, each on fresh inputs, and returns the seconds of each run.
  std::vector<double> run(Solver& solver, int count, const std::function<void()>& after_each = {});

  // The scaled error of the last run's results, the worst of a batch.
  [[nodiscard]] double error() const;

 private:
  void fill(Which which) const;
  void for_each_member(const std::function<void(Index)>& body) const;
  [[nodiscard]] double error_of(Index k) const;
  [[nodiscard]] double error_of_qr() const;

  Problem problem_;
  const Inputs& inputs_;
  std::shared_ptr<void> storage_;
  std::vector<Index> ipiv_;
  std::vector<Index> info_;
  std::vector<std::complex<double>> tau_;  // with room for any precision
  Arrays arrays_;
  // A batch in device memory is filled and checked through one copy on the host.
  std::vector<char> staged_;
  Arrays seen_;
  Memory seen_memory_;
};

}  // namespace basalt::trials
