#include "drivers/mpi/distributed_executor.hpp"

#include <bit>
#include <cmath>

#include "runtime/mpi/directory.hpp"

namespace basalt::core {

DistributedExecutor::DistributedExecutor(Call& call, const Problem& problem, Communicator& comm)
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

// Each column is measured once, a part of it in each process row.
void DistributedExecutor::merge(std::span<ColumnNorms> norms,
                                std::vector<ColumnNorms>& merged) const {
  merged.resize(norms.size());
  std::vector<double> sums;
  std::vector<Index> largest;  // Sizes are in the order of their bits, with NaN last.
  for (std::size_t j = 0; j < norms.size(); ++j) {
    sums.push_back(merged[j].sum == 0 || comm_.rank() == 0 ? norms[j].sum : 0);
    largest.push_back(std::bit_cast<Index>(std::fabs(norms[j].largest)));
  }
  comm_.add_up(sums);
  comm_.keep_greatest(largest);
  for (std::size_t j = 0; j < norms.size(); ++j)
    merged[j] = norms[j] = {sums[j], std::bit_cast<double>(largest[j])};
}

void DistributedExecutor::merge(const std::vector<Attached>& attached) {
  for (const auto& [array, matrix] : attached) {
    const Distribution& tiles = matrix->distribution();
    if (!tiles.has_ranks()) continue;
    for (Index j = 0; j < array.view.cols; ++j) {
      for (Index row = 0; row < tiles.rows.blocks(); ++row) {
        if (tiles.is_local({row, j / tiles.cols.block})) continue;
        const View part = array.view.block(row * tiles.rows.block, j, tiles.rows.block, 1);
        std::fill_n(data(part), bytes_in(part), std::byte{});
      }
    }
    comm_.merge(data(array.view), bytes_in(array.view));
  }
  merged_notes_.resize(notes_.size());
  for (std::size_t i = 1; i < notes_.size(); ++i) {
    const View& note = notes_[i].view;
    merge({data<ColumnNorms>(note), bytes_in(note) / sizeof(ColumnNorms)}, merged_notes_[i]);
  }

  Info& info = *graph_->info();
  std::array least{info.bad_pivot != 0 ? info.bad_pivot : unbounded, -info.not_finite};
  comm_.keep_least(least);
  info = {least[0] != unbounded ? least[0] : 0, -least[1]};
}

}  // namespace basalt::core
