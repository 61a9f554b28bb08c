// A matrix of the tests, served to Basalt block by block through a function.
#pragma once

#include <atomic>
#include <functional>

#include "path.hpp"
#include "routines.hpp"

namespace basalt::unit {

// Blocks are on the GPU if the path keeps its matrices there.
class Function {
 public:
  Function(const Path& path, Matrix a, basalt_layout layout = BASALT_COLUMN_MAJOR);

  [[nodiscard]] const basalt_matrix* described() const { return &described_; }
  [[nodiscard]] basalt_layout layout() const { return function_.layout; }
  // How many times over the whole matrix has been asked for.
  [[nodiscard]] double passes() const;

  // What routine(A, B, options, report) makes of B.
  template <class Routine>
  Outcome call(const Path& path, const Matrix& b, const Routine& routine) const {
    const Array array(path.right_side_storage(), b);
    const basalt_matrix x = array.described();
    Outcome outcome =
        call_with(path, [&](auto... rest) { return routine(&described_, &x, rest...); });
    if (outcome.info == 0 && path.graph) expect_path_taken(path, outcome.report);
    outcome.b = array.read();
    return outcome;
  }
  [[nodiscard]] Outcome solve(const Path& path, basalt_structure structure, const Matrix& b) const;

  // Called before each block. A result other than 0 becomes the function's.
  std::function<int(const basalt_block&)> hook;

 private:
  static int fill(const basalt_block* block, void* self);

  Matrix a_;
  basalt_function function_;
  basalt_matrix described_;
  std::atomic<Index> entries_ = 0;
};

}  // namespace basalt::unit
