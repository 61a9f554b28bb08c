// nvcc's code announces each file's kernels while the library is being loaded, which is before
// there is a runtime to tell. The announcements wait here.
#include <dlfcn.h>

#include <deque>
#include <vector>

#include "backends/cuda/loader/libraries.hpp"

namespace basalt::core::gpu {
namespace {

struct Kernel {
  const char* on_host;
  char* on_device;
  const char* name;
  int thread_limit;
};

struct Module {
  void* code;
  std::vector<Kernel> kernels;
};

std::deque<Module>& modules() {
  static auto& all = *new std::deque<Module>;
  return all;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

void** __cudaRegisterFatBinary(void* code) {
  return reinterpret_cast<void**>(&modules().emplace_back(Module{code}));
}

// nvcc leaves the rest null.
void __cudaRegisterFunction(void** module, const char* on_host, char* on_device, const char* name,
                            int thread_limit, void* /*thread*/, void* /*block*/,
                            void* /*block_size*/, void* /*grid_size*/, int* /*warp_size*/) {
  reinterpret_cast<Module*>(module)->kernels.push_back({on_host, on_device, name, thread_limit});
}

void __cudaRegisterFatBinaryEnd(void** /*module*/) {}

// The library is never unloaded, and at exit the runtime has gone first.
void __cudaUnregisterFatBinary(void** /*module*/) {}

// Only a launch with <<< >>> calls these, and Basalt has none. The results are failures.
int __cudaPopCallConfiguration() { return 1; }
int __cudaGetKernel() { return 1; }
int __cudaLaunchKernel() { return 1; }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

void register_kernels(void* runtime) {
#define BASALT_FROM_RUNTIME(name) reinterpret_cast<decltype(&(name))>(dlsym(runtime, #name))
  const auto add_function = BASALT_FROM_RUNTIME(__cudaRegisterFunction);
  for (const Module& module : modules()) {
    void** handle = BASALT_FROM_RUNTIME(__cudaRegisterFatBinary)(module.code);
    for (const Kernel& kernel : module.kernels) {
      add_function(handle, kernel.on_host, kernel.on_device, kernel.name, kernel.thread_limit,
                   nullptr, nullptr, nullptr, nullptr, nullptr);
    }
    BASALT_FROM_RUNTIME(__cudaRegisterFatBinaryEnd)(handle);
  }
}

}  // namespace basalt::core::gpu
