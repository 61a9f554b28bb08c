// What the reader of each format provides, and what they share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "interfaces/cli/files/entries.hpp"
#include "interfaces/cli/files/matrix_file.hpp"

namespace basalt::files {

// Its constructor reads the header.
class Parser {
 public:
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  // `progress` is never empty.
  virtual void read(const Entries& entries, const Progress& progress) = 0;
  // From another stream on the same file, if the format allows.
  virtual void read_block(std::istream& /*stream*/, const basalt_matrix& /*block*/,
                          std::int64_t /*first_row*/, std::int64_t /*first_column*/) const {
    throw FileError(name_ + " cannot be read in blocks");
  }

 protected:
  explicit Parser(std::string name) : name_(std::move(name)) {}
  void set_header(const Header& header) { header_ = header; }

 private:
  std::string name_;
  Header header_;
};

class TextLines;
// Gives the file's content from its start.
using Rewind = std::function<std::istream&()>;

std::unique_ptr<Parser> open_matrix_market(TextLines lines, const std::string& name);
std::unique_ptr<Parser> open_csv(Rewind rewind, const std::string& name);
std::unique_ptr<Parser> open_npz(const Source& source, const std::string& name);
std::unique_ptr<Parser> open_mat(const Source& source, const std::string& name);
std::unique_ptr<Parser> open_npy(std::istream& stream, const std::string& name);

inline constexpr std::string_view npy_magic = "\x93NUMPY";

// Whether the matrix's size in bytes fits 64 bits in every precision.
inline bool is_addressable(std::int64_t rows, std::int64_t columns) {
  constexpr auto most = std::numeric_limits<std::int64_t>::max() / std::int64_t{sizeof(Value)};
  return rows <= most && columns <= most && (rows == 0 || columns <= most / rows);
}

// Returns fewer than `count` bytes only at the end of the stream.
std::size_t read_bytes(std::istream& stream, const std::string& name, char* to, std::size_t count);

// The array that the source names, or else the file's only one.
std::string choose_array(const Source& source, const std::vector<std::string>& arrays);

// Why Entries::set refused the value.
std::string fault_of_entry(std::int64_t row, std::int64_t column, Value value);

// A piece of a file, shortened and made safe to print.
std::string excerpt(std::string_view text);

std::string lower_case(std::string_view text);

}  // namespace basalt::files
