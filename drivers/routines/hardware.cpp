#include "drivers/routines/hardware.hpp"

#include <algorithm>
#include <complex>
#include <random>

#include "codelets/graph/graph.hpp"
#include "drivers/plan/devices.hpp"
#include "runtime/memory/mirror.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/starpu/links.hpp"

// Null with another BLAS.
extern "C" [[gnu::weak]] char* openblas_get_config();
extern "C" [[gnu::weak]] char* openblas_get_corename();

namespace basalt::core {
namespace {

using ComplexVector = std::vector<std::complex<double>>;

Versions find_versions() {
  Versions versions = cuda_backend() != nullptr ? cuda_backend()->versions() : Versions{};
  versions["starpu"] = starpu_version();
  versions["hwloc"] = hwloc_version();
  if (openblas_get_config != nullptr && openblas_get_corename != nullptr) {
    const std::string config = openblas_get_config();  // "OpenBLAS 0.3.21 ..."
    const std::size_t start = config.find(' ') + 1;
    versions["openblas"] = config.substr(start, config.find(' ', start) - start) + ", " +
                           openblas_get_corename() + " kernels";
  }
  return versions;
}

std::optional<Device> first_gpu(Call& call) {
  if (is_forked_child()) return std::nullopt;
  choose_devices(call.settings(), {}, call.choices());
  const Devices& gpus = call.choices().gpus;
  return gpus.empty() ? std::nullopt : std::optional(gpus[0]);
}

void refuse_if_out_of_reach() {
  if (is_forked_child() || is_inside_callback()) {
    throw Error(
        BASALT_ERROR_DEVICE,
        "a GPU cannot be tested after fork, or from a progress function or a matrix's function");
  }
}

template <class Real>
ComplexVector times(const Real* matrix, Index parts, const ComplexVector& x) {
  ComplexVector y(x.size());
  for (const auto& factor : x) {
    for (auto& sum : y) {
      sum += std::complex<double>(matrix[0], parts == 2 ? matrix[1] : 0) * factor;
      matrix += parts;
    }
  }
  return y;
}

// The entries are whole numbers small enough to keep every sum exact, so one wrong bit in the
// product shows. Those of A need more digits than TF32 has. Returns the seconds taken.
template <class Real>
double verified_product(Kernels& kernels, Device device, Precision precision, Index n) {
  const Index parts = is_complex(precision) ? 2 : 1;
  const Index count = n * n * parts;
  std::vector<Real> numbers(3 * count);
  Real* const a = numbers.data();
  Real* const b = a + count;
  Real* const c = b + count;
  std::minstd_rand random;
  for (Index i = 0; i < count; ++i) {
    const auto bits = static_cast<int>(random());
    a[i] = static_cast<Real>(bits % 8191 - 4095);
    b[i] = static_cast<Real>(bits / 8191 % 3 - 1);
  }

  const MatrixMirror mirror({packed(a, n, 3 * n, size_of(precision))}, device, Access::modify);
  const View& all = mirror.view();
  const View result = all.column_range(2 * n);
  double seconds = 1e9;
  for (int run = 0; run < 4; ++run) {
    kernels.clear(result, {});
    kernels.finish();
    const double start = now();
    kernels.multiply_add(Sign::plus, all.column_range(0, n), all.column_range(n, n), result);
    kernels.finish();
    seconds = std::min(seconds, now() - start);
  }
  mirror.write_back();

  ComplexVector probe(n);
  for (auto& entry : probe) entry = static_cast<double>(1 + random() % 1024);
  if (times(c, parts, probe) != times(a, parts, times(b, parts, probe))) {
    throw Error(BASALT_ERROR_DEVICE, "a product of order " + std::to_string(n) + " is wrong");
  }
  return seconds;
}

}  // namespace

const char* component_version(std::string_view component) {
  // Asking for OpenCL's does not load it.
  if (Backend* opencl = backend_of(BackendKind::opencl); component == "opencl") {
    if (opencl == nullptr || opencl->versions().empty()) return nullptr;
    static const std::string& version = *new std::string(opencl->versions().at("opencl"));
    return version.c_str();
  }
  static const Versions& versions = *new Versions(find_versions());
  const auto found = versions.find(component);
  return found != versions.end() ? found->second.c_str() : nullptr;
}

Devices visible_gpus(Call& call) {
  const BackendKind kind = backend_for(call.settings());
  Devices gpus;
  for (int id = 0; id < std::min<Index>(std::ssize(gpu_list(kind).gpus), most_gpus); ++id)
    gpus.push_back({kind, id});
  return gpus;
}

void pin_memory(Call& call, void* first, Index bytes) {
  const std::optional<Device> gpu = first_gpu(call);
  if (!gpu || gpu->kind != BackendKind::cuda) return;  // OpenCL cannot pin an existing array.
  const CurrentDevice current(*gpu);
  if (gpu->backend().pin(first, bytes)) return;
  throw Error(
      BASALT_ERROR_OUT_OF_MEMORY,
      std::to_string(bytes) + " bytes cannot be pinned: they are too many, or pinned already");
}

void unpin_memory(Call& call, void* first) {
  if (locate(first).memory != Memory::pinned) return;
  const CurrentDevice current(first_gpu(call).value_or(Device{BackendKind::cuda, 0}));
  cuda_backend()->unpin(first);
}

double check_gemm(Device device, Precision precision) {
  constexpr Index largest_order = 4096;
  constexpr double long_enough = 5e-3;
  if (device.is_gpu()) refuse_if_out_of_reach();
  const CurrentDevice current(device);
  const auto kernels = kernels_on(device, precision);
  for (Index n = 256;; n *= 2) {
    const double seconds = is_single(precision)
                               ? verified_product<float>(*kernels, device, precision, n)
                               : verified_product<double>(*kernels, device, precision, n);
    if (n == largest_order || seconds > long_enough) {
      return 2 * flop_weight(precision) * static_cast<double>(n * n * n) / seconds;
    }
  }
}

Link check_link(Call& call, Device from, Device to) {
  refuse_if_out_of_reach();
  const ForkHazard hazard;
  if (from.is_gpu() && to.is_gpu()) {
    // StarPU opens the peer links as it starts, so this tests what a graph gets.
    Settings both = call.settings();
    both.use({from, to});
    start_devices(both, {}, Precision::d, call.choices());
    const WorkerLease started(workers_for(call.choices(), {}));
  }
  return {measure_link(from, to), is_direct_link(from, to)};
}

}  // namespace basalt::core
