// Where a tiled matrix's entries live during a call.
//
//   The caller's matrix               array   store   source, sink
//   device memory, or out of core     home
//   pinned, and it fits the GPUs      home    copies
//   pageable, or a triangle, likewise         home    the array
//   misaligned, with room for a copy          home    the array
//   kept factors                              home
//   workspace: the tiles have no home
#pragma once

#include "runtime/memory/column_store.hpp"

namespace basalt::core {

struct Storage {
  std::optional<Array> array;
  // Beside an array, this is fixed memory for the GPUs' copies, which StarPU fills.
  std::optional<ColumnStore> store;
  std::optional<Source> source;  // tasks load each tile from it before its first use
  std::optional<Source> sink;    // tasks store each changed tile in it
  bool is_kept = false;          // whether changes must reach the tiles' home
  bool holds_all = true;         // or else only this rank's tiles
};

}  // namespace basalt::core
