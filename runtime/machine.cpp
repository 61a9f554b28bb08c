#include "runtime/machine.hpp"

#include <dlfcn.h>
#include <hwloc.h>
#include <hwloc/glibc-sched.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "runtime/error.hpp"

namespace basalt::core {
namespace {

namespace fs = std::filesystem;

// An OpenMP runtime that binds threads narrows the main thread's mask as it loads, and keeps the
// original only as its list of places.
void add_openmp_places(cpu_set_t& mask) {
  const auto places = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "omp_get_num_places"));
  const auto size = reinterpret_cast<int (*)(int)>(dlsym(RTLD_DEFAULT, "omp_get_place_num_procs"));
  const auto list =
      reinterpret_cast<void (*)(int, int*)>(dlsym(RTLD_DEFAULT, "omp_get_place_proc_ids"));
  if (places == nullptr || size == nullptr || list == nullptr) return;
  for (int place = 0; place < places(); ++place) {
    std::vector<int> processors(size(place));
    list(place, processors.data());
    for (const int processor : processors) CPU_SET(processor, &mask);
  }
}

cpu_set_t process_affinity() {
  cpu_set_t all;
  CPU_ZERO(&all);
  sched_getaffinity(0, sizeof all, &all);
  std::error_code ignored;
  for (const auto& thread : fs::directory_iterator("/proc/self/task", ignored)) {
    cpu_set_t mask;
    if (sched_getaffinity(std::stoi(thread.path().filename()), sizeof mask, &mask) == 0) {
      CPU_OR(&all, &all, &mask);
    }
  }
  add_openmp_places(all);
  return all;
}

// This process's control groups for a controller, and their ancestors, in both hierarchies.
std::vector<fs::path> control_groups(const std::string& controller) {
  std::vector<fs::path> groups;
  std::ifstream membership("/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(membership, number, ':') && std::getline(membership, controllers, ':') &&
         std::getline(membership, path)) {
    const bool named = ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
    if (!named && !controllers.empty()) continue;
    groups.push_back(fs::path("/sys/fs/cgroup") / controllers);
    for (const auto& part : fs::path(path).relative_path()) groups.push_back(groups.back() / part);
  }
  return groups;
}

// The numbers that a file starts with; none if it is absent or says "max".
std::vector<Index> numbers_in(const fs::path& path) {
  std::ifstream file(path);
  std::vector<Index> numbers;
  for (Index number = 0; file >> number;) numbers.push_back(number);
  return numbers;
}

Index core_quota() {
  Index cores = unbounded;
  for (const auto& group : control_groups("cpu")) {
    std::vector<Index> limit;  // microseconds allowed, and the period
    for (const char* name : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
      for (const Index number : numbers_in(group / name)) limit.push_back(number);
    }
    if (limit.size() == 2 && limit[0] > 0 && limit[1] > 0) {
      cores = std::min(cores, ceil_div(limit[0], limit[1]));
    }
  }
  return cores;
}

}  // namespace

Cores find_cores() {
  hwloc_topology_t topology = nullptr;
  if (hwloc_topology_init(&topology) != 0) throw std::bad_alloc();
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology,
                                                                          hwloc_topology_destroy);
  if (hwloc_topology_load(topology) != 0) {
    throw Error(BASALT_ERROR_SETTING, "hwloc cannot read the topology; check any HWLOC_ variable");
  }
  const cpu_set_t mask = process_affinity();
  Index count = 0;
  const int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
  for (hwloc_obj_t core = hwloc_get_obj_by_depth(topology, depth, 0); core != nullptr;
       core = core->next_cousin) {
    cpu_set_t shared;
    hwloc_cpuset_to_glibc_sched_affinity(topology, core->cpuset, &shared, sizeof shared);
    CPU_AND(&shared, &shared, &mask);
    if (CPU_COUNT(&shared) > 0) ++count;
  }
  hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
  const char* model =
      package != nullptr ? hwloc_obj_get_info_by_name(package, "CPUModel") : nullptr;
  return {model != nullptr ? model : "CPU",
          static_cast<int>(std::max<Index>(1, std::min(count, core_quota())))};
}

Index host_memory() {
  Index bytes = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = static_cast<Index>(std::min<rlim_t>(bytes, limit.rlim_cur));
  }
  for (const auto& group : control_groups("memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      for (const Index limit : numbers_in(group / name)) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

void widen_affinity() {
  const cpu_set_t mask = process_affinity();
  sched_setaffinity(0, sizeof mask, &mask);  // If refused, the narrow mask still works.
}

bool has_nvidia_hardware() { return access("/dev/nvidiactl", F_OK) == 0; }

}  // namespace basalt::core
