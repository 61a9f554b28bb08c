// Reads NumPy's .npy format, versions 1 to 3.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

using std::int64_t;
using std::to_string;

constexpr std::size_t longest_header = std::size_t{1} << 16;
constexpr int64_t entries_per_block = 1 << 19;

template <class Number>
double load(const char* bytes, bool swap_bytes) {
  std::array<char, sizeof(Number)> native{};
  std::memcpy(native.data(), bytes, native.size());
  if (swap_bytes) std::reverse(native.begin(), native.end());
  return static_cast<double>(std::bit_cast<Number>(native));
}

// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction.
double load_half(const char* bytes, bool swap_bytes) {
  const auto bits = static_cast<int>(load<std::uint16_t>(bytes, swap_bytes));
  const int exponent = (bits >> 10) & 31;
  const int digits = (bits & 1023) + (exponent > 0 ? 1024 : 0);
  const double size = exponent == 31 ? HUGE_VAL : std::ldexp(digits, std::max(exponent, 1) - 25);
  return bits >> 15 == 0 ? size : -size;
}

double load_bool(const char* bytes, bool /*swap_bytes*/) { return *bytes == 0 ? 0 : 1; }

struct ElementType {
  std::string_view code;
  int64_t size;
  double (*load_part)(const char* bytes, bool swap_bytes);
};

constexpr auto element_types = std::to_array<ElementType>({{"f2", 2, load_half},
                                                           {"f4", 4, load<float>},
                                                           {"f8", 8, load<double>},
                                                           {"c8", 8, load<float>},
                                                           {"c16", 16, load<double>},
                                                           {"i1", 1, load<std::int8_t>},
                                                           {"i2", 2, load<std::int16_t>},
                                                           {"i4", 4, load<std::int32_t>},
                                                           {"i8", 8, load<std::int64_t>},
                                                           {"u1", 1, load<std::uint8_t>},
                                                           {"u2", 2, load<std::uint16_t>},
                                                           {"u4", 4, load<std::uint32_t>},
                                                           {"u8", 8, load<std::uint64_t>},
                                                           {"b1", 1, load_bool}});

std::string_view skip(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

// A rectangle of the matrix, whose bytes are in the order of the file.
struct Block {
  int64_t first_row;
  int64_t first_column;
  int64_t rows;
  int64_t columns;
};

class NpyParser final : public Parser {
 public:
  NpyParser(std::istream& stream, const std::string& name) : Parser(name), stream_(stream) {
    const std::string dictionary = read_dictionary();
    parse_type(value_of("descr", dictionary));
    const std::string_view order = value_of("fortran_order", dictionary);
    is_column_major_ = order.starts_with("True");
    if (!is_column_major_ && !order.starts_with("False")) {
      fail("the header's 'fortran_order' is neither True nor False");
    }
    parse_shape(value_of("shape", dictionary));
  }

  void read(const Entries& entries, const Progress& progress) override {
    const int64_t total = header().rows * header().columns;
    // A line is what the file holds contiguously: a column or a row.
    const int64_t line_length = is_column_major_ ? header().rows : header().columns;
    std::vector<char> bytes;
    for (int64_t done = 0; done < total;) {
      progress(static_cast<double>(done) / static_cast<double>(total));
      const int64_t line = done / line_length;
      const int64_t offset = done % line_length;
      const int64_t length = std::min(line_length - offset, entries_per_block);
      const int64_t lines =
          std::max<int64_t>(1, std::min(total - done, entries_per_block) / line_length);

      bytes.resize(static_cast<std::size_t>(lines * length * type_.size));
      const std::size_t count = read_bytes(stream_, name(), bytes.data(), bytes.size());
      if (count < bytes.size()) {
        fail("the file ends after " + to_string(done + static_cast<int64_t>(count) / type_.size) +
             " of its " + to_string(total) + " entries");
      }
      store(entries, bytes.data(),
            is_column_major_ ? Block{offset, line, length, lines}
                             : Block{line, offset, lines, length},
            0, 0);
      done += lines * length;
    }
    if (char extra = 0; read_bytes(stream_, name(), &extra, 1) > 0) {
      fail("more data follows the " + to_string(total) + " entries that the header declares");
    }
  }

  void read_block(std::istream& stream, const basalt_matrix& block, int64_t first_row,
                  int64_t first_column) const override {
    const int64_t total = header().rows * header().columns;
    if (stream.seekg(0, std::ios::end).tellg() != data_offset_ + total * type_.size)
      fail("the file does not hold exactly the " + to_string(total) +
           " entries that its header declares");
    const int64_t line_length = is_column_major_ ? header().rows : header().columns;
    const int64_t lines = is_column_major_ ? block.columns : block.rows;
    const int64_t length = is_column_major_ ? block.rows : block.columns;
    const int64_t first = is_column_major_ ? first_row + first_column * line_length
                                           : first_column + first_row * line_length;
    constexpr int64_t together = 16;  // lines, which fill a cache line if they are transposed
    const int64_t size = length * type_.size;
    std::vector<char> bytes(std::min(together, lines) * size);
    for (int64_t line = 0; line < lines; line += together) {
      const int64_t count = std::min(together, lines - line);
      for (int64_t k = 0; k < count; ++k) {
        stream.seekg(data_offset_ + (first + (line + k) * line_length) * type_.size);
        if (std::cmp_less(read_bytes(stream, name(), bytes.data() + k * size, size), size))
          fail("the file was cut short while it was being read");
      }
      store(Entries(block), bytes.data(),
            is_column_major_ ? Block{first_row, first_column + line, length, count}
                             : Block{first_row + line, first_column, count, length},
            first_row, first_column);
    }
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(name() + ": " + cause); }

  std::string read_header_bytes(std::size_t count) {
    std::string bytes(count, '\0');
    if (read_bytes(stream_, name(), bytes.data(), count) < count) {
      fail("the file ends inside its .npy header");
    }
    data_offset_ += static_cast<int64_t>(count);
    return bytes;
  }

  std::size_t read_little_endian(std::size_t size) {
    std::size_t number = 0;
    int shift = 0;
    for (const char byte : read_header_bytes(size)) {
      number |= std::size_t{static_cast<unsigned char>(byte)} << shift;
      shift += 8;
    }
    return number;
  }

  // The header is a Python literal: {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }
  std::string read_dictionary() {
    if (read_header_bytes(npy_magic.size()) != npy_magic) fail("not a Matrix Market or .npy file");
    const std::size_t major = read_little_endian(1);
    const std::size_t minor = read_little_endian(1);
    if (major < 1 || major > 3) {
      fail(".npy version " + to_string(major) + "." + to_string(minor) + " is not 1, 2 or 3");
    }
    const std::size_t length = read_little_endian(major == 1 ? 2 : 4);
    if (length > longest_header) fail("the .npy header is longer than 64 KiB");
    std::string dictionary = read_header_bytes(length);
    std::replace(dictionary.begin(), dictionary.end(), '"', '\'');
    return dictionary;
  }

  // The dictionary from the key's value onwards.
  [[nodiscard]] std::string_view value_of(const char* key, std::string_view dictionary) const {
    const std::string quoted = std::string("'") + key + "'";
    const std::size_t start = dictionary.find(quoted);
    if (start == std::string_view::npos) fail("the .npy header has no " + quoted);
    return skip(dictionary.substr(start + quoted.size()), ": \t\n");
  }

  void parse_type(std::string_view text) {
    if (!text.starts_with('\'')) fail("the array holds records, not numbers");
    const std::string_view description = text.substr(1, text.find('\'', 1) - 1);
    const char foreign_order = std::endian::native == std::endian::little ? '>' : '<';
    swap_bytes_ = description.starts_with(foreign_order);
    for (const ElementType& type : element_types) {
      if (type.code != skip(description, "<>|=")) continue;
      type_ = type;
      return;
    }
    fail("the element type " + excerpt(description) +
         " is not float16, float32, float64, complex64, complex128, an integer or bool");
  }

  void parse_shape(std::string_view text) {
    const std::size_t close = text.find(')');
    if (!text.starts_with('(') || close == std::string_view::npos) {
      fail("the header's 'shape' is not a tuple");
    }
    const std::string shape = excerpt(text.substr(0, close + 1));
    std::vector<int64_t> sizes;
    for (text = skip(text.substr(1, close - 1), " "); !text.empty();) {
      int64_t size = 0;
      const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), size);
      if (error != std::errc() || size < 0) fail("the shape " + shape + " is not valid");
      sizes.push_back(size);
      // Python 2 wrote long integers as 3L.
      text = skip(text.substr(static_cast<std::size_t>(stop - text.data())), "L, ");
    }
    if (sizes.empty() || sizes.size() > 2) {
      fail("the shape " + shape + " has " + to_string(sizes.size()) +
           " dimensions; a matrix has 1 or 2");
    }
    const bool is_vector = sizes.size() == 1;
    const int64_t columns = is_vector ? 1 : sizes[1];
    if (!is_addressable(sizes[0], columns)) {
      fail("the shape " + shape + " is too large for any memory");
    }
    set_header({.format = Format::npy,
                .rows = sizes[0],
                .columns = columns,
                .is_complex = type_.code.starts_with('c'),
                .is_single = type_.code == "f2" || type_.code == "f4" || type_.code == "c8",
                .is_vector = is_vector,
                .is_row_major = !is_column_major_});
  }

  // Goes down the columns, so that a row-major file is transposed within the cache. The entries
  // start at (top, left) of the matrix.
  void store(const Entries& entries, const char* bytes, const Block& block, int64_t top,
             int64_t left) const {
    const int64_t row_step = type_.size * (is_column_major_ ? 1 : block.columns);
    const int64_t column_step = type_.size * (is_column_major_ ? block.rows : 1);
    for (int64_t j = 0; j < block.columns; ++j) {
      for (int64_t i = 0; i < block.rows; ++i) {
        const Value value = decode(bytes + i * row_step + j * column_step);
        const int64_t row = block.first_row + i;
        const int64_t column = block.first_column + j;
        if (!entries.set(row - top, column - left, value)) fail(fault_of_entry(row, column, value));
      }
    }
  }

  [[nodiscard]] Value decode(const char* element) const {
    return {type_.load_part(element, swap_bytes_),
            header().is_complex ? type_.load_part(element + type_.size / 2, swap_bytes_) : 0};
  }

  std::istream& stream_;
  int64_t data_offset_ = 0;
  ElementType type_{};
  bool swap_bytes_ = false;
  bool is_column_major_ = false;
};

}  // namespace

std::unique_ptr<Parser> open_npy(std::istream& stream, const std::string& name) {
  return std::make_unique<NpyParser>(stream, name);
}

}  // namespace basalt::files
