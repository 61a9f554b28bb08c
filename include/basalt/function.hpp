// Part of basalt.hpp: a matrix that a function computes block by block, and solves with it. Lu,
// Cholesky and Ldl take one too.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <utility>

#include "accuracy.hpp"
#include "basalt.h"
#include "matrix_view.hpp"
#include "options.hpp"

namespace basalt {

template <class T>
struct Block {
  MatrixView<T> entries;   // to be filled, all of them
  std::int64_t first_row;  // in the whole matrix, from 0
  std::int64_t first_column;
  std::int64_t gpu;  // CUDA's number for the GPU that holds the entries, which is current, or -1
  void* stream;      // the cudaStream_t on which to enqueue their computation
};

enum class Blocks { on_host, on_device };

// `fill` runs on several of Basalt's threads at once, and must give the same entries whenever it is
// asked for them. An exception from it ends the call, and reaches the caller.
template <class T>
class MatrixFunction {
 public:
  using Fill = std::function<void(const Block<T>&)>;

  MatrixFunction(std::int64_t rows, std::int64_t columns, Fill fill,
                 Blocks blocks = Blocks::on_host, Layout layout = Layout::column_major)
      : rows_(rows), columns_(columns), fill_(std::move(fill)), blocks_(blocks), layout_(layout) {}

  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::int64_t columns() const { return columns_; }

  // Returns routine(a pointer to the matrix as basalt.h takes it).
  template <class Routine>
  std::int64_t with_c_matrix(Routine routine) const {
    Use use{fill_, {}, {}};
    basalt_function function{relay, &use, static_cast<basalt_layout>(layout_),
                             blocks_ == Blocks::on_device ? 1 : 0};
    const basalt_matrix matrix{&function,      rows_, columns_, 0, detail::precision_of<T>(),
                               BASALT_FUNCTION};
    const std::int64_t result = routine(&matrix);
    if (use.thrown) std::rethrow_exception(use.thrown);
    return result;
  }

 private:
  struct Use {
    const Fill& fill;
    std::mutex mutex;
    std::exception_ptr thrown;
  };

  static int relay(const basalt_block* block, void* user_data) {
    Use& use = *static_cast<Use*>(user_data);
    try {
      const basalt_matrix& entries = block->entries;
      use.fill({{static_cast<T*>(entries.data), entries.rows, entries.columns, entries.stride,
                 static_cast<Layout>(entries.layout)},
                block->first_row,
                block->first_column,
                block->gpu,
                block->stream});
      return 0;
    } catch (...) {
      const std::lock_guard<std::mutex> lock(use.mutex);
      if (!use.thrown) use.thrown = std::current_exception();
      return 1;
    }
  }

  std::int64_t rows_;
  std::int64_t columns_;
  Fill fill_;
  Blocks blocks_;
  Layout layout_;
};

namespace detail {

// Makes routine(leading..., a, b, options, report) a function of the last two.
template <class T, class Routine, class... Leading>
auto on_system(const MatrixFunction<T>& a, MatrixView<T> b, Routine routine, Leading... leading) {
  return [=, &a](auto... rest) {
    const basalt_matrix c_b = b.c_matrix();
    return a.with_c_matrix([&](auto* c_a) { return routine(leading..., c_a, &c_b, rest...); });
  };
}

template <class T>
Accuracy solve_mixed(basalt_structure structure, const MatrixFunction<T>& a, MatrixView<T> b,
                     const Options& options, Report* report) {
  Report own;
  if (report == nullptr) report = &own;
  call(a.rows(), options, report, on_system(a, b, basalt_solve_mixed, structure));
  return report->accuracy;
}

}  // namespace detail

// As their namesakes for arrays. All overwrite B with X.

template <class T>
void solve(const MatrixFunction<T>& a, MatrixView<T> b, const Options& options = {},
           Report* report = nullptr) {
  detail::call(a.rows(), options, report, detail::on_system(a, b, basalt_solve, BASALT_GENERAL));
}

template <class T>
void solve_positive_definite(Uplo uplo, const MatrixFunction<T>& a, MatrixView<T> b,
                             const Options& options = {}, Report* report = nullptr) {
  detail::call(a.rows(), options, report,
               detail::on_system(a, b, basalt_solve, static_cast<basalt_structure>(uplo)));
}

template <class T>
void solve_indefinite(Symmetry symmetry, Uplo uplo, const MatrixFunction<T>& a, MatrixView<T> b,
                      const Options& options = {}, Report* report = nullptr) {
  detail::call(a.rows(), options, report,
               detail::on_system(a, b, basalt_solve, detail::structure_of(symmetry, uplo)));
}

template <class T>
void gels(Op op, const MatrixFunction<T>& a, MatrixView<T> b, const Options& options = {},
          Report* report = nullptr) {
  detail::call(std::min(a.rows(), a.columns()), options, report,
               detail::on_system(a, b, basalt_least_squares, static_cast<char>(op)));
}

template <class T>
Accuracy solve_expert(const MatrixFunction<T>& a, MatrixView<T> b, const Options& options = {},
                      Report* report = nullptr) {
  return detail::measured(a.rows(), options, report,
                          detail::on_system(a, b, basalt_solve_expert, BASALT_GENERAL, 'N'));
}

template <class T>
Accuracy solve_expert_positive_definite(Uplo uplo, const MatrixFunction<T>& a, MatrixView<T> b,
                                        const Options& options = {}, Report* report = nullptr) {
  const auto structure = static_cast<basalt_structure>(uplo);
  return detail::measured(a.rows(), options, report,
                          detail::on_system(a, b, basalt_solve_expert, structure, 'N'));
}

template <class T>
Accuracy solve_mixed(const MatrixFunction<T>& a, MatrixView<T> b, const Options& options = {},
                     Report* report = nullptr) {
  return detail::solve_mixed(BASALT_GENERAL, a, b, options, report);
}

template <class T>
Accuracy solve_mixed_positive_definite(Uplo uplo, const MatrixFunction<T>& a, MatrixView<T> b,
                                       const Options& options = {}, Report* report = nullptr) {
  return detail::solve_mixed(static_cast<basalt_structure>(uplo), a, b, options, report);
}

}  // namespace basalt
