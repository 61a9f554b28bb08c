#include "drivers/control/call.hpp"

#include <algorithm>
#include <cstdio>
#include <locale>
#include <sstream>

#include "runtime/platform/machine.hpp"
#include "runtime/platform/thread_exit.hpp"

namespace basalt::core {
namespace {

thread_local bool inside_callback = false;

}  // namespace

bool is_inside_callback() { return inside_callback; }

InsideCallback::InsideCallback() : before_(std::exchange(inside_callback, true)) {}
InsideCallback::~InsideCallback() { inside_callback = before_; }

void Choices::warn(const std::string& text) {
  if (warning.find(text) == std::string::npos) warning += (warning.empty() ? "" : "; ") + text;
}

void Call::await_input(Location location) {
  // Streams and pinned memory are CUDA's.
  Stream named = options_ != nullptr ? options_->stream : nullptr;
  if (location.device.is_gpu() && location.device.kind != BackendKind::cuda) named = nullptr;
  if (named == nullptr ? location.memory == Memory::pageable
                       : is_forked_child() || gpu_list(BackendKind::cuda).gpus.empty())
    return;
  const Device device = named != nullptr ? host : location.device;
  if (contains(awaited_, device)) return;
  device.is_gpu() ? device.backend().wait_for_default_stream(device)
                  : cuda_backend()->wait_for_stream(named);
  awaited_.push_back(device);
}

const Settings& Call::settings() {
  if (!settings_)
    settings_ =
        options_ != nullptr ? over_process_settings(options_->settings) : process_settings();
  return *settings_;
}

Progress Call::progress() const {
  if (options_ == nullptr || options_->progress == nullptr) return nullptr;
  return [options = options_, done = static_cast<double>(part_),
          parts = std::max(static_cast<double>(parts_), 1.0)](double fraction) {
    const InsideCallback marker;
    return ask_progress(options->progress, std::min((done + fraction) / parts, 1.0),
                        options->progress_data);
  };
}

void Call::begin(const View& a, Index right_sides, double flops) {
  if (parts_ > 0) return;
  rows_ = a.rows;
  cols_ = a.cols;
  right_sides_ = right_sides;
  flops_ = flops;
  if (settings().verbose.value_or(false) || report_ != nullptr) start_ = now();
}

void Call::end(Index result) {
  const bool verbose = start_ > 0 && settings_->verbose.value_or(false);
  if (report_ == nullptr && !verbose) return;
  Report report;
  if (settings_) fill_report(report, start_ > 0 ? now() - start_ : 0);
  if (verbose) print(report, result);
  if (report_ != nullptr) *report_ = std::move(report);
}

void Call::fill_report(Report& report, double seconds) {
  report.seconds = seconds;
  report.flops = flops_;
  report.int8_share = flops_ > 0 ? std::min(stats_.int8_flops / flops_, 1.0) : 0;
  report.tasks = stats_.tasks;
  report.bytes_from_disk = stats_.bytes_from_disk;
  report.bytes_to_disk = stats_.bytes_to_disk;
  report.bytes_to_ranks = stats_.bytes_to_ranks;
  choices_.warn(settings_->warning);
  report.warning = choices_.warning;
  report.accuracy = accuracy_;
  const Host machine = known_host();
  report.devices.push_back({machine.cores.model, host,
                            std::min(machine.memory, settings_->host_memory.value_or(unbounded)),
                            stats_.devices[host]});
  for (const Device gpu : choices_.gpus)
    report.devices.push_back({gpu.info().name, gpu, gpu.info().memory, stats_.devices[gpu]});

  Settings in_force = *settings_;
  in_force.use(choices_.gpus);
  in_force.num_gpus = static_cast<int>(choices_.gpus.size());
  in_force.num_cpus = choices_.cpus;
  if (!choices_.scheduler.empty()) in_force.sched = choices_.scheduler;
  if (choices_.tile) {
    in_force.tile = choices_.tile;
    in_force.placement = choices_.placement;
    in_force.lookahead = choices_.lookahead;
    in_force.small = choices_.small;
  }
  in_force.verbose = in_force.verbose.value_or(false);
  in_force.stats = in_force.stats.value_or(false);
  report.settings = in_force.describe();
  report.settings.emplace_back("memory_nodes", std::to_string(choices_.memory_nodes));
}

void Call::print(const Report& report, Index result) const {
  std::ostringstream line;
  line.imbue(std::locale::classic());
  line.precision(4);
  line << "basalt: " << routine_ << " m=" << rows_ << " n=" << cols_;
  if (right_sides_ > 0) line << " nrhs=" << right_sides_;
  line << " tasks=" << report.tasks;
  for (const auto& [name, value] : report.settings) {
    const bool is_of_graph = name == "sched" || name == "placement" || name == "tile";
    if (name == "num_cpus" || name == "gpus" || name == "backend" || (is_of_graph && choices_.tile))
      line << ' ' << name << '=' << value;
  }
  if (report.int8_share > 0) line << " int8=" << report.int8_share;
  if (const Index spilled = report.bytes_from_disk + report.bytes_to_disk; spilled > 0)
    line << " disk=" << static_cast<double>(spilled) / 1e9 << "GB";
  if (accuracy_.rcond >= 0) line << " rcond=" << accuracy_.rcond;
  if (accuracy_.refinement_steps > 0) line << " steps=" << accuracy_.refinement_steps;
  line << " time=" << report.seconds << 's';
  if (result != 0) {
    line << " result=" << result;
  } else if (report.seconds > 0) {
    line << " rate=" << flops_ / report.seconds / 1e9 << " Gflop/s";
  }
  if (!report.warning.empty()) line << " (" << report.warning << ')';
  if (accuracy_.is_nearly_singular) line << " (singular to working precision)";
  if (!accuracy_.repair.empty()) line << " (factored again: " << accuracy_.repair << ')';
  if (!accuracy_.fallback.empty()) line << " (solved in double: " << accuracy_.fallback << ')';
  line << '\n';
  std::fputs(line.str().c_str(), stderr);
}

}  // namespace basalt::core
