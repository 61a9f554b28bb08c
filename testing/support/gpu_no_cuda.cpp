#include <stdexcept>

#include "testing/support/gpu.hpp"

namespace basalt::support {
namespace {

[[noreturn]] void refuse() { throw std::runtime_error("this build has no CUDA"); }

}  // namespace

int gpu_count() { return 0; }

namespace gpu {

int current() { refuse(); }
void select(int /*device*/) { refuse(); }
void synchronize() { refuse(); }
std::size_t free_bytes() { refuse(); }
void* allocate(std::size_t /*bytes*/) { refuse(); }
void release(void* /*data*/) noexcept {}
void pin(void* /*data*/, std::size_t /*bytes*/) { refuse(); }
void unpin(void* /*data*/) noexcept {}
void copy(void* /*to*/, std::size_t /*to_pitch*/, const void* /*from*/, std::size_t /*from_pitch*/,
          std::size_t /*bytes*/, std::size_t /*count*/) {
  refuse();
}

}  // namespace gpu
}  // namespace basalt::support
