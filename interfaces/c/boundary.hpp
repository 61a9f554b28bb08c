// The edge of the library: no exception passes it, and no unchecked argument.
#pragma once

#include <pthread.h>

#include <string>

#include "basalt/basalt.h"
#include "drivers/routines/accuracy.hpp"
#include "drivers/routines/indefinite.hpp"
#include "drivers/routines/routines.hpp"
#include "runtime/platform/spare_stack.hpp"
#include "runtime/platform/thread_exit.hpp"

// NOLINTBEGIN(readability-identifier-naming): basalt.h's opaque types
struct basalt_options : basalt::core::Options {};
struct basalt_report : basalt::core::Report {};
// NOLINTEND(readability-identifier-naming)

namespace basalt::core {

// Makes the exception being handled this thread's last error, and returns its code.
Index record_failure(const char* routine) noexcept;

// Makes pthread_cancel wait for the end of the call: tasks still use this thread's stack.
class Uncancellable {
 public:
  Uncancellable() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }
  Uncancellable(const Uncancellable&) = delete;
  Uncancellable& operator=(const Uncancellable&) = delete;
  ~Uncancellable() { pthread_setcancelstate(before_, &before_); }

 private:
  int before_ = PTHREAD_CANCEL_ENABLE;
};

template <class Body>
Index run_call(const char* routine, const basalt_options* options, basalt_report* report,
               Body& body) noexcept {
  Index result = 0;
  if (stack_is_small()) {
    auto again = [&] { result = run_call(routine, options, report, body); };
    run_on_spare_stack([](void* job) { (*static_cast<decltype(again)*>(job))(); }, &again);
    return result;
  }
  const Uncancellable to_the_end;
  Call call(routine, options, report);
  try {
    if constexpr (std::is_void_v<decltype(body(call))>) {
      body(call);
    } else {
      result = body(call);
    }
  } catch (...) {
    result = record_failure(routine);
  }
  try {
    call.end(result);
  } catch (...) {
    if (result == 0) result = record_failure(routine);
  }
  return result;
}

// Runs body(call), which returns nothing or a count, and gives the routine's result. It throws
// nothing, but must not be noexcept: a progress function's pthread_exit unwinds through it.
template <class Body>
Index guarded(const char* routine, const basalt_options* options, basalt_report* report,
              Body body) {
  const bool has_progress = options != nullptr && options->progress != nullptr;
  const Index result = run_call(routine, options, report, body);
  if (has_progress) resume_thread_exit();
  return result;
}

enum class Takes { array, array_or_function };

// Checks arguments in the order of the routine's signature, counting their positions.
class Arguments {
 public:
  // With offsets, each matrix is three arguments: an OpenCL buffer, an offset and its ld.
  explicit Arguments(Precision precision = Precision::d, bool has_offsets = false)
      : precision_(precision), has_offsets_(has_offsets) {}

  Index size(const char* name, Index value);
  // One that is at most `most`.
  Index size(const char* name, Index value, const char* most_name, Index most);
  Op trans(char value, const char* name = "trans") {
    return static_cast<Op>(letter(name, value, "NTC"));
  }
  Side side(char value) { return static_cast<Side>(letter("side", value, "LR")); }
  Uplo uplo(char value) { return static_cast<Uplo>(letter("uplo", value, "LU")); }
  Diag diag(char value) { return static_cast<Diag>(letter("diag", value, "NU")); }

  // Two arguments: the array and its leading dimension. `rows_name` is what it must reach.
  DenseMatrix matrix(const char* name, const void* data, Index ld, const char* rows_name,
                     Index rows, Index cols, bool is_used = true);
  // A column in any kind of memory.
  DenseMatrix vector(const char* name, const void* data, Index count);
  // In host memory.
  Complex<double> scalar(const char* name, const void* value);
  Batch batch(const char* name, const DenseMatrix& first, Index stride, Index count);
  // A host array of which `count` entries are used.
  void indices(const char* name, const Index* array, Index count);
  void pivots(const Index* ipiv, Index count, Index order);
  void pointer(const char* name, const void* value);
  // Host memory, of which `count` doubles are used.
  void numbers(const char* name, const double* array, Index count);
  // One that is not negative, and not NaN.
  double norm_value(const char* name, double value);
  // '1' stands for its synonym 'O' too.
  Norm norm(char value, const char* valid = "1I") {
    return static_cast<Norm>(letter("norm", value == 'O' || value == 'o' ? '1' : value, valid));
  }

  Precision precision(basalt_precision value);
  basalt_structure structure(basalt_structure value, bool may_be_indefinite = false);
  // The result may refer to this object.
  DenseMatrix described(const char* name, const basalt_matrix* matrix, Takes takes = Takes::array);
  DenseMatrix square(const char* name, const basalt_matrix* matrix, Takes takes = Takes::array);
  // With the given precision and rows and, unless `cols` is negative, columns.
  DenseMatrix matching(const char* name, const basalt_matrix* matrix, Precision precision,
                       Index rows, Index cols = -1);

  // These two are about the argument checked last.
  [[nodiscard]] Index position() const { return position_; }
  [[noreturn]] void reject(const std::string& name, const std::string& value,
                           const std::string& needed) const;

 private:
  void set_precision(const char* name, const char* field, const basalt_precision& value);
  DenseMatrix computed(const char* name, const basalt_matrix& matrix);
  bool is_row_major(const std::string& name, const basalt_layout& value) const;
  char letter(const char* name, char value, const char* valid);
  void host_array(const char* name, const void* array, Index count, const char* entries);
  void check_size(const char* name, const char* field, Index value) const;
  void check_data(const char* name, const char* field, const void* data) const;
  // `tail` is how many more entries follow the matrix.
  void check_extent(const char* name, Index position, const View& view, Index tail = 0) const;

  Precision precision_;
  bool has_offsets_;
  Index position_ = 0;
  BlockFunction function_;
};

// One of the generated entry points, up to its arguments.
struct Entry {
  const char* routine;
  Precision precision;
  const basalt_options* options = nullptr;
  basalt_report* report = nullptr;
};

template <auto check_and_run, class... Values>
Index enter(const Entry& entry, Values... values) {
  return guarded(entry.routine, entry.options, entry.report, [&](Call& call) {
    Arguments check(entry.precision);
    return check_and_run(call, check, values...);
  });
}

// The view whose lower triangle holds the matrix.
inline DenseMatrix as_lower(Uplo uplo, const DenseMatrix& a,
                            Symmetry symmetry = Symmetry::hermitian) {
  return a.seen_as(uplo == Uplo::lower ? a.view : mirrored(symmetry, a.view));
}

inline DenseMatrix under(Op op, const DenseMatrix& a) { return a.seen_as(apply(op, a.view)); }

}  // namespace basalt::core
