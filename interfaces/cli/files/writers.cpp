// Writes each format from start to end, so that the output may be a pipe.
#include <zlib.h>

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

// Collects bytes, and hands them on in large pieces.
class Writer {
 public:
  Writer(const ByteSink& sink, const basalt_matrix& matrix, const WriteOptions& options)
      : sink_(sink), matrix_(matrix), entries_(matrix), options_(options) {}

  void write_matrix_market() {
    piece_ = matrix_market_header(matrix_);
    for_each_entry(false, [&](auto real, auto imaginary, bool /*ends_line*/) {
      append_text(piece_, real, entries_.is_complex() ? ' ' : '\n');
      if (entries_.is_complex()) append_text(piece_, imaginary, '\n');
    });
  }

  // Each number has a point or an exponent, so that no two look like one with a decimal comma.
  void write_csv() {
    for_each_entry(true, [&](auto real, auto imaginary, bool ends_line) {
      const std::size_t start = piece_.size();
      append_text(piece_, real, '.');
      piece_.find_first_of(".e", start) + 1 == piece_.size() ? piece_.push_back('0')
                                                             : piece_.pop_back();
      if (entries_.is_complex()) {
        if (!std::signbit(imaginary)) piece_ += '+';
        append_text(piece_, imaginary, 'j');
      }
      piece_ += ends_line ? '\n' : ',';
    });
  }

  void write_npy() {
    piece_ += npy_header(matrix_, options_.as_vector);
    for_each_entry(false, [&](auto real, auto imaginary, bool /*ends_line*/) {
      append_bytes(piece_, real);
      if (entries_.is_complex()) append_bytes(piece_, imaginary);
    });
  }

  // A Zip64 archive whose one member is stored as it is. Its checksum comes first, hence two
  // passes.
  void write_npz() {
    uLong checksum = 0;
    std::uint64_t size = 0;
    const ByteSink measure = [&](std::string_view bytes) {
      checksum = crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
      size += bytes.size();
    };
    Writer(measure, matrix_, options_).write_npy();

    constexpr std::uint64_t in_zip64 = 0xFFFFFFFF, version = 45, first_day = 33;
    const std::string name = "X.npy";
    const std::string description = fields({{version, 2},
                                            {0, 6},
                                            {first_day, 2},
                                            {checksum, 4},
                                            {in_zip64, 4},
                                            {in_zip64, 4},
                                            {name.size(), 2},
                                            {20, 2}});
    const std::string ending = name + fields({{1, 2}, {16, 2}, {size, 8}, {size, 8}});
    piece_ = "PK\3\4" + description + ending;
    const std::uint64_t offset = piece_.size() + size;
    write_npy();
    const std::string directory =
        "PK\1\2" + fields({{version, 2}}) + description + fields({{0, 6}, {0, 8}}) + ending;
    sink_(directory + "PK\6\6" +
          fields({{44, 8},
                  {version, 2},
                  {version, 2},
                  {0, 8},
                  {1, 8},
                  {1, 8},
                  {directory.size(), 8},
                  {offset, 8}}) +
          "PK\6\7" + fields({{0, 4}, {offset + directory.size(), 8}, {1, 4}}) + "PK\5\6" +
          fields({{0, 4},
                  {1, 2},
                  {1, 2},
                  {directory.size(), 4},
                  {std::min(offset, in_zip64), 4},
                  {0, 2}}));
  }

  // Version 5: tagged elements, each padded to 8 bytes, with all real parts before the imaginary.
  void write_mat() {
    enum Type : std::uint32_t {
      int8 = 1,
      int32 = 5,
      uint32 = 6,
      single = 7,
      twice = 9,
      matrix = 14
    };
    constexpr std::uint32_t double_class = 6, single_class = 7, complex_flag = 0x800;
    const auto words = [&](std::initializer_list<std::uint32_t> list) {
      for (const std::uint32_t word : list) append_bytes(piece_, word);
    };
    const auto rows = static_cast<std::uint32_t>(matrix_.rows);
    const auto columns = static_cast<std::uint32_t>(matrix_.columns);
    const std::uint32_t bytes = rows * columns * (entries_.is_single() ? 4 : 8);
    const std::uint32_t parts = entries_.is_complex() ? 2 : 1;
    piece_ = "MATLAB 5.0 MAT-file, written by Basalt";
    piece_.resize(124, ' ');
    append_bytes(piece_, std::uint16_t{0x100});
    append_bytes(piece_, std::uint16_t{'M' << 8 | 'I'});
    words({matrix, 40 + parts * (8 + bytes + bytes % 8), uint32, 8,
           (entries_.is_single() ? single_class : double_class) + (parts - 1) * complex_flag, 0,
           int32, 8, rows, columns, 1 << 16 | int8});
    piece_.append("X\0\0\0", 4);
    for (std::uint32_t part = 0; part < parts; ++part) {
      words({entries_.is_single() ? single : twice, bytes});
      for_each_entry(false, [&](auto real, auto imaginary, bool /*ends_line*/) {
        append_bytes(piece_, part == 0 ? real : imaginary);
      });
      sink_(std::string(bytes % 8, '\0'));
    }
  }

 private:
  // Little-endian numbers, each with its bytes.
  static std::string fields(std::initializer_list<std::pair<std::uint64_t, int>> numbers) {
    std::string bytes;
    for (const auto& [number, size] : numbers) {
      for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
    }
    return bytes;
  }

  void flush() {
    sink_(piece_);
    piece_.clear();
  }

  // Calls append(real, imaginary, ends_line) in the matrix's precision.
  template <class Append>
  void for_each_entry(bool by_rows, Append append) {
    const int64_t lines = by_rows ? matrix_.rows : matrix_.columns;
    const int64_t length = by_rows ? matrix_.columns : matrix_.rows;
    for (int64_t line = 0; line < lines && length > 0; ++line) {
      for (int64_t i = 0; i < length; ++i) {
        const Value value = by_rows ? entries_.get(line, i) : entries_.get(i, line);
        entries_.is_single() ? append(static_cast<float>(value.real()),
                                      static_cast<float>(value.imag()), i + 1 == length)
                             : append(value.real(), value.imag(), i + 1 == length);
        if (piece_.size() < bytes_per_piece) continue;
        flush();
        if (options_.progress)
          options_.progress(static_cast<double>(line) / static_cast<double>(lines));
      }
    }
    flush();
  }

  const ByteSink& sink_;
  const basalt_matrix& matrix_;
  Entries entries_;
  const WriteOptions& options_;
  std::string piece_;
};

}  // namespace

void write_matrix(const ByteSink& sink, const basalt_matrix& matrix, const WriteOptions& options) {
  Writer writer(sink, matrix, options);
  switch (options.format) {
    case Format::matrix_market:
      return writer.write_matrix_market();
    case Format::npy:
      return writer.write_npy();
    case Format::npz:
      return writer.write_npz();
    case Format::mat:
      return writer.write_mat();
    case Format::csv:
      return writer.write_csv();
  }
}

}  // namespace basalt::files
