#include "drivers/exec/executor.hpp"

#include "drivers/exec/inline_executor.hpp"
#include "drivers/exec/tiled_executor.hpp"
#include "drivers/plan/devices.hpp"
#include "drivers/plan/path.hpp"
#include "drivers/plan/spilling.hpp"
#include "runtime/platform/exit.hpp"

namespace basalt::core {
namespace {

// Null if the problem is better off where it lies.
std::unique_ptr<Executor> across_the_bus(Call& call, const Problem& problem, bool small) {
  if (!is_worth_a_trip(call.settings(), problem) || is_forked_child() || is_inside_callback())
    return nullptr;
  Choices open;
  if (problem.a().on_host()) {
    choose_devices(call.settings(), {}, open);
    // An OpenCL device may be slower than a core, and only a graph finds that out.
    if (open.gpus.empty() || open.gpus[0].kind != BackendKind::cuda) return nullptr;
  }
  try {
    return std::make_unique<InlineExecutor>(call, problem, open.gpus.empty() ? host : open.gpus[0],
                                            small);
  } catch (const Error&) {
    return nullptr;  // The arrays are untouched, and the usual path can do without this GPU.
  }
}

void require_cuda_gpu(const Settings& settings) {
  Choices open;
  choose_devices(settings, {}, open);
  if (open.gpus.empty() || open.gpus[0].kind != BackendKind::cuda) {
    throw Error(BASALT_ERROR_DEVICE,
                "the matrix's function fills device memory, but the call has no CUDA GPU");
  }
}

}  // namespace

std::unique_ptr<Executor> make_executor(Call& call, const Problem& problem) {
  if (call.executor_factory != nullptr) return call.executor_factory->make(problem);
  const bool small =
      is_small(call.settings(), problem, call.flops()) && !overflows_host(call.settings(), problem);
  const bool has_workers =
      small || !(is_forked_child() || is_inside_callback() || gpus_are_closing());
  if (!has_workers) {
    if (problem.any_of(std::mem_fn(&Argument::is_spilled))) {
      throw Error(BASALT_ERROR_FILE,
                  "factors on disk cannot be used after fork, during exit, or from a function that "
                  "Basalt has called");
    }
    if (!gpus_holding(problem).empty() ||
        problem.any_of(std::mem_fn(&Argument::has_gpu_function))) {
      throw Error(BASALT_ERROR_DEVICE,
                  "GPU data cannot be used after fork, during exit, or from a function that "
                  "Basalt has called");
    }
    call.choices().warn(
        "ran on the calling thread, since the workers are out of reach after fork, during exit "
        "and from a function that Basalt has called");
  }
  if (problem.any_of(std::mem_fn(&Argument::has_gpu_function))) require_cuda_gpu(call.settings());
  for (const Argument& argument : problem.arguments) {
    call.await_input(argument.array.location);
    if (argument.source) call.await_input(argument.source->array.location);
  }
  if (auto executor = across_the_bus(call, problem, small)) return executor;
  if (!small && has_workers) return std::make_unique<TiledExecutor>(call, problem);
  return std::make_unique<InlineExecutor>(call, problem, problem.a().array.location.device, small);
}

}  // namespace basalt::core
