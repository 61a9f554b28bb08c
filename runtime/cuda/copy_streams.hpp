// Streams for Basalt's own copies. CUDA's per-thread stream will not do: the driver destroys it at
// exit, and crashes if that is in a forked child.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

namespace basalt::core::gpu {

enum class Copier {
  caller,  // its copies follow the host's work on the default stream
  task,    // they go ahead of queued products
};

// Of the current GPU. It is kept for the next borrower.
std::shared_ptr<CUstream_st> borrow_copy_stream(Copier copier);

void release_copy_streams();

}  // namespace basalt::core::gpu
