// Index arithmetic alone: how a matrix is cut into tiles, and which rank is the home of each.
#pragma once

#include "runtime/base/view.hpp"

namespace basalt::core {

// One dimension, cut into blocks that are dealt out in turn, as in ScaLAPACK.
struct BlockCyclic {
  Index size = 0;
  Index block = unbounded;
  Index ranks = 1;

  [[nodiscard]] Index blocks() const { return ceil_div(size, block); }
  [[nodiscard]] Index owner(Index k) const { return k % ranks; }
  // How far the start of block k moves up in an array of its owner's blocks alone.
  [[nodiscard]] Index skipped(Index k) const { return (k - k / ranks) * block; }
  [[nodiscard]] Index local_size(Index rank) const {
    const Index round = block * ranks;
    return size / round * block + std::clamp<Index>(size % round - rank * block, 0, block);
  }
  [[nodiscard]] Index global_index(Index local, Index rank) const {
    return (local / block * ranks + rank) * block + local % block;
  }
};

struct TileIndex {
  Index row;
  Index col;
};

// The tiles [first.row, end.row) x [first.col, end.col).
struct TileRange {
  TileIndex first;
  TileIndex end;
};

// Rows and columns are counted as the matrix lies in memory.
struct Distribution {
  BlockCyclic rows;
  BlockCyclic cols;
  int rank = 0;  // this process's

  [[nodiscard]] bool has_ranks() const { return rows.ranks * cols.ranks > 1; }
  [[nodiscard]] int rank_of(TileIndex tile) const {
    return static_cast<int>(rows.owner(tile.row) + cols.owner(tile.col) * rows.ranks);
  }
  [[nodiscard]] bool is_local(TileIndex tile) const { return rank_of(tile) == rank; }

  template <class Source>
  [[nodiscard]] TileRange tiles_under(const Window<Source>& window) const {
    const Window<Source> w = window.stored();
    return {{w.row / rows.block, w.col / cols.block},
            {ceil_div(w.row + w.rows, rows.block), ceil_div(w.col + w.cols, cols.block)}};
  }

  // Where the tile starts in an array of its owner's tiles alone.
  [[nodiscard]] TileIndex local_corner(TileIndex tile) const {
    return {tile.row / rows.ranks * rows.block, tile.col / cols.ranks * cols.block};
  }
  // The tile's entries in memory that holds the whole matrix, or only its owner's tiles.
  [[nodiscard]] View entries(TileIndex tile, Strided memory, bool holds_all = true) const {
    if (!holds_all) memory = memory.from(-rows.skipped(tile.row), -cols.skipped(tile.col));
    return View{memory, 0, 0, rows.size, cols.size}.block(
        tile.row * rows.block, tile.col * cols.block, rows.block, cols.block);
  }
};

}  // namespace basalt::core
