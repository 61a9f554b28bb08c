// The arithmetic of a queue, in one precision: cuBLAS's or, with no GPU, Basalt's on the cores.
#pragma once

#include <memory>

#include "interfaces/magma/device.hpp"
#include "interfaces/magma/entries.hpp"

namespace basalt::magma {

using device::Failure;

// The factors of alpha A B + beta C.
struct Factors {
  const void* alpha;
  const void* beta;
};

// A batch's pivots or infos, as integers of the caller's width.
struct Integers {
  void* memory;
  bool is_wide;
};

class Blas {
 public:
  virtual ~Blas() = default;

  virtual Failure gemm(char transa, char transb, Index m, Index n, Index k, Factors factors,
                       Operand a, Operand b, Operand c) = 0;
  virtual Failure gemv(char trans, Index m, Index n, Factors factors, Operand a, Operand x,
                       Operand y) = 0;
  virtual Failure trsm(char side, char uplo, char trans, char diag, Index m, Index n,
                       const void* alpha, Operand a, Operand b) = 0;
  // herk's factors have an imaginary part too, which is zero.
  virtual Failure syrk(bool is_hermitian, char uplo, char trans, Index n, Index k, Factors factors,
                       Operand a, Operand c) = 0;

  virtual Failure gemv_batched(char trans, Index m, Index n, Factors factors, Operand a, Operand x,
                               Operand y, Index count) = 0;
  virtual Failure getrf_batched(Index n, Operand a, Integers ipiv, Integers info, Index count) = 0;
  virtual Failure getrs_batched(char trans, Index n, Index nrhs, Operand a, Integers ipiv,
                                Operand b, Index count) = 0;
};

// `precision` is LAPACK's letter. Null if memory has run out.
std::unique_ptr<Blas> blas_on_cores(char precision);

namespace device {

std::unique_ptr<Blas> blas_on(Cublas handle, Stream stream, char precision);
Failure launch(const EntryJob& job, Stream stream);

}  // namespace device
}  // namespace basalt::magma
