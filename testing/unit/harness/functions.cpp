#include "functions.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "testing/support/gpu.hpp"

namespace basalt::unit {

Function::Function(const Path& path, Matrix a, basalt_layout layout)
    : a_(std::move(a)),
      function_{fill, this, layout, path.memory == Memory::device ? 1 : 0},
      described_{&function_, a_.rows(), a_.columns(), 0, path.precision, BASALT_FUNCTION} {}

double Function::passes() const {
  return static_cast<double>(entries_) / static_cast<double>(a_.rows() * a_.columns());
}

Outcome Function::solve(const Path& path, basalt_structure structure, const Matrix& b) const {
  return call(path, b, [&](auto... rest) { return basalt_solve(structure, rest...); });
}

int Function::fill(const basalt_block* block, void* self) {
  Function& function = *static_cast<Function*>(self);
  if (const int result = function.hook ? function.hook(*block) : 0) return result;
  const basalt_matrix& entries = block->entries;
  EXPECT_EQ(entries.layout, function.function_.layout);
  EXPECT_EQ(block->gpu >= 0, function.function_.on_device == 1);
  function.entries_ += entries.rows * entries.columns;

  const bool by_rows = entries.layout == BASALT_ROW_MAJOR;
  const Index length = by_rows ? entries.columns : entries.rows;
  const Index count = by_rows ? entries.rows : entries.columns;
  support::with_precision(static_cast<char>(entries.precision), [&]<class T>(T) {
    std::vector<T> values;
    for (Index j = 0; j < count; ++j) {
      for (Index i = 0; i < length; ++i) {
        values.push_back(narrowed<T>(function.a_(block->first_row + (by_rows ? j : i),
                                                 block->first_column + (by_rows ? i : j))));
      }
    }
    T* to = static_cast<T*>(entries.data);
    if (block->gpu >= 0) {
      return support::gpu::copy(to, entries.stride * sizeof(T), values.data(), length * sizeof(T),
                                length * sizeof(T), count);
    }
    for (Index j = 0; j < count; ++j)
      std::copy_n(&values[j * length], length, to + j * entries.stride);
  });
  return 0;
}

}  // namespace basalt::unit
