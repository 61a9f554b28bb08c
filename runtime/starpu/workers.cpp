#include "runtime/starpu/workers.hpp"

#include <pthread.h>
#include <sched.h>
#include <starpu.h>

#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include "runtime/base/sync.hpp"
#include "runtime/device/locality.hpp"
#include "runtime/platform/exit.hpp"
#include "runtime/platform/headroom.hpp"
#include "runtime/platform/last_thread.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/starpu/disk.hpp"
#include "runtime/starpu/links.hpp"
#include "runtime/starpu/tile.hpp"
#include "runtime/starpu/variables.hpp"

namespace basalt::core {
namespace {

struct Engine {
  Mutex mutex;
  Condition changed;
  std::optional<Workers> running;
  std::optional<ForkHazard> while_running;
  int leases = 0;
  int waiting_to_restart = 0;
  int idle_hook = 0;
  bool watches_exit = false;
};

struct DeviceFailures {
  Mutex mutex;
  std::atomic<Index> count = 0;
  std::array<char, 256> last{};
};

thread_local double last_work = 0;
// Of the running workers' GPUs. It changes only while there are none.
BackendKind running_backend = BackendKind::cpu;

void record_device_failure(const char* function, const char* message) {
  auto& failures = immortal<DeviceFailures>();
  const Lock lock(failures.mutex);
  std::snprintf(failures.last.data(), failures.last.size(), "a GPU failed: %s (in %s)", message,
                function);
  ++failures.count;
}

// StarPU's idle cores spin. Ours nap for a small part of the time that they have been idle.
unsigned rest(void* /*unused*/) {
  constexpr double longest_nap = 5e-4;
  const double nap = std::min((now() - last_work) / 32, longest_nap);
  if (nap < 5e-5) {
    sched_yield();
  } else {
    sleep_for(nap);
  }
  return 1;
}

Variables variables_for(const WorkerConfig& config, bool thread_each) {
  Variables variables = read_starpu_variables();
  variables.insert({
      {"STARPU_SILENT", "1"},
      {"STARPU_CATCH_SIGNALS", "0"},
      // Bound workers of several processes would all pile onto the same first cores.
      {"STARPU_WORKERS_NOBIND", "1"},
      {"STARPU_WORKERS_GETBIND", "0"},
      {"STARPU_NWORKER_PER_CUDA", std::to_string(gpu_lanes.size())},
      {"STARPU_CUDA_THREAD_PER_WORKER", thread_each ? "1" : "0"},
      // An OpenCL task waits for its kernels, so each lane has a thread and runs one at a time.
      {"STARPU_NWORKER_PER_OPENCL", std::to_string(gpu_lanes.size())},
      {"STARPU_OPENCL_PIPELINE", "0"},
      {"STARPU_DISABLE_ASYNCHRONOUS_OPENCL_COPY", "1"},
      // Otherwise it writes half-finished tiles home, just in case.
      {"STARPU_MINIMUM_CLEAN_BUFFERS", "0"},
      {"STARPU_TARGET_CLEAN_BUFFERS", "0"},
  });
  // With several nodes on the host, StarPU would send any tile to the disk.
  if (config.has_disk) variables.erase("STARPU_USE_NUMA");
  if (!config.has_own_policy()) variables.insert({"STARPU_SCHED", config.scheduler});
  return variables;
}

Workers list_workers(const WorkerConfig& config) {
  Workers workers{config};
  workers.memory_nodes = static_cast<int>(starpu_memory_nodes_get_count());
  workers.memory_node[host] = STARPU_MAIN_RAM;
  for (int worker = 0; worker < static_cast<int>(starpu_worker_get_count()); ++worker) {
    if (const Device device = device_of_worker(worker); device.is_gpu()) {
      workers.on_gpu[device].at(starpu_worker_get_subworkerid(worker)) = worker;
      workers.memory_node[device] = static_cast<int>(starpu_worker_get_memory_node(worker));
    } else {
      workers.on_cores.push_back(worker);
    }
  }
  return workers;
}

// StarPU prints what STARPU_BUS_STATS and STARPU_WORKER_STATS ask for as it shuts down, which most
// programs never have it do.
void print_statistics() {
  if (is_forked_child()) return;
  auto& engine = immortal<Engine>();
  const Lock lock(engine.mutex, std::try_to_lock);
  if (!lock.owns_lock() || !engine.running) return;
  starpu_profiling_bus_helper_display_summary();
  starpu_profiling_worker_helper_display_summary();
}

// Fork waits for a start or stop of the workers. Exit does too if they drive GPUs.
struct Transition {
  explicit Transition(const WorkerConfig& config) {
    if (!config.gpus.empty()) gpus.emplace();
  }
  ForkDelay delay;
  std::optional<GpuStart> gpus;
};

// Leaves the workers paused.
void start(Engine& engine, const WorkerConfig& config) {
  const Transition starting(config);
  note_helper_threads();
  if (!std::exchange(engine.watches_exit, true)) std::atexit(print_statistics);
  on_private_thread([&] {
    const auto gpus = static_cast<int>(config.gpus.size());
    running_backend = gpus > 0 ? config.gpus[0].kind : BackendKind::cpu;
    const bool is_cuda = running_backend == BackendKind::cuda;
    const int threads_each = is_cuda ? threads_per_gpu(find_cores().count, gpus) : gpu_lanes.size();
    present_to_starpu(variables_for(config, threads_each > 1));
    require_threads(config.cpus + gpus * threads_each);
    starpu_device_error_hook = record_device_failure;
    starpu_conf conf{};
    starpu_conf_init(&conf);
    if (config.has_own_policy()) conf.sched_policy = own_policy();
    conf.ncpus = config.cpus;
    conf.ncuda = is_cuda ? gpus : 0;
    conf.nopencl = gpus - conf.ncuda;
    conf.use_explicit_workers_cuda_gpuid = conf.use_explicit_workers_opencl_gpuid = 1;
    std::ranges::transform(
        config.gpus, is_cuda ? conf.workers_cuda_gpuid : conf.workers_opencl_gpuid, &Device::id);
    if (const int status = starpu_init(&conf); status != 0) {
      throw Error(BASALT_ERROR_INTERNAL,
                  "StarPU did not start: " + std::generic_category().message(-status));
    }
    starpu_data_register_ops(&tile_operations());
    try {
      declare_links_private();
      const auto bind = [](void*) { bind_near(device_of_worker(starpu_worker_get_id())); };
      if (choose_numa_nodes(config.gpus, threads_each))
        starpu_execute_on_each_worker(bind, nullptr, STARPU_CUDA);
      engine.running = list_workers(config);
      if (config.has_disk) engine.running->disk_node = add_disk_node();
    } catch (...) {
      starpu_shutdown();
      throw;
    }
    engine.while_running.emplace();
    engine.idle_hook = starpu_idle_hook_register(rest, nullptr);
    starpu_pause();
  });
}

void stop(Engine& engine) {
  if (!engine.running) return;
  const Transition stopping(engine.running->config);
  on_private_thread([&] {
    starpu_resume();
    starpu_idle_hook_deregister(engine.idle_hook);
    starpu_shutdown();
  });
  engine.running.reset();
  engine.while_running.reset();
}

bool is_alive(Device gpu) {
  try {
    gpu.backend().free_memory(gpu);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Growing rather than replacing keeps alternating calls from restarting each time.
WorkerConfig combined(const WorkerConfig& running, WorkerConfig needed) {
  needed.cpus = std::max(needed.cpus, running.cpus);
  needed.has_disk = needed.has_disk || running.has_disk;
  for (const Device gpu : running.gpus) {
    if ((needed.gpus.empty() || needed.gpus[0].kind == gpu.kind) && is_alive(gpu))
      add_once(needed.gpus, gpu);
  }
  return needed;
}

bool suffices(const Engine& engine, const WorkerConfig& needed) {
  if (!engine.running) return false;
  const WorkerConfig& running = engine.running->config;
  return running.scheduler == needed.scheduler && running.cpus >= needed.cpus &&
         (running.has_disk || !needed.has_disk) &&
         std::ranges::all_of(needed.gpus, [&](Device gpu) { return contains(running.gpus, gpu); });
}

// New calls hold back meanwhile, so that a stream of them cannot put this off forever.
void await_quiet(Engine& engine, Lock& lock) {
  ++engine.waiting_to_restart;
  engine.changed.wait(lock, [&] { return engine.leases == 0; });
  --engine.waiting_to_restart;
  engine.changed.notify_all();
}

}  // namespace

Device running_gpu(int id) { return {running_backend, id}; }

Device device_of_node(unsigned memory_node) {
  if (starpu_node_get_kind(memory_node) == STARPU_CPU_RAM || is_disk(memory_node)) return host;
  return running_gpu(starpu_memory_node_get_devid(memory_node));
}

Device device_of_worker(int worker) {
  return device_of_node(starpu_worker_get_memory_node(worker));
}

std::string starpu_version() {
  return std::to_string(STARPU_MAJOR_VERSION) + '.' + std::to_string(STARPU_MINOR_VERSION) + '.' +
         std::to_string(STARPU_RELEASE_VERSION);
}

void on_private_thread(const std::function<void()>& job) {
  std::exception_ptr failure;
  const auto body = [&] {
    try {
      sigset_t asynchronous;
      sigfillset(&asynchronous);
      for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&asynchronous, fault);
      pthread_sigmask(SIG_BLOCK, &asynchronous, nullptr);
      std::fesetenv(FE_DFL_ENV);
      widen_affinity();
      job();
    } catch (...) {
      failure = std::current_exception();
    }
  };
  try {
    Thread(body).join();
  } catch (const std::system_error& error) {
    throw Error(BASALT_ERROR_OUT_OF_MEMORY, std::string("cannot start a thread: ") + error.what());
  }
  if (failure) std::rethrow_exception(failure);
}

int threads_per_gpu(int cores, int gpus) {
  constexpr auto lanes = static_cast<int>(gpu_lanes.size());
  return cores >= 2 * lanes * gpus ? lanes : 1;
}

WorkerLease::WorkerLease(const WorkerConfig& needed) {
  const auto& failures = immortal<DeviceFailures>().count;
  auto& engine = immortal<Engine>();
  Lock lock(engine.mutex);
  engine.changed.wait(lock, [&] { return engine.waiting_to_restart == 0; });
  if (!suffices(engine, needed)) await_quiet(engine, lock);
  earlier_failures_ = failures;
  // Another waiting call may have started the very workers that this one needs.
  if (!suffices(engine, needed)) {
    refuse_if_closing();
    const WorkerConfig config = engine.running ? combined(engine.running->config, needed) : needed;
    stop(engine);
    earlier_failures_ = failures;
    start(engine, config);
    // Workers that lack their streams must not serve a later call.
    if (const std::optional<Error> failure = device_failure()) {
      stop(engine);
      throw Error(*failure);
    }
  }
  workers_ = &*engine.running;
  if (engine.leases++ == 0) starpu_resume();
}

WorkerLease::~WorkerLease() {
  auto& engine = immortal<Engine>();
  const Lock lock(engine.mutex);
  if (--engine.leases > 0) return;
  starpu_pause();
  engine.changed.notify_all();
}

std::optional<Error> WorkerLease::device_failure() const {
  if (gpus_are_closing()) return Error(BASALT_ERROR_DEVICE, "the process is exiting");
  auto& failures = immortal<DeviceFailures>();
  if (failures.count == earlier_failures_) return std::nullopt;
  const Lock lock(failures.mutex);
  return Error(BASALT_ERROR_DEVICE, failures.last.data());
}

void stop_workers() {
  if (is_forked_child()) return;
  auto& engine = immortal<Engine>();
  Lock lock(engine.mutex);
  await_quiet(engine, lock);
  stop(engine);
}

void note_work() { last_work = now(); }

}  // namespace basalt::core
