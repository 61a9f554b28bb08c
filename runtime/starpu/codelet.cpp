#include "runtime/starpu/codelet.hpp"

#include <starpu.h>

#include <cstdlib>

namespace basalt::core {
namespace {

static_assert(STARPU_NMAXWORKERS <= 8 * sizeof(Assignment::mask));
static_assert(STARPU_NMAXWORKERS >= most_cpus + most_gpus * gpu_lanes.size());

double microseconds(starpu_task* task, starpu_perfmodel_arch* arch, unsigned /*version*/) {
  const auto& device = arch->devices[0];
  return 1e6 *
         static_cast<Task*>(task->cl_arg)
             ->seconds_on(device.type == STARPU_CPU_WORKER ? host : running_gpu(device.devid));
}

void run(void** buffers, void* task) {
  const int worker = starpu_worker_get_id();
  const Device device = device_of_worker(worker);
  static_cast<Task*>(task)->run(device,
                                device.is_gpu() ? starpu_worker_get_subworkerid(worker) : worker,
                                reinterpret_cast<const Replica* const*>(buffers));
  note_work();
}

starpu_codelet& the_codelet() {
  static starpu_perfmodel model{
      .type = STARPU_PER_ARCH, .arch_cost_function = microseconds, .symbol = "basalt"};
  static starpu_codelet codelet{.cpu_funcs = {run},
                                .cuda_funcs = {run},
                                .cuda_flags = {STARPU_CUDA_ASYNC},
                                .opencl_funcs = {run},
                                .nbuffers = STARPU_VARIABLE_NBUFFERS,
                                .model = &model,
                                .name = "basalt"};
  return codelet;
}

void list_tiles(starpu_task& task, const std::vector<TileUse>& tiles) {
  task.nbuffers = static_cast<int>(tiles.size());
  if (task.nbuffers > STARPU_NMAXBUFS) {
    // StarPU frees these.
    task.dyn_handles = static_cast<Handle*>(
        std::calloc(tiles.size(), sizeof(Handle)));  // NOLINT(bugprone-sizeof-expression)
    task.dyn_modes = static_cast<starpu_data_access_mode*>(
        std::calloc(tiles.size(), sizeof(starpu_data_access_mode)));
    if (task.dyn_handles == nullptr || task.dyn_modes == nullptr) throw std::bad_alloc();
  }
  for (int i = 0; i < task.nbuffers; ++i) {
    const Access access = tiles[i].access;
    (task.dyn_handles != nullptr ? task.dyn_handles : task.handles)[i] = tiles[i].tile;
    (task.dyn_modes != nullptr ? task.dyn_modes : task.modes)[i] =
        access == Access::read ? STARPU_R : (access == Access::write ? STARPU_W : STARPU_RW);
  }
}

void destroy(starpu_task* unused) {
  unused->destroy = 0;
  starpu_task_destroy(unused);
}

}  // namespace

void submit_task(const char* name, Task& task, const std::vector<TileUse>& tiles) {
  std::unique_ptr<starpu_task, void (*)(starpu_task*)> made(starpu_task_create(), destroy);
  Assignment& assignment = task.assignment;
  task.submitted = made.get();
  made->cl = &the_codelet();
  made->cl_arg = made->callback_arg = &task;
  made->callback_func = [](void* ended) { static_cast<Task*>(ended)->complete(); };
  made->name = name;
  made->priority = assignment.priority;
  made->where = static_cast<std::int32_t>((assignment.on_cores ? STARPU_CPU : 0) |
                                          (assignment.on_gpus ? STARPU_CUDA | STARPU_OPENCL : 0));
  if (assignment.worker >= 0) {
    made->execute_on_a_specific_worker = 1;
    made->workerid = assignment.worker;
  } else {
    made->workerids = assignment.mask.data();
    made->workerids_len = assignment.mask.size();
  }
  list_tiles(*made, tiles);

  // StarPU completes the codelet and its model on first use, without a lock.
  struct Submitting : Mutex {};
  const Lock lock(immortal<Submitting>());
  if (starpu_task_submit(made.get()) != 0)
    throw Error(BASALT_ERROR_INTERNAL, std::string("no worker can run ") + name);
  std::ignore = made.release();
}

}  // namespace basalt::core
