// cuBLAS and cuSOLVER: their handles, and the routines that Basalt and its testers call.
#include <cublas_v2.h>
#include <cusolverDn.h>

#include <type_traits>

#include "owners.hpp"

namespace basalt::logical {
namespace {

// Memory of another GPU is refused even with peer access, which not every machine has.
template <class... Arguments>
void check_call(const char* call, Object handle, Arguments... arguments) {
  require_owner(call, "the handle", owner_of(handle), current_gpu());
  const auto check = [&]<class Argument>(Argument argument) {
    if constexpr (std::is_same_v<Argument, cudaStream_t>) {
      require_owner(call, "the stream", owner_of_stream(argument), current_gpu());
    } else if constexpr (std::is_pointer_v<Argument>) {
      require_owner(call, "an array", owner_of_memory(argument), current_gpu());
    }
  };
  (check(arguments), ...);
}

}  // namespace

// Defines a routine that checks its handle and pointers, and then calls the real one.
#define BASALT_CHECKED(Status, name, parameters, ...) \
  Status name parameters {                            \
    check_call(#name, __VA_ARGS__);                   \
    return BASALT_REAL(name)(__VA_ARGS__);            \
  }

#define BASALT_HANDLES(Status, Handle, create, destroy, set_stream) \
  Status create(Handle* handle) {                                   \
    const Status status = BASALT_REAL(create)(handle);              \
    if (status == Status{}) adopt(*handle, current_gpu());          \
    return status;                                                  \
  }                                                                 \
  Status destroy(Handle handle) {                                   \
    disown(handle);                                                 \
    return BASALT_REAL(destroy)(handle);                            \
  }                                                                 \
  BASALT_CHECKED(Status, set_stream, (Handle handle, cudaStream_t stream), handle, stream)

#define BASALT_BLAS(X, T, R, update, product)                                                      \
  BASALT_CHECKED(                                                                                  \
      cublasStatus_t, cublas##X##gemm_v2,                                                          \
      (cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, \
       const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc),    \
      handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)                            \
  BASALT_CHECKED(cublasStatus_t, cublas##X##gemv_v2,                                               \
                 (cublasHandle_t handle, cublasOperation_t op, int m, int n, const T* alpha,       \
                  const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy),       \
                 handle, op, m, n, alpha, a, lda, x, incx, beta, y, incy)                          \
  BASALT_CHECKED(cublasStatus_t, cublas##X##update##_v2,                                           \
                 (cublasHandle_t handle, cublasFillMode_t fill, cublasOperation_t op, int n,       \
                  int k, const R* alpha, const T* a, int lda, const R* beta, T* c, int ldc),       \
                 handle, fill, op, n, k, alpha, a, lda, beta, c, ldc)                              \
  BASALT_CHECKED(                                                                                  \
      cublasStatus_t, cublas##X##product##_v2,                                                     \
      (cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t fill, int m, int n,          \
       const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc),    \
      handle, side, fill, m, n, alpha, a, lda, b, ldb, beta, c, ldc)                               \
  BASALT_CHECKED(cublasStatus_t, cublas##X##trsm_v2_64,                                            \
                 (cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t fill,             \
                  cublasOperation_t op, cublasDiagType_t diag, int64_t m, int64_t n,               \
                  const T* alpha, const T* a, int64_t lda, T* b, int64_t ldb),                     \
                 handle, side, fill, op, diag, m, n, alpha, a, lda, b, ldb)

#define BASALT_SOLVER_ON_TRIANGLE(name, T)                                                         \
  BASALT_CHECKED(cusolverStatus_t, name,                                                           \
                 (cusolverDnHandle_t handle, cublasFillMode_t fill, int n, T* a, int lda, T* work, \
                  int work_size, int* info),                                                       \
                 handle, fill, n, a, lda, work, work_size, info)

#define BASALT_SOLVER(X, T)                                                                      \
  BASALT_CHECKED(                                                                                \
      cusolverStatus_t, cusolverDn##X##getrf,                                                    \
      (cusolverDnHandle_t handle, int m, int n, T* a, int lda, T* work, int* pivots, int* info), \
      handle, m, n, a, lda, work, pivots, info)                                                  \
  BASALT_CHECKED(cusolverStatus_t, cusolverDn##X##getrs,                                         \
                 (cusolverDnHandle_t handle, cublasOperation_t op, int n, int nrhs, const T* a,  \
                  int lda, const int* pivots, T* b, int ldb, int* info),                         \
                 handle, op, n, nrhs, a, lda, pivots, b, ldb, info)                              \
  BASALT_CHECKED(cusolverStatus_t, cusolverDn##X##potrs,                                         \
                 (cusolverDnHandle_t handle, cublasFillMode_t fill, int n, int nrhs, const T* a, \
                  int lda, T* b, int ldb, int* info),                                            \
                 handle, fill, n, nrhs, a, lda, b, ldb, info)                                    \
  BASALT_SOLVER_ON_TRIANGLE(cusolverDn##X##potrf, T)                                             \
  BASALT_SOLVER_ON_TRIANGLE(cusolverDn##X##potri, T)

extern "C" {

BASALT_HANDLES(cublasStatus_t, cublasHandle_t, cublasCreate_v2, cublasDestroy_v2,
               cublasSetStream_v2)
BASALT_BLAS(S, float, float, syrk, symm)
BASALT_BLAS(D, double, double, syrk, symm)
BASALT_BLAS(C, cuComplex, float, herk, hemm)
BASALT_BLAS(Z, cuDoubleComplex, double, herk, hemm)
BASALT_CHECKED(cublasStatus_t, cublasSgemmEx,
               (cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n,
                int k, const float* alpha, const void* a, cudaDataType a_type, int lda,
                const void* b, cudaDataType b_type, int ldb, const float* beta, void* c,
                cudaDataType c_type, int ldc),
               handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type,
               ldc)

BASALT_HANDLES(cusolverStatus_t, cusolverDnHandle_t, cusolverDnCreate, cusolverDnDestroy,
               cusolverDnSetStream)
BASALT_SOLVER(S, float)
BASALT_SOLVER(D, double)
BASALT_SOLVER(C, cuComplex)
BASALT_SOLVER(Z, cuDoubleComplex)

BASALT_CHECKED(cusolverStatus_t, cusolverDnXgetrf,
               (cusolverDnHandle_t handle, cusolverDnParams_t options, int64_t m, int64_t n,
                cudaDataType type, void* a, int64_t lda, int64_t* pivots, cudaDataType compute_type,
                void* work, size_t work_bytes, void* host_work, size_t host_bytes, int* info),
               handle, options, m, n, type, a, lda, pivots, compute_type, work, work_bytes,
               host_work, host_bytes, info)
BASALT_CHECKED(cusolverStatus_t, cusolverDnXgetrs,
               (cusolverDnHandle_t handle, cusolverDnParams_t options, cublasOperation_t op,
                int64_t n, int64_t nrhs, cudaDataType type_a, const void* a, int64_t lda,
                const int64_t* pivots, cudaDataType type_b, void* b, int64_t ldb, int* info),
               handle, options, op, n, nrhs, type_a, a, lda, pivots, type_b, b, ldb, info)
BASALT_CHECKED(cusolverStatus_t, cusolverDnXpotrf,
               (cusolverDnHandle_t handle, cusolverDnParams_t options, cublasFillMode_t fill,
                int64_t n, cudaDataType type, void* a, int64_t lda, cudaDataType compute_type,
                void* work, size_t work_bytes, void* host_work, size_t host_bytes, int* info),
               handle, options, fill, n, type, a, lda, compute_type, work, work_bytes, host_work,
               host_bytes, info)
BASALT_CHECKED(cusolverStatus_t, cusolverDnXpotrs,
               (cusolverDnHandle_t handle, cusolverDnParams_t options, cublasFillMode_t fill,
                int64_t n, int64_t nrhs, cudaDataType type_a, const void* a, int64_t lda,
                cudaDataType type_b, void* b, int64_t ldb, int* info),
               handle, options, fill, n, nrhs, type_a, a, lda, type_b, b, ldb, info)

}  // extern "C"
}  // namespace basalt::logical
