// What the MEX functions share. It keeps to the MEX calls that Octave and MATLAB both have by
// default, in which a complex array is two real ones.
#pragma once

#include <basalt/basalt.h>
#include <mex.h>

#include <algorithm>
#include <array>
#include <complex>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace basalt::mex {

struct Failure {
  const char* identifier;
  std::string message;
};

[[noreturn]] inline void reject(const std::string& message) {
  throw Failure{"basalt:badArgument", message};
}

// The C routine's name would mean nothing to the caller.
inline std::string last_cause() {
  const std::string message = basalt_last_error();
  const std::size_t colon = message.find(": ");
  return message.substr(colon == std::string::npos ? 0 : colon + 2);
}

// Turns a C routine's result into an error of the interpreter.
inline void check(int64_t result, basalt_structure structure = BASALT_GENERAL) {
  if (result == 0) return;
  const char* identifier = "basalt:failed";
  if (result > 0)
    identifier = structure == BASALT_POSITIVE_DEFINITE_UPPER ? "basalt:notPositiveDefinite"
                                                             : "basalt:singular";
  if (result == BASALT_ERROR_NOT_FINITE) identifier = "basalt:notFinite";
  if (result == BASALT_ERROR_UNSTABLE) identifier = "basalt:unstable";
  if (result == BASALT_ERROR_OUT_OF_MEMORY) identifier = "basalt:outOfMemory";
  if (result == BASALT_ERROR_SETTING) identifier = "basalt:badSetting";
  throw Failure{identifier, last_cause()};
}

// Calls the one of basalt_s<name>, basalt_d<name>, basalt_c<twin> and basalt_z<twin> that takes T.
#define BASALT_FOR_TYPE(T, name, twin)                                                     \
  std::get<(sizeof(std::real(T())) == 8 ? 1 : 0) + (std::is_floating_point_v<T> ? 0 : 2)>( \
      std::make_tuple(basalt_s##name, basalt_d##name, basalt_c##twin, basalt_z##twin))

using Factors = std::unique_ptr<basalt_factors, decltype(&basalt_factors_destroy)>;

struct Condition {
  double rcond = 1;  // an empty matrix's
  bool is_nearly_singular = false;
};

// The options and the report for the calls that work on one matrix.
class Solver {
 public:
  Solver(basalt_structure structure, std::size_t order, bool wants_rcond)
      : structure_(structure), order_(static_cast<int64_t>(order)) {
    if (!options_ || !report_) throw std::bad_alloc();
    if (wants_rcond) check(basalt_options_set(options_.get(), "rcond", "1"));
  }

  // Runs routine(options, report). A matrix that is singular to working precision is no error.
  template <class Routine>
  void run(Routine routine) {
    const int64_t result = routine(options_.get(), report_.get());
    if (result <= order_) check(result, structure_);
    const double rcond = basalt_report_rcond(report_.get());
    if (rcond >= 0 && !std::exchange(has_rcond_, true))
      condition_ = {rcond, basalt_report_is_nearly_singular(report_.get()) != 0};
  }

  // Kept factors copy A on its way to the GPUs, so the argument needs no copy of its own.
  Factors factorize(const basalt_matrix& a) {
    basalt_factors* factors = nullptr;
    run([&](auto... rest) { return basalt_factorize(structure_, &a, &factors, rest...); });
    return {factors, basalt_factors_destroy};
  }

  [[nodiscard]] Condition condition() const { return condition_; }

 private:
  basalt_structure structure_;
  int64_t order_;
  std::unique_ptr<basalt_options, decltype(&basalt_options_destroy)> options_{
      basalt_options_create(), basalt_options_destroy};
  std::unique_ptr<basalt_report, decltype(&basalt_report_destroy)> report_{basalt_report_create(),
                                                                           basalt_report_destroy};
  Condition condition_;
  bool has_rcond_ = false;
};

inline std::string shape_of(const mxArray* matrix) {
  return std::to_string(mxGetM(matrix)) + " x " + std::to_string(mxGetN(matrix));
}

struct Call {
  int result_count;
  mxArray** results;
  int argument_count;
  const mxArray** arguments;

  void require(int least_arguments, int most_arguments, int most_results, const char* usage) const {
    if (argument_count < least_arguments || argument_count > most_arguments ||
        result_count > most_results)
      reject(std::string("usage: ") + usage);
  }

  [[nodiscard]] const mxArray* matrix(int position, const std::string& name) const {
    const mxArray* array = arguments[position];
    if (!mxIsDouble(array) && !mxIsSingle(array))
      reject(name + " is of class " + mxGetClassName(array) + "; it must be single or double");
    if (mxIsSparse(array)) reject(name + " is sparse; use full(" + name + ")");
    if (mxGetNumberOfDimensions(array) > 2) reject(name + " has more than two dimensions");
    return array;
  }

  [[nodiscard]] const mxArray* square(int position, const std::string& name) const {
    const mxArray* array = matrix(position, name);
    if (mxGetM(array) != mxGetN(array))
      reject(name + " is " + shape_of(array) + "; it must be square");
    return array;
  }

  // Empty if the argument is no short text.
  [[nodiscard]] std::string word_at(int position) const {
    std::array<char, 32> word{};
    const bool is_word = mxIsChar(arguments[position]) &&
                         mxGetString(arguments[position], word.data(), word.size()) == 0;
    return is_word ? word.data() : "";
  }

  // Whether the optional argument at `position` is the word `chosen`, and not `usual`.
  [[nodiscard]] bool chooses(int position, const std::string& chosen,
                             const std::string& usual) const {
    if (position >= argument_count) return false;
    const std::string word = word_at(position);
    if (word != chosen && word != usual) {
      reject("argument " + std::to_string(position + 1) + " must be '" + usual + "' or '" + chosen +
             "'");
    }
    return word == chosen;
  }

  // Takes this word, if it is the last of more than `required` arguments, off their count.
  bool takes_last(const char* wanted, int required) {
    if (argument_count <= required || word_at(argument_count - 1) != wanted) return false;
    --argument_count;
    return true;
  }

  [[nodiscard]] bool wants_rcond() const { return result_count >= 2; }

  // As inv does: gives rcond as a second result, or else warns if need be. A warning may have been
  // made an error, so nothing that has a destructor may be alive.
  void report(Condition condition) const {
    if (wants_rcond()) {
      results[1] = mxCreateDoubleScalar(condition.rcond);
    } else if (condition.is_nearly_singular) {
      mexWarnMsgIdAndTxt("basalt:nearlySingular",
                         "the matrix is singular to working precision (rcond = %.3g); the result "
                         "may have no correct digit",
                         condition.rcond);
    }
  }

  // Like chol, the positive definite routines read the upper triangle.
  [[nodiscard]] basalt_structure structure(int position) const {
    return chooses(position, "posdef", "general") ? BASALT_POSITIVE_DEFINITE_UPPER : BASALT_GENERAL;
  }
};

// A column-major matrix of T for Basalt. A real one lies in an array of the interpreter's.
template <class T>
class Matrix {
 public:
  using Real = decltype(std::real(T()));
  static constexpr bool is_complex = !std::is_same_v<T, Real>;
  static constexpr mxClassID class_id = sizeof(Real) == 4 ? mxSINGLE_CLASS : mxDOUBLE_CLASS;

  // Zeros.
  Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
    if constexpr (is_complex) {
      interleaved_.resize(rows * columns);
      entries_ = interleaved_.data();
    } else {
      array_ = mxCreateNumericMatrix(rows, columns, class_id, mxREAL);
      entries_ = static_cast<T*>(mxGetData(array_));
    }
  }

  static Matrix copy_of(const mxArray* array) {
    Matrix copy(mxGetM(array), mxGetN(array));
    mxIsSingle(array) ? copy.template fill<float>(array) : copy.template fill<double>(array);
    return copy;
  }

  // For reading only: the argument itself, if it has the right type.
  static Matrix view_of(const mxArray* array) {
    return !is_complex && mxGetClassID(array) == class_id ? Matrix(array) : copy_of(array);
  }

  Matrix(Matrix&&) noexcept = default;

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  T& operator()(std::size_t row, std::size_t column) const {
    return entries_[row + column * rows_];
  }

  [[nodiscard]] T* data() const { return entries_; }
  [[nodiscard]] int64_t stride() const { return rows_ > 0 ? static_cast<int64_t>(rows_) : 1; }

  // Its top left corner, with zeros beyond its edges, and below its diagonal if so asked.
  [[nodiscard]] Matrix resized(std::size_t rows, std::size_t columns, bool is_upper = false) const {
    Matrix other(rows, columns);
    for (std::size_t j = 0; j < std::min(columns, columns_); ++j) {
      for (std::size_t i = 0; i < std::min({rows, rows_, is_upper ? j + 1 : rows}); ++i)
        other(i, j) = (*this)(i, j);
    }
    return other;
  }

  [[nodiscard]] basalt_matrix described() const {
    constexpr auto single = is_complex ? BASALT_COMPLEX_FLOAT : BASALT_FLOAT;
    constexpr auto twice = is_complex ? BASALT_COMPLEX_DOUBLE : BASALT_DOUBLE;
    return {entries_,
            static_cast<int64_t>(rows_),
            static_cast<int64_t>(columns_),
            stride(),
            class_id == mxSINGLE_CLASS ? single : twice,
            BASALT_COLUMN_MAJOR};
  }

  // The interpreter frees every array that is not returned.
  [[nodiscard]] mxArray* result() const {
    if constexpr (!is_complex) return array_;
    mxArray* array = mxCreateNumericMatrix(rows_, columns_, class_id, mxCOMPLEX);
    auto* real = static_cast<Real*>(mxGetData(array));
    auto* imaginary = static_cast<Real*>(mxGetImagData(array));
    for (std::size_t i = 0; i < interleaved_.size(); ++i) {
      real[i] = std::real(entries_[i]);
      imaginary[i] = std::imag(entries_[i]);
    }
    return array;
  }

 private:
  explicit Matrix(const mxArray* array)
      : rows_(mxGetM(array)),
        columns_(mxGetN(array)),
        entries_(static_cast<T*>(mxGetData(array))) {}

  template <class Given>
  void fill(const mxArray* array) {
    const auto* real = static_cast<const Given*>(mxGetData(array));
    const auto* imaginary =
        mxIsComplex(array) ? static_cast<const Given*>(mxGetImagData(array)) : nullptr;
    for (std::size_t i = 0; i < rows_ * columns_; ++i) {
      entries_[i] = static_cast<Real>(real[i]);
      if constexpr (is_complex) {
        if (imaginary != nullptr) entries_[i].imag(static_cast<Real>(imaginary[i]));
      }
    }
  }

  std::size_t rows_;
  std::size_t columns_;
  T* entries_ = nullptr;
  mxArray* array_ = nullptr;
  std::vector<T> interleaved_;
};

// Calls `work` with a value of the type to compute in. As in A \ B, single wins over double.
template <class Work>
void with_type_of(const mxArray* a, const mxArray* b, Work work) {
  const bool is_single = mxIsSingle(a) || mxIsSingle(b);
  if (mxIsComplex(a) || mxIsComplex(b)) {
    is_single ? work(std::complex<float>()) : work(std::complex<double>());
  } else {
    is_single ? work(float()) : work(double());
  }
}

// The body of every mexFunction.
inline void run(void (*function)(const Call&), const Call& call) {
  // The library itself stays loaded, and starts again at the next call.
  mexAtExit([] { basalt_finalize(); });

  // Raising the error may skip destructors, so nothing that has one is alive by then.
  const char* identifier = "basalt:outOfMemory";
  char message[1024] = "out of host memory";
  try {
    return function(call);
  } catch (const Failure& failure) {
    identifier = failure.identifier;
    std::snprintf(message, sizeof message, "%s", failure.message.c_str());
  } catch (const std::bad_alloc&) {
  }
  mexErrMsgIdAndTxt(identifier, "%s", message);
}

}  // namespace basalt::mex
