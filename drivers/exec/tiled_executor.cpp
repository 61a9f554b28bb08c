#include "drivers/exec/tiled_executor.hpp"

#include "drivers/plan/devices.hpp"
#include "drivers/plan/path.hpp"
#include "drivers/plan/spilling.hpp"
#include "runtime/platform/headroom.hpp"

namespace basalt::core {
namespace {

DeviceSet devices_for(Call& call, const Problem& problem) {
  Settings settings = call.settings();
  if (problem.stays_put) {
    settings.use(gpus_holding(problem));
    if (settings.num_cpus == 0) settings.num_cpus.reset();
  }
  return start_devices(settings, gpus_holding(problem), problem.precision, call.choices());
}

double flops_of_this_rank(const Call& call, const Problem& problem) {
  return call.flops() / (problem.cluster
                             ? static_cast<double>(problem.cluster->rows * problem.cluster->columns)
                             : 1);
}

WorkerConfig workers_for(Call& call, const Problem& problem) {
  WorkerConfig config = workers_for(call.choices(), gpus_holding(problem));
  config.has_disk = overflows_host(call.settings(), problem);
  return config;
}

Tiling tiling_of(const Argument& argument, const Schedule& schedule) {
  return {schedule.tile.mb, argument.is_right_side ? schedule.right_side_width : schedule.tile.nb};
}

// StarPU's records of the tiles and of the tasks in flight, and a new heap for malloc.
Index bookkeeping_bytes(const Problem& problem, const Plan& plan) {
  const Index tiles = problem.sum_of([&](const Argument& x) {
    const auto [mb, nb] = tiling_of(x, plan.schedule);
    return ceil_div(problem.own_shape(x).rows, mb) * ceil_div(problem.own_shape(x).cols, nb);
  });
  return (tiles << 14) + (plan.window << 12) + 128 * tuning::mebibyte;
}

}  // namespace

TiledExecutor::TiledExecutor(Call& call, const Problem& problem)
    : Executor(call),
      recording_(call),
      cluster_(problem.cluster),
      offered_(devices_for(call, problem)),
      current_(offered_.gpus.empty() ? host : offered_.gpus[0]),
      lease_(workers_for(call, problem)),
      int8_(plan_int8(call, problem, offered_.gpus)),
      budget_(offered_.gpus, bytes_for_tiles(problem) + int8_bytes_per_gpu(int8_),
              call.settings().gpu_memory.value_or(unbounded)),
      plan_(plan_for(problem)),
      context_{lease_.workers(), budget_, call.stats(),
               Status(plan_.devices.gpus.empty() ? nullptr : &lease_),
               plan_.devices.gpus.empty() ? host : plan_.devices.gpus[0].pinned_host()},
      progress_(call.progress(), flops_of_this_rank(call, problem)),
      tasks_(context_, plan_.devices, plan_.window, flops_of_this_rank(call, problem), progress_,
             recording_.start()) {
  start_graph(problem.precision, plan_.schedule, new (notes(sizeof(Info))) Info, tasks_, int8_);
  std::vector<View> to_pin;
  for (const Argument& x : problem.arguments) {
    const View& view = x.array.view;
    const Tiling tiling = tiling_of(x, plan_.schedule);
    matrices_.emplace_back(tasks_, view, distribute(view, tiling),
                           x.is_empty() ? Storage{} : storage_for(problem, x, to_pin), x.band);
  }
  if (context_.pinned != host) pins_.emplace(context_.pinned, to_pin);
}

Index TiledExecutor::bytes_for_tiles(const Problem& problem) const {
  return gpu_bytes_wanted(call_.settings(), problem, std::ssize(offered_.gpus),
                          int8_depth(int8_, problem, offered_.gpus));
}

Plan TiledExecutor::plan_for(const Problem& problem) {
  if (!int8_.empty() && !core::allocate(int8_, budget_, bytes_for_tiles(problem))) int8_.clear();
  rate_with_int8(offered_, int8_, problem);
  offered_.int8_depth = int8_depth(int8_, problem, offered_.gpus);
  offered_.has_own_policy = lease_.workers().config.has_own_policy();
  if (offered_.gpus.size() > 1 || (!offered_.gpus.empty() && offered_.cores_are_worth_using())) {
    offered_.links = rate_links(offered_.gpus);
    // Fixed places must not depend on a measurement.
    if (call_.settings().placement != Placement::owner)
      order_as_ring(offered_.gpus, offered_.links);
    present_links(lease_.workers(), offered_.gpus, offered_.links);
    if (may_leave_gpus_out(call_.settings(), problem, offered_))
      offered_.ring_rate = rate_ring(lease_.workers(), offered_.gpus);
  }
  const Index gpu_bytes = budget_.least_unspent(offered_.gpus);
  Plan plan =
      make_plan(call_.settings(), problem, offered_, gpu_bytes, flops_of_this_rank(call_, problem));
  Choices& choices = call_.choices();
  if (plan.devices.gpus.empty() && !offered_.gpus.empty()) {
    choices.warn("ran on the cores: " + std::to_string(gpu_bytes) +
                 " bytes of GPU memory are too few for one task");
  }
  require_address_space(bookkeeping_bytes(problem, plan), "the task graph");
  const auto [mb, nb] = plan.schedule.tile;
  std::erase_if(choices.gpus, [&](Device gpu) { return !contains(plan.devices.gpus, gpu); });
  choices.placement = plan.devices.placement;
  choices.tile = {problem.traits.has_independent_columns ? nb : mb, nb};
  choices.lookahead = plan.schedule.lookahead;
  choices.small = small_limit(call_.settings(), problem.a().array.on_gpu());
  choices.memory_nodes = lease_.workers().memory_nodes;
  return plan;
}

Distribution TiledExecutor::distribute(const View& shape, Tiling tiling) const {
  if (shape.transposed) std::swap(tiling.mb, tiling.nb);
  return cluster_.value_or(Cluster{1, 1}).deal(shape.stored(), tiling);
}

// For a matrix of Basalt's own that the GPUs do not hold.
ColumnStore TiledExecutor::store_off_gpus(const Argument& argument, std::vector<View>& to_pin) {
  const Settings& settings = call_.settings();
  const View& shape = argument.array.view;
  if (plan_.spills)
    return ColumnStore::on_disk(*settings.scratch, shape, plan_.schedule.tile, argument.band);
  require_host_memory(settings, bytes_in(shape));
  ColumnStore store = ColumnStore::on(host, shape);
  to_pin.push_back(store.around_column(0).view);
  return store;
}

// runtime/data/storage.hpp has a table of these cases.
Storage TiledExecutor::storage_for(const Problem& problem, const Argument& argument,
                                   std::vector<View>& to_pin) {
  const Array& array = argument.array;
  const Devices& gpus = plan_.devices.gpus;
  Storage storage{
      .source = argument.source, .is_kept = argument.role == Role::in_out, .local = argument.dealt};
  if (argument.is_recomputed()) {
    // Each GPU has one in use, and one on its way.
    storage.columns_at_once = 2 * std::max<Index>(std::ssize(gpus), 2);
    return storage;
  }
  if (argument.store != nullptr) {
    storage.store = *argument.store;
  } else if (plan_.resident && (argument.on_host() || argument.is_new ||
                                (plan_.realigns && is_misaligned(argument)))) {
    storage.store = ColumnStore::on(gpus, problem.own_shape(argument),
                                    tiling_of(argument, plan_.schedule).nb, budget_);
  }
  if (argument.is_new) {
    if (!storage.store) storage.store = store_off_gpus(argument, to_pin);
    stores_.emplace(matrices_.size(), *storage.store);
  }
  if (const ScratchFile* file = storage.store ? storage.store->file() : nullptr)
    context_.spill.emplace(spill_bytes(call_.settings()), file->tile_bytes(), context_.pinned);
  if (argument.is_new || argument.store != nullptr) return storage;

  if (storage.store && is_staged(argument)) {
    const Source whole{array, argument.band};
    if (!storage.source) storage.source = whole;
    if (std::exchange(storage.is_kept, false)) storage.sink = whole;
  } else {
    storage.array = array;
    const View& own = argument.dealt != nullptr ? argument.dealt->own.view : array.view;
    if (array.is_pageable() && !own.empty()) to_pin.push_back(own);
  }
  return storage;
}

SubMatrix TiledExecutor::make_workspace(const View& shape, Tiling tiling) {
  return matrices_.emplace_back(tasks_, shape, distribute(shape, tiling), Storage{}).all();
}

HostArray TiledExecutor::allocate(Index rows, Index cols, Index element_size) {
  const Index bytes = rows * cols * element_size;
  const Block memory =
      context_.pinned != host ? pooled_block(context_.pinned, bytes) : pageable_block(bytes);
  return {memory, packed(memory.get(), rows, cols, element_size)};
}

SubMatrix TiledExecutor::attach(const HostArray& array, Tiling tiling, Access access, Until until) {
  const View& view = array.view;
  // Every rank has its own copy of an array that is only read.
  const Distribution tiles = access == Access::read
                                 ? Distribution{{view.rows, tiling.mb}, {view.cols, tiling.nb}}
                                 : distribute(view, tiling);
  auto& attached = until == Until::finish ? until_finish_ : until_synchronize_;
  const Storage storage{.array = Array{view}, .is_kept = access != Access::read};
  attached.push_back({array, std::make_unique<TiledMatrix>(tasks_, view, tiles, storage)});
  return attached.back().matrix->all();
}

void TiledExecutor::wait() {
  tasks_.wait_for_all();
  context_.status.throw_if_failed();
}

void TiledExecutor::detach(std::vector<Attached>& attached) {
  for (const Attached& each : attached) graph_->finished_with(each.matrix->all());
  wait();
  for (const Attached& each : attached) {
    if (router_) router_->forget(*each.matrix);
    each.matrix->close();
  }
  wait();  // Throws if a copy failed.
}

void TiledExecutor::synchronize() {
  detach(until_synchronize_);
  until_synchronize_.clear();
}

void TiledExecutor::write_back() {
  for (TiledMatrix& matrix : matrices_) graph_->finished_with(matrix.all());
  detach(until_finish_);
  for (TiledMatrix& matrix : matrices_) matrix.close();
  wait();
  if (const Index count = call_.stats().tasks_too_large; count > 0) {
    call_.choices().warn(std::to_string(count) +
                         " tasks ran on the cores: their tiles do not fit the GPU memory");
  }
  if (const Index bytes = context_.spill ? context_.spill->overdraft() : 0; bytes > 0) {
    call_.choices().warn("the tasks needed " + std::to_string(bytes) +
                         " bytes more than host_memory allows");
  }
  recording_.finish();
}

}  // namespace basalt::core
