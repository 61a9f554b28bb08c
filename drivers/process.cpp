// Control of the process's runtime.
#include "codelets/kernels/kernels.hpp"
#include "drivers/devices.hpp"
#include "drivers/routines.hpp"
#include "runtime/starpu_settings.hpp"

namespace basalt::core {
namespace {

void refuse_inside_progress() {
  if (is_inside_progress())
    throw Error(BASALT_ERROR_SETTING, "this cannot be called from a progress function");
}

}  // namespace

void query(Call& call) {
  read_starpu_variables();
  choose_devices(call.settings(), {}, call.choices());
}

void initialize(Call& call, const Options* options) {
  refuse_inside_progress();
  if (!is_forked_child()) {
    choose_devices(call.settings(), {}, call.choices());
    start_devices(call.settings(), {}, Precision::d, call.choices());
    const Lease started(crew_for(call.choices(), {}));
  }
  if (options != nullptr) add_process_settings(options->settings);
}

void finalize() {
  refuse_inside_progress();
  stop_engine();
  release_memory();
  forget_process_settings();
  forget_host();
}

void release_memory() {
  if (is_forked_child()) return;
  pool::release_all();
  release_gpu_kernels();
}

}  // namespace basalt::core
