// The few collective operations that the MPI tests and programs need.
#pragma once

#include <mpi.h>

#include <functional>
#include <memory>
#include <string>

namespace basalt::mpi_trials {

class Ranks {
 public:
  static Ranks world();

  // The ranks of this one's group, in the order of their keys.
  [[nodiscard]] Ranks split(int group, int key) const;
  [[nodiscard]] Ranks on_this_node() const;

  [[nodiscard]] MPI_Comm comm() const { return *comm_; }
  [[nodiscard]] int rank() const;
  [[nodiscard]] int size() const;

  [[nodiscard]] double sum(double value) const;
  // NaN on any rank gives infinity.
  [[nodiscard]] double largest(double value) const;
  [[nodiscard]] std::string broadcast(std::string text, int root) const;

  // The cores that this node's ranks may use between them.
  [[nodiscard]] int node_cores() const;

  // Runs a step that does not communicate. If it throws on any rank, every rank throws.
  void together(const std::function<void()>& step) const;

 private:
  explicit Ranks(MPI_Comm comm);

  std::shared_ptr<MPI_Comm> comm_;
};

// A program's main function: starts and ends MPI, and lets only rank 0 print. The body must throw
// on every rank or on none. Returns 0 if it returns true, 1 if false, and 2 if it throws.
int run_job(const std::function<bool(const Ranks&)>& body);

// The process's resident memory beyond what it had when this object was made.
class MemoryGauge {
 public:
  MemoryGauge();

  // Forgets the peak so far.
  static void reset_peak();
  // In bytes. NaN where the kernel does not keep it.
  [[nodiscard]] double peak() const;

 private:
  double start_;
};

}  // namespace basalt::mpi_trials
