#include "testing/simulation/request.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <map>

#include "drivers/control/settings.hpp"
#include "interfaces/cli/files/record_files.hpp"

namespace basalt::simulation {
namespace {

Platform read_platform(const std::string& path) {
  Platform platform;
  CLI::App file;
  const auto quantity = [&](const std::string& key, double& value, double unit,
                            double least = 1e-3) {
    return file
        .add_option_function<double>("--" + key, [&value, unit](double x) { value = x * unit; })
        ->required()
        ->check(CLI::Range(least, 1e6));
  };
  int version = 0;
  file.add_option("--version", version)->required()->check(CLI::Range(1, 2));
  file.add_option("--cores", platform.cores)->required()->check(CLI::Range(1, core::most_cpus));
  quantity("core_gflops", platform.core_rate, 1e9);
  quantity("core_copy_gb_s", platform.core_copy, 1e9);
  quantity("host_copy_gb_s", platform.host_copy, 1e9);
  quantity("host_bus_gb_s", platform.host_bus, 1e9);
  file.add_option("--gpu_name", platform.gpu_name)->required();
  file.add_option("--gpu_speeds", platform.gpu_speeds)
      ->required()
      ->expected(1, core::most_gpus)
      ->check(CLI::Range(1e-3, 1e3));
  quantity("gpu_double_tflops", platform.gpu_double_rate, 1e12);
  quantity("gpu_single_tflops", platform.gpu_single_rate, 1e12);
  const auto* int8 = quantity("gpu_int8_tops", platform.gpu_int8_rate, 1e12, 0)->required(false);
  file.add_option("--gpu_multiprocessors", platform.multiprocessors)
      ->required()
      ->check(CLI::Range(4, 4096));
  quantity("gpu_memory_gb", platform.gpu_memory, 1e9);
  quantity("gpu_memory_gb_s", platform.gpu_bandwidth, 1e9);
  quantity("pcie_gb_s", platform.pcie, 1e9);
  quantity("pcie_both_ways_gb_s", platform.pcie_both_ways, 1e9);
  quantity("nvlink_gb_s", platform.nvlink, 1e9, 0);
  file.allow_config_extras(false);

  try {
    std::ifstream text(path);
    file.parse_from_stream(text);
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
  if ((int8->count() > 0) != (version == 2))
    throw std::runtime_error(path + ": version 2 has gpu_int8_tops, and version 1 does not");
  // SimGrid's StarPU cannot drive several streams from one thread.
  if (platform.cores < 8 * platform.gpus())
    throw std::runtime_error(path + ": a simulation needs eight cores for each GPU");
  return platform;
}

}  // namespace

Request parse_request(int argc, char** argv) {
  const std::map<std::string, core::Memory> memories{{"pageable", core::Memory::pageable},
                                                     {"pinned", core::Memory::pinned},
                                                     {"device", core::Memory::device}};
  Request request;
  std::string platform;
  std::string precision = "d";
  std::string memory = "pinned";
  CLI::App app("Runs one call of Basalt on a simulated machine. No numbers are computed.");
  app.footer("The BASALT_ variables apply too.");
  app.option_defaults()->always_capture_default();
  app.add_option("--platform", platform, "The machine's description")
      ->required()
      ->check(CLI::ExistingFile);
  app.add_option("--routine", request.routine)
      ->check(CLI::IsMember({"getrf", "gesv", "geinv", "potrf", "posv", "poinv", "geqrf", "gels",
                             "sysv", "gemm", "trsm"}));
  app.add_option("--precision", precision)->check(CLI::IsMember({"s", "d", "c", "z"}));
  app.add_option("-n", request.n, "Order")->required()->check(CLI::Range(1, 1000000));
  app.add_option("--nrhs", request.right_sides, "Right-hand sides")->check(CLI::Range(1, 1000000));
  app.add_option("--memory", memory, "Where the arrays lie")->check(CLI::IsMember(memories));
  std::pair throttle{0.0, 1.0};
  app.add_option("--throttle", throttle,
                 "When the last GPU slows down, and to what share of its speed")
      ->check(CLI::Range(1e-3, 1e6));
  const auto setting = [&](const std::string& flag, const std::string& name) {
    app.add_option_function<std::string>(
        flag,
        [&request, name](const std::string& value) { request.settings.emplace_back(name, value); },
        "The setting " + name);
  };
  setting("--ngpu", "num_gpus");
  setting("--ncpu", "num_cpus");
  setting("--nb", "tile");
  for (const std::string name : {"sched", "placement", "lookahead", "products", "trace"})
    setting("--" + name, name);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    std::exit(app.exit(help));
  }
  request.precision = static_cast<core::Precision>(precision[0]);
  request.memory = memories.at(memory);
  files::require_no_record_at(platform);
  request.platform = read_platform(platform);
  std::tie(request.platform.throttle_seconds, request.platform.throttle) = throttle;
  return request;
}

}  // namespace basalt::simulation
