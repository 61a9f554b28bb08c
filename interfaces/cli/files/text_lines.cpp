#include "interfaces/cli/files/text_lines.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <type_traits>
#include <utility>

#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

constexpr std::size_t first_buffer_size = std::size_t{1} << 15;
constexpr std::size_t longest_line = std::size_t{1} << 20;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_space(char character) { return character == ' ' || character == '\t'; }
bool is_line_end(char character) { return character == '\n' || character == '\r'; }

// from_chars takes no plus sign.
std::string_view without_plus(std::string_view word) {
  return word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
}

template <class Number>
std::errc parse_whole(std::string_view word, Number& number) {
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  return stop == end ? error : std::errc::invalid_argument;
}

// Fortran marks an exponent with D or Q too, and leaves the letter out before three digits.
std::string with_plain_exponent(std::string_view word) {
  std::string plain = lower_case(word);
  std::replace(plain.begin(), plain.end(), 'd', 'e');
  std::replace(plain.begin(), plain.end(), 'q', 'e');
  // Without a point, as in 3-4, it is more likely a mistake.
  const std::size_t sign = plain.find_first_of("+-", plain.find('.'));
  if (sign != std::string::npos && plain.find('e') == std::string::npos) plain.insert(sign, 1, 'e');
  return plain;
}

// from_chars reports underflow and overflow alike.
bool is_below_one(const std::string& number) {
  long double wide = 0;
  if (parse_whole(number, wide) == std::errc()) return std::abs(wide) < 1;
  return number.find("e-") != std::string::npos;
}

}  // namespace

TextLines::TextLines(std::istream& stream, std::string name)
    : stream_(stream), name_(std::move(name)), buffer_(first_buffer_size) {
  refill();
  if (start().starts_with(byte_order_mark)) position_ = byte_order_mark.size();
}

bool TextLines::refill() {
  filled_ -= position_;
  std::memmove(buffer_.data(), buffer_.data() + position_, filled_);
  position_ = 0;
  if (filled_ == longest_line) {
    ++line_number_;
    fail("the line is longer than 1 MiB");
  }
  if (filled_ == buffer_.size()) buffer_.resize(2 * filled_);
  const std::size_t count =
      read_bytes(stream_, name_, buffer_.data() + filled_, buffer_.size() - filled_);
  filled_ += count;
  return count > 0;
}

bool TextLines::take_line(std::string_view& line) {
  if (position_ == filled_ && !refill()) return false;
  if (after_carriage_return_ && buffer_[position_] == '\n') ++position_;
  std::size_t length = 0;
  do {
    while (position_ + length < filled_ && !is_line_end(buffer_[position_ + length])) ++length;
  } while (position_ + length == filled_ && refill());
  if (position_ == filled_) return false;

  line = {buffer_.data() + position_, length};
  position_ += length;
  if (position_ < filled_) after_carriage_return_ = buffer_[position_++] == '\r';
  ++line_number_;
  return true;
}

bool TextLines::next_line() {
  words_.clear();
  std::string_view& line = line_;
  while (words_.empty() && take_line(line)) {
    for (std::size_t end = 0; end < line.size(); ++end) {
      const std::size_t begin = end;
      while (end < line.size() && !is_space(line[end])) ++end;
      if (end > begin) words_.emplace_back(line.data() + begin, end - begin);
    }
  }
  return !words_.empty();
}

void TextLines::drop_comment(char mark) {
  const auto starts_comment = [mark](std::string_view word) { return word.front() == mark; };
  words_.erase(std::find_if(words_.begin(), words_.end(), starts_comment), words_.end());
}

std::int64_t TextLines::integer(std::string_view word, const char* what) const {
  std::int64_t number = 0;
  const std::errc error = parse_whole(without_plus(word), number);
  if (error == std::errc()) return number;
  fail(std::string(what) + " " + excerpt(word) +
       (error == std::errc::result_out_of_range ? " is too large" : " is not an integer"));
}

template <class Real>
Real TextLines::real(std::string_view word) const {
  Real number = 0;
  if (parse_whole(without_plus(word), number) == std::errc() && std::isfinite(number)) {
    return number;
  }

  const std::string plain = with_plain_exponent(without_plus(word));
  const std::errc error = parse_whole(plain, number);
  if (error == std::errc::result_out_of_range) {
    if (is_below_one(plain)) return 0;
    fail(excerpt(word) + " is too large for " +
         (std::is_same_v<Real, float> ? "single" : "double") + " precision");
  }
  if (error != std::errc()) {
    const bool has_comma = word.find(',') != std::string_view::npos;
    fail(excerpt(word) + " is not a number" +
         (has_comma ? "; use a decimal point, and spaces between numbers" : ""));
  }
  if (!std::isfinite(number)) fail(excerpt(word) + " is not a finite number");
  return number;
}

template float TextLines::real(std::string_view) const;
template double TextLines::real(std::string_view) const;

void TextLines::fail(const std::string& cause) const {
  const std::int64_t line = std::max<std::int64_t>(line_number_, 1);
  throw FileError(name_ + ": line " + std::to_string(line) + ": " + cause);
}

}  // namespace basalt::files
