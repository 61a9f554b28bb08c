// A call that the ranks of a communicator make together: their agreement on arguments, devices
// and tiles.
#pragma once

#include <vector>

#include "drivers/call.hpp"
#include "drivers/problem.hpp"
#include "runtime/mpi/communicator.hpp"

namespace basalt::core {

// A tile must fit in one message, and the graph in every rank's memory.
constexpr Index widest_block = 8192;
constexpr Index most_block_columns = 2048;

// An argument that must be the same on all ranks.
struct Term {
  enum class Kind { number, letter, contents };

  const char* name;
  Index position;
  Index value;
  Kind kind = Kind::number;
};

// Everything but the accessors is collective.
class Collective {
 public:
  Collective(Call& call, MPI_Comm comm);
  Collective(const Collective&) = delete;
  Collective& operator=(const Collective&) = delete;

  [[nodiscard]] Call& call() const { return call_; }
  [[nodiscard]] const Communicator& comm() const { return comm_; }
  [[nodiscard]] const Ranks& ranks() const { return comm_.ranks(); }

  void require_same(const char* routine, const std::vector<Term>& terms) const;

  // Narrows the call's settings to this rank's share of the machine, and plans the graph.
  Spread plan(const Problem& problem, Index nb);

  Index fast_block_size(Index order);

 private:
  // The least that any rank has.
  struct Strength {
    Index gpus;
    Index cpus;
  };

  Strength share_out_devices(bool data_chooses_gpu);

  Call& call_;
  Communicator comm_;
  Lock only_one_;
};

}  // namespace basalt::core
