// Which ranks hold each tile of a graph that several run together.
//
// Every rank submits the whole graph and keeps the same directory. Each therefore knows, without
// asking, which tasks are its own and which tiles it must send and receive.
#pragma once

#include <deque>
#include <list>
#include <map>

#include "runtime/data/router.hpp"
#include "runtime/mpi/communicator.hpp"
#include "runtime/mpi/transport.hpp"

namespace basalt::core {

class Directory final : public Router {
 public:
  // `a` is the call's main matrix, in proportion to which a rank may hold others' tiles.
  Directory(TaskQueue& tasks, Communicator& comm, const TiledMatrix& a);
  ~Directory() override;

  bool route(Hint& hint, std::span<const Operand> operands) override;
  void send_home(const SubMatrix& a) override;
  void forget(const TiledMatrix& matrix) override;

 private:
  struct Entry;
  using Cache = std::list<Entry*>;  // a rank's copies of others' tiles, the last used last

  struct Copy {
    int rank;
    Cache::iterator in_cache;
  };
  struct Entry {
    TiledMatrix* matrix = nullptr;
    TileIndex tile{};
    int owner = 0;
    Index bytes = 0;
    bool is_current_at_home = true;
    std::vector<Copy> copies;  // all current; the newest last
    Index last_task = -1;
  };
  struct Entries {
    std::vector<Entry> all;  // column-major
    Index rows = 0;

    Entry& operator[](TileIndex tile) { return all[tile.row + tile.col * rows]; }
  };
  struct Retired {
    Handle tile;
    Index bytes;
  };

  [[nodiscard]] int rank_for(const Hint& hint, std::span<const Operand> operands) const;
  Entries& entries_of(TiledMatrix& matrix);
  static const Copy* copy_at(const Entry& entry, int rank);
  void fetch(Entry& entry, int rank);
  void leave_only_at(Entry& entry, int rank);
  void add_copy(Entry& entry, int rank);
  void drop_copy(Entry& entry, int rank);
  Handle handle_unless_failed(const Entry& entry, Access access);
  void free_retired(Index bytes_allowed);

  TaskQueue& tasks_;
  int rank_;
  Distribution grid_;     // of the main matrix
  bool is_transposed_;    // likewise
  Index cache_capacity_;  // of each rank
  Index memory_budget_;   // for this rank's copies, those that tasks still read included
  Transport transport_;

  std::map<const TiledMatrix*, Entries> entries_;
  std::vector<Cache> caches_;
  std::vector<Index> cached_bytes_;
  std::vector<std::pair<Entry*, Access>> uses_;  // by the current task
  Index task_ = 0;

  std::deque<Retired> retired_;
  Index retired_bytes_ = 0;
};

}  // namespace basalt::core
