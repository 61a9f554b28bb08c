#include "runtime/array.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/bulk_copy.hpp"
#include "runtime/sync.hpp"

namespace basalt::core {
namespace {

using Range = TemporaryPins::Range;

Range extent(const View& view) {
  return {data(view), data(view.block(view.rows - 1, view.cols - 1)) + view.source.element_size};
}

struct Claims {
  Mutex mutex;
  Condition released;
  std::vector<Range> ranges;

  [[nodiscard]] bool overlap(const Range& range) const {
    return std::any_of(ranges.begin(), ranges.end(), [&](const Range& other) {
      return range.first < other.second && other.first < range.second;
    });
  }
};

}  // namespace

Array locate(const View& view, Index tail) {
  if (view.empty()) return {view};
  const Location location = accelerator::locate(data(view));
  if (location.memory != Memory::pinned) return {view, location};

  // Memory that another call has pinned may be unpinned at any moment.
  Range range = extent(view);
  range.second += tail;
  auto& claims = immortal<Claims>();
  const Lock lock(claims.mutex);
  const auto is_pinned = [](const void* byte) {
    return accelerator::locate(byte).memory == Memory::pinned;
  };
  const bool stays_pinned =
      !claims.overlap(range) && is_pinned(range.first) && is_pinned(range.second - 1);
  return {view, stays_pinned ? location : Location{}};
}

ByteRows byte_rows(const View& view) {
  return {data(view), view.source.ld * view.source.element_size};
}

void copy_on_host(const View& from, const View& to, Band band) {
  const View source = from.stored();
  const View target = to.stored();
  const Index size = source.source.element_size;
  const bool is_large = source.rows * source.cols * size >= Index{2} << 20;
  for (Index j = 0; j < source.cols; ++j) {
    const Index top = band.first_row(j);
    const Index count = band.end_row(j, source.rows) - top;
    if (count <= 0) continue;
    std::byte* destination = data(target.block(top, j));
    const std::byte* column = data(source.block(top, j));
    if (is_large) {
      copy_past_caches(destination, column, count * size, source.source.ld * size);
    } else {
      std::memcpy(destination, column, count * size);
    }
  }
}

void copy_and_wait(const View& from, const View& to) {
  accelerator::copy_and_wait(byte_rows(to), byte_rows(from), from.rows * from.source.element_size,
                             from.cols);
}

void copy_array(const Array& from, const Array& to, Band band) {
  if (from.view.empty() || data(from.view) == data(to.view)) return;
  if (!from.on_gpu() && !to.on_gpu())
    return copy_on_host(from.view, to.view, from.view.transposed ? band.transpose() : band);
  const accelerator::UseGpu use(to.on_gpu() ? to.location.gpu : from.location.gpu);
  copy_and_wait(from.view.stored(), to.view.stored());
}

std::vector<std::byte> read_diagonal(const Array& array) {
  const View from = diagonal(array.view);
  const Index size = from.source.element_size;
  std::vector<std::byte> entries(from.cols * size);
  const View to = from.on(Strided::containing(entries.data(), 0, 0, 1, size));
  if (array.on_gpu()) {
    const accelerator::UseGpu use(array.location.gpu);
    copy_and_wait(from, to);
  } else {
    copy_on_host(from, to);
  }
  return entries;
}

TemporaryPins::TemporaryPins(const std::vector<View>& views) {
  std::vector<Range> ranges;
  ranges.reserve(views.size());
  for (const View& view : views) ranges.push_back(extent(view));
  std::sort(ranges.begin(), ranges.end());
  // A and B may interleave, and CUDA cannot copy across the edge of a pinned range.
  for (const Range& range : ranges) {
    if (claimed_.empty() || range.first >= claimed_.back().second) claimed_.push_back(range);
    claimed_.back().second = std::max(claimed_.back().second, range.second);
  }
  pinned_.reserve(claimed_.size());
  {
    auto& claims = immortal<Claims>();
    Lock lock(claims.mutex);
    claims.released.wait(lock, [&] {
      return std::none_of(claimed_.begin(), claimed_.end(),
                          [&](const Range& range) { return claims.overlap(range); });
    });
    claims.ranges.insert(claims.ranges.end(), claimed_.begin(), claimed_.end());
  }
  // Pinning brings in every page of a range, also those between the columns of a sparse mapping.
  constexpr Index most_padding = 16;
  Index used = 0;
  for (const View& view : views) used += view.rows * view.cols * view.source.element_size;
  for (const auto& [first, end] : claimed_) {
    if ((end - first) / most_padding > used) continue;
    if (accelerator::pin(first, end - first)) pinned_.push_back(first);
  }
}

TemporaryPins::~TemporaryPins() {
  for (std::byte* first : pinned_) accelerator::unpin(first);
  auto& claims = immortal<Claims>();
  const Lock lock(claims.mutex);
  for (const Range& range : claimed_) std::erase(claims.ranges, range);
  claims.released.notify_all();
}

}  // namespace basalt::core
