// Large products in double, on a kernel of our choice.
//
// An H100 runs them at its power limit, so the kernel that moves the least data is the fastest.
// That is cuBLAS's 128 x 128 one, which its own rules never pick for a block column.
#pragma once

#include <cublasLt.h>

#include <optional>

#include "codelets/kernels/blas_form.hpp"
#include "codelets/kernels/kernels.hpp"

namespace basalt::core::gpu {

class Queue;

class LargeProducts {
 public:
  // Returns how many of C's rows it did. The rest are better left to cuBLAS's choice.
  Index multiply_add(Queue& queue, Sign sign, const Product& whole);

 private:
  std::optional<cublasLtMatmulAlgo_t> kernels_[2][2];  // by whether A and B are transposed
};

}  // namespace basalt::core::gpu
