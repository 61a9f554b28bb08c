#include "backends/cuda/loader/libraries.hpp"

#include <cublas_v2.h>
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <string>
#include <string_view>

#include "backends/cuda/driver.hpp"
#include "runtime/platform/exit.hpp"
#include "runtime/platform/headroom.hpp"

namespace basalt::core::gpu {
namespace {

struct Libraries {
  std::array<void*, 3> handles{};
  std::string failure;
};

// All at once, so that none adds an exit handler that would run before Basalt's.
Libraries open_libraries() {
  // cuBLAS alone would take 200 MB of memory, for nothing.
  if (driver().pointer_attributes == nullptr)
    return {{}, "NVIDIA's driver, libcuda.so.1, was not found"};
  // With less, cuBLAS may crash as it loads, and CUDA as it starts.
  if (!can_reserve(Index{2} << 30))
    return {{}, "ulimit -v leaves less than 2 GiB of address space"};
  const GpuStart start;
  const std::string cublas_version = std::to_string(CUBLAS_VER_MAJOR);
  const std::array names{"libcudart.so." + std::to_string(CUDART_VERSION / 1000),
                         "libcublasLt.so." + cublas_version, "libcublas.so." + cublas_version};
  Libraries libraries;
  for (std::size_t i = 0; i < names.size(); ++i) {
    libraries.handles[i] = dlopen(names[i].c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (libraries.handles[i] != nullptr) continue;
    const char* cause = dlerror();
    return {{}, (cause != nullptr ? cause : names[i]) + "; install it, or set LD_LIBRARY_PATH"};
  }
  register_kernels(libraries.handles[0]);
  return libraries;
}

std::atomic<const Libraries*> known = nullptr;

const Libraries& libraries() {
  if (known == nullptr) {
    // This comes first, or a child could inherit the lock on the next line's variable.
    const ForkDelay loading;
    static const Libraries* const opened = new Libraries(open_libraries());
    known = opened;
  }
  return *known;
}

const char* file_of(void* function) {
  Dl_info found{};
  return dladdr(function, &found) != 0 ? found.dli_fname : "";
}

// Then it may be of another major version than Basalt's.
bool is_nvidias(void* function) {
  const std::string_view path = file_of(function);
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.starts_with("libcudart") || name.starts_with("libcublas");
}

}  // namespace

void* cuda_function(const char* name) noexcept {
  try {
    for (void* library : libraries().handles) {
      void* own = library != nullptr ? dlsym(library, name) : nullptr;
      if (own == nullptr) continue;
      // A preloaded wrapper comes first, as it would if the libraries were linked.
      void* first = dlsym(RTLD_DEFAULT, name);
      if (first == nullptr || is_nvidias(first)) return own;
      dlopen(file_of(own), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);  // for its RTLD_NEXT
      return first;
    }
  } catch (const std::exception&) {  // Memory is short, or the process is ending.
  }
  return nullptr;
}

const char* cuda_library_failure() noexcept {
  const Libraries* opened = known;
  if (opened == nullptr) return "CUDA's libraries could not be opened";
  return opened->failure.empty()
             ? "CUDA's libraries are older than those that Basalt was built with"
             : opened->failure.c_str();
}

}  // namespace basalt::core::gpu
