// Reads the Matrix Market exchange format.
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "interfaces/cli/files/parser.hpp"
#include "interfaces/cli/files/text_lines.hpp"

namespace basalt::files {
namespace {

using std::int64_t;
using std::to_string;

enum class Storage { array, coordinate };
enum class Field { real, complex, integer, pattern };
enum class Symmetry { general, symmetric, skew_symmetric, hermitian };

template <class Meaning>
using Keyword = std::pair<std::string_view, Meaning>;

constexpr auto storages = std::to_array<Keyword<Storage>>(
    {{"array", Storage::array}, {"coordinate", Storage::coordinate}});
constexpr auto fields = std::to_array<Keyword<Field>>({{"real", Field::real},
                                                       {"double", Field::real},
                                                       {"complex", Field::complex},
                                                       {"integer", Field::integer},
                                                       {"unsigned-integer", Field::integer},
                                                       {"pattern", Field::pattern}});
constexpr auto symmetries =
    std::to_array<Keyword<Symmetry>>({{"general", Symmetry::general},
                                      {"symmetric", Symmetry::symmetric},
                                      {"skew-symmetric", Symmetry::skew_symmetric},
                                      {"hermitian", Symmetry::hermitian}});

// Marks the entries that a file with a symmetry has not given so far. No file may hold it.
constexpr double absent = std::numeric_limits<double>::quiet_NaN();

constexpr int64_t entries_per_progress = 1 << 16;

std::string position(int64_t row, int64_t column) {
  return std::string("(") + to_string(row + 1) + ", " + to_string(column + 1) + ")";
}

class MatrixMarketParser final : public Parser {
 public:
  MatrixMarketParser(TextLines lines, const std::string& name)
      : Parser(name), lines_(std::move(lines)) {
    read_banner();
    read_size();
  }

  void read(const Entries& entries, const Progress& progress) override {
    if (storage_ == Storage::coordinate) {
      read_coordinates(entries, progress);
    } else if (symmetry_ == Symmetry::skew_symmetric) {
      read_skew_array(entries, progress);
    } else {
      read_array(entries, progress);
    }
    if (next_data_line()) fail_by_surplus();
    if (symmetry_ != Symmetry::general) mirror(entries, progress);
  }

 private:
  template <class Meaning, std::size_t Count>
  Meaning keyword(std::string_view word, const char* what,
                  const std::array<Keyword<Meaning>, Count>& choices) const {
    std::string known;
    for (const auto& [spelling, meaning] : choices) {
      if (lower_case(word) == spelling) return meaning;
      known.append(known.empty() ? "" : ", ").append(spelling);
    }
    lines_.fail(std::string("unknown ") + what + " " + excerpt(word) + "; expected one of " +
                known);
  }

  void read_banner() {
    const auto& words = lines_.words();
    const std::string first = lines_.next_line() ? lower_case(words[0]) : "";
    if (first != "%%matrixmarket" && first != "%matrixmarket") {
      fail_expecting(
          "a Matrix Market file, which starts '%%MatrixMarket matrix', or a .npy, .npz, .mat or "
          ".csv file");
    }
    if (words.size() != 5 || lower_case(words[1]) != "matrix") {
      fail_expecting("'%%MatrixMarket matrix FORMAT FIELD SYMMETRY'");
    }
    storage_ = keyword(words[2], "format", storages);
    field_ = keyword(words[3], "field", fields);
    symmetry_ = keyword(words[4], "symmetry", symmetries);
    if (storage_ == Storage::array && field_ == Field::pattern) {
      lines_.fail("a pattern matrix needs the coordinate format");
    }
  }

  void read_size() {
    if (!next_data_line()) lines_.fail("the file ends before the matrix's size");
    const bool is_array = storage_ == Storage::array;
    require_words(is_array ? 2 : 3,
                  is_array ? "the size as 'ROWS COLUMNS'" : "the size as 'ROWS COLUMNS ENTRIES'");
    const int64_t rows = count(0, "the number of rows");
    const int64_t columns = count(1, "the number of columns");
    const std::string shape = to_string(rows) + " x " + to_string(columns);
    if (!is_addressable(rows, columns)) {
      lines_.fail("a dense " + shape + " matrix is too large for any memory");
    }
    if (symmetry_ != Symmetry::general && rows != columns) {
      lines_.fail("a matrix with a symmetry must be square, and this one is " + shape);
    }
    set_header({Format::matrix_market, rows, columns, field_ == Field::complex});
    entry_count_ = is_array ? array_entry_count() : count(2, "the number of entries");
  }

  [[nodiscard]] int64_t array_entry_count() const {
    const int64_t rows = header().rows;
    if (symmetry_ == Symmetry::general) return rows * header().columns;
    return rows * (symmetry_ == Symmetry::skew_symmetric ? rows - 1 : rows + 1) / 2;
  }

  void read_array(const Entries& entries, const Progress& progress) {
    if (header().rows == 0) return;
    for (int64_t column = 0; column < header().columns; ++column) {
      for (int64_t row = symmetry_ == Symmetry::general ? 0 : column; row < header().rows; ++row) {
        next_entry(progress);
        store(entries, row, column, array_value(entries));
      }
    }
  }

  // The format leaves the diagonal out, but SciPy 1.10 writes that of a complex matrix. Only the
  // count tells which it is, so the values first fill the matrix from its start.
  void read_skew_array(const Entries& entries, const Progress& progress) {
    const int64_t n = header().rows;
    const int64_t without_diagonal = entry_count_;
    const auto keep = [&] {
      const int64_t k = entries_read_ - 1;
      static_cast<void>(entries.set(k % n, k / n, array_value(entries)));
    };
    while (entries_read_ < without_diagonal) {
      next_entry(progress);
      keep();
    }
    while (next_data_line()) {
      if (++entries_read_ > without_diagonal + n) fail_by_surplus();
      keep();
    }
    const bool has_diagonal = entries_read_ > without_diagonal;
    if (has_diagonal && entries_read_ < without_diagonal + n) {
      lines_.fail("the file has " + to_string(entries_read_) +
                  " entries; this skew-symmetric matrix has " + to_string(without_diagonal) +
                  ", or " + to_string(without_diagonal + n) + " with its diagonal");
    }
    // From the end, no value is overwritten before it has moved.
    for (int64_t k = entries_read_, column = n - 1; column >= 0; --column) {
      progress(1);
      for (int64_t row = n - 1; row >= column; --row) {
        const bool is_given = row > column || has_diagonal;
        if (is_given) --k;
        const Value entry = is_given ? entries.get(k % n, k / n) : 0;
        if (row == column && entry != 0.0) {
          throw FileError(name() + ": the file has the diagonal too, and entry " +
                          position(row, column) + " of a skew-symmetric matrix must be zero");
        }
        static_cast<void>(entries.set(row, column, entry));
      }
    }
  }

  void read_coordinates(const Entries& entries, const Progress& progress) {
    clear(entries, progress);
    while (entries_read_ < entry_count_) {
      next_entry(progress);
      if (field_ == Field::pattern) {
        require_words(2, "'ROW COLUMN'");
      } else if (field_ == Field::complex) {
        require_words(4, "'ROW COLUMN REAL IMAGINARY'");
      } else {
        require_words(3, "'ROW COLUMN VALUE'");
      }
      const int64_t row = index(0, "the row", header().rows);
      const int64_t column = index(1, "the column", header().columns);
      if (symmetry_ != Symmetry::general && row != column)
        require_one_of_pair(entries, row, column);
      const Value earlier = entries.get(row, column);
      store(entries, row, column, (is_finite(earlier) ? earlier : 0) + value(2, entries));
    }
  }

  void clear(const Entries& entries, const Progress& progress) const {
    if (header().rows == 0) return;
    for (int64_t column = 0; column < header().columns; ++column) {
      progress(0);
      for (int64_t row = 0; row < header().rows; ++row) {
        const bool has_image = symmetry_ != Symmetry::general && row != column;
        static_cast<void>(entries.set(row, column, has_image ? absent : 0));
      }
    }
  }

  // Summing the two, as repeated entries are summed, would double a matrix that is given in full.
  void require_one_of_pair(const Entries& entries, int64_t i, int64_t j) const {
    if (!is_finite(entries.get(j, i))) return;
    lines_.fail("entries " + position(j, i) + " and " + position(i, j) +
                " are both given; a file with a symmetry holds only one of the two (if it holds "
                "the whole matrix, its first line should say 'general')");
  }

  void store(const Entries& entries, int64_t row, int64_t column, Value entry) const {
    if (row == column) check_diagonal(row, column, entry);
    if (entries.set(row, column, entry)) return;
    lines_.fail("the sum of the entries at " + position(row, column) + " is too large for " +
                entries.precision_name());
  }

  // Completes each pair of entries from the one that was given.
  void mirror(const Entries& entries, const Progress& progress) const {
    const auto image = [this](Value entry) {
      if (symmetry_ == Symmetry::skew_symmetric) return -entry;
      return symmetry_ == Symmetry::hermitian ? std::conj(entry) : entry;
    };
    for_lower_triangle(
        header().rows, [&] { progress(1); },
        [&](int64_t i, int64_t j) {
          if (i == j) return;
          if (const Value lower = entries.get(i, j); is_finite(lower)) {
            static_cast<void>(entries.set(j, i, image(lower)));
          } else if (const Value upper = entries.get(j, i); is_finite(upper)) {
            static_cast<void>(entries.set(i, j, image(upper)));
          } else {
            entries.clear(i, j);
            entries.clear(j, i);
          }
        });
  }

  void check_diagonal(int64_t row, int64_t column, Value entry) const {
    if (symmetry_ == Symmetry::skew_symmetric && entry != 0.0) {
      lines_.fail("entry " + position(row, column) + " of a skew-symmetric matrix must be zero");
    }
    if (symmetry_ == Symmetry::hermitian && entry.imag() != 0) {
      lines_.fail("entry " + position(row, column) + " of a Hermitian matrix must be real");
    }
  }

  bool next_data_line() {
    while (lines_.next_line()) {
      lines_.drop_comment('%');
      if (!lines_.words().empty()) return true;
    }
    return false;
  }

  void next_entry(const Progress& progress) {
    if (entries_read_ % entries_per_progress == 0) {
      progress(static_cast<double>(entries_read_) / static_cast<double>(entry_count_));
    }
    if (!next_data_line()) {
      lines_.fail("the file ends after " + to_string(entries_read_) + " of its " +
                  to_string(entry_count_) + " entries");
    }
    ++entries_read_;
  }

  [[noreturn]] void fail_by_surplus() const {
    lines_.fail("more entries than the " + to_string(entry_count_) + " that the header declares");
  }

  void require_words(std::size_t expected, const char* form) const {
    if (lines_.words().size() != expected) fail_expecting(form);
  }

  [[noreturn]] void fail_expecting(const char* form) const {
    std::string found;
    for (const std::string_view word : lines_.words())
      found.append(found.empty() ? "" : " ").append(word);
    lines_.fail(std::string("expected ") + form + ", found " + excerpt(found));
  }

  [[nodiscard]] int64_t count(std::size_t word, const char* what) const {
    const int64_t number = lines_.integer(lines_.words()[word], what);
    if (number < 0) lines_.fail(std::string(what) + " is negative: " + to_string(number));
    return number;
  }

  // Counted from 0.
  [[nodiscard]] int64_t index(std::size_t word, const char* what, int64_t size) const {
    const int64_t number = lines_.integer(lines_.words()[word], what);
    if (number < 1 || number > size) {
      lines_.fail(std::string(what) + " is " + to_string(number) + "; it must be from 1 to " +
                  to_string(size));
    }
    return number - 1;
  }

  [[nodiscard]] Value array_value(const Entries& entries) const {
    const bool is_complex = field_ == Field::complex;
    require_words(is_complex ? 2 : 1,
                  is_complex ? "'REAL IMAGINARY' on each line" : "one value on each line");
    return value(0, entries);
  }

  [[nodiscard]] Value value(std::size_t first_word, const Entries& entries) const {
    if (field_ == Field::pattern) return 1;
    const auto part = [&](std::size_t word) -> double {
      const std::string_view text = lines_.words()[word];
      return entries.is_single() ? lines_.real<float>(text) : lines_.real<double>(text);
    };
    const double real = part(first_word);
    if (field_ == Field::integer && real != std::trunc(real)) {
      lines_.fail(excerpt(lines_.words()[first_word]) +
                  " is not an integer; for such values the first line must say 'real'");
    }
    return {real, field_ == Field::complex ? part(first_word + 1) : 0};
  }

  TextLines lines_;
  Storage storage_ = Storage::array;
  Field field_ = Field::real;
  Symmetry symmetry_ = Symmetry::general;
  int64_t entry_count_ = 0;
  int64_t entries_read_ = 0;
};

}  // namespace

std::unique_ptr<Parser> open_matrix_market(TextLines lines, const std::string& name) {
  return std::make_unique<MatrixMarketParser>(std::move(lines), name);
}

}  // namespace basalt::files
