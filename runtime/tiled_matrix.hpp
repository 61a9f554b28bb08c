// A matrix cut into tiles for one call. Tiles are registered, and staged if need be, at their
// first use, so algorithms never mention a copy.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/array.hpp"
#include "runtime/column_store.hpp"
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
  };

  // For tasks that run at once, on the calling thread.
  explicit TiledMatrix(const View& view) : setup_{{view}} {}
  TiledMatrix(TaskSet& tasks, const Setup& setup);
  TiledMatrix(const TiledMatrix&) = delete;
  TiledMatrix& operator=(const TiledMatrix&) = delete;
  ~TiledMatrix();

  [[nodiscard]] Part all() { return setup_.array.view.on(this); }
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

 private:
  struct Tile {
    Handle handle = nullptr;
    bool changed = false;
    int listed_at = -1;
  };

  template <class Visit>
  void for_each_tile(const Part& part, Visit visit);
  [[nodiscard]] Tile& tile_at(Index row, Index col) { return tiles_[row + col * tile_rows_]; }
  // The tile's entries in `whole`, as they lie in memory.
  [[nodiscard]] View entries(const View& whole, Index row, Index col) const;
  [[nodiscard]] Band band_of(const View& tile) const;
  [[nodiscard]] Array storage_of(Index row, Index col) const;
  [[nodiscard]] Index movable_bytes(const View& tile) const;
  [[nodiscard]] Staging::Job staging_job(Index row, Index col);
  void create(Index row, Index col, Access first_access);
  void unregister_all(bool succeeded);

  TaskSet* tasks_ = nullptr;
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
