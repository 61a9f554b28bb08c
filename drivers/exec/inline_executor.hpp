// Runs each task at once, on the calling thread's core or on a stream of its own. Each matrix is a
// MatrixMirror on that device.
#pragma once

#include <forward_list>

#include "drivers/exec/executor.hpp"
#include "drivers/exec/recording.hpp"
#include "runtime/memory/mirror.hpp"
#include "runtime/platform/fork.hpp"

namespace basalt::core {

class InlineExecutor final : public Executor {
 public:
  // A small call is not traced: a program may make millions beside the one that matters.
  InlineExecutor(Call& call, const Problem& problem, Device device, bool is_small);

  Graph& graph_in(Precision precision) override;
  SubMatrix argument(Index i) override { return arguments_[i].matrix.all(); }
  ColumnStore store_of(Index i) override { return stores_.at(i); }
  HostArray allocate(Index rows, Index cols, Index element_size) override;
  SubMatrix attach(const HostArray& array, Tiling tiling, Access access, Until until) override;
  void* notes(Index bytes) override;
  void synchronize() override;

 private:
  struct Mirrored {
    Block memory;
    MatrixMirror mirror;
    Matrix matrix{mirror.view()};
  };
  // For a call that touches a GPU.
  struct GpuVisit {
    explicit GpuVisit(Device gpu) : current(gpu) {}
    ~GpuVisit() { pool::trim(); }
    ForkHazard hazard;
    CurrentDevice current;
  };

  void write_back() override;
  SubMatrix make_workspace(const View& shape, Tiling tiling) override;
  void start_kernels(Precision precision);
  void add_argument(const Argument& argument);
  void after_task(const TaskInfo& task);

  // In the order in which they must be built; they are torn down in reverse.
  std::optional<GpuVisit> gpu_;
  std::unique_ptr<Recording> recording_;
  std::optional<ProgressMeter> progress_;
  // A tiny call would spend much of its time in malloc.
  alignas(16) std::array<std::byte, 2048> own_memory_;
  Index own_memory_used_ = 0;
  std::vector<Block> notes_;
  std::map<Index, ColumnStore> stores_;
  std::vector<Mirrored> arguments_;
  std::forward_list<Mirrored> until_finish_;
  std::forward_list<Mirrored> until_synchronize_;
  std::optional<Int8Workspace> int8_;
  InlineWorker worker_;
};

}  // namespace basalt::core
