#include "runtime/data/tiled_matrix.hpp"

namespace basalt::core {

TiledMatrix::TiledMatrix(TaskQueue& tasks, const View& shape, const Distribution& distribution,
                         Storage storage, Band band)
    : Matrix{shape},
      tasks_(tasks),
      distribution_(distribution),
      storage_(std::move(storage)),
      band_(band),
      tiles_(distribution.rows.blocks() * distribution.cols.blocks()) {
  if (storage_.source || storage_.sink) staging_.emplace(tasks, bytes_in(entries({0, 0}, view)));
}

TiledMatrix::~TiledMatrix() {
  if (tiles_.empty()) return;
  tasks_.abandon();
  unregister_all(false);
}

Index TiledMatrix::block_column(TileIndex tile) const {
  const Index ranks = (view.transposed ? distribution_.rows : distribution_.cols).ranks;
  return (view.transposed ? tile.row : tile.col) / (storage_.local != nullptr ? ranks : 1);
}

Band TiledMatrix::within(Band band, const View& tile) const {
  return (view.transposed ? band.transpose() : band).from(tile.row, tile.col);
}

Index TiledMatrix::bytes(TileIndex tile) const {
  const View shape = entries(tile, view);
  return within(band_, shape).touches(shape.rows, shape.cols) ? bytes_in(shape) : 0;
}

Array TiledMatrix::in_callers(const Array& array, TileIndex tile) const {
  if (storage_.local == nullptr) return {entries(tile, array.view), array.location};
  const auto [row, col] = distribution_.local_corner(tile);
  return {entries(tile, view.on(storage_.local->around(row, col))), array.location};
}

Array TiledMatrix::in_store(TileIndex tile) const {
  if (const ScratchFile* file = storage_.store->file()) {
    const View shape = entries(tile, view);
    return {file->tile_at(shape.row, shape.col)};
  }
  const Index nb = (view.transposed ? distribution_.rows : distribution_.cols).block;
  const Array whole = storage_.store->around_column(block_column(tile) * nb);
  return {entries(tile, whole.view), whole.location};
}

Array TiledMatrix::home_of(TileIndex tile) const {
  if (!distribution_.is_local(tile) || !(storage_.array || storage_.store))
    return {laid_out_in(nullptr, entries(slot(tile), view), 0)};
  if (!storage_.array) return in_store(tile);
  return in_callers(*storage_.array, tile);
}

Index TiledMatrix::movable_bytes(TileIndex tile) const {
  const Devices& gpus = tasks_.devices().gpus;
  const bool is_fixed =
      gpus.size() == 1 && distribution_.is_local(tile) &&
      (storage_.store ? storage_.store->devices() == gpus
                      : storage_.array && storage_.array->location.device == gpus[0]);
  return is_fixed ? 0 : bytes_of_copy(entries(slot(tile), view));
}

Staging::Job TiledMatrix::staging_job(const Source& outside, TileIndex tile) {
  const Array part = in_callers(outside.array, tile);
  const Index owner = block_column(tile);
  return {part,
          within(outside.band, part.view),
          outside.function,
          state(tile).handle,
          movable_bytes(tile),
          home_of(tile).location.device,
          {Lane::transfer, -owner, owner}};
}

Handle TiledMatrix::create(TileIndex tile) {
  const Array home = home_of(tile);
  if (storage_.store && storage_.store->file() != nullptr)
    return register_spilled_tile(tasks_.context(), home.view);
  Handle handle =
      register_tile(tasks_.context(), home.view, home.location.device, within(band_, home.view));
  if (distribution_.is_local(tile) && storage_.array && storage_.store) {
    const Array copy = in_store(tile);
    attach_storage(handle, copy.view, copy.location.device);
  }
  return handle;
}

void TiledMatrix::load(TileIndex tile) {
  if (!storage_.source || !distribution_.is_local(tile)) return;
  const Staging::Job job = staging_job(*storage_.source, tile);
  if (job.band.touches(job.array.view.rows, job.array.view.cols)) staging_->load(job);
}

Handle TiledMatrix::handle(TileIndex tile, Access access) {
  if (state(tile).handle == nullptr) state(tile).handle = create(tile);
  const Index column = block_column(tile);
  if (std::exchange(state(tile).block_column, column) != column && access != Access::write)
    load(tile);
  if (access != Access::read && distribution_.is_local(tile)) state(tile).changed = true;
  return state(tile).handle;
}

int TiledMatrix::use(TileIndex tile, Access access, std::vector<TileUse>& list) {
  if (bytes(tile) == 0) return -1;
  Handle used = handle(tile, access);
  int& at = state(tile).listed_at;
  // StarPU mishandles a tile that is listed twice.
  if (at >= 0 && at < std::ssize(list) && list[at].tile == used) {
    if (list[at].access != access) list[at].access = Access::modify;
  } else {
    at = static_cast<int>(list.size());
    list.push_back({used, access, movable_bytes(tile), bytes(tile)});
  }
  return at;
}

void TiledMatrix::write_back(const SubMatrix& a) {
  for_each_result(a, [&](TileIndex tile) {
    if (!std::exchange(state(tile).changed, false)) return;
    if (storage_.sink) {
      // Arithmetic waits for the tiles that are arriving, but not for those that leave.
      Staging::Job job = staging_job(*storage_.sink, tile);
      job.hint.priority = -(Index{1} << 23);
      tasks_.attempt([&] { staging_->store(job); });
    } else if (movable_bytes(tile) > 0 || (storage_.array && storage_.store)) {
      start_write_back(state(tile).handle);
    }
  });
}

void TiledMatrix::wont_use(const SubMatrix& a) {
  for_each_tile(a, [&](TileIndex tile) {
    if (state(tile).handle == nullptr) return;
    // The write-back waits only for writers. Posing as one makes it wait for the readers too.
    when_available(state(tile).handle, Access::modify, [] {});
    start_write_back(state(tile).handle);
  });
}

void TiledMatrix::wait_for(const SubMatrix& a) {
  for_each_tile(a, [&](TileIndex tile) {
    if (state(tile).handle != nullptr) tasks_.wait_for(state(tile).handle);
  });
}

void TiledMatrix::unregister_all(bool keeps_values) {
  for_each_tile(all(), [&](TileIndex tile) {
    if (Handle handle = release(tile))
      unregister_tile(handle, keeps_values && distribution_.is_local(tile));
  });
  tiles_.clear();
  staging_.reset();
}

}  // namespace basalt::core
