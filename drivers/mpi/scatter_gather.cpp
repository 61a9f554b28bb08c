#include "drivers/mpi/scatter_gather.hpp"

#include "runtime/data/distribution.hpp"
#include "runtime/memory/mirror.hpp"

namespace basalt::core {
namespace {

BlockCyclic columns_of(const DenseMatrix& a) {
  const Axis& columns = Collective::dealt(a.dealt).layout().cols;
  return {a.view.cols, columns.block, columns.ranks};
}

// Mirrors each rank's columns on the host, a few at a time, and calls visit(first, end, mirror)
// with their local numbers. No rank goes on to visit if another has failed.
template <class Visit>
void for_each_share(Collective& job, const DenseMatrix& a, Access access, Visit visit) {
  if (a.view.empty()) return;
  const Communicator& comm = job.comm();
  const Index column_bytes = bytes_in(a.view.column_range(0, 1));
  const Index width = std::max<Index>(1, tuning::staging_buffer_bytes / column_bytes);
  for (Index first = 0; first < columns_of(a).local_size(0); first += width) {
    const MatrixMirror mirror = comm.together([&] {
      const Array own = a.dealt->own;
      job.call().await_input(own.location);
      return MatrixMirror({own.view.column_range(first, width), own.location}, host, access);
    });
    visit(first, first + width, mirror.view());
    comm.together([&] { mirror.write_back(); });
  }
}

// Calls visit(rank, its columns, the same columns of `whole`) for each run within a block.
template <class Visit>
void for_each_run(Collective& job, const DenseMatrix& a, const View& whole, Access access,
                  Visit visit) {
  const BlockCyclic columns = columns_of(a);
  for_each_share(job, a, access, [&](Index first, Index end, const View& own) {
    for (int rank = 0; rank < columns.ranks; ++rank) {
      const Index last = std::min(end, columns.local_size(rank));
      for (Index j = first, count = 0; j < last; j += count) {
        count = std::min(columns.block - j % columns.block, last - j);
        visit(rank, own.column_range(j - first, count),
              whole.column_range(columns.global_index(j, rank), count));
      }
    }
  });
}

}  // namespace

void fill(Collective& job, const DenseMatrix& a,
          const std::function<void(Index, void*)>& write_column) {
  for_each_share(job, a, Access::write, [&](Index first, Index /*end*/, const View& own) {
    job.comm().together([&] {
      for (Index j = 0; j < own.cols; ++j) {
        write_column(columns_of(a).global_index(first + j, job.comm().rank()),
                     data(own.column_range(j)));
      }
    });
  });
}

void scatter(Collective& job, const View& whole, int root, const DenseMatrix& a) {
  for_each_run(job, a, whole, Access::write, [&](int rank, const View& own, const View& roots) {
    job.comm().transfer(root, roots, rank, own);
  });
}

void gather(Collective& job, const DenseMatrix& a, int root, const View& whole) {
  for_each_run(job, a, whole, Access::read, [&](int rank, const View& own, const View& roots) {
    job.comm().transfer(rank, own, root, roots);
  });
}

}  // namespace basalt::core
