/* Part of basalt_mpi.h: the routines that have a name for each precision. Each _ex twin
 * also takes options and fills a report.
 *
 * scripts/generate.py writes this file from interfaces/routines.toml. */
#include "basalt_mpi.h"

#ifndef BASALT_MPI_ROUTINES_H
#define BASALT_MPI_ROUTINES_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#ifdef __cplusplus
extern "C" {
#endif

/* getrf: basalt_xgetrf, across the ranks. */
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

/* getrs: basalt_xgetrs, across the ranks. */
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

/* gesv: basalt_xgesv, across the ranks. */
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

/* getri: basalt_xgetri, across the ranks. */
BASALT_API int64_t basalt_mpi_sgetri(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda,
                                     const int64_t* ipiv);
BASALT_API int64_t basalt_mpi_dgetri(MPI_Comm comm, int64_t n, int64_t nb, double* a, int64_t lda,
                                     const int64_t* ipiv);
BASALT_API int64_t basalt_mpi_cgetri(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_float* a,
                                     int64_t lda, const int64_t* ipiv);
BASALT_API int64_t basalt_mpi_zgetri(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_double* a,
                                     int64_t lda, const int64_t* ipiv);
BASALT_API int64_t basalt_mpi_sgetri_ex(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda,
                                        const int64_t* ipiv, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dgetri_ex(MPI_Comm comm, int64_t n, int64_t nb, double* a,
                                        int64_t lda, const int64_t* ipiv,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_cgetri_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgetri_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        basalt_complex_double* a, int64_t lda, const int64_t* ipiv,
                                        const basalt_options* options, basalt_report* report);

/* geinv: basalt_xgeinv, across the ranks. */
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

/* potrf: basalt_xpotrf, across the ranks. */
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

/* potrs: basalt_xpotrs, across the ranks. */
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

/* posv: basalt_xposv, across the ranks. */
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

/* potri: basalt_xpotri, across the ranks. */
BASALT_API int64_t basalt_mpi_spotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_dpotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_cpotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_mpi_zpotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_mpi_spotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dpotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cpotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        basalt_complex_float* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zpotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        basalt_complex_double* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);

/* poinv: basalt_xpoinv, across the ranks. */
BASALT_API int64_t basalt_mpi_spoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_dpoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                                     int64_t lda);
BASALT_API int64_t basalt_mpi_cpoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_mpi_zpoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_mpi_spoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dpoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                                        int64_t lda, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cpoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        basalt_complex_float* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zpoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        basalt_complex_double* a, int64_t lda,
                                        const basalt_options* options, basalt_report* report);

/* gels: basalt_xgels, across the ranks. */
BASALT_API int64_t basalt_mpi_sgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                                    int64_t nb, float* a, int64_t lda, float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_dgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                                    int64_t nb, double* a, int64_t lda, double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_cgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                                    int64_t nb, basalt_complex_float* a, int64_t lda,
                                    basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_zgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                                    int64_t nb, basalt_complex_double* a, int64_t lda,
                                    basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_mpi_sgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n,
                                       int64_t nrhs, int64_t nb, float* a, int64_t lda, float* b,
                                       int64_t ldb, const basalt_options* options,
                                       basalt_report* report);
BASALT_API int64_t basalt_mpi_dgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n,
                                       int64_t nrhs, int64_t nb, double* a, int64_t lda, double* b,
                                       int64_t ldb, const basalt_options* options,
                                       basalt_report* report);
BASALT_API int64_t basalt_mpi_cgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n,
                                       int64_t nrhs, int64_t nb, basalt_complex_float* a,
                                       int64_t lda, basalt_complex_float* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n,
                                       int64_t nrhs, int64_t nb, basalt_complex_double* a,
                                       int64_t lda, basalt_complex_double* b, int64_t ldb,
                                       const basalt_options* options, basalt_report* report);

/* gecon: basalt_xgecon, across the ranks. */
BASALT_API int64_t basalt_mpi_sgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                     const float* a, int64_t lda, double anorm, double* rcond);
BASALT_API int64_t basalt_mpi_dgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                     const double* a, int64_t lda, double anorm, double* rcond);
BASALT_API int64_t basalt_mpi_cgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda, double anorm,
                                     double* rcond);
BASALT_API int64_t basalt_mpi_zgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda, double anorm,
                                     double* rcond);
BASALT_API int64_t basalt_mpi_sgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                        const float* a, int64_t lda, double anorm, double* rcond,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                        const double* a, int64_t lda, double anorm, double* rcond,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_cgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                        const basalt_complex_float* a, int64_t lda, double anorm,
                                        double* rcond, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_zgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                                        const basalt_complex_double* a, int64_t lda, double anorm,
                                        double* rcond, const basalt_options* options,
                                        basalt_report* report);

/* pocon: basalt_xpocon, across the ranks. */
BASALT_API int64_t basalt_mpi_spocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     const float* a, int64_t lda, double anorm, double* rcond);
BASALT_API int64_t basalt_mpi_dpocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     const double* a, int64_t lda, double anorm, double* rcond);
BASALT_API int64_t basalt_mpi_cpocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda, double anorm,
                                     double* rcond);
BASALT_API int64_t basalt_mpi_zpocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda, double anorm,
                                     double* rcond);
BASALT_API int64_t basalt_mpi_spocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        const float* a, int64_t lda, double anorm, double* rcond,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dpocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        const double* a, int64_t lda, double anorm, double* rcond,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_cpocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        const basalt_complex_float* a, int64_t lda, double anorm,
                                        double* rcond, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_zpocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                                        const basalt_complex_double* a, int64_t lda, double anorm,
                                        double* rcond, const basalt_options* options,
                                        basalt_report* report);

/* lange: basalt_xlange, across the ranks. */
BASALT_API int64_t basalt_mpi_slange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                     const float* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_dlange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                     const double* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_clange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_zlange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_slange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                        const float* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dlange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                        const double* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_clange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                        const basalt_complex_float* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zlange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                                        const basalt_complex_double* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);

/* lansy and lanhe: basalt_xlansy, across the ranks. */
BASALT_API int64_t basalt_mpi_slansy(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                     const float* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_dlansy(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                     const double* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_clanhe(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_zlanhe(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda, double* value);
BASALT_API int64_t basalt_mpi_slansy_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                        const float* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_dlansy_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                        const double* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_clanhe_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                        const basalt_complex_float* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zlanhe_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                                        const basalt_complex_double* a, int64_t lda, double* value,
                                        const basalt_options* options, basalt_report* report);

/* gedet: basalt_xgedet, across the ranks. */
BASALT_API int64_t basalt_mpi_sgedet(MPI_Comm comm, int64_t n, int64_t nb, const float* a,
                                     int64_t lda, const int64_t* ipiv, double* log_abs,
                                     double* sign);
BASALT_API int64_t basalt_mpi_dgedet(MPI_Comm comm, int64_t n, int64_t nb, const double* a,
                                     int64_t lda, const int64_t* ipiv, double* log_abs,
                                     double* sign);
BASALT_API int64_t basalt_mpi_cgedet(MPI_Comm comm, int64_t n, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda,
                                     const int64_t* ipiv, double* log_abs, double* sign);
BASALT_API int64_t basalt_mpi_zgedet(MPI_Comm comm, int64_t n, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda,
                                     const int64_t* ipiv, double* log_abs, double* sign);
BASALT_API int64_t basalt_mpi_sgedet_ex(MPI_Comm comm, int64_t n, int64_t nb, const float* a,
                                        int64_t lda, const int64_t* ipiv, double* log_abs,
                                        double* sign, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dgedet_ex(MPI_Comm comm, int64_t n, int64_t nb, const double* a,
                                        int64_t lda, const int64_t* ipiv, double* log_abs,
                                        double* sign, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cgedet_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        const basalt_complex_float* a, int64_t lda,
                                        const int64_t* ipiv, double* log_abs, double* sign,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zgedet_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        const basalt_complex_double* a, int64_t lda,
                                        const int64_t* ipiv, double* log_abs, double* sign,
                                        const basalt_options* options, basalt_report* report);

/* podet: basalt_xpodet, across the ranks. */
BASALT_API int64_t basalt_mpi_spodet(MPI_Comm comm, int64_t n, int64_t nb, const float* a,
                                     int64_t lda, double* log_abs);
BASALT_API int64_t basalt_mpi_dpodet(MPI_Comm comm, int64_t n, int64_t nb, const double* a,
                                     int64_t lda, double* log_abs);
BASALT_API int64_t basalt_mpi_cpodet(MPI_Comm comm, int64_t n, int64_t nb,
                                     const basalt_complex_float* a, int64_t lda, double* log_abs);
BASALT_API int64_t basalt_mpi_zpodet(MPI_Comm comm, int64_t n, int64_t nb,
                                     const basalt_complex_double* a, int64_t lda, double* log_abs);
BASALT_API int64_t basalt_mpi_spodet_ex(MPI_Comm comm, int64_t n, int64_t nb, const float* a,
                                        int64_t lda, double* log_abs, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_dpodet_ex(MPI_Comm comm, int64_t n, int64_t nb, const double* a,
                                        int64_t lda, double* log_abs, const basalt_options* options,
                                        basalt_report* report);
BASALT_API int64_t basalt_mpi_cpodet_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        const basalt_complex_float* a, int64_t lda, double* log_abs,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_mpi_zpodet_ex(MPI_Comm comm, int64_t n, int64_t nb,
                                        const basalt_complex_double* a, int64_t lda,
                                        double* log_abs, const basalt_options* options,
                                        basalt_report* report);

#ifdef __cplusplus
}
#else
#include "index_checks.h"

#define basalt_mpi_sgetrf(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_sgetrf(__VA_ARGS__))
#define basalt_mpi_sgetrf_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_sgetrf_ex(__VA_ARGS__))
#define basalt_mpi_dgetrf(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_dgetrf(__VA_ARGS__))
#define basalt_mpi_dgetrf_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_dgetrf_ex(__VA_ARGS__))
#define basalt_mpi_cgetrf(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_cgetrf(__VA_ARGS__))
#define basalt_mpi_cgetrf_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_cgetrf_ex(__VA_ARGS__))
#define basalt_mpi_zgetrf(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_zgetrf(__VA_ARGS__))
#define basalt_mpi_zgetrf_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_zgetrf_ex(__VA_ARGS__))
#define basalt_mpi_sgetrs(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_sgetrs(__VA_ARGS__))
#define basalt_mpi_sgetrs_ex(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_sgetrs_ex(__VA_ARGS__))
#define basalt_mpi_dgetrs(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_dgetrs(__VA_ARGS__))
#define basalt_mpi_dgetrs_ex(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_dgetrs_ex(__VA_ARGS__))
#define basalt_mpi_cgetrs(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_cgetrs(__VA_ARGS__))
#define basalt_mpi_cgetrs_ex(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_cgetrs_ex(__VA_ARGS__))
#define basalt_mpi_zgetrs(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_zgetrs(__VA_ARGS__))
#define basalt_mpi_zgetrs_ex(...) (BASALT_WIDE(8, __VA_ARGS__), basalt_mpi_zgetrs_ex(__VA_ARGS__))
#define basalt_mpi_sgesv(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_sgesv(__VA_ARGS__))
#define basalt_mpi_sgesv_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_sgesv_ex(__VA_ARGS__))
#define basalt_mpi_dgesv(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_dgesv(__VA_ARGS__))
#define basalt_mpi_dgesv_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_dgesv_ex(__VA_ARGS__))
#define basalt_mpi_cgesv(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_cgesv(__VA_ARGS__))
#define basalt_mpi_cgesv_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_cgesv_ex(__VA_ARGS__))
#define basalt_mpi_zgesv(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_zgesv(__VA_ARGS__))
#define basalt_mpi_zgesv_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_mpi_zgesv_ex(__VA_ARGS__))
#define basalt_mpi_sgetri(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_sgetri(__VA_ARGS__))
#define basalt_mpi_sgetri_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_sgetri_ex(__VA_ARGS__))
#define basalt_mpi_dgetri(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_dgetri(__VA_ARGS__))
#define basalt_mpi_dgetri_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_dgetri_ex(__VA_ARGS__))
#define basalt_mpi_cgetri(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_cgetri(__VA_ARGS__))
#define basalt_mpi_cgetri_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_cgetri_ex(__VA_ARGS__))
#define basalt_mpi_zgetri(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_zgetri(__VA_ARGS__))
#define basalt_mpi_zgetri_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_zgetri_ex(__VA_ARGS__))
#define basalt_mpi_sgedet(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_sgedet(__VA_ARGS__))
#define basalt_mpi_sgedet_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_sgedet_ex(__VA_ARGS__))
#define basalt_mpi_dgedet(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_dgedet(__VA_ARGS__))
#define basalt_mpi_dgedet_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_dgedet_ex(__VA_ARGS__))
#define basalt_mpi_cgedet(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_cgedet(__VA_ARGS__))
#define basalt_mpi_cgedet_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_cgedet_ex(__VA_ARGS__))
#define basalt_mpi_zgedet(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_zgedet(__VA_ARGS__))
#define basalt_mpi_zgedet_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_mpi_zgedet_ex(__VA_ARGS__))
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
