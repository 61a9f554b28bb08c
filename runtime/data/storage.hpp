// Where a tiled matrix's entries live during a call.
//
//   The caller's matrix               array   store   source, sink
//   device memory, or out of core     home
//   pinned, and it fits the GPUs      home    copies
//   pageable, or a triangle, likewise         home    the array
//   misaligned, with room for a copy          home    the array
//   kept factors                              home
//   a function                                home    the function
//   a function that is only read                      the function, for each use
//   workspace: the tiles have no home
//
// A store lies on the GPUs, or else on the host, or else on disk.
#pragma once

#include "runtime/memory/column_store.hpp"

namespace basalt::core {

// Under MPI, where one rank's tiles lie. They take the place of its part of the caller's matrix as
// far as that has room. All counts here are in an array of the rank's tiles alone.
struct LocalTiles {
  Array own;  // that part, column-major
  Index rows_in_place = unbounded;
  Index cols_in_place = unbounded;
  Strided below{};  // for the other rows of those columns
  Strided right{};  // for the other columns

  [[nodiscard]] Strided around(Index row, Index col) const {
    if (col >= cols_in_place) return right;
    return row >= rows_in_place ? below : own.view.source;
  }
};

struct Storage {
  std::optional<Array> array;
  // Beside an array, this is fixed memory for the GPUs' copies, which StarPU fills.
  std::optional<ColumnStore> store;
  std::optional<Source> source;       // tasks load each tile from it before its first use
  std::optional<Source> sink;         // tasks store each changed tile in it
  bool is_kept = false;               // whether changes must reach the tiles' home
  const LocalTiles* local = nullptr;  // if the arrays and the store hold only this rank's tiles
  Index columns_at_once = unbounded;  // block columns that take turns in tiles without a home
};

}  // namespace basalt::core
