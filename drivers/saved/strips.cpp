#include "drivers/saved/strips.hpp"

#include <cstring>

#include "algorithms/algorithms.hpp"
#include "drivers/exec/executor.hpp"

namespace basalt::core {

ColumnStore place_factors(Call& call, Precision precision, Index order) {
  // A call of its own, with no task, so that the caller's progress function hears nothing of it.
  const Options options{call.settings()};
  Call placing("", &options, nullptr);
  const DenseMatrix shape{precision, packed(nullptr, order, order, size_of(precision))};
  placing.begin(shape.view, 0, shape.flops(lu_traits));
  Argument matrix(Array{shape.view});
  matrix.is_new = true;
  const auto executor = make_executor(placing, {precision, lu_traits, {matrix}});
  executor->finish();
  call.choices() = placing.choices();
  return executor->store_of(0);
}

Strip::Strip(const ColumnStore& store, Precision precision, bool is_lower)
    : store_(store), precision_(precision), is_lower_(is_lower), stored_(store.around_column(0)) {
  order_ = stored_.view.rows;
  const Index column_bytes = order_ * size_of(precision);
  width_ = std::clamp<Index>(tuning::strip_bytes / column_bytes, 1, order_);
  const auto allocate = [&] {
    const Index bytes = width_ * column_bytes;
    return stored_.on_gpu() ? pooled_block(stored_.location.device.pinned_host(), bytes)
                            : pageable_block(bytes);
  };
  location_.memory = stored_.on_gpu() ? Memory::pinned : Memory::pageable;
  memory_ = allocate();
  // What lies above the diagonal in a strip is sent along, and must be harmless.
  std::memset(memory_.get(), 0, width_ * column_bytes);
  if (stored_.view.transposed || stored_.view.conjugated) as_stored_ = allocate();
}

bool Strip::advance() {
  if (next_ == order_) return false;
  stored_ = store_.around_column(next_);
  const Index width = std::min(width_, store_.nb() - next_ % store_.nb());
  stored_.view = stored_.view.block(is_lower_ ? next_ : 0, next_, unbounded, width);
  next_ += stored_.view.cols;
  return true;
}

View Strip::buffer() const {
  return packed(memory_.get(), stored_.view.rows, stored_.view.cols, size_of(precision_));
}

void Strip::fetch() {
  const View& view = stored_.view;
  const View copy =
      laid_out_in((as_stored_ ? as_stored_ : memory_).get(), view, view.stored().rows);
  store_.copy_out(view, {copy, location_});
  if (!as_stored_) return;
  with_scalar(precision_, [&]<class T>(T /*zero*/) {
    const T* from = data<T>(copy);
    T* to = data<T>(buffer());
    constexpr Index height = 16;  // so that both ends stay in the cache
    for (Index top = 0; top < view.rows; top += height) {
      for (Index j = 0; j < view.cols; ++j) {
        for (Index i = top; i < std::min(top + height, view.rows); ++i) {
          const T entry = from[i * row_step(copy) + j * column_step(copy)];
          to[i + j * view.rows] = view.conjugated ? conjugate(entry) : entry;
        }
      }
    }
  });
}

void Strip::send() const { store_.copy_in({buffer(), location_}, stored_.view); }

}  // namespace basalt::core
