// Streams for copies that the calling thread waits for. CUDA's own per-thread stream will not do:
// the driver destroys it at exit, and crashes if that is in a forked child.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

namespace basalt::core::gpu {

// Of the current GPU. It is kept for the next borrower.
std::shared_ptr<CUstream_st> borrow_copy_stream();

void release_copy_streams();

}  // namespace basalt::core::gpu
