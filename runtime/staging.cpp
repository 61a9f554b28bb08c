#include "runtime/staging.hpp"

#include <algorithm>

namespace basalt::core {
namespace {

// Enough to keep a dozen cores copying while the bus is busy.
constexpr Index largest_buffer = Index{16} << 20;
constexpr Index most_buffers = 32;

// The part of a tile at (top, left) that has the size of `like`.
View part_of(const Replica& tile, Index top, Index left, const View& like) {
  return {Strided::containing(tile.data, 0, 0, tile.ld, tile.element_size), top, left, like.rows,
          like.cols};
}

View packed_in(const Replica& buffer, const View& like) {
  return {Strided::containing(buffer.data, 0, 0, like.rows, like.source.element_size), 0, 0,
          like.rows, like.cols};
}

void copy_on_gpu(const Worker& worker, const View& from, const View& to) {
  worker.mark(worker.stream);
  accelerator::start_copy(byte_rows(to), byte_rows(from), from.rows * from.source.element_size,
                          from.cols, worker.stream);
  worker.mark(worker.stream);
}

TaskInfo describe(const char* name, Lane lane, const View& piece, Hint hint) {
  hint.lane = lane;
  return {
      name, {0, static_cast<double>(piece.rows * piece.cols * piece.source.element_size)}, hint};
}

}  // namespace

Index Staging::ring_bytes(Index matrix_bytes) {
  return std::min(most_buffers * largest_buffer, 4 * matrix_bytes);
}

Staging::Staging(TaskSet& tasks, Index tile_bytes)
    : tasks_(tasks), buffer_bytes_(std::min(tile_bytes, largest_buffer)) {}

Staging::~Staging() {
  for (const Ring& ring : rings_) {
    for (const Buffer& buffer : ring.buffers) unregister_tile(buffer.handle, false);
  }
}

void Staging::move(const Job& job, bool inward) {
  const View& view = job.array.view;
  // Only a core can leave the other triangle alone.
  const bool gpu_may_copy = job.array.location.memory != Memory::pageable &&
                            (inward || job.band.covers(view.rows, view.cols));
  if (job.place == host || gpu_may_copy) return move_directly(job, inward);

  const Index capacity = buffer_bytes_ / view.source.element_size;
  const Index height = std::min(view.rows, capacity);
  const Index width = capacity / height;
  for (Index left = 0; left < view.cols; left += width) {
    for (Index top = 0; top < view.rows; top += height) {
      const View piece = view.block(top, left, height, width);
      if (job.band.from(top, left).touches(piece.rows, piece.cols)) {
        move_through_ring(job, top, left, piece, inward);
      }
    }
  }
}

void Staging::move_directly(const Job& job, bool inward) {
  const Lane lane = job.place == host ? Lane::staging : Lane::transfer;
  tasks_.submit(describe(inward ? "load" : "store", lane, job.array.view, job.hint),
                {{job.tile, inward ? Access::write : Access::read, job.movable_bytes}},
                [array = job.array, band = job.band, inward](const Worker& worker,
                                                             const Replica* const* tiles) {
                  const View tile = part_of(*tiles[0], 0, 0, array.view);
                  const View& from = inward ? array.view : tile;
                  const View& to = inward ? tile : array.view;
                  const int home = array.location.gpu;
                  tiles[0]->tasks->note_copy(inward ? home : worker.gpu, inward ? worker.gpu : home,
                                             tiles[0]->bytes());
                  if (worker.gpu != host) return copy_on_gpu(worker, from, to);
                  if (!array.on_gpu()) return copy_on_host(from, to, band);
                  const accelerator::UseGpu use(array.location.gpu);
                  copy_and_wait(from, to);
                });
}

void Staging::move_through_ring(const Job& job, Index top, Index left, const View& piece,
                                bool inward) {
  Handle buffer = next_buffer(job.place);
  const auto on_core = [&] {
    tasks_.submit(describe(inward ? "pack" : "unpack", Lane::staging, piece, job.hint),
                  {{buffer, inward ? Access::write : Access::read, 0}},
                  [=, band = job.band.from(top, left)](const Worker&, const Replica* const* tiles) {
                    const View packed = packed_in(*tiles[0], piece);
                    copy_on_host(inward ? piece : packed, inward ? packed : piece, band);
                  });
  };
  if (inward) on_core();
  tasks_.submit(describe(inward ? "load" : "store", Lane::transfer, piece, job.hint),
                {{buffer, inward ? Access::read : Access::write, buffer_bytes_},
                 {job.tile, inward ? Access::modify : Access::read, job.movable_bytes}},
                [=](const Worker& worker, const Replica* const* tiles) {
                  const View packed = packed_in(*tiles[0], piece);
                  const View tile = part_of(*tiles[1], top, left, piece);
                  const View& from = inward ? packed : tile;
                  const View& to = inward ? tile : packed;
                  if (worker.gpu == host) return copy_on_host(from, to);
                  copy_on_gpu(worker, from, to);
                });
  if (!inward) on_core();
}

Handle Staging::next_buffer(int gpu) {
  Ring& ring = rings_.at(gpu);
  const Index turn = ring.next++ % most_buffers;
  if (turn == std::ssize(ring.buffers)) {
    ring.buffers.reserve(most_buffers);
    const Block memory = pinned_block_near(gpu, buffer_bytes_);
    ring.buffers.push_back(
        {memory, register_tile({&tasks_, memory.get(), buffer_bytes_, buffer_bytes_, 1, 1}, host)});
  }
  return ring.buffers[turn].handle;
}

}  // namespace basalt::core
