#include "drivers/exec/inline_executor.hpp"

#include "drivers/plan/devices.hpp"
#include "drivers/plan/int8.hpp"
#include "drivers/plan/path.hpp"
#include "drivers/plan/plan.hpp"

namespace basalt::core {

InlineExecutor::InlineExecutor(Call& call, const Problem& problem, Device device, bool is_small)
    : Executor(call), worker_{device} {
  const Device gpu = device.is_gpu() ? device : problem.a().array.location.device;
  if (gpu.is_gpu()) {
    gpus_holding(problem);  // Refuses a GPU that Basalt cannot drive.
    gpu_.emplace(gpu);
  }
  start_kernels(problem.precision);
  const bool is_long = takes_long_inline(device, call.flops());
  start_graph(problem.precision, inline_schedule(problem, device, is_long),
              new (notes(sizeof(Info))) Info, worker_);
  arguments_.reserve(problem.arguments.size());
  for (const Argument& argument : problem.arguments) add_argument(argument);

  if (device.is_gpu()) {
    call.choices().gpus = {device};
    int8_ = plan_int8(call, problem, device);
    if (int8_ && !core::allocate(*int8_, device)) int8_.reset();
    if (int8_) worker_.kernels->allow_int8_products(&*int8_);
  }
  if (is_small) note_missing_graph(call);
  if (!is_small && Recording::is_wanted(call)) {
    recording_ = std::make_unique<Recording>(call);
    recording_->start();
  }
  if (is_long) progress_.emplace(call.progress(), call.flops());
  if (progress_ || recording_)
    worker_.after_task = [this](const TaskInfo& task) { after_task(task); };
}

void InlineExecutor::start_kernels(Precision precision) {
  worker_.kernels = kernels_on(worker_.device, precision);
  if (int8_) worker_.kernels->allow_int8_products(&*int8_);
}

void InlineExecutor::add_argument(const Argument& argument) {
  Array array = argument.array;
  if (argument.is_new || argument.is_recomputed()) {
    const ColumnStore store = ColumnStore::on(worker_.device, array.view);
    array = stores_.emplace(arguments_.size(), store).first->second.around_column(0);
  }
  // A mirror that is only read is not written back, which suits scratch space too.
  const Access access = argument.role == Role::in_out ? Access::modify : Access::read;
  arguments_.push_back({{}, {array, worker_.device, access, argument.band, argument.source}});
}

void InlineExecutor::after_task(const TaskInfo& task) {
  if (recording_) {
    worker_.kernels->finish();
    recording_->timeline()->add_finished(task, worker_.device);
  }
  if (!progress_) return;
  progress_->add(task.cost.flops);
  if (!progress_->is_due()) return;
  worker_.kernels.reset();  // A fork waits for these, so the progress function must not keep them.
  progress_->report();
  start_kernels(graph_->precision());
}

Graph& InlineExecutor::graph_in(Precision precision) {
  if (precision != graph_->precision()) {
    worker_.kernels->finish();
    worker_.kernels.reset();  // Two at once could wait for ever for a turn in the BLAS.
    start_kernels(precision);
  }
  return Executor::graph_in(precision);
}

SubMatrix InlineExecutor::make_workspace(const View& shape, Tiling /*tiling*/) {
  const Device device = worker_.device;
  const Index bytes = std::max<Index>(bytes_in(shape), 1);
  const Block memory = device.is_gpu() ? pooled_block(device, bytes) : allocate(bytes, 1, 1).memory;
  const Array array{laid_out_in(memory.get(), shape, shape.source.ld), {{}, device}};
  until_finish_.push_front({memory, {array, device, Access::write}});
  return until_finish_.front().matrix.all();
}

HostArray InlineExecutor::allocate(Index rows, Index cols, Index element_size) {
  const Index bytes = round_up(rows * cols * element_size, 16);
  Block memory;
  if (worker_.device.is_gpu()) {
    memory = pooled_block(worker_.device.pinned_host(), bytes);
  } else if (own_memory_used_ + bytes > std::ssize(own_memory_)) {
    memory = pageable_block(bytes);
  } else {
    memory = {Block(), own_memory_.data() + own_memory_used_};
    own_memory_used_ += bytes;
  }
  return {memory, packed(memory.get(), rows, cols, element_size)};
}

SubMatrix InlineExecutor::attach(const HostArray& array, Tiling /*tiling*/, Access access,
                                 Until until) {
  auto& attached = until == Until::finish ? until_finish_ : until_synchronize_;
  attached.push_front({array.memory, {{array.view, {Memory::pinned}}, worker_.device, access}});
  return attached.front().matrix.all();
}

void* InlineExecutor::notes(Index bytes) {
  const Block memory = allocate(bytes, 1, 1).memory;
  if (memory.use_count() > 0) notes_.push_back(memory);
  return memory.get();
}

void InlineExecutor::synchronize() {
  worker_.kernels->finish();
  for (const Mirrored& attached : until_synchronize_) attached.mirror.write_back();
  until_synchronize_.clear();
}

void InlineExecutor::write_back() {
  synchronize();
  for (const Mirrored& attached : until_finish_) attached.mirror.write_back();
  try {
    for (const Mirrored& argument : arguments_) argument.mirror.write_back();
  } catch (...) {
    ++call_.stats().tasks;  // A failed call with no task promises untouched host arrays.
    throw;
  }
  worker_.kernels.reset();  // A fork waits for these, so the progress function must not keep them.
  if (recording_) recording_->finish();
}

}  // namespace basalt::core
