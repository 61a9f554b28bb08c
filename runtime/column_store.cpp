#include "runtime/column_store.hpp"

namespace basalt::core {
namespace {

// How the columns that one place holds lie in its memory.
struct Slab {
  Index ld;
  Index bytes;

  Slab(const View& shape, Index nb, Index places) {
    constexpr Index alignment = 128;
    const Index size = shape.source.element_size;
    View local = shape;
    local.cols = std::min(shape.cols, ceil_div(ceil_div(shape.cols, nb), places) * nb);
    local = local.stored();
    ld = local.rows * size > 4 * alignment ? round_up(local.rows, alignment / size) : local.rows;
    bytes = ld * local.cols * size;
  }
};

}  // namespace

Index ColumnStore::share(const View& shape, Index nb, Index gpus) {
  return pool::rounded(Slab(shape, nb, gpus).bytes);
}

std::optional<ColumnStore> ColumnStore::on_gpus(const View& shape, Index nb,
                                                const std::vector<int>& gpus,
                                                Allowance& allowance) {
  ColumnStore store(shape, nb, gpus);
  for (Index turn = 0; turn < std::min(std::ssize(gpus), ceil_div(shape.cols, nb)); ++turn) {
    store.blocks_.push_back(
        allowance.take_block(gpus[turn], Slab(shape, nb, std::ssize(gpus)).bytes));
    if (!store.blocks_.back()) return std::nullopt;
  }
  return store;
}

ColumnStore ColumnStore::on_host(const View& shape) {
  ColumnStore store(shape, unbounded, {host});
  store.blocks_.push_back(pageable_block(Slab(shape, unbounded, 1).bytes));
  return store;
}

ColumnStore ColumnStore::on_gpu(const View& shape, int gpu) {
  ColumnStore store(shape, unbounded, {gpu});
  store.blocks_.push_back(pooled_block(gpu, Slab(shape, unbounded, 1).bytes));
  return store;
}

Array ColumnStore::around_column(Index column) const {
  const Index count = std::ssize(places_);
  const Index block = column / nb_;
  const Index turn = block % count;
  // The slab would start at this column if it held those of the other places too.
  const Index skipped = (block - block / count) * nb_;
  const View first = shape_.column_range(skipped).stored();
  const Strided source =
      Strided::containing(blocks_[turn].get(), first.row, first.col, Slab(shape_, nb_, count).ld,
                          shape_.source.element_size);
  const int place = places_[turn];
  return {shape_.on(source), place == host ? Location{} : Location{Memory::device, place}};
}

}  // namespace basalt::core
