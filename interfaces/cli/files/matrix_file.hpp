// Reads and writes dense matrices as Matrix Market, NumPy, MATLAB and CSV files.
//
// T is float, double or std::complex of either. Nothing here depends on the locale.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "basalt/matrix_view.hpp"

namespace basalt::files {

// The text names the file, the line or entry where there is one, and the cause.
class FileError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

enum class Format { matrix_market, npy, npz, mat, csv };

struct FormatName {
  Format format;
  const char* extension;
  const char* title;
};

// In the order of the formats.
inline constexpr auto format_names =
    std::to_array<FormatName>({{Format::matrix_market, "mtx", "Matrix Market"},
                               {Format::npy, "npy", "NumPy"},
                               {Format::npz, "npz", "NumPy archive"},
                               {Format::mat, "mat", "MATLAB"},
                               {Format::csv, "csv", "CSV"}});

// An input as the user names it: FILE, or FILE:ARRAY.
struct Source {
  std::string path;
  std::string array;
};

Source source_of(const std::string& argument);

// What a file holds. rows * columns * 16 fits in an int64_t.
struct Header {
  Format format = Format::matrix_market;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  bool is_complex = false;
  bool is_single = false;     // float16, float32 or complex64
  bool is_vector = false;     // a 1-D array, which is read as one column
  bool is_row_major = false;  // in a .npy file
};

// Called now and then with the fraction done. Throw from it to stop.
using Progress = std::function<void(double)>;

class Parser;

// Reads the header at once, so that the caller can check the size before allocating.
// The content tells the format, but for CSV. Every failure throws FileError.
class MatrixReader {
 public:
  // Throws RecordClash if a trace would overwrite the file.
  explicit MatrixReader(const std::string& argument);
  // The stream must outlive the reader, and be seekable only for CSV. `name` is for messages.
  MatrixReader(std::istream& stream, const std::string& name);
  MatrixReader(MatrixReader&&) noexcept;
  MatrixReader& operator=(MatrixReader&&) noexcept;
  ~MatrixReader();

  [[nodiscard]] const Header& header() const;

  // Fills every entry of a host matrix of the header's shape; call it once. It refuses NaN, Inf,
  // values too large for T, and a complex file when T is real.
  template <class T>
  void read(MatrixView<T> matrix, const Progress& progress = {}) {
    read(matrix.c_matrix(), progress);
  }
  void read(const basalt_matrix& matrix, const Progress& progress = {});

  // Only a regular .npy file that is not compressed can be read in blocks, by several threads at
  // once. The second refuses what read() does.
  [[nodiscard]] bool has_blocks() const;
  void read_block(const basalt_matrix& block, std::int64_t first_row,
                  std::int64_t first_column) const;

 private:
  struct Content;

  void read_header(std::istream& stream, const std::string& name);

  std::string path_;
  std::unique_ptr<std::istream> file_;
  std::unique_ptr<Content> content_;
  std::unique_ptr<Parser> parser_;
};

// Column-major, with no padding.
template <class T>
struct Matrix {
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::vector<T> values;

  [[nodiscard]] MatrixView<T> view() { return {values.data(), rows, columns}; }
};

template <class T>
Matrix<T> read_matrix(MatrixReader reader) {
  const Header& header = reader.header();
  Matrix<T> matrix{header.rows, header.columns,
                   std::vector<T>(static_cast<std::size_t>(header.rows * header.columns))};
  reader.read(matrix.view());
  return matrix;
}

template <class T>
Matrix<T> read_matrix(const std::string& path) {
  return read_matrix<T>(MatrixReader(path));
}

// The format to write under a name, in any letter case: Matrix Market also for .mm or no extension.
// An unknown extension promises something else.
std::optional<Format> format_of_name(const std::string& path);

// Version 5 of MATLAB's format, which is the one written, holds less than this in a variable.
inline constexpr double most_mat_bytes = 0x1p31 - 64;

struct WriteOptions {
  Format format = Format::matrix_market;
  bool as_vector = false;  // write a single column as a 1-D .npy array
  Progress progress;
};

// Takes the file's bytes, piece by piece, and throws if it cannot.
using ByteSink = std::function<void(std::string_view)>;

// Writes a host matrix so that reading it gives the same bits.
void write_matrix(const ByteSink& sink, const basalt_matrix& matrix, const WriteOptions& options);

template <class T>
void write_matrix(const ByteSink& sink, MatrixView<T> matrix, const WriteOptions& options = {}) {
  write_matrix(sink, matrix.c_matrix(), options);
}

}  // namespace basalt::files
