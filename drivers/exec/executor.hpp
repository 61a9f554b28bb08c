// Runs a routine's graphs on its matrices. The inline executor runs each task at once, on one
// device; the tiled one gives them to StarPU. A routine does not know which it has.
//
// Under MPI everything but the accessors is collective, and gives every rank the same results.
#pragma once

#include "codelets/graph/graph.hpp"
#include "codelets/kernels/stability.hpp"
#include "drivers/control/call.hpp"
#include "drivers/plan/problem.hpp"

namespace basalt::core {

// Host memory that all of an executor's devices can reach.
struct HostArray {
  Block memory;
  View view;  // without padding
};

enum class Until { synchronize, finish };

class Executor {
 public:
  virtual ~Executor() = default;

  Graph& graph() { return *graph_; }
  // The graph, whose tasks have this precision from here on.
  virtual Graph& graph_in(Precision precision) {
    if (precision != graph_->precision()) graph_ = graph_->with_precision(precision);
    return *graph_;
  }

  // The problem's argument i.
  virtual SubMatrix argument(Index i) = 0;
  // The entries of a new one, after finish().
  virtual ColumnStore store_of(Index i) = 0;
  // The algorithm's workspace, with A's rows.
  SubMatrix workspace(const Traits& traits) {
    const Schedule& schedule = graph_->schedule();
    // One tile for each block column, so that a product with it is one call; unless it must travel.
    const Tiling tiling{call_.executor_factory != nullptr ? schedule.tile.mb : unbounded,
                        schedule.tile.nb};
    return graph_->workspace(argument(0).rows, traits.workspace_columns(schedule), tiling, false);
  }

  // For pivots, vectors and scales, which the calling thread reads and writes too.
  virtual HostArray allocate(Index rows, Index cols, Index element_size) = 0;
  // Makes the array a matrix of the graph for a while. Then it has the tasks' changes.
  virtual SubMatrix attach(const HostArray& array, Tiling tiling, Access access, Until until) = 0;
  // Memory that kernels write directly, as they do the info. Under MPI it must be the second kind.
  virtual void* notes(Index bytes) = 0;
  ColumnNorms* column_norms(Index count) {
    auto* norms = static_cast<ColumnNorms*>(notes(count * Index{sizeof(ColumnNorms)}));
    std::uninitialized_fill_n(norms, count, ColumnNorms{});
    return norms;
  }

  // Waits for the tasks so far.
  virtual void synchronize() = 0;
  // Waits for the factorization that last writes this window, and says if it met no bad pivot.
  virtual bool has_good_pivots(const SubMatrix& last) {
    graph_->wait_for(last);
    return graph_->info()->bad_pivot == 0;
  }
  // Waits for the tasks, and writes the results back. No task may follow.
  Info finish() {
    write_back();
    if (const Progress progress = call_.progress()) progress(1);
    return *graph_->info();
  }

 protected:
  explicit Executor(Call& call) : call_(call) {}
  virtual void write_back() = 0;
  virtual SubMatrix make_workspace(const View& shape, Tiling tiling) = 0;
  template <class... Arguments>
  void start_graph(Arguments&&... arguments) {
    graph_.emplace(std::forward<Arguments>(arguments)...);
    graph_->take_workspace_from(std::bind_front(&Executor::make_workspace, this));
  }

  Call& call_;
  std::optional<Graph> graph_;
};

// What a call across MPI ranks has in place of the choice below.
class ExecutorFactory {
 public:
  virtual ~ExecutorFactory() = default;
  virtual std::unique_ptr<Executor> make(const Problem& problem) = 0;
  // Gives all ranks the whole diagonal, as a row in host memory.
  virtual HostArray gather_diagonal(const DenseMatrix& a) = 0;
};

// Waits until the caller has produced the arrays, and starts the executor that suits the problem.
std::unique_ptr<Executor> make_executor(Call& call, const Problem& problem);

}  // namespace basalt::core
