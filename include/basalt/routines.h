/* Part of basalt.h: the routines that have a name for each precision. Each _ex twin
 * also takes options and fills a report.
 *
 * scripts/generate.py writes this file from interfaces/routines.toml. */
#include "basalt.h"

#ifndef BASALT_ROUTINES_H
#define BASALT_ROUTINES_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#ifdef __cplusplus
extern "C" {
#endif

/* getrf: factors the m x n matrix as P A = L U, with partial pivoting. On return a holds L (its
 * unit diagonal is not stored) and U, and row i was exchanged with row ipiv[i - 1], for i = 1 ..
 * min(m, n). A result i > 0 means that U(i, i) is exactly zero; the factors are complete all the
 * same, as they are after BASALT_ERROR_UNSTABLE. */
BASALT_API int64_t basalt_sgetrf(int64_t m, int64_t n, float* a, int64_t lda, int64_t* ipiv);
BASALT_API int64_t basalt_dgetrf(int64_t m, int64_t n, double* a, int64_t lda, int64_t* ipiv);
BASALT_API int64_t basalt_cgetrf(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda,
                                 int64_t* ipiv);
BASALT_API int64_t basalt_zgetrf(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda,
                                 int64_t* ipiv);
BASALT_API int64_t basalt_sgetrf_ex(int64_t m, int64_t n, float* a, int64_t lda, int64_t* ipiv,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgetrf_ex(int64_t m, int64_t n, double* a, int64_t lda, int64_t* ipiv,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgetrf_ex(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda,
                                    int64_t* ipiv, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zgetrf_ex(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda,
                                    int64_t* ipiv, const basalt_options* options,
                                    basalt_report* report);

/* getrs: overwrites the n x nrhs matrix B with the solution of op(A) X = B, from getrf's
 * results. trans is 'N' for A, 'T' for its transpose or 'C' for its conjugate transpose. */
BASALT_API int64_t basalt_sgetrs(char trans, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                                 const int64_t* ipiv, float* b, int64_t ldb);
BASALT_API int64_t basalt_dgetrs(char trans, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                                 const int64_t* ipiv, double* b, int64_t ldb);
BASALT_API int64_t basalt_cgetrs(char trans, int64_t n, int64_t nrhs, const basalt_complex_float* a,
                                 int64_t lda, const int64_t* ipiv, basalt_complex_float* b,
                                 int64_t ldb);
BASALT_API int64_t basalt_zgetrs(char trans, int64_t n, int64_t nrhs,
                                 const basalt_complex_double* a, int64_t lda, const int64_t* ipiv,
                                 basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_sgetrs_ex(char trans, int64_t n, int64_t nrhs, const float* a,
                                    int64_t lda, const int64_t* ipiv, float* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgetrs_ex(char trans, int64_t n, int64_t nrhs, const double* a,
                                    int64_t lda, const int64_t* ipiv, double* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgetrs_ex(char trans, int64_t n, int64_t nrhs,
                                    const basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                                    basalt_complex_float* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgetrs_ex(char trans, int64_t n, int64_t nrhs,
                                    const basalt_complex_double* a, int64_t lda,
                                    const int64_t* ipiv, basalt_complex_double* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);

/* gesv: getrf, then getrs. After a zero pivot, B is left as it was. */
BASALT_API int64_t basalt_sgesv(int64_t n, int64_t nrhs, float* a, int64_t lda, int64_t* ipiv,
                                float* b, int64_t ldb);
BASALT_API int64_t basalt_dgesv(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv,
                                double* b, int64_t ldb);
BASALT_API int64_t basalt_cgesv(int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                                int64_t* ipiv, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_zgesv(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                                int64_t* ipiv, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_sgesv_ex(int64_t n, int64_t nrhs, float* a, int64_t lda, int64_t* ipiv,
                                   float* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_dgesv_ex(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv,
                                   double* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_cgesv_ex(int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                                   int64_t* ipiv, basalt_complex_float* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgesv_ex(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                                   int64_t* ipiv, basalt_complex_double* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);

/* getri: overwrites getrf's factors with the inverse of A. As in LAPACK, the last pivot is not
 * read. A result i from 1 to n means that U(i, i) is exactly zero; a is then left as it was. */
BASALT_API int64_t basalt_sgetri(int64_t n, float* a, int64_t lda, const int64_t* ipiv);
BASALT_API int64_t basalt_dgetri(int64_t n, double* a, int64_t lda, const int64_t* ipiv);
BASALT_API int64_t basalt_cgetri(int64_t n, basalt_complex_float* a, int64_t lda,
                                 const int64_t* ipiv);
BASALT_API int64_t basalt_zgetri(int64_t n, basalt_complex_double* a, int64_t lda,
                                 const int64_t* ipiv);
BASALT_API int64_t basalt_sgetri_ex(int64_t n, float* a, int64_t lda, const int64_t* ipiv,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgetri_ex(int64_t n, double* a, int64_t lda, const int64_t* ipiv,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgetri_ex(int64_t n, basalt_complex_float* a, int64_t lda,
                                    const int64_t* ipiv, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zgetri_ex(int64_t n, basalt_complex_double* a, int64_t lda,
                                    const int64_t* ipiv, const basalt_options* options,
                                    basalt_report* report);

/* geinv: overwrites A with its inverse. A result i from 1 to n means that U(i, i) is exactly
 * zero; a then holds getrf's L and U. */
BASALT_API int64_t basalt_sgeinv(int64_t n, float* a, int64_t lda);
BASALT_API int64_t basalt_dgeinv(int64_t n, double* a, int64_t lda);
BASALT_API int64_t basalt_cgeinv(int64_t n, basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_zgeinv(int64_t n, basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_sgeinv_ex(int64_t n, float* a, int64_t lda, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dgeinv_ex(int64_t n, double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgeinv_ex(int64_t n, basalt_complex_float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgeinv_ex(int64_t n, basalt_complex_double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);

/* potrf: factors a Hermitian positive definite matrix as L L^H (uplo 'L') or U^H U (uplo 'U').
 * Here and below, only the triangle that uplo names is used and written. A result i > 0 means
 * that the leading i x i block is not positive definite; the triangle then holds partial
 * results. */
BASALT_API int64_t basalt_spotrf(char uplo, int64_t n, float* a, int64_t lda);
BASALT_API int64_t basalt_dpotrf(char uplo, int64_t n, double* a, int64_t lda);
BASALT_API int64_t basalt_cpotrf(char uplo, int64_t n, basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_zpotrf(char uplo, int64_t n, basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_spotrf_ex(char uplo, int64_t n, float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dpotrf_ex(char uplo, int64_t n, double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cpotrf_ex(char uplo, int64_t n, basalt_complex_float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zpotrf_ex(char uplo, int64_t n, basalt_complex_double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);

/* potrs: overwrites B with the solution of A X = B, from potrf's factor. */
BASALT_API int64_t basalt_spotrs(char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                                 float* b, int64_t ldb);
BASALT_API int64_t basalt_dpotrs(char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                                 double* b, int64_t ldb);
BASALT_API int64_t basalt_cpotrs(char uplo, int64_t n, int64_t nrhs, const basalt_complex_float* a,
                                 int64_t lda, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_zpotrs(char uplo, int64_t n, int64_t nrhs, const basalt_complex_double* a,
                                 int64_t lda, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_spotrs_ex(char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                                    float* b, int64_t ldb, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dpotrs_ex(char uplo, int64_t n, int64_t nrhs, const double* a,
                                    int64_t lda, double* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cpotrs_ex(char uplo, int64_t n, int64_t nrhs,
                                    const basalt_complex_float* a, int64_t lda,
                                    basalt_complex_float* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zpotrs_ex(char uplo, int64_t n, int64_t nrhs,
                                    const basalt_complex_double* a, int64_t lda,
                                    basalt_complex_double* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);

/* posv: potrf, then potrs. When A is not positive definite, B is left as it was. */
BASALT_API int64_t basalt_sposv(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                                int64_t ldb);
BASALT_API int64_t basalt_dposv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                double* b, int64_t ldb);
BASALT_API int64_t basalt_cposv(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a,
                                int64_t lda, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_zposv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                int64_t lda, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_sposv_ex(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda,
                                   float* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_dposv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                   double* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_cposv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a,
                                   int64_t lda, basalt_complex_float* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zposv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                   int64_t lda, basalt_complex_double* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);

/* potri: overwrites potrf's factor with the same triangle of the inverse of A. A result i from 1
 * to n means that the factor's entry (i, i) is exactly zero; a is then left as it was. */
BASALT_API int64_t basalt_spotri(char uplo, int64_t n, float* a, int64_t lda);
BASALT_API int64_t basalt_dpotri(char uplo, int64_t n, double* a, int64_t lda);
BASALT_API int64_t basalt_cpotri(char uplo, int64_t n, basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_zpotri(char uplo, int64_t n, basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_spotri_ex(char uplo, int64_t n, float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dpotri_ex(char uplo, int64_t n, double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cpotri_ex(char uplo, int64_t n, basalt_complex_float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zpotri_ex(char uplo, int64_t n, basalt_complex_double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);

/* poinv: potrf, then potri. A result from 1 to n is potrf's. */
BASALT_API int64_t basalt_spoinv(char uplo, int64_t n, float* a, int64_t lda);
BASALT_API int64_t basalt_dpoinv(char uplo, int64_t n, double* a, int64_t lda);
BASALT_API int64_t basalt_cpoinv(char uplo, int64_t n, basalt_complex_float* a, int64_t lda);
BASALT_API int64_t basalt_zpoinv(char uplo, int64_t n, basalt_complex_double* a, int64_t lda);
BASALT_API int64_t basalt_spoinv_ex(char uplo, int64_t n, float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dpoinv_ex(char uplo, int64_t n, double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cpoinv_ex(char uplo, int64_t n, basalt_complex_float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zpoinv_ex(char uplo, int64_t n, basalt_complex_double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);

/* trtrs: overwrites B with the solution of op(A) X = B for a triangular A. diag is 'U' to take
 * A's diagonal as ones, or 'N'. A result i > 0 means that A(i, i) is exactly zero; B is then
 * left as it was. */
BASALT_API int64_t basalt_strtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                 const float* a, int64_t lda, float* b, int64_t ldb);
BASALT_API int64_t basalt_dtrtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                 const double* a, int64_t lda, double* b, int64_t ldb);
BASALT_API int64_t basalt_ctrtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                 const basalt_complex_float* a, int64_t lda,
                                 basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_ztrtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                 const basalt_complex_double* a, int64_t lda,
                                 basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_strtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                    const float* a, int64_t lda, float* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dtrtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                    const double* a, int64_t lda, double* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_ctrtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                    const basalt_complex_float* a, int64_t lda,
                                    basalt_complex_float* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_ztrtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                                    const basalt_complex_double* a, int64_t lda,
                                    basalt_complex_double* b, int64_t ldb,
                                    const basalt_options* options, basalt_report* report);

/* trtri: overwrites a triangular A with its inverse. A result i > 0 means that A(i, i) is
 * exactly zero; a is then left as it was. */
BASALT_API int64_t basalt_strtri(char uplo, char diag, int64_t n, float* a, int64_t lda);
BASALT_API int64_t basalt_dtrtri(char uplo, char diag, int64_t n, double* a, int64_t lda);
BASALT_API int64_t basalt_ctrtri(char uplo, char diag, int64_t n, basalt_complex_float* a,
                                 int64_t lda);
BASALT_API int64_t basalt_ztrtri(char uplo, char diag, int64_t n, basalt_complex_double* a,
                                 int64_t lda);
BASALT_API int64_t basalt_strtri_ex(char uplo, char diag, int64_t n, float* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dtrtri_ex(char uplo, char diag, int64_t n, double* a, int64_t lda,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_ctrtri_ex(char uplo, char diag, int64_t n, basalt_complex_float* a,
                                    int64_t lda, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_ztrtri_ex(char uplo, char diag, int64_t n, basalt_complex_double* a,
                                    int64_t lda, const basalt_options* options,
                                    basalt_report* report);

/* trsm: overwrites the m x n matrix B with the solution of op(A) X = alpha B (side 'L') or X
 * op(A) = alpha B (side 'R'). The result is trtrs's. As in CBLAS, a complex alpha is passed by
 * its address. */
BASALT_API int64_t basalt_strsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                                float alpha, const float* a, int64_t lda, float* b, int64_t ldb);
BASALT_API int64_t basalt_dtrsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                                double alpha, const double* a, int64_t lda, double* b, int64_t ldb);
BASALT_API int64_t basalt_ctrsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                                const basalt_complex_float* alpha, const basalt_complex_float* a,
                                int64_t lda, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_ztrsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                                const basalt_complex_double* alpha, const basalt_complex_double* a,
                                int64_t lda, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_strsm_ex(char side, char uplo, char trans, char diag, int64_t m,
                                   int64_t n, float alpha, const float* a, int64_t lda, float* b,
                                   int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_dtrsm_ex(char side, char uplo, char trans, char diag, int64_t m,
                                   int64_t n, double alpha, const double* a, int64_t lda, double* b,
                                   int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_ctrsm_ex(char side, char uplo, char trans, char diag, int64_t m,
                                   int64_t n, const basalt_complex_float* alpha,
                                   const basalt_complex_float* a, int64_t lda,
                                   basalt_complex_float* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_ztrsm_ex(char side, char uplo, char trans, char diag, int64_t m,
                                   int64_t n, const basalt_complex_double* alpha,
                                   const basalt_complex_double* a, int64_t lda,
                                   basalt_complex_double* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);

/* gemm: overwrites the m x n matrix C with alpha op(A) op(B) + beta C, where op(A) has k
 * columns. If beta is 0, C is not read. Unlike the BLAS, it reports a C that holds NaN or Inf
 * afterwards. */
BASALT_API int64_t basalt_sgemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                float alpha, const float* a, int64_t lda, const float* b,
                                int64_t ldb, float beta, float* c, int64_t ldc);
BASALT_API int64_t basalt_dgemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                double alpha, const double* a, int64_t lda, const double* b,
                                int64_t ldb, double beta, double* c, int64_t ldc);
BASALT_API int64_t basalt_cgemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                const basalt_complex_float* alpha, const basalt_complex_float* a,
                                int64_t lda, const basalt_complex_float* b, int64_t ldb,
                                const basalt_complex_float* beta, basalt_complex_float* c,
                                int64_t ldc);
BASALT_API int64_t basalt_zgemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                const basalt_complex_double* alpha, const basalt_complex_double* a,
                                int64_t lda, const basalt_complex_double* b, int64_t ldb,
                                const basalt_complex_double* beta, basalt_complex_double* c,
                                int64_t ldc);
BASALT_API int64_t basalt_sgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                   float alpha, const float* a, int64_t lda, const float* b,
                                   int64_t ldb, float beta, float* c, int64_t ldc,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                   double alpha, const double* a, int64_t lda, const double* b,
                                   int64_t ldb, double beta, double* c, int64_t ldc,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                   const basalt_complex_float* alpha, const basalt_complex_float* a,
                                   int64_t lda, const basalt_complex_float* b, int64_t ldb,
                                   const basalt_complex_float* beta, basalt_complex_float* c,
                                   int64_t ldc, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_zgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k,
                                   const basalt_complex_double* alpha,
                                   const basalt_complex_double* a, int64_t lda,
                                   const basalt_complex_double* b, int64_t ldb,
                                   const basalt_complex_double* beta, basalt_complex_double* c,
                                   int64_t ldc, const basalt_options* options,
                                   basalt_report* report);

/* geqrf: factors the m x n matrix as A = Q R. On return a holds R and, below it, the Householder
 * reflectors whose product is Q. tau gets their min(m, n) factors, as in LAPACK, and may lie in
 * any memory. */
BASALT_API int64_t basalt_sgeqrf(int64_t m, int64_t n, float* a, int64_t lda, float* tau);
BASALT_API int64_t basalt_dgeqrf(int64_t m, int64_t n, double* a, int64_t lda, double* tau);
BASALT_API int64_t basalt_cgeqrf(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda,
                                 basalt_complex_float* tau);
BASALT_API int64_t basalt_zgeqrf(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda,
                                 basalt_complex_double* tau);
BASALT_API int64_t basalt_sgeqrf_ex(int64_t m, int64_t n, float* a, int64_t lda, float* tau,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgeqrf_ex(int64_t m, int64_t n, double* a, int64_t lda, double* tau,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgeqrf_ex(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda,
                                    basalt_complex_float* tau, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zgeqrf_ex(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda,
                                    basalt_complex_double* tau, const basalt_options* options,
                                    basalt_report* report);

/* ormqr and unmqr: overwrites the m x n matrix C with op(Q) C (side 'L') or C op(Q) (side 'R'),
 * where Q is the product of geqrf's first k reflectors. */
BASALT_API int64_t basalt_sormqr(char side, char trans, int64_t m, int64_t n, int64_t k,
                                 const float* a, int64_t lda, const float* tau, float* c,
                                 int64_t ldc);
BASALT_API int64_t basalt_dormqr(char side, char trans, int64_t m, int64_t n, int64_t k,
                                 const double* a, int64_t lda, const double* tau, double* c,
                                 int64_t ldc);
BASALT_API int64_t basalt_cunmqr(char side, char trans, int64_t m, int64_t n, int64_t k,
                                 const basalt_complex_float* a, int64_t lda,
                                 const basalt_complex_float* tau, basalt_complex_float* c,
                                 int64_t ldc);
BASALT_API int64_t basalt_zunmqr(char side, char trans, int64_t m, int64_t n, int64_t k,
                                 const basalt_complex_double* a, int64_t lda,
                                 const basalt_complex_double* tau, basalt_complex_double* c,
                                 int64_t ldc);
BASALT_API int64_t basalt_sormqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k,
                                    const float* a, int64_t lda, const float* tau, float* c,
                                    int64_t ldc, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dormqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k,
                                    const double* a, int64_t lda, const double* tau, double* c,
                                    int64_t ldc, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_cunmqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k,
                                    const basalt_complex_float* a, int64_t lda,
                                    const basalt_complex_float* tau, basalt_complex_float* c,
                                    int64_t ldc, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zunmqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k,
                                    const basalt_complex_double* a, int64_t lda,
                                    const basalt_complex_double* tau, basalt_complex_double* c,
                                    int64_t ldc, const basalt_options* options,
                                    basalt_report* report);

/* orgqr and ungqr: overwrites geqrf's first k reflectors with the first n columns of their
 * product Q. */
BASALT_API int64_t basalt_sorgqr(int64_t m, int64_t n, int64_t k, float* a, int64_t lda,
                                 const float* tau);
BASALT_API int64_t basalt_dorgqr(int64_t m, int64_t n, int64_t k, double* a, int64_t lda,
                                 const double* tau);
BASALT_API int64_t basalt_cungqr(int64_t m, int64_t n, int64_t k, basalt_complex_float* a,
                                 int64_t lda, const basalt_complex_float* tau);
BASALT_API int64_t basalt_zungqr(int64_t m, int64_t n, int64_t k, basalt_complex_double* a,
                                 int64_t lda, const basalt_complex_double* tau);
BASALT_API int64_t basalt_sorgqr_ex(int64_t m, int64_t n, int64_t k, float* a, int64_t lda,
                                    const float* tau, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dorgqr_ex(int64_t m, int64_t n, int64_t k, double* a, int64_t lda,
                                    const double* tau, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_cungqr_ex(int64_t m, int64_t n, int64_t k, basalt_complex_float* a,
                                    int64_t lda, const basalt_complex_float* tau,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zungqr_ex(int64_t m, int64_t n, int64_t k, basalt_complex_double* a,
                                    int64_t lda, const basalt_complex_double* tau,
                                    const basalt_options* options, basalt_report* report);

/* gels: solves op(A) X = B by QR: in the least-squares sense if op(A) is tall, and for the least
 * X if it is wide. b has max(m, n) rows, and X takes the first of them. In a column, the squares
 * of the rest add up to the residual's. a is left with R in its upper triangle or, if m < n, the
 * R of its transpose in its lower one. A must have full rank: a result i from 1 to min(m, n)
 * means that R(i, i) is exactly zero, and min(m, n) + 1 that A is rank deficient to working
 * precision. */
BASALT_API int64_t basalt_sgels(char trans, int64_t m, int64_t n, int64_t nrhs, float* a,
                                int64_t lda, float* b, int64_t ldb);
BASALT_API int64_t basalt_dgels(char trans, int64_t m, int64_t n, int64_t nrhs, double* a,
                                int64_t lda, double* b, int64_t ldb);
BASALT_API int64_t basalt_cgels(char trans, int64_t m, int64_t n, int64_t nrhs,
                                basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                                int64_t ldb);
BASALT_API int64_t basalt_zgels(char trans, int64_t m, int64_t n, int64_t nrhs,
                                basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                                int64_t ldb);
BASALT_API int64_t basalt_sgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, float* a,
                                   int64_t lda, float* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, double* a,
                                   int64_t lda, double* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs,
                                   basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                                   int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_zgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs,
                                   basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                                   int64_t ldb, const basalt_options* options,
                                   basalt_report* report);

/* sysv: overwrites B with the solution of A X = B for a symmetric A that need not be definite,
 * by a pivoted L D L^T. What the triangle holds afterwards is unspecified. A result i from 1 to
 * n means that pivot i is exactly zero; B is then left as it was. */
BASALT_API int64_t basalt_ssysv(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                                int64_t ldb);
BASALT_API int64_t basalt_dsysv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                double* b, int64_t ldb);
BASALT_API int64_t basalt_csysv(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a,
                                int64_t lda, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_zsysv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                int64_t lda, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_ssysv_ex(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda,
                                   float* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_dsysv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                   double* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_csysv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a,
                                   int64_t lda, basalt_complex_float* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zsysv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                   int64_t lda, basalt_complex_double* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);

/* hesv: the same as sysv, for a Hermitian A. */
BASALT_API int64_t basalt_shesv(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                                int64_t ldb);
BASALT_API int64_t basalt_dhesv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                double* b, int64_t ldb);
BASALT_API int64_t basalt_chesv(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a,
                                int64_t lda, basalt_complex_float* b, int64_t ldb);
BASALT_API int64_t basalt_zhesv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                int64_t lda, basalt_complex_double* b, int64_t ldb);
BASALT_API int64_t basalt_shesv_ex(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda,
                                   float* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_dhesv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                   double* b, int64_t ldb, const basalt_options* options,
                                   basalt_report* report);
BASALT_API int64_t basalt_chesv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a,
                                   int64_t lda, basalt_complex_float* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zhesv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                   int64_t lda, basalt_complex_double* b, int64_t ldb,
                                   const basalt_options* options, basalt_report* report);

/* gesv_batched: gesv on count systems. System k, from 0, starts at a + k * stride_a and b + k *
 * stride_b; its pivots go to ipiv + k * n (ipiv may be NULL), and its result to info[k]: 0, a
 * zero pivot's position, n + 1, BASALT_ERROR_UNSTABLE or BASALT_ERROR_NOT_FINITE. info is host
 * memory. The return value is negative if the call failed, and otherwise the number of systems
 * whose info is not 0. Matrices in host memory that have padding (lda > n) run on the cores. So
 * do orders from 257 to 1024 with OpenCL, or if there are few. */
BASALT_API int64_t basalt_sgesv_batched(int64_t n, int64_t nrhs, float* a, int64_t lda,
                                        int64_t stride_a, int64_t* ipiv, float* b, int64_t ldb,
                                        int64_t stride_b, int64_t* info, int64_t count);
BASALT_API int64_t basalt_dgesv_batched(int64_t n, int64_t nrhs, double* a, int64_t lda,
                                        int64_t stride_a, int64_t* ipiv, double* b, int64_t ldb,
                                        int64_t stride_b, int64_t* info, int64_t count);
BASALT_API int64_t basalt_cgesv_batched(int64_t n, int64_t nrhs, basalt_complex_float* a,
                                        int64_t lda, int64_t stride_a, int64_t* ipiv,
                                        basalt_complex_float* b, int64_t ldb, int64_t stride_b,
                                        int64_t* info, int64_t count);
BASALT_API int64_t basalt_zgesv_batched(int64_t n, int64_t nrhs, basalt_complex_double* a,
                                        int64_t lda, int64_t stride_a, int64_t* ipiv,
                                        basalt_complex_double* b, int64_t ldb, int64_t stride_b,
                                        int64_t* info, int64_t count);
BASALT_API int64_t basalt_sgesv_batched_ex(int64_t n, int64_t nrhs, float* a, int64_t lda,
                                           int64_t stride_a, int64_t* ipiv, float* b, int64_t ldb,
                                           int64_t stride_b, int64_t* info, int64_t count,
                                           const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgesv_batched_ex(int64_t n, int64_t nrhs, double* a, int64_t lda,
                                           int64_t stride_a, int64_t* ipiv, double* b, int64_t ldb,
                                           int64_t stride_b, int64_t* info, int64_t count,
                                           const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgesv_batched_ex(int64_t n, int64_t nrhs, basalt_complex_float* a,
                                           int64_t lda, int64_t stride_a, int64_t* ipiv,
                                           basalt_complex_float* b, int64_t ldb, int64_t stride_b,
                                           int64_t* info, int64_t count,
                                           const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgesv_batched_ex(int64_t n, int64_t nrhs, basalt_complex_double* a,
                                           int64_t lda, int64_t stride_a, int64_t* ipiv,
                                           basalt_complex_double* b, int64_t ldb, int64_t stride_b,
                                           int64_t* info, int64_t count,
                                           const basalt_options* options, basalt_report* report);

/* geinv_batched: geinv on count matrices, laid out and reported as in gesv_batched. */
BASALT_API int64_t basalt_sgeinv_batched(int64_t n, float* a, int64_t lda, int64_t stride_a,
                                         int64_t* info, int64_t count);
BASALT_API int64_t basalt_dgeinv_batched(int64_t n, double* a, int64_t lda, int64_t stride_a,
                                         int64_t* info, int64_t count);
BASALT_API int64_t basalt_cgeinv_batched(int64_t n, basalt_complex_float* a, int64_t lda,
                                         int64_t stride_a, int64_t* info, int64_t count);
BASALT_API int64_t basalt_zgeinv_batched(int64_t n, basalt_complex_double* a, int64_t lda,
                                         int64_t stride_a, int64_t* info, int64_t count);
BASALT_API int64_t basalt_sgeinv_batched_ex(int64_t n, float* a, int64_t lda, int64_t stride_a,
                                            int64_t* info, int64_t count,
                                            const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dgeinv_batched_ex(int64_t n, double* a, int64_t lda, int64_t stride_a,
                                            int64_t* info, int64_t count,
                                            const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cgeinv_batched_ex(int64_t n, basalt_complex_float* a, int64_t lda,
                                            int64_t stride_a, int64_t* info, int64_t count,
                                            const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgeinv_batched_ex(int64_t n, basalt_complex_double* a, int64_t lda,
                                            int64_t stride_a, int64_t* info, int64_t count,
                                            const basalt_options* options, basalt_report* report);

/* gecon: estimates rcond from getrf's factors. norm is '1' (or 'O') or 'I', and anorm is that
 * norm of A itself. Factors that are singular or not finite give 0. */
BASALT_API int64_t basalt_sgecon(char norm, int64_t n, const float* a, int64_t lda, double anorm,
                                 double* rcond);
BASALT_API int64_t basalt_dgecon(char norm, int64_t n, const double* a, int64_t lda, double anorm,
                                 double* rcond);
BASALT_API int64_t basalt_cgecon(char norm, int64_t n, const basalt_complex_float* a, int64_t lda,
                                 double anorm, double* rcond);
BASALT_API int64_t basalt_zgecon(char norm, int64_t n, const basalt_complex_double* a, int64_t lda,
                                 double anorm, double* rcond);
BASALT_API int64_t basalt_sgecon_ex(char norm, int64_t n, const float* a, int64_t lda, double anorm,
                                    double* rcond, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dgecon_ex(char norm, int64_t n, const double* a, int64_t lda,
                                    double anorm, double* rcond, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_cgecon_ex(char norm, int64_t n, const basalt_complex_float* a,
                                    int64_t lda, double anorm, double* rcond,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgecon_ex(char norm, int64_t n, const basalt_complex_double* a,
                                    int64_t lda, double anorm, double* rcond,
                                    const basalt_options* options, basalt_report* report);

/* pocon: estimates rcond from potrf's factor. anorm is A's 1-norm. */
BASALT_API int64_t basalt_spocon(char uplo, int64_t n, const float* a, int64_t lda, double anorm,
                                 double* rcond);
BASALT_API int64_t basalt_dpocon(char uplo, int64_t n, const double* a, int64_t lda, double anorm,
                                 double* rcond);
BASALT_API int64_t basalt_cpocon(char uplo, int64_t n, const basalt_complex_float* a, int64_t lda,
                                 double anorm, double* rcond);
BASALT_API int64_t basalt_zpocon(char uplo, int64_t n, const basalt_complex_double* a, int64_t lda,
                                 double anorm, double* rcond);
BASALT_API int64_t basalt_spocon_ex(char uplo, int64_t n, const float* a, int64_t lda, double anorm,
                                    double* rcond, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dpocon_ex(char uplo, int64_t n, const double* a, int64_t lda,
                                    double anorm, double* rcond, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_cpocon_ex(char uplo, int64_t n, const basalt_complex_float* a,
                                    int64_t lda, double anorm, double* rcond,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zpocon_ex(char uplo, int64_t n, const basalt_complex_double* a,
                                    int64_t lda, double anorm, double* rcond,
                                    const basalt_options* options, basalt_report* report);

/* lange: basalt_norm with LAPACK's arguments. */
BASALT_API int64_t basalt_slange(char norm, int64_t m, int64_t n, const float* a, int64_t lda,
                                 double* value);
BASALT_API int64_t basalt_dlange(char norm, int64_t m, int64_t n, const double* a, int64_t lda,
                                 double* value);
BASALT_API int64_t basalt_clange(char norm, int64_t m, int64_t n, const basalt_complex_float* a,
                                 int64_t lda, double* value);
BASALT_API int64_t basalt_zlange(char norm, int64_t m, int64_t n, const basalt_complex_double* a,
                                 int64_t lda, double* value);
BASALT_API int64_t basalt_slange_ex(char norm, int64_t m, int64_t n, const float* a, int64_t lda,
                                    double* value, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dlange_ex(char norm, int64_t m, int64_t n, const double* a, int64_t lda,
                                    double* value, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_clange_ex(char norm, int64_t m, int64_t n, const basalt_complex_float* a,
                                    int64_t lda, double* value, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zlange_ex(char norm, int64_t m, int64_t n, const basalt_complex_double* a,
                                    int64_t lda, double* value, const basalt_options* options,
                                    basalt_report* report);

/* lansy and lanhe: the same, for a Hermitian matrix that is given by one triangle. */
BASALT_API int64_t basalt_slansy(char norm, char uplo, int64_t n, const float* a, int64_t lda,
                                 double* value);
BASALT_API int64_t basalt_dlansy(char norm, char uplo, int64_t n, const double* a, int64_t lda,
                                 double* value);
BASALT_API int64_t basalt_clanhe(char norm, char uplo, int64_t n, const basalt_complex_float* a,
                                 int64_t lda, double* value);
BASALT_API int64_t basalt_zlanhe(char norm, char uplo, int64_t n, const basalt_complex_double* a,
                                 int64_t lda, double* value);
BASALT_API int64_t basalt_slansy_ex(char norm, char uplo, int64_t n, const float* a, int64_t lda,
                                    double* value, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dlansy_ex(char norm, char uplo, int64_t n, const double* a, int64_t lda,
                                    double* value, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_clanhe_ex(char norm, char uplo, int64_t n, const basalt_complex_float* a,
                                    int64_t lda, double* value, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zlanhe_ex(char norm, char uplo, int64_t n, const basalt_complex_double* a,
                                    int64_t lda, double* value, const basalt_options* options,
                                    basalt_report* report);

/* gedet: det A = (sign[0] + i sign[1]) exp(*log_abs), from getrf's results. */
BASALT_API int64_t basalt_sgedet(int64_t n, const float* a, int64_t lda, const int64_t* ipiv,
                                 double* log_abs, double* sign);
BASALT_API int64_t basalt_dgedet(int64_t n, const double* a, int64_t lda, const int64_t* ipiv,
                                 double* log_abs, double* sign);
BASALT_API int64_t basalt_cgedet(int64_t n, const basalt_complex_float* a, int64_t lda,
                                 const int64_t* ipiv, double* log_abs, double* sign);
BASALT_API int64_t basalt_zgedet(int64_t n, const basalt_complex_double* a, int64_t lda,
                                 const int64_t* ipiv, double* log_abs, double* sign);
BASALT_API int64_t basalt_sgedet_ex(int64_t n, const float* a, int64_t lda, const int64_t* ipiv,
                                    double* log_abs, double* sign, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_dgedet_ex(int64_t n, const double* a, int64_t lda, const int64_t* ipiv,
                                    double* log_abs, double* sign, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_cgedet_ex(int64_t n, const basalt_complex_float* a, int64_t lda,
                                    const int64_t* ipiv, double* log_abs, double* sign,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_zgedet_ex(int64_t n, const basalt_complex_double* a, int64_t lda,
                                    const int64_t* ipiv, double* log_abs, double* sign,
                                    const basalt_options* options, basalt_report* report);

/* podet: det A = exp(*log_abs), from potrf's factor in either triangle. */
BASALT_API int64_t basalt_spodet(int64_t n, const float* a, int64_t lda, double* log_abs);
BASALT_API int64_t basalt_dpodet(int64_t n, const double* a, int64_t lda, double* log_abs);
BASALT_API int64_t basalt_cpodet(int64_t n, const basalt_complex_float* a, int64_t lda,
                                 double* log_abs);
BASALT_API int64_t basalt_zpodet(int64_t n, const basalt_complex_double* a, int64_t lda,
                                 double* log_abs);
BASALT_API int64_t basalt_spodet_ex(int64_t n, const float* a, int64_t lda, double* log_abs,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_dpodet_ex(int64_t n, const double* a, int64_t lda, double* log_abs,
                                    const basalt_options* options, basalt_report* report);
BASALT_API int64_t basalt_cpodet_ex(int64_t n, const basalt_complex_float* a, int64_t lda,
                                    double* log_abs, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zpodet_ex(int64_t n, const basalt_complex_double* a, int64_t lda,
                                    double* log_abs, const basalt_options* options,
                                    basalt_report* report);

/* dsgesv and zcgesv: basalt_solve_mixed with LAPACK's arguments. B stays as it is, unless x is
 * b. *iter, in host memory, becomes the number of steps; A then stays as it is too, and ipiv
 * holds the copy's pivots. If the solve fell back, a and ipiv hold getrf's results, and *iter is
 * -1 if single precision would not pay or could not judge the condition, -2 if its factors were
 * not finite, -3 if they had a bad pivot, or -31 if refinement was not converging. */
BASALT_API int64_t basalt_dsgesv(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv,
                                 const double* b, int64_t ldb, double* x, int64_t ldx,
                                 int64_t* iter);
BASALT_API int64_t basalt_zcgesv(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                                 int64_t* ipiv, const basalt_complex_double* b, int64_t ldb,
                                 basalt_complex_double* x, int64_t ldx, int64_t* iter);
BASALT_API int64_t basalt_dsgesv_ex(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv,
                                    const double* b, int64_t ldb, double* x, int64_t ldx,
                                    int64_t* iter, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zcgesv_ex(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                                    int64_t* ipiv, const basalt_complex_double* b, int64_t ldb,
                                    basalt_complex_double* x, int64_t ldx, int64_t* iter,
                                    const basalt_options* options, basalt_report* report);

/* dsposv and zcposv: the same as dsgesv and zcgesv, by Cholesky. */
BASALT_API int64_t basalt_dsposv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                 const double* b, int64_t ldb, double* x, int64_t ldx,
                                 int64_t* iter);
BASALT_API int64_t basalt_zcposv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                 int64_t lda, const basalt_complex_double* b, int64_t ldb,
                                 basalt_complex_double* x, int64_t ldx, int64_t* iter);
BASALT_API int64_t basalt_dsposv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                                    const double* b, int64_t ldb, double* x, int64_t ldx,
                                    int64_t* iter, const basalt_options* options,
                                    basalt_report* report);
BASALT_API int64_t basalt_zcposv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a,
                                    int64_t lda, const basalt_complex_double* b, int64_t ldb,
                                    basalt_complex_double* x, int64_t ldx, int64_t* iter,
                                    const basalt_options* options, basalt_report* report);

#ifdef __cplusplus
}
#else
#include "index_checks.h"

#define basalt_sgetrf(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_sgetrf(__VA_ARGS__))
#define basalt_sgetrf_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_sgetrf_ex(__VA_ARGS__))
#define basalt_dgetrf(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_dgetrf(__VA_ARGS__))
#define basalt_dgetrf_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_dgetrf_ex(__VA_ARGS__))
#define basalt_cgetrf(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_cgetrf(__VA_ARGS__))
#define basalt_cgetrf_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_cgetrf_ex(__VA_ARGS__))
#define basalt_zgetrf(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_zgetrf(__VA_ARGS__))
#define basalt_zgetrf_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_zgetrf_ex(__VA_ARGS__))
#define basalt_sgetrs(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_sgetrs(__VA_ARGS__))
#define basalt_sgetrs_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_sgetrs_ex(__VA_ARGS__))
#define basalt_dgetrs(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_dgetrs(__VA_ARGS__))
#define basalt_dgetrs_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_dgetrs_ex(__VA_ARGS__))
#define basalt_cgetrs(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_cgetrs(__VA_ARGS__))
#define basalt_cgetrs_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_cgetrs_ex(__VA_ARGS__))
#define basalt_zgetrs(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_zgetrs(__VA_ARGS__))
#define basalt_zgetrs_ex(...) (BASALT_WIDE(6, __VA_ARGS__), basalt_zgetrs_ex(__VA_ARGS__))
#define basalt_sgesv(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_sgesv(__VA_ARGS__))
#define basalt_sgesv_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_sgesv_ex(__VA_ARGS__))
#define basalt_dgesv(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_dgesv(__VA_ARGS__))
#define basalt_dgesv_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_dgesv_ex(__VA_ARGS__))
#define basalt_cgesv(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_cgesv(__VA_ARGS__))
#define basalt_cgesv_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_cgesv_ex(__VA_ARGS__))
#define basalt_zgesv(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_zgesv(__VA_ARGS__))
#define basalt_zgesv_ex(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_zgesv_ex(__VA_ARGS__))
#define basalt_sgetri(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_sgetri(__VA_ARGS__))
#define basalt_sgetri_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_sgetri_ex(__VA_ARGS__))
#define basalt_dgetri(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_dgetri(__VA_ARGS__))
#define basalt_dgetri_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_dgetri_ex(__VA_ARGS__))
#define basalt_cgetri(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_cgetri(__VA_ARGS__))
#define basalt_cgetri_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_cgetri_ex(__VA_ARGS__))
#define basalt_zgetri(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_zgetri(__VA_ARGS__))
#define basalt_zgetri_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_zgetri_ex(__VA_ARGS__))
#define basalt_sgesv_batched(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_sgesv_batched(__VA_ARGS__))
#define basalt_sgesv_batched_ex(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_sgesv_batched_ex(__VA_ARGS__))
#define basalt_dgesv_batched(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_dgesv_batched(__VA_ARGS__))
#define basalt_dgesv_batched_ex(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_dgesv_batched_ex(__VA_ARGS__))
#define basalt_cgesv_batched(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_cgesv_batched(__VA_ARGS__))
#define basalt_cgesv_batched_ex(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_cgesv_batched_ex(__VA_ARGS__))
#define basalt_zgesv_batched(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_zgesv_batched(__VA_ARGS__))
#define basalt_zgesv_batched_ex(...) \
  (BASALT_WIDE(6, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_zgesv_batched_ex(__VA_ARGS__))
#define basalt_sgeinv_batched(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_sgeinv_batched(__VA_ARGS__))
#define basalt_sgeinv_batched_ex(...) \
  (BASALT_WIDE(5, __VA_ARGS__), basalt_sgeinv_batched_ex(__VA_ARGS__))
#define basalt_dgeinv_batched(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_dgeinv_batched(__VA_ARGS__))
#define basalt_dgeinv_batched_ex(...) \
  (BASALT_WIDE(5, __VA_ARGS__), basalt_dgeinv_batched_ex(__VA_ARGS__))
#define basalt_cgeinv_batched(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_cgeinv_batched(__VA_ARGS__))
#define basalt_cgeinv_batched_ex(...) \
  (BASALT_WIDE(5, __VA_ARGS__), basalt_cgeinv_batched_ex(__VA_ARGS__))
#define basalt_zgeinv_batched(...) (BASALT_WIDE(5, __VA_ARGS__), basalt_zgeinv_batched(__VA_ARGS__))
#define basalt_zgeinv_batched_ex(...) \
  (BASALT_WIDE(5, __VA_ARGS__), basalt_zgeinv_batched_ex(__VA_ARGS__))
#define basalt_sgedet(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_sgedet(__VA_ARGS__))
#define basalt_sgedet_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_sgedet_ex(__VA_ARGS__))
#define basalt_dgedet(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_dgedet(__VA_ARGS__))
#define basalt_dgedet_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_dgedet_ex(__VA_ARGS__))
#define basalt_cgedet(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_cgedet(__VA_ARGS__))
#define basalt_cgedet_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_cgedet_ex(__VA_ARGS__))
#define basalt_zgedet(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_zgedet(__VA_ARGS__))
#define basalt_zgedet_ex(...) (BASALT_WIDE(4, __VA_ARGS__), basalt_zgedet_ex(__VA_ARGS__))
#define basalt_dsgesv(...) \
  (BASALT_WIDE(5, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_dsgesv(__VA_ARGS__))
#define basalt_dsgesv_ex(...) \
  (BASALT_WIDE(5, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_dsgesv_ex(__VA_ARGS__))
#define basalt_zcgesv(...) \
  (BASALT_WIDE(5, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_zcgesv(__VA_ARGS__))
#define basalt_zcgesv_ex(...) \
  (BASALT_WIDE(5, __VA_ARGS__), BASALT_WIDE(10, __VA_ARGS__), basalt_zcgesv_ex(__VA_ARGS__))
#define basalt_dsposv(...) (BASALT_WIDE(10, __VA_ARGS__), basalt_dsposv(__VA_ARGS__))
#define basalt_dsposv_ex(...) (BASALT_WIDE(10, __VA_ARGS__), basalt_dsposv_ex(__VA_ARGS__))
#define basalt_zcposv(...) (BASALT_WIDE(10, __VA_ARGS__), basalt_zcposv(__VA_ARGS__))
#define basalt_zcposv_ex(...) (BASALT_WIDE(10, __VA_ARGS__), basalt_zcposv_ex(__VA_ARGS__))
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
