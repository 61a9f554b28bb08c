#include "interfaces/cli/files/csv_row.hpp"

#include <algorithm>
#include <array>

#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::size_t find_outside_quotes(std::string_view line, char wanted) {
  bool is_inside = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') is_inside = !is_inside;
    if (line[i] == wanted && !is_inside) return i;
  }
  return line.size();
}

}  // namespace

bool Cell::looks_like_number() const {
  const std::size_t first = text.find_first_not_of("(+-.,");
  if (first == std::string_view::npos) return false;
  if (text[first] >= '0' && text[first] <= '9') return true;
  constexpr auto words = std::to_array<std::string_view>(
      {"nan", "inf", "infinity", "na", "#n/a", "#div/0!", "#num!", "#ref!", "#value!", "#name?"});
  return std::ranges::find(words, lower_case(text.substr(first))) != words.end();
}

char separator_in(std::string_view line) {
  for (const char separator : {';', '\t', '|', ','}) {
    if (find_outside_quotes(line, separator) < line.size()) return separator;
  }
  return ' ';
}

void split(std::string_view line, char separator, std::vector<Cell>& cells) {
  cells.clear();
  while (!line.empty()) {
    const std::size_t end = find_outside_quotes(line, separator);
    const std::string_view text = trimmed(line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
      cells.push_back({trimmed(text.substr(1, text.size() - 2)), true});
    } else if (!text.empty() || separator != ' ') {
      cells.push_back({text});
    }
  }
  while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
}

}  // namespace basalt::files
