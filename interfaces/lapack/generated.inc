// scripts/generate.py writes this file from interfaces/routines.toml.
BASALT_SYMBOLS(sgetrf, (Int m, Int n, void* a, Int lda, void* ipiv), (m, n, a, lda, ipiv), getrf,
               call[m], call[n], static_cast<float*>(a), call[lda], ipiv)
BASALT_SYMBOLS(dgetrf, (Int m, Int n, void* a, Int lda, void* ipiv), (m, n, a, lda, ipiv), getrf,
               call[m], call[n], static_cast<double*>(a), call[lda], ipiv)
BASALT_SYMBOLS(cgetrf, (Int m, Int n, void* a, Int lda, void* ipiv), (m, n, a, lda, ipiv), getrf,
               call[m], call[n], static_cast<basalt_complex_float*>(a), call[lda], ipiv)
BASALT_SYMBOLS(zgetrf, (Int m, Int n, void* a, Int lda, void* ipiv), (m, n, a, lda, ipiv), getrf,
               call[m], call[n], static_cast<basalt_complex_double*>(a), call[lda], ipiv)
BASALT_SYMBOLS(sgetrs,
               (const char* trans, Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (trans, n, nrhs, a, lda, ipiv, b, ldb), getrs, *trans, call[n], call[nrhs],
               static_cast<float*>(a), call[lda], ipiv, static_cast<float*>(b), call[ldb])
BASALT_SYMBOLS(dgetrs,
               (const char* trans, Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (trans, n, nrhs, a, lda, ipiv, b, ldb), getrs, *trans, call[n], call[nrhs],
               static_cast<double*>(a), call[lda], ipiv, static_cast<double*>(b), call[ldb])
BASALT_SYMBOLS(cgetrs,
               (const char* trans, Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (trans, n, nrhs, a, lda, ipiv, b, ldb), getrs, *trans, call[n], call[nrhs],
               static_cast<basalt_complex_float*>(a), call[lda], ipiv,
               static_cast<basalt_complex_float*>(b), call[ldb])
BASALT_SYMBOLS(zgetrs,
               (const char* trans, Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (trans, n, nrhs, a, lda, ipiv, b, ldb), getrs, *trans, call[n], call[nrhs],
               static_cast<basalt_complex_double*>(a), call[lda], ipiv,
               static_cast<basalt_complex_double*>(b), call[ldb])
BASALT_SYMBOLS(sgesv, (Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (n, nrhs, a, lda, ipiv, b, ldb), gesv, call[n], call[nrhs], static_cast<float*>(a),
               call[lda], ipiv, static_cast<float*>(b), call[ldb])
BASALT_SYMBOLS(dgesv, (Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (n, nrhs, a, lda, ipiv, b, ldb), gesv, call[n], call[nrhs], static_cast<double*>(a),
               call[lda], ipiv, static_cast<double*>(b), call[ldb])
BASALT_SYMBOLS(cgesv, (Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (n, nrhs, a, lda, ipiv, b, ldb), gesv, call[n], call[nrhs],
               static_cast<basalt_complex_float*>(a), call[lda], ipiv,
               static_cast<basalt_complex_float*>(b), call[ldb])
BASALT_SYMBOLS(zgesv, (Int n, Int nrhs, void* a, Int lda, void* ipiv, void* b, Int ldb),
               (n, nrhs, a, lda, ipiv, b, ldb), gesv, call[n], call[nrhs],
               static_cast<basalt_complex_double*>(a), call[lda], ipiv,
               static_cast<basalt_complex_double*>(b), call[ldb])
BASALT_SYMBOLS(sgetri, (Int n, void* a, Int lda, void* ipiv, void* work, Int lwork),
               (n, a, lda, ipiv, work, lwork), getri, call[n], static_cast<float*>(a), call[lda],
               ipiv, static_cast<float*>(work), call[lwork])
BASALT_SYMBOLS(dgetri, (Int n, void* a, Int lda, void* ipiv, void* work, Int lwork),
               (n, a, lda, ipiv, work, lwork), getri, call[n], static_cast<double*>(a), call[lda],
               ipiv, static_cast<double*>(work), call[lwork])
BASALT_SYMBOLS(cgetri, (Int n, void* a, Int lda, void* ipiv, void* work, Int lwork),
               (n, a, lda, ipiv, work, lwork), getri, call[n],
               static_cast<basalt_complex_float*>(a), call[lda], ipiv,
               static_cast<basalt_complex_float*>(work), call[lwork])
BASALT_SYMBOLS(zgetri, (Int n, void* a, Int lda, void* ipiv, void* work, Int lwork),
               (n, a, lda, ipiv, work, lwork), getri, call[n],
               static_cast<basalt_complex_double*>(a), call[lda], ipiv,
               static_cast<basalt_complex_double*>(work), call[lwork])
BASALT_SYMBOLS(spotrf, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<float*>(a), call[lda])
BASALT_SYMBOLS(dpotrf, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<double*>(a), call[lda])
BASALT_SYMBOLS(cpotrf, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<basalt_complex_float*>(a), call[lda])
BASALT_SYMBOLS(zpotrf, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<basalt_complex_double*>(a), call[lda])
BASALT_SYMBOLS(spotrs, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), potrs, *uplo, call[n], call[nrhs],
               static_cast<float*>(a), call[lda], static_cast<float*>(b), call[ldb])
BASALT_SYMBOLS(dpotrs, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), potrs, *uplo, call[n], call[nrhs],
               static_cast<double*>(a), call[lda], static_cast<double*>(b), call[ldb])
BASALT_SYMBOLS(cpotrs, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), potrs, *uplo, call[n], call[nrhs],
               static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(b), call[ldb])
BASALT_SYMBOLS(zpotrs, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), potrs, *uplo, call[n], call[nrhs],
               static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(b), call[ldb])
BASALT_SYMBOLS(sposv, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), posv, *uplo, call[n], call[nrhs],
               static_cast<float*>(a), call[lda], static_cast<float*>(b), call[ldb])
BASALT_SYMBOLS(dposv, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), posv, *uplo, call[n], call[nrhs],
               static_cast<double*>(a), call[lda], static_cast<double*>(b), call[ldb])
BASALT_SYMBOLS(cposv, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), posv, *uplo, call[n], call[nrhs],
               static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(b), call[ldb])
BASALT_SYMBOLS(zposv, (const char* uplo, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb),
               (uplo, n, nrhs, a, lda, b, ldb), posv, *uplo, call[n], call[nrhs],
               static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(b), call[ldb])
BASALT_SYMBOLS(spotri, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<float*>(a), call[lda])
BASALT_SYMBOLS(dpotri, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<double*>(a), call[lda])
BASALT_SYMBOLS(cpotri, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<basalt_complex_float*>(a), call[lda])
BASALT_SYMBOLS(zpotri, (const char* uplo, Int n, void* a, Int lda), (uplo, n, a, lda), on_triangle,
               *uplo, call[n], static_cast<basalt_complex_double*>(a), call[lda])
BASALT_SYMBOLS(strtrs,
               (const char* uplo, const char* trans, const char* diag, Int n, Int nrhs, void* a,
                Int lda, void* b, Int ldb),
               (uplo, trans, diag, n, nrhs, a, lda, b, ldb), trtrs, *uplo, *trans, *diag, call[n],
               call[nrhs], static_cast<float*>(a), call[lda], static_cast<float*>(b), call[ldb])
BASALT_SYMBOLS(dtrtrs,
               (const char* uplo, const char* trans, const char* diag, Int n, Int nrhs, void* a,
                Int lda, void* b, Int ldb),
               (uplo, trans, diag, n, nrhs, a, lda, b, ldb), trtrs, *uplo, *trans, *diag, call[n],
               call[nrhs], static_cast<double*>(a), call[lda], static_cast<double*>(b), call[ldb])
BASALT_SYMBOLS(ctrtrs,
               (const char* uplo, const char* trans, const char* diag, Int n, Int nrhs, void* a,
                Int lda, void* b, Int ldb),
               (uplo, trans, diag, n, nrhs, a, lda, b, ldb), trtrs, *uplo, *trans, *diag, call[n],
               call[nrhs], static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(b), call[ldb])
BASALT_SYMBOLS(ztrtrs,
               (const char* uplo, const char* trans, const char* diag, Int n, Int nrhs, void* a,
                Int lda, void* b, Int ldb),
               (uplo, trans, diag, n, nrhs, a, lda, b, ldb), trtrs, *uplo, *trans, *diag, call[n],
               call[nrhs], static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(b), call[ldb])
BASALT_SYMBOLS(strtri, (const char* uplo, const char* diag, Int n, void* a, Int lda),
               (uplo, diag, n, a, lda), trtri, *uplo, *diag, call[n], static_cast<float*>(a),
               call[lda])
BASALT_SYMBOLS(dtrtri, (const char* uplo, const char* diag, Int n, void* a, Int lda),
               (uplo, diag, n, a, lda), trtri, *uplo, *diag, call[n], static_cast<double*>(a),
               call[lda])
BASALT_SYMBOLS(ctrtri, (const char* uplo, const char* diag, Int n, void* a, Int lda),
               (uplo, diag, n, a, lda), trtri, *uplo, *diag, call[n],
               static_cast<basalt_complex_float*>(a), call[lda])
BASALT_SYMBOLS(ztrtri, (const char* uplo, const char* diag, Int n, void* a, Int lda),
               (uplo, diag, n, a, lda), trtri, *uplo, *diag, call[n],
               static_cast<basalt_complex_double*>(a), call[lda])
BASALT_SYMBOLS(sgeqrf, (Int m, Int n, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, a, lda, tau, work, lwork), geqrf, call[m], call[n], static_cast<float*>(a),
               call[lda], static_cast<float*>(tau), static_cast<float*>(work), call[lwork])
BASALT_SYMBOLS(dgeqrf, (Int m, Int n, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, a, lda, tau, work, lwork), geqrf, call[m], call[n], static_cast<double*>(a),
               call[lda], static_cast<double*>(tau), static_cast<double*>(work), call[lwork])
BASALT_SYMBOLS(cgeqrf, (Int m, Int n, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, a, lda, tau, work, lwork), geqrf, call[m], call[n],
               static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(tau), static_cast<basalt_complex_float*>(work),
               call[lwork])
BASALT_SYMBOLS(zgeqrf, (Int m, Int n, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, a, lda, tau, work, lwork), geqrf, call[m], call[n],
               static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(tau), static_cast<basalt_complex_double*>(work),
               call[lwork])
BASALT_SYMBOLS(sormqr,
               (const char* side, const char* trans, Int m, Int n, Int k, void* a, Int lda,
                void* tau, void* c, Int ldc, void* work, Int lwork),
               (side, trans, m, n, k, a, lda, tau, c, ldc, work, lwork), ormqr, *side, *trans,
               call[m], call[n], call[k], static_cast<float*>(a), call[lda],
               static_cast<float*>(tau), static_cast<float*>(c), call[ldc],
               static_cast<float*>(work), call[lwork])
BASALT_SYMBOLS(dormqr,
               (const char* side, const char* trans, Int m, Int n, Int k, void* a, Int lda,
                void* tau, void* c, Int ldc, void* work, Int lwork),
               (side, trans, m, n, k, a, lda, tau, c, ldc, work, lwork), ormqr, *side, *trans,
               call[m], call[n], call[k], static_cast<double*>(a), call[lda],
               static_cast<double*>(tau), static_cast<double*>(c), call[ldc],
               static_cast<double*>(work), call[lwork])
BASALT_SYMBOLS(cunmqr,
               (const char* side, const char* trans, Int m, Int n, Int k, void* a, Int lda,
                void* tau, void* c, Int ldc, void* work, Int lwork),
               (side, trans, m, n, k, a, lda, tau, c, ldc, work, lwork), ormqr, *side, *trans,
               call[m], call[n], call[k], static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(tau), static_cast<basalt_complex_float*>(c),
               call[ldc], static_cast<basalt_complex_float*>(work), call[lwork])
BASALT_SYMBOLS(zunmqr,
               (const char* side, const char* trans, Int m, Int n, Int k, void* a, Int lda,
                void* tau, void* c, Int ldc, void* work, Int lwork),
               (side, trans, m, n, k, a, lda, tau, c, ldc, work, lwork), ormqr, *side, *trans,
               call[m], call[n], call[k], static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(tau), static_cast<basalt_complex_double*>(c),
               call[ldc], static_cast<basalt_complex_double*>(work), call[lwork])
BASALT_SYMBOLS(sorgqr, (Int m, Int n, Int k, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, k, a, lda, tau, work, lwork), orgqr, call[m], call[n], call[k],
               static_cast<float*>(a), call[lda], static_cast<float*>(tau),
               static_cast<float*>(work), call[lwork])
BASALT_SYMBOLS(dorgqr, (Int m, Int n, Int k, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, k, a, lda, tau, work, lwork), orgqr, call[m], call[n], call[k],
               static_cast<double*>(a), call[lda], static_cast<double*>(tau),
               static_cast<double*>(work), call[lwork])
BASALT_SYMBOLS(cungqr, (Int m, Int n, Int k, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, k, a, lda, tau, work, lwork), orgqr, call[m], call[n], call[k],
               static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(tau), static_cast<basalt_complex_float*>(work),
               call[lwork])
BASALT_SYMBOLS(zungqr, (Int m, Int n, Int k, void* a, Int lda, void* tau, void* work, Int lwork),
               (m, n, k, a, lda, tau, work, lwork), orgqr, call[m], call[n], call[k],
               static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(tau), static_cast<basalt_complex_double*>(work),
               call[lwork])
BASALT_SYMBOLS(sgels,
               (const char* trans, Int m, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb,
                void* work, Int lwork),
               (trans, m, n, nrhs, a, lda, b, ldb, work, lwork), gels, *trans, call[m], call[n],
               call[nrhs], static_cast<float*>(a), call[lda], static_cast<float*>(b), call[ldb],
               static_cast<float*>(work), call[lwork])
BASALT_SYMBOLS(dgels,
               (const char* trans, Int m, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb,
                void* work, Int lwork),
               (trans, m, n, nrhs, a, lda, b, ldb, work, lwork), gels, *trans, call[m], call[n],
               call[nrhs], static_cast<double*>(a), call[lda], static_cast<double*>(b), call[ldb],
               static_cast<double*>(work), call[lwork])
BASALT_SYMBOLS(cgels,
               (const char* trans, Int m, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb,
                void* work, Int lwork),
               (trans, m, n, nrhs, a, lda, b, ldb, work, lwork), gels, *trans, call[m], call[n],
               call[nrhs], static_cast<basalt_complex_float*>(a), call[lda],
               static_cast<basalt_complex_float*>(b), call[ldb],
               static_cast<basalt_complex_float*>(work), call[lwork])
BASALT_SYMBOLS(zgels,
               (const char* trans, Int m, Int n, Int nrhs, void* a, Int lda, void* b, Int ldb,
                void* work, Int lwork),
               (trans, m, n, nrhs, a, lda, b, ldb, work, lwork), gels, *trans, call[m], call[n],
               call[nrhs], static_cast<basalt_complex_double*>(a), call[lda],
               static_cast<basalt_complex_double*>(b), call[ldb],
               static_cast<basalt_complex_double*>(work), call[lwork])
