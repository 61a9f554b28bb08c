// Any wait here is for tasks and transfers that come earlier in the graph, so the rank that is
// furthest behind can always go on.
#include "runtime/mpi/directory.hpp"

#include <algorithm>

namespace basalt::core {
namespace {

bool is_dealt(const SubMatrix& a) {
  return !a.empty() && TiledMatrix::of(a).distribution().has_ranks();
}

// How much it costs to move each of the operand's tiles, beside the others' of the same height.
Index weight_of(const Operand& operand) {
  if (!is_dealt(operand.matrix)) return 0;
  const Index block = TiledMatrix::of(operand.matrix).distribution().cols.block;
  return std::min(operand.matrix.stored().cols, block) * (operand.access == Access::read ? 2 : 4) +
         (operand.access == Access::read ? 0 : 1);
}

// Where a task spans several process rows or columns, they take turns with such tasks.
Index one_of(Index first, Index end, Index ranks, Index turn) {
  return (first + turn % std::min(end - first, ranks)) % ranks;
}

}  // namespace

Directory::Directory(TaskQueue& tasks, Communicator& comm, const TiledMatrix& a)
    : tasks_(tasks),
      rank_(comm.rank()),
      grid_(a.distribution()),
      is_transposed_(a.view.transposed),
      transport_(tasks, comm),
      caches_(comm.size()),
      cached_bytes_(comm.size()) {
  const auto& [rows, cols, rank] = grid_;
  const Index size = a.view.source.element_size;
  // What one rank reads of a panel, or of a block row.
  const Index panel = std::max(rows.local_size(0), cols.local_size(0)) * cols.block * size;
  const Index tile = std::min(rows.block, rows.size) * cols.block * size;
  cache_capacity_ = panel + (rows.ranks > 1 ? 4 : 2) * tile;
  // Room for the next step's tiles to arrive while the last two steps' are still in use.
  const Index ranks = rows.ranks * cols.ranks;
  const Index arriving = std::max(panel, panel * (2 * ranks - rows.ranks - cols.ranks) / ranks);
  memory_budget_ = std::max(3 * arriving, rows.local_size(0) * cols.local_size(0) * size / 5);
  tasks.defer_failures();
}

Directory::~Directory() {
  tasks_.abandon();
  for (const Retired& retired : retired_) unregister_tile(retired.tile, false);
}

// A task runs in the process row of its heaviest operand, and in the process column that its hint
// names. The hint is of no use for a transposed window, whose block columns are rows in memory.
int Directory::rank_for(const Hint& hint, std::span<const Operand> operands) const {
  const Index rows = grid_.rows.ranks;
  const Index cols = grid_.cols.ranks;
  const SubMatrix& anchor = std::ranges::max_element(operands, {}, weight_of)->matrix;
  const auto [first, end] = TiledMatrix::of(anchor).distribution().tiles_under(anchor);
  TileIndex place{one_of(first.row, end.row, rows, hint.owner / cols), hint.owner % cols};
  if (std::ranges::any_of(operands, [](const Operand& x) { return x.matrix.transposed; }))
    place.col = one_of(first.col, end.col, cols, hint.owner);
  for (const Operand& x : operands) {
    if (x.rows.period > 1) (x.matrix.transposed ? place.col : place.row) = x.rows.process_row;
  }
  return grid_.rank_of(place);
}

bool Directory::route(Hint& hint, std::span<const Operand> operands) {
  uses_.clear();
  for (const Operand& operand : operands) {
    if (!is_dealt(operand.matrix)) continue;
    // Every rank does this for every task, so it computes as little as it can.
    TiledMatrix& matrix = TiledMatrix::of(operand.matrix);
    Entries& entries = entries_of(matrix);
    const auto [first, end] = matrix.distribution().tiles_under(operand.matrix);
    for (TileIndex tile = first; tile.col < end.col; ++tile.col) {
      for (tile.row = first.row; tile.row < end.row; ++tile.row) {
        if (entries[tile].bytes > 0 && operand.takes(tile))
          uses_.emplace_back(&entries[tile], operand.access);
      }
    }
  }
  if (uses_.empty()) return true;  // Every rank has its own such tables.

  const int rank = rank_for(hint, operands);
  ++task_;
  for (const auto& [entry, access] : uses_) {
    entry->last_task = task_;
    Cache& cache = caches_[rank];
    if (const Copy* copy = rank != entry->owner ? copy_at(*entry, rank) : nullptr)
      cache.splice(cache.end(), cache, copy->in_cache);
  }
  for (const auto& [entry, access] : uses_) {
    if (access != Access::write) fetch(*entry, rank);
  }
  for (const auto& [entry, access] : uses_) {
    if (access != Access::read) leave_only_at(*entry, rank);
  }
  // On a large grid, this rank's own tasks are far between.
  if (constexpr Index tasks_between_polls = 256; task_ % tasks_between_polls == 0)
    transport_.poll();
  hint.owner /= (is_transposed_ ? grid_.rows : grid_.cols).ranks;
  return rank == rank_;
}

void Directory::send_home(const SubMatrix& a) {
  if (!is_dealt(a)) return;
  TiledMatrix& matrix = TiledMatrix::of(a);
  matrix.for_each_result(a, [&](TileIndex tile) {
    Entry& entry = entries_of(matrix)[tile];
    fetch(entry, entry.owner);
  });
}

void Directory::forget(const TiledMatrix& matrix) {
  for (Entry& entry : entries_[&matrix].all) {
    while (!entry.copies.empty()) drop_copy(entry, entry.copies.back().rank);
  }
  entries_.erase(&matrix);
}

Directory::Entries& Directory::entries_of(TiledMatrix& matrix) {
  Entries& entries = entries_[&matrix];
  if (!entries.all.empty()) return entries;
  const Distribution& tiles = matrix.distribution();
  entries.rows = tiles.rows.blocks();
  entries.all.reserve(entries.rows * tiles.cols.blocks());
  for (TileIndex tile{}; tile.col < tiles.cols.blocks(); ++tile.col) {
    for (tile.row = 0; tile.row < entries.rows; ++tile.row)
      entries.all.push_back({&matrix, tile, tiles.rank_of(tile), matrix.bytes(tile)});
  }
  return entries;
}

const Directory::Copy* Directory::copy_at(const Entry& entry, int rank) {
  const auto found = std::ranges::find(entry.copies, rank, &Copy::rank);
  return found != entry.copies.end() ? &*found : nullptr;
}

void Directory::fetch(Entry& entry, int rank) {
  if (rank == entry.owner ? entry.is_current_at_home : copy_at(entry, rank) != nullptr) return;
  // From whoever got it last: a tile then goes round the ranks, and each sends it once.
  const int source = entry.copies.empty() ? entry.owner : entry.copies.back().rank;
  if (rank == entry.owner) {
    entry.is_current_at_home = true;
  } else {
    add_copy(entry, rank);
  }
  if (source == rank_)
    transport_.send(handle_unless_failed(entry, Access::read), entry.bytes, rank);
  if (rank == rank_)
    transport_.receive(handle_unless_failed(entry, Access::write), entry.bytes, source);
}

Handle Directory::handle_unless_failed(const Entry& entry, Access access) {
  Handle tile = nullptr;
  tasks_.attempt([&] { tile = entry.matrix->handle(entry.tile, access); });
  return tile;
}

void Directory::leave_only_at(Entry& entry, int rank) {
  for (Index i = std::ssize(entry.copies) - 1; i >= 0; --i) {
    if (entry.copies[i].rank != rank) drop_copy(entry, entry.copies[i].rank);
  }
  entry.is_current_at_home = rank == entry.owner;
  if (rank != entry.owner && entry.copies.empty()) add_copy(entry, rank);
}

void Directory::add_copy(Entry& entry, int rank) {
  Cache& cache = caches_[rank];
  while (!cache.empty() && cache.front()->last_task != task_ &&
         cached_bytes_[rank] + entry.bytes > cache_capacity_) {
    Entry& oldest = *cache.front();
    if (oldest.copies.size() == 1) fetch(oldest, oldest.owner);
    drop_copy(oldest, rank);
  }
  entry.copies.push_back({rank, cache.insert(cache.end(), &entry)});
  cached_bytes_[rank] += entry.bytes;
  if (rank == rank_) free_retired(memory_budget_ - cached_bytes_[rank]);
}

void Directory::drop_copy(Entry& entry, int rank) {
  caches_[rank].erase(copy_at(entry, rank)->in_cache);
  cached_bytes_[rank] -= entry.bytes;
  std::erase_if(entry.copies, [&](const Copy& copy) { return copy.rank == rank; });
  if (Handle tile = rank == rank_ ? entry.matrix->release(entry.tile) : nullptr) {
    retired_.push_back({tile, entry.bytes});
    retired_bytes_ += entry.bytes;
  }
}

// Waits for their readers, which keeps submission from running far ahead.
void Directory::free_retired(Index bytes_allowed) {
  while (!retired_.empty() && retired_bytes_ > bytes_allowed) {
    tasks_.wait_for(retired_.front().tile, Access::modify);
    unregister_tile(retired_.front().tile, false);
    retired_bytes_ -= retired_.front().bytes;
    retired_.pop_front();
  }
}

}  // namespace basalt::core
