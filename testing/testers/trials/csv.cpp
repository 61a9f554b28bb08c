#include "testing/testers/trials/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "interfaces/cli/files/record_files.hpp"
#include "testing/testers/trials/machine.hpp"

namespace basalt::trials {
namespace {

std::string field(std::string text) {
  // A spreadsheet would take such a text for a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string line_of(const std::vector<std::string>& texts) {
  std::string line;
  for (const std::string& text : texts) line += field(text) + ',';
  line.pop_back();
  return line;
}

bool has_content(const std::string& path) {
  return std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path);
}

// Of the columns after "devices", leaves out those that the file lacks. Returns whether its last
// line has its end.
bool follow_header(const std::string& path, std::vector<std::string>& columns) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
  if (line.ends_with('\r')) line.pop_back();
  const auto is_missing = [&](const std::string& column) {
    return (line + ',').find(',' + column + ',') == line.npos;
  };
  columns.erase(
      std::remove_if(std::ranges::find(columns, "devices") + 1, columns.end(), is_missing),
      columns.end());
  if (line != line_of(columns)) {
    throw std::runtime_error(path + " exists, and has other columns; name another file for --csv");
  }
  file.seekg(-1, std::ios::end);
  return file.get() == '\n';
}

}  // namespace

Csv::Csv(std::string path, std::string format, std::vector<std::string> columns,
         const Report& machine, const std::vector<std::string>& optional)
    : path_(std::move(path)), format_(std::move(format)), columns_(std::move(columns)) {
  if (path_.empty()) return;
  files::require_no_record_at(path_);
  columns_.insert(columns_.begin(), "format");
  columns_.emplace_back("devices");
  columns_.insert(columns_.end(), optional.begin(), optional.end());
  for (const auto& setting : machine.settings) columns_.push_back(setting.first);

  const bool adding = has_content(path_);
  const bool ends_line = !adding || follow_header(path_, columns_);
  file_.open(path_, std::ios::app);
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
  if (!adding) write_line(line_of(columns_));
  if (!ends_line) write_line("");
}

void Csv::write(Row row, const Report& report) {
  if (path_.empty()) return;
  row["format"] = format_;
  row["devices"] = device_names(report);
  row.insert(report.settings.begin(), report.settings.end());
  std::vector<std::string> texts;
  texts.reserve(columns_.size());
  for (const std::string& column : columns_) texts.push_back(row[column]);
  write_line(line_of(texts));
}

void Csv::write_line(const std::string& line) {
  file_ << line << '\n' << std::flush;
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
}

std::string number(std::optional<double> value) {
  return value ? fmt::format("{:.6g}", *value) : "";
}

}  // namespace basalt::trials
