#include "runtime/starpu/disk.hpp"

#include <starpu.h>

#include <future>

#include "runtime/memory/scratch_file.hpp"

namespace basalt::core {
namespace {

// StarPU's "object" is the tile's replica on the disk.
template <bool writes>
int transfer(void* /*disk*/, void* object, std::conditional_t<writes, const void*, void*> memory,
             off_t offset, std::size_t size) {
  const Replica& tile = *static_cast<const Replica*>(object);
  TileContext& context = *tile.context;
  if (context.status.has_failed()) return 0;
  const auto& file = *static_cast<const ScratchFile*>(tile.view.source.buffer);
  const auto bytes = static_cast<Index>(size);
  context.spill->note_activity(1);
  try {
    void* entries = const_cast<void*>(static_cast<const void*>(memory));
    writes ? file.write(offset, entries, bytes) : file.read(offset, entries, bytes);
    std::atomic_ref(writes ? context.stats.bytes_to_disk : context.stats.bytes_from_disk) += bytes;
  } catch (...) {
    context.status.fail(current_error());
  }
  context.spill->note_activity(-1);
  return 0;
}

using Request = std::future<int>;

// StarPU has only a few in flight, and each is long. After null, it makes the transfer itself.
template <bool writes>
void* start_transfer(void* disk, void* object, void* memory, off_t offset, std::size_t size) {
  try {
    return new Request(
        std::async(std::launch::async, transfer<writes>, disk, object, memory, offset, size));
  } catch (const std::exception&) {
    return nullptr;
  }
}

// Slower than any other source of a tile.
int state_bandwidth(unsigned node, void* /*disk*/) {
  constexpr double megabytes_per_second = 1000;
  starpu_transfer_set_bandwidth(node, STARPU_MAIN_RAM, megabytes_per_second);
  starpu_transfer_set_bandwidth(STARPU_MAIN_RAM, node, megabytes_per_second);
  return 1;
}

}  // namespace

int add_disk_node() {
  static starpu_disk_ops operations{
      .plug = [](void* parameter, starpu_ssize_t /*size*/) { return parameter; },
      .unplug = [](void* /*disk*/) {},
      .bandwidth = state_bandwidth,
      .read = transfer<false>,
      .write = transfer<true>,
      .async_write = start_transfer<true>,
      .async_read = start_transfer<false>,
      .wait_request = [](void* request) { static_cast<Request*>(request)->wait(); },
      .test_request = [](void* request) -> int {
        return static_cast<Request*>(request)->wait_for(Seconds(0)) == std::future_status::ready;
      },
      .free_request = [](void* request) { delete static_cast<Request*>(request); }};
  return starpu_disk_register(&operations, nullptr, -1);
}

bool is_disk(unsigned memory_node) { return starpu_node_get_kind(memory_node) == STARPU_DISK_RAM; }

int copy_with_disk(Replica& from, unsigned from_node, Replica& to, unsigned to_node,
                   void* channel) {
  const auto handle = [](Replica& tile) {
    return reinterpret_cast<uintptr_t>(tile.is_home ? &tile : tile.view.source.buffer);
  };
  return starpu_interface_copy(handle(from), from.view.source.offset, from_node, handle(to),
                               to.view.source.offset, to_node,
                               round_up(bytes_of_copy(from.view), ScratchFile::alignment), channel);
}

}  // namespace basalt::core
