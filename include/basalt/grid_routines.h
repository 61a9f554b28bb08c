/* Part of basalt_mpi.h: the routines that have a name for each precision. Each _ex twin
 * also takes options and fills a report.
 *
 * scripts/generate.py writes this file from interfaces/routines.toml. */
#include "basalt_mpi.h"

#ifndef BASALT_GRID_ROUTINES_H
#define BASALT_GRID_ROUTINES_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#ifdef __cplusplus
extern "C" {
#endif

/* getrf: basalt_xgetrf, on a grid. */
BASALT_API int64_t basalt_grid_sgetrf(const basalt_grid* grid, int64_t m, int64_t n, float* a,
                                      const basalt_descriptor* desca, int64_t* ipiv);
BASALT_API int64_t basalt_grid_dgetrf(const basalt_grid* grid, int64_t m, int64_t n, double* a,
                                      const basalt_descriptor* desca, int64_t* ipiv);
BASALT_API int64_t basalt_grid_cgetrf(const basalt_grid* grid, int64_t m, int64_t n,
                                      basalt_complex_float* a, const basalt_descriptor* desca,
                                      int64_t* ipiv);
BASALT_API int64_t basalt_grid_zgetrf(const basalt_grid* grid, int64_t m, int64_t n,
                                      basalt_complex_double* a, const basalt_descriptor* desca,
                                      int64_t* ipiv);
BASALT_API int64_t basalt_grid_sgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n, float* a,
                                         const basalt_descriptor* desca, int64_t* ipiv,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n, double* a,
                                         const basalt_descriptor* desca, int64_t* ipiv,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n,
                                         basalt_complex_float* a, const basalt_descriptor* desca,
                                         int64_t* ipiv, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_zgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n,
                                         basalt_complex_double* a, const basalt_descriptor* desca,
                                         int64_t* ipiv, const basalt_options* options,
                                         basalt_report* report);

/* getrs: basalt_xgetrs, on a grid. */
BASALT_API int64_t basalt_grid_sgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                                      const float* a, const basalt_descriptor* desca,
                                      const int64_t* ipiv, float* b,
                                      const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_dgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                                      const double* a, const basalt_descriptor* desca,
                                      const int64_t* ipiv, double* b,
                                      const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_cgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      const int64_t* ipiv, basalt_complex_float* b,
                                      const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_zgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv,
                                      basalt_complex_double* b, const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_sgetrs_ex(const basalt_grid* grid, char trans, int64_t n,
                                         int64_t nrhs, const float* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         float* b, const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgetrs_ex(const basalt_grid* grid, char trans, int64_t n,
                                         int64_t nrhs, const double* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         double* b, const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgetrs_ex(const basalt_grid* grid, char trans, int64_t n,
                                         int64_t nrhs, const basalt_complex_float* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         basalt_complex_float* b, const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zgetrs_ex(const basalt_grid* grid, char trans, int64_t n,
                                         int64_t nrhs, const basalt_complex_double* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         basalt_complex_double* b, const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);

/* gesv: basalt_xgesv, on a grid. */
BASALT_API int64_t basalt_grid_sgesv(const basalt_grid* grid, int64_t n, int64_t nrhs, float* a,
                                     const basalt_descriptor* desca, int64_t* ipiv, float* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_dgesv(const basalt_grid* grid, int64_t n, int64_t nrhs, double* a,
                                     const basalt_descriptor* desca, int64_t* ipiv, double* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_cgesv(const basalt_grid* grid, int64_t n, int64_t nrhs,
                                     basalt_complex_float* a, const basalt_descriptor* desca,
                                     int64_t* ipiv, basalt_complex_float* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_zgesv(const basalt_grid* grid, int64_t n, int64_t nrhs,
                                     basalt_complex_double* a, const basalt_descriptor* desca,
                                     int64_t* ipiv, basalt_complex_double* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_sgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs, float* a,
                                        const basalt_descriptor* desca, int64_t* ipiv, float* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs, double* a,
                                        const basalt_descriptor* desca, int64_t* ipiv, double* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs,
                                        basalt_complex_float* a, const basalt_descriptor* desca,
                                        int64_t* ipiv, basalt_complex_float* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs,
                                        basalt_complex_double* a, const basalt_descriptor* desca,
                                        int64_t* ipiv, basalt_complex_double* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);

/* getri: basalt_xgetri, on a grid. */
BASALT_API int64_t basalt_grid_sgetri(const basalt_grid* grid, int64_t n, float* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv);
BASALT_API int64_t basalt_grid_dgetri(const basalt_grid* grid, int64_t n, double* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv);
BASALT_API int64_t basalt_grid_cgetri(const basalt_grid* grid, int64_t n, basalt_complex_float* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv);
BASALT_API int64_t basalt_grid_zgetri(const basalt_grid* grid, int64_t n, basalt_complex_double* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv);
BASALT_API int64_t basalt_grid_sgetri_ex(const basalt_grid* grid, int64_t n, float* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgetri_ex(const basalt_grid* grid, int64_t n, double* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgetri_ex(const basalt_grid* grid, int64_t n,
                                         basalt_complex_float* a, const basalt_descriptor* desca,
                                         const int64_t* ipiv, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_zgetri_ex(const basalt_grid* grid, int64_t n,
                                         basalt_complex_double* a, const basalt_descriptor* desca,
                                         const int64_t* ipiv, const basalt_options* options,
                                         basalt_report* report);

/* geinv: basalt_xgeinv, on a grid. */
BASALT_API int64_t basalt_grid_sgeinv(const basalt_grid* grid, int64_t n, float* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_dgeinv(const basalt_grid* grid, int64_t n, double* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_cgeinv(const basalt_grid* grid, int64_t n, basalt_complex_float* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_zgeinv(const basalt_grid* grid, int64_t n, basalt_complex_double* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_sgeinv_ex(const basalt_grid* grid, int64_t n, float* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgeinv_ex(const basalt_grid* grid, int64_t n, double* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgeinv_ex(const basalt_grid* grid, int64_t n,
                                         basalt_complex_float* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zgeinv_ex(const basalt_grid* grid, int64_t n,
                                         basalt_complex_double* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);

/* potrf: basalt_xpotrf, on a grid. */
BASALT_API int64_t basalt_grid_spotrf(const basalt_grid* grid, char uplo, int64_t n, float* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_dpotrf(const basalt_grid* grid, char uplo, int64_t n, double* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_cpotrf(const basalt_grid* grid, char uplo, int64_t n,
                                      basalt_complex_float* a, const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_zpotrf(const basalt_grid* grid, char uplo, int64_t n,
                                      basalt_complex_double* a, const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_spotrf_ex(const basalt_grid* grid, char uplo, int64_t n, float* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dpotrf_ex(const basalt_grid* grid, char uplo, int64_t n, double* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cpotrf_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         basalt_complex_float* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zpotrf_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         basalt_complex_double* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);

/* potrs: basalt_xpotrs, on a grid. */
BASALT_API int64_t basalt_grid_spotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                      const float* a, const basalt_descriptor* desca, float* b,
                                      const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_dpotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                      const double* a, const basalt_descriptor* desca, double* b,
                                      const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_cpotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      basalt_complex_float* b, const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_zpotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, basalt_complex_double* b,
                                      const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_spotrs_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         int64_t nrhs, const float* a,
                                         const basalt_descriptor* desca, float* b,
                                         const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dpotrs_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         int64_t nrhs, const double* a,
                                         const basalt_descriptor* desca, double* b,
                                         const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cpotrs_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         int64_t nrhs, const basalt_complex_float* a,
                                         const basalt_descriptor* desca, basalt_complex_float* b,
                                         const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zpotrs_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         int64_t nrhs, const basalt_complex_double* a,
                                         const basalt_descriptor* desca, basalt_complex_double* b,
                                         const basalt_descriptor* descb,
                                         const basalt_options* options, basalt_report* report);

/* posv: basalt_xposv, on a grid. */
BASALT_API int64_t basalt_grid_sposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                     float* a, const basalt_descriptor* desca, float* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_dposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                     double* a, const basalt_descriptor* desca, double* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_cposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                     basalt_complex_float* a, const basalt_descriptor* desca,
                                     basalt_complex_float* b, const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_zposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                     basalt_complex_double* a, const basalt_descriptor* desca,
                                     basalt_complex_double* b, const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_sposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                        float* a, const basalt_descriptor* desca, float* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                        double* a, const basalt_descriptor* desca, double* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                        basalt_complex_float* a, const basalt_descriptor* desca,
                                        basalt_complex_float* b, const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                                        basalt_complex_double* a, const basalt_descriptor* desca,
                                        basalt_complex_double* b, const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);

/* potri: basalt_xpotri, on a grid. */
BASALT_API int64_t basalt_grid_spotri(const basalt_grid* grid, char uplo, int64_t n, float* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_dpotri(const basalt_grid* grid, char uplo, int64_t n, double* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_cpotri(const basalt_grid* grid, char uplo, int64_t n,
                                      basalt_complex_float* a, const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_zpotri(const basalt_grid* grid, char uplo, int64_t n,
                                      basalt_complex_double* a, const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_spotri_ex(const basalt_grid* grid, char uplo, int64_t n, float* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dpotri_ex(const basalt_grid* grid, char uplo, int64_t n, double* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cpotri_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         basalt_complex_float* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zpotri_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         basalt_complex_double* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);

/* poinv: basalt_xpoinv, on a grid. */
BASALT_API int64_t basalt_grid_spoinv(const basalt_grid* grid, char uplo, int64_t n, float* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_dpoinv(const basalt_grid* grid, char uplo, int64_t n, double* a,
                                      const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_cpoinv(const basalt_grid* grid, char uplo, int64_t n,
                                      basalt_complex_float* a, const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_zpoinv(const basalt_grid* grid, char uplo, int64_t n,
                                      basalt_complex_double* a, const basalt_descriptor* desca);
BASALT_API int64_t basalt_grid_spoinv_ex(const basalt_grid* grid, char uplo, int64_t n, float* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dpoinv_ex(const basalt_grid* grid, char uplo, int64_t n, double* a,
                                         const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cpoinv_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         basalt_complex_float* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zpoinv_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         basalt_complex_double* a, const basalt_descriptor* desca,
                                         const basalt_options* options, basalt_report* report);

/* gels: basalt_xgels, on a grid. */
BASALT_API int64_t basalt_grid_sgels(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                     int64_t nrhs, float* a, const basalt_descriptor* desca,
                                     float* b, const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_dgels(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                     int64_t nrhs, double* a, const basalt_descriptor* desca,
                                     double* b, const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_cgels(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                     int64_t nrhs, basalt_complex_float* a,
                                     const basalt_descriptor* desca, basalt_complex_float* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_zgels(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                     int64_t nrhs, basalt_complex_double* a,
                                     const basalt_descriptor* desca, basalt_complex_double* b,
                                     const basalt_descriptor* descb);
BASALT_API int64_t basalt_grid_sgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                        int64_t nrhs, float* a, const basalt_descriptor* desca,
                                        float* b, const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                        int64_t nrhs, double* a, const basalt_descriptor* desca,
                                        double* b, const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                        int64_t nrhs, basalt_complex_float* a,
                                        const basalt_descriptor* desca, basalt_complex_float* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                                        int64_t nrhs, basalt_complex_double* a,
                                        const basalt_descriptor* desca, basalt_complex_double* b,
                                        const basalt_descriptor* descb,
                                        const basalt_options* options, basalt_report* report);

/* gecon: basalt_xgecon, on a grid. */
BASALT_API int64_t basalt_grid_sgecon(const basalt_grid* grid, char norm, int64_t n, const float* a,
                                      const basalt_descriptor* desca, double anorm, double* rcond);
BASALT_API int64_t basalt_grid_dgecon(const basalt_grid* grid, char norm, int64_t n,
                                      const double* a, const basalt_descriptor* desca, double anorm,
                                      double* rcond);
BASALT_API int64_t basalt_grid_cgecon(const basalt_grid* grid, char norm, int64_t n,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      double anorm, double* rcond);
BASALT_API int64_t basalt_grid_zgecon(const basalt_grid* grid, char norm, int64_t n,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, double anorm, double* rcond);
BASALT_API int64_t basalt_grid_sgecon_ex(const basalt_grid* grid, char norm, int64_t n,
                                         const float* a, const basalt_descriptor* desca,
                                         double anorm, double* rcond, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_dgecon_ex(const basalt_grid* grid, char norm, int64_t n,
                                         const double* a, const basalt_descriptor* desca,
                                         double anorm, double* rcond, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_cgecon_ex(const basalt_grid* grid, char norm, int64_t n,
                                         const basalt_complex_float* a,
                                         const basalt_descriptor* desca, double anorm,
                                         double* rcond, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_zgecon_ex(const basalt_grid* grid, char norm, int64_t n,
                                         const basalt_complex_double* a,
                                         const basalt_descriptor* desca, double anorm,
                                         double* rcond, const basalt_options* options,
                                         basalt_report* report);

/* pocon: basalt_xpocon, on a grid. */
BASALT_API int64_t basalt_grid_spocon(const basalt_grid* grid, char uplo, int64_t n, const float* a,
                                      const basalt_descriptor* desca, double anorm, double* rcond);
BASALT_API int64_t basalt_grid_dpocon(const basalt_grid* grid, char uplo, int64_t n,
                                      const double* a, const basalt_descriptor* desca, double anorm,
                                      double* rcond);
BASALT_API int64_t basalt_grid_cpocon(const basalt_grid* grid, char uplo, int64_t n,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      double anorm, double* rcond);
BASALT_API int64_t basalt_grid_zpocon(const basalt_grid* grid, char uplo, int64_t n,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, double anorm, double* rcond);
BASALT_API int64_t basalt_grid_spocon_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         const float* a, const basalt_descriptor* desca,
                                         double anorm, double* rcond, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_dpocon_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         const double* a, const basalt_descriptor* desca,
                                         double anorm, double* rcond, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_cpocon_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         const basalt_complex_float* a,
                                         const basalt_descriptor* desca, double anorm,
                                         double* rcond, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_zpocon_ex(const basalt_grid* grid, char uplo, int64_t n,
                                         const basalt_complex_double* a,
                                         const basalt_descriptor* desca, double anorm,
                                         double* rcond, const basalt_options* options,
                                         basalt_report* report);

/* lange: basalt_xlange, on a grid. */
BASALT_API int64_t basalt_grid_slange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                      const float* a, const basalt_descriptor* desca,
                                      double* value);
BASALT_API int64_t basalt_grid_dlange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                      const double* a, const basalt_descriptor* desca,
                                      double* value);
BASALT_API int64_t basalt_grid_clange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      double* value);
BASALT_API int64_t basalt_grid_zlange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, double* value);
BASALT_API int64_t basalt_grid_slange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                         const float* a, const basalt_descriptor* desca,
                                         double* value, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_dlange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                         const double* a, const basalt_descriptor* desca,
                                         double* value, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_clange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                         const basalt_complex_float* a,
                                         const basalt_descriptor* desca, double* value,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zlange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                                         const basalt_complex_double* a,
                                         const basalt_descriptor* desca, double* value,
                                         const basalt_options* options, basalt_report* report);

/* lansy and lanhe: basalt_xlansy, on a grid. */
BASALT_API int64_t basalt_grid_slansy(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                      const float* a, const basalt_descriptor* desca,
                                      double* value);
BASALT_API int64_t basalt_grid_dlansy(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                      const double* a, const basalt_descriptor* desca,
                                      double* value);
BASALT_API int64_t basalt_grid_clanhe(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      double* value);
BASALT_API int64_t basalt_grid_zlanhe(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, double* value);
BASALT_API int64_t basalt_grid_slansy_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                         const float* a, const basalt_descriptor* desca,
                                         double* value, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_dlansy_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                         const double* a, const basalt_descriptor* desca,
                                         double* value, const basalt_options* options,
                                         basalt_report* report);
BASALT_API int64_t basalt_grid_clanhe_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                         const basalt_complex_float* a,
                                         const basalt_descriptor* desca, double* value,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zlanhe_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                                         const basalt_complex_double* a,
                                         const basalt_descriptor* desca, double* value,
                                         const basalt_options* options, basalt_report* report);

/* gedet: basalt_xgedet, on a grid. */
BASALT_API int64_t basalt_grid_sgedet(const basalt_grid* grid, int64_t n, const float* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv,
                                      double* log_abs, double* sign);
BASALT_API int64_t basalt_grid_dgedet(const basalt_grid* grid, int64_t n, const double* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv,
                                      double* log_abs, double* sign);
BASALT_API int64_t basalt_grid_cgedet(const basalt_grid* grid, int64_t n,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      const int64_t* ipiv, double* log_abs, double* sign);
BASALT_API int64_t basalt_grid_zgedet(const basalt_grid* grid, int64_t n,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, const int64_t* ipiv,
                                      double* log_abs, double* sign);
BASALT_API int64_t basalt_grid_sgedet_ex(const basalt_grid* grid, int64_t n, const float* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         double* log_abs, double* sign,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dgedet_ex(const basalt_grid* grid, int64_t n, const double* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         double* log_abs, double* sign,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cgedet_ex(const basalt_grid* grid, int64_t n,
                                         const basalt_complex_float* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         double* log_abs, double* sign,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zgedet_ex(const basalt_grid* grid, int64_t n,
                                         const basalt_complex_double* a,
                                         const basalt_descriptor* desca, const int64_t* ipiv,
                                         double* log_abs, double* sign,
                                         const basalt_options* options, basalt_report* report);

/* podet: basalt_xpodet, on a grid. */
BASALT_API int64_t basalt_grid_spodet(const basalt_grid* grid, int64_t n, const float* a,
                                      const basalt_descriptor* desca, double* log_abs);
BASALT_API int64_t basalt_grid_dpodet(const basalt_grid* grid, int64_t n, const double* a,
                                      const basalt_descriptor* desca, double* log_abs);
BASALT_API int64_t basalt_grid_cpodet(const basalt_grid* grid, int64_t n,
                                      const basalt_complex_float* a, const basalt_descriptor* desca,
                                      double* log_abs);
BASALT_API int64_t basalt_grid_zpodet(const basalt_grid* grid, int64_t n,
                                      const basalt_complex_double* a,
                                      const basalt_descriptor* desca, double* log_abs);
BASALT_API int64_t basalt_grid_spodet_ex(const basalt_grid* grid, int64_t n, const float* a,
                                         const basalt_descriptor* desca, double* log_abs,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_dpodet_ex(const basalt_grid* grid, int64_t n, const double* a,
                                         const basalt_descriptor* desca, double* log_abs,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_cpodet_ex(const basalt_grid* grid, int64_t n,
                                         const basalt_complex_float* a,
                                         const basalt_descriptor* desca, double* log_abs,
                                         const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_grid_zpodet_ex(const basalt_grid* grid, int64_t n,
                                         const basalt_complex_double* a,
                                         const basalt_descriptor* desca, double* log_abs,
                                         const basalt_options* options, basalt_report* report);

#ifdef __cplusplus
}
#else
#include "index_checks.h"

#define basalt_grid_sgetrf(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_sgetrf(__VA_ARGS__))
#define basalt_grid_sgetrf_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_sgetrf_ex(__VA_ARGS__))
#define basalt_grid_dgetrf(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_dgetrf(__VA_ARGS__))
#define basalt_grid_dgetrf_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_dgetrf_ex(__VA_ARGS__))
#define basalt_grid_cgetrf(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_cgetrf(__VA_ARGS__))
#define basalt_grid_cgetrf_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_cgetrf_ex(__VA_ARGS__))
#define basalt_grid_zgetrf(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_zgetrf(__VA_ARGS__))
#define basalt_grid_zgetrf_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_zgetrf_ex(__VA_ARGS__))
#define basalt_grid_sgetrs(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_sgetrs(__VA_ARGS__))
#define basalt_grid_sgetrs_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_sgetrs_ex(__VA_ARGS__))
#define basalt_grid_dgetrs(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_dgetrs(__VA_ARGS__))
#define basalt_grid_dgetrs_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_dgetrs_ex(__VA_ARGS__))
#define basalt_grid_cgetrs(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_cgetrs(__VA_ARGS__))
#define basalt_grid_cgetrs_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_cgetrs_ex(__VA_ARGS__))
#define basalt_grid_zgetrs(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_zgetrs(__VA_ARGS__))
#define basalt_grid_zgetrs_ex(...) (BASALT_WIDE(7, __VA_ARGS__), basalt_grid_zgetrs_ex(__VA_ARGS__))
#define basalt_grid_sgesv(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_sgesv(__VA_ARGS__))
#define basalt_grid_sgesv_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_sgesv_ex(__VA_ARGS__))
#define basalt_grid_dgesv(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_dgesv(__VA_ARGS__))
#define basalt_grid_dgesv_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_dgesv_ex(__VA_ARGS__))
#define basalt_grid_cgesv(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_cgesv(__VA_ARGS__))
#define basalt_grid_cgesv_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_cgesv_ex(__VA_ARGS__))
#define basalt_grid_zgesv(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_zgesv(__VA_ARGS__))
#define basalt_grid_zgesv_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_grid_zgesv_ex(__VA_ARGS__))
#define basalt_grid_sgetri(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_sgetri(__VA_ARGS__))
#define basalt_grid_sgetri_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_sgetri_ex(__VA_ARGS__))
#define basalt_grid_dgetri(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_dgetri(__VA_ARGS__))
#define basalt_grid_dgetri_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_dgetri_ex(__VA_ARGS__))
#define basalt_grid_cgetri(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_cgetri(__VA_ARGS__))
#define basalt_grid_cgetri_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_cgetri_ex(__VA_ARGS__))
#define basalt_grid_zgetri(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_zgetri(__VA_ARGS__))
#define basalt_grid_zgetri_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_zgetri_ex(__VA_ARGS__))
#define basalt_grid_sgedet(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_sgedet(__VA_ARGS__))
#define basalt_grid_sgedet_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_sgedet_ex(__VA_ARGS__))
#define basalt_grid_dgedet(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_dgedet(__VA_ARGS__))
#define basalt_grid_dgedet_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_dgedet_ex(__VA_ARGS__))
#define basalt_grid_cgedet(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_cgedet(__VA_ARGS__))
#define basalt_grid_cgedet_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_cgedet_ex(__VA_ARGS__))
#define basalt_grid_zgedet(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_zgedet(__VA_ARGS__))
#define basalt_grid_zgedet_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_grid_zgedet_ex(__VA_ARGS__))
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
