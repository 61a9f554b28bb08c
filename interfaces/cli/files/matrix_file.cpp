#include "interfaces/cli/files/matrix_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <locale>
#include <system_error>

#include "interfaces/cli/files/gzip_stream.hpp"
#include "interfaces/cli/files/parser.hpp"
#include "interfaces/cli/files/record_files.hpp"
#include "interfaces/cli/files/text_lines.hpp"

namespace basalt::files {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
  throw FileError("cannot read " + name + ": " + std::generic_category().message(errno));
}

std::unique_ptr<std::istream> open_file(const std::string& path) {
  require_no_record_at(path);
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!file->is_open()) fail_to_read(path);
  return file;
}

char first_byte(std::istream& stream, const std::string& name) {
  const int byte = stream.peek();
  if (stream.bad()) fail_to_read(name);
  if (stream.eof()) throw FileError(name + ": the file is empty");
  return static_cast<char>(byte);
}

constexpr std::string_view zip_magic = "PK\x03\x04";
constexpr std::string_view mat_magic = "MATLAB ";

// The first bytes of files that are often given by mistake.
constexpr auto other_formats = std::to_array<std::pair<std::string_view, const char*>>(
    {{"\x1F\x8B", "the file is compressed with gzip twice; unpack it first"},
     {"BZh", "the file is compressed with bzip2; unpack it first"},
     {"\xFD\x37zXZ", "the file is compressed with xz; unpack it first"},
     {"\x28\xB5\x2F\xFD", "the file is compressed with zstd; unpack it first"},
     {zip_magic, "a zip or .npz archive must be a file of its own, not packed or piped"},
     {mat_magic, "a MATLAB file must be a file of its own, not packed or piped"},
     {"# Created by Octave", "the file is in Octave's text format; save it with -v7"},
     {"\xFF\xFE", "the file is UTF-16 text; save it as UTF-8"},
     {"\xFE\xFF", "the file is UTF-16 text; save it as UTF-8"}});

// SuiteSparse serves its matrices as .tar.gz.
bool is_tar(std::string_view start) {
  constexpr std::size_t magic_offset = 257;
  return start.size() > magic_offset && start[magic_offset - 1] == '\0' &&
         start.substr(magic_offset).starts_with("ustar");
}

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

// A table has no mark of its own, so its name must tell.
bool is_named_as_table(const std::filesystem::path& path) {
  const std::string extension = extension_of(extension_of(path) == ".gz" ? path.stem() : path);
  return extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".dat";
}

// Null unless the file is of a kind that holds named arrays.
std::unique_ptr<Parser> open_container(const Source& source, const std::string& name) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(source.path, ignored)) return nullptr;
  std::string start(mat_magic.size(), ' ');
  read_bytes(*open_file(source.path), name, start.data(), start.size());
  if (start.starts_with(zip_magic)) return open_npz(source, name);
  // Version 4 starts with a small integer.
  const bool is_version_4 =
      extension_of(source.path) == ".mat" && start.find('\0') < 4 && start[0] != gzip_first_byte;
  return start == mat_magic || is_version_4 ? open_mat(source, name) : nullptr;
}

// Corrupt gzip data may unpack to nonsense, and be found out only by the checksum at its end.
template <class Unpacked, class Parse>
void blaming_gzip_first(Unpacked current, Parse parse) {
  constexpr std::streamsize most_bytes_searched = 64 << 20;
  try {
    parse();
  } catch (const FileError&) {
    std::istream* unpacked = current();
    if (unpacked != nullptr && unpacked->good()) unpacked->ignore(most_bytes_searched);
    throw;
  }
}

}  // namespace

Source source_of(const std::string& argument) {
  const std::size_t colon = argument.rfind(':');
  const std::string path = argument.substr(0, colon);
  std::error_code ignored;
  const bool names_array = colon != std::string::npos &&
                           !std::filesystem::exists(argument, ignored) &&
                           std::filesystem::exists(path, ignored);
  return names_array ? Source{path, argument.substr(colon + 1)} : Source{argument};
}

// The bytes of a file, unpacked if need be.
struct MatrixReader::Content {
  std::istream& stream;
  std::string name;
  std::unique_ptr<std::istream> unpacked;

  std::istream& open() {
    if (first_byte(stream, name) == gzip_first_byte) unpacked = open_gzip(stream, name);
    return unpacked ? *unpacked : stream;
  }
  std::istream& rewind() {
    stream.clear();
    if (!stream.seekg(0))
      throw FileError(name + ": a table is read twice, so it cannot come through a pipe");
    return open();
  }
};

MatrixReader::MatrixReader(const std::string& argument) {
  const Source source = source_of(argument);
  parser_ = open_container(source, argument);
  if (parser_) return;
  if (!source.array.empty())
    throw FileError(argument + ": only .npz and .mat files hold named arrays");
  path_ = argument;
  file_ = open_file(argument);
  read_header(*file_, argument);
}

MatrixReader::MatrixReader(std::istream& stream, const std::string& name) {
  read_header(stream, name);
}

void MatrixReader::read_header(std::istream& stream, const std::string& name) {
  content_ = std::make_unique<Content>(Content{stream, name});
  std::istream& bytes = content_->open();
  blaming_gzip_first([&] { return content_->unpacked.get(); },
                     [&] {
                       if (first_byte(bytes, name) == npy_magic.front()) {
                         parser_ = open_npy(bytes, name);
                         return;
                       }
                       TextLines lines(bytes, name);
                       for (const auto& [magic, advice] : other_formats) {
                         if (lines.start().starts_with(magic))
                           throw FileError(name + ": " + advice);
                       }
                       if (is_tar(lines.start()))
                         throw FileError(name + ": the file is a tar archive; unpack it first");
                       const bool is_table =
                           is_named_as_table(name) &&
                           lower_case(lines.start()).find("%matrixmarket") == std::string::npos;
                       parser_ = is_table ? open_csv(
                                                [content = content_.get()]() -> std::istream& {
                                                  return content->rewind();
                                                },
                                                name)
                                          : open_matrix_market(std::move(lines), name);
                     });
}

MatrixReader::MatrixReader(MatrixReader&&) noexcept = default;
MatrixReader& MatrixReader::operator=(MatrixReader&&) noexcept = default;
MatrixReader::~MatrixReader() = default;

const Header& MatrixReader::header() const { return parser_->header(); }

void MatrixReader::read(const basalt_matrix& matrix, const Progress& progress) {
  if (matrix.rows != header().rows || matrix.columns != header().columns) {
    throw std::invalid_argument("the matrix for " + parser_->name() + " has another shape");
  }
  const Entries entries(matrix);
  if (header().is_complex && !entries.is_complex()) {
    throw FileError(parser_->name() + ": the matrix is complex; a real one is needed");
  }
  const Progress silent = [](double) {};
  blaming_gzip_first([&] { return content_ ? content_->unpacked.get() : nullptr; },
                     [&] { parser_->read(entries, progress ? progress : silent); });
}

bool MatrixReader::has_blocks() const {
  std::error_code ignored;
  return header().format == Format::npy && content_ && !content_->unpacked &&
         std::filesystem::is_regular_file(path_, ignored);
}

void MatrixReader::read_block(const basalt_matrix& block, std::int64_t first_row,
                              std::int64_t first_column) const {
  parser_->read_block(*open_file(path_), block, first_row, first_column);
}

std::optional<Format> format_of_name(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension.empty() || extension == ".mm") return Format::matrix_market;
  for (const FormatName& known : format_names) {
    if (extension.substr(1) == known.extension) return known.format;
  }
  return std::nullopt;
}

std::string choose_array(const Source& source, const std::vector<std::string>& arrays) {
  if (source.array.empty() && arrays.size() == 1) return arrays[0];
  if (std::ranges::find(arrays, source.array) != arrays.end()) return source.array;
  std::string list;
  for (std::size_t i = 0; i < std::min<std::size_t>(arrays.size(), 20); ++i)
    list += excerpt(arrays[i]) + ", ";
  throw FileError(source.path + " holds the arrays " + list + "so name one, as in " + source.path +
                  ":NAME");
}

std::string fault_of_entry(std::int64_t row, std::int64_t column, Value value) {
  return "the entry in row " + std::to_string(row + 1) + ", column " + std::to_string(column + 1) +
         " (counted from 1) is " +
         (is_finite(value) ? "too large for single precision" : "NaN or Inf");
}

std::size_t read_bytes(std::istream& stream, const std::string& name, char* to, std::size_t count) {
  stream.read(to, static_cast<std::streamsize>(count));
  if (stream.bad()) fail_to_read(name);
  return static_cast<std::size_t>(stream.gcount());
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 72;
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown = "'";
  for (const char character : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= ' ' && byte <= '~') {
      shown += character;
    } else {
      shown += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    }
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& character : lower) character = std::tolower(character, std::locale::classic());
  return lower;
}

}  // namespace basalt::files
