#include "drivers/plan/plan.hpp"

#include <cmath>

#include "drivers/plan/spilling.hpp"
#include "runtime/data/staging.hpp"

namespace basalt::core {
namespace {

using namespace tuning;

bool all_on_host(const Problem& problem) { return problem.all_of(std::mem_fn(&Argument::on_host)); }

// Cores can keep up only while the steps are long. This is 1 where they begin to, and grows with
// the order.
double room_for_cores(const Problem& problem, const DeviceSet& devices) {
  return static_cast<double>(problem.order()) * devices.rates[host] /
         (order_per_core_of_gpus * devices.gpu_rate());
}

// They need small tasks, which slow the GPUs.
bool cores_would_help(const Problem& problem, const DeviceSet& devices) {
  if (devices.gpus.empty() || devices.placement == Placement::owner || !all_on_host(problem) ||
      !devices.cores_are_worth_using())
    return false;
  if (!devices.has_own_policy || problem.traits.has_independent_columns) return true;
  return problem.traits.is_cubic && room_for_cores(problem, devices) >= 1;
}

// Twice the width makes a core's task four times as long.
Tiling tiles_beside_cores(const Problem& problem, const DeviceSet& devices) {
  const Index nb = room_for_cores(problem, devices) >= 4 ? gpu_tile : widest_core_tile;
  return {std::max(least_shared_tile_rows, tile_height(problem.order(), 16, nb)), nb};
}

// Unlike GPUs need more block columns than like ones, for their shares to follow their rates.
Tiling tiles_on_gpus(const Problem& problem, const DeviceSet& devices, const TileRequest& request) {
  const Tiling tile = problem.traits.tiles(request);
  const bool is_halved = devices.has_own_policy && devices.placement == Placement::dynamic &&
                         !devices.gpus_are_alike() && tile.nb < devices.int8_depth &&
                         tile.nb > narrow_gpu_tile;
  return is_halved ? Tiling{tile.mb, tile.nb / 2} : tile;
}

bool has_aligned_columns(const Argument& x) {
  const Strided memory = rebased(x.array.view).source;
  return x.on_host() || x.store != nullptr || x.is_new || x.is_recomputed() ||
         (reinterpret_cast<Index>(memory.at(0, 0)) | memory.ld * memory.element_size) % 16 == 0;
}

// Then a tile is as well aligned at home as in its copies, and cuBLAS treats them alike.
bool is_aligned(const Problem& problem, Tiling tile) {
  return problem.traits.has_independent_columns ||
         (tile.nb * size_of(problem.precision) % 16 == 0 && problem.all_of(has_aligned_columns));
}

// Only cubic work in double repays the two copies.
Index bytes_to_realign(const Problem& problem, Index nb, Index gpus) {
  if (gpus != 1 || problem.precision != Precision::d || !problem.traits.is_cubic ||
      problem.traits.has_independent_columns || problem.cluster ||
      problem.order() < least_realigned_order)
    return 0;
  return problem.sum_of([&](const Argument& x) {
    return is_misaligned(x) ? ColumnStore::share(x.array.view, nb, 1) : 0;
  });
}

// Of one column of each matrix that a task takes.
Index column_bytes(const Problem& problem) {
  const auto rows = [](const Argument& x) { return x.array.view.rows; };
  const Traits& traits = problem.traits;
  const Index most =
      traits.leaf_rows != nullptr ? traits.leaf_rows(problem.a().array.view.cols) : unbounded;
  return std::min(traits.has_independent_columns ? problem.sum_of(rows) : rows(problem.a()), most) *
         size_of(problem.precision);
}

TileRequest request_for(const Problem& problem, Index cpus, Index gpus,
                        Index int8_depth = unbounded) {
  const Array& a = problem.a().array;
  Index rows = 0;
  for (const Argument& x : problem.arguments) rows = std::max(rows, x.array.view.rows);
  return {problem.precision,
          problem.order(),
          a.view.cols,
          rows,
          column_bytes(problem),
          a.location.memory,
          cpus,
          gpus,
          int8_depth};
}

Tiling within_limits(Tiling tile, const View& a) {
  const Index n = std::max(a.rows, a.cols);
  tile.nb = std::min(tile.nb, n);
  while (ceil_div(a.cols, tile.nb) > most_tiles / 16) tile.nb *= 2;
  tile.mb = round_up(std::min(tile.mb, n), tile.nb);
  while (ceil_div(a.rows, tile.mb) * ceil_div(a.cols, tile.nb) > most_tiles) tile.mb *= 2;
  return tile;
}

// The ranks have agreed on the width. The height may depend only on what they all know.
Tiling tiles_among_ranks(const Settings& settings, const Problem& problem) {
  const auto [process_rows, ranks, rank, nb, gpus, cpus, holds_tournaments] = *problem.cluster;
  // An upper triangle's block columns are block rows in memory, whose every tile has another owner.
  if (process_rows > 1 || problem.a().array.view.transposed) return {nb, nb};

  // Sums along rows run side by side only as far as there are tile rows, and at their end a rank
  // holds a whole one.
  const Index workers = gpus > 0 ? 2 * gpus : cpus;
  const Index tile_rows = problem.traits.has_row_tasks ? std::max<Index>(8, 2 * workers) * ranks
                                                       : std::max<Index>(gpus > 0 ? 8 : 4, workers);
  const Index rows = problem.a().array.view.rows;
  Index mb = settings.tile ? round_up(std::min(settings.tile->mb, rows), nb)
                           : TileRequest{.order = rows, .gpus = gpus}.cut(nb, tile_rows).mb;
  while (ceil_div(rows, mb) * ceil_div(problem.a().array.view.cols, nb * ranks) > most_tiles)
    mb *= 2;
  return {std::min(mb, widest_dealt_block * widest_dealt_block / nb / nb * nb), nb};
}

Tiling choose_tiles(const Settings& settings, const Problem& problem, const TileRequest& request,
                    std::optional<Tiling> preferred = {}) {
  const Argument& a = problem.a();
  if (problem.cluster) return tiles_among_ranks(settings, problem);
  if (a.is_spilled()) return {a.store->mb(), a.store->nb()};
  if (a.store != nullptr) return request.cut(a.store->nb(), 4);
  if (problem.traits.has_independent_columns) return problem.traits.tiles(request);
  if (!preferred) preferred = problem.traits.tiles(request);
  return within_limits(settings.tile.value_or(*preferred), a.array.view);
}

Index most_pivots(const Problem& problem) {
  const View& a = problem.a().array.view;
  return problem.traits.is_rectangular ? std::min(a.rows, a.cols) : problem.order();
}

// Each GPU worker may hold the tiles of one task: two block columns, and the pivots.
Index working_bytes(const Problem& problem, Index nb) {
  constexpr Index slack = Index{32} << 10;
  return std::ssize(gpu_lanes) *
         (column_bytes(problem) * nb * 9 / 4 + 32 * most_pivots(problem) + slack);
}

// What a GPU needs if all host arrays are to stay on the GPUs throughout.
Index resident_bytes(const Problem& problem, Index nb, Index gpus) {
  const bool has_copies = gpus > 1 || problem.traits.workspace_columns != nullptr ||
                          problem.cluster || problem.any_of(std::mem_fn(&Argument::is_recomputed));
  return 128 * most_pivots(problem) + mebibyte + (has_copies ? working_bytes(problem, nb) : 0) +
         problem.sum_of([&](const Argument& x) {
           if (x.is_recomputed()) return Index{0};
           const View own = problem.own_shape(x);
           const bool has_ring =
               (x.on_host() && is_staged(x)) || (x.source && !x.source->array.on_gpu());
           return (x.on_host() || x.is_new ? ColumnStore::share(own, nb, gpus) : 0) +
                  (has_ring ? Staging::ring_bytes(bytes_in(own)) : 0);
         });
}

// For a problem that does not fit: groups of block columns take turns on the GPUs.
void plan_out_of_core(const Settings& settings, const Problem& problem, Index gpu_bytes,
                      Plan& plan) {
  Schedule& schedule = plan.schedule;
  Tiling& tile = schedule.tile;
  const auto narrow_to = [&](Index narrowest) {
    while (tile.nb > narrowest && working_bytes(problem, tile.nb) > gpu_bytes) tile.nb /= 2;
  };
  if (problem.traits.has_independent_columns) {
    narrow_to(1);
  } else if (!settings.tile && problem.a().store == nullptr && !problem.cluster) {
    if (plan.devices.int8_depth > tile.nb) tile.nb = std::min(tile.nb, wide_gpu_tile);
    narrow_to(narrowest_out_of_core_tile);
    tile = within_limits({problem.traits.has_row_tasks ? tile.nb : tile.mb, tile.nb},
                         problem.a().array.view);
  }
  const Index fitting = gpu_bytes / pool::rounded(column_bytes(problem) * tile.nb);
  const Index gpus = std::ssize(plan.devices.gpus);
  schedule.group = std::clamp<Index>(fitting - passing_columns, 1, largest_group) * gpus;
  schedule.step_weight = schedule.blocks(problem.order());
  plan.window = schedule.group + 4 * gpus;
}

void plan_for_cores(const Problem& problem, const DeviceSet& devices, Schedule& schedule) {
  const Index mb = schedule.rows_per_task = schedule.tile.mb;
  if (!devices.gpus.empty() || !problem.traits.has_serial_panels ||
      devices.placement == Placement::owner)
    return;
  // While one core is in a panel, the others can take large tasks.
  const Index steps = schedule.blocks(problem.order());
  schedule.columns_per_task = 4;
  schedule.tasks_across = std::max<Index>(devices.cpus / 2, 4);
  schedule.bulk_height =
      std::clamp<Index>(ceil_div(problem.order(), mb) / 4, 1, ceil_div(core_task_rows, mb));
  // Each takes a block column of workspace.
  schedule.inverse_width =
      std::clamp<Index>(steps / 8, 1, std::min<Index>(schedule.bulk_height, 4));
  // Old steps go first: columns that lag would end as a few long chains of large tasks.
  schedule.step_weight = steps;
}

void plan_for_gpus(const Problem& problem, const DeviceSet& devices, Schedule& schedule) {
  const Index steps = schedule.blocks(problem.order());
  if (devices.gpus.size() == 1) {
    // Wider tasks amortise an inverse's many short triangular kernels.
    schedule.columns_per_task = problem.traits.has_row_tasks && steps >= 24 ? 2 : 1;
    if (devices.int8_depth <= schedule.tile.nb) schedule.columns_per_task = int8_columns_per_task;
    schedule.split_width = problem.traits.has_serial_panels ? 4 : 1;
    if (2 * problem.right_sides() <= schedule.tile.nb &&
        !problem.any_of(std::mem_fn(&Argument::is_recomputed)))
      schedule.columns_per_solve = ceil_div(substitution_columns, schedule.tile.nb);
  }
  // Left columns go first while the matrix arrives, and then top rows, so that they can leave.
  schedule.arrival = problem.a().on_host() ? steps / 4 : 0;
  schedule.step_weight = problem.a().on_host() && problem.traits.finishes_top_first ? steps : 0;
}

// Replaces what depends on this rank's own devices.
void plan_for_ranks(const Problem& problem, Plan& plan) {
  const Tiling tile = plan.schedule.tile;
  const Cluster& cluster = *problem.cluster;
  const View own = problem.own_shape(problem.a());
  const bool cuts_columns = cluster.gpus == 0 || cluster.rows > 1 || own.transposed;
  // Old steps go first, so that their panels can be released.
  plan.schedule = {.tile = tile,
                   .right_side_width = tile.nb,
                   .rows_per_task = cuts_columns ? tile.mb : unbounded,
                   .step_weight = ceil_div(problem.a().array.view.cols, tile.nb),
                   .process_rows = own.transposed ? cluster.columns : cluster.rows,
                   .process_columns = own.transposed ? cluster.rows : cluster.columns,
                   .holds_tournaments = cluster.holds_tournaments && cluster.rows > 1};
  // A few steps' tasks. No more panels than that are on a rank at a time.
  const Index tiles = ceil_div(own.stored().rows, tile.mb) * ceil_div(own.stored().cols, tile.nb);
  plan.window = std::min(plan.window, 256 + 3 * tiles);
}

// Each GPU needs every panel, so on a shared bus one more can cost more than it gains. The graph
// stays as it is, so that no result depends on the measurement.
void leave_gpus_out(const Problem& problem, Index gpu_bytes, double flops, Plan& plan) {
  const View& a = problem.a().array.view;
  const auto whole = static_cast<double>(bytes_in(a));
  const double matrix = problem.a().band.covers(a.rows, a.cols) ? whole : whole / 2;
  const auto seconds = [&](const DeviceSet& devices) {
    const auto count = static_cast<double>(devices.gpus.size());
    const double traffic = std::max(((count - 1) * whole / 2 + matrix) / devices.ring_rate,
                                    matrix / count / devices.links.at({host, devices.gpus[0]}));
    const double panels = 2 * gpu_overheads.step * static_cast<double>(problem.order());
    return std::hypot(flops / devices.gpu_rate(), traffic, panels);
  };
  double least = seconds(plan.devices) / least_gain_without_gpus;
  for (DeviceSet fewer = plan.devices; fewer.gpus.size() > 1;) {
    const auto rate = [&](Device gpu) { return fewer.rates[gpu]; };
    std::erase(fewer.gpus, fewer.gpus_are_alike() ? Device(fewer.gpus.back())
                                                  : std::ranges::min(fewer.gpus, {}, rate));
    if (resident_bytes(problem, plan.schedule.tile.nb, std::ssize(fewer.gpus)) > gpu_bytes) break;
    if (seconds(fewer) >= least) continue;
    least = seconds(fewer);
    plan.devices.gpus = fewer.gpus;
  }
}

Index right_side_width(const Settings& settings, const Problem& problem, const Plan& plan) {
  const auto [mb, nb] = plan.schedule.tile;
  if (problem.right_sides() == 0) return nb;
  const bool is_wide = !settings.tile && plan.schedule.group == unbounded;
  const Index most = std::clamp<Index>(most_tiles / ceil_div(problem.order(), mb), 1, 1024);
  return std::max({nb, ceil_div(problem.right_sides(), most),
                   !is_wide                    ? 1
                   : plan.devices.gpus.empty() ? narrowest_core_tile
                                               : wide_gpu_tile});
}

double longest_task_for_a_core(const Problem& problem, const Plan& plan, double flops) {
  // A core would need its own copy of any tile whose home is a GPU.
  const bool is_in_reach = problem.all_of([&](const Argument& x) {
    return x.on_host() && (!plan.resident || (!is_staged(x) && !x.is_new));
  });
  if (!is_in_reach || plan.devices.cpus == 0) return 0;
  const auto steps = static_cast<double>(plan.schedule.blocks(problem.order()));
  const double run = flops / (plan.devices.gpu_rate() + plan.devices.core_rate()) +
                     gpu_overheads.task * steps * steps +
                     2 * gpu_overheads.step * static_cast<double>(problem.order());
  return run * longest_core_task;
}

}  // namespace

bool is_misaligned(const Argument& x) {
  return !has_aligned_columns(x) && x.array.location.device.kind == BackendKind::cuda &&
         x.band.covers(x.array.view.rows, x.array.view.cols);
}

// StarPU would write a triangle's diagonal tiles back one column at a time.
bool is_staged(const Argument& x) {
  return x.array.location.memory != Memory::pinned || x.source ||
         (x.role == Role::in_out && !x.band.covers(x.array.view.rows, x.array.view.cols));
}

bool may_leave_gpus_out(const Settings& settings, const Problem& problem,
                        const DeviceSet& devices) {
  return devices.gpus.size() > 1 && devices.gpus[0].kind == BackendKind::cuda &&
         devices.has_own_policy && settings.placement != Placement::owner && !settings.gpus &&
         !settings.num_gpus && !problem.cluster && problem.traits.is_cubic &&
         !problem.traits.has_independent_columns &&
         problem.all_of([](const Argument& x) { return x.on_host() && !x.is_new; });
}

Index tile_width(const Settings& settings, const Problem& problem, Index gpus, Index int8_depth) {
  const TileRequest request = request_for(problem, 1, std::max<Index>(gpus, 1), int8_depth);
  return choose_tiles(settings, problem, request).nb;
}

Index gpu_bytes_wanted(const Settings& settings, const Problem& problem, Index gpus,
                       Index int8_depth) {
  const Index nb = tile_width(settings, problem, gpus, int8_depth);
  // With several GPUs, each sooner or later has a copy of every panel.
  return resident_bytes(problem, nb, 1) + working_bytes(problem, nb) +
         (gpus > 1 ? bytes_in(problem.own_shape(problem.a())) : 0) +
         bytes_to_realign(problem, nb, gpus) + 64 * mebibyte;
}

Plan make_plan(const Settings& settings, const Problem& problem, DeviceSet devices, Index gpu_bytes,
               double flops) {
  const Index gpus = std::ssize(devices.gpus);
  devices.placement = settings.placement.value_or(Placement::dynamic);
  const bool overflows = overflows_host(settings, problem);
  const bool with_cores = !overflows && cores_would_help(problem, devices);
  const TileRequest request = request_for(problem, devices.cpus, gpus, devices.int8_depth);
  Plan plan{devices,
            {choose_tiles(settings, problem, request,
                          with_cores ? tiles_beside_cores(problem, devices)
                                     : tiles_on_gpus(problem, devices, request))}};
  Schedule& schedule = plan.schedule;

  const bool fits = gpus == 0 || resident_bytes(problem, schedule.tile.nb, gpus) <= gpu_bytes;
  const bool stays = gpus == 1 && !problem.cluster &&
                     problem.all_of([](const Argument& x) { return !x.on_host() && !x.is_new; });
  // Fixed storage is dealt out by block columns, which does not suit the leaves of a tree.
  plan.resident =
      gpus > 0 && fits && !with_cores && (gpus == 1 || problem.traits.leaf_rows == nullptr);
  const Index to_realign = bytes_to_realign(problem, schedule.tile.nb, gpus);
  plan.realigns =
      to_realign > 0 && resident_bytes(problem, schedule.tile.nb, 1) + to_realign <= gpu_bytes;
  plan.spills = overflows && (!plan.resident || problem.a().is_spilled());
  if (plan.spills && !settings.tile && problem.a().store == nullptr) {
    schedule.tile =
        within_limits(tiles_on_disk(settings, problem, plan, gpu_bytes), problem.a().array.view);
  }
  if (!fits && !stays) {
    plan_out_of_core(settings, problem, gpu_bytes, plan);
    const Index one_task = working_bytes(problem, schedule.tile.nb) / std::ssize(gpu_lanes);
    if (all_on_host(problem) && devices.cpus > 0 && one_task > gpu_bytes) {
      devices.gpus.clear();
      return make_plan(settings, problem, devices, 0, flops);
    }
  } else if (gpus == 0 || with_cores) {
    plan_for_cores(problem, devices, schedule);
  } else {
    plan_for_gpus(problem, devices, schedule);
  }
  if (plan.spills) plan_groups_on_disk(settings, problem, gpu_bytes, plan);
  schedule.right_side_width = right_side_width(settings, problem, plan);
  if (problem.cluster) plan_for_ranks(problem, plan);
  schedule.side_by_side = gpus > 0 ? 3 * gpus : 2 * devices.cpus;
  schedule.lookahead = settings.lookahead.value_or(tuning::lookahead);
  if (devices.has_own_policy && gpus > 0) {
    plan.devices.cores_help = with_cores;
    plan.devices.moves_tasks =
        with_cores || (gpus > 1 && devices.placement == Placement::dynamic &&
                       (!devices.gpus_are_alike() || is_aligned(problem, schedule.tile)));
    if (plan.resident && devices.ring_rate > 0) leave_gpus_out(problem, gpu_bytes, flops, plan);
    plan.devices.relays = plan.devices.gpus.size() > 2 && fits;
  }
  plan.devices.longest_core_task = longest_task_for_a_core(problem, plan, flops);
  return plan;
}

Schedule inline_schedule(const Problem& problem, Device device, bool is_long) {
  if (is_long && problem.traits.has_independent_columns)
    return {problem.traits.tiles(request_for(problem, 1, 0))};
  if (is_long) return {long_inline_tile, wide_gpu_tile, long_inline_tile.mb, 8};
  // Only an algorithm with a workspace needs steps; the rest is one recursion.
  const Index order = problem.order();
  const Index step = device.is_gpu() ? narrow_gpu_tile : narrowest_core_tile;
  const Index nb = problem.traits.workspace_columns != nullptr ? std::min(step, order) : order;
  return {{round_up(order, nb), nb}, std::max<Index>(problem.right_sides(), 1), unbounded, order};
}

// With fewer block columns each, the ranks' shares of the work differ too much. Square tiles must
// be wider than tall ones to make a fast product.
Index block_size_for_ranks(Index order, Index rows, Index columns, Index gpus) {
  const Index unit = gpus > 0 ? narrow_gpu_tile : narrowest_core_tile;
  const Index widest = unit * (rows > 1 ? 8 : 4);
  const Index balanced = order / (std::max(rows, columns) * (gpus > 0 ? 8 * gpus : 16));
  return std::max(std::clamp(balanced / unit * unit, unit, widest),
                  round_up(ceil_div(order, most_dealt_blocks), narrowest_core_tile));
}

}  // namespace basalt::core
