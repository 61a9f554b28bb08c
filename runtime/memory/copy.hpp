// The copies from which mirrors, staging tasks and MPI's messages are made. Only the runtime calls
// them. Both ends lie in memory the same way.
#pragma once

#include "runtime/memory/array.hpp"

namespace basalt::core {

// cuBLAS picks its kernels by the alignment, which must therefore not depend on where a tile is.
inline Index leading_dimension_of_copy(const View& tile) {
  const Index size = tile.source.element_size;
  return tile.cols > 1 ? round_up(tile.rows * size, 16) / size : tile.rows;
}

// What a tile takes away from its home, padding included.
inline Index bytes_of_copy(const View& tile) {
  return leading_dimension_of_copy(tile) * tile.cols * tile.source.element_size;
}

// The band counts as `from` lies in memory.
void copy_on_host(const View& from, const View& to, Band band = {});

// Copies at least the band between any kinds of memory, and waits.
void copy_array(const Array& from, const Array& to, Band band = {});

}  // namespace basalt::core
