// Kept factors, a few columns at a time, on their way between their store and the host.
#pragma once

#include "drivers/control/call.hpp"
#include "runtime/memory/column_store.hpp"

namespace basalt::core {

// Memory for factors, where a factorization with the call's settings would keep them.
ColumnStore place_factors(Call& call, Precision precision, Index order);

// Its buffer is column-major, however the store lies.
class Strip {
 public:
  Strip(const ColumnStore& store, Precision precision, bool is_lower);

  // Moves to the next columns, or at first to the first. Returns false after the last.
  bool advance();
  [[nodiscard]] Index bytes() const { return bytes_in(stored_.view); }

  void fetch();
  // The store must be column-major.
  void send() const;

  // Calls visit(entries, bytes) for the buffer's columns, each from its diagonal if it is a
  // triangle's.
  template <class Visit>
  void for_each_run(Visit visit) const {
    const View all = buffer();
    if (!is_lower_) return visit(data(all), bytes_in(all));
    for (Index j = 0; j < all.cols; ++j)
      visit(data(all.block(j, j)), bytes_in(all.block(j, j, unbounded, 1)));
  }

 private:
  [[nodiscard]] View buffer() const;

  const ColumnStore& store_;
  Precision precision_;
  bool is_lower_;
  Index order_;
  Index width_;
  Index next_ = 0;
  Array stored_;
  Location location_;
  Block memory_;
  Block as_stored_;  // for a store that is transposed or conjugated
};

}  // namespace basalt::core
