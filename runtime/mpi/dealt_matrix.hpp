// A matrix that the caller has dealt out in blocks, and its entries' way into tiles and back.
//
// Small blocks would make small tasks. But over a whole number of rounds, a rank has as many
// entries in large tiles as in small blocks. So the ranks exchange them there, and the tiles then
// lie in the caller's arrays. Only the ragged last round needs other memory.
#pragma once

#include <array>

#include "runtime/data/distribution.hpp"
#include "runtime/data/storage.hpp"
#include "runtime/mpi/communicator.hpp"

namespace basalt::core {

// One dimension of a block-cyclic layout, which may start anywhere in a round.
struct Axis {
  Index block = 1;
  Index ranks = 1;
  Index shift = 0;  // of the first entry, from the start of a block of the first process

  [[nodiscard]] Index owner(Index i) const { return (i + shift) / block % ranks; }
  // How many entries before entry i this process has.
  [[nodiscard]] Index before(Index i, Index process) const {
    const auto count = [&](Index end) {
      return BlockCyclic{end, block, ranks}.local_size(process);
    };
    return count(i + shift) - count(shift);
  }
  [[nodiscard]] Index left_with_owner(Index i) const {
    return ranks == 1 ? unbounded : block - (i + shift) % block;
  }
  // Whether both put each of so many entries in the same place.
  [[nodiscard]] bool agrees_with(const Axis& other, Index size) const;
};

// Rank r is in process row r % rows.ranks.
struct Layout {
  Axis rows;
  Axis cols;

  [[nodiscard]] TileIndex place_of(Index rank) const {
    return {rank % rows.ranks, rank / rows.ranks};
  }
};

// Everything but the constructor and prepare() is collective.
class DealtMatrix : public LocalTiles {
 public:
  // `shape` is the whole matrix, and `part` this rank's entries of it.
  DealtMatrix(const Communicator& comm, const View& shape, const Layout& layout, const Array& part)
      : LocalTiles{part}, comm_(comm), shape_(shape), layout_(layout) {}

  [[nodiscard]] const Layout& layout() const { return layout_; }

  // Finds the memory for tiles of this layout. The band counts as the matrix lies in memory. An
  // array that is only read stays as it is, so its tiles may be a copy.
  void prepare(const Layout& tiles, Band band, bool is_written, Index cores);
  void move_into_tiles();
  // Does nothing unless they were moved.
  void move_back();

 private:
  [[nodiscard]] Strided allocate(Index top, Index left, Index rows, Index cols);
  void move(bool into_tiles);
  [[nodiscard]] Array entries_of(const View& region, bool in_tiles) const;
  [[nodiscard]] std::vector<View> regions() const;

  const Communicator& comm_;
  View shape_;
  Layout layout_;

  std::optional<Layout> tiles_;  // unless they are the caller's blocks
  Band band_;
  bool is_written_ = false;
  bool is_moved_ = false;
  TileIndex in_place_{};  // rows and columns of the whole matrix
  TileIndex chunk_{};     // likewise, that are exchanged at a time
  std::vector<Block> margins_;
  std::vector<std::array<Block, 2>> buffers_;  // for a region on its way out, and in
};

}  // namespace basalt::core
