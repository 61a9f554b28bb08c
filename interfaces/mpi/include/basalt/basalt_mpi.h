/* Basalt across the ranks of an MPI communicator. Link libbasalt_mpi instead of libbasalt: it has
 * all of basalt.h too. MPI must have been started with MPI_THREAD_MULTIPLE.
 *
 * A matrix is dealt out by blocks of nb columns, as on ScaLAPACK's 1 x P grid: block j, counted
 * from 0, belongs to rank j mod P. Each rank passes its own blocks side by side, as one
 * column-major array in any kind of memory; a rank without columns may pass NULL. B is dealt out
 * like A. Every rank has the whole of ipiv.
 *
 * Whatever takes a communicator is collective. The ranks must agree on all arguments but the
 * arrays, their leading dimensions, the options and the report. They all get the same result,
 * and the same basalt_last_error(). */
#ifndef BASALT_BASALT_MPI_H
#define BASALT_BASALT_MPI_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <basalt/basalt.h>
#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  BASALT_ERROR_MPI = -120 /* MPI is not running, has too low a thread level, or failed */
};

/* The layout. Ranks and columns count from 0. A bad argument i gives -i. */

/* How many of n columns the rank has. */
BASALT_API int64_t basalt_mpi_local_columns(int64_t n, int64_t nb, int rank, int ranks);
/* Which column of the matrix a column of the rank's array is. */
BASALT_API int64_t basalt_mpi_global_column(int64_t local_column, int64_t nb, int rank, int ranks);
/* A fast nb for order n on these ranks' devices, or an error. */
BASALT_API int64_t basalt_mpi_block_size(MPI_Comm comm, int64_t n);

/* Writes the m entries of a column of the matrix to host memory. Non-zero stops the call. */
typedef int (*basalt_mpi_column_function)(int64_t column, void* entries, void* user_data);

/* Calls the function for each of this rank's columns. */
BASALT_API int64_t basalt_mpi_fill(MPI_Comm comm, basalt_precision precision, int64_t m, int64_t n,
                                   int64_t nb, void* a, int64_t lda,
                                   basalt_mpi_column_function function, void* user_data);

/* These two copy from and to a whole matrix in the root's host memory, such as a few right-hand
 * sides. The other ranks' `whole` and `ldwhole` are ignored. */
BASALT_API int64_t basalt_mpi_scatter(MPI_Comm comm, basalt_precision precision, int64_t m,
                                      int64_t n, int64_t nb, void* a, int64_t lda, int root,
                                      const void* whole, int64_t ldwhole);
BASALT_API int64_t basalt_mpi_gather(MPI_Comm comm, basalt_precision precision, int64_t m,
                                     int64_t n, int64_t nb, const void* a, int64_t lda, int root,
                                     void* whole, int64_t ldwhole);

/* The routines. Each does what its namesake in basalt.h does. */

BASALT_API int64_t basalt_mpi_sgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, float* a,
                                     int64_t lda, int64_t* ipiv);
BASALT_API int64_t basalt_mpi_dgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, double* a,
                                     int64_t lda, int64_t* ipiv);
BASALT_API int64_t basalt_mpi_cgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb,
                                     basalt_complex_float* a, int64_t lda, int64_t* ipiv);
BASALT_API int64_t basalt_mpi_zgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb,
                                     basalt_complex_double* a, int64_t lda, int64_t* ipiv);
BASALT_API int64_t basalt_mpi_sgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, float* a,
                                        int64_t lda, int64_t* ipiv, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, double* a,
                                        int64_t lda, int64_t* ipiv, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb,
                                        basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb,
                                        basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                                        const basalt_options* options, basalt_report* report);

BASALT_API int64_t basalt_mpi_sgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                                     const float* a, int64_t lda, const int64_t* ipiv, float* b,
                                     int64_t ldb);
BASALT_API int64_t basalt_mpi_dgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                                     const double* a, int64_t lda, const int64_t* ipiv, double* b,
                                     int64_t ldb);
BASALT_API int64_t basalt_mpi_cgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda,
                                     const int64_t* ipiv, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_zgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda,
                                     const int64_t* ipiv, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_sgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs,
                                        int64_t nb, const float* a, int64_t lda,
                                        const int64_t* ipiv, float* b, int64_t ldb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs,
                                        int64_t nb, const double* a, int64_t lda,
                                        const int64_t* ipiv, double* b, int64_t ldb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_cgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs,
                                        int64_t nb, const basalt_complex_float* a, int64_t lda,
                                        const int64_t* ipiv, basalt_complex_float* b, int64_t ldb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs,
                                        int64_t nb, const basalt_complex_double* a, int64_t lda,
                                        const int64_t* ipiv, basalt_complex_double* b, int64_t ldb,
                                        const basalt_options* options, basalt_report* report);

BASALT_API int64_t basalt_mpi_sgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, float* a,
                                    int64_t lda, int64_t* ipiv, float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_dgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, double* a,
                                    int64_t lda, int64_t* ipiv, double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_cgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                                    basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                                    basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_zgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                                    basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                                    basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_sgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, float* a,
                                       int64_t lda, int64_t* ipiv, float* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                                       double* a, int64_t lda, int64_t* ipiv, double* b,
                                       int64_t ldb, const basalt_options* options,
                                       basalt_report* report);
BASALT_API int64_t basalt_mpi_cgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                                       basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                                       basalt_complex_float* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                                       basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                                       basalt_complex_double* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);

BASALT_API int64_t basalt_mpi_sgeinv(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda);
BASALT_API int64_t basalt_mpi_dgeinv(MPI_Comm comm, int64_t n, int64_t nb, double* a, int64_t lda);
BASALT_API int64_t basalt_mpi_cgeinv(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_float* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_zgeinv(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_double* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_sgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb, double* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        basalt_complex_float* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        basalt_complex_double* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);

BASALT_API int64_t basalt_mpi_spotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_dpotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_cpotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_mpi_zpotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_mpi_spotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dpotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cpotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        basalt_complex_float* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zpotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        basalt_complex_double* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);

BASALT_API int64_t basalt_mpi_spotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                     const float* a, int64_t lda, float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_dpotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                     const double* a, int64_t lda, double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_cpotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda,
                                     basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_zpotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda,
                                     basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_spotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                        int64_t nb, const float* a, int64_t lda, float* b,
                                        int64_t ldb, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dpotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                        int64_t nb, const double* a, int64_t lda, double* b,
                                        int64_t ldb, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cpotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                        int64_t nb, const basalt_complex_float* a, int64_t lda,
                                        basalt_complex_float* b, int64_t ldb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zpotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                        int64_t nb, const basalt_complex_double* a, int64_t lda,
                                        basalt_complex_double* b, int64_t ldb,
                                        const basalt_options* options, basalt_report* report);

BASALT_API int64_t basalt_mpi_sposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                    float* a, int64_t lda, float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_dposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                    double* a, int64_t lda, double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_cposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                    basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                                    int64_t ldb);
BASALT_API int64_t basalt_mpi_zposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                                    basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                                    int64_t ldb);
BASALT_API int64_t basalt_mpi_sposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                       int64_t nb, float* a, int64_t lda, float* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                       int64_t nb, double* a, int64_t lda, double* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_cposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                       int64_t nb, basalt_complex_float* a, int64_t lda,
                                       basalt_complex_float* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs,
                                       int64_t nb, basalt_complex_double* a, int64_t lda,
                                       basalt_complex_double* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);

#ifdef __cplusplus
}
#else
/* As in index_checks.h. */
#define BASALT_SEVENTH(a1, ...) BASALT_SIXTH(__VA_ARGS__)
#define BASALT_EIGHTH(a1, ...) BASALT_SEVENTH(__VA_ARGS__)
#define BASALT_CHECK_SEVENTH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_SEVENTH(__VA_ARGS__, 0)), f(__VA_ARGS__))
#define BASALT_CHECK_EIGHTH(f, ...) \
  (BASALT_REQUIRE_WIDE(BASALT_EIGHTH(__VA_ARGS__, 0)), f(__VA_ARGS__))

#define basalt_mpi_sgetrf(...) BASALT_CHECK_SEVENTH(basalt_mpi_sgetrf, __VA_ARGS__)
#define basalt_mpi_dgetrf(...) BASALT_CHECK_SEVENTH(basalt_mpi_dgetrf, __VA_ARGS__)
#define basalt_mpi_cgetrf(...) BASALT_CHECK_SEVENTH(basalt_mpi_cgetrf, __VA_ARGS__)
#define basalt_mpi_zgetrf(...) BASALT_CHECK_SEVENTH(basalt_mpi_zgetrf, __VA_ARGS__)
#define basalt_mpi_sgetrf_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_sgetrf_ex, __VA_ARGS__)
#define basalt_mpi_dgetrf_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_dgetrf_ex, __VA_ARGS__)
#define basalt_mpi_cgetrf_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_cgetrf_ex, __VA_ARGS__)
#define basalt_mpi_zgetrf_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_zgetrf_ex, __VA_ARGS__)
#define basalt_mpi_sgetrs(...) BASALT_CHECK_EIGHTH(basalt_mpi_sgetrs, __VA_ARGS__)
#define basalt_mpi_dgetrs(...) BASALT_CHECK_EIGHTH(basalt_mpi_dgetrs, __VA_ARGS__)
#define basalt_mpi_cgetrs(...) BASALT_CHECK_EIGHTH(basalt_mpi_cgetrs, __VA_ARGS__)
#define basalt_mpi_zgetrs(...) BASALT_CHECK_EIGHTH(basalt_mpi_zgetrs, __VA_ARGS__)
#define basalt_mpi_sgetrs_ex(...) BASALT_CHECK_EIGHTH(basalt_mpi_sgetrs_ex, __VA_ARGS__)
#define basalt_mpi_dgetrs_ex(...) BASALT_CHECK_EIGHTH(basalt_mpi_dgetrs_ex, __VA_ARGS__)
#define basalt_mpi_cgetrs_ex(...) BASALT_CHECK_EIGHTH(basalt_mpi_cgetrs_ex, __VA_ARGS__)
#define basalt_mpi_zgetrs_ex(...) BASALT_CHECK_EIGHTH(basalt_mpi_zgetrs_ex, __VA_ARGS__)
#define basalt_mpi_sgesv(...) BASALT_CHECK_SEVENTH(basalt_mpi_sgesv, __VA_ARGS__)
#define basalt_mpi_dgesv(...) BASALT_CHECK_SEVENTH(basalt_mpi_dgesv, __VA_ARGS__)
#define basalt_mpi_cgesv(...) BASALT_CHECK_SEVENTH(basalt_mpi_cgesv, __VA_ARGS__)
#define basalt_mpi_zgesv(...) BASALT_CHECK_SEVENTH(basalt_mpi_zgesv, __VA_ARGS__)
#define basalt_mpi_sgesv_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_sgesv_ex, __VA_ARGS__)
#define basalt_mpi_dgesv_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_dgesv_ex, __VA_ARGS__)
#define basalt_mpi_cgesv_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_cgesv_ex, __VA_ARGS__)
#define basalt_mpi_zgesv_ex(...) BASALT_CHECK_SEVENTH(basalt_mpi_zgesv_ex, __VA_ARGS__)
#endif

/* NOLINTEND(modernize-*) */
#endif
