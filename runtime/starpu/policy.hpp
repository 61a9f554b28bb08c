// Basalt's own scheduling policy. StarPU tells it when a task is ready, and the task then chooses.
#pragma once

#include <string_view>

struct starpu_sched_policy;

namespace basalt::core {

class Task;

constexpr std::string_view own_policy_name = "basalt";
starpu_sched_policy* own_policy();

// For a task that has been told that it is ready, on any thread. No lock may be held.
void start_on_worker(Task& task, int worker);
// The same, but only while it is being told.
void start_on_cores(Task& task);

}  // namespace basalt::core
