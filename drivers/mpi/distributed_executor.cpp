#include "drivers/mpi/distributed_executor.hpp"

#include "runtime/mpi/directory.hpp"

namespace basalt::core {

DistributedExecutor::DistributedExecutor(Call& call, const Problem& problem,
                                         const Communicator& comm)
    : TiledExecutor(call, problem), comm_(comm) {
  router_ = std::make_unique<Directory>(tasks_, comm, matrices_.front());
  graph_->route_through(*router_);
}

SubMatrix DistributedExecutor::make_workspace(const View& shape, Tiling tiling) {
  return comm_.together([&] { return TiledExecutor::make_workspace(shape, tiling); });
}

HostArray DistributedExecutor::allocate(Index rows, Index cols, Index element_size) {
  return comm_.together([&] { return TiledExecutor::allocate(rows, cols, element_size); });
}

SubMatrix DistributedExecutor::attach(const HostArray& array, Tiling tiling, Access access,
                                      Until until) {
  return comm_.together([&] { return TiledExecutor::attach(array, tiling, access, until); });
}

void DistributedExecutor::synchronize() {
  comm_.together([&] { detach(until_synchronize_); });
  merge(until_synchronize_);
  until_synchronize_.clear();
}

bool DistributedExecutor::has_good_pivots(const SubMatrix& /*last*/) {
  synchronize();
  return graph_->info()->bad_pivot == 0;
}

void DistributedExecutor::write_back() {
  comm_.together([&] { TiledExecutor::write_back(); });
  merge(until_finish_);
}

void DistributedExecutor::merge(const std::vector<Attached>& attached) {
  for (const auto& [array, matrix] : attached) {
    const Distribution& tiles = matrix->distribution();
    if (!tiles.has_ranks()) continue;
    for (Index j = 0; j < array.view.cols; ++j) {
      const View column = array.view.column_range(j, 1);
      if (!tiles.is_local({0, j / tiles.cols.block}))
        std::fill_n(data(column), bytes_in(column), std::byte{});
    }
    comm_.merge(data(array.view), bytes_in(array.view));
  }
  for (const HostArray& note : std::span(notes_).subspan(1))
    comm_.merge(data(note.view), bytes_in(note.view));
  Info& info = *graph_->info();
  std::array least{info.bad_pivot != 0 ? info.bad_pivot : unbounded, -info.not_finite};
  comm_.keep_least(least);
  info = {least[0] != unbounded ? least[0] : 0, -least[1]};
}

}  // namespace basalt::core
