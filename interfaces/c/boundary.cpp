#include "interfaces/c/boundary.hpp"

#include <array>
#include <cstdio>
#include <cstring>
#include <limits>

namespace basalt::core {
namespace {

// The BLAS and the pivots have 32-bit sizes. Offsets have 64 bits.
constexpr Index largest_size = std::numeric_limits<std::int32_t>::max() - 4096;

thread_local std::array<char, 1024> last_error{};

std::string quoted(char letter) {
  return letter >= ' ' && letter <= '~' ? std::string{'\'', letter, '\''} : std::to_string(letter);
}

// A caller's enum may hold any number.
template <class Enum>
int as_int(const Enum& value) {
  int code = 0;
  std::memcpy(&code, &value, sizeof code);
  return code;
}

BlockFunction as_block_function(const basalt_function& given, basalt_precision precision) {
  const auto fill = [given, precision](const View& stored, Device device, Stream stream) {
    const View view = given.layout == BASALT_ROW_MAJOR ? stored.transpose() : stored;
    const basalt_block block{
        {data(view), view.rows, view.cols, view.source.ld, precision, given.layout},
        view.row,
        view.col,
        device.id,
        stream};
    const InsideCallback marker;
    if (const int result = given.fill(&block, given.user_data); result != 0) {
      throw Error(BASALT_ERROR_FUNCTION, "the matrix's function returned " +
                                             std::to_string(result) + " for the block at row " +
                                             std::to_string(view.row) + " and column " +
                                             std::to_string(view.col));
    }
  };
  return {fill, given.on_device != 0};
}

}  // namespace

Index record_failure(const char* routine) noexcept {
  try {
    const Error error = current_error();
    std::snprintf(last_error.data(), last_error.size(), "%s: %s", routine, error.what());
    return error.code();
  } catch (...) {
    std::snprintf(last_error.data(), last_error.size(), "%s: out of host memory", routine);
    return BASALT_ERROR_OUT_OF_MEMORY;
  }
}

void Arguments::reject(const std::string& name, const std::string& value,
                       const std::string& needed) const {
  throw Error(-position_, "argument " + std::to_string(position_) + ", " + name + ", is " + value +
                              "; it must be " + needed);
}

void Arguments::check_size(const char* name, const char* field, Index value) const {
  if (value >= 0 && value <= largest_size) return;
  reject(std::string(name) + field, std::to_string(value),
         value < 0 ? "at least 0" : "at most " + std::to_string(largest_size));
}

void Arguments::check_data(const char* name, const char* field, const void* data) const {
  if (data == nullptr) reject(std::string(name) + field, "NULL", "an array");
  const auto address = reinterpret_cast<std::uintptr_t>(data);
  if (address % size_of(precision_) == 0) return;
  const bool on_gpu = locate(data).memory == Memory::device;
  const Index alignment = size_of(precision_) / (is_complex(precision_) && !on_gpu ? 2 : 1);
  if (address % alignment != 0)
    reject(std::string(name) + field, "misaligned",
           "a multiple of " + std::to_string(alignment) + " bytes");
}

// Only an OpenCL buffer's size is known.
void Arguments::check_extent(const char* name, Index position, const View& view, Index tail) const {
  if (view.empty() || !is_opencl_address(view.source.buffer)) return;
  const View stored = view.stored();
  const Index needed = stored.source.ld * (stored.cols - 1) + stored.rows + tail;
  const Index left =
      std::max<Index>(locate(view.source.buffer).bytes_left / size_of(precision_), 0);
  if (needed <= left) return;
  throw Error(-position, "argument " + std::to_string(position) + ", " + name + ", needs " +
                             std::to_string(needed) + " entries, but its buffer has " +
                             std::to_string(left) + " from there to its end or to 8 GiB");
}

Index Arguments::size(const char* name, Index value) {
  ++position_;
  check_size(name, "", value);
  return value;
}

Index Arguments::size(const char* name, Index value, const char* most_name, Index most) {
  if (size(name, value) <= most) return value;
  reject(name, std::to_string(value),
         std::string("at most ") + most_name + " = " + std::to_string(most));
}

char Arguments::letter(const char* name, char value, const char* valid) {
  ++position_;
  const char upper = value >= 'a' && value <= 'z' ? static_cast<char>(value - 'a' + 'A') : value;
  if (upper != '\0' && std::strchr(valid, upper) != nullptr) return upper;
  std::string choices = quoted(*valid);
  while (*++valid != '\0') choices += (valid[1] == '\0' ? " or " : ", ") + quoted(*valid);
  reject(name, quoted(value), choices);
}

DenseMatrix Arguments::matrix(const char* name, const void* data, Index ld, const char* rows_name,
                              Index rows, Index cols, bool is_used) {
  const Index position = ++position_;
  if (is_used && rows > 0 && cols > 0) check_data(name, "", data);
  position_ += has_offsets_ ? 2 : 1;
  if (ld < std::max<Index>(rows, 1)) {
    reject(std::string("ld") + name, std::to_string(ld),
           rows > 0 ? std::string("at least ") + rows_name + " = " + std::to_string(rows)
                    : "at least 1");
  }
  if (cols <= 1) ld = std::max<Index>(rows, 1);
  check_size("ld", name, ld);
  const View view{{const_cast<void*>(data), 0, ld, size_of(precision_)}, 0, 0, rows, cols};
  if (is_used) check_extent(name, position, view);
  return {precision_, view};
}

DenseMatrix Arguments::vector(const char* name, const void* data, Index count) {
  ++position_;
  if (count > 0) check_data(name, "", data);
  const View view = packed(const_cast<void*>(data), count, 1, size_of(precision_));
  check_extent(name, position_, view);
  return {precision_, view};
}

Complex<double> Arguments::scalar(const char* name, const void* value) {
  host_array(name, value, 1, " number");
  return with_scalar(precision_, [&]<class T>(T number) {
    std::memcpy(&number, value, sizeof number);
    return as_number(number);
  });
}

Batch Arguments::batch(const char* name, const DenseMatrix& first, Index stride, Index count) {
  ++position_;
  const View& view = first.view;
  if (view.empty() || count <= 1) return {first, 0};
  const Index span = view.source.ld * (view.cols - 1) + view.rows;
  const bool is_stacked =
      stride >= view.rows && stride <= (view.source.ld - view.rows) / (count - 1);
  if (stride < span && !is_stacked) {
    reject(name, std::to_string(stride),
           "at least " + std::to_string(span) + ", so that the matrices do not overlap");
  }
  if (stride > unbounded / 16 / count)
    reject(name, std::to_string(stride), "within the address space");
  check_extent(name, position_, view, (count - 1) * stride);
  return {first, stride};
}

void Arguments::pointer(const char* name, const void* value) {
  ++position_;
  if (value == nullptr) reject(name, "NULL", "a valid pointer");
}

double Arguments::norm_value(const char* name, double value) {
  ++position_;
  if (!(value >= 0)) reject(name, value < 0 ? "negative" : "NaN", "a norm");
  return value;
}

void Arguments::indices(const char* name, const Index* array, Index count) {
  host_array(name, array, count, " integers");
}

void Arguments::numbers(const char* name, const double* array, Index count) {
  host_array(name, array, count, count == 1 ? " double" : " doubles");
}

void Arguments::host_array(const char* name, const void* array, Index count, const char* entries) {
  ++position_;
  if (count <= 0) return;
  if (array == nullptr) reject(name, "NULL", "an array of " + std::to_string(count) + entries);
  if (locate(array).memory == Memory::device) reject(name, "device memory", "host memory");
}

void Arguments::pivots(const Index* ipiv, Index count, Index order) {
  indices("ipiv", ipiv, count);
  for (Index i = 0; i < count; ++i) {
    if (ipiv[i] < 1 || ipiv[i] > order) {
      reject("ipiv[" + std::to_string(i) + "]", std::to_string(ipiv[i]),
             "from 1 to n = " + std::to_string(order));
    }
  }
}

void Arguments::set_precision(const char* name, const char* field, const basalt_precision& value) {
  const int code = as_int(value);
  if (code != 's' && code != 'd' && code != 'c' && code != 'z')
    reject(std::string(name) + field, std::to_string(code), "one of basalt_precision's values");
  precision_ = static_cast<Precision>(code);
}

Precision Arguments::precision(basalt_precision value) {
  ++position_;
  set_precision("precision", "", value);
  return precision_;
}

basalt_structure Arguments::structure(basalt_structure value, bool may_be_indefinite) {
  ++position_;
  const int code = as_int(value);
  const bool is_indefinite = code == BASALT_SYMMETRIC_LOWER || code == BASALT_SYMMETRIC_UPPER ||
                             code == BASALT_HERMITIAN_LOWER || code == BASALT_HERMITIAN_UPPER;
  if (code == BASALT_GENERAL || code == BASALT_POSITIVE_DEFINITE_LOWER ||
      code == BASALT_POSITIVE_DEFINITE_UPPER || (may_be_indefinite && is_indefinite))
    return value;
  reject("structure", std::to_string(code),
         may_be_indefinite
             ? "one of basalt_structure's values"
             : "BASALT_GENERAL, BASALT_POSITIVE_DEFINITE_LOWER or BASALT_POSITIVE_DEFINITE_UPPER");
}

bool Arguments::is_row_major(const std::string& name, const basalt_layout& value) const {
  const int layout = as_int(value);
  if (layout != BASALT_COLUMN_MAJOR && layout != BASALT_ROW_MAJOR)
    reject(name, std::to_string(layout), "BASALT_COLUMN_MAJOR or BASALT_ROW_MAJOR");
  return layout == BASALT_ROW_MAJOR;
}

DenseMatrix Arguments::computed(const char* name, const basalt_matrix& matrix) {
  const std::string field = std::string(name) + "->data";
  if (matrix.data == nullptr) reject(field, "NULL", "a basalt_function");
  const auto& given = *static_cast<const basalt_function*>(matrix.data);
  if (given.fill == nullptr) reject(field + "->fill", "NULL", "a function");
  const bool by_rows = is_row_major(field + "->layout", given.layout);
  // No offset may overflow, and the limit is far beyond any disk.
  if (constexpr Index most = Index{1} << 50; matrix.rows * matrix.columns > most)
    reject(name, "larger than any disk", "at most 2^50 entries");
  function_ = as_block_function(given, matrix.precision);
  View view{{}, 0, 0, matrix.rows, matrix.columns, by_rows};
  view.source = {nullptr, 0, std::max<Index>(view.stored().rows, 1), size_of(precision_)};
  return {precision_, view, nullptr, &function_};
}

DenseMatrix Arguments::described(const char* name, const basalt_matrix* matrix, Takes takes) {
  pointer(name, matrix);
  set_precision(name, "->precision", matrix->precision);
  check_size(name, "->rows", matrix->rows);
  check_size(name, "->columns", matrix->columns);
  if (as_int(matrix->layout) == BASALT_FUNCTION) {
    if (takes == Takes::array) reject(name, "a function", "an array for this routine");
    return computed(name, *matrix);
  }
  View view{{},
            0,
            0,
            matrix->rows,
            matrix->columns,
            is_row_major(std::string(name) + "->layout", matrix->layout)};
  const Index least = std::max<Index>(view.stored().rows, 1);
  if (matrix->stride < least)
    reject(std::string(name) + "->stride", std::to_string(matrix->stride),
           "at least " + std::to_string(least));
  check_size(name, "->stride", matrix->stride);
  if (!view.empty()) check_data(name, "->data", matrix->data);
  view.source = {matrix->data, 0, matrix->stride, size_of(precision_)};
  check_extent(name, position_, view);
  // A row-major vector is a column-major one too, which is the faster to work with.
  if (view.transposed && view.cols == 1 && matrix->stride == 1) {
    view.transposed = false;
    view.source.ld = std::max<Index>(view.rows, 1);
  }
  return {precision_, view};
}

DenseMatrix Arguments::square(const char* name, const basalt_matrix* matrix, Takes takes) {
  const DenseMatrix result = described(name, matrix, takes);
  if (matrix->rows != matrix->columns)
    reject(name, std::to_string(matrix->rows) + " x " + std::to_string(matrix->columns), "square");
  return result;
}

DenseMatrix Arguments::matching(const char* name, const basalt_matrix* matrix, Precision precision,
                                Index rows, Index cols) {
  const DenseMatrix result = described(name, matrix);
  const auto require = [&](const char* field, Index value, Index needed) {
    if (value != needed)
      reject(std::string(name) + field, std::to_string(value),
             std::to_string(needed) + ", the order of A");
  };
  if (result.precision != precision) {
    reject(std::string(name) + "->precision", quoted(static_cast<char>(result.precision)),
           quoted(static_cast<char>(precision)) + ", as A's is");
  }
  require("->rows", matrix->rows, rows);
  if (cols >= 0) require("->columns", matrix->columns, cols);
  return result;
}

}  // namespace basalt::core

const char* basalt_last_error() { return basalt::core::last_error.data(); }
