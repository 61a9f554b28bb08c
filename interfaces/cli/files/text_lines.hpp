// A text file as numbered lines of words and numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace basalt::files {

// Lines end in LF, CRLF or CR. Every failure throws a FileError that names the current line.
class TextLines {
 public:
  TextLines(std::istream& stream, std::string name);

  // The first bytes of the file. Call it before next_line.
  [[nodiscard]] std::string_view start() const { return {buffer_.data(), filled_}; }

  // Moves to the next line that is not blank. Returns false at the end of the file.
  bool next_line();
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }
  // Drops the words from the first one that starts with `mark`.
  void drop_comment(char mark);

  // `what` names the number in messages.
  [[nodiscard]] std::int64_t integer(std::string_view word, const char* what) const;
  // A finite number, rounded once to Real, which is float or double.
  template <class Real>
  [[nodiscard]] Real real(std::string_view word) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  bool refill();
  bool take_line(std::string_view& line);

  std::istream& stream_;
  std::string name_;
  std::vector<char> buffer_;
  std::size_t filled_ = 0;
  std::size_t position_ = 0;
  bool after_carriage_return_ = false;
  std::int64_t line_number_ = 0;
  std::string_view line_;
  std::vector<std::string_view> words_;
};

}  // namespace basalt::files
