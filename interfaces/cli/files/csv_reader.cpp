// Reads a table of numbers as spreadsheets, pandas, R and NumPy save it. A first pass finds its
// shape and its conventions, so that nothing is kept but the matrix.
#include <algorithm>
#include <optional>
#include <string>

#include "interfaces/cli/files/csv_row.hpp"
#include "interfaces/cli/files/parser.hpp"
#include "interfaces/cli/files/text_lines.hpp"

namespace basalt::files {
namespace {

using std::int64_t;
using std::to_string;
constexpr std::size_t nowhere = std::string_view::npos;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == nowhere;
}
std::string_view unsigned_part(std::string_view text) {
  return text.substr(text.starts_with('-') ? 1 : 0);
}
bool is_imaginary(std::string_view text) {
  if (text.ends_with(')')) text.remove_suffix(1);
  return text.ends_with('i') || text.ends_with('j');
}

// How a point or a comma is used in the numbers.
struct Mark {
  std::string example;
  bool is_surely_decimal = false;

  void note(std::string_view text, char mark) {
    const std::size_t at = text.find(mark);
    if (at == nowhere || is_surely_decimal) return;
    if (example.empty()) example = excerpt(text);
    const std::string_view whole = unsigned_part(text.substr(0, at));
    is_surely_decimal =
        !is_digits(whole) || whole.size() > 3 || whole[0] == '0' || text.size() != at + 4;
  }
};

class CsvParser final : public Parser {
 public:
  CsvParser(Rewind rewind, const std::string& name) : Parser(name), rewind_(std::move(rewind)) {
    Header header{Format::csv};
    find_first_row();
    header.columns = static_cast<int64_t>(cells_.size() - margin());
    bool is_numbered = header.columns > 1 && !has_heading_;
    for (int64_t j = 0; j < header.columns; ++j)
      is_numbered = is_numbered && cell(j) == to_string(j);
    bool may_be_one_column =
        header.columns == 2 && separator_ == ',' && !is_separator_known_ && margin() == 0;
    do {
      check_row(header.columns);
      for (int64_t j = 0; j < header.columns; ++j) {
        point_.note(cell(j), '.');
        comma_.note(cell(j), ',');
        header.is_complex = header.is_complex || is_imaginary(cell(j));
      }
      may_be_one_column =
          may_be_one_column && is_digits(unsigned_part(cell(0))) && is_digits(cell(1));
      ++header.rows;
    } while (next_row());

    if (is_numbered && (header.rows == header.columns + 1 || !point_.example.empty())) {
      refuse(
          "the first row, 0, 1 and so on, may be pandas's header; leave it out, or put a row of "
          "names above it if it is data");
    }
    if (may_be_one_column && header.rows > 2) {
      refuse(
          "this may be two columns, or one with decimal commas; say which by a first line 'sep=,' "
          "or 'sep=;'");
    }
    check_marks();
    header.is_vector = header.columns == 1;
    set_header(header);
  }

  void read(const Entries& entries, const Progress& progress) override {
    find_first_row();
    for (int64_t i = 0; i < header().rows; ++i) {
      if (i > 0 && !next_row()) lines_->fail("the file has changed while it was read");
      check_row(header().columns);
      progress(static_cast<double>(i) / static_cast<double>(header().rows));
      for (int64_t j = 0; j < header().columns; ++j) {
        static_cast<void>(entries.set(
            i, j, entries.is_single() ? value<float>(cell(j)) : value<double>(cell(j))));
      }
    }
  }

 private:
  [[nodiscard]] std::string_view cell(int64_t column) const {
    return cells_[margin() + column].text;
  }
  [[noreturn]] void refuse(const std::string& cause) const {
    throw FileError(name() + ": " + cause);
  }

  // Passes over titles and headings, which are the lines with no number. A table whose corner is
  // empty has a heading and a column of labels, even if those are numbers.
  void find_first_row() {
    lines_.emplace(rewind_(), name());
    std::optional<char> declared;
    std::string heading;
    do {
      if (!lines_->next_line()) refuse("the file holds no numbers");
      const std::string_view line = lines_->line();
      if (lower_case(line.substr(0, 4)) == "sep=" && line.size() > 4) declared = line[4];
      split(line, separator_ = declared.value_or(separator_in(line)), cells_);
      if (line.starts_with("# ") || std::ranges::none_of(cells_, &Cell::looks_like_number)) {
        if (!cells_.empty()) heading = line;
        cells_.clear();
      }
    } while (cells_.empty());

    std::vector<Cell> above;
    split(heading, separator_, above);
    if (heading.empty() && is_numbered_heading()) {
      above = {Cell{}, Cell{"0"}};
      if (!next_row()) refuse("the file holds only a heading");
    }
    has_heading_ = !heading.empty() || !above.empty();
    is_separator_known_ = declared || above.size() > 1;
    const auto filled = [](const Cell& cell) { return !cell.text.empty(); };
    const std::size_t blanks = std::ranges::find_if(cells_, filled) - cells_.begin();
    const Cell& first = cells_[blanks];
    const bool has_more = blanks + 1 < cells_.size();
    const bool is_corner_empty =
        above.size() > blanks + 1 && !filled(above[blanks]) && filled(above[blanks + 1]);
    const bool lacks_corner =
        first.is_quoted && is_digits(first.text) && above.size() + 1 == cells_.size();
    has_index_ = has_more && (is_corner_empty || lacks_corner);
    first_margin_.assign(blanks, "empty");
    if (has_index_ || (has_more && !first.looks_like_number()))
      first_margin_.push_back(excerpt(first.text));
  }

  // How many cells lie to the left of the numbers.
  [[nodiscard]] std::size_t margin() const { return first_margin_.size(); }

  // As pandas writes it: ",0,1,2".
  [[nodiscard]] bool is_numbered_heading() const {
    for (std::size_t j = 1; j < cells_.size(); ++j) {
      if (cells_[j].text != to_string(j - 1)) return false;
    }
    return cells_[0].text.empty();
  }

  bool next_row() {
    cells_.clear();
    while (cells_.empty() && lines_->next_line()) split(lines_->line(), separator_, cells_);
    return !cells_.empty();
  }

  void check_row(int64_t columns) const {
    const auto count = static_cast<int64_t>(cells_.size()) - static_cast<int64_t>(margin());
    if (count != columns) {
      lines_->fail("the row has " + to_string(std::max<int64_t>(count, 0)) +
                   " entries, and the first one has " + to_string(columns));
    }
    for (std::size_t j = 0; j < cells_.size(); ++j) {
      if (j >= margin() && cells_[j].text.empty())
        lines_->fail("cell " + to_string(j + 1) + " is empty; write 0 for a zero");
      if (j >= margin() && !cells_[j].looks_like_number())
        lines_->fail(excerpt(cells_[j].text) + " is not a number");
      const bool is_index = j + 1 == margin() && has_index_;
      if (j < margin() && !is_index && cells_[j].looks_like_number())
        lines_->fail("cell " + to_string(j + 1) + " is a number, but in the first row it is " +
                     first_margin_[j]);
    }
  }

  // Semicolons come with decimal commas, and the other separators with points.
  void check_marks() const {
    if (!point_.example.empty() && !comma_.example.empty()) {
      refuse("the numbers have both points and commas, as in " + comma_.example +
             "; save them without thousands separators");
    }
    const Mark& unusual = separator_ == ';' ? point_ : comma_;
    if (unusual.example.empty() || unusual.is_surely_decimal) return;
    refuse(unusual.example +
           " may hold a thousands separator or a decimal mark; save the numbers without the first, "
           "or with more decimals");
  }

  template <class Real>
  [[nodiscard]] Real real(std::string_view text) const {
    if (comma_.example.empty()) return lines_->real<Real>(text);
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    return lines_->real<Real>(with_point);
  }

  // A complex one is written as 1-2i or (1-2j).
  template <class Real>
  [[nodiscard]] Value value(std::string_view text) const {
    if (!is_imaginary(text)) return real<Real>(text);
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    text.remove_suffix(1);
    std::size_t sign = text.find_last_of("+-");
    if (sign != nowhere && sign > 0 && (text[sign - 1] == 'e' || text[sign - 1] == 'E'))
      sign = text.find_last_of("+-", sign - 1);
    if (sign == nowhere || sign == 0) return {0, real<Real>(text)};
    return {real<Real>(text.substr(0, sign)), real<Real>(text.substr(sign))};
  }

  Rewind rewind_;
  std::optional<TextLines> lines_;
  std::vector<Cell> cells_;
  char separator_ = ',';
  std::vector<std::string> first_margin_;  // the first row's, for messages
  bool has_heading_ = false;
  bool has_index_ = false;  // of labels, which may be numbers
  bool is_separator_known_ = false;
  Mark point_;
  Mark comma_;
};

}  // namespace

std::unique_ptr<Parser> open_csv(Rewind rewind, const std::string& name) {
  return std::make_unique<CsvParser>(std::move(rewind), name);
}

}  // namespace basalt::files
