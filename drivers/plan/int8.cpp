#include "drivers/plan/int8.hpp"

#include <bit>

#include "drivers/plan/plan.hpp"
#include "drivers/plan/spilling.hpp"
#include "runtime/platform/exit.hpp"

namespace basalt::core {
namespace {

using namespace tuning;

static_assert(gpu_lanes.back() == Lane::transfer);

struct KnownSpeeds {
  Mutex mutex;
  std::map<Device, std::optional<Int8Speed>> speeds;
};

// Empty if the GPU has no such products.
std::optional<Int8Speed> speed_of(Device gpu) {
  auto& known = immortal<KnownSpeeds>();
  const Lock lock(known.mutex);
  if (known.speeds.contains(gpu)) return known.speeds.at(gpu);
  const GpuStart start;
  const CurrentDevice current(gpu);
  const auto kernels = kernels_on(gpu, Precision::d);
  try {
    std::optional<Int8Speed> speed;
    if (kernels->has_int8()) speed = kernels->measure_int8_speed().of_its_class();
    return known.speeds[gpu] = speed;
  } catch (const Error& error) {
    if (error.code() != BASALT_ERROR_OUT_OF_MEMORY) throw;
    return std::nullopt;
  }
}

// As a recursion on halves would have it.
ProductShape largest_product(const Problem& problem) {
  const Index half = ceil_div(problem.member_order > 0 ? problem.member_order : problem.order(), 2);
  const View& a = problem.a().array.view;
  const Index depth = problem.traits.is_rectangular ? std::min({half, a.rows, a.cols}) : half;
  return {half, problem.traits.is_cubic ? depth : problem.right_sides(), depth};
}

// The least tile width at which a typical update pays.
Index paying_depth(const Int8Workspace& workspace, const Problem& problem, Index gpus) {
  const ProductShape largest = largest_product(problem);
  const Index columns = gpus == 1 ? int8_columns_per_task : 1;
  for (Index depth = least_int8_depth; depth <= deepest_int8_tile; depth *= 2) {
    if (workspace.pays(problem.precision, {largest.m, std::min(largest.n, columns * depth), depth}))
      return depth;
  }
  return unbounded;
}

// Tiles on disk are narrow, and an idle workspace would then add to the traffic.
Index expected_width(const Settings& settings, const Problem& problem, Device gpu, Index gpus,
                     Index depth) {
  const Index nb = tile_width(settings, problem, gpus, depth);
  const Index memory = std::min(gpu.info().memory, settings.gpu_memory.value_or(unbounded));
  const bool spills =
      overflows_host(settings, problem) && bytes_in(problem.a().array.view) > gpus * memory;
  return spills && !settings.tile ? width_on_disk(settings, problem, nb, gpus, memory) : nb;
}

bool allocate_notes(Int8Workspace& workspace, Device gpu) {
  workspace.notes = pooled_block(gpu.pinned_host(), Int8Workspace::note_count * sizeof(float));
  return workspace.memory != nullptr;
}

}  // namespace

std::optional<Int8Workspace> plan_int8(Call& call, const Problem& problem, Device gpu) {
  const Settings& settings = call.settings();
  if (!gpu.is_gpu() || settings.products == Products::native) return std::nullopt;
  if (problem.splits_products && settings.products != Products::int8) return std::nullopt;
  const ProductShape shape = largest_product(problem);
  const double best = std::rbegin(int8_classes)->ratio;
  Int8Workspace workspace{.speed = {best, best},
                          .ignores_cost = settings.products == Products::int8,
                          .flops = &call.stats().int8_flops};
  if (!workspace.pays(problem.precision, shape)) return std::nullopt;

  const Index memory = std::min(gpu.info().memory / 2, settings.gpu_memory.value_or(unbounded));
  const Index room = memory / int8_part_of_memory / multiplying_lanes;
  // So much lets the product go in a few blocks.
  const Index ample = 256 * std::min(shape.k, mebibyte) * (shape.m + shape.n);
  const Index most = std::max(usual_int8_workspace, bytes_in(problem.a().array.view) /
                                                        int8_part_of_memory / multiplying_lanes);
  workspace.bytes = std::bit_floor(
      static_cast<std::uint64_t>(std::min(std::clamp(ample, least_int8_workspace, most), room)));
  if (workspace.bytes < least_int8_workspace) return std::nullopt;
  const auto speed = speed_of(gpu);
  if (!speed) return std::nullopt;
  workspace.speed = *speed;
  if (!workspace.pays(problem.precision, shape)) return std::nullopt;
  return workspace;
}

Int8Workspaces plan_int8(Call& call, const Problem& problem, const Devices& gpus) {
  Int8Workspaces workspaces;
  for (const Device gpu : gpus) {
    const auto workspace = plan_int8(call, problem, gpu);
    if (!workspace) continue;
    // Only a task along a row is deeper than a tile is wide.
    const Index depth = paying_depth(*workspace, problem, std::ssize(gpus));
    if (!problem.traits.has_row_tasks &&
        expected_width(call.settings(), problem, gpu, std::ssize(gpus), depth) < depth)
      continue;
    for (int slot = 0; slot < multiplying_lanes; ++slot)
      workspaces.emplace(std::pair{gpu, slot}, *workspace);
  }
  return workspaces;
}

Index int8_depth(const Int8Workspaces& workspaces, const Problem& problem, const Devices& gpus) {
  Index depth = gpus.empty() ? unbounded : 0;
  for (const Device gpu : gpus) {
    const auto found = workspaces.find({gpu, 0});
    if (found == workspaces.end()) return unbounded;
    depth = std::max(depth, paying_depth(found->second, problem, std::ssize(gpus)));
  }
  return depth;
}

Index int8_bytes_per_gpu(const Int8Workspaces& workspaces) {
  Index most = 0;
  for (const auto& [worker, workspace] : workspaces) most = std::max(most, workspace.bytes);
  return multiplying_lanes * most;
}

void rate_with_int8(DeviceSet& devices, const Int8Workspaces& workspaces, const Problem& problem) {
  const Index width = std::min(problem.order() / 8, widest_gpu_tile);
  const ProductShape update{problem.order() / 2, std::min(largest_product(problem).n, width),
                            width};
  const int planes = planes_for(problem.precision, fewest_moduli(problem.precision));
  for (const auto& [worker, workspace] : workspaces) {
    if (worker.second != 0) continue;
    devices.rates[worker.first] *=
        std::max(workspace.speed.gain(problem.precision, update, planes), 1.0);
  }
}

bool allocate(Int8Workspace& workspace, Device gpu) {
  workspace.memory = try_pooled_block(gpu, workspace.bytes);
  return allocate_notes(workspace, gpu);
}

bool allocate(Int8Workspaces& workspaces, MemoryBudget& budget, Index others) {
  const Index bytes = int8_bytes_per_gpu(workspaces);
  for (const auto& [worker, workspace] : workspaces) {
    const Index granted = budget.unspent(worker.first);
    if (granted < std::min(bytes + others, bytes * int8_part_of_memory)) return false;
  }
  return std::ranges::all_of(workspaces, [&](auto& entry) {
    const Device gpu = entry.first.first;
    entry.second.memory = budget.take_block(gpu, entry.second.bytes);
    return allocate_notes(entry.second, gpu);
  });
}

}  // namespace basalt::core
