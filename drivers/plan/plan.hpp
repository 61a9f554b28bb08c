// The planner: tiles, placement and the order of work, for one process and for MPI. It knows an
// algorithm by its traits, and takes its thresholds from runtime/base/tuning.hpp.
#pragma once

#include "drivers/control/settings.hpp"
#include "drivers/plan/problem.hpp"
#include "runtime/sched/placement.hpp"

namespace basalt::core {

struct Plan {
  DeviceSet devices;
  Schedule schedule;
  Index window = tuning::most_tasks_in_flight;
  bool resident = false;  // whether host arrays get fixed storage on the GPUs
  bool realigns = false;  // and so do misaligned arrays on the GPU
  bool spills = false;    // whether Basalt's own matrices lie on disk
};

// Whether cuBLAS would keep its fastest kernels from this general matrix in a GPU's memory.
bool is_misaligned(const Argument& x);

// Whether tasks load and store an array that has fixed storage on the GPUs, rather than StarPU.
bool is_staged(const Argument& x);

// Whether the plan may use fewer GPUs, if their bus is too slow for all.
bool may_leave_gpus_out(const Settings& settings, const Problem& problem, const DeviceSet& devices);

// If the GPUs work alone, and their memory is ample.
Index tile_width(const Settings& settings, const Problem& problem, Index gpus, Index int8_depth);
// The GPU memory that the problem could use on each GPU.
Index gpu_bytes_wanted(const Settings& settings, const Problem& problem, Index gpus,
                       Index int8_depth);

// `gpu_bytes` is what the poorest GPU has granted. If no task fits in it, the plan has no GPU.
Plan make_plan(const Settings& settings, const Problem& problem, DeviceSet devices, Index gpu_bytes,
               double flops);

// For tasks that run one after another: each takes all that it can, unless the call is long.
Schedule inline_schedule(const Problem& problem, Device device, bool is_long);

// A fast width for the tiles of ranks with so many GPUs each, on a grid of this shape.
Index block_size_for_ranks(Index order, Index rows, Index columns, Index gpus);

}  // namespace basalt::core
