// A record of one call's tasks, written as a timeline or as a graph.
#pragma once

#include <deque>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "runtime/task.hpp"

namespace basalt::core {

struct Span {
  TaskInfo info;
  std::vector<std::size_t> predecessors;
  bool ran = false;
  int gpu = host;
  int slot = 0;
  double start = 0;  // on the host's clock; for a GPU task, of its launch only
  double end = 0;
  std::vector<void*> marks;  // on the GPU's clock, in pairs

  void begin(const Worker& worker);
};

class Timeline {
 public:
  explicit Timeline(const std::vector<int>& gpus);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline();

  Span* add(const TaskInfo& info, const std::vector<TileUse>& tiles);

  // Chrome's trace format, which Perfetto opens.
  void write_trace(std::ostream& out) const;
  // Graphviz.
  void write_graph(std::ostream& out) const;

 private:
  // The same moment on the host's clock and on a GPU's.
  struct Epoch {
    double time;
    void* mark;
  };
  struct History {
    std::vector<std::size_t> writer;  // at most one
    std::vector<std::size_t> readers;
  };

  double start_;
  std::map<int, Epoch> epochs_;
  std::deque<Span> spans_;
  std::map<Handle, History> histories_;
};

}  // namespace basalt::core
