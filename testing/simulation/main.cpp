// basalt_simulate: one call of the library on a simulated machine. See docs/simulation.md.
#include <sys/mman.h>

#include <cstdio>
#include <vector>

#include "drivers/plan/devices.hpp"
#include "drivers/routines/indefinite.hpp"
#include "drivers/routines/routines.hpp"
#include "testing/simulation/request.hpp"
#include "testing/simulation/world.hpp"

namespace basalt::simulation {
namespace {

using namespace core;

// It has addresses, but no entries.
DenseMatrix make_matrix(const Request& request, Index cols) {
  const Index size = size_of(request.precision);
  const Index bytes = request.n * cols * size;
  const Device gpu{BackendKind::cuda, 0};
  void* memory = request.memory == Memory::pageable
                     ? mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : gpu.backend().allocate(
                           request.memory == Memory::device ? gpu : gpu.pinned_host(), bytes);
  if (memory == nullptr || memory == MAP_FAILED) {
    throw std::runtime_error("an array of " + std::to_string(bytes) + " bytes does not fit " +
                             (request.memory == Memory::device ? "GPU 0" : "the address space"));
  }
  return {request.precision, packed(memory, request.n, cols, size)};
}

void run_routine(const Request& request, Call& call) {
  const std::string& routine = request.routine;
  const DenseMatrix a = make_matrix(request, request.n);
  std::vector<Index> pivots(request.n);
  if (routine == "getrf") return getrf(call, a, pivots.data());
  if (routine == "geinv") return geinv(call, a, a);
  if (routine == "potrf") return potrf(call, a);
  if (routine == "poinv") return poinv(call, a);
  std::vector<Complex<double>> tau(request.n);
  if (routine == "geqrf")
    return geqrf(call, a, a.seen_as(packed(tau.data(), request.n, 1, size_of(a.precision))));
  if (routine == "gemm")
    return gemm(call, {1, 0}, a, make_matrix(request, request.n), {},
                make_matrix(request, request.n));

  const DenseMatrix b = make_matrix(request, request.right_sides);
  if (routine == "gesv") return gesv(call, a, pivots.data(), b, b);
  if (routine == "gels") return gels(call, Op::none, a, b);
  if (routine == "sysv") return sysv(call, Symmetry::symmetric, a, b);
  if (routine == "trsm") return trtrs(call, Uplo::lower, Op::none, Diag::unit, a, b);
  posv(call, a, Role::in_out, b, b);
}

void print(const std::string& name, Index n, const Report& report) {
  std::printf("simulated %s n=%ld: %.4f s, %.3f Tflop/s, %ld tasks\n", name.c_str(), n,
              report.seconds, report.flops / report.seconds / 1e12, report.tasks);
  std::printf("settings:");
  for (const auto& [setting, value] : report.settings)
    std::printf(" %s=%s", setting.c_str(), value.c_str());
  std::printf("\n");
  if (report.int8_share > 0) std::printf("INT8 products: share %.3f\n", report.int8_share);
  double flops = 0;
  for (const Report::Entry& device : report.devices) flops += device.stats.flops;
  for (const Report::Entry& device : report.devices) {
    const std::string place = device.device.is_gpu() ? device.device.name() : "cores";
    std::printf("%s: %5.1f%% of the flops, %ld tasks (%s)\n", place.c_str(),
                100 * device.stats.flops / std::max(flops, 1.0), device.stats.tasks,
                device.name.c_str());
  }
  if (!report.warning.empty()) std::printf("warning: %s\n", report.warning.c_str());
}

int simulate(const Request& request) {
  Options options;
  for (const auto& [name, value] : request.settings) options.settings.set(name, value);

  // The timed call finds the workers started and the devices measured.
  const Devices data_gpus(request.memory == Memory::device ? 1 : 0, Device{BackendKind::cuda, 0});
  Call start("start", &options, nullptr);
  choose_devices(start.settings(), data_gpus, start.choices());
  if (start.choices().cpus > platform().cores)
    reject_setting("num_cpus", std::to_string(start.choices().cpus), "within the platform's cores");
  start_devices(start.settings(), data_gpus, request.precision, start.choices());
  { const WorkerLease workers(workers_for(start.choices(), data_gpus)); }
  rate_links(start.choices().gpus);
  begin_call();

  const std::string name = static_cast<char>(request.precision) + request.routine;
  Report report;
  Call call(name.c_str(), &options, &report);
  try {
    run_routine(request, call);
  } catch (const Error& error) {
    // The last word on accuracy comes after all work, and is about numbers that were not computed.
    if (error.code() <= request.n && error.code() != BASALT_ERROR_UNSTABLE) throw;
  }
  call.end(0);
  print(name, request.n, report);
  return EXIT_SUCCESS;
}

template <class Body>
int reporting_errors(Body body) {
  try {
    return body();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "basalt_simulate: %s\n", error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace
}  // namespace basalt::simulation

int main(int argc, char** argv) {
  using namespace basalt::simulation;
  return reporting_errors([&]() -> int {
    const Request request = parse_request(argc, argv);
    run_on(request.platform, [&] { return reporting_errors([&] { return simulate(request); }); });
  });
}
