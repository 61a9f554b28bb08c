// The ceiling of every factorization: the rate of matrix multiplication.
#pragma once

namespace basalt::bench {

// Flop/s on random matrices, kept up for about so many seconds: cuBLAS on the current GPU or,
// without one, the system's BLAS on all cores.
double sustained_gemm(char precision, double seconds);

}  // namespace basalt::bench
