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
  // If not 0, the last column (or the last matrix of a batch) starts at least this many elements
  // after the first, as far as a leading dimension allows. No padding or gap may be asked for.
  Index reach = 0;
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
  [[nodiscard]] Index ld() const { return count_ == 1 && spacing_ > 0 ? spacing_ : ld_; }
  [[nodiscard]] Index batch_stride() const { return spacing_ > 0 ? spacing_ : batch_stride_; }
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

  // Calls visit(address, offset, bytes) for each run of the image that lies together in memory.
  template <class Visit>
  void for_each_run(const Visit& visit) const;
  [[nodiscard]] Index runs() const;
  [[nodiscard]] Index choose_spacing() const;

  [[nodiscard]] std::vector<std::byte> download() const;

  Storage storage_;
  Index count_;
  Index rows_;
  Index columns_;
  Index ld_;
  Index batch_stride_;
  Index spacing_;  // from run to run; 0 if the image lies in memory as it is
  std::vector<std::byte> original_;
  std::shared_ptr<std::byte> bytes_;
};

}  // namespace basalt::unit
