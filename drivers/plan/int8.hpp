// Which of a call's GPUs build products from INT8 ones, and the memory that they get for it.
#pragma once

#include "codelets/graph/graph.hpp"
#include "drivers/control/call.hpp"
#include "drivers/plan/problem.hpp"
#include "runtime/memory/budget.hpp"
#include "runtime/sched/placement.hpp"

namespace basalt::core {

// The workers of each GPU that multiply.
constexpr int multiplying_lanes = gpu_lanes.size() - 1;

// One worker's workspace, still without its memory. Empty if the call would not use it. Neither
// the choice nor the size depends on the memory that is free, so that results repeat.
std::optional<Int8Workspace> plan_int8(Call& call, const Problem& problem, Device gpu);
Int8Workspaces plan_int8(Call& call, const Problem& problem, const Devices& gpus);
// The tile width from which they pay on all the GPUs; unbounded if there is none.
Index int8_depth(const Int8Workspaces& workspaces, const Problem& problem, const Devices& gpus);
Index int8_bytes_per_gpu(const Int8Workspaces& workspaces);

// These return false if memory is too short, and the products must then be native. `others` is what
// the rest of the call could use on each GPU.
bool allocate(Int8Workspace& workspace, Device gpu);
bool allocate(Int8Workspaces& workspaces, MemoryBudget& budget, Index others);

// Raises the GPUs' rates to those of such products.
void rate_with_int8(DeviceSet& devices, const Int8Workspaces& workspaces, const Problem& problem);

}  // namespace basalt::core
