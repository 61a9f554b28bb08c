#include "runtime/data/operands.hpp"

namespace basalt::core {

BoundOperand::BoundOperand(const Operand& operand, std::vector<TileUse>& list, bool joins)
    : window_(operand.matrix), joins_(joins) {
  if (window_.empty()) return;
  TiledMatrix& matrix = TiledMatrix::of(window_);
  const Distribution& tiles = matrix.distribution();
  const auto [first, end] = tiles.tiles_under(window_);
  grid_ = {nullptr, tiles.rows.block, tiles.cols.block, first.row, first.col, end.row - first.row};
  listed_at_.reserve(grid_.height * (end.col - first.col));
  for (Index col = first.col; col < end.col; ++col) {
    for (Index row = first.row; row < end.row; ++row) {
      listed_at_.push_back(operand.takes({row, col}) ? matrix.use({row, col}, operand.access, list)
                                                     : -1);
    }
  }
}

TileView BoundOperand::resolve(const Replica* const* replicas) {
  const auto present =
      std::find_if(listed_at_.begin(), listed_at_.end(), [](int at) { return at >= 0; });
  if (present == listed_at_.end()) return window_.on<const Grid*>(&grid_);
  cells_.reserve(listed_at_.size());
  for (Index cell = 0; cell < std::ssize(listed_at_); ++cell) {
    // A tile that is not listed is never touched, so it may pose as any other.
    const Index model = listed_at_[cell] >= 0 ? cell : present - listed_at_.begin();
    cells_.push_back(replicas[listed_at_[model]]->view.source.from(
        -(grid_.first_row + model % grid_.height) * grid_.cell_rows,
        -(grid_.first_col + model / grid_.height) * grid_.cell_cols));
  }
  if (joins_) join_neighbours();
  grid_.cells = cells_.data();
  grid_.has_gaps = std::ranges::any_of(listed_at_, [](int at) { return at < 0; });
  return window_.on<const Grid*>(&grid_);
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
