// Windows on matrices. Transposing or conjugating one only sets a flag, so one algorithm serves
// both triangles, both sides and both layouts. Also compiled by nvcc, so C++17.
#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/base/types.hpp"

namespace basalt::core {

// A rectangle of a Source. Positions are the source's own, as seen through the transposition.
template <class Source>
struct Window {
  Source source{};
  Index row = 0;
  Index col = 0;
  Index rows = 0;
  Index cols = 0;
  bool transposed = false;
  bool conjugated = false;

  [[nodiscard]] bool empty() const { return rows <= 0 || cols <= 0; }
  template <class Other>
  [[nodiscard]] bool contains(const Window<Other>& other) const {
    return other.row >= row && other.row + other.rows <= row + rows && other.col >= col &&
           other.col + other.cols <= col + cols;
  }

  // A size that reaches past the edge stops there.
  [[nodiscard]] Window block(Index top, Index left, Index height = unbounded,
                             Index width = unbounded) const {
    return {source,
            row + top,
            col + left,
            std::min(height, rows - top),
            std::min(width, cols - left),
            transposed,
            conjugated};
  }
  [[nodiscard]] Window row_range(Index top, Index height = unbounded) const {
    return block(top, 0, height);
  }
  [[nodiscard]] Window column_range(Index left, Index width = unbounded) const {
    return block(0, left, unbounded, width);
  }

  [[nodiscard]] Window transpose() const {
    return {source, col, row, cols, rows, !transposed, conjugated};
  }
  [[nodiscard]] Window conjugate() const {
    return {source, row, col, rows, cols, transposed, !conjugated};
  }
  [[nodiscard]] Window adjoint() const { return transpose().conjugate(); }

  // The same entries the way they lie in memory: column-major.
  [[nodiscard]] Window stored() const { return transposed ? transpose() : *this; }

  template <class Other>
  [[nodiscard]] Window<Other> on(Other other) const {
    return {other, row, col, rows, cols, transposed, conjugated};
  }
};

// A back end's handle on an allocation. Where memory has addresses, it is one.
using Buffer = void*;

// Column-major memory. The offset, in bytes, is where entry (0, 0) of the whole matrix would lie,
// even if that is outside the buffer. So two tiles are parts of one array if theirs are equal.
struct Strided {
  Buffer buffer = nullptr;
  Index offset = 0;
  Index ld = 0;
  Index element_size = 0;

  // The same memory, counted from entry (row, col).
  [[nodiscard]] Strided from(Index row, Index col) const {
    return {buffer, offset + (row + col * ld) * element_size, ld, element_size};
  }
  [[nodiscard]] std::byte* at(Index row, Index col) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the entry may lie outside the buffer
    return reinterpret_cast<std::byte*>(reinterpret_cast<Index>(buffer) + from(row, col).offset);
  }
  bool operator==(const Strided& other) const {
    return buffer == other.buffer && offset == other.offset && ld == other.ld;
  }
};

// A window on one array: what BLAS can take.
using View = Window<Strided>;

template <class T = std::byte>
T* data(const View& view) {
  const View stored = view.stored();
  return reinterpret_cast<T*>(view.source.at(stored.row, stored.col));
}
inline Index row_step(const View& view) { return view.transposed ? view.source.ld : 1; }
inline Index column_step(const View& view) { return view.transposed ? 1 : view.source.ld; }

inline Index bytes_in(const View& view) { return view.rows * view.cols * view.source.element_size; }

// A column-major matrix without padding.
inline View packed(Buffer buffer, Index rows, Index cols, Index element_size) {
  return {{buffer, 0, rows, element_size}, 0, 0, rows, cols};
}
// A view with the position and orientation of `like`, whose first entry starts the buffer.
inline View laid_out_in(Buffer buffer, const View& like, Index ld) {
  const View stored = like.stored();
  return like.on(Strided{buffer, 0, ld, like.source.element_size}.from(-stored.row, -stored.col));
}
// The same entries as they lie in memory, counted from (0, 0).
inline View rebased(const View& view) {
  const View stored = view.stored();
  return {view.source.from(stored.row, stored.col), 0, 0, stored.rows, stored.cols};
}
// The diagonal, as a single row.
inline View diagonal(const View& view) {
  Strided source = rebased(view).source;
  ++source.ld;
  return {source, 0, 0, 1, std::min(view.rows, view.cols)};
}

// Where a task finds its tiles. Neighbours that share an array are one cell.
struct Grid {
  const Strided* cells = nullptr;  // column-major
  Index cell_rows = unbounded;
  Index cell_cols = unbounded;
  Index first_row = 0;  // of the cells, counted in cells
  Index first_col = 0;
  Index height = 1;
  bool has_gaps = false;  // Some tiles are not the task's, and it must not even read them.
};

// A window on tiles that may lie apart.
using TileView = Window<const Grid*>;

inline Index cell_height(const TileView& a) {
  return a.transposed ? a.source->cell_cols : a.source->cell_rows;
}

// How many rows, or columns, lie in one array with the first.
inline Index joined_rows(const TileView& a) {
  const Index height = cell_height(a);
  return height == unbounded ? a.rows : std::min(a.rows, height - a.row % height);
}
inline Index joined_columns(const TileView& a) { return joined_rows(a.transpose()); }

// The piece that holds the first entry.
inline View first_piece(const TileView& a) {
  const Grid& grid = *a.source;
  const TileView stored = a.stored();
  const Index down = grid.cell_rows == unbounded ? 0 : stored.row / grid.cell_rows - grid.first_row;
  const Index across =
      grid.cell_cols == unbounded ? 0 : stored.col / grid.cell_cols - grid.first_col;
  return a.block(0, 0, joined_rows(a), joined_columns(a))
      .on(grid.cells[down + across * grid.height]);
}

// Calls visit(piece, top, left) for each piece, with its position in `a`.
template <class Visit>
void for_each_piece(const TileView& a, Visit visit) {
  for (Index left = 0; left < a.cols; left += joined_columns(a.column_range(left))) {
    for (Index top = 0; top < a.rows; top += joined_rows(a.row_range(top))) {
      visit(first_piece(a.block(top, left)), top, left);
    }
  }
}

// One triangle of a square window.
template <class Matrix>
struct Triangle {
  Matrix matrix;
  Uplo uplo = Uplo::lower;
  Diag diag = Diag::non_unit;

  [[nodiscard]] Index order() const { return matrix.rows; }
  [[nodiscard]] bool is_lower() const { return uplo == Uplo::lower; }
  [[nodiscard]] Triangle block(Index first, Index count = unbounded) const {
    return {matrix.block(first, first, count, count), uplo, diag};
  }
  [[nodiscard]] Triangle transpose() const { return {matrix.transpose(), opposite(uplo), diag}; }
  [[nodiscard]] Triangle conjugate() const { return {matrix.conjugate(), uplo, diag}; }
  [[nodiscard]] Triangle adjoint() const { return transpose().conjugate(); }

  template <class Other>
  [[nodiscard]] Triangle<Other> on(Other other) const {
    return {other, uplo, diag};
  }
};

template <class Matrix>
Triangle<Matrix> lower(Matrix matrix, Diag diag = Diag::non_unit) {
  return {matrix, Uplo::lower, diag};
}
template <class Matrix>
Triangle<Matrix> upper(Matrix matrix, Diag diag = Diag::non_unit) {
  return {matrix, Uplo::upper, diag};
}

template <class Matrix>
Matrix apply(Op op, const Matrix& a) {
  if (op == Op::none) return a;
  return op == Op::transpose ? a.transpose() : a.adjoint();
}

// The entries with least <= row - col <= most.
struct Band {
  Index least = -unbounded;
  Index most = unbounded;

  static constexpr Band lower() { return {0, unbounded}; }
  static constexpr Band upper() { return {-unbounded, 0}; }
  static constexpr Band strictly_lower() { return {1, unbounded}; }
  static constexpr Band strictly_upper() { return {-unbounded, -1}; }
  static constexpr Band of(Uplo uplo) { return uplo == Uplo::lower ? lower() : upper(); }
  // The entries that a triangle stores.
  static constexpr Band of(Uplo uplo, Diag diag) {
    if (diag == Diag::non_unit) return of(uplo);
    return uplo == Uplo::lower ? strictly_lower() : strictly_upper();
  }

  [[nodiscard]] Band transpose() const { return {-most, -least}; }
  // The same entries, counted from (top, left).
  [[nodiscard]] Band from(Index top, Index left) const {
    return {least - top + left, most - top + left};
  }
  [[nodiscard]] Index first_row(Index col) const { return std::max<Index>(0, col + least); }
  [[nodiscard]] Index end_row(Index col, Index rows) const {
    return std::min(rows, col + most + 1);
  }
  [[nodiscard]] bool covers(Index rows, Index cols) const {
    return least <= 1 - cols && most >= rows - 1;
  }
  [[nodiscard]] bool touches(Index rows, Index cols) const {
    return most >= 1 - cols && least <= rows - 1;
  }
};

}  // namespace basalt::core
