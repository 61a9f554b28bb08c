// Keeps each GPU's threads and staging buffers on the NUMA node that the GPU is attached to.
#pragma once

#include <functional>
#include <vector>

namespace basalt::core {

constexpr int any_node = -1;

// Binds the running StarPU's GPU workers, within the calling thread's mask. A GPU is left alone if
// all memory is equally near it, or if too few allowed cores are. No call may be running.
void settle_near_gpus(const std::vector<int>& gpus, int threads_each);

// The NUMA node that a GPU's workers are bound to, or any_node.
int node_near(int gpu);

// Runs the job on a thread beside the GPU's workers, so that the pages it takes lie there.
void run_near(int gpu, const std::function<void()>& job);

}  // namespace basalt::core
