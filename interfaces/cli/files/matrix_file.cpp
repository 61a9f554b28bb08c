#include "interfaces/cli/files/matrix_file.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <locale>
#include <system_error>

#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
  throw FileError("cannot read " + name + ": " + std::generic_category().message(errno));
}

std::unique_ptr<std::istream> open_file(const std::string& path) {
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!file->is_open()) fail_to_read(path);
  return file;
}

std::unique_ptr<Parser> open_parser(std::istream& stream, const std::string& name) {
  const int first_byte = stream.peek();
  if (stream.bad()) fail_to_read(name);
  if (stream.eof()) throw FileError(name + ": the file is empty");
  return static_cast<char>(first_byte) == npy_magic.front() ? open_npy(stream, name)
                                                            : open_matrix_market(stream, name);
}

}  // namespace

MatrixReader::MatrixReader(const std::string& path)
    : file_(open_file(path)), parser_(open_parser(*file_, path)) {}

MatrixReader::MatrixReader(std::istream& stream, const std::string& name)
    : parser_(open_parser(stream, name)) {}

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
  parser_->read(
      entries, progress ? progress : [](double) {});
}

std::optional<Format> format_of_name(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".mtx" || extension == ".mm") return Format::matrix_market;
  if (extension == ".npy") return Format::npy;
  return std::nullopt;
}

bool names_other_format(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  for (const char* other :
       {".csv", ".tsv", ".npz", ".mat", ".h5", ".hdf5", ".gz", ".bz2", ".xz", ".zst", ".zip"}) {
    if (extension == other) return true;
  }
  return false;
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
