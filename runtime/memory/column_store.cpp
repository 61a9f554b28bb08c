#include "runtime/memory/column_store.hpp"

#include "runtime/memory/copy.hpp"

namespace basalt::core {
namespace {

// How the columns that one device holds lie in its memory.
struct Slab {
  Index ld;
  Index bytes;

  Slab(const View& shape, Index nb, Index devices) {
    constexpr Index alignment = 128;
    const Index size = shape.source.element_size;
    View local = shape;
    local.cols = std::min(shape.cols, ceil_div(ceil_div(shape.cols, nb), devices) * nb);
    local = local.stored();
    ld = local.rows * size > 4 * alignment ? round_up(local.rows, alignment / size) : local.rows;
    bytes = ld * local.cols * size;
  }
};

}  // namespace

Index ColumnStore::share(const View& shape, Index nb, Index gpus) {
  return pool::rounded(Slab(shape, nb, gpus).bytes);
}

ColumnStore ColumnStore::on(Device device, const View& shape) {
  ColumnStore store(shape, unbounded, {device});
  const Index bytes = Slab(shape, unbounded, 1).bytes;
  store.blocks_.push_back(device.is_gpu() ? pooled_block(device, bytes) : pageable_block(bytes));
  return store;
}

std::optional<ColumnStore> ColumnStore::on(const Devices& gpus, const View& shape, Index nb,
                                           MemoryBudget& budget) {
  ColumnStore store(shape, nb, gpus);
  for (Index turn = 0; turn < std::min(std::ssize(gpus), ceil_div(shape.cols, nb)); ++turn) {
    store.blocks_.push_back(budget.take_block(gpus[turn], Slab(shape, nb, std::ssize(gpus)).bytes));
    if (!store.blocks_.back()) return std::nullopt;
  }
  return store;
}

ColumnStore ColumnStore::on_disk(const std::string& folder, const View& shape, Tiling tiling,
                                 Band band) {
  ColumnStore store(laid_out_in(nullptr, shape, shape.stored().rows), tiling.nb, {host});
  store.mb_ = tiling.mb;
  if (shape.transposed) std::swap(tiling.mb, tiling.nb);
  store.file_ = std::make_shared<ScratchFile>(folder, shape.stored(), tiling,
                                              shape.transposed ? band.transpose() : band);
  return store;
}

void ColumnStore::copy_out(const View& window, const Array& to) const {
  if (file_) return file_->read(window.stored(), to.view.stored());
  copy_array({window, around_column(window.col).location}, to);
}

void ColumnStore::copy_in(const Array& from, const View& window) const {
  if (file_) return file_->write(from.view.stored(), window.stored());
  copy_array(from, {window, around_column(window.col).location});
}

Array ColumnStore::around_column(Index column) const {
  if (file_) return {shape_};
  const Index count = std::ssize(devices_);
  const Index block = column / nb_;
  const Device device = devices_[block % count];
  // The slab would start at this column if it held those of the other devices too.
  const View slab =
      laid_out_in(blocks_[block % count].get(), shape_.column_range((block - block / count) * nb_),
                  Slab(shape_, nb_, count).ld);
  return {shape_.on(slab.source), {device.is_gpu() ? Memory::device : Memory::pageable, device}};
}

}  // namespace basalt::core
