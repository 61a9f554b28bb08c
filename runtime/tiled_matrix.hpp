// A matrix cut into tiles for one call. Tiles are registered, and staged if need be, at their
// first use, so algorithms never mention a copy.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/array.hpp"
#include "runtime/column_store.hpp"
#include "runtime/ranks.hpp"
#include "runtime/staging.hpp"
#include "runtime/task_set.hpp"

namespace basalt::core {

class TiledMatrix;

// What algorithms work with.
using Part = Window<TiledMatrix*>;

enum class Housing {
  in_place,   // the tiles' home is the array
  mirrored,   // the same, with fixed storage on the GPUs in the store
  staged,     // their home is the store; tasks copy from and to the array
  stored,     // their home is the store, and there is no array
  workspace,  // they have no home
};

class TiledMatrix {
 public:
  struct Setup {
    Array array;  // without an array, it gives only the shape
    Housing housing = Housing::in_place;
    const ColumnStore* store = nullptr;
    Tiling tiling;
    Band band;                    // the entries that exist
    bool writes_array = true;     // whether changes must reach the array
    bool store_outlives = false;  // whether they must reach the store
    // If the array has only this rank's block columns: how many columns all ranks have.
    std::optional<Index> all_columns;
    std::optional<Source> source;  // tasks fill the tiles from it, and not from the array
  };

  // For tasks that run at once, on the calling thread.
  explicit TiledMatrix(const View& view) : setup_{{view}} {}
  TiledMatrix(TaskSet& tasks, const Setup& setup);
  TiledMatrix(const TiledMatrix&) = delete;
  TiledMatrix& operator=(const TiledMatrix&) = delete;
  ~TiledMatrix();

  [[nodiscard]] Part all() { return widened(setup_.array.view).on(this); }
  [[nodiscard]] const Strided& memory() const { return setup_.array.view.source; }

  // The tiles under a part, as the matrix lies in memory; `cells` is left empty.
  [[nodiscard]] Grid grid_under(const Part& part, Index& width) const;

  // Adds the tile to a task's list unless it is there, and returns its place; -1 if it is outside
  // the band.
  int use(Index tile_row, Index tile_col, Access access, std::vector<TileUse>& list);

  // Starts sending home the changed tiles that lie wholly within the part.
  void send_home(const Part& part);

  // Says that the part will not be needed for a while, so that a GPU short of memory can write it
  // home in good time and evict it first.
  void set_aside(const Part& part);

  // Waits until the tasks so far have written the part.
  void wait_for(const Part& part);

  // Waits for the values that are wanted. Without this, they are dropped.
  void close() { unregister_all(true); }

  // Whether each tile has an owner among several ranks. Only constant tables have none.
  [[nodiscard]] bool is_dealt() const { return ranks_ != nullptr; }

  // Calls visit(tile row, tile column) for the tiles under the part that lie in the band.
  template <class Visit>
  void for_each_position(const Part& part, Visit visit) const {
    if (tiles_.empty() || part.empty()) return;
    Index width = 0;
    const Grid grid = grid_under(part, width);
    for (Index col = grid.first_col; col < grid.first_col + width; ++col) {
      for (Index row = grid.first_row; row < grid.first_row + grid.height; ++row) {
        if (tile_bytes(row, col) > 0) visit(row, col);
      }
    }
  }
  // 0 outside the band.
  [[nodiscard]] Index tile_bytes(Index row, Index col) const;
  // For another rank's tile, this is a copy with no home.
  Handle handle(Index row, Index col, Access access);
  // Hands over such a copy, if there is one; the next use makes another.
  Handle let_go(Index row, Index col) { return std::exchange(tile_at(row, col), {}).handle; }

 private:
  struct Tile {
    Handle handle = nullptr;
    bool changed = false;
    int listed_at = -1;
  };

  template <class Visit>
  void for_each_tile(const Part& part, Visit visit);
  [[nodiscard]] bool is_foreign(Index col) const {
    return is_dealt() && ranks_->owner(col) != ranks_->self;
  }
  // The view, as wide as on all ranks together.
  [[nodiscard]] View widened(View view) const {
    if (setup_.all_columns) (view.transposed ? view.rows : view.cols) = *setup_.all_columns;
    return view;
  }
  // Among this rank's block columns, the tile's.
  [[nodiscard]] Index block_column(Index row, Index col) const;
  [[nodiscard]] bool lies_within(const Part& part, Index row, Index col) const;
  [[nodiscard]] Tile& tile_at(Index row, Index col) { return tiles_[row + col * tile_rows_]; }
  // The tile's entries in `whole`, as they lie in memory.
  [[nodiscard]] View entries(const View& whole, Index row, Index col) const;
  [[nodiscard]] Band band_of(const View& tile) const;
  [[nodiscard]] Array storage_of(Index row, Index col) const;
  [[nodiscard]] Index movable_bytes(Index row, Index col) const;
  [[nodiscard]] Array home_of(Index row, Index col) const;
  [[nodiscard]] Staging::Job staging_job(const Source& outside, Index row, Index col);
  void create(Index row, Index col, Access first_access);
  void unregister_all(bool succeeded);

  TaskSet* tasks_ = nullptr;
  const Ranks* ranks_ = nullptr;
  Setup setup_;
  Index height_ = unbounded;  // of a tile, as it lies in memory
  Index width_ = unbounded;
  Index tile_rows_ = 1;
  std::vector<Tile> tiles_;
  std::unique_ptr<Staging> staging_;
};

// Whether the part is a transposed view of its matrix, whose block columns are then its block rows.
inline bool is_reoriented(const Part& part) {
  return part.transposed != part.source->all().transposed;
}

}  // namespace basalt::core
