/* MAGMA 2's dense solvers and the calls around them, computed by Basalt. Link -lbasalt_magma.
 * This is not MAGMA: docs/porting.md lists what is absent, and what differs. */
#ifndef BASALT_MAGMA_V2_H
#define BASALT_MAGMA_V2_H

#include "magma_constants.h"
#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*): this header is C. */
#define BASALT_MAGMA_API(result, name, ...) result name(__VA_ARGS__) BASALT_MAGMA_SYMBOL(name)

/* The library. Nothing needs magma_init; the last magma_finalize frees cached memory. */

BASALT_MAGMA_API(magma_int_t, magma_init, void);
BASALT_MAGMA_API(magma_int_t, magma_finalize, void);
BASALT_MAGMA_API(void, magma_version, magma_int_t* major, magma_int_t* minor, magma_int_t* micro);
BASALT_MAGMA_API(void, magma_print_environment, void);
BASALT_MAGMA_API(const char*, magma_strerror, magma_int_t code);
BASALT_MAGMA_API(double, magma_wtime, void);
BASALT_MAGMA_API(double, magma_sync_wtime, magma_queue_t queue);

BASALT_MAGMA_INLINE magma_int_t magma_ceildiv(magma_int_t x, magma_int_t y) {
  return (x + y - 1) / y;
}
BASALT_MAGMA_INLINE magma_int_t magma_roundup(magma_int_t x, magma_int_t y) {
  return magma_ceildiv(x, y) * y;
}

/* Devices and queues. Creating a queue makes its device the current one. A null queue is the
 * default stream. */

/* The variable MAGMA_NUM_GPUS, kept between 1 and the number of GPUs. */
BASALT_MAGMA_API(magma_int_t, magma_num_gpus, void);
BASALT_MAGMA_API(void, magma_getdevices, magma_device_t* devices, magma_int_t size,
                 magma_int_t* count);
BASALT_MAGMA_API(void, magma_getdevice, magma_device_t* device);
BASALT_MAGMA_API(void, magma_setdevice, magma_device_t device);

BASALT_MAGMA_API(void, magma_queue_create, magma_device_t device, magma_queue_t* queue);
BASALT_MAGMA_API(void, magma_queue_destroy, magma_queue_t queue);
BASALT_MAGMA_API(void, magma_queue_sync, magma_queue_t queue);
BASALT_MAGMA_API(magma_int_t, magma_queue_get_device, magma_queue_t queue);

/* The structs are those behind cudaStream_t, cublasHandle_t and cusparseHandle_t. A queue borrows
 * the stream and the cuBLAS handle, which may be null; the cuSPARSE handle is not used. */
struct CUstream_st;
struct cublasContext;
struct cusparseContext;
BASALT_MAGMA_API(void, magma_queue_create_from_cuda, magma_device_t device,
                 struct CUstream_st* stream, struct cublasContext* cublas,
                 struct cusparseContext* cusparse, magma_queue_t* queue);
BASALT_MAGMA_API(struct CUstream_st*, magma_queue_get_cuda_stream, magma_queue_t queue);
BASALT_MAGMA_API(struct cublasContext*, magma_queue_get_cublas_handle, magma_queue_t queue);

/* Memory. With no GPU, device and pinned memory are ordinary memory. */

BASALT_MAGMA_API(magma_int_t, magma_malloc, magma_ptr* memory, size_t bytes);
BASALT_MAGMA_API(magma_int_t, magma_malloc_cpu, void** memory, size_t bytes);
BASALT_MAGMA_API(magma_int_t, magma_malloc_pinned, void** memory, size_t bytes);
BASALT_MAGMA_API(magma_int_t, magma_free, magma_ptr memory);
BASALT_MAGMA_API(magma_int_t, magma_free_cpu, void* memory);
BASALT_MAGMA_API(magma_int_t, magma_free_pinned, void* memory);

/* Each takes the source first. The plain form waits for the queue, and the _async form does not. */
BASALT_MAGMA_API(void, magma_copymatrix, magma_int_t m, magma_int_t n, magma_int_t element_size,
                 const void* from, magma_int_t ld_from, void* to, magma_int_t ld_to,
                 magma_queue_t queue);
BASALT_MAGMA_API(void, magma_copymatrix_async, magma_int_t m, magma_int_t n,
                 magma_int_t element_size, const void* from, magma_int_t ld_from, void* to,
                 magma_int_t ld_to, magma_queue_t queue);

/* {set,get,copy}{matrix,vector}[_async], untyped or with i, s, d, c or z before the name. */

#define BASALT_MAGMA_TYPED_COPY(name, wait, T)                                               \
  static inline void name##matrix##wait(magma_int_t m, magma_int_t n, const T* from,         \
                                        magma_int_t ld_from, T* to, magma_int_t ld_to,       \
                                        magma_queue_t queue) {                               \
    magma_copymatrix##wait(m, n, sizeof(T), from, ld_from, to, ld_to, queue);                \
  }                                                                                          \
  static inline void name##vector##wait(magma_int_t n, const T* from, magma_int_t step_from, \
                                        T* to, magma_int_t step_to, magma_queue_t queue) {   \
    magma_copymatrix##wait(1, n, sizeof(T), from, step_from, to, step_to, queue);            \
  }

#define magma_setmatrix magma_copymatrix
#define magma_getmatrix magma_copymatrix
#define magma_setmatrix_async magma_copymatrix_async
#define magma_getmatrix_async magma_copymatrix_async
#define magma_copyvector(...) magma_copymatrix(1, __VA_ARGS__)
#define magma_copyvector_async(...) magma_copymatrix_async(1, __VA_ARGS__)
#define magma_setvector magma_copyvector
#define magma_getvector magma_copyvector
#define magma_setvector_async magma_copyvector_async
#define magma_getvector_async magma_copyvector_async

/* A count so large that its bytes overflow must fail, not get a short array. */
#define BASALT_MAGMA_TYPED_MALLOC(x, kind, T)                                               \
  static inline magma_int_t magma_##x##malloc##kind(T** memory, size_t count) {             \
    return magma_malloc##kind((void**)memory,                                               \
                              count > SIZE_MAX / sizeof(T) ? SIZE_MAX : count * sizeof(T)); \
  }

#define BASALT_MAGMA_TYPED_MEMORY(x, T)              \
  BASALT_MAGMA_TYPED_MALLOC(x, , T)                  \
  BASALT_MAGMA_TYPED_MALLOC(x, _cpu, T)              \
  BASALT_MAGMA_TYPED_MALLOC(x, _pinned, T)           \
  BASALT_MAGMA_TYPED_COPY(magma_##x##set, , T)       \
  BASALT_MAGMA_TYPED_COPY(magma_##x##get, , T)       \
  BASALT_MAGMA_TYPED_COPY(magma_##x##copy, , T)      \
  BASALT_MAGMA_TYPED_COPY(magma_##x##set, _async, T) \
  BASALT_MAGMA_TYPED_COPY(magma_##x##get, _async, T) \
  BASALT_MAGMA_TYPED_COPY(magma_##x##copy, _async, T)

BASALT_MAGMA_TYPED_MEMORY(i, magma_int_t)
BASALT_MAGMA_TYPED_MEMORY(s, float)
BASALT_MAGMA_TYPED_MEMORY(d, double)
BASALT_MAGMA_TYPED_MEMORY(c, magmaFloatComplex)
BASALT_MAGMA_TYPED_MEMORY(z, magmaDoubleComplex)

/* The solvers, for x = s, d, c and z. Each blocks, and both returns its info and stores it. The
 * _gpu and _native forms take device memory, but ipiv and info are always on the host. */

#include "magma_solvers.h"

#define BASALT_MAGMA_BLOCK_SIZES(x)                                                     \
  BASALT_MAGMA_API(magma_int_t, magma_get_##x##getrf_nb, magma_int_t m, magma_int_t n); \
  BASALT_MAGMA_API(magma_int_t, magma_get_##x##geqrf_nb, magma_int_t m, magma_int_t n); \
  BASALT_MAGMA_API(magma_int_t, magma_get_##x##getri_nb, magma_int_t n);                \
  BASALT_MAGMA_API(magma_int_t, magma_get_##x##potrf_nb, magma_int_t n)

BASALT_MAGMA_BLOCK_SIZES(s);
BASALT_MAGMA_BLOCK_SIZES(d);
BASALT_MAGMA_BLOCK_SIZES(c);
BASALT_MAGMA_BLOCK_SIZES(z);

#define BASALT_MAGMA_SOLVER(name, ...) \
  BASALT_MAGMA_API(magma_int_t, magma_##name, __VA_ARGS__, magma_int_t* info)

/* Mixed precision. iter is on the host. device_ipiv and the workspaces are not used. */
#define BASALT_MAGMA_MIXED_SOLVERS(xy, T, Low)                                                  \
  BASALT_MAGMA_SOLVER(xy##gesv_gpu, magma_trans_t trans, magma_int_t n, magma_int_t nrhs, T* a, \
                      magma_int_t lda, magma_int_t* ipiv, magma_int_t* device_ipiv, T* b,       \
                      magma_int_t ldb, T* x, magma_int_t ldx, T* work, Low* low_work,           \
                      magma_int_t* iter);                                                       \
  BASALT_MAGMA_SOLVER(xy##posv_gpu, magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* a,   \
                      magma_int_t lda, T* b, magma_int_t ldb, T* x, magma_int_t ldx, T* work,   \
                      Low* low_work, magma_int_t* iter)

BASALT_MAGMA_MIXED_SOLVERS(ds, double, float);
BASALT_MAGMA_MIXED_SOLVERS(zc, magmaDoubleComplex, magmaFloatComplex);

/* Matrices whose blocks of nb columns, or rows, are dealt out to the GPUs in turn. */
#define BASALT_MAGMA_CYCLIC_COPIES(x, T, way)                                                      \
  BASALT_MAGMA_API(void, magma_##x##setmatrix_1D_##way##_bcyclic, magma_int_t ngpu, magma_int_t m, \
                   magma_int_t n, magma_int_t nb, const T* a, magma_int_t lda, T* const* parts,    \
                   magma_int_t ld_parts, magma_queue_t* queues);                                   \
  BASALT_MAGMA_API(void, magma_##x##getmatrix_1D_##way##_bcyclic, magma_int_t ngpu, magma_int_t m, \
                   magma_int_t n, magma_int_t nb, const T* const* parts, magma_int_t ld_parts,     \
                   T* a, magma_int_t lda, magma_queue_t* queues)

/* Their nb is that of magma_get_xgetrf_nb. A lower triangle is dealt out by rows. */
#define BASALT_MAGMA_SPREAD(x, T)                                                               \
  BASALT_MAGMA_CYCLIC_COPIES(x, T, col);                                                        \
  BASALT_MAGMA_CYCLIC_COPIES(x, T, row);                                                        \
  BASALT_MAGMA_SOLVER(x##getrf_mgpu, magma_int_t ngpu, magma_int_t m, magma_int_t n, T** parts, \
                      magma_int_t ld_parts, magma_int_t* ipiv);                                 \
  BASALT_MAGMA_SOLVER(x##potrf_mgpu, magma_int_t ngpu, magma_uplo_t uplo, magma_int_t n,        \
                      T** parts, magma_int_t ld_parts)

/* These write a matrix to standard output, in MATLAB's syntax. */
#define BASALT_MAGMA_PRINT(x, T)                                                         \
  BASALT_MAGMA_API(void, magma_##x##print, magma_int_t m, magma_int_t n, const T* a,     \
                   magma_int_t lda);                                                     \
  BASALT_MAGMA_API(void, magma_##x##print_gpu, magma_int_t m, magma_int_t n, const T* a, \
                   magma_int_t lda, magma_queue_t queue)

#define BASALT_MAGMA_EACH_PRECISION(DECLARE) \
  DECLARE(s, float);                         \
  DECLARE(d, double);                        \
  DECLARE(c, magmaFloatComplex);             \
  DECLARE(z, magmaDoubleComplex)

BASALT_MAGMA_EACH_PRECISION(BASALT_MAGMA_SPREAD);
BASALT_MAGMA_EACH_PRECISION(BASALT_MAGMA_PRINT);

#include "magma_blas.h"
#include "magma_qr.h"

/* NOLINTEND(modernize-*) */
#ifdef __cplusplus
}
#endif

#endif
