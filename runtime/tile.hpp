// One tile, as StarPU holds it. Basalt has its own data interface, for 64-bit strides, for tiles of
// which only a triangle may be written, and to draw memory from the call's allowance.
#pragma once

#include "runtime/view.hpp"

struct _starpu_data_state;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

struct starpu_data_interface_ops;

namespace basalt::core {

class TaskSet;

using Handle = _starpu_data_state*;

// A tile's copy in one memory.
struct Replica {
  TaskSet* tasks = nullptr;
  std::byte* data = nullptr;
  Index ld = 0;
  Index rows = 0;
  Index cols = 0;
  Index element_size = 0;
  Band band;  // the entries that may be written at home
  bool is_home = false;

  [[nodiscard]] Index bytes() const { return rows * cols * element_size; }
};

starpu_data_interface_ops& tile_operations();

// Once for each start of StarPU.
void register_tile_interface();

// `place` is where tile.data lies. Without data the tile has no home, and must be written first.
Handle register_tile(const Replica& tile, int place);

// Gives the tile fixed storage on a GPU, which StarPU then fills and never evicts.
void attach_storage(Handle tile, int gpu, std::byte* data, Index ld);

// Starts copying the tile home once the tasks submitted so far have written it.
void start_write_back(Handle tile);

// The same, once they have also read it; it is then the first to be evicted.
void set_tile_aside(Handle tile);

// Waits for the tile's tasks and, if its value is wanted, brings it home.
void unregister_tile(Handle tile, bool keep_value);

}  // namespace basalt::core
