#include "runtime/data/staging.hpp"

#include "runtime/base/tuning.hpp"
#include "runtime/memory/copy.hpp"

namespace basalt::core {
namespace {

using tuning::staging_buffer_bytes;
using tuning::staging_buffers;

View packed_in(const Replica& buffer, const View& like) {
  return laid_out_in(buffer.view.source.buffer, like, like.rows);
}

void copy_on_gpu(const Worker& worker, const View& from, const View& to) {
  worker.mark(worker.stream);
  worker.device.backend().start_copy(from, to, worker.stream);
  worker.mark(worker.stream);
}

TaskInfo describe(const char* name, Lane lane, const View& piece, Hint hint) {
  hint.lane = lane;
  return {name, {0, static_cast<double>(bytes_in(piece))}, hint};
}

}  // namespace

Index Staging::ring_bytes(Index matrix_bytes) {
  return std::min(staging_buffers * staging_buffer_bytes, 4 * matrix_bytes);
}

Staging::Staging(TaskQueue& tasks, Index tile_bytes)
    : tasks_(tasks), buffer_bytes_(std::min(tile_bytes, staging_buffer_bytes)) {}

Staging::~Staging() {
  for (const Ring& ring : rings_.values) {
    for (const Slot& slot : ring.slots) unregister_tile(slot.handle, false);
  }
}

void Staging::move(const Job& job, bool inward) {
  const View& view = job.array.view;
  if (job.function != nullptr && (job.function->runs_on_gpu || !job.home.is_gpu()))
    return compute(job);

  // Only a core can leave the other triangle alone.
  const bool gpu_may_copy =
      !job.array.is_pageable() && (inward || job.band.covers(view.rows, view.cols));
  if (!job.home.is_gpu() || gpu_may_copy) return move_directly(job, inward);

  const Index capacity = buffer_bytes_ / view.source.element_size;
  const Index height = std::min(view.rows, capacity);
  const Index width = capacity / height;
  for (Index left = 0; left < view.cols; left += width) {
    for (Index top = 0; top < view.rows; top += height) {
      const View piece = view.block(top, left, height, width);
      if (job.band.from(top, left).touches(piece.rows, piece.cols))
        move_through_ring(job, top, left, piece, inward);
    }
  }
}

void Staging::compute(const Job& job) {
  const Lane lane = job.function->runs_on_gpu ? Lane::transfer : Lane::staging;
  tasks_.submit(describe("compute", lane, job.array.view, job.hint),
                {{job.tile, Access::write, job.movable_bytes}},
                [block = job.array.view, function = job.function](const Worker& worker,
                                                                  const Replica* const* tiles) {
                  if (function->runs_on_gpu != worker.device.is_gpu()) {
                    throw Error(BASALT_ERROR_OUT_OF_MEMORY,
                                "the GPU has no room for a block of the function");
                  }
                  const Strided& memory = tiles[0]->view.source;
                  if (function->runs_on_gpu) worker.mark(worker.stream);
                  function->fill(block.on(memory.from(-block.row, -block.col)), worker.device,
                                 worker.stream);
                  if (function->runs_on_gpu) worker.mark(worker.stream);
                });
}

void Staging::move_directly(const Job& job, bool inward) {
  const Lane lane = job.home.is_gpu() ? Lane::transfer : Lane::staging;
  tasks_.submit(describe(inward ? "load" : "store", lane, job.array.view, job.hint),
                {{job.tile, inward ? Access::write : Access::read, job.movable_bytes}},
                [array = job.array, band = job.band, inward](const Worker& worker,
                                                             const Replica* const* tiles) {
                  const Array tile{tiles[0]->view, {Memory::pageable, worker.device}};
                  const Array& from = inward ? array : tile;
                  const Array& to = inward ? tile : array;
                  tiles[0]->context->stats.count_copy(from.location.device, to.location.device,
                                                      bytes_in(tile.view));
                  if (worker.device.is_gpu()) return copy_on_gpu(worker, from.view, to.view);
                  array.on_gpu() ? copy_array(from, to) : copy_on_host(from.view, to.view, band);
                });
}

void Staging::move_through_ring(const Job& job, Index top, Index left, const View& piece,
                                bool inward) {
  Handle buffer = next_buffer(job.home);
  const auto on_core = [&] {
    tasks_.submit(describe(inward ? "pack" : "unpack", Lane::staging, piece, job.hint),
                  {{buffer, inward ? Access::write : Access::read, 0}},
                  [=, band = job.band.from(top, left), function = job.function](
                      const Worker&, const Replica* const* tiles) {
                    const View packed = packed_in(*tiles[0], piece);
                    if (function != nullptr) return function->fill(packed, host, nullptr);
                    copy_on_host(inward ? piece : packed, inward ? packed : piece, band);
                  });
  };
  if (inward) on_core();
  tasks_.submit(describe(inward ? "load" : "store", Lane::transfer, piece, job.hint),
                {{buffer, inward ? Access::read : Access::write, buffer_bytes_},
                 {job.tile, inward ? Access::modify : Access::read, job.movable_bytes}},
                [=](const Worker& worker, const Replica* const* tiles) {
                  const View packed = packed_in(*tiles[0], piece);
                  const View tile = tiles[1]->view.block(top, left, piece.rows, piece.cols);
                  const View& from = inward ? packed : tile;
                  const View& to = inward ? tile : packed;
                  worker.device.is_gpu() ? copy_on_gpu(worker, from, to) : copy_on_host(from, to);
                });
  if (!inward) on_core();
}

Handle Staging::next_buffer(Device gpu) {
  Ring& ring = rings_[gpu];
  const Index turn = ring.next++ % staging_buffers;
  if (turn == std::ssize(ring.slots)) {
    ring.slots.reserve(staging_buffers);
    const Block memory = pinned_block_near(gpu, buffer_bytes_);
    ring.slots.push_back(
        {memory, register_tile(tasks_.context(), packed(memory.get(), buffer_bytes_, 1, 1), host)});
  }
  return ring.slots[turn].handle;
}

}  // namespace basalt::core
