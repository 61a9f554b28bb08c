#include "outputs.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <new>

namespace basalt::lapack {
namespace {

bool is_sound(const Output& matrix) {
  if (matrix.rows == 0 || matrix.columns == 0) return true;
  return matrix.data != nullptr && matrix.rows > 0 && matrix.columns > 0 &&
         matrix.ld >= matrix.rows;
}

template <class Real>
void write_nan(std::byte* entries, Index bytes) {
  std::fill_n(reinterpret_cast<Real*>(entries), bytes / sizeof(Real),
              std::numeric_limits<Real>::quiet_NaN());
}

// Magnitudes sort as their bits do, and a loop over integers vectorises.
template <class Real, class Bits>
double largest_of(const std::byte* entries, Index bytes) {
  Bits most = 0;
  for (Index at = 0; at < bytes; at += sizeof most) {
    Bits bits = 0;
    std::memcpy(&bits, entries + at, sizeof bits);
    most = std::max<Bits>(most, bits & std::numeric_limits<Bits>::max());
  }
  return std::bit_cast<Real>(most);
}

}  // namespace

Outputs::Outputs(char precision, const Output& a, const Output& b)
    : is_single_(precision == 's' || precision == 'c'),
      entry_bytes_((is_single_ ? 4 : 8) * (precision == 'c' || precision == 'z' ? 2L : 1L)),
      matrices_{a, b} {}

// Calls visit(entries, bytes). The other triangle may be in use elsewhere, so it is left out.
template <class Visit>
void Outputs::for_each_column(Visit visit) const {
  for (const Output& matrix : matrices_) {
    if (matrix.rows == 0) continue;
    auto* data = static_cast<std::byte*>(matrix.data);
    const bool is_lower = matrix.part == 'L' || matrix.part == 'l';
    const bool is_upper = matrix.part == 'U' || matrix.part == 'u';
    for (Index j = 0; j < matrix.columns; ++j) {
      const Index first = is_lower ? j : 0;
      const Index end = is_upper ? j + 1 : matrix.rows;
      visit(data + (first + j * matrix.ld) * entry_bytes_, (end - first) * entry_bytes_);
    }
  }
}

Index Outputs::extent() const {
  return std::max(
      {matrices_[0].rows, matrices_[0].columns, matrices_[1].rows, matrices_[1].columns});
}

bool Outputs::save() {
  // In floating point, since the sizes have not been checked yet.
  double size = 0;
  for (const Output& matrix : matrices_) {
    if (!is_sound(matrix)) return true;
    size += static_cast<double>(matrix.rows) * static_cast<double>(matrix.columns) *
            static_cast<double>(entry_bytes_);
  }
  if (size < 0x1p60) copy_.reset(new (std::nothrow) std::byte[static_cast<std::size_t>(size)]);
  if (!copy_) return false;
  for_each_column([next = copy_.get()](const std::byte* entries, Index bytes) mutable {
    std::memcpy(next, entries, bytes);
    next += bytes;
  });
  return true;
}

bool Outputs::restore() const {
  if (!copy_) return false;
  for_each_column([next = copy_.get()](std::byte* entries, Index bytes) mutable {
    std::memcpy(entries, next, bytes);
    next += bytes;
  });
  return true;
}

double Outputs::largest() const {
  double most = 0;
  for_each_column([&](const std::byte* entries, Index bytes) {
    most = std::max(most, is_single_ ? largest_of<float, std::int32_t>(entries, bytes)
                                     : largest_of<double, std::int64_t>(entries, bytes));
  });
  return most;
}

void Outputs::fill_with_nan() const {
  if (!is_sound(matrices_[0]) || !is_sound(matrices_[1])) return;
  for_each_column(is_single_ ? write_nan<float> : write_nan<double>);
}

}  // namespace basalt::lapack
