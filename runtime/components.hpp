// What the runtime is made of. runtime/cuda/ and runtime/no_cuda/ hold the GPU's part.
#pragma once

#include <map>
#include <string>

namespace basalt::core {

// By basalt_component_version's names.
using Versions = std::map<std::string, std::string, std::less<>>;

Versions runtime_versions();
Versions accelerator_versions();

// Whether each of two GPUs can reach the other's memory.
bool are_peers(int gpu, int other);

}  // namespace basalt::core
