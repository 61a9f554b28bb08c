// One tile, as StarPU holds it. Basalt has its own data interface, for 64-bit strides, for tiles of
// which only a triangle may be written, and to draw memory from the call's budget.
#pragma once

#include "runtime/device/stats.hpp"
#include "runtime/memory/budget.hpp"
#include "runtime/memory/copy.hpp"
#include "runtime/memory/spill_buffers.hpp"
#include "runtime/starpu/status.hpp"

struct _starpu_data_state;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
struct starpu_data_interface_ops;

namespace basalt::core {

using Handle = _starpu_data_state*;

// What the tiles of one call share.
struct TileContext {
  const Workers& workers;
  MemoryBudget& budget;
  Stats& stats;
  Status status;
  Device pinned;  // where copies on the host are allocated; without GPUs, the host itself
  std::atomic<double> starved_since = 0;
  std::optional<SpillBuffers> spill{};  // if a matrix lies on disk
};

// A tile's copy in one memory.
struct Replica {
  TileContext* context = nullptr;
  View view;  // column-major, and without a buffer until it is allocated
  Band band;  // the entries that may be written at home
  bool is_home = false;
  Handle spilled = nullptr;  // the tile itself, if its home is the disk
};

starpu_data_interface_ops& tile_operations();
Replica& replica_on(Handle tile, unsigned memory_node);

// The view lies on the device. Without a buffer the tile has no home, and must be written first.
Handle register_tile(TileContext& context, const View& view, Device device, Band band = {});

// The view is one of ScratchFile::tile_at.
Handle register_spilled_tile(TileContext& context, const View& view);

// Gives the tile fixed storage on a GPU, which StarPU then fills and never evicts.
void attach_storage(Handle tile, const View& view, Device gpu);

// Calls `then`, on any thread, once a task submitted now could have this access to the tile.
void when_available(Handle tile, Access access, std::function<void()> then);

// Likewise, but the tile is then on the host, and stays held until it is released.
void hold_on_host(Handle tile, Access access, void (*then)(void*), void* argument);
const Replica& on_host(Handle tile);
void release_on_host(Handle tile);

// Copies a tile that ready tasks are reading to a GPU, and then calls arrived(argument) on any
// thread.
void bring(Handle tile, int memory_node, void (*arrived)(void*), void* argument);
// That function must call this.
void release_brought(Handle tile, int memory_node);

// Starts copying the tile home once the tasks so far have written it. It is then evicted first.
void start_write_back(Handle tile);

// Waits for the tile's tasks and, if its value is wanted, brings it home.
void unregister_tile(Handle tile, bool keep_value);

}  // namespace basalt::core
