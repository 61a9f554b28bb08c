// Where codelets put their tasks: to StarPU or, for the inline executor, straight onto one device.
#pragma once

#include <array>
#include <utility>

#include "codelets/graph/schedule.hpp"
#include "codelets/kernels/kernels.hpp"
#include "runtime/data/operands.hpp"
#include "runtime/data/router.hpp"

namespace basalt::core {

// A GPU must be current. Without a worker, its kernels take a stream of their own.
inline std::unique_ptr<Kernels> kernels_on(Device device, Precision precision,
                                           const Worker* worker = nullptr) {
  return device.is_gpu() ? device.backend().kernels(device, precision, worker)
                         : cpu_kernels(precision);
}

// By GPU, and by the worker's place in gpu_lanes.
using Int8Workspaces = std::map<std::pair<Device, int>, Int8Workspace>;

// The calling thread, as it runs each task at once.
struct InlineWorker {
  Device device;
  std::unique_ptr<Kernels> kernels;
  std::function<void(const TaskInfo&)> after_task;  // may replace the kernels, or throw
};

class Graph {
 public:
  Graph(Precision precision, const Schedule& schedule, Info* info, TaskQueue& tasks,
        const Int8Workspaces& int8)
      : precision_(precision), schedule_(schedule), info_(info), tasks_(&tasks), int8_(&int8) {}
  Graph(Precision precision, const Schedule& schedule, Info* info, InlineWorker& worker)
      : precision_(precision), schedule_(schedule), info_(info), inline_(&worker) {}

  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] Info* info() const { return info_; }
  [[nodiscard]] bool is_inline() const { return inline_ != nullptr; }
  // With a router, another rank may have one.
  [[nodiscard]] bool uses_gpus() const {
    if (is_inline()) return inline_->device.is_gpu();
    return !tasks_->devices().gpus.empty() || router_ != nullptr;
  }

  // Costs, from a textbook count of operations and from a count of entries moved.
  [[nodiscard]] double flops(Index m, Index n, Index k, double factor) const {
    return factor * flop_weight(precision_) * static_cast<double>(m) * static_cast<double>(n) *
           static_cast<double>(k);
  }
  [[nodiscard]] double bytes(Index m, Index n) const {
    return static_cast<double>(m) * static_cast<double>(n * size_of(precision_));
  }

  // The task calls body(kernels, a TileView for each operand).
  template <class Body, class... Operands>
  void submit(TaskInfo task, Body body, const Operands&... operands) {
    submit(task, body, std::array<Operand, sizeof...(Operands)>{operands...},
           std::index_sequence_for<Operands...>{});
  }

  // Says that the window has its final value, so that it can start for home.
  void finished_with(const SubMatrix& a) const {
    if (is_inline() || a.empty()) return;
    if (router_ != nullptr) router_->send_home(a);
    TiledMatrix::of(a).write_back(a);
  }

  // Waits for this process's tasks that write the window; info() then has what they found.
  void wait_for(const SubMatrix& a) const {
    is_inline() ? inline_->kernels->finish() : TiledMatrix::of(a).wait_for(a);
  }

  // A matrix whose entries nobody keeps, until the executor finishes. Each tile starts undefined.
  [[nodiscard]] SubMatrix workspace(Index rows, Index cols, Tiling tiling, bool transposed) const {
    const View stored =
        packed(nullptr, transposed ? cols : rows, transposed ? rows : cols, size_of(precision_));
    return make_workspace_(transposed ? stored.transpose() : stored, tiling);
  }
  void take_workspace_from(std::function<SubMatrix(const View&, Tiling)> make) {
    make_workspace_ = std::move(make);
  }

  // For a graph that spans MPI ranks.
  void route_through(Router& router) { router_ = &router; }

  // Tasks from here on yield to the earlier ones.
  void next_phase(Owners owners = Owners::block_columns) {
    phase_offset_ -= Index{1} << 25;
    owners_ = owners;
  }

  // The rest give the same graph, with other tasks.
  [[nodiscard]] Graph with_precision(Precision precision) const {
    Graph other = *this;
    other.precision_ = precision;
    other.phase_offset_ = 0;
    other.owners_ = Owners::block_columns;
    return other;
  }
  // For the factorization of a scaled single-precision matrix: large products on the tensor cores.
  [[nodiscard]] Graph with_split_products() const {
    Graph fast = *this;
    fast.splits_products_ = true;
    fast.schedule_.columns_per_task = std::max(schedule_.columns_per_task, schedule_.split_width);
    return fast;
  }
  // For a part of the matrix that one device should keep to itself. Later parts yield to it.
  [[nodiscard]] Graph with_owner(Index owner) {
    next_phase();
    Graph part = *this;
    part.only_owner_ = owner;
    return part;
  }
  [[nodiscard]] Graph with_taller_tasks(Index times) const {
    Graph tall = *this;
    tall.schedule_.rows_per_task *= times;
    return tall;
  }
  // For an update in this lane. Only the urgent ones need to be spread over many cores.
  [[nodiscard]] Graph for_update(Lane lane) const {
    return with_taller_tasks(lane == Lane::bulk ? schedule_.bulk_height : 1);
  }

 private:
  template <class Body, std::size_t count, std::size_t... i>
  void submit(TaskInfo task, Body& body, const std::array<Operand, count>& operands,
              std::index_sequence<i...> /*all*/) {
    if (is_inline()) {
      [[maybe_unused]] const std::array<Grid, count> grids{
          Grid{&operands[i].matrix.source->view.source}...};
      body(*inline_->kernels, operands[i].matrix.on(&grids[i])...);
      if (inline_->after_task) inline_->after_task(task);
      return;
    }
    task.hint.priority += phase_offset_;
    task.hint.owners = only_owner_ ? Owners::tile_rows : owners_;
    task.hint.owner = only_owner_.value_or(task.hint.owner);
    if (router_ != nullptr && !router_->route(task.hint, operands)) return;
    tasks_->attempt([&] {
      // A task that may move must make the same calls, and so give the same bits, on each GPU.
      [[maybe_unused]] const bool joins =
          !tasks_->devices().moves_tasks || task.hint.lane == Lane::urgent;
      std::vector<TileUse> tiles;
      std::array<BoundOperand, count> bound{BoundOperand(operands[i], tiles, joins)...};
      tasks_->submit(
          task, tiles,
          [body, bound = std::move(bound), precision = precision_, splits = splits_products_,
           int8 = int8_](const Worker& worker,
                         [[maybe_unused]] const Replica* const* replicas) mutable {
            const auto kernels = kernels_on(worker.device, precision, &worker);
            if (splits) kernels->allow_split_products();
            if (const auto own = int8->find({worker.device, worker.slot}); own != int8->end())
              kernels->allow_int8_products(&own->second);
            body(*kernels, bound[i].resolve(replicas)...);
            kernels->finish();
          });
    });
  }

  Precision precision_;
  Schedule schedule_;
  Info* info_;
  TaskQueue* tasks_ = nullptr;
  const Int8Workspaces* int8_ = nullptr;
  Router* router_ = nullptr;
  InlineWorker* inline_ = nullptr;
  bool splits_products_ = false;
  Index phase_offset_ = 0;
  Owners owners_ = Owners::block_columns;
  std::optional<Index> only_owner_;
  std::function<SubMatrix(const View&, Tiling)> make_workspace_;
};

}  // namespace basalt::core
