// Matrices as a caller holds them: in one precision and one kind of memory, among sentinels.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "matrices.hpp"
#include "testing/support/buffer.hpp"

namespace basalt::unit {

using support::Memory;

struct Storage {
  Precision precision = BASALT_DOUBLE;
  Memory memory = Memory::pageable;
  // Sentinels after each column (or row), and before and after each matrix.
  Index padding = 0;
  // More of them between the matrices of a batch.
  Index gap = 0;
  basalt_layout layout = BASALT_COLUMN_MAJOR;
  // 'L' or 'U' keeps that triangle alone, and diag 'U' drops its diagonal. Sentinels take the rest.
  char uplo = 'G';
  char diag = 'N';
};

// Converts to whichever pointer type a routine takes.
struct AnyPointer {
  void* address = nullptr;

  template <class T>
  operator T*() const {
    return static_cast<T*>(address);
  }
};

// Each sentinel is a different signalling NaN. It spoils any result that uses it, and any
// arithmetic on it, or move of it, changes its place's bits. Pageable memory ends at
// pages that cannot be read.
class Array {
 public:
  Array(const Storage& storage, const Matrix& a);
  // A batch of matrices of one shape.
  Array(const Storage& storage, const std::vector<Matrix>& batch);

  [[nodiscard]] AnyPointer data() const;
  [[nodiscard]] Index ld() const { return ld_; }
  [[nodiscard]] Index batch_stride() const { return batch_stride_; }
  [[nodiscard]] basalt_matrix described() const;

  // What the array holds now, with zeros for sentinels. Throws if a sentinel has changed.
  [[nodiscard]] Matrix read() const;
  [[nodiscard]] std::vector<Matrix> read_batch() const;

  // Whether every bit is as it was at first.
  [[nodiscard]] bool untouched() const;

 private:
  Array(const Storage& storage, const Matrix* matrices, Index count);

  // Calls visit(member, row, column, byte offset) for each entry that is no sentinel.
  template <class Visit>
  void for_each_entry(const Visit& visit) const;

  [[nodiscard]] std::vector<std::byte> download() const;

  Storage storage_;
  Index count_;
  Index rows_;
  Index columns_;
  Index ld_;
  Index batch_stride_;
  std::vector<std::byte> original_;
  std::shared_ptr<std::byte> bytes_;
};

}  // namespace basalt::unit
