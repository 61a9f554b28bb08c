// The CUDA runtime and cuBLAS are opened when first called, so one binary also runs without them.
#pragma once

namespace basalt::core::gpu {

// Null if the libraries cannot be opened, or lack the function.
void* cuda_function(const char* name) noexcept;

// Why a function was not found.
const char* cuda_library_failure() noexcept;

// Tells the runtime, which `runtime` is the handle of, about Basalt's kernels.
void register_kernels(void* runtime);

}  // namespace basalt::core::gpu
