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

// Only the pages that are touched take memory.
std::shared_ptr<std::byte> allocate_sparse(Memory memory, std::size_t bytes) {
  if (memory != Memory::pageable) return allocate_fenced(memory, bytes, 0);
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, bytes, MADV_NOHUGEPAGE);
  return {static_cast<std::byte*>(pages), [bytes](void* first) { munmap(first, bytes); }};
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

template <class Visit>
void Array::for_each_run(const Visit& visit) const {
  const Index count = spacing_ > 0 ? runs() : 1;
  const Index bytes = std::ssize(original_) / count;
  for (Index run = 0; run < count; ++run) {
    visit(bytes_.get() + run * spacing_ * element_size(storage_.precision), run * bytes, bytes);
  }
}

Index Array::runs() const { return count_ > 1 ? count_ : by_rows(storage_) ? rows_ : columns_; }

Index Array::choose_spacing() const {
  constexpr Index largest_ld = (Index{1} << 31) - 4097;
  if (storage_.reach == 0 || runs() < 2) return 0;
  const Index spacing = storage_.reach / (runs() - 1) + 1;
  return count_ > 1 ? spacing : std::min(spacing, largest_ld);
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
      spacing_(choose_spacing()),
      original_(sentinels(storage.precision, storage.padding + count * batch_stride_)),
      bytes_(spacing_ > 0
                 ? allocate_sparse(
                       storage.memory,
                       (runs() - 1) * spacing_ * element_size(storage.precision) + original_.size())
                 : allocate_fenced(storage.memory, original_.size(), ld_ * sizeof(Scalar))) {
  support::with_precision(storage.precision, [&]<class T>(T) {
    for_each_entry([&](Index member, Index i, Index j, Index offset) {
      const T value = narrowed<T>(matrices[member](i, j));
      std::memcpy(&original_[offset], &value, sizeof value);
    });
  });
  for_each_run([&](std::byte* address, Index offset, Index bytes) {
    support::copy_bytes(storage.memory, address, original_.data() + offset, bytes);
  });
}

AnyPointer Array::data() const {
  return {bytes_.get() + storage_.padding * element_size(storage_.precision)};
}

basalt_matrix Array::described() const {
  return {data().address, rows_, columns_, ld(), storage_.precision, storage_.layout};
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
  for_each_run([&](const std::byte* address, Index offset, Index count) {
    support::copy_bytes(storage_.memory, bytes.data() + offset, address, count);
  });
  return bytes;
}

bool Array::untouched() const { return download() == original_; }

}  // namespace basalt::unit
