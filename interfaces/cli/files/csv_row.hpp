// One line of a table in text.
#pragma once

#include <string_view>
#include <vector>

namespace basalt::files {

struct Cell {
  std::string_view text;  // without its quotes, and the spaces around it
  bool is_quoted = false;

  // Also if it then turns out to be none, or is NaN or a spreadsheet's error.
  [[nodiscard]] bool looks_like_number() const;
};

// A semicolon, a tab, a bar, a comma or a space: the first of these that the line has outside
// quotes.
char separator_in(std::string_view line);

// Empty cells at the end are left out. Several spaces separate as one does.
void split(std::string_view line, char separator, std::vector<Cell>& cells);

}  // namespace basalt::files
