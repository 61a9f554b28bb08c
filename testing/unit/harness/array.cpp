#include "array.hpp"

#include <sys/mman.h>
#include <unistd.h>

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

std::shared_ptr<std::byte> allocate_fenced(Memory memory, std::size_t bytes, std::size_t fence) {
  if (memory != Memory::pageable) {
    return std::static_pointer_cast<std::byte>(support::allocate(memory, bytes));
  }
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const auto whole_pages = [page](std::size_t size) { return (size + page - 1) / page * page; };
  const std::shared_ptr<void> pages =
      support::allocate(memory, whole_pages(bytes) + whole_pages(fence));
  std::byte* end = static_cast<std::byte*>(pages.get()) + whole_pages(bytes);
  if (mprotect(end, whole_pages(fence), PROT_NONE) != 0) throw std::bad_alloc();
  return {pages, end - bytes};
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
      batch_stride_(ld_ * (by_rows(storage) ? rows_ : columns_) + storage.padding + storage.gap),
      original_(sentinels(storage.precision, storage.padding + count * batch_stride_)),
      bytes_(allocate_fenced(storage.memory, original_.size(), ld_ * sizeof(Scalar))) {
  support::with_precision(storage.precision, [&]<class T>(T) {
    for_each_entry([&](Index member, Index i, Index j, Index offset) {
      const T value = narrowed<T>(matrices[member](i, j));
      std::memcpy(&original_[offset], &value, sizeof value);
    });
  });
  support::copy_bytes(storage.memory, bytes_.get(), original_.data(), original_.size());
}

AnyPointer Array::data() const {
  return {bytes_.get() + storage_.padding * element_size(storage_.precision)};
}

basalt_matrix Array::described() const {
  return {data().address, rows_, columns_, ld_, storage_.precision, storage_.layout};
}

Matrix Array::read() const { return std::move(read_batch().front()); }

std::vector<Matrix> Array::read_batch() const {
  std::vector<Matrix> batch;
  for (Index member = 0; member < count_; ++member) batch.emplace_back(rows_, columns_);
  std::vector<std::byte> bytes = download();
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

std::vector<std::byte> Array::download() const {
  std::vector<std::byte> bytes(original_.size());
  support::copy_bytes(storage_.memory, bytes.data(), bytes_.get(), bytes.size());
  return bytes;
}

bool Array::untouched() const { return download() == original_; }

}  // namespace basalt::unit
