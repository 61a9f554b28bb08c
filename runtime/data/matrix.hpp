// What algorithms work on: windows on matrices, each with an access mode.
#pragma once

#include "runtime/data/distribution.hpp"

namespace basalt::core {

// For the inline executor, the view is the entries. A TiledMatrix takes only its shape from it.
struct Matrix {
  View view;

  [[nodiscard]] Window<Matrix*> all() { return view.on(this); }
};

using SubMatrix = Window<Matrix*>;

// Whether the window is a transposed view of its matrix, whose block columns are then its rows.
inline bool is_reoriented(const SubMatrix& a) { return a.transposed != a.source->view.transposed; }

// On a grid of MPI ranks, the tile rows that one process row holds. By default, all of them.
struct TileRows {
  Index height = unbounded;
  Index period = 1;
  Index process_row = 0;
  Index borrowed = -1;  // one more tile row, from another process row

  [[nodiscard]] bool has(Index tile_row) const {
    return tile_row % period == process_row || tile_row == borrowed;
  }
  // Calls visit(top, count) for those of the window's rows.
  template <class Source, class Visit>
  void for_each(const Window<Source>& a, Visit visit) const {
    for (Index top = 0, count = 0; top < a.rows; top += count) {
      count = std::min(a.rows - top, height - (a.row + top) % height);
      if (has((a.row + top) / height)) visit(top, count);
    }
  }
};

struct Operand {
  SubMatrix matrix;
  Access access;
  TileRows rows{};

  // The task then runs in that process row, and its body must keep to those rows.
  [[nodiscard]] Operand only(TileRows some) const { return {matrix, access, some}; }
  [[nodiscard]] bool takes(TileIndex tile) const {
    return rows.has(matrix.transposed ? tile.col : tile.row);
  }
};

inline Operand read(const SubMatrix& a) { return {a, Access::read}; }
inline Operand modify(const SubMatrix& a) { return {a, Access::modify}; }
// Says that nothing of value is left in the tiles under the window.
inline Operand overwrite(const SubMatrix& a) { return {a, Access::write}; }

}  // namespace basalt::core
