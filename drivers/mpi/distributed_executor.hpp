// The tiled executor of one rank, among several that submit the same graph.
#pragma once

#include "drivers/exec/tiled_executor.hpp"
#include "runtime/mpi/communicator.hpp"

namespace basalt::core {

// Whatever fails on one rank is thrown on all, except by the constructor.
class DistributedExecutor final : public TiledExecutor {
 public:
  DistributedExecutor(Call& call, const Problem& problem, Communicator& comm);

  SubMatrix make_workspace(const View& shape, Tiling tiling) override;
  HostArray allocate(Index rows, Index cols, Index element_size) override;
  SubMatrix attach(const HostArray& array, Tiling tiling, Access access, Until until) override;
  void synchronize() override;
  bool has_good_pivots(const SubMatrix& last) override;

 private:
  void write_back() override;
  // Gives every rank the others' changes to the arrays, the notes and the info.
  void merge(const std::vector<Attached>& attached);

  void merge(std::span<ColumnNorms> norms, std::vector<ColumnNorms>& merged) const;

  const Communicator& comm_;
  std::vector<std::vector<ColumnNorms>> merged_notes_;  // as all ranks last had them
};

}  // namespace basalt::core
