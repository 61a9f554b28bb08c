#include "runtime/tile.hpp"

#include <starpu.h>

#include <cerrno>
#include <cstdlib>
#include <limits>

#include "runtime/task_set.hpp"

namespace basalt::core {
namespace {

// Stands in for memory that a failed call could not get, since StarPU would wait for it forever.
// Nothing reads or writes it: the call's remaining tasks and copies are skipped.
std::byte placeholder;

Replica& replica(void* interface) { return *static_cast<Replica*>(interface); }
Replica& replica(Handle tile, unsigned node) {
  return replica(starpu_data_get_interface_on_node(tile, node));
}

int place_of(unsigned node) {
  return starpu_node_get_kind(node) == STARPU_CPU_RAM ? host : starpu_memory_node_get_devid(node);
}

void spread_description(Handle tile, int home, void* interface) {
  for (int node = 0; node < STARPU_MAXNODES; ++node) {
    Replica& local = replica(tile, node) = replica(interface);
    local.is_home = node == home;
    if (!local.is_home) local.data = nullptr;
  }
}

starpu_ssize_t allocate(void* interface, unsigned node) {
  Replica& tile = replica(interface);
  tile.ld = tile.rows;
  tile.data = tile.tasks->allocate_replica(place_of(node), tile.bytes());
  if (tile.data == nullptr && tile.tasks->has_failed()) tile.data = &placeholder;
  return tile.data != nullptr ? tile.bytes() : -ENOMEM;
}

void release(void* interface, unsigned node) {
  Replica& tile = replica(interface);
  if (tile.data != &placeholder)
    tile.tasks->release_replica(place_of(node), tile.data, tile.bytes());
  tile.data = nullptr;
}

void inherit_memory(void* heir, const void* evicted, unsigned /*node*/) {
  replica(heir).data = static_cast<const Replica*>(evicted)->data;
  replica(heir).ld = replica(heir).rows;
}

int copy(void* source, unsigned source_node, void* target, unsigned target_node, void* channel) {
  const Replica& from = replica(source);
  const Replica& to = replica(target);
  if (from.data == &placeholder || to.data == &placeholder) return 0;
  const Index size = from.element_size;
  const Band band = to.is_home ? to.band : Band{};
  const bool pitch_fits = std::max(from.ld, to.ld) * size <= std::numeric_limits<int>::max();
  int status = 0;
  for (Index left = 0, right = 0; left < from.cols; left = right) {
    const Index top = band.first_row(left);
    const Index bottom = band.end_row(left, from.rows);
    do {
      ++right;
    } while (pitch_fits && right < from.cols && band.first_row(right) == top &&
             band.end_row(right, from.rows) == bottom);
    if (bottom <= top) continue;
    const auto pitch = [&](const Replica& tile) {
      return (right - left > 1 ? tile.ld : bottom - top) * size;
    };
    const auto first = [&](const Replica& tile) {
      return reinterpret_cast<std::uintptr_t>(tile.data + (top + left * tile.ld) * size);
    };
    from.tasks->note_copy(place_of(source_node), place_of(target_node),
                          (bottom - top) * size * (right - left));
    if (starpu_interface_copy2d(first(from), 0, source_node, first(to), 0, target_node,
                                (bottom - top) * size, right - left, pitch(from), pitch(to),
                                channel) != 0) {
      status = -EAGAIN;
    }
  }
  return status;
}

std::size_t bytes_of(Handle tile) { return replica(tile, STARPU_MAIN_RAM).bytes(); }
std::uint32_t footprint(Handle tile) { return static_cast<std::uint32_t>(bytes_of(tile)); }

// Memory may pass from an evicted tile to another only within one allowance.
int interchangeable(void* a, void* b) {
  return replica(a).tasks == replica(b).tasks && replica(a).bytes() == replica(b).bytes() ? 1 : 0;
}

}  // namespace

starpu_data_interface_ops& tile_operations() {
  static const starpu_data_copy_methods copying = [] {
    starpu_data_copy_methods methods{};
    methods.any_to_any = copy;
    return methods;
  }();
  static starpu_data_interface_ops ops = [] {
    starpu_data_interface_ops result{};
    result.register_data_handle = spread_description;
    result.allocate_data_on_node = allocate;
    result.free_data_on_node = release;
    result.reuse_data_on_node = inherit_memory;
    result.copy_methods = &copying;
    result.get_size = bytes_of;
    result.footprint = footprint;
    result.compare = interchangeable;
    result.interfaceid = STARPU_UNKNOWN_INTERFACE_ID;
    result.interface_size = sizeof(Replica);
    result.dontcache = 1;  // Our pool does, and can be emptied.
    return result;
  }();
  return ops;
}

void register_tile_interface() { starpu_data_register_ops(&tile_operations()); }

Handle register_tile(const Replica& tile, int place) {
  Replica description = tile;
  int home = place == host ? STARPU_MAIN_RAM : tile.tasks->roster().gpu_nodes.at(place);
  if (tile.data == nullptr) home = -1;
  Handle handle = nullptr;
  starpu_data_register(&handle, home, &description, &tile_operations());
  return handle;
}

void attach_storage(Handle tile, int gpu, std::byte* data, Index ld) {
  const int node = replica(tile, STARPU_MAIN_RAM).tasks->roster().gpu_nodes.at(gpu);
  starpu_data_ptr_register(tile, node);
  replica(tile, node).data = data;
  replica(tile, node).ld = ld;
}

// starpu_data_wont_use waits only for the tile's writers. This poses as one, to wait for readers.
void set_tile_aside(Handle tile) {
  const auto release = [](void* held) {
    starpu_data_release_on_node(static_cast<Handle>(held), STARPU_ACQUIRE_NO_NODE);
  };
  starpu_data_acquire_on_node_cb(tile, STARPU_ACQUIRE_NO_NODE, STARPU_RW, release, tile);
  starpu_data_wont_use(tile);
}

void start_write_back(Handle tile) { starpu_data_wont_use(tile); }

void unregister_tile(Handle tile, bool keep_value) {
  if (keep_value) {
    starpu_data_unregister(tile);
  } else {
    starpu_data_unregister_no_coherency(tile);
  }
}

}  // namespace basalt::core
