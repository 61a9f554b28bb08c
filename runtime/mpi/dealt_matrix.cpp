#include "runtime/mpi/dealt_matrix.hpp"

#include <cstring>
#include <deque>
#include <future>

#include "runtime/base/tuning.hpp"
#include "runtime/memory/mirror.hpp"

namespace basalt::core {
namespace {

// Neighbours among one rank's rows, or columns, of a region.
struct Run {
  Index first;
  Index count;
};

// One process's entries among [first, first + size), by their owner in the other layout.
std::vector<std::vector<Run>> runs_of(const Axis& own, Index process, const Axis& other,
                                      Index first, Index size) {
  std::vector<std::vector<Run>> runs(other.ranks);
  Index local = 0;
  for (Index i = first, count = 0; i < first + size; i += count) {
    count = std::min({first + size - i, own.left_with_owner(i), other.left_with_owner(i)});
    if (own.owner(i) != process) continue;
    std::vector<Run>& list = runs[other.owner(i)];
    if (list.empty() || list.back().first + list.back().count != local) list.push_back({local, 0});
    list.back().count += count;
    local += count;
  }
  return runs;
}

// One rank's entries of a region, in the order of the ranks that have them in the other layout.
class Part {
 public:
  Part(const View& region, const Layout& own, const Layout& other, Index rank)
      : size_(region.source.element_size),
        rows_(runs_of(own.rows, own.place_of(rank).row, other.rows, region.row, region.rows)),
        cols_(runs_of(own.cols, own.place_of(rank).col, other.cols, region.col, region.cols)) {}

  [[nodiscard]] std::vector<int> bytes_by_rank() const {
    std::vector<int> bytes;
    for (const auto& cols : cols_) {
      for (const auto& rows : rows_)
        bytes.push_back(static_cast<int>(total(rows) * total(cols) * size_));
    }
    return bytes;
  }

  void copy(const View& entries, std::byte* buffer, bool packs) const {
    for (const auto& cols : cols_) {
      std::vector<std::byte*> next;
      for (const auto& rows : rows_)
        next.push_back(std::exchange(buffer, buffer + total(rows) * total(cols) * size_));
      for (const Run& run : cols) {
        for (Index j = run.first; j < run.first + run.count; ++j)
          copy_column(data(entries.column_range(j)), next, packs);
      }
    }
  }

 private:
  static Index total(const std::vector<Run>& runs) {
    Index sum = 0;
    for (const Run& run : runs) sum += run.count;
    return sum;
  }

  void copy_column(std::byte* column, std::vector<std::byte*>& next, bool packs) const {
    for (std::size_t peer = 0; peer < rows_.size(); ++peer) {
      for (const Run& run : rows_[peer]) {
        std::byte* entries = column + run.first * size_;
        std::memcpy(packs ? next[peer] : entries, packs ? entries : next[peer], run.count * size_);
        next[peer] += run.count * size_;
      }
    }
  }

  Index size_;
  std::vector<std::vector<Run>> rows_;
  std::vector<std::vector<Run>> cols_;
};

// The entries after which both layouts have given each process equally many; 0 if they never do.
Index common_round(const Axis& blocks, const Axis& tiles) {
  if (blocks.ranks != tiles.ranks) return 0;
  if (tiles.ranks == 1) return 1;
  return tiles.block % blocks.block == 0 ? tiles.block * tiles.ranks : 0;
}

}  // namespace

bool Axis::agrees_with(const Axis& other, Index size) const {
  const auto is_on_first = [&](const Axis& x) { return x.ranks == 1 || x.shift + size <= x.block; };
  return ranks == other.ranks && ((block == other.block && shift == other.shift) ||
                                  (is_on_first(*this) && is_on_first(other)));
}

// Memory of the array's kind, for the rank's tiles from (top, left) to (rows, cols).
Strided DealtMatrix::allocate(Index top, Index left, Index rows, Index cols) {
  const Index size = shape_.source.element_size;
  const Index ld = round_up(std::max<Index>(rows - top, 1), 16 / size);
  const Index bytes = ld * (cols - left) * size;
  const Device device = own.on_gpu() ? own.location.device : Device{BackendKind::cuda};
  margins_.push_back(own.is_pageable() ? pageable_block(bytes) : pooled_block(device, bytes));
  return Strided{margins_.back().get(), 0, ld, size}.from(-top, -left);
}

void DealtMatrix::prepare(const Layout& tiles, Band band, bool is_written, Index cores) {
  if (layout_.rows.agrees_with(tiles.rows, shape_.rows) &&
      layout_.cols.agrees_with(tiles.cols, shape_.cols))
    return;
  tiles_ = tiles;
  band_ = band;
  is_written_ = is_written;

  const TileIndex round{common_round(layout_.rows, tiles.rows),
                        common_round(layout_.cols, tiles.cols)};
  const bool fits = is_written && round.row > 0 && round.col > 0;
  const TileIndex unit = fits ? round : TileIndex{1, 1};
  in_place_ = fits ? TileIndex{shape_.rows / unit.row * unit.row, shape_.cols / unit.col * unit.col}
                   : TileIndex{0, 0};
  const Index entries = tuning::exchange_bytes / shape_.source.element_size * comm_.size();
  chunk_.col = round_up(std::min(shape_.cols, tiles.cols.block * tiles.cols.ranks), unit.col);
  chunk_.row = round_up(std::clamp<Index>(entries / chunk_.col, 1, shape_.rows), unit.row);

  const auto [row, col] = tiles.place_of(comm_.rank());
  rows_in_place = tiles.rows.before(in_place_.row, row);
  cols_in_place = tiles.cols.before(in_place_.col, col);
  const Index rows = tiles.rows.before(shape_.rows, row);
  below = allocate(rows_in_place, 0, rows, cols_in_place);
  right = allocate(0, cols_in_place, rows, tiles.cols.before(shape_.cols, col));

  const auto most = [](const Axis& axis, Index size) {
    return std::min(size, ceil_div(size, axis.block * axis.ranks) * axis.block);
  };
  Index largest = 0;
  for (const Layout& each : {layout_, tiles})
    largest = std::max(largest, most(each.rows, chunk_.row) * most(each.cols, chunk_.col));
  // With several cores, some regions are packed and others unpacked while one is exchanged.
  const bool overlaps = cores > 1 && !own.on_gpu() && chunk_.row * chunk_.col >= entries / 2;
  buffers_.resize(overlaps ? 2 * std::min<Index>(cores, 4) : 1);
  for (auto& pair : buffers_) {
    for (Block& buffer : pair) buffer = mapped_block(largest * shape_.source.element_size);
  }
}

void DealtMatrix::move_into_tiles() {
  if (!tiles_) return;
  is_moved_ = true;
  move(true);
}

void DealtMatrix::move_back() {
  if (std::exchange(is_moved_, false) && is_written_) move(false);
  static_cast<LocalTiles&>(*this) = {own};
  tiles_.reset();
  margins_.clear();
  buffers_.clear();
}

std::vector<View> DealtMatrix::regions() const {
  std::vector<View> list;
  const auto [rows, cols] = in_place_;
  for (const View& area : {shape_.block(0, 0, rows, cols), shape_.block(rows, 0, unbounded, cols),
                           shape_.column_range(cols)}) {
    for (Index left = 0; left < area.cols; left += chunk_.col) {
      for (Index top = 0; top < area.rows; top += chunk_.row) {
        const View region = area.block(top, left, chunk_.row, chunk_.col);
        if (band_.from(region.row, region.col).touches(region.rows, region.cols))
          list.push_back(region);
      }
    }
  }
  return list;
}

Array DealtMatrix::entries_of(const View& region, bool in_tiles) const {
  const Layout& layout = in_tiles ? *tiles_ : layout_;
  const auto [row, col] = layout.place_of(comm_.rank());
  const Index top = layout.rows.before(region.row, row);
  const Index left = layout.cols.before(region.col, col);
  return {{in_tiles ? around(top, left) : own.view.source, top, left,
           layout.rows.before(region.row + region.rows, row) - top,
           layout.cols.before(region.col + region.cols, col) - left},
          own.location};
}

// A rank whose GPU fails goes on exchanging, for the sake of the others.
void DealtMatrix::move(bool into_tiles) {
  const std::vector<View> all = regions();
  const Index slots = std::ssize(buffers_);
  const auto part = [&](Index k, bool is_sent) {
    return is_sent == into_tiles ? Part(all[k], layout_, *tiles_, comm_.rank())
                                 : Part(all[k], *tiles_, layout_, comm_.rank());
  };
  const auto buffer = [&](Index k, bool is_sent) {
    return static_cast<std::byte*>(buffers_[k % slots].at(is_sent ? 0 : 1).get());
  };
  const auto copy = [&](Index k, bool packs) {
    if (k < 0 || k >= std::ssize(all)) return;
    const MatrixMirror mirror(entries_of(all[k], into_tiles != packs), host,
                              packs ? Access::read : Access::write);
    part(k, packs).copy(mirror.view(), buffer(k, packs), packs);
    mirror.write_back();
  };

  // Each job empties a pair of buffers and fills it again. If no thread can be had, it runs here.
  const auto policy =
      slots > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred;
  std::deque<std::future<void>> jobs;
  std::optional<Error> failure;
  for (Index k = -slots; k < std::ssize(all) + slots; ++k) {
    try {
      if (k >= 0) jobs.front().get();
    } catch (...) {
      failure = current_error();
    }
    if (k >= 0) jobs.pop_front();
    if (k >= std::ssize(all)) continue;
    if (k >= 0) {
      comm_.exchange(buffer(k, true), part(k, true).bytes_by_rank(), buffer(k, false),
                     part(k, false).bytes_by_rank());
    }
    jobs.push_back(std::async(policy, [&, k] {
      copy(k, false);
      copy(k + slots, true);
    }));
  }
  comm_.together([&] {
    if (failure) throw Error(*failure);
  });
}

}  // namespace basalt::core
