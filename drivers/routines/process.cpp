// Control of the process's runtime.
#include "drivers/plan/devices.hpp"
#include "drivers/routines/routines.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/platform/thread_limit.hpp"
#include "runtime/starpu/variables.hpp"

namespace basalt::core {
namespace {

void refuse_inside_callback() {
  if (is_inside_callback())
    throw Error(BASALT_ERROR_SETTING,
                "this cannot be called from a progress function or a matrix's function");
}

}  // namespace

void query(Call& call) {
  read_starpu_variables();
  if (is_forked_child()) return call.choices().warn("after fork, calls run on the calling thread");
  choose_devices(call.settings(), {}, call.choices());
}

void initialize(Call& call, const Options* options) {
  refuse_inside_callback();
  const ForkHazard hazard;
  if (!is_forked_child()) {
    start_devices(call.settings(), {}, Precision::d, call.choices());
    const WorkerLease started(workers_for(call.choices(), {}));
  }
  if (options != nullptr) add_process_settings(options->settings);
}

void finalize() {
  refuse_inside_callback();
  const ForkHazard hazard;
  stop_workers();
  release_memory();
  forget_process_settings();
  forget_host();
  set_thread_limit(0);
}

void release_memory() {
  if (is_forked_child()) return;
  const ForkHazard hazard;
  pool::release_all();
  try {
    for (const BackendKind kind : gpu_backends) {
      if (Backend* backend = backend_of(kind)) backend->release_caches();
    }
  } catch (const Error&) {
    // A GPU that cannot be made current has lost all it had.
  }
}

}  // namespace basalt::core
