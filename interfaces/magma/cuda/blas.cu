#include <cublas_v2.h>

#include <algorithm>
#include <new>

#include "interfaces/magma/blas.hpp"
#include "interfaces/magma/cuda/failure.hpp"

namespace basalt::magma::device {
namespace {

template <class Job>
__global__ void entries_kernel(Job job, Index rows, Index columns) {
  const Index threads = Index{gridDim.x} * blockDim.x;
  for (Index k = Index{blockIdx.x} * blockDim.x + threadIdx.x; k < rows * columns; k += threads)
    job(k % rows, k / rows);
}

template <class Job>
Failure launch_on_entries(Job job, Index rows, Index columns, Stream stream) {
  constexpr int threads = 256;
  if (rows * columns == 0) return nullptr;
  const auto blocks =
      static_cast<unsigned>(std::min<Index>((rows * columns - 1) / threads + 1, 1 << 20));
  void* arguments[] = {&job, &rows, &columns};
  return failure_of(cudaLaunchKernel(reinterpret_cast<const void*>(entries_kernel<Job>),
                                     dim3(blocks), dim3(threads), arguments, 0, stream));
}

// Between cuBLAS's integers, which lie side by side, and the caller's.
struct IntegerJob {
  int* packed;
  Index length;
  Integers given;
  bool has_pointers;
  bool packs;

  __device__ void operator()(Index i, Index k) const {
    void* line = has_pointers ? static_cast<void**>(given.memory)[k] : given.memory;
    given.is_wide ? move(static_cast<long long*>(line)[i], packed[i + k * length])
                  : move(static_cast<int*>(line)[i], packed[i + k * length]);
  }
  template <class Int>
  __device__ void move(Int& callers, int& own) const {
    if (packs) {
      own = static_cast<int>(callers);
    } else {
      callers = own;
    }
  }
};

Failure failure_of(cublasStatus_t status) {
  return status == CUBLAS_STATUS_SUCCESS ? nullptr : cublasGetStatusString(status);
}
using device::failure_of;

cublasOperation_t operation(char trans) {
  return trans == 'N' ? CUBLAS_OP_N : trans == 'T' ? CUBLAS_OP_T : CUBLAS_OP_C;
}
cublasFillMode_t triangle(char uplo) {
  return uplo == 'L' ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

#define BASALT_ROUTINES(X, Scalar, RealScalar, hermitian)           \
  struct Routines##X {                                              \
    using T = Scalar;                                               \
    using Real = RealScalar;                                        \
    static constexpr auto gemm = cublas##X##gemm_v2_64;             \
    static constexpr auto gemv = cublas##X##gemv_v2_64;             \
    static constexpr auto trsm = cublas##X##trsm_v2_64;             \
    static constexpr auto syrk = cublas##X##syrk_v2_64;             \
    static constexpr auto herk = cublas##X##hermitian##_v2_64;      \
    static constexpr auto gemv_batched = cublas##X##gemvBatched_64; \
    static constexpr auto getrf_batched = cublas##X##getrfBatched;  \
    static constexpr auto getrs_batched = cublas##X##getrsBatched;  \
  }

BASALT_ROUTINES(S, float, float, syrk);
BASALT_ROUTINES(D, double, double, syrk);
BASALT_ROUTINES(C, cuComplex, float, herk);
BASALT_ROUTINES(Z, cuDoubleComplex, double, herk);

template <class Routines>
class BlasOnGpu final : public Blas {
  using T = typename Routines::T;
  using Real = typename Routines::Real;

 public:
  BlasOnGpu(Cublas handle, Stream stream) : handle_(handle), stream_(stream) {}

  Failure gemm(char transa, char transb, Index m, Index n, Index k, Factors factors, Operand a,
               Operand b, Operand c) override {
    return failure_of(Routines::gemm(handle_, operation(transa), operation(transb), m, n, k,
                                     factor(factors.alpha), a.as<T>(), a.ld, b.as<T>(), b.ld,
                                     factor(factors.beta), c.as<T>(), c.ld));
  }

  Failure gemv(char trans, Index m, Index n, Factors factors, Operand a, Operand x,
               Operand y) override {
    return failure_of(Routines::gemv(handle_, operation(trans), m, n, factor(factors.alpha),
                                     a.as<T>(), a.ld, x.as<T>(), x.ld, factor(factors.beta),
                                     y.as<T>(), y.ld));
  }

  Failure trsm(char side, char uplo, char trans, char diag, Index m, Index n, const void* alpha,
               Operand a, Operand b) override {
    return failure_of(Routines::trsm(handle_, side == 'L' ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT,
                                     triangle(uplo), operation(trans),
                                     diag == 'U' ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, m, n,
                                     factor(alpha), a.as<T>(), a.ld, b.as<T>(), b.ld));
  }

  Failure syrk(bool is_hermitian, char uplo, char trans, Index n, Index k, Factors factors,
               Operand a, Operand c) override {
    if (is_hermitian) {
      return failure_of(Routines::herk(handle_, triangle(uplo), operation(trans), n, k,
                                       static_cast<const Real*>(factors.alpha), a.as<T>(), a.ld,
                                       static_cast<const Real*>(factors.beta), c.as<T>(), c.ld));
    }
    return failure_of(Routines::syrk(
        handle_, triangle(uplo), trans == 'N' ? CUBLAS_OP_N : CUBLAS_OP_T, n, k,
        factor(factors.alpha), a.as<T>(), a.ld, factor(factors.beta), c.as<T>(), c.ld));
  }

  Failure gemv_batched(char trans, Index m, Index n, Factors factors, Operand a, Operand x,
                       Operand y, Index count) override {
    return failure_of(Routines::gemv_batched(handle_, operation(trans), m, n, factor(factors.alpha),
                                             a.as<T*>(), a.ld, x.as<T*>(), x.ld,
                                             factor(factors.beta), y.as<T*>(), y.ld, count));
  }

  Failure getrf_batched(Index n, Operand a, Integers ipiv, Integers info, Index count) override {
    return with_integers((n + 1) * count, [&](int* pivots) {
      int* infos = pivots + n * count;
      Failure failure = failure_of(Routines::getrf_batched(
          handle_, narrow(n), a.as<T*>(), narrow(a.ld), pivots, infos, narrow(count)));
      if (!failure)
        failure = launch_on_entries(IntegerJob{pivots, n, ipiv, true, false}, n, count, stream_);
      if (!failure)
        failure =
            launch_on_entries(IntegerJob{infos, count, info, false, false}, count, 1, stream_);
      return failure;
    });
  }

  Failure getrs_batched(char trans, Index n, Index nrhs, Operand a, Integers ipiv, Operand b,
                        Index count) override {
    return with_integers(n * count, [&](int* pivots) {
      if (const Failure failure =
              launch_on_entries(IntegerJob{pivots, n, ipiv, true, true}, n, count, stream_))
        return failure;
      int bad_argument = 0;
      return failure_of(Routines::getrs_batched(handle_, operation(trans), narrow(n), narrow(nrhs),
                                                a.as<T*>(), narrow(a.ld), pivots, b.as<T*>(),
                                                narrow(b.ld), &bad_argument, narrow(count)));
    });
  }

 private:
  static const T* factor(const void* value) { return static_cast<const T*>(value); }
  // cuBLAS refuses what does not fit.
  static int narrow(Index size) { return size <= INT32_MAX ? static_cast<int>(size) : -1; }

  // The memory comes and goes in the stream's order, so nothing waits.
  template <class Use>
  Failure with_integers(Index count, Use use) {
    void* memory = nullptr;
    if (const Failure failure = failure_of(cudaMallocAsync(&memory, count * sizeof(int), stream_)))
      return failure;
    const Failure failure = use(static_cast<int*>(memory));
    failure_of(cudaFreeAsync(memory, stream_));
    return failure;
  }

  Cublas handle_;
  Stream stream_;
};

template <class Routines>
std::unique_ptr<Blas> make(Cublas handle, Stream stream) {
  return std::unique_ptr<Blas>(new (std::nothrow) BlasOnGpu<Routines>(handle, stream));
}

}  // namespace

std::unique_ptr<Blas> blas_on(Cublas handle, Stream stream, char precision) {
  if (precision == 's') return make<RoutinesS>(handle, stream);
  if (precision == 'd') return make<RoutinesD>(handle, stream);
  return precision == 'c' ? make<RoutinesC>(handle, stream) : make<RoutinesZ>(handle, stream);
}

Failure launch(const EntryJob& job, Stream stream) {
  return launch_on_entries(job, job.rows, job.columns, stream);
}

}  // namespace basalt::magma::device
