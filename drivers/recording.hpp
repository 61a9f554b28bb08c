// What the settings `stats`, `trace` and `dag` record of one graph.
#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "drivers/call.hpp"

namespace basalt::core {

class Recording {
 public:
  // Refuses a file that cannot be written, before any work.
  explicit Recording(Call& call);

  // Once the call has its devices. Null if nothing is to be recorded.
  Timeline* start();
  // The result is complete by now, so a failure is only a warning.
  void finish();

 private:
  struct File {
    std::string path;  // empty if not wanted
    // Truncates nothing, as other calls may share the name, and keeps a pipe's reader waiting.
    std::ofstream held;

    void open(const char* setting, const std::optional<std::string>& pattern, Index number);
  };

  void write(const File& file, void (Timeline::*format)(std::ostream&) const);

  Call& call_;
  File trace_;
  File dag_;
  std::optional<Timeline> timeline_;
};

// For a call that runs no graph: its report says why there is no file.
void note_missing_graph(Call& call);

}  // namespace basalt::core
