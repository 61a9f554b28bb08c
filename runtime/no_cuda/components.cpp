#include "runtime/components.hpp"

namespace basalt::core {

Versions accelerator_versions() { return {}; }
bool are_peers(int /*gpu*/, int /*other*/) { return false; }

}  // namespace basalt::core
