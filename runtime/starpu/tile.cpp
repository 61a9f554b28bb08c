#include "runtime/starpu/tile.hpp"

#include <starpu.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "runtime/starpu/disk.hpp"

namespace basalt::core {
namespace {

// Stands in for memory that a failed call could not get, since StarPU would wait for it forever.
// Nothing reads or writes it: the call's remaining tasks and copies are skipped.
std::byte placeholder;

Replica& replica(void* interface) { return *static_cast<Replica*>(interface); }
Buffer buffer_of(const Replica& tile) { return tile.view.source.buffer; }

void move_to(Replica& tile, Buffer buffer) {
  tile.view = laid_out_in(buffer, tile.view, leading_dimension_of_copy(tile.view));
}

void spread_description(Handle tile, int home, void* interface) {
  for (int node = 0; node < STARPU_MAXNODES; ++node) {
    Replica& local = replica_on(tile, node) = replica(interface);
    local.is_home = node == home;
    local.spilled = home >= 0 && is_disk(home) ? tile : nullptr;
    if (!local.is_home) move_to(local, nullptr);
  }
}

// Null asks StarPU to evict something and try again.
Buffer allocate_on(Device device, Index bytes, TileContext& context) {
  // Another process may take memory that was granted to us. It gets this long to give it back.
  constexpr double patience = 5;
  if (!device.is_gpu()) {
    Buffer memory = context.pinned != host ? pool::take(context.pinned, bytes) : std::malloc(bytes);
    return memory != nullptr ? memory : throw std::bad_alloc();
  }
  const bool granted = context.budget.unspent(device) >= pool::rounded(bytes);
  Buffer memory = context.budget.take(device, bytes);
  if (memory != nullptr || !granted) {
    context.starved_since = 0;
  } else if (context.starved_since == 0) {
    context.starved_since = now();
  } else if (now() > context.starved_since + patience) {
    throw Error(BASALT_ERROR_OUT_OF_MEMORY, device.name() + " ran out of memory during the call");
  }
  return memory;
}

bool is_in_spill_buffer(const Replica& tile, unsigned node) {
  return tile.spilled != nullptr && !device_of_node(node).is_gpu();
}

Buffer take_spill_buffer(const Replica& tile) {
  // starpu_data_is_on_node would count a tile that is only on its way to the disk.
  int is_on_disk = 0;
  starpu_data_query_status(tile.spilled, tile.context->workers.disk_node, nullptr, &is_on_disk,
                           nullptr);
  return tile.context->spill->take(is_on_disk == 0);
}

starpu_ssize_t allocate(void* interface, unsigned node) {
  Replica& tile = replica(interface);
  Buffer memory = nullptr;
  try {
    memory = is_in_spill_buffer(tile, node)
                 ? take_spill_buffer(tile)
                 : allocate_on(device_of_node(node), bytes_of_copy(tile.view), *tile.context);
  } catch (...) {
    tile.context->status.fail(current_error());
  }
  if (memory == nullptr && tile.context->status.has_failed()) memory = &placeholder;
  move_to(tile, memory);
  return memory != nullptr ? bytes_of_copy(tile.view) : -ENOMEM;
}

void release(void* interface, unsigned node) {
  Replica& tile = replica(interface);
  Buffer memory = std::exchange(tile.view.source.buffer, nullptr);
  if (memory == &placeholder) return;
  if (is_in_spill_buffer(tile, node)) return tile.context->spill->give_back(memory);
  if (const Device device = device_of_node(node); device.is_gpu())
    return tile.context->budget.give_back(device, memory, bytes_of_copy(tile.view));
  const Device pinned = tile.context->pinned;
  pinned != host ? pool::give_back(pinned, memory, bytes_of_copy(tile.view)) : std::free(memory);
}

void inherit_memory(void* heir, const void* evicted, unsigned /*node*/) {
  move_to(replica(heir), buffer_of(*static_cast<const Replica*>(evicted)));
}

// StarPU's driver for OpenCL leaves the copying to the back end.
void copy_by_backend(Device gpu, const View& from, const View& to, TileContext& context) noexcept {
  try {
    if (!context.status.has_failed()) gpu.backend().copy_and_wait(from, to);
  } catch (...) {
    context.status.fail(current_error());
  }
}

int copy(void* source, unsigned source_node, void* target, unsigned target_node, void* channel) {
  TileContext& context = *replica(source).context;
  const Device sender = device_of_node(source_node);
  const Device receiver = device_of_node(target_node);
  const Device gpu = sender.is_gpu() ? sender : receiver;
  const View& from = replica(source).view;
  const View& to = replica(target).view;
  if (from.source.buffer == &placeholder || to.source.buffer == &placeholder) return 0;
  if (is_disk(source_node) || is_disk(target_node))
    return copy_with_disk(replica(source), source_node, replica(target), target_node, channel);
  const Index size = from.source.element_size;
  const Band band = replica(target).is_home ? replica(target).band : Band{};
  const bool pitch_fits =
      std::max(from.source.ld, to.source.ld) * size <= std::numeric_limits<int>::max();
  int status = 0;
  for (Index left = 0, right = 0; left < from.cols; left = right) {
    const Index top = band.first_row(left);
    const Index bottom = band.end_row(left, from.rows);
    do {
      ++right;
    } while (pitch_fits && right < from.cols && band.first_row(right) == top &&
             band.end_row(right, from.rows) == bottom);
    if (bottom <= top) continue;
    const Index width = (bottom - top) * size;
    const auto pitch = [&](const View& v) { return right - left > 1 ? v.source.ld * size : width; };
    const auto buffer = [](const View& v) { return reinterpret_cast<uintptr_t>(v.source.buffer); };
    const auto offset = [&](const View& v) { return v.source.from(top, left).offset; };
    context.stats.count_copy(sender, receiver, width * (right - left));
    if (gpu.is_gpu() && gpu.kind != BackendKind::cuda) {
      const auto part = [&](const View& v) {
        return v.block(top, left, bottom - top, right - left);
      };
      copy_by_backend(gpu, part(from), part(to), context);
      continue;
    }
    if (starpu_interface_copy2d(buffer(from), offset(from), source_node, buffer(to), offset(to),
                                target_node, width, right - left, pitch(from), pitch(to),
                                channel) != 0)
      status = -EAGAIN;
  }
  return status;
}

std::size_t bytes_of(Handle tile) { return bytes_of_copy(replica_on(tile, STARPU_MAIN_RAM).view); }
std::uint32_t footprint(Handle tile) { return static_cast<std::uint32_t>(bytes_of(tile)); }

// Memory may pass from an evicted tile to another only within one budget. Spill buffers have rules
// of their own.
int interchangeable(void* a, void* b) {
  return static_cast<int>(replica(a).context == replica(b).context &&
                          replica(a).spilled == nullptr && replica(b).spilled == nullptr &&
                          bytes_of_copy(replica(a).view) == bytes_of_copy(replica(b).view));
}

Handle register_at(int home, Replica tile) {
  Handle handle = nullptr;
  starpu_data_register(&handle, home, &tile, &tile_operations());
  starpu_data_set_ooc_flag(handle, 0);  // Only a tile whose home is the disk goes there.
  return handle;
}

}  // namespace

starpu_data_interface_ops& tile_operations() {
  static const starpu_data_copy_methods copying{.any_to_any = copy};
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

Replica& replica_on(Handle tile, unsigned memory_node) {
  return replica(starpu_data_get_interface_on_node(tile, memory_node));
}

Handle register_tile(TileContext& context, const View& view, Device device, Band band) {
  const int home = view.source.buffer != nullptr ? context.workers.memory_node[device] : -1;
  return register_at(home, {&context, rebased(view), band});
}

Handle register_spilled_tile(TileContext& context, const View& view) {
  return register_at(context.workers.disk_node, {&context, rebased(view)});
}

void attach_storage(Handle tile, const View& view, Device gpu) {
  const int node = replica_on(tile, STARPU_MAIN_RAM).context->workers.memory_node[gpu];
  starpu_data_ptr_register(tile, node);
  replica_on(tile, node).view = rebased(view);
}

void when_available(Handle tile, Access access, std::function<void()> then) {
  using Request = std::pair<Handle, std::function<void()>>;
  const auto granted = [](void* argument) {
    const std::unique_ptr<Request> request(static_cast<Request*>(argument));
    starpu_data_release_on_node(request->first, STARPU_ACQUIRE_NO_NODE);
    request->second();
  };
  starpu_data_acquire_on_node_cb(tile, STARPU_ACQUIRE_NO_NODE,
                                 access == Access::read ? STARPU_R : STARPU_RW, granted,
                                 new Request(tile, std::move(then)));
}

void hold_on_host(Handle tile, Access access, void (*then)(void*), void* argument) {
  starpu_data_acquire_on_node_cb(tile, STARPU_MAIN_RAM,
                                 access == Access::read ? STARPU_R : STARPU_W, then, argument);
}

const Replica& on_host(Handle tile) { return replica_on(tile, STARPU_MAIN_RAM); }

void release_on_host(Handle tile) {
  const int home = starpu_data_get_home_node(tile);
  starpu_data_release_on_node(tile, STARPU_MAIN_RAM);
  // A tile whose home is a GPU would keep its copy on the host to the end.
  if (home >= 0 && device_of_node(home).is_gpu())
    starpu_data_evict_from_node(tile, STARPU_MAIN_RAM);
}

void bring(Handle tile, int memory_node, void (*arrived)(void*), void* argument) {
  starpu_data_acquire_on_node_cb_sequential_consistency(tile, memory_node, STARPU_R, arrived,
                                                        argument, 0);
}

void release_brought(Handle tile, int memory_node) {
  starpu_data_release_on_node(tile, memory_node);
}

void start_write_back(Handle tile) {
  // StarPU's own write-back waits for free host memory on its way to the disk, and there is none.
  if (const int home = starpu_data_get_home_node(tile); home >= 0 && is_disk(home)) {
    const auto written = [](void* held) {
      auto* spilled = static_cast<Handle>(held);
      starpu_data_release_on_node(spilled, starpu_data_get_home_node(spilled));
    };
    starpu_data_acquire_on_node_cb(tile, home, STARPU_R, written, tile);
  }
  starpu_data_wont_use(tile);
}

void unregister_tile(Handle tile, bool keep_value) {
  keep_value ? starpu_data_unregister(tile) : starpu_data_unregister_no_coherency(tile);
}

}  // namespace basalt::core
