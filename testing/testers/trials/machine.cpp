#include "testing/testers/trials/machine.hpp"

#include <fmt/core.h>

#include "testing/support/gpu.hpp"

namespace basalt::trials {
namespace {

constexpr double gibibyte = 1 << 30;

// Left for the program itself, the runtime and its staging buffers.
constexpr double usable_share = 0.95;

double host_room() {
  static const auto bytes = static_cast<double>(query().devices.at(0).memory);
  return usable_share * bytes;
}

double gpu_room() { return usable_share * static_cast<double>(support::gpu::free_bytes()); }

}  // namespace

void print_machine(const Report& report) {
  fmt::print("% Basalt {}\n", version());
  for (const Device& device : report.devices) {
    fmt::print("% {}: {}, {:.1f} GiB\n",
               device.gpu < 0 ? "host" : fmt::format("GPU {}", device.gpu), device.name,
               static_cast<double>(device.memory) / gibibyte);
  }
  if (!report.warning.empty()) fmt::print("% warning: {}\n", report.warning);
  fmt::print("% settings:");
  for (const auto& [name, value] : report.settings) fmt::print(" {}={}", name, value);
  fmt::print("\n");
}

std::string device_names(const Report& report) {
  std::string names;
  for (const Device& device : report.devices) names += (names.empty() ? "" : " + ") + device.name;
  return names;
}

void require_room(Memory memory, double bytes) {
  if (memory != Memory::pageable && !support::has_gpu()) {
    throw Unavailable(fmt::format("{} memory needs a GPU, and there is none", name_of(memory)));
  }
  const bool on_gpu = memory == Memory::device;
  if (on_gpu && bytes > gpu_room()) release_memory();
  const double room = on_gpu ? gpu_room() : host_room();
  if (bytes <= room) return;
  throw Unavailable(fmt::format("it needs {:.1f} GiB of {} memory, and {:.1f} GiB are available",
                                bytes / gibibyte, on_gpu ? "GPU" : "host", room / gibibyte));
}

Memory memory_named(const std::string& name) {
  for (const Memory memory : {Memory::pageable, Memory::pinned, Memory::device}) {
    if (name == name_of(memory)) return memory;
  }
  throw std::invalid_argument("unknown memory '" + name + "'; it is pageable, pinned or device");
}

}  // namespace basalt::trials
