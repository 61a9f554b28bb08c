#include "runtime/operands.hpp"

#include <algorithm>

namespace basalt::core {

BoundOperand::BoundOperand(const Operand& operand, std::vector<TileUse>& list)
    : part_(operand.part) {
  if (part_.empty()) return;
  grid_ = part_.source->grid_under(part_, width_);
  listed_at_.reserve(grid_.height * width_);
  for (Index col = 0; col < width_; ++col) {
    for (Index row = 0; row < grid_.height; ++row) {
      listed_at_.push_back(
          part_.source->use(grid_.first_row + row, grid_.first_col + col, operand.access, list));
    }
  }
}

Mosaic BoundOperand::resolve(const Replica* const* replicas) {
  const auto present =
      std::find_if(listed_at_.begin(), listed_at_.end(), [](int at) { return at >= 0; });
  if (present == listed_at_.end()) return part_.on<const Grid*>(&grid_);
  cells_.reserve(listed_at_.size());
  for (Index cell = 0; cell < std::ssize(listed_at_); ++cell) {
    // A tile outside the band is never touched, so it may pose as any other.
    const Index model = listed_at_[cell] >= 0 ? cell : present - listed_at_.begin();
    const Replica& tile = *replicas[listed_at_[model]];
    cells_.push_back(Strided::containing(
        tile.data, (grid_.first_row + model % grid_.height) * grid_.cell_rows,
        (grid_.first_col + model / grid_.height) * grid_.cell_cols, tile.ld, tile.element_size));
  }
  join_neighbours();
  grid_.cells = cells_.data();
  return part_.on<const Grid*>(&grid_);
}

void BoundOperand::join_neighbours() {
  const auto all_equal = [&](auto partner) {
    for (Index cell = 0; cell < std::ssize(cells_); ++cell) {
      if (!(cells_[cell] == cells_[partner(cell)])) return false;
    }
    return true;
  };
  const Index height = grid_.height;
  if (all_equal([&](Index cell) { return cell - cell % height; })) grid_.cell_rows = unbounded;
  if (all_equal([&](Index cell) { return cell % height; })) grid_.cell_cols = unbounded;
}

}  // namespace basalt::core
