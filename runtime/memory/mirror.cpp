#include "runtime/memory/mirror.hpp"

#include "runtime/base/tuning.hpp"
#include "runtime/memory/copy.hpp"

namespace basalt::core {
namespace {

Array allocate_like(const View& like, Device device, Device gpu, Block& memory) {
  // cuBLAS's fast kernels need columns aligned to 16 bytes.
  const Index size = like.source.element_size;
  const Index ld = round_up(like.stored().rows, 16 / size);
  memory =
      pooled_block(device.is_gpu() ? device : gpu.pinned_host(), ld * like.stored().cols * size);
  return {laid_out_in(memory.get(), like, ld),
          {device.is_gpu() ? Memory::device : Memory::pinned, device}};
}

// Calls visit(part, whether all of it is in the band) for rectangles that cover the band. They
// count from the view's own corner.
template <class Visit>
void for_each_rectangle(const View& view, Band band, Visit visit) {
  const View all{view.source, 0, 0, view.rows, view.cols};
  if (band.covers(all.rows, all.cols)) return visit(all, true);
  for (Index left = 0; left < all.cols; left += tuning::triangle_strip) {
    const View strip = all.column_range(left, tuning::triangle_strip);
    const Index last = left + strip.cols - 1;
    const Index top = std::min(band.first_row(last), all.rows);
    const Index bottom = std::max(band.end_row(left, all.rows), top);
    const auto rows = [&](Index first, Index end, bool is_inside) {
      if (end > first) visit(strip.row_range(first, end - first), is_inside);
    };
    rows(band.first_row(left), top, false);
    rows(top, bottom, true);
    rows(bottom, band.end_row(last, all.rows), false);
  }
}

Array part_of(const Array& array, const View& part) {
  return {array.view.block(part.row, part.col, part.rows, part.cols), array.location};
}

}  // namespace

bool MatrixMirror::pins(const View& view) {
  return view.source.ld == view.stored().rows && bytes_in(view) >= tuning::least_pinned_bytes;
}

MatrixMirror::MatrixMirror(const Array& array, Device device, Access access, Band band,
                           const std::optional<Source>& source)
    : view_(array.view) {
  if (source && source->function != nullptr) {
    source->function->fill(view_.stored(), host, nullptr);
  } else if (source) {
    copy_array(source->array, array, source->band);
  }
  if (array.location.device == device || view_.empty()) return;
  const Device gpu = device.is_gpu() ? device : array.location.device;
  const CurrentDevice current(gpu);
  copy_ = std::make_unique<Copy>();
  Copy& copy = *copy_;
  copy.home = array;
  copy.access = access;
  copy.band = band;
  copy.mirror = allocate_like(view_, device, gpu, copy.memory);
  if (array.is_pageable() && pins(view_)) copy.pins.emplace(gpu, std::vector{view_});
  const bool bounces = array.is_pageable() && !copy.pins;
  copy.is_whole = bounces || bytes_in(view_) <= tuning::most_buffered_bytes;
  // Only a core can leave the other triangle alone.
  if (bounces || (access != Access::read && !band.covers(view_.rows, view_.cols)))
    copy.bounce = allocate_like(view_, host, gpu, copy.bounce_memory);
  if (access == Access::write) return;
  if (bounces) copy_array(array, copy.bounce, band);
  const Array& from = bounces ? copy.bounce : array;
  for_each_rectangle(view_, copy.is_whole ? Band{} : band,
                     [&](const View& part, bool /*is_inside*/) {
                       copy_array(part_of(from, part), part_of(copy.mirror, part));
                     });
}

void MatrixMirror::write_back() const {
  if (!copy_ || copy_->access == Access::read) return;
  const Copy& copy = *copy_;
  const auto write = [&](const View& part, bool is_direct) {
    copy_array(part_of(copy.mirror, part), part_of(is_direct ? copy.home : copy.bounce, part));
    if (is_direct) return;
    copy_array(part_of(copy.bounce, part), part_of(copy.home, part),
               copy.band.from(part.row, part.col));
  };
  if (copy.is_whole) return write({{}, 0, 0, view_.rows, view_.cols}, !copy.bounce_memory);
  for_each_rectangle(view_, copy.band, write);
}

}  // namespace basalt::core
