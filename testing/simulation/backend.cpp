// The simulated machine as the runtime sees it. Stands in for backends/cuda/ and machine.cpp.
#include "runtime/device/backend.hpp"

#include <starpu.h>
#include <sys/mman.h>

#include <map>

#include "runtime/platform/machine.hpp"
#include "testing/simulation/kernels.hpp"
#include "testing/simulation/stream.hpp"

using basalt::simulation::EventPointer;
using basalt::simulation::Kernel;
using basalt::simulation::pass_time;
using basalt::simulation::platform;
using SimulatedStream = basalt::simulation::Stream;

namespace basalt::core {

Cores find_cores() { return {"simulated cores", platform().cores}; }
Index host_memory() { return unbounded; }
void widen_affinity() {}
std::string hwloc_version() { return "simulated"; }
bool has_nvidia_hardware() { return false; }
bool has_gpu_hardware() { return false; }

namespace {

// Bytes/s of cudaHostRegister and cudaHostUnregister.
constexpr double pin_rate = 25e9;
constexpr double unpin_rate = 54e9;

SimulatedStream& stream_of_this_worker(SimulatedStream::Priority priority) {
  const int worker = starpu_worker_get_id();
  return SimulatedStream::of(starpu_worker_get_devid(worker), starpu_worker_get_subworkerid(worker),
                             priority);
}

class SimulatedBackend final : public Backend {
 public:
  const GpuList& list() override {
    if (!list_.gpus.empty()) return list_;
    for (const double speed : platform().gpu_speeds) {
      const std::string variant = speed == 1 ? "" : " at " + std::to_string(speed);
      list_.gpus.push_back({"simulated " + platform().gpu_name + variant,
                            static_cast<Index>(platform().gpu_memory)});
    }
    return list_;
  }
  Versions versions() override { return {}; }
  bool are_peers(Device /*gpu*/, Device /*other*/) override { return true; }
  Context enter(Device /*gpu*/) override { return {}; }
  void leave(Context /*before*/) noexcept override {}

  Location locate(const void* pointer) override {
    const auto* byte = static_cast<const std::byte*>(pointer);
    const auto after = allocations_.upper_bound(byte);
    if (after == allocations_.begin()) return {};
    const auto& [first, range] = *std::prev(after);
    if (byte >= first + range.bytes) return {};
    return {range.device.is_gpu() ? Memory::device : Memory::pinned, range.device};
  }

  Index free_memory(Device gpu) override {
    Index bytes = gpu.info().memory;
    for (const auto& [first, range] : allocations_) bytes -= range.device == gpu ? range.bytes : 0;
    return bytes;
  }

  // Addresses only: of all this, just the pages of pivots and notes are ever touched.
  Buffer allocate(Device device, Index bytes) override {
    if (device.is_gpu() && bytes > free_memory(device)) return nullptr;
    void* memory = mmap(nullptr, bytes, device.is_gpu() ? PROT_NONE : PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    allocations_[static_cast<std::byte*>(memory)] = {bytes, device};
    return memory;
  }
  void release(Device /*device*/, Buffer memory) noexcept override {
    munmap(memory, allocations_.extract(static_cast<std::byte*>(memory)).mapped().bytes);
  }

  bool pin(void* first, Index bytes) noexcept override {
    pinned_bytes_[first] = bytes;
    pass_time(static_cast<double>(bytes) / pin_rate);
    return true;
  }
  void unpin(void* first) noexcept override {
    pass_time(static_cast<double>(pinned_bytes_.extract(first).mapped()) / unpin_rate);
  }

  void start_copy(const View& from, const View& to, Stream waiting) override {
    const auto bytes = static_cast<double>(bytes_in(from));
    const bool within_gpu = locate(data(to)).device == locate(data(from)).device;
    SimulatedStream& stream = stream_of_this_worker(SimulatedStream::Priority::raised);
    // A copy engine takes next to no multiprocessors.
    stream.launch(within_gpu ? Kernel{2 * bytes / platform().gpu_bandwidth}
                             : Kernel{bytes / platform().pcie, 1e-3});
    static_cast<SimulatedStream*>(waiting)->wait_for(stream.record());
  }
  void copy_and_wait(const View& from, const View& to) override {
    const bool on_switch = platform().nvlink > 0 && locate(data(from)).device.is_gpu() &&
                           locate(data(to)).device.is_gpu();
    pass_time(static_cast<double>(bytes_in(from)) /
              (on_switch ? platform().nvlink : platform().pcie));
  }

  Stream worker_stream() override {
    return &stream_of_this_worker(SimulatedStream::Priority::ordinary);
  }
  // The simulated program has nothing on its own streams.
  void wait_for_stream(Stream /*stream*/) override {}
  void wait_for_default_stream(Device /*gpu*/) override {}

  Event record_event(Stream stream) override {
    if (stream != nullptr) return new EventPointer(static_cast<SimulatedStream*>(stream)->record());
    const auto now = std::make_shared<simulation::Event>();
    now->occur();
    return new EventPointer(now);
  }
  double seconds_between(Event earlier, Event later) override {
    return (*static_cast<EventPointer*>(later))->wait() -
           (*static_cast<EventPointer*>(earlier))->wait();
  }
  void release_event(Event event) noexcept override { delete static_cast<EventPointer*>(event); }

  std::unique_ptr<Kernels> kernels(Device gpu, Precision precision, const Worker* worker) override {
    return simulated_gpu_kernels(precision, gpu.id, worker);
  }
  void release_caches() override {}

 private:
  struct Range {
    Index bytes;
    Device device;
  };

  GpuList list_;
  std::map<const std::byte*, Range> allocations_;
  std::map<const void*, Index> pinned_bytes_;
};

}  // namespace

Backend* cuda_backend() { return &immortal<SimulatedBackend>(); }

// How the patched StarPU learns that a GPU task has ended.
extern "C" void* starpu_simgrid_record_event() {
  return cuda_backend()->record_event(cuda_backend()->worker_stream());
}

extern "C" void starpu_simgrid_await_event(void* event) {
  (*static_cast<EventPointer*>(event))->wait();
  cuda_backend()->release_event(event);
}

}  // namespace basalt::core
