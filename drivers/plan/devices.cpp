#include "drivers/plan/devices.hpp"

#include "codelets/graph/graph.hpp"
#include "runtime/platform/exit.hpp"
#include "runtime/platform/headroom.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/platform/thread_limit.hpp"

namespace basalt::core {
namespace {

bool needs_opencl() {
  static const bool may_have_gpus = has_gpu_hardware();
  return gpu_list(BackendKind::cuda).gpus.empty() && may_have_gpus;
}

// Some drivers abort when they run out of address space.
bool has_room_for_opencl() {
  static const bool has_room = can_reserve(Index{16} << 30);
  return has_room;
}

struct KnownRates {
  Mutex mutex;
  std::map<std::pair<Device, Precision>, double> rates;
};

// Times ever larger products until one is long enough to trust. On a GPU that other programs
// share, even the first waits for a time slice.
double measure_rate(Device device, Precision precision) {
  const Index largest = device.is_gpu() ? 2048 : 256;
  std::optional<GpuStart> start;
  if (device.is_gpu()) start.emplace();
  const CurrentDevice current(device);
  const auto kernels = kernels_on(device, precision);
  double shortest = 1e9;
  for (Index n = 256;; n *= 2) {
    const ColumnStore store =
        ColumnStore::on(device, packed(nullptr, n, 2 * n, size_of(precision)));
    const View both = store.around_column(0).view;
    const View factor = both.column_range(0, n);
    kernels->clear(both, {});
    double seconds = 1e9;
    for (int run = 0; run < 3; ++run) {
      const double begun = now();
      kernels->multiply_add(Sign::plus, factor, factor, both.column_range(n));
      kernels->finish();
      seconds = std::min(seconds, now() - begun);
    }
    shortest = std::min(shortest, seconds);
    if (n >= largest || seconds > std::max(5e-4, 4 * shortest))
      return 2.0 * static_cast<double>(n * n * n) / seconds;
  }
}

double rate_of(Device device, Precision precision) {
  const std::pair key{device, is_single(precision) ? Precision::s : Precision::d};
  auto& known = immortal<KnownRates>();
  const Lock lock(known.mutex);
  if (!known.rates.contains(key)) known.rates.emplace(key, measure_rate(device, key.second));
  return known.rates.at(key);
}

bool insists_on_gpus(const Settings& settings, const Devices& data_gpus) {
  return settings.gpus || settings.num_gpus || !data_gpus.empty();
}

Devices requested_gpus(const Settings& settings, const Devices& data_gpus, Choices& choices) {
  if (settings.num_gpus == 0 || (settings.gpus && settings.gpus->empty()) ||
      settings.backend == BackendKind::cpu) {
    if (!data_gpus.empty())
      choices.warn("no GPU was allowed, but the data lies on one; it was used");
    return data_gpus;
  }
  const BackendKind kind = data_gpus.empty() ? backend_for(settings) : data_gpus[0].kind;
  if (settings.backend && std::string_view(name_of(*settings.backend)) != name_of(kind))
    choices.warn(std::string("the data lies on a GPU of ") + name_of(kind) + "; it was used");
  // Other devices cannot reach the caller's OpenCL context.
  if (kind == BackendKind::opencl_guest) return data_gpus;
  const GpuList& list = gpu_list(kind);
  const int visible = std::min(static_cast<int>(list.gpus.size()), most_gpus);
  const std::string cause = list.problem.empty() ? "" : " (" + list.problem + ")";
  if (settings.backend && visible == 0)
    reject_setting("backend (BASALT_BACKEND)", name_of(kind), "one that has a device" + cause);
  if (!settings.gpus && !settings.num_gpus && !data_gpus.empty()) return data_gpus;

  const std::string limit =
      "within the " + std::to_string(visible) + " GPUs that Basalt can see" + cause;
  Devices gpus = settings.gpus ? Devices{} : data_gpus;
  for (int id = 0; !settings.gpus && id < visible; ++id) add_once(gpus, {kind, id});
  for (const int id : settings.gpus.value_or(std::vector<int>{})) {
    if (id >= visible) reject_setting("an entry of gpus (BASALT_GPUS)", std::to_string(id), limit);
    gpus.push_back({kind, id});
  }
  if (settings.num_gpus > std::ssize(gpus)) {
    reject_setting("num_gpus (BASALT_NUM_GPUS)", std::to_string(*settings.num_gpus),
                   settings.gpus ? "no more than gpus lists" : limit);
  }
  gpus.resize(settings.num_gpus.value_or(gpus.size()));
  choices.warn(list.problem);
  if (settings.backend) return gpus;
  // OpenCL may be standing in, more slowly, for a CUDA that did not start.
  if (kind != BackendKind::cuda) choices.warn(gpu_list(BackendKind::cuda).problem);
  if (needs_opencl() && !has_room_for_opencl())
    choices.warn("OpenCL was not tried, since ulimit -v leaves less than 16 GiB of address space");
  return gpus;
}

void choose_cores_and_scheduler(const Settings& settings, Choices& choices) {
  const auto gpus = static_cast<int>(choices.gpus.size());
  const int spare = settings.spare_cpus.value_or(spare_cores(known_host().cores.count, gpus));
  choices.cpus = computing_cpus(settings, spare);
  choices.staging_cpus = gpus > 0 ? settings.num_cpus.value_or(spare) : choices.cpus;
  if (choices.cpus == 0 && gpus == 0)
    reject_setting("num_cpus (BASALT_NUM_CPUS)", "0", "at least 1 when no GPU is used");
  choices.scheduler = settings.sched.value_or(std::string(gpus > 0 ? own_policy_name : "prio"));
}

}  // namespace

BackendKind backend_for(const Settings& settings) {
  if (settings.backend) return *settings.backend;
  // Loading OpenCL loads every maker's driver, which a machine without a GPU is spared.
  if (!needs_opencl() || !has_room_for_opencl()) return BackendKind::cuda;
  const GpuList& list = gpu_list(BackendKind::opencl);
  return list.are_gpus && !list.gpus.empty() ? BackendKind::opencl : BackendKind::cuda;
}

Devices gpus_holding(const Problem& problem) {
  Devices gpus;
  const auto add = [&](Device device) {
    if (device.id >= most_gpus) {
      throw Error(BASALT_ERROR_DEVICE,
                  "the data lies on " + device.name() +
                      ", but Basalt drives GPUs 0 to 7; set CUDA_VISIBLE_DEVICES");
    }
    if (!device.is_gpu()) return;
    add_once(gpus, device);
    require_one_backend(gpus[0], device);
  };
  for (const Argument& x : problem.arguments) {
    if (x.source) add(x.source->array.location.device);
    add(x.array.location.device);
    if (x.store != nullptr) std::ranges::for_each(x.store->devices(), add);
  }
  return gpus;
}

int spare_cores(Index cores, int gpus) {
  const Index busy = gpus == 0 ? 0 : 1 + gpus * threads_per_gpu(known_host().cores.count, gpus);
  return static_cast<int>(std::clamp<Index>(cores - busy, 1, most_cpus));
}

int computing_cpus(const Settings& settings, int spare) {
  return settings.num_cpus.value_or(std::min(spare, thread_limit()));
}

void choose_devices(const Settings& settings, const Devices& data_gpus, Choices& choices) {
  try {
    choices.gpus = requested_gpus(settings, data_gpus, choices);
  } catch (const Error& error) {
    // CUDA does not start once the process is exiting.
    if (error.code() != BASALT_ERROR_DEVICE || insists_on_gpus(settings, data_gpus)) throw;
    choices.warn(std::string("no GPU can be used: ") + error.what());
  }
  choose_cores_and_scheduler(settings, choices);
}

DeviceSet start_devices(const Settings& settings, const Devices& data_gpus, Precision precision,
                        Choices& choices) {
  const ForkHazard hazard;
  choose_devices(settings, data_gpus, choices);
  PerDevice<double> rates;
  rates[host] = rate_of(host, precision);
  std::erase_if(choices.gpus, [&](Device gpu) {
    try {
      rates[gpu] = rate_of(gpu, precision);
      gpu.backend().free_memory(gpu);  // Fails if an earlier fault has killed the GPU.
      // Such as the graphics part of a processor, which nobody asked for.
      return gpu.kind == BackendKind::opencl && !settings.backend &&
             !insists_on_gpus(settings, data_gpus) && rates[gpu] < rates[host] * choices.cpus;
    } catch (const Error& error) {
      const std::string message = gpu.name() + " cannot be used: " + error.what();
      if (insists_on_gpus(settings, data_gpus)) throw Error(error.code(), message);
      choices.warn(message);
      return true;
    }
  });
  choose_cores_and_scheduler(settings, choices);
  return {choices.gpus, choices.cpus, choices.staging_cpus, rates};
}

WorkerConfig workers_for(const Choices& choices, const Devices& data_gpus) {
  WorkerConfig config{choices.scheduler, choices.gpus, std::max(choices.staging_cpus, 1)};
  for (const Device gpu : data_gpus) add_once(config.gpus, gpu);
  return config;
}

}  // namespace basalt::core
