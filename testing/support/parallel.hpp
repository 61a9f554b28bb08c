// Loops on all the cores that the process may use.
#pragma once

#include <functional>

#include "testing/support/scalar.hpp"

namespace basalt::support {

int core_count();

// How many threads are worth starting to touch this many entries. 1 inside parallel_for.
int threads_for(Index entries);

// Calls body(item, thread) for each item in [0, count), and rethrows what a call throws.
void parallel_for(Index count, int threads, const std::function<void(Index, int)>& body);

}  // namespace basalt::support
