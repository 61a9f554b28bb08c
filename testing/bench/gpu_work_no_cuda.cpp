#include <stdexcept>

#include "testing/bench/gpu_work.hpp"

namespace basalt::bench {
namespace {

[[noreturn]] void refuse() { throw std::runtime_error("this build has no CUDA"); }

}  // namespace

void gpu_fill(const GpuMatrix& /*source*/, void* /*data*/, Index /*ld*/) { refuse(); }

support::Product gpu_multiply(const GpuMatrix& /*a*/, support::Part /*part*/, bool /*adjoint*/,
                              const support::Vector& /*x*/) {
  refuse();
}

void gpu_gemm(char /*precision*/, Index /*n*/, void* /*a*/, void* /*b*/, void* /*c*/) { refuse(); }

}  // namespace basalt::bench
