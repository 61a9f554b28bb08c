#include "runtime/excursion.hpp"

namespace basalt::core {
namespace {

// cuBLAS's fast kernels need columns aligned to 16 bytes.
Index padded_rows(const View& stored) {
  return round_up(stored.rows, 16 / stored.source.element_size);
}

Block block_for(const View& like, int place) {
  const View stored = like.stored();
  return pooled_block(place, padded_rows(stored) * stored.cols * like.source.element_size);
}

View packed_in(const Block& memory, const View& like) {
  const View stored = like.stored();
  return like.on(Strided::containing(memory.get(), stored.row, stored.col, padded_rows(stored),
                                     like.source.element_size));
}

}  // namespace

bool Excursion::pins(const View& view) {
  const View stored = view.stored();
  return stored.source.ld == stored.rows &&
         stored.rows * stored.cols * view.source.element_size >= Index{1} << 20;
}

Excursion::Excursion(const Array& array, Band band, int place, bool is_result)
    : home_(array.view.stored()),
      band_(array.view.transposed ? band.transpose() : band),
      is_result_(is_result),
      memory_(block_for(home_, place)),
      copy_(packed_in(memory_, array.view)) {
  const bool is_pageable = array.location.memory == Memory::pageable;
  if (is_pageable && pins(home_)) pins_ = std::make_unique<TemporaryPins>(std::vector{home_});
  const bool is_buffered = is_pageable && !pins_;
  // Only a core can leave the other triangle alone.
  if (is_buffered || !band_.covers(home_.rows, home_.cols)) buffer_ = block_for(home_, host);
  if (is_buffered) copy_on_host(home_, packed_in(buffer_, home_), band_);
  copy_and_wait(is_buffered ? packed_in(buffer_, home_) : home_, copy_.stored());
}

void Excursion::go_home() const {
  if (!is_result_) return;
  copy_and_wait(copy_.stored(), buffer_ ? packed_in(buffer_, home_) : home_);
  if (buffer_) copy_on_host(packed_in(buffer_, home_), home_, band_);
}

}  // namespace basalt::core
