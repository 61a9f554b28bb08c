// StarPU's memory node for the disk. Basalt gives it its own operations, since StarPU's name their
// files, serve one folder for the whole process, and abort when the disk is full.
#pragma once

#include "runtime/starpu/tile.hpp"

namespace basalt::core {

// Returns its number. StarPU must be running.
int add_disk_node();

bool is_disk(unsigned memory_node);

// Starts a copy between a tile's replicas on the disk and on the host, as StarPU's copy methods do.
int copy_with_disk(Replica& from, unsigned from_node, Replica& to, unsigned to_node, void* channel);

}  // namespace basalt::core
