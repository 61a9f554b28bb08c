#include "runtime/starpu/policy.hpp"

#include <starpu.h>

#include "runtime/starpu/codelet.hpp"

namespace basalt::core {
namespace {

// Its one queue serves the cores.
starpu_sched_policy& prio_policy() {
  starpu_sched_policy** policy = starpu_sched_get_predefined_policies();
  while (std::string_view((*policy)->policy_name) != "prio") ++policy;
  return **policy;
}

int push(starpu_task* task) {
  static_cast<Task*>(task->cl_arg)->become_ready();
  return 0;
}

}  // namespace

starpu_sched_policy* own_policy() {
  static starpu_sched_policy policy = [] {
    starpu_sched_policy own = prio_policy();
    own.push_task = push;
    own.prefetches = 1;
    own.policy_name = own_policy_name.data();
    own.policy_description = "by the tiles' places, and the rates that the devices show";
    return own;
  }();
  return &policy;
}

void start_on_worker(Task& task, int worker) {
  if (starpu_get_prefetch_flag() != 0) starpu_prefetch_task_input_for(task.submitted, worker);
  starpu_push_local_task(worker, task.submitted, 1);
}

void start_on_cores(Task& task) {
  task.submitted->where = STARPU_CPU;
  if (starpu_get_prefetch_flag() != 0 && starpu_memory_nodes_get_numa_count() == 1)
    starpu_prefetch_task_input_on_node(task.submitted, STARPU_MAIN_RAM);
  static const auto push_to_cores = prio_policy().push_task;
  push_to_cores(task.submitted);
}

}  // namespace basalt::core
