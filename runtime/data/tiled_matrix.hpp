// A matrix as StarPU's tiles, for one call. A tile is registered, and loaded if need be, at its
// first use, so algorithms never mention a copy.
#pragma once

#include "runtime/data/distribution.hpp"
#include "runtime/data/matrix.hpp"
#include "runtime/data/staging.hpp"
#include "runtime/data/storage.hpp"

namespace basalt::core {

class TiledMatrix : public Matrix {
 public:
  // `shape` gives the orientation and the element size. Only the entries in the band exist.
  TiledMatrix(TaskQueue& tasks, const View& shape, const Distribution& distribution,
              Storage storage, Band band = {});
  TiledMatrix(const TiledMatrix&) = delete;
  TiledMatrix& operator=(const TiledMatrix&) = delete;
  ~TiledMatrix();

  static TiledMatrix& of(const SubMatrix& a) { return static_cast<TiledMatrix&>(*a.source); }

  [[nodiscard]] const Distribution& distribution() const { return distribution_; }
  // 0 outside the band.
  [[nodiscard]] Index bytes(TileIndex tile) const;

  // Calls visit(tile) for the tiles under the window that lie in the band.
  template <class Visit>
  void for_each_tile(const SubMatrix& a, Visit visit) const {
    if (tiles_.empty() || a.empty()) return;
    const auto [first, end] = distribution_.tiles_under(a);
    for (Index col = first.col; col < end.col; ++col) {
      for (Index row = first.row; row < end.row; ++row) {
        if (bytes({row, col}) > 0) visit(TileIndex{row, col});
      }
    }
  }
  // The same for those that lie wholly within it, if anyone wants the matrix's final values.
  template <class Visit>
  void for_each_result(const SubMatrix& a, Visit visit) const {
    // On disk they are wanted anyway, to make room.
    const bool is_spilled = storage_.store && storage_.store->file() != nullptr;
    if (!storage_.is_kept && !storage_.sink && !is_spilled) return;
    for_each_tile(a, [&](TileIndex tile) {
      if (a.stored().contains(entries(tile, view))) visit(tile);
    });
  }

  // For another rank's tile, this is a copy with no home.
  Handle handle(TileIndex tile, Access access);
  // Hands over such a copy, if there is one; the next use makes another.
  Handle release(TileIndex tile) { return std::exchange(state(tile), {}).handle; }
  // Adds the tile to a task's list unless it is there, and returns its place; -1 outside the band.
  int use(TileIndex tile, Access access, std::vector<TileUse>& list);

  // Starts writing back the changed tiles that lie wholly within the window.
  void write_back(const SubMatrix& a);
  // Lets a GPU that is short of memory write the window home in good time, and evict it first.
  void wont_use(const SubMatrix& a);
  // Waits until the tasks so far have written the window.
  void wait_for(const SubMatrix& a);
  // Waits for the values that are kept. Without this, they are dropped.
  void close() { unregister_all(storage_.is_kept); }

 private:
  struct TileState {
    Handle handle = nullptr;
    bool changed = false;
    int listed_at = -1;
    Index block_column = -1;  // whose entries it has, where they take turns
  };

  // The tile in whose handle this one lies: itself, unless block columns take turns.
  [[nodiscard]] TileIndex slot(TileIndex tile) const {
    (view.transposed ? tile.row : tile.col) %= storage_.columns_at_once;
    return tile;
  }
  [[nodiscard]] TileState& state(TileIndex tile) {
    return tiles_[slot(tile).row + slot(tile).col * distribution_.rows.blocks()];
  }
  [[nodiscard]] View entries(TileIndex tile, const View& whole) const {
    return distribution_.entries(tile, whole.source, storage_.local == nullptr);
  }
  [[nodiscard]] Array in_callers(const Array& array, TileIndex tile) const;
  // Among this rank's block columns, the tile's.
  [[nodiscard]] Index block_column(TileIndex tile) const;
  [[nodiscard]] Band within(Band band, const View& tile) const;
  [[nodiscard]] Array in_store(TileIndex tile) const;
  [[nodiscard]] Array home_of(TileIndex tile) const;
  [[nodiscard]] Index movable_bytes(TileIndex tile) const;
  [[nodiscard]] Staging::Job staging_job(const Source& outside, TileIndex tile);
  Handle create(TileIndex tile);
  void load(TileIndex tile);
  void unregister_all(bool keeps_values);

  TaskQueue& tasks_;
  Distribution distribution_;
  Storage storage_;
  Band band_;
  std::vector<TileState> tiles_;
  std::optional<Staging> staging_;
};

}  // namespace basalt::core
