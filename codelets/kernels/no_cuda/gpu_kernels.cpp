#include "codelets/kernels/kernels.hpp"
#include "runtime/error.hpp"

namespace basalt::core {

std::unique_ptr<Kernels> gpu_kernels(Precision /*precision*/, int /*gpu*/,
                                     const Worker* /*worker*/) {
  throw Error(BASALT_ERROR_DEVICE, "Basalt was built without CUDA");
}

void release_gpu_kernels() {}

}  // namespace basalt::core
