// Runs a graph on StarPU's workers. Each matrix is a TiledMatrix, whose tiles move as the access
// modes of their tasks require.
#pragma once

#include <list>

#include "drivers/exec/executor.hpp"
#include "drivers/exec/recording.hpp"
#include "drivers/plan/int8.hpp"
#include "drivers/plan/plan.hpp"
#include "runtime/platform/fork.hpp"

namespace basalt::core {

class TiledExecutor : public Executor {
 public:
  TiledExecutor(Call& call, const Problem& problem);
  ~TiledExecutor() override {
    tasks_.abandon();
    int8_.clear();  // The budget trims the pool as it ends.
  }

  SubMatrix argument(Index i) override { return std::next(matrices_.begin(), i)->all(); }
  ColumnStore store_of(Index i) override { return stores_.at(i); }
  HostArray allocate(Index rows, Index cols, Index element_size) override;
  SubMatrix attach(const HostArray& array, Tiling tiling, Access access, Until until) override;
  void* notes(Index bytes) override {
    return notes_.emplace_back(allocate(bytes, 1, 1)).memory.get();
  }
  void synchronize() override;

 protected:
  struct Attached {
    HostArray array;
    std::unique_ptr<TiledMatrix> matrix;
  };

  void write_back() override;
  SubMatrix make_workspace(const View& shape, Tiling tiling) override;
  // Waits for all tasks, and for these arrays to have their changes.
  void detach(std::vector<Attached>& attached);

 private:
  [[nodiscard]] Index bytes_for_tiles(const Problem& problem) const;
  Plan plan_for(const Problem& problem);
  Storage storage_for(const Problem& problem, const Argument& argument, std::vector<View>& to_pin);
  ColumnStore store_off_gpus(const Argument& argument, std::vector<View>& to_pin);
  [[nodiscard]] Distribution distribute(const View& shape, Tiling tiling) const;
  void wait();

  // In the order in which they must be built; they are torn down in reverse.
  ForkHazard hazard_;
  Recording recording_;
  std::optional<Cluster> cluster_;
  DeviceSet offered_;
  CurrentDevice current_;
  WorkerLease lease_;
  Int8Workspaces int8_;
  MemoryBudget budget_;
  Plan plan_;
  TileContext context_;
  ProgressMeter progress_;

 protected:
  TaskQueue tasks_;
  std::unique_ptr<Router> router_;
  std::vector<HostArray> notes_;  // the first is the info
  std::map<Index, ColumnStore> stores_;
  std::optional<TemporaryPins> pins_;
  std::vector<Attached> until_finish_;
  std::vector<Attached> until_synchronize_;
  std::list<TiledMatrix> matrices_;
};

}  // namespace basalt::core
