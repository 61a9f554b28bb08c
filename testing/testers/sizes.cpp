#include "testing/testers/sizes.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace basalt::testers {
namespace {

using support::Index;

constexpr Index most_sizes = 10000;

struct Range {
  Index start = 0;
  Index step = 0;
  std::optional<Index> count;  // a single number goes with any range
};

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

Index integer(std::string_view word) {
  while (word.starts_with(' ')) word.remove_prefix(1);
  while (word.ends_with(' ')) word.remove_suffix(1);
  int value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error != std::errc{} || end != word.end()) {
    throw std::invalid_argument("'" + std::string(word) + "' is not a whole number below 2^31");
  }
  return value;
}

Range range(std::string_view text) {
  const auto words = split(text, ':');
  if (words.size() != 1 && words.size() != 3) {
    throw std::invalid_argument("a range is start:end:step");
  }
  const Index start = integer(words[0]);
  const Index end = words.size() == 3 ? integer(words[1]) : start;
  const Index step = words.size() == 3 ? integer(words[2]) : 0;
  if (start < 0 || end < 0) throw std::invalid_argument("a size cannot be negative");
  if (step == 0 && start == end) return {start};
  if (step == 0 || (end - start) * step < 0) {
    throw std::invalid_argument("the step does not lead from the start to the end");
  }
  return {start, step, (end - start) / step + 1};
}

std::vector<Size> sizes_of(std::string_view text) {
  std::vector<Range> ranges;
  std::optional<Index> count;
  for (const std::string_view piece : split(text, ',')) {
    const std::optional<Index> own = ranges.emplace_back(range(piece)).count;
    if (own) count = std::min(*own, count.value_or(*own));
  }
  if (ranges.size() > 3) {
    throw std::invalid_argument("a size is m[,n[,k]]; repeat -n to give several");
  }
  if (count > most_sizes) {
    throw std::invalid_argument("a range may hold at most " + std::to_string(most_sizes) +
                                " sizes");
  }
  const Range& m = ranges.front();
  const Range& n = ranges.size() > 1 ? ranges[1] : m;
  std::vector<Size> sizes;
  for (Index i = 0; i < count.value_or(1); ++i) {
    sizes.push_back({m.start + i * m.step, n.start + i * n.step});
  }
  return sizes;
}

}  // namespace

std::vector<Size> parse_sizes(const std::string& text) {
  try {
    return sizes_of(text);
  } catch (const std::invalid_argument& cause) {
    throw std::invalid_argument("bad size '" + text + "': " + cause.what());
  }
}

}  // namespace basalt::testers
