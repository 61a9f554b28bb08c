// A matrix in memory that Basalt owns, its block columns dealt out to devices in turn. One GPU's
// columns lie side by side, so that neighbouring tiles make one large product. Copies share it.
#pragma once

#include <optional>

#include "runtime/memory/array.hpp"
#include "runtime/memory/budget.hpp"
#include "runtime/memory/scratch_file.hpp"

namespace basalt::core {

class ColumnStore {
 public:
  // These take the size, element size and orientation of `shape`, and none of its entries.
  static ColumnStore on(Device device, const View& shape);
  static std::optional<ColumnStore> on(const Devices& gpus, const View& shape, Index nb,
                                       MemoryBudget& budget);

  static ColumnStore on_disk(const std::string& folder, const View& shape, Tiling tiling,
                             Band band);
  // The bytes on the first of `gpus` GPUs, which has the most.
  static Index share(const View& shape, Index nb, Index gpus);

  // The whole matrix, as if all of it lay where this column does. On disk, it has no buffer.
  [[nodiscard]] Array around_column(Index column) const;
  // These copy a window on one of those. The second is for whole columns, or all that a lower
  // triangle has of them.
  void copy_out(const View& window, const Array& to) const;
  void copy_in(const Array& from, const View& window) const;

  // Null unless it lies on disk, where the height of its tiles is fixed too.
  [[nodiscard]] const ScratchFile* file() const { return file_.get(); }
  [[nodiscard]] Index mb() const { return mb_; }

  [[nodiscard]] Index nb() const { return nb_; }
  [[nodiscard]] const Devices& devices() const { return devices_; }

 private:
  ColumnStore(const View& shape, Index nb, Devices devices)
      : shape_(shape), nb_(nb), devices_(std::move(devices)) {}

  View shape_;
  Index nb_;
  Devices devices_;
  std::vector<Block> blocks_;
  std::shared_ptr<const ScratchFile> file_;
  Index mb_ = unbounded;
};

}  // namespace basalt::core
