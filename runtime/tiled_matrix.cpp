#include "runtime/tiled_matrix.hpp"

#include "runtime/directory.hpp"

namespace basalt::core {

TiledMatrix::TiledMatrix(TaskSet& tasks, const Setup& setup)
    : tasks_(&tasks),
      setup_(setup),
      height_(setup.array.view.transposed ? setup.tiling.nb : setup.tiling.mb),
      width_(setup.array.view.transposed ? setup.tiling.mb : setup.tiling.nb) {
  const bool is_constant_table =
      !setup.all_columns && !setup.writes_array && setup.housing != Housing::workspace;
  if (tasks.directory() != nullptr && !is_constant_table) ranks_ = &tasks.directory()->ranks();
  const View stored = widened(setup.array.view).stored();
  tile_rows_ = ceil_div(stored.rows, height_);
  tiles_.resize(tile_rows_ * ceil_div(stored.cols, width_));
  if (setup.housing == Housing::staged || setup.source) {
    const View first = entries(stored, 0, 0);
    staging_ =
        std::make_unique<Staging>(tasks, first.rows * first.cols * first.source.element_size);
  }
}

TiledMatrix::~TiledMatrix() {
  if (tiles_.empty()) return;
  tasks_->abandon();
  unregister_all(false);
}

View TiledMatrix::entries(const View& whole, Index row, Index col) const {
  View tile = widened(whole).stored().block(row * height_, col * width_, height_, width_);
  // Other ranks' columns take no room here.
  if (setup_.all_columns) {
    const Index skipped = (col - col / ranks_->count) * width_;
    tile.source.origin -= skipped * tile.source.ld * tile.source.element_size;
  }
  return tile;
}

Index TiledMatrix::block_column(Index row, Index col) const {
  if (setup_.array.view.transposed) return row;
  return setup_.all_columns ? col / ranks_->count : col;
}

Index TiledMatrix::tile_bytes(Index row, Index col) const {
  const View tile = entries(setup_.array.view, row, col);
  return band_of(tile).touches(tile.rows, tile.cols)
             ? tile.rows * tile.cols * tile.source.element_size
             : 0;
}

bool TiledMatrix::lies_within(const Part& part, Index row, Index col) const {
  const Part region = part.stored();
  const View tile = entries(setup_.array.view, row, col);
  return tile.row >= region.row && tile.row + tile.rows <= region.row + region.rows &&
         tile.col >= region.col && tile.col + tile.cols <= region.col + region.cols;
}

Band TiledMatrix::band_of(const View& tile) const {
  return (setup_.array.view.transposed ? setup_.band.transpose() : setup_.band)
      .from(tile.row, tile.col);
}

Array TiledMatrix::storage_of(Index row, Index col) const {
  const Array whole = setup_.store->around_column(block_column(row, col) * setup_.tiling.nb);
  return {entries(whole.view, row, col), whole.location};
}

Index TiledMatrix::movable_bytes(Index row, Index col) const {
  const std::vector<int>& gpus = tasks_->team().gpus;
  const int fixed_on = setup_.store == nullptr              ? setup_.array.location.gpu
                       : setup_.store->places().size() == 1 ? setup_.store->places()[0]
                                                            : host;
  return gpus.size() == 1 && gpus[0] == fixed_on && !is_foreign(col) ? 0 : tile_bytes(row, col);
}

Grid TiledMatrix::grid_under(const Part& part, Index& width) const {
  const Part stored = part.stored();
  Grid grid{nullptr, height_, width_, stored.row / height_, stored.col / width_};
  grid.height = ceil_div(stored.row + stored.rows, height_) - grid.first_row;
  width = ceil_div(stored.col + stored.cols, width_) - grid.first_col;
  return grid;
}

template <class Visit>
void TiledMatrix::for_each_tile(const Part& part, Visit visit) {
  for_each_position(part, [&](Index row, Index col) {
    if (tile_at(row, col).handle != nullptr) visit(tile_at(row, col), row, col);
  });
}

Array TiledMatrix::home_of(Index row, Index col) const {
  const bool is_stored = setup_.housing == Housing::staged || setup_.housing == Housing::stored;
  if (is_stored && !is_foreign(col)) return storage_of(row, col);
  return {entries(setup_.array.view, row, col), setup_.array.location};
}

Staging::Job TiledMatrix::staging_job(const Source& outside, Index row, Index col) {
  const View view = entries(outside.array.view, row, col);
  const Band band = outside.array.view.transposed ? outside.band.transpose() : outside.band;
  const Index owner = block_column(row, col);
  return {{view, outside.array.location}, band.from(view.row, view.col),
          tile_at(row, col).handle,       movable_bytes(row, col),
          home_of(row, col).location.gpu, {Lane::transfer, -owner, owner}};
}

void TiledMatrix::create(Index row, Index col, Access first_access) {
  const Housing housing = is_foreign(col) ? Housing::workspace : setup_.housing;
  const Array home = home_of(row, col);
  const View& view = home.view;
  Handle handle = tile_at(row, col).handle =
      register_tile({tasks_, housing == Housing::workspace ? nullptr : data(view), view.source.ld,
                     view.rows, view.cols, view.source.element_size, band_of(view)},
                    home.location.gpu);
  if (housing == Housing::mirrored) {
    const Array mirror = storage_of(row, col);
    attach_storage(handle, mirror.location.gpu, data(mirror.view), mirror.view.source.ld);
  }
  if (!staging_ || housing == Housing::workspace || first_access == Access::write) return;
  const Staging::Job job =
      staging_job(setup_.source.value_or(Source{setup_.array, setup_.band}), row, col);
  if (job.band.touches(view.rows, view.cols)) staging_->load(job);
}

Handle TiledMatrix::handle(Index row, Index col, Access access) {
  Tile& tile = tile_at(row, col);
  if (tile.handle == nullptr) create(row, col, access);
  if (access != Access::read && !is_foreign(col)) tile.changed = true;
  return tile.handle;
}

int TiledMatrix::use(Index tile_row, Index tile_col, Access access, std::vector<TileUse>& list) {
  if (tile_bytes(tile_row, tile_col) == 0) return -1;
  handle(tile_row, tile_col, access);
  Tile& tile = tile_at(tile_row, tile_col);

  // StarPU mishandles a tile that is listed twice.
  if (tile.listed_at >= 0 && tile.listed_at < std::ssize(list) &&
      list[tile.listed_at].tile == tile.handle) {
    if (list[tile.listed_at].access != access) list[tile.listed_at].access = Access::modify;
  } else {
    tile.listed_at = static_cast<int>(list.size());
    list.push_back({tile.handle, access, movable_bytes(tile_row, tile_col)});
  }
  return tile.listed_at;
}

void TiledMatrix::send_home(const Part& part) {
  if (!setup_.writes_array) return;
  if (is_dealt()) {
    for_each_position(part, [&](Index row, Index col) {
      if (lies_within(part, row, col)) tasks_->directory()->bring_home(*this, row, col);
    });
  }
  for_each_tile(part, [&](Tile& tile, Index row, Index col) {
    if (!tile.changed || !lies_within(part, row, col)) return;
    tile.changed = false;
    if (setup_.housing == Housing::staged) {
      // Arithmetic waits for the tiles that are arriving, but not for those that leave.
      Staging::Job job = staging_job({setup_.array, setup_.band}, row, col);
      job.hint.priority = -(Index{1} << 23);
      tasks_->attempt([&] { staging_->store(job); });
    } else if (movable_bytes(row, col) > 0 || setup_.housing == Housing::mirrored) {
      start_write_back(tile.handle);
    }
  });
}

void TiledMatrix::set_aside(const Part& part) {
  for_each_tile(part,
                [](Tile& tile, Index /*row*/, Index /*col*/) { set_tile_aside(tile.handle); });
}

void TiledMatrix::wait_for(const Part& part) {
  for_each_tile(part,
                [&](Tile& tile, Index /*row*/, Index /*col*/) { tasks_->wait_for(tile.handle); });
}

void TiledMatrix::unregister_all(bool succeeded) {
  const bool home_is_array =
      setup_.housing == Housing::in_place || setup_.housing == Housing::mirrored;
  const bool wanted = succeeded && (home_is_array ? setup_.writes_array : setup_.store_outlives);
  for (Index i = 0; i < std::ssize(tiles_); ++i) {
    if (Handle tile = tiles_[i].handle)
      unregister_tile(tile, wanted && !is_foreign(i / tile_rows_));
  }
  tiles_.clear();
  staging_.reset();
}

}  // namespace basalt::core
