// The planner's part for a matrix of Basalt's own that fits neither the GPUs nor the host.
#pragma once

#include "drivers/plan/plan.hpp"

namespace basalt::core {

// Whether the problem lies on disk, or goes there unless the GPUs hold it.
bool overflows_host(const Settings& settings, const Problem& problem);

// Throws unless such a matrix may lie on the host.
void require_host_memory(const Settings& settings, Index bytes);

// The host memory for the tiles of a matrix on disk.
Index spill_bytes(const Settings& settings);

// Narrow tiles, so that memory goes to the group of block columns and not to those passing by.
Index width_on_disk(const Settings& settings, const Problem& problem, Index nb, Index gpus,
                    Index gpu_bytes);
Tiling tiles_on_disk(const Settings& settings, const Problem& problem, const Plan& plan,
                     Index gpu_bytes);

// Makes the groups as large as memory allows, since each reads all earlier panels from the disk.
void plan_groups_on_disk(const Settings& settings, const Problem& problem, Index gpu_bytes,
                         Plan& plan);

}  // namespace basalt::core
