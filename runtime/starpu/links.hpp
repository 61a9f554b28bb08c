// The links between the memories of the host and the GPUs.
#pragma once

#include <map>

#include "runtime/starpu/workers.hpp"

namespace basalt::core {

// False if copies between two GPUs must pass through the host.
bool is_direct_link(Device from, Device to);

// For StarPU, which has just started.
void declare_links_private();

// In bytes/s, by source and destination.
using LinkRates = std::map<std::pair<Device, Device>, double>;

// The links among the host and these GPUs, each timed once in a process.
LinkRates rate_links(const Devices& gpus);
// What the links of a ring of CUDA's GPUs carry together, in bytes/s, since they may share a bus.
double rate_ring(const Workers& workers, const Devices& ring);

// Puts all but the first GPU into the order of a ring along the fastest links.
void order_as_ring(Devices& gpus, const LinkRates& rates);
// Among like links, StarPU then copies a tile from its nearest holder on the ring.
void present_links(const Workers& workers, const Devices& ring, const LinkRates& rates);

// Times a large copy, in bytes/s, and throws if it arrives changed. The host's end is pinned.
double measure_link(Device from, Device to);

}  // namespace basalt::core
