// A call that the ranks of a communicator make together. Once they agree on its arguments and
// devices, it runs the same routines as a single process, on a DistributedExecutor.
#pragma once

#include <list>

#include "drivers/exec/executor.hpp"
#include "runtime/mpi/dealt_matrix.hpp"

namespace basalt::core {

// An argument that must be the same on all ranks.
struct Term {
  enum class Kind { number, letter, contents };

  std::string name;
  Index position;
  Index value;
  Kind kind = Kind::number;
};

// Everything but the accessors and add() is collective.
class Collective final : public ExecutorFactory {
 public:
  // The ranks are numbered in the order of their keys.
  Collective(Call& call, MPI_Comm comm, int key);

  [[nodiscard]] Call& call() const { return call_; }
  [[nodiscard]] const Communicator& comm() const { return comm_; }

  // One of the call's matrices, of which this rank has a part.
  DenseMatrix add(const DenseMatrix& whole, const Layout& layout, const View& part);
  static DealtMatrix& dealt(LocalTiles* tiles) { return static_cast<DealtMatrix&>(*tiles); }

  void require_same(const char* routine, const std::vector<Term>& terms) const;
  std::unique_ptr<Executor> make(const Problem& given) override;
  HostArray gather_diagonal(const DenseMatrix& a) override;
  // Once the executor has ended, in whatever way: puts the entries back where the caller has them.
  void restore_layouts();

  // For a matrix that is dealt out by block columns.
  Index fast_block_size(Index order);

 private:
  // Narrows the call's settings to this rank's share of the machine.
  Cluster share_out_devices(bool data_chooses_gpu);
  void agree_on_settings();

  Call& call_;
  Communicator comm_;
  Lock only_one_;
  std::list<DealtMatrix> matrices_;
};

}  // namespace basalt::core
