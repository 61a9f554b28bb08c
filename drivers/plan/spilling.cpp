#include "drivers/plan/spilling.hpp"

#include "runtime/platform/machine.hpp"

namespace basalt::core {
namespace {

Index columns_in(Index bytes, const Problem& problem, Index nb) {
  return bytes / (problem.a().array.view.rows * nb * size_of(problem.precision));
}

}  // namespace

Index spill_bytes(const Settings& settings) {
  const auto memory = static_cast<double>(known_host().memory);
  return settings.host_memory.value_or(static_cast<Index>(memory * tuning::usable_host_memory));
}

bool overflows_host(const Settings& settings, const Problem& problem) {
  const Index bytes =
      problem.sum_of([](const Argument& x) { return x.is_new ? bytes_in(x.array.view) : 0; });
  return problem.a().is_spilled() || (settings.scratch && bytes > spill_bytes(settings));
}

void require_host_memory(const Settings& settings, Index bytes) {
  const Index limit = settings.host_memory.value_or(known_host().memory);
  if (bytes <= limit) return;
  throw Error(BASALT_ERROR_OUT_OF_MEMORY,
              "the matrix needs " + std::to_string(bytes) + " bytes, but " +
                  (settings.host_memory ? "host_memory allows " : "the machine has ") +
                  std::to_string(limit) +
                  "; name a folder in scratch (BASALT_SCRATCH) for the rest");
}

Index width_on_disk(const Settings& settings, const Problem& problem, Index nb, Index gpus,
                    Index gpu_bytes) {
  const Index memory = std::max(spill_bytes(settings), gpus > 0 ? gpus * gpu_bytes : 0);
  const auto narrow_to = [&](Index narrowest, Index columns) {
    while (nb / 2 >= narrowest && columns_in(memory, problem, nb) < columns) nb /= 2;
  };
  narrow_to(gpus > 0 ? tuning::narrowest_spilled_gpu_tile : tuning::narrowest_core_tile,
            tuning::spilled_columns_in_memory);
  narrow_to(tuning::narrowest_out_of_core_tile, 2 * tuning::passing_columns);
  return nb;
}

Tiling tiles_on_disk(const Settings& settings, const Problem& problem, const Plan& plan,
                     Index gpu_bytes) {
  const Index gpus = std::ssize(plan.devices.gpus);
  const Index nb = width_on_disk(settings, problem, plan.schedule.tile.nb, gpus, gpu_bytes);
  return TileRequest{.order = problem.order(), .gpus = gpus}.cut(nb, tuning::spilled_tile_rows);
}

void plan_groups_on_disk(const Settings& settings, const Problem& problem, Index gpu_bytes,
                         Plan& plan) {
  Schedule& schedule = plan.schedule;
  const Index gpus = std::ssize(plan.devices.gpus);
  const Index on_host = columns_in(spill_bytes(settings), problem, schedule.tile.nb);
  const auto beside_passing = [](Index columns) {
    return std::max<Index>(columns - tuning::passing_columns, 1);
  };
  if (gpus == 0) {
    // Each core may hold two block columns while it waits for more.
    plan.devices.cpus = static_cast<int>(std::clamp<Index>(on_host / 2, 1, plan.devices.cpus));
    schedule.columns_per_task = 1;
    schedule.group = beside_passing(on_host);
    schedule.step_weight = schedule.blocks(problem.order());
    const Index tasks_down = ceil_div(problem.order(), schedule.tile.mb * schedule.bulk_height);
    plan.window = schedule.group * tasks_down + 4 * Index{plan.devices.cpus};
    return;
  }
  if (schedule.group == unbounded) return;  // The GPUs hold it all.
  const Index on_gpus = beside_passing(columns_in(gpu_bytes, problem, schedule.tile.nb)) * gpus;
  if (on_host >= 2 * on_gpus) {
    schedule.outer_panels = ceil_div(on_host, 8);
    schedule.outer_group = std::max<Index>(on_host - 2 * schedule.outer_panels, 1);
  } else {
    plan.window += on_gpus - std::exchange(schedule.group, on_gpus);
  }
}

}  // namespace basalt::core
