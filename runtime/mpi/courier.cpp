// Tiles travel through StarPU-MPI, which runs for the length of one call.
//
// A message is a tile's entries, column after column. A rank that has failed may send less.
#include <starpu_mpi.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "runtime/array.hpp"
#include "runtime/engine.hpp"
#include "runtime/mpi/communicator.hpp"
#include "runtime/task_set.hpp"

namespace basalt::core {
namespace {

const Replica& replica(Handle tile, unsigned node) {
  return *static_cast<Replica*>(starpu_data_get_interface_on_node(tile, node));
}

View view_of(const Replica& tile, void* entries, Index ld) {
  return {Strided::containing(entries, 0, 0, ld, tile.element_size), 0, 0, tile.rows, tile.cols};
}

// Pivots are one column. Unlike wrong entries, wrong pivots would send a task out of bounds, so a
// last byte says whether they can be trusted.
bool is_sealed(const Replica& tile) { return tile.cols == 1; }
Index message_bytes(const Replica& tile) { return tile.bytes() + (is_sealed(tile) ? 1 : 0); }

// Where it can, MPI reads and writes the tile itself.
int describe(Handle handle, unsigned node, MPI_Datatype* type) {
  const Replica& tile = replica(handle, node);
  if (is_sealed(tile) || tile.ld != tile.rows || tile.tasks->has_failed()) return -1;
  MPI_Type_contiguous(static_cast<int>(tile.bytes()), MPI_BYTE, type);
  return MPI_Type_commit(type);
}

void forget(MPI_Datatype* type) { MPI_Type_free(type); }

void* address(void* tile, unsigned /*node*/) { return static_cast<Replica*>(tile)->data; }

int pack(Handle handle, unsigned node, void** message, starpu_ssize_t* bytes) {
  const Replica& tile = replica(handle, node);
  *bytes = message_bytes(tile);
  if (message == nullptr) return 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): StarPU's type
  *message = reinterpret_cast<void*>(starpu_malloc_on_node_flags(node, *bytes, 0));
  if (!tile.tasks->is_sound()) {
    std::memset(*message, 0, *bytes);
    return 0;
  }
  copy_on_host(view_of(tile, tile.data, tile.ld), view_of(tile, *message, tile.rows));
  if (is_sealed(tile)) static_cast<char*>(*message)[tile.bytes()] = 1;
  return 0;
}

int unpack(Handle handle, unsigned node, void* message, std::size_t bytes) {
  const Replica& tile = replica(handle, node);
  if (static_cast<Index>(bytes) != message_bytes(tile) ||
      (is_sealed(tile) && static_cast<char*>(message)[tile.bytes()] == 0)) {
    tile.tasks->fail({error_elsewhere, "another rank has failed"});
  }
  if (tile.tasks->has_failed()) return 0;
  copy_on_host(view_of(tile, message, tile.rows), view_of(tile, tile.data, tile.ld), tile.band);
  return 0;
}

int clamped(Index priority) {
  constexpr Index extreme = std::numeric_limits<int>::max() - 1;
  return static_cast<int>(std::clamp(priority, -extreme, extreme));
}

void run_and_delete(void* done) {
  const std::unique_ptr<Courier::Done> owned(static_cast<Courier::Done*>(done));
  (*owned)();
}

class StarPuCourier final : public Courier {
 public:
  explicit StarPuCourier(MPI_Comm comm) : comm_(comm) {
    starpu_data_interface_ops& operations = tile_operations();
    operations.to_pointer = address;
    operations.pack_data = pack;
    operations.peek_data = unpack;
    on_private_thread([&] { starpu_mpi_init_comm(nullptr, nullptr, 0, comm); });
    starpu_mpi_interface_datatype_node_register(operations.interfaceid, describe, forget);
  }
  StarPuCourier(const StarPuCourier&) = delete;
  StarPuCourier& operator=(const StarPuCourier&) = delete;
  ~StarPuCourier() override {
    starpu_mpi_interface_datatype_unregister(tile_operations().interfaceid);
    starpu_mpi_shutdown_comm(comm_);
  }

  void send(Handle tile, int to, Index tag, Index priority, Done done) override {
    // A tile whose home is a GPU would keep its copy on the host to the end.
    const int home = starpu_data_get_home_node(tile);
    if (home >= 0 && starpu_node_get_kind(home) != STARPU_CPU_RAM) {
      done = [tile, then = std::move(done)] {
        starpu_data_evict_from_node(tile, STARPU_MAIN_RAM);
        then();
      };
    }
    starpu_mpi_issend_detached_prio(tile, to, tag, clamped(priority), comm_, run_and_delete,
                                    new Done(std::move(done)));
  }

  void receive(Handle tile, int from, Index tag, Index priority, Done done) override {
    starpu_mpi_irecv_detached_prio(tile, from, tag, clamped(priority), comm_, run_and_delete,
                                   new Done(std::move(done)));
  }

 private:
  MPI_Comm comm_;
};

}  // namespace

std::unique_ptr<Courier> starpu_courier(MPI_Comm comm) {
  return std::make_unique<StarPuCourier>(comm);
}

}  // namespace basalt::core
