#include "interfaces/cli/printing.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "interfaces/cli/interruption.hpp"

namespace basalt::cli {
namespace {

// scripts/quickstart looks for these labels.
std::string label_of(const Device& device) {
  return device.gpu < 0 ? "CPU" : fmt::format("GPU {}", device.gpu);
}

// fmt::print would throw on a closed stream, even from a destructor.
void print(std::FILE* to, const std::string& text) { std::fputs(text.c_str(), to); }

}  // namespace

std::string in_bytes(double bytes) {
  constexpr std::array units = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (bytes /= 1024; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.1f} {}", bytes, units[unit]);
}

void print_field(std::FILE* to, std::string_view label, std::string_view value) {
  print(to, fmt::format("{:<12} {}\n", label, value));
}

void print_warning(std::string_view warning) {
  if (warning.empty()) return;
  std::fflush(stdout);
  print(stderr, fmt::format("basalt: warning: {}\n", warning));
}

void print_run(std::FILE* to, const Report& report) {
  if (report.tasks == 0) {
    print_field(to, "CPU", "one core (the problem is small)");
  } else {
    for (const Device& device : report.devices) {
      print_field(to, label_of(device), fmt::format("{}: {} tasks", device.name, device.tasks));
    }
  }
  if (report.scratch_bytes_read + report.scratch_bytes_written > 0) {
    print_field(to, "scratch",
                fmt::format("{} written, {} read",
                            in_bytes(static_cast<double>(report.scratch_bytes_written)),
                            in_bytes(static_cast<double>(report.scratch_bytes_read))));
  }
  print_field(to, "time", fmt::format("{:.3g} s", report.seconds));
  const double rate = report.seconds > 0 ? report.flops / report.seconds / 1e9 : 0;
  print_field(to, "rate", fmt::format("{:.2f} Gflop/s", rate));
}

void print_versions() {
  const auto show = [](const char* label, const char* component, const char* otherwise) {
    const char* text = basalt_component_version(component);
    print_field(stdout, label, text != nullptr ? text : otherwise);
    return text != nullptr;
  };
  print_field(stdout, "version", version());
  show("StarPU", "starpu", "unknown");
  show("hwloc", "hwloc", "unknown");
  show("OpenBLAS", "openblas", "another BLAS is built in");
  show("OpenCL", "opencl", "not in use");
  if (!show("CUDA", "cuda", "not built in")) return;
  show("CUDA driver", "cuda_driver", "not installed");
  show("cuBLAS", "cublas", "unknown");
}

void print_devices(const Report& machine) {
  for (const Device& device : machine.devices) {
    print_field(
        stdout, label_of(device),
        fmt::format("{}: {} of memory", device.name, in_bytes(static_cast<double>(device.memory))));
  }
}

void print_machine(const Report& machine) {
  print_versions();
  print_devices(machine);
  print(stdout, "\nSettings (each is set by the variable BASALT_<NAME>):\n");
  for (const auto& [name, value] : machine.settings) {
    if (name != "memory_nodes") print_field(stdout, name, value);  // No variable sets that.
  }
  print_warning(machine.warning);
}

Stage::Stage(std::string name, bool may_show)
    : name_(std::move(name)), is_shown_(may_show && isatty(STDERR_FILENO) != 0) {
  (*this)(0);
}

Stage::~Stage() {
  if (is_shown_) print(stderr, fmt::format("\r{:{}}\r", "", name_.size() + sizeof(" 100%")));
}

void Stage::operator()(double fraction) {
  throw_if_interrupted();
  const int percent = static_cast<int>(100 * fraction);
  if (is_shown_ && std::exchange(percent_, percent) != percent) {
    print(stderr, fmt::format("\r{} {:3}%", name_, percent));
  }
}

}  // namespace basalt::cli
