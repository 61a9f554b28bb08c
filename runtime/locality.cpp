#include "runtime/locality.hpp"

#include <hwloc.h>
#include <hwloc/glibc-sched.h>
#include <sched.h>
#include <starpu.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>

#include "runtime/accelerator.hpp"
#include "runtime/settings.hpp"
#include "runtime/sync.hpp"

namespace basalt::core {
namespace {

struct Neighbourhood {
  int node = any_node;
  cpu_set_t processors{};
};

// Written only while StarPU starts.
using Neighbourhoods = std::array<Neighbourhood, most_gpus>;

Neighbourhood neighbourhood_of(hwloc_topology_t topology, const PciAddress& address) {
  hwloc_obj_t card =
      hwloc_get_pcidev_by_busid(topology, address.domain, address.bus, address.device, 0);
  if (card == nullptr) return {};
  // A card of unknown place hangs from the root, as does every card of a one-node machine.
  hwloc_obj_t parent = hwloc_get_non_io_ancestor_obj(topology, card);
  if (hwloc_bitmap_isequal(parent->nodeset, hwloc_topology_get_topology_nodeset(topology)) != 0)
    return {};
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  Neighbourhood near{hwloc_bitmap_first(parent->nodeset)};
  hwloc_cpuset_to_glibc_sched_affinity(topology, parent->cpuset, &near.processors,
                                       sizeof near.processors);
  CPU_AND(&near.processors, &near.processors, &allowed);
  return near;
}

Neighbourhoods survey(const std::vector<int>& gpus) {
  Neighbourhoods found;
  hwloc_topology_t topology = nullptr;
  if (gpus.empty() || hwloc_topology_init(&topology) != 0) return found;
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology,
                                                                          hwloc_topology_destroy);
  hwloc_topology_set_type_filter(topology, HWLOC_OBJ_PCI_DEVICE, HWLOC_TYPE_FILTER_KEEP_ALL);
  if (hwloc_topology_load(topology) != 0) return found;
  for (const int gpu : gpus) {
    found.at(gpu) = neighbourhood_of(topology, accelerator::census().gpus.at(gpu).address);
  }
  return found;
}

// If refused, the thread still works, only further from its GPU.
void bind_near(int gpu) {
  const Neighbourhood& near = immortal<Neighbourhoods>().at(gpu);
  if (near.node != any_node) sched_setaffinity(0, sizeof near.processors, &near.processors);
}

}  // namespace

void settle_near_gpus(const std::vector<int>& gpus, int threads_each) {
  const Neighbourhoods found = survey(gpus);
  auto& chosen = immortal<Neighbourhoods>() = found;
  for (Neighbourhood& near : chosen) {
    const auto sharers = std::count_if(found.begin(), found.end(), [&](const Neighbourhood& other) {
      return other.node == near.node;
    });
    // These threads spin, so sharing a processor would cost more than distance does.
    if (CPU_COUNT(&near.processors) < sharers * threads_each) near = {};
  }
  if (std::all_of(gpus.begin(), gpus.end(), [](int gpu) { return node_near(gpu) == any_node; }))
    return;
  starpu_execute_on_each_worker(
      [](void* /*unused*/) { bind_near(starpu_worker_get_devid(starpu_worker_get_id())); }, nullptr,
      STARPU_CUDA);
}

int node_near(int gpu) { return immortal<Neighbourhoods>().at(gpu).node; }

void run_near(int gpu, const std::function<void()>& job) {
  std::exception_ptr failure;
  Thread([&] {
    try {
      bind_near(gpu);
      job();
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace basalt::core
