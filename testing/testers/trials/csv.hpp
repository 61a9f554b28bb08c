// Rows of results, added to a CSV file as they come.
#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "basalt/options.hpp"

namespace basalt::trials {

class Csv {
 public:
  // A column that a row lacks is left empty.
  using Row = std::map<std::string, std::string>;

  // The columns are `format`, those given, `devices`, and one for each of the machine's settings.
  // A file that has these columns already is added to, and any other is refused. With an empty
  // path nothing is written.
  Csv(std::string path, std::string format, std::vector<std::string> columns, const Report& machine,
      const std::vector<std::string>& optional = {});

  void write(Row row, const Report& report);

 private:
  void write_line(const std::string& line);

  std::string path_;
  std::string format_;
  std::vector<std::string> columns_;
  std::ofstream file_;
};

// Six significant digits, or nothing.
std::string number(std::optional<double> value);

}  // namespace basalt::trials
