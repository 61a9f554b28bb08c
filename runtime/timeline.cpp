#include "runtime/timeline.hpp"

#include <algorithm>
#include <array>
#include <iomanip>

#include "runtime/accelerator.hpp"
#include "runtime/sync.hpp"

namespace basalt::core {
namespace {

constexpr int format_version = 1;
constexpr std::array<const char*, gpu_lanes.size()> slot_names{"urgent", "bulk 1", "bulk 2",
                                                               "transfer"};

}  // namespace

void Worker::mark(void* used_stream) const {
  if (span != nullptr) span->marks.push_back(accelerator::mark_time(used_stream));
}

void Span::begin(const Worker& worker) {
  ran = true;
  gpu = worker.gpu;
  slot = worker.slot;
  start = now();
}

Timeline::Timeline(const std::vector<int>& gpus) : start_(now()) {
  for (const int gpu : gpus) {
    const accelerator::UseGpu use(gpu);
    void* mark = accelerator::mark_time(nullptr);
    accelerator::wait_for_stream(nullptr);
    epochs_[gpu] = {now(), mark};
  }
}

Timeline::~Timeline() {
  for (const auto& [gpu, epoch] : epochs_) accelerator::forget(epoch.mark);
  for (const Span& span : spans_) {
    for (void* mark : span.marks) accelerator::forget(mark);
  }
}

Span* Timeline::add(const TaskInfo& info, const std::vector<TileUse>& tiles) {
  const std::size_t index = spans_.size();
  std::vector<std::size_t> before;
  for (const TileUse& use : tiles) {
    History& history = histories_[use.tile];
    const bool reads = use.access == Access::read;
    const auto& awaited = reads || history.readers.empty() ? history.writer : history.readers;
    before.insert(before.end(), awaited.begin(), awaited.end());
    if (reads) {
      history.readers.push_back(index);
    } else {
      history = {{index}, {}};
    }
  }
  std::sort(before.begin(), before.end());
  before.erase(std::unique(before.begin(), before.end()), before.end());
  return &spans_.emplace_back(Span{info, std::move(before)});
}

void Timeline::write_trace(std::ostream& out) const {
  std::map<std::pair<int, int>, std::string> rows;
  out << std::fixed << std::setprecision(1) << R"({"otherData":{"basalt_trace_version":)"
      << format_version << R"(},"displayTimeUnit":"ms","traceEvents":[)" << '\n';
  const auto event = [&](const Span& span, int row, const std::string& row_name, double from,
                         double to) {
    rows[{span.gpu - host, row}] = row_name;
    out << R"({"ph":"X","name":")" << span.info.name << R"(","pid":)" << span.gpu - host
        << R"(,"tid":)" << row << R"(,"ts":)" << (from - start_) * 1e6 << R"(,"dur":)"
        << (to - from) * 1e6 << R"(,"args":{"owner":)" << span.info.hint.owner << R"(,"priority":)"
        << span.info.hint.priority << R"(,"flops":)" << span.info.cost.flops << R"(,"launched":)"
        << (span.start - start_) * 1e6 << "}},\n";
  };
  for (const Span& span : spans_) {
    if (!span.ran) continue;
    if (span.gpu == host)
      event(span, span.slot, "worker " + std::to_string(span.slot), span.start, span.end);
    for (std::size_t i = 0; i + 1 < span.marks.size(); i += 2) {
      const Epoch& epoch = epochs_.at(span.gpu);
      const auto time = [&](void* mark) {
        return epoch.time + accelerator::seconds_between(epoch.mark, mark);
      };
      // A bulk worker's second stream holds the large products.
      event(span, 2 * span.slot + (i > 0 ? 1 : 0),
            std::string(slot_names.at(span.slot)) + (i > 0 ? " products" : ""), time(span.marks[i]),
            time(span.marks[i + 1]));
    }
  }
  for (const auto& [row, name] : rows) {
    out << R"({"ph":"M","name":"thread_name","pid":)" << row.first << R"(,"tid":)" << row.second
        << R"(,"args":{"name":")" << name << "\"}},\n";
  }
  for (const auto& [gpu, epoch] : epochs_) {
    out << R"({"ph":"M","name":"process_name","pid":)" << gpu - host << R"(,"args":{"name":"GPU )"
        << gpu << "\"}},\n";
  }
  out << R"({"ph":"M","name":"process_name","pid":0,"args":{"name":"Cores"}}]})" << '\n';
}

void Timeline::write_graph(std::ostream& out) const {
  out << "// basalt_dag_version " << format_version
      << "\ndigraph basalt {\n  node [shape=box, style=filled];\n";
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    const Span& span = spans_[i];
    out << "  " << i << " [label=\"" << span.info.name << ' ' << span.info.hint.owner << "\\n"
        << (!span.ran          ? "not run"
            : span.gpu == host ? "core"
                               : "GPU " + std::to_string(span.gpu))
        << "\", fillcolor=" << (span.info.hint.lane == Lane::urgent ? "lightsalmon" : "lightblue")
        << "];\n";
    for (const std::size_t earlier : span.predecessors)
      out << "  " << earlier << " -> " << i << ";\n";
  }
  out << "}\n";
}

}  // namespace basalt::core
