/* The types and constants of Basalt's MAGMA-compatible interface. */
#ifndef BASALT_MAGMA_TYPES_H
#define BASALT_MAGMA_TYPES_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* The release of MAGMA whose interface this follows. */
#define MAGMA_VERSION_MAJOR 2
#define MAGMA_VERSION_MINOR 10
#define MAGMA_VERSION_MICRO 0

/* The library holds every function twice, so each width of integer links to its own. */
#if defined(MAGMA_ILP64) || defined(MKL_ILP64)
typedef long long magma_int_t;
#define BASALT_MAGMA_SYMBOL(name) __asm__(#name "_64") __attribute__((visibility("default")))
#else
typedef int magma_int_t;
#define BASALT_MAGMA_SYMBOL(name) __attribute__((visibility("default")))
#endif

/* Programs count on MAGMA's header to bring CUDA's with it. */
#if __has_include(<cublas_v2.h>) && !defined(BASALT_MAGMA_WITHOUT_CUDA)
#define MAGMA_HAVE_CUDA
#include <cuComplex.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#ifndef CUBLAS_H_ /* cuBLAS's two headers exclude each other */
#include <cublas_v2.h>
#endif
typedef cuFloatComplex magmaFloatComplex;
typedef cuDoubleComplex magmaDoubleComplex;
#else
typedef struct magmaFloatComplex {
  float x, y;
} magmaFloatComplex;
typedef struct magmaDoubleComplex {
  double x, y;
} magmaDoubleComplex;
#endif

#ifdef __CUDACC__
#define BASALT_MAGMA_INLINE __host__ __device__ static inline
#else
#define BASALT_MAGMA_INLINE static inline
#endif

typedef int magma_index_t;
typedef double real_Double_t;
typedef magma_int_t magma_device_t;
typedef struct magma_queue* magma_queue_t;

/* Pointers to device memory. */
typedef void* magma_ptr;
typedef magma_int_t* magmaInt_ptr;
typedef float* magmaFloat_ptr;
typedef double* magmaDouble_ptr;
typedef magmaFloatComplex* magmaFloatComplex_ptr;
typedef magmaDoubleComplex* magmaDoubleComplex_ptr;
typedef const void* magma_const_ptr;
typedef const magma_int_t* magmaInt_const_ptr;
typedef const float* magmaFloat_const_ptr;
typedef const double* magmaDouble_const_ptr;
typedef const magmaFloatComplex* magmaFloatComplex_const_ptr;
typedef const magmaDoubleComplex* magmaDoubleComplex_const_ptr;

typedef enum { MagmaFalse = 0, MagmaTrue = 1 } magma_bool_t;
typedef enum { MagmaRowMajor = 101, MagmaColMajor = 102 } magma_order_t;
typedef enum {
  MagmaNoTrans = 111,
  MagmaTrans = 112,
  MagmaConjTrans = 113,
  Magma_ConjTrans = MagmaConjTrans
} magma_trans_t;
typedef enum { MagmaUpper = 121, MagmaLower = 122, MagmaFull = 123 } magma_uplo_t;
typedef enum { MagmaNonUnit = 131, MagmaUnit = 132 } magma_diag_t;
typedef enum { MagmaLeft = 141, MagmaRight = 142 } magma_side_t;
typedef enum {
  MagmaOneNorm = 171,
  MagmaFrobeniusNorm = 174,
  MagmaInfNorm = 175,
  MagmaMaxNorm = 177
} magma_norm_t;
typedef enum { MagmaHybrid = 701, MagmaNative = 702 } magma_mode_t;

#define MagmaMaxGPUs 8

/* Results from -1 to -99 name a bad argument. */
#define MAGMA_SUCCESS 0
#define MAGMA_ERR (-100)
#define MAGMA_ERR_NOT_INITIALIZED (-101)
#define MAGMA_ERR_REINITIALIZED (-102)
#define MAGMA_ERR_NOT_SUPPORTED (-103)
#define MAGMA_ERR_ILLEGAL_VALUE (-104)
#define MAGMA_ERR_NOT_FOUND (-105)
#define MAGMA_ERR_ALLOCATION (-106)
#define MAGMA_ERR_INTERNAL_LIMIT (-107)
#define MAGMA_ERR_UNALLOCATED (-108)
#define MAGMA_ERR_FILESYSTEM (-109)
#define MAGMA_ERR_UNEXPECTED (-110)
#define MAGMA_ERR_SEQUENCE_FLUSHED (-111)
#define MAGMA_ERR_HOST_ALLOC (-112)
#define MAGMA_ERR_DEVICE_ALLOC (-113)
#define MAGMA_ERR_CUDASTREAM (-114)
#define MAGMA_ERR_INVALID_PTR (-115)
#define MAGMA_ERR_UNKNOWN (-116)
#define MAGMA_ERR_NOT_IMPLEMENTED (-117)
#define MAGMA_ERR_NAN (-118)

/* Scalars: MAGMA_Z_MAKE(re, im), MAGMA_Z_ADD(a, b), MAGMA_Z_ONE and so on, for S, D, C and Z. */

#define BASALT_MAGMA_COMPLEX(X, T, Real, absolute, length)                                 \
  BASALT_MAGMA_INLINE T MAGMA_##X##_MAKE(Real re, Real im) {                               \
    T z = {re, im};                                                                        \
    return z;                                                                              \
  }                                                                                        \
  BASALT_MAGMA_INLINE T MAGMA_##X##_ADD(T a, T b) {                                        \
    return MAGMA_##X##_MAKE(a.x + b.x, a.y + b.y);                                         \
  }                                                                                        \
  BASALT_MAGMA_INLINE T MAGMA_##X##_SUB(T a, T b) {                                        \
    return MAGMA_##X##_MAKE(a.x - b.x, a.y - b.y);                                         \
  }                                                                                        \
  BASALT_MAGMA_INLINE T MAGMA_##X##_MUL(T a, T b) {                                        \
    return MAGMA_##X##_MAKE(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                 \
  }                                                                                        \
  BASALT_MAGMA_INLINE T MAGMA_##X##_DIV(T a, T b) {                                        \
    const Real size = length(b.x, b.y); /* its square could overflow */                    \
    const T turned = MAGMA_##X##_MUL(a, MAGMA_##X##_MAKE(b.x / size, -b.y / size));        \
    return MAGMA_##X##_MAKE(turned.x / size, turned.y / size);                             \
  }                                                                                        \
  BASALT_MAGMA_INLINE T MAGMA_##X##_CONJ(T a) { return MAGMA_##X##_MAKE(a.x, -a.y); }      \
  BASALT_MAGMA_INLINE T MAGMA_##X##_NEGATE(T a) { return MAGMA_##X##_MAKE(-a.x, -a.y); }   \
  BASALT_MAGMA_INLINE int MAGMA_##X##_EQUAL(T a, T b) { return a.x == b.x && a.y == b.y; } \
  BASALT_MAGMA_INLINE Real MAGMA_##X##_ABS(T a) { return length(a.x, a.y); }               \
  BASALT_MAGMA_INLINE Real MAGMA_##X##_ABS1(T a) { return absolute(a.x) + absolute(a.y); }

#define BASALT_MAGMA_REAL(X, T, absolute)                                \
  BASALT_MAGMA_INLINE T MAGMA_##X##_ADD(T a, T b) { return a + b; }      \
  BASALT_MAGMA_INLINE T MAGMA_##X##_SUB(T a, T b) { return a - b; }      \
  BASALT_MAGMA_INLINE T MAGMA_##X##_MUL(T a, T b) { return a * b; }      \
  BASALT_MAGMA_INLINE T MAGMA_##X##_DIV(T a, T b) { return a / b; }      \
  BASALT_MAGMA_INLINE T MAGMA_##X##_CONJ(T a) { return a; }              \
  BASALT_MAGMA_INLINE T MAGMA_##X##_NEGATE(T a) { return -a; }           \
  BASALT_MAGMA_INLINE int MAGMA_##X##_EQUAL(T a, T b) { return a == b; } \
  BASALT_MAGMA_INLINE T MAGMA_##X##_ABS(T a) { return absolute(a); }     \
  BASALT_MAGMA_INLINE T MAGMA_##X##_ABS1(T a) { return absolute(a); }

BASALT_MAGMA_REAL(S, float, fabsf)
BASALT_MAGMA_REAL(D, double, fabs)
BASALT_MAGMA_COMPLEX(C, magmaFloatComplex, float, fabsf, hypotf)
BASALT_MAGMA_COMPLEX(Z, magmaDoubleComplex, double, fabs, hypot)

#define MAGMA_S_MAKE(re, im) ((float)(re))
#define MAGMA_D_MAKE(re, im) ((double)(re))

#define MAGMA_S_REAL(a) (a)
#define MAGMA_S_IMAG(a) 0.0f
#define MAGMA_S_ZERO MAGMA_S_MAKE(0, 0)
#define MAGMA_S_ONE MAGMA_S_MAKE(1, 0)
#define MAGMA_S_HALF MAGMA_S_MAKE(0.5, 0)
#define MAGMA_S_NEG_ONE MAGMA_S_MAKE(-1, 0)
#define MAGMA_S_NEG_HALF MAGMA_S_MAKE(-0.5, 0)

#define MAGMA_D_REAL(a) (a)
#define MAGMA_D_IMAG(a) 0.0
#define MAGMA_D_ZERO MAGMA_D_MAKE(0, 0)
#define MAGMA_D_ONE MAGMA_D_MAKE(1, 0)
#define MAGMA_D_HALF MAGMA_D_MAKE(0.5, 0)
#define MAGMA_D_NEG_ONE MAGMA_D_MAKE(-1, 0)
#define MAGMA_D_NEG_HALF MAGMA_D_MAKE(-0.5, 0)

#define MAGMA_C_REAL(a) (a).x
#define MAGMA_C_IMAG(a) (a).y
#define MAGMA_C_ZERO MAGMA_C_MAKE(0, 0)
#define MAGMA_C_ONE MAGMA_C_MAKE(1, 0)
#define MAGMA_C_HALF MAGMA_C_MAKE(0.5, 0)
#define MAGMA_C_NEG_ONE MAGMA_C_MAKE(-1, 0)
#define MAGMA_C_NEG_HALF MAGMA_C_MAKE(-0.5, 0)

#define MAGMA_Z_REAL(a) (a).x
#define MAGMA_Z_IMAG(a) (a).y
#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0, 0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1, 0)
#define MAGMA_Z_HALF MAGMA_Z_MAKE(0.5, 0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1, 0)
#define MAGMA_Z_NEG_HALF MAGMA_Z_MAKE(-0.5, 0)

/* NOLINTEND(modernize-*) */
#endif
