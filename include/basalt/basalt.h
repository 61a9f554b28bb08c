/* Basalt: dense solves and inverses on all cores and GPUs. The C interface (C99).
 *
 * Routines follow LAPACK: x is s, d, c or z, matrices are column-major, pivots count from 1.
 * A matrix may lie in pageable, pinned or device memory; ipiv is host memory. Calls block until
 * their results are complete, and any number of threads may call at once.
 *
 * Every routine returns 0, LAPACK's positive info, -i when argument i is bad (nothing is then
 * written), or a BASALT_ERROR_ code. basalt_last_error() has the cause in words.
 *
 * A routine that returns 0 was backward stable. If growth or underflow spoils the elimination, one
 * that keeps A factors it again, and one that overwrites A returns BASALT_ERROR_UNSTABLE. A solve
 * that factors A, a solve with kept factors and an inverse return n + 1, with the result in place,
 * if A is singular to working precision. docs/accuracy.md has the details. */
#ifndef BASALT_BASALT_H
#define BASALT_BASALT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <stdint.h>

#define BASALT_VERSION_MAJOR 0
#define BASALT_VERSION_MINOR 2
#define BASALT_VERSION_PATCH 0

#define BASALT_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Results */

enum {
  BASALT_SUCCESS = 0,
  BASALT_ERROR_OUT_OF_MEMORY = -100, /* host, pinned or GPU memory */
  BASALT_ERROR_DEVICE = -101,        /* a GPU or its driver failed */
  BASALT_ERROR_SETTING = -102,       /* a bad option or environment variable */
  BASALT_ERROR_NOT_FINITE = -103,    /* the routine ran to its end, and met NaN or Inf */
  BASALT_ERROR_CANCELLED = -104,     /* the progress function asked to stop */
  BASALT_ERROR_INTERNAL = -105,      /* a fault in Basalt itself */
  BASALT_ERROR_UNSTABLE = -107,      /* the routine ran to its end, but is not backward stable */
  BASALT_ERROR_FILE = -108,          /* a file cannot be written or read, or is damaged */
  BASALT_ERROR_FUNCTION = -109       /* a matrix's function failed */
};

/* This thread's last failure, or "". The text lasts until the thread's next failure. */
BASALT_API const char* basalt_last_error(void);

/* The library's version, such as "0.2.0". */
BASALT_API const char* basalt_version(void);

/* The version in use of "starpu", "hwloc", "openblas", "cuda", "cuda_driver", "cublas" or "opencl",
 * as a text for people. NULL for a component that is not built in or not installed, and for OpenCL
 * until a call has loaded it. */
BASALT_API const char* basalt_component_version(const char* component);

/* Options: what may differ from call to call. Wherever one is taken, NULL means the defaults. */

typedef struct basalt_options basalt_options;

/* Called on the calling thread with the fraction of the work done. Non-zero stops the call. */
typedef int (*basalt_progress_function)(double fraction, void* user_data);

/* Returns NULL when out of memory. */
BASALT_API basalt_options* basalt_options_create(void);
BASALT_API void basalt_options_destroy(basalt_options* options);

/* Sets what the variable BASALT_<NAME> sets, in the same syntax: "num_gpus", "num_cpus", "gpus",
 * "backend", "sched", "placement", "tile", "lookahead", "products", "gpu_memory", "host_memory",
 * "scratch", "pivoting", "small", "rcond", "equilibrate", "refine", "verbose", "stats", "trace" or
 * "dag". With "inherit" at 0, the variables and any earlier basalt_init are ignored. */
BASALT_API int64_t basalt_options_set(basalt_options* options, const char* name, const char* value);
BASALT_API int64_t basalt_options_set_int(basalt_options* options, const char* name, int64_t value);

/* Names the cudaStream_t on which the call's input is being produced. By default a call waits
 * for the default stream. */
BASALT_API int64_t basalt_options_set_stream(basalt_options* options, void* stream);
BASALT_API int64_t basalt_options_set_progress(basalt_options* options,
                                               basalt_progress_function progress, void* user_data);

/* Reports: what a call did. Wherever one is taken, NULL asks for none. Texts last until the
 * report is filled again or destroyed. An index out of range gives NULL, -1 or 0. */

typedef struct basalt_report basalt_report;

/* Returns NULL when out of memory. */
BASALT_API basalt_report* basalt_report_create(void);
BASALT_API void basalt_report_destroy(basalt_report* report);

BASALT_API double basalt_report_seconds(const basalt_report* report);
/* The routine's textbook count of real floating-point operations. */
BASALT_API double basalt_report_flops(const basalt_report* report);
/* The share of those, from 0 to 1, that was done with INT8 products; see docs/int8.md. */
BASALT_API double basalt_report_int8_share(const basalt_report* report);
/* Tasks that ran, copies included; 0 when the problem was solved on the calling thread. */
BASALT_API int64_t basalt_report_tasks(const basalt_report* report);
/* The bytes that the call's tiles moved from and to the folder that the setting "scratch" names. */
BASALT_API int64_t basalt_report_scratch_bytes_read(const basalt_report* report);
BASALT_API int64_t basalt_report_scratch_bytes_written(const basalt_report* report);
/* What did not go as asked, though the result stands: why a GPU was not used or a trace was not
 * written, say. Otherwise "". Variables that have no effect come last, after the words "ignored
 * variables: ". */
BASALT_API const char* basalt_report_warning(const basalt_report* report);

/* The devices open to the call. Device 0 is the cores together; each further one is a GPU. */
BASALT_API int64_t basalt_report_device_count(const basalt_report* report);
BASALT_API const char* basalt_report_device_name(const basalt_report* report, int64_t device);
/* CUDA's number for the device, or -1 for the cores. */
BASALT_API int64_t basalt_report_device_gpu(const basalt_report* report, int64_t device);
/* A GPU's memory in bytes; for the cores, the host memory that this process may use. */
BASALT_API int64_t basalt_report_device_memory(const basalt_report* report, int64_t device);
/* The numerical tasks that ran on the device (copies are left out), and their operations. */
BASALT_API int64_t basalt_report_device_tasks(const basalt_report* report, int64_t device);
BASALT_API double basalt_report_device_flops(const basalt_report* report, int64_t device);
/* The bytes that the graph copied into and out of the device's memory, from and to another's. */
BASALT_API int64_t basalt_report_device_bytes_received(const basalt_report* report, int64_t device);
BASALT_API int64_t basalt_report_device_bytes_sent(const basalt_report* report, int64_t device);
/* Together these two are the time that the graph took. A GPU is busy while any of its streams runs
 * a numerical task; the cores' figure is their mean time in tasks, copies included. Both are -1
 * unless the setting "stats" was 1 and a graph ran to its end. */
BASALT_API double basalt_report_device_busy_seconds(const basalt_report* report, int64_t device);
BASALT_API double basalt_report_device_idle_seconds(const basalt_report* report, int64_t device);

/* The settings that were in force, by basalt_options_set's names; "auto" is a choice left open.
 * The last, "memory_nodes", is StarPU's count of memories, and cannot be set. */
BASALT_API int64_t basalt_report_setting_count(const basalt_report* report);
BASALT_API const char* basalt_report_setting_name(const basalt_report* report, int64_t setting);
BASALT_API const char* basalt_report_setting(const basalt_report* report, const char* name);

/* The process. None of these is ever required. */

/* Fills the report with the devices and settings that a large call would have. Starts nothing. */
BASALT_API int64_t basalt_query(const basalt_options* options, basalt_report* report);

/* Starts the workers now, and makes the options' settings this process's defaults. */
BASALT_API int64_t basalt_init(const basalt_options* options);

/* Waits for running calls, stops the workers, frees cached memory, and forgets basalt_init's
 * settings. The next call reads the environment and starts again. */
BASALT_API int64_t basalt_finalize(void);

/* Limits the cores that compute in later calls, in place of OMP_NUM_THREADS and its like; 0 and
 * basalt_finalize return to those. The setting "num_cpus" beats any limit. The second returns the
 * cores that the limit allows, or a negative error. */
BASALT_API int64_t basalt_set_num_threads(int64_t count);
BASALT_API int64_t basalt_get_num_threads(void);

/* Frees the GPU and pinned memory that is cached between calls. */
BASALT_API int64_t basalt_release_memory(void);

/* Pins host memory, so that GPUs copy it at full speed; without a GPU this does nothing. Unpin it,
 * by the same address, before freeing it. */
BASALT_API int64_t basalt_pin_memory(void* memory, int64_t bytes);
BASALT_API int64_t basalt_unpin_memory(void* memory);

/* routines.h has the routines with LAPACK's arguments. As in CBLAS, complex arrays are untyped:
 * C's, C++'s and CUDA's complex types all fit. */
typedef void basalt_complex_float;
typedef void basalt_complex_double;

/* Routines on described matrices, in any precision and either layout. */

typedef enum basalt_precision {
  BASALT_FLOAT = 's',
  BASALT_DOUBLE = 'd',
  BASALT_COMPLEX_FLOAT = 'c',
  BASALT_COMPLEX_DOUBLE = 'z'
} basalt_precision;

typedef enum basalt_layout {
  BASALT_COLUMN_MAJOR = 'C',
  BASALT_ROW_MAJOR = 'R',
  BASALT_FUNCTION = 'F' /* data points to a basalt_function, and stride is ignored */
} basalt_layout;

/* What A is, and so how it is factored: by LU or, from one triangle, by Cholesky or LDL^H. Only
 * basalt_solve and basalt_factorize take the last four, which need not be definite. */
typedef enum basalt_structure {
  BASALT_GENERAL = 'G',
  BASALT_POSITIVE_DEFINITE_LOWER = 'L',
  BASALT_POSITIVE_DEFINITE_UPPER = 'U',
  BASALT_SYMMETRIC_LOWER = 'S',
  BASALT_SYMMETRIC_UPPER = 's',
  BASALT_HERMITIAN_LOWER = 'H',
  BASALT_HERMITIAN_UPPER = 'h'
} basalt_structure;

typedef struct basalt_matrix {
  void* data;
  int64_t rows;
  int64_t columns;
  int64_t stride; /* elements from one column to the next, or one row when row-major */
  basalt_precision precision;
  basalt_layout layout;
} basalt_matrix;

/* A matrix from a function, which tasks call as they need its blocks. It may be the A of
 * basalt_solve, basalt_least_squares, basalt_factorize and basalt_invert_into, and of the routines
 * in accuracy.h. */
typedef struct basalt_block {
  basalt_matrix entries; /* to be filled, all of them; in the function's layout */
  int64_t first_row;     /* of the block in the whole matrix, from 0 */
  int64_t first_column;
  int64_t gpu;  /* CUDA's number for the GPU that holds the entries, which is current, or -1 */
  void* stream; /* the cudaStream_t on which to enqueue their computation */
} basalt_block;

typedef struct basalt_function {
  /* It runs on several of Basalt's threads at once, and must give the same entries whenever it is
   * asked for them. Non-zero ends the call with BASALT_ERROR_FUNCTION. */
  int (*fill)(const basalt_block* block, void* user_data);
  void* user_data;
  basalt_layout layout; /* of the blocks: column-major or row-major */
  int on_device;        /* 0 for blocks in host memory, or 1 for blocks on a CUDA GPU */
} basalt_function;

/* Overwrites B with the solution of A X = B. A is scratch space: what it holds afterwards (in
 * the named triangle) is unspecified, which spares the factors their trip home from a GPU. */
BASALT_API int64_t basalt_solve(basalt_structure structure, const basalt_matrix* a,
                                const basalt_matrix* b, const basalt_options* options,
                                basalt_report* report);

/* gels, for an A of any shape. B has as many rows as A has rows or columns, whichever is more. */
BASALT_API int64_t basalt_least_squares(char trans, const basalt_matrix* a, const basalt_matrix* b,
                                        const basalt_options* options, basalt_report* report);

/* geinv or poinv. */
BASALT_API int64_t basalt_invert(basalt_structure structure, const basalt_matrix* a,
                                 const basalt_options* options, basalt_report* report);

/* Writes the whole inverse of A, both triangles, to X, and leaves A as it is. X has A's layout. It
 * may be A itself, and otherwise must not overlap it. A bad pivot leaves X unspecified. */
BASALT_API int64_t basalt_invert_into(basalt_structure structure, const basalt_matrix* a,
                                      const basalt_matrix* x, const basalt_options* options,
                                      basalt_report* report);

/* trtrs. */
BASALT_API int64_t basalt_solve_triangular(char uplo, char trans, char diag, const basalt_matrix* a,
                                           const basalt_matrix* b, const basalt_options* options,
                                           basalt_report* report);

/* Factor once, solve many times. The factors are a copy that Basalt owns and keeps on the GPUs
 * when it fits them. They never change, so threads may share them. */

typedef struct basalt_factors basalt_factors;

/* Leaves A as it is. *factors is NULL unless the result is 0. A matrix that is singular to working
 * precision gives 0 here, and n + 1 from each solve or inverse with its factors. With a symmetric
 * or Hermitian structure, even an exactly singular one gives 0, and its solves give the pivot. */
BASALT_API int64_t basalt_factorize(basalt_structure structure, const basalt_matrix* a,
                                    basalt_factors** factors, const basalt_options* options,
                                    basalt_report* report);
BASALT_API void basalt_factors_destroy(basalt_factors* factors);

/* Overwrites B with the solution of op(A) X = B. */
BASALT_API int64_t basalt_factors_solve(const basalt_factors* factors, char trans,
                                        const basalt_matrix* b, const basalt_options* options,
                                        basalt_report* report);

/* Overwrites B with the solution of op(F) X = B, where uplo picks the factor F: 'L' or 'U' of
 * P A = L U (no rows are exchanged), or of A = L L^H = U^H U. The LU of a row-major matrix is that
 * of its transpose, and is refused with -1. Repaired factors give BASALT_ERROR_UNSTABLE. */
BASALT_API int64_t basalt_factors_solve_triangular(const basalt_factors* factors, char uplo,
                                                   char trans, const basalt_matrix* b,
                                                   const basalt_options* options,
                                                   basalt_report* report);

/* Writes the whole inverse of A, both triangles, to X. */
BASALT_API int64_t basalt_factors_invert(const basalt_factors* factors, const basalt_matrix* x,
                                         const basalt_options* options, basalt_report* report);

/* det A = (sign[0] + i sign[1]) exp(*log_abs). */
BASALT_API int64_t basalt_factors_log_determinant(const basalt_factors* factors, double* log_abs,
                                                  double sign[2]);

/* For a symmetric or Hermitian structure: the numbers of A's positive, negative and zero
 * eigenvalues. Only a matrix that is singular to working precision has any of the last kind, and a
 * complex symmetric one is refused. */
BASALT_API int64_t basalt_factors_inertia(const basalt_factors* factors, int64_t counts[3]);

/* For the same structures: estimates the reciprocal of A's condition number in the 1-norm. */
BASALT_API int64_t basalt_factors_rcond(const basalt_factors* factors, double* rcond,
                                        const basalt_options* options, basalt_report* report);

/* Makes kept factors of a copy of getrf's results, which are column-major and count from 1. A
 * result i > 0 means that U(i, i) is exactly zero. */
BASALT_API int64_t basalt_factors_from_lu(const basalt_matrix* lu, const int64_t* ipiv,
                                          basalt_factors** factors, const basalt_options* options,
                                          basalt_report* report);

/* Writes the factors to a file, whole or not at all. Any machine can load it, whatever its devices.
 * *factors is NULL unless the result is 0. */
BASALT_API int64_t basalt_factors_save(const basalt_factors* factors, const char* path,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_factors_load(const char* path, basalt_factors** factors,
                                       const basalt_options* options, basalt_report* report);

typedef struct basalt_factors_header {
  basalt_structure structure; /* BASALT_GENERAL, or one that names the lower triangle */
  basalt_precision precision;
  int64_t order;
} basalt_factors_header;

/* Says what such a file holds, without loading it. */
BASALT_API int64_t basalt_factors_read_header(const char* path, basalt_factors_header* header);

/* Tests of the hardware. A place is CUDA's number for a GPU, or -1 for the host. A wrong answer
 * gives BASALT_ERROR_DEVICE. */

/* Times and verifies a large matrix product on a GPU, or on one core. */
BASALT_API int64_t basalt_check_gemm(int64_t place, basalt_precision precision,
                                     double* flops_per_second);

/* Times and verifies a large copy between two places; the host's end is pinned. *is_direct is 0 if
 * the copy between two GPUs had to pass through the host, and otherwise 1. */
BASALT_API int64_t basalt_check_link(int64_t from, int64_t to, double* bytes_per_second,
                                     int64_t* is_direct);

#ifdef __cplusplus
}
#endif

#include "accuracy.h"
#include "routines.h"

/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
