// Writes Matrix Market arrays and .npy files.
#include <array>
#include <bit>
#include <charconv>
#include <string>

#include "interfaces/cli/files/matrix_file.hpp"
#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

using std::int64_t;
using std::to_string;

constexpr std::size_t bytes_per_piece = std::size_t{1} << 20;

std::string matrix_market_header(const basalt_matrix& matrix) {
  return std::string("%%MatrixMarket matrix array ") +
         (Entries(matrix).is_complex() ? "complex" : "real") + " general\n" +
         to_string(matrix.rows) + " " + to_string(matrix.columns) + "\n";
}

// Version 1.0: the magic, two bytes of version, two of length, and a padded Python dictionary.
std::string npy_header(const basalt_matrix& matrix, bool as_vector) {
  const Entries entries(matrix);
  std::string type = std::endian::native == std::endian::little ? "<" : ">";
  if (entries.is_complex()) {
    type += entries.is_single() ? "c8" : "c16";
  } else {
    type += entries.is_single() ? "f4" : "f8";
  }
  const std::string columns = as_vector && matrix.columns == 1 ? "" : to_string(matrix.columns);
  std::string dictionary = "{'descr': '" + type + "', 'fortran_order': True, 'shape': (" +
                           to_string(matrix.rows) + ", " + columns + "), }";

  // Every shape fits, and the data starts on a multiple of 64 bytes as the format asks.
  constexpr std::size_t header_size = 128;
  constexpr std::size_t dictionary_size = header_size - npy_magic.size() - 4;
  dictionary.resize(dictionary_size - 1, ' ');
  return std::string(npy_magic) + std::string{1, 0, dictionary_size, 0} + dictionary + "\n";
}

// The shortest digits that read back as the same number.
template <class Real>
void append_text(std::string& piece, Real number, char separator) {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  *end++ = separator;
  piece.append(digits.data(), end);
}

template <class Real>
void append_bytes(std::string& piece, Real number) {
  piece.append(std::bit_cast<std::array<char, sizeof(Real)>>(number).data(), sizeof(Real));
}

template <class Real>
void append_entry(std::string& piece, Value value, bool is_complex, Format format) {
  const auto real = static_cast<Real>(value.real());
  const auto imaginary = static_cast<Real>(value.imag());
  if (format == Format::npy) {
    append_bytes(piece, real);
    if (is_complex) append_bytes(piece, imaginary);
  } else {
    append_text(piece, real, is_complex ? ' ' : '\n');
    if (is_complex) append_text(piece, imaginary, '\n');
  }
}

}  // namespace

void write_matrix(const ByteSink& sink, const basalt_matrix& matrix, const WriteOptions& options) {
  const Entries entries(matrix);
  const auto append = entries.is_single() ? append_entry<float> : append_entry<double>;
  std::string piece = options.format == Format::npy ? npy_header(matrix, options.as_vector)
                                                    : matrix_market_header(matrix);
  for (int64_t column = 0; column < matrix.columns && matrix.rows > 0; ++column) {
    for (int64_t row = 0; row < matrix.rows; ++row) {
      append(piece, entries.get(row, column), entries.is_complex(), options.format);
      if (piece.size() < bytes_per_piece) continue;
      sink(piece);
      piece.clear();
      if (options.progress) {
        options.progress(static_cast<double>(column) / static_cast<double>(matrix.columns));
      }
    }
  }
  sink(piece);
}

}  // namespace basalt::files
