#include "array.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>

namespace basalt::unit {
namespace {

template <class Bits>
void fill_with_signalling_nans(std::vector<std::byte>& bytes, Bits exponent) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Bits)) {
    const Bits bits = exponent | static_cast<Bits>(1 + at % 0x3fffff);
    std::memcpy(&bytes[at], &bits, sizeof bits);
  }
}

std::vector<std::byte> sentinels(Precision precision, Index count) {
  std::vector<std::byte> bytes(count * element_size(precision));
  if (is_single(precision)) {
    fill_with_signalling_nans(bytes, std::uint32_t{0xff} << 23);
  } else {
    fill_with_signalling_nans(bytes, std::uint64_t{0x7ff} << 52);
  }
  return bytes;
}

bool by_rows(const Storage& storage) { return storage.layout == BASALT_ROW_MAJOR; }

}  // namespace

template <class Visit>
void Array::for_each_entry(const Visit& visit) const {
  const char uplo = upper_case(storage_.uplo);
  const Index skipped = upper_case(storage_.diag) == 'U' ? 1 : 0;
  const Index size = element_size(storage_.precision);
  for (Index member = 0; member < count_; ++member) {
    const Index start = storage_.padding + member * batch_stride_;
    for (Index j = 0; j < columns_; ++j) {
      const Index end = uplo == 'U' ? j + 1 - skipped : rows_;
      for (Index i = uplo == 'L' ? j + skipped : 0; i < end; ++i) {
        visit(member, i, j, size * (start + (by_rows(storage_) ? i * ld_ + j : i + j * ld_)));
      }
    }
  }
}

Array::Array(const Storage& storage, const Matrix& a) : Array(storage, &a, 1) {}

Array::Array(const Storage& storage, const std::vector<Matrix>& batch)
    : Array(storage, batch.data(), std::ssize(batch)) {}

Array::Array(const Storage& storage, const Matrix* matrices, Index count)
    : storage_(storage),
      count_(count),
      rows_(matrices->rows()),
      columns_(matrices->columns()),
      ld_(std::max<Index>(1, (by_rows(storage) ? columns_ : rows_) + storage.padding)),
      batch_stride_(ld_ * (by_rows(storage) ? rows_ : columns_) + storage.padding),
      original_(sentinels(storage.precision, storage.padding + count * batch_stride_)),
      buffer_(storage.memory, std::ssize(original_)) {
  support::with_precision(storage.precision, [&]<class T>(T) {
    for_each_entry([&](Index member, Index i, Index j, Index offset) {
      const T value = narrowed<T>(matrices[member](i, j));
      std::memcpy(&original_[offset], &value, sizeof value);
    });
  });
  buffer_.upload(original_.data());
}

AnyPointer Array::data() const {
  return {buffer_.data() + storage_.padding * element_size(storage_.precision)};
}

basalt_matrix Array::described() const {
  return {data().address, rows_, columns_, ld_, storage_.precision, storage_.layout};
}

Matrix Array::read() const { return std::move(read_batch().front()); }

std::vector<Matrix> Array::read_batch() const {
  std::vector<Matrix> batch;
  for (Index member = 0; member < count_; ++member) batch.emplace_back(rows_, columns_);
  std::vector<std::byte> bytes = buffer_.download();
  support::with_precision(storage_.precision, [&]<class T>(T value) {
    for_each_entry([&](Index member, Index i, Index j, Index offset) {
      std::memcpy(&value, &bytes[offset], sizeof value);
      batch[member](i, j) = value;
      std::memcpy(&bytes[offset], &original_[offset], sizeof value);
    });
  });
  const auto changed = std::mismatch(bytes.begin(), bytes.end(), original_.begin()).first;
  if (changed != bytes.end()) {
    const Index element =
        (changed - bytes.begin()) / element_size(storage_.precision) - storage_.padding;
    throw std::runtime_error("element " + std::to_string(element) + " was written, outside the " +
                             std::to_string(rows_) + " x " + std::to_string(columns_) +
                             " matrix or its triangle; ld is " + std::to_string(ld_));
  }
  return batch;
}

bool Array::untouched() const { return buffer_.download() == original_; }

}  // namespace basalt::unit
