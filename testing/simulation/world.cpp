#include "testing/simulation/world.hpp"

#include <starpu_thread.h>

#include <cstdio>
#include <cstdlib>
#include <simgrid/s4u/Actor.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Exec.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/s4u/Link.hpp>
#include <simgrid/s4u/NetZone.hpp>
#include <simgrid/s4u/Semaphore.hpp>
#include <utility>

namespace basalt::simulation {
namespace {

namespace s4u = simgrid::s4u;

// Processors count their work in nanoseconds.
constexpr double speed = 1e9;
constexpr double link_latency = 2e-6;

const Platform* current_platform = nullptr;
std::optional<double> call_begun;

std::string gpu_host(int gpu) { return "CUDA" + std::to_string(gpu); }

// The links of one GPU.
struct Port {
  s4u::Host* host;
  s4u::LinkInRoute up, down, both_ways;  // PCIe
  std::optional<s4u::LinkInRoute> to_switch, from_switch;
};

// The hosts have the names that StarPU looks for.
void build(const Platform& platform) {
  s4u::NetZone* zone = s4u::create_full_zone("machine");
  const auto link = [zone, count = std::make_shared<int>()](double bandwidth) {
    return s4u::LinkInRoute(zone->create_link("bus link " + std::to_string((*count)++), bandwidth)
                                ->set_latency(link_latency)
                                ->seal());
  };
  const auto route = [&](s4u::Host* from, s4u::Host* to,
                         const std::vector<s4u::LinkInRoute>& links) {
    zone->add_route(from->get_netpoint(), to->get_netpoint(), nullptr, nullptr, links, false);
  };

  zone->create_host("MAIN", speed);
  s4u::Host* memory = zone->create_host("RAM", platform.host_copy);
  for (int core = 0; core < platform.cores; ++core)
    zone->create_host("CPU" + std::to_string(core), speed);
  std::vector<Port> ports;
  for (int gpu = 0; gpu < platform.gpus(); ++gpu) {
    s4u::Host* host = zone->create_host(gpu_host(gpu), speed);
    host->set_property("memsize", std::to_string(static_cast<core::Index>(platform.gpu_memory)));
    host->set_property("memcpy_peer", "1");
    ports.push_back(
        {host, link(platform.pcie), link(platform.pcie), link(platform.pcie_both_ways)});
    if (platform.nvlink == 0) continue;
    ports.back().to_switch = link(platform.nvlink);
    ports.back().from_switch = link(platform.nvlink);
  }

  const s4u::LinkInRoute bus = link(platform.host_bus);
  for (const Port& port : ports) {
    route(memory, port.host, {bus, port.down, port.both_ways});
    route(port.host, memory, {port.up, port.both_ways, bus});
    for (const Port& peer : ports) {
      if (&peer == &port) continue;
      if (port.to_switch) {
        route(port.host, peer.host, {*port.to_switch, *peer.from_switch});
      } else {
        route(port.host, peer.host, {port.up, port.both_ways, bus, peer.down, peer.both_ways});
      }
    }
  }
  zone->seal();
}

// Sleeping workers are not worth waking to end them.
[[noreturn]] void leave(int status) {
  std::fflush(nullptr);
  std::_Exit(status);
}

}  // namespace

void run_on(const Platform& platform, const std::function<int()>& program) {
  current_platform = &platform;
  xbt_log_control_set("root.threshold:warning");
  const s4u::Engine engine("basalt_simulate");
  // SimGrid's defaults imitate TCP. A bus only shares its bandwidth.
  for (const char* setting :
       {"network/model:CM02", "network/TCP-gamma:0", "network/crosstraffic:0"}) {
    s4u::Engine::set_config(setting);
  }
  build(platform);

  starpu_pthread_t thread{};
  starpu_pthread_create_on(
      "main", &thread, nullptr,
      [](void* body) -> void* { leave((*static_cast<std::function<int()>*>(body))()); },
      const_cast<std::function<int()>*>(&program), nullptr);
  engine.run();
  std::fputs("basalt_simulate: every simulated thread is waiting for another\n", stderr);
  leave(EXIT_FAILURE);
}

const Platform& platform() { return *current_platform; }

double clock() { return s4u::Engine::get_clock(); }
void begin_call() { call_begun = clock(); }
double call_seconds() { return call_begun ? clock() - *call_begun : -1; }
void pass_time(double seconds) { s4u::this_actor::sleep_for(seconds); }

void start_on_gpu(int gpu, const std::function<void()>& thread) {
  s4u::Actor::create("stream", s4u::Host::by_name(gpu_host(gpu)), thread);
}

void occupy_gpu(double seconds, double share, double weight) {
  s4u::this_actor::exec_init(seconds * share * speed)
      ->set_bound(share * speed)
      ->set_priority(weight)
      ->wait();
}

void copy_in_host_memory(double bytes) {
  s4u::Exec::init()
      ->set_flops_amount(bytes)
      ->set_bound(platform().core_copy)
      ->set_host(s4u::Host::by_name("RAM"))
      ->wait();
}

struct WaitingRoom::Waiter {
  s4u::SemaphorePtr semaphore;
  bool woken = false;
};

bool WaitingRoom::wait(std::optional<double> timeout, const std::function<void()>& entered) {
  Waiter waiter;
  waiters_.push_back(&waiter);
  if (entered) entered();
  if (!waiter.woken) waiter.semaphore = s4u::Semaphore::create(0);
  if (!waiter.woken) waiter.semaphore->acquire_timeout(timeout ? std::max(*timeout, 1e-8) : -1);
  if (!waiter.woken) std::erase(waiters_, &waiter);
  return waiter.woken;
}

void WaitingRoom::wake_one() {
  if (waiters_.empty()) return;
  Waiter& waiter = *waiters_.front();
  waiters_.erase(waiters_.begin());
  waiter.woken = true;
  if (const s4u::SemaphorePtr semaphore = waiter.semaphore) semaphore->release();
}

void WaitingRoom::wake_all() {
  // The first to wake may destroy this room.
  std::vector<s4u::SemaphorePtr> sleepers;
  for (Waiter* waiter : std::exchange(waiters_, {})) {
    waiter->woken = true;
    if (waiter->semaphore) sleepers.push_back(waiter->semaphore);
  }
  for (const auto& semaphore : sleepers) semaphore->release();
}

}  // namespace basalt::simulation
