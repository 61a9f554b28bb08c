#include "interfaces/cli/machine/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "interfaces/cli/interruption.hpp"
#include "interfaces/cli/machine/trial.hpp"
#include "interfaces/cli/printing.hpp"

namespace basalt::cli {
namespace {

using std::int64_t;

constexpr int64_t host = -1;

std::string name_of(int64_t place) { return place == host ? "CPU" : fmt::format("GPU {}", place); }

// Prints a row for each test as it ends, and counts the failures.
class Checklist {
 public:
  // The test returns its figures, or throws.
  void run(const std::string& name, const std::function<std::string()>& test) {
    throw_if_interrupted();
    std::string result;
    try {
      result = "ok      " + test();
    } catch (const std::runtime_error& error) {
      result = std::string("failed  ") + error.what();
      ++failures_;
    }
    ++tests_;
    std::fputs(fmt::format("{:<16} {}\n", name, result).c_str(), stdout);
    std::fflush(stdout);
  }

  [[nodiscard]] ExitCode conclude() const {
    const std::string verdict = failures_ == 0
                                    ? fmt::format("All {} tests passed.", tests_)
                                    : fmt::format("{} of {} tests failed.", failures_, tests_);
    std::printf("\n%s\n", verdict.c_str());
    return failures_ == 0 ? ExitCode::success : ExitCode::fault;
  }

 private:
  int tests_ = 0;
  int failures_ = 0;
};

// An LU that takes a moment at the device's rate, and leaves its memory room to spare.
int64_t lu_order(const Device& device, ElementType type, double gemm_rate) {
  constexpr double seconds = 0.02;
  const double by_time = std::cbrt(seconds * gemm_rate * 1.5 / (type.is_complex ? 4 : 1));
  const double by_memory =
      std::sqrt(static_cast<double>(device.memory) / 4 / static_cast<double>(type.size()));
  return std::clamp<int64_t>(static_cast<int64_t>(std::min(by_time, by_memory)) / 256, 1, 32) * 256;
}

std::string test_lu(const Device& device, ElementType type, int64_t order) {
  Options options;
  options.set("small", 0);
  if (device.gpu == host) {
    options.set("gpus", "none");
  } else {
    options.set("gpus", device.gpu).set("placement", "owner");
  }
  Trial trial("getrf", type, order, device.gpu != host);
  Report report;
  // The first run also starts the workers.
  for (int run = 0; run < 2; ++run) trial.run(options, report);
  const Device& used = report.devices.back();
  if (used.gpu != device.gpu || used.tasks == 0) {
    throw Failure(ExitCode::fault, "no task ran on the device. " + report.warning);
  }
  return fmt::format("{:9.1f} Gflop/s at order {}", report.flops / report.seconds / 1e9, order);
}

void test_device(Checklist& list, const Device& device) {
  for (const char precision : {'s', 'd', 'c', 'z'}) {
    double rate = 0;
    list.run(fmt::format("{} {}gemm", name_of(device.gpu), precision), [&] {
      detail::check(basalt_check_gemm(device.gpu, static_cast<basalt_precision>(precision), &rate));
      return fmt::format("{:9.1f} Gflop/s{}", rate / 1e9, device.gpu == host ? " on one core" : "");
    });
    const ElementType type = element_type(precision);
    list.run(fmt::format("{} {}getrf", name_of(device.gpu), precision),
             [&] { return test_lu(device, type, lu_order(device, type, rate)); });
  }
}

void test_link(Checklist& list, int64_t from, int64_t to) {
  list.run(name_of(from) + " -> " + name_of(to), [&] {
    double rate = 0;
    int64_t is_direct = 0;
    detail::check(basalt_check_link(from, to, &rate, &is_direct));
    const char* route = from == host || to == host ? ""
                        : is_direct != 0           ? ", peer to peer"
                                                   : ", through the host";
    return fmt::format("{:9.1f} GB/s{}", rate / 1e9, route);
  });
}

}  // namespace

ExitCode run_check() {
  const Report machine = query();
  print_versions();
  print_devices(machine);
  std::fputs("\n", stdout);

  Checklist list;
  if (machine.warning.starts_with("ignored variables: ")) {
    print_warning(machine.warning);
  } else if (!machine.warning.empty()) {
    // Such as a driver that is too old: the machine has a GPU, and Basalt cannot use it.
    list.run("GPUs", [&]() -> std::string { throw Failure(ExitCode::fault, machine.warning); });
  }
  for (const Device& device : machine.devices) {
    if (device.gpu != host || machine.settings.at("num_cpus") != "0") test_device(list, device);
  }
  for (const Device& from : machine.devices) {
    for (const Device& to : machine.devices) {
      if (from.gpu != to.gpu) test_link(list, from.gpu, to.gpu);
    }
  }
  return list.conclude();
}

}  // namespace basalt::cli
