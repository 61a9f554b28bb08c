// The benchmark's own work on the GPU.
#pragma once

#include <cstdint>

#include "testing/support/probes.hpp"

namespace basalt::bench {

using support::Index;

// The entries of a matrix: an array in device memory or, without one, the generator's "rand".
struct GpuMatrix {
  bool is_single = false;
  bool is_complex = false;
  Index rows = 0;
  Index columns = 0;

  const void* data = nullptr;
  Index ld = 0;

  std::uint64_t seed = 0;
  bool centred = false;  // "rands"
  bool hermitian = false;
  double diagonal = 0;  // replaces the random diagonal unless 0
};

void gpu_fill(const GpuMatrix& source, void* data, Index ld);

// Operand::multiply, for entries whose squares neither overflow nor vanish.
support::Product gpu_multiply(const GpuMatrix& a, support::Part part, bool adjoint,
                              const support::Vector& x);

// C -= A B by cuBLAS, on square matrices in device memory. Waits for the end.
void gpu_gemm(char precision, Index n, void* a, void* b, void* c);

}  // namespace basalt::bench
