// scripts/generate.py writes this file from interfaces/routines.toml.
#include "interfaces/c/opencl.hpp"

namespace basalt::core {
namespace {

auto run_getrf(Call& call, Arguments& check, int64_t m, int64_t n, void* given_a, int64_t lda,
               int64_t* ipiv) {
  check.size("m", m);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  check.indices("ipiv", ipiv, std::min(m, n));
  getrf(call, a, ipiv);
}

auto run_getrs(Call& call, Arguments& check, char given_trans, int64_t n, int64_t nrhs,
               const void* given_a, int64_t lda, const int64_t* ipiv, void* given_b, int64_t ldb) {
  const auto trans = check.trans(given_trans);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n, nrhs > 0);
  check.pivots(ipiv, nrhs > 0 ? n : 0, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  getrs(call, trans, a, ipiv, b);
}

auto run_gesv(Call& call, Arguments& check, int64_t n, int64_t nrhs, void* given_a, int64_t lda,
              int64_t* ipiv, void* given_b, int64_t ldb) {
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.indices("ipiv", ipiv, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  gesv(call, a, ipiv, b, b);
}

auto run_getri(Call& call, Arguments& check, int64_t n, void* given_a, int64_t lda,
               const int64_t* ipiv) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.pivots(ipiv, n - 1, n);
  getri(call, a, ipiv);
}

auto run_geinv(Call& call, Arguments& check, int64_t n, void* given_a, int64_t lda) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  geinv(call, a, a);
}

auto run_potrf(Call& call, Arguments& check, char given_uplo, int64_t n, void* given_a,
               int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  potrf(call, as_lower(uplo, a));
}

auto run_potrs(Call& call, Arguments& check, char given_uplo, int64_t n, int64_t nrhs,
               const void* given_a, int64_t lda, void* given_b, int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n, nrhs > 0);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  potrs(call, as_lower(uplo, a), b);
}

auto run_posv(Call& call, Arguments& check, char given_uplo, int64_t n, int64_t nrhs, void* given_a,
              int64_t lda, void* given_b, int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  posv(call, as_lower(uplo, a), Role::in_out, b, b);
}

auto run_potri(Call& call, Arguments& check, char given_uplo, int64_t n, void* given_a,
               int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  potri(call, as_lower(uplo, a));
}

auto run_poinv(Call& call, Arguments& check, char given_uplo, int64_t n, void* given_a,
               int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  poinv(call, as_lower(uplo, a));
}

auto run_trtrs(Call& call, Arguments& check, char given_uplo, char given_trans, char given_diag,
               int64_t n, int64_t nrhs, const void* given_a, int64_t lda, void* given_b,
               int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  const auto trans = check.trans(given_trans);
  const auto diag = check.diag(given_diag);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  trtrs(call, uplo, trans, diag, a, b);
}

auto run_trtri(Call& call, Arguments& check, char given_uplo, char given_diag, int64_t n,
               void* given_a, int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  const auto diag = check.diag(given_diag);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  trtri(call, uplo, diag, a);
}

auto run_trsm(Call& call, Arguments& check, char given_side, char given_uplo, char given_trans,
              char given_diag, int64_t m, int64_t n, const void* given_alpha, const void* given_a,
              int64_t lda, void* given_b, int64_t ldb) {
  const auto side = check.side(given_side);
  const auto uplo = check.uplo(given_uplo);
  const auto trans = check.trans(given_trans);
  const auto diag = check.diag(given_diag);
  check.size("m", m);
  check.size("n", n);
  const auto alpha = check.scalar("alpha", given_alpha);
  const Index order = side == Side::left ? m : n;
  const auto a = check.matrix("a", given_a, lda, "order", order, order);
  const auto b = check.matrix("b", given_b, ldb, "m", m, n);
  trsm(call, side, uplo, trans, diag, alpha, a, b);
}

auto run_gemm(Call& call, Arguments& check, char given_transa, char given_transb, int64_t m,
              int64_t n, int64_t k, const void* given_alpha, const void* given_a, int64_t lda,
              const void* given_b, int64_t ldb, const void* given_beta, void* given_c,
              int64_t ldc) {
  const auto transa = check.trans(given_transa, "transa");
  const auto transb = check.trans(given_transb, "transb");
  check.size("m", m);
  check.size("n", n);
  check.size("k", k);
  const auto alpha = check.scalar("alpha", given_alpha);
  const Index rows = transa == Op::none ? m : k;
  const auto a = check.matrix("a", given_a, lda, "rows", rows, m + k - rows, n > 0);
  const Index height = transb == Op::none ? k : n;
  const auto b = check.matrix("b", given_b, ldb, "height", height, k + n - height, m > 0);
  const auto beta = check.scalar("beta", given_beta);
  const auto c = check.matrix("c", given_c, ldc, "m", m, n);
  gemm(call, alpha, under(transa, a), under(transb, b), beta, c);
}

auto run_geqrf(Call& call, Arguments& check, int64_t m, int64_t n, void* given_a, int64_t lda,
               void* given_tau) {
  check.size("m", m);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  const auto tau = check.vector("tau", given_tau, std::min(m, n));
  geqrf(call, a, tau);
}

auto run_ormqr(Call& call, Arguments& check, char given_side, char given_trans, int64_t m,
               int64_t n, int64_t k, const void* given_a, int64_t lda, const void* given_tau,
               void* given_c, int64_t ldc) {
  const auto side = check.side(given_side);
  const auto trans = check.trans(given_trans);
  check.size("m", m);
  check.size("n", n);
  const Index order = side == Side::left ? m : n;
  check.size("k", k, "order", order);
  const auto a = check.matrix("a", given_a, lda, "order", order, k);
  const auto tau = check.vector("tau", given_tau, k);
  const auto c = check.matrix("c", given_c, ldc, "m", m, n);
  ormqr(call, side, trans, a, tau, c);
}

auto run_orgqr(Call& call, Arguments& check, int64_t m, int64_t n, int64_t k, void* given_a,
               int64_t lda, const void* given_tau) {
  check.size("m", m);
  check.size("n", n, "m", m);
  check.size("k", k, "n", n);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  const auto tau = check.vector("tau", given_tau, k);
  orgqr(call, a, tau);
}

auto run_gels(Call& call, Arguments& check, char given_trans, int64_t m, int64_t n, int64_t nrhs,
              void* given_a, int64_t lda, void* given_b, int64_t ldb) {
  const auto trans = check.trans(given_trans);
  check.size("m", m);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  const Index rows = std::max(m, n);
  const auto b = check.matrix("b", given_b, ldb, "rows", rows, nrhs);
  gels(call, trans, a, b);
}

auto run_sysv(Call& call, Arguments& check, char given_uplo, int64_t n, int64_t nrhs, void* given_a,
              int64_t lda, void* given_b, int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  sysv(call, Symmetry::symmetric, as_lower(uplo, a, Symmetry::symmetric), b);
}

auto run_hesv(Call& call, Arguments& check, char given_uplo, int64_t n, int64_t nrhs, void* given_a,
              int64_t lda, void* given_b, int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  sysv(call, Symmetry::hermitian, as_lower(uplo, a), b);
}

auto run_gesv_batched(Call& call, Arguments& check, int64_t n, int64_t nrhs, void* given_a,
                      int64_t lda, int64_t stride_a, int64_t* ipiv, void* given_b, int64_t ldb,
                      int64_t stride_b, int64_t* info, int64_t count) {
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n, count > 0);
  const auto a_batch = check.batch("stride_a", a, stride_a, count);
  check.indices("ipiv", ipiv, ipiv != nullptr ? n : 0);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs, count > 0);
  const auto b_batch = check.batch("stride_b", b, stride_b, count);
  check.indices("info", info, count);
  check.size("count", count);
  return solve_batch(call, a_batch, b_batch, ipiv, info, count);
}

auto run_geinv_batched(Call& call, Arguments& check, int64_t n, void* given_a, int64_t lda,
                       int64_t stride_a, int64_t* info, int64_t count) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n, count > 0);
  const auto a_batch = check.batch("stride_a", a, stride_a, count);
  check.indices("info", info, count);
  check.size("count", count);
  return solve_batch(call, a_batch, std::nullopt, nullptr, info, count);
}

auto run_gecon(Call& call, Arguments& check, char given_norm, int64_t n, const void* given_a,
               int64_t lda, double anorm, double* rcond) {
  const auto norm = check.norm(given_norm);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.norm_value("anorm", anorm);
  check.numbers("rcond", rcond, 1);
  *rcond = core::rcond(call, norm, a, Structure::general, anorm);
}

auto run_pocon(Call& call, Arguments& check, char given_uplo, int64_t n, const void* given_a,
               int64_t lda, double anorm, double* rcond) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.norm_value("anorm", anorm);
  check.numbers("rcond", rcond, 1);
  *rcond = core::rcond(call, Norm::one, as_lower(uplo, a), Structure::definite, anorm);
}

auto run_lange(Call& call, Arguments& check, char given_norm, int64_t m, int64_t n,
               const void* given_a, int64_t lda, double* value) {
  const auto norm = check.norm(given_norm, "1IMF");
  check.size("m", m);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  check.numbers("value", value, 1);
  *value = core::norm(call, norm, a, Structure::general);
}

auto run_lansy(Call& call, Arguments& check, char given_norm, char given_uplo, int64_t n,
               const void* given_a, int64_t lda, double* value) {
  const auto norm = check.norm(given_norm, "1IMF");
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.numbers("value", value, 1);
  *value = core::norm(call, norm, as_lower(uplo, a), Structure::definite);
}

auto run_gedet(Call& call, Arguments& check, int64_t n, const void* given_a, int64_t lda,
               const int64_t* ipiv, double* log_abs, double* sign) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.pivots(ipiv, n, n);
  check.numbers("log_abs", log_abs, 1);
  check.numbers("sign", sign, 2);
  log_determinant(call, a, ipiv, log_abs, sign);
}

auto run_podet(Call& call, Arguments& check, int64_t n, const void* given_a, int64_t lda,
               double* log_abs) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.numbers("log_abs", log_abs, 1);
  log_determinant(call, a, nullptr, log_abs, nullptr);
}

auto run_mixed_gesv(Call& call, Arguments& check, int64_t n, int64_t nrhs, void* given_a,
                    int64_t lda, int64_t* ipiv, const void* given_b, int64_t ldb, void* given_x,
                    int64_t ldx, int64_t* iter) {
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.indices("ipiv", ipiv, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  const auto x = check.matrix("x", given_x, ldx, "n", n, nrhs);
  check.indices("iter", iter, 1);
  solve_mixed(call, a, Structure::general, Role::in_out, ipiv, b, x, iter);
}

auto run_mixed_posv(Call& call, Arguments& check, char given_uplo, int64_t n, int64_t nrhs,
                    void* given_a, int64_t lda, const void* given_b, int64_t ldb, void* given_x,
                    int64_t ldx, int64_t* iter) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  const auto x = check.matrix("x", given_x, ldx, "n", n, nrhs);
  check.indices("iter", iter, 1);
  solve_mixed(call, as_lower(uplo, a), Structure::definite, Role::in_out, nullptr, b, x, iter);
}

}  // namespace
}  // namespace basalt::core

using namespace basalt::core;

int64_t basalt_sgetrf_ex(int64_t m, int64_t n, float* a, int64_t lda, int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getrf>({"sgetrf", Precision::s, options, report}, m, n, a, lda, ipiv);
}
int64_t basalt_sgetrf(int64_t m, int64_t n, float* a, int64_t lda, int64_t* ipiv) {
  return basalt_sgetrf_ex(m, n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_dgetrf_ex(int64_t m, int64_t n, double* a, int64_t lda, int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getrf>({"dgetrf", Precision::d, options, report}, m, n, a, lda, ipiv);
}
int64_t basalt_dgetrf(int64_t m, int64_t n, double* a, int64_t lda, int64_t* ipiv) {
  return basalt_dgetrf_ex(m, n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_cgetrf_ex(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getrf>({"cgetrf", Precision::c, options, report}, m, n, a, lda, ipiv);
}
int64_t basalt_cgetrf(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda, int64_t* ipiv) {
  return basalt_cgetrf_ex(m, n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_zgetrf_ex(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getrf>({"zgetrf", Precision::z, options, report}, m, n, a, lda, ipiv);
}
int64_t basalt_zgetrf(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda, int64_t* ipiv) {
  return basalt_zgetrf_ex(m, n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_sgetrs_ex(char trans, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                         const int64_t* ipiv, float* b, int64_t ldb, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_getrs>({"sgetrs", Precision::s, options, report}, trans, n, nrhs, a, lda, ipiv,
                          b, ldb);
}
int64_t basalt_sgetrs(char trans, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                      const int64_t* ipiv, float* b, int64_t ldb) {
  return basalt_sgetrs_ex(trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_dgetrs_ex(char trans, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                         const int64_t* ipiv, double* b, int64_t ldb, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_getrs>({"dgetrs", Precision::d, options, report}, trans, n, nrhs, a, lda, ipiv,
                          b, ldb);
}
int64_t basalt_dgetrs(char trans, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                      const int64_t* ipiv, double* b, int64_t ldb) {
  return basalt_dgetrs_ex(trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_cgetrs_ex(char trans, int64_t n, int64_t nrhs, const basalt_complex_float* a,
                         int64_t lda, const int64_t* ipiv, basalt_complex_float* b, int64_t ldb,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getrs>({"cgetrs", Precision::c, options, report}, trans, n, nrhs, a, lda, ipiv,
                          b, ldb);
}
int64_t basalt_cgetrs(char trans, int64_t n, int64_t nrhs, const basalt_complex_float* a,
                      int64_t lda, const int64_t* ipiv, basalt_complex_float* b, int64_t ldb) {
  return basalt_cgetrs_ex(trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_zgetrs_ex(char trans, int64_t n, int64_t nrhs, const basalt_complex_double* a,
                         int64_t lda, const int64_t* ipiv, basalt_complex_double* b, int64_t ldb,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getrs>({"zgetrs", Precision::z, options, report}, trans, n, nrhs, a, lda, ipiv,
                          b, ldb);
}
int64_t basalt_zgetrs(char trans, int64_t n, int64_t nrhs, const basalt_complex_double* a,
                      int64_t lda, const int64_t* ipiv, basalt_complex_double* b, int64_t ldb) {
  return basalt_zgetrs_ex(trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_sgesv_ex(int64_t n, int64_t nrhs, float* a, int64_t lda, int64_t* ipiv, float* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_gesv>({"sgesv", Precision::s, options, report}, n, nrhs, a, lda, ipiv, b, ldb);
}
int64_t basalt_sgesv(int64_t n, int64_t nrhs, float* a, int64_t lda, int64_t* ipiv, float* b,
                     int64_t ldb) {
  return basalt_sgesv_ex(n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_dgesv_ex(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv, double* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_gesv>({"dgesv", Precision::d, options, report}, n, nrhs, a, lda, ipiv, b, ldb);
}
int64_t basalt_dgesv(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv, double* b,
                     int64_t ldb) {
  return basalt_dgesv_ex(n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_cgesv_ex(int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                        int64_t* ipiv, basalt_complex_float* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_gesv>({"cgesv", Precision::c, options, report}, n, nrhs, a, lda, ipiv, b, ldb);
}
int64_t basalt_cgesv(int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                     basalt_complex_float* b, int64_t ldb) {
  return basalt_cgesv_ex(n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_zgesv_ex(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                        int64_t* ipiv, basalt_complex_double* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_gesv>({"zgesv", Precision::z, options, report}, n, nrhs, a, lda, ipiv, b, ldb);
}
int64_t basalt_zgesv(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                     basalt_complex_double* b, int64_t ldb) {
  return basalt_zgesv_ex(n, nrhs, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_sgetri_ex(int64_t n, float* a, int64_t lda, const int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getri>({"sgetri", Precision::s, options, report}, n, a, lda, ipiv);
}
int64_t basalt_sgetri(int64_t n, float* a, int64_t lda, const int64_t* ipiv) {
  return basalt_sgetri_ex(n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_dgetri_ex(int64_t n, double* a, int64_t lda, const int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getri>({"dgetri", Precision::d, options, report}, n, a, lda, ipiv);
}
int64_t basalt_dgetri(int64_t n, double* a, int64_t lda, const int64_t* ipiv) {
  return basalt_dgetri_ex(n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_cgetri_ex(int64_t n, basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getri>({"cgetri", Precision::c, options, report}, n, a, lda, ipiv);
}
int64_t basalt_cgetri(int64_t n, basalt_complex_float* a, int64_t lda, const int64_t* ipiv) {
  return basalt_cgetri_ex(n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_zgetri_ex(int64_t n, basalt_complex_double* a, int64_t lda, const int64_t* ipiv,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_getri>({"zgetri", Precision::z, options, report}, n, a, lda, ipiv);
}
int64_t basalt_zgetri(int64_t n, basalt_complex_double* a, int64_t lda, const int64_t* ipiv) {
  return basalt_zgetri_ex(n, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_sgeinv_ex(int64_t n, float* a, int64_t lda, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_geinv>({"sgeinv", Precision::s, options, report}, n, a, lda);
}
int64_t basalt_sgeinv(int64_t n, float* a, int64_t lda) {
  return basalt_sgeinv_ex(n, a, lda, nullptr, nullptr);
}
int64_t basalt_dgeinv_ex(int64_t n, double* a, int64_t lda, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_geinv>({"dgeinv", Precision::d, options, report}, n, a, lda);
}
int64_t basalt_dgeinv(int64_t n, double* a, int64_t lda) {
  return basalt_dgeinv_ex(n, a, lda, nullptr, nullptr);
}
int64_t basalt_cgeinv_ex(int64_t n, basalt_complex_float* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_geinv>({"cgeinv", Precision::c, options, report}, n, a, lda);
}
int64_t basalt_cgeinv(int64_t n, basalt_complex_float* a, int64_t lda) {
  return basalt_cgeinv_ex(n, a, lda, nullptr, nullptr);
}
int64_t basalt_zgeinv_ex(int64_t n, basalt_complex_double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_geinv>({"zgeinv", Precision::z, options, report}, n, a, lda);
}
int64_t basalt_zgeinv(int64_t n, basalt_complex_double* a, int64_t lda) {
  return basalt_zgeinv_ex(n, a, lda, nullptr, nullptr);
}
int64_t basalt_spotrf_ex(char uplo, int64_t n, float* a, int64_t lda, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_potrf>({"spotrf", Precision::s, options, report}, uplo, n, a, lda);
}
int64_t basalt_spotrf(char uplo, int64_t n, float* a, int64_t lda) {
  return basalt_spotrf_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_dpotrf_ex(char uplo, int64_t n, double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potrf>({"dpotrf", Precision::d, options, report}, uplo, n, a, lda);
}
int64_t basalt_dpotrf(char uplo, int64_t n, double* a, int64_t lda) {
  return basalt_dpotrf_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_cpotrf_ex(char uplo, int64_t n, basalt_complex_float* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potrf>({"cpotrf", Precision::c, options, report}, uplo, n, a, lda);
}
int64_t basalt_cpotrf(char uplo, int64_t n, basalt_complex_float* a, int64_t lda) {
  return basalt_cpotrf_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_zpotrf_ex(char uplo, int64_t n, basalt_complex_double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potrf>({"zpotrf", Precision::z, options, report}, uplo, n, a, lda);
}
int64_t basalt_zpotrf(char uplo, int64_t n, basalt_complex_double* a, int64_t lda) {
  return basalt_zpotrf_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_spotrs_ex(char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda, float* b,
                         int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_potrs>({"spotrs", Precision::s, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_spotrs(char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda, float* b,
                      int64_t ldb) {
  return basalt_spotrs_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dpotrs_ex(char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                         double* b, int64_t ldb, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_potrs>({"dpotrs", Precision::d, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_dpotrs(char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda, double* b,
                      int64_t ldb) {
  return basalt_dpotrs_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_cpotrs_ex(char uplo, int64_t n, int64_t nrhs, const basalt_complex_float* a,
                         int64_t lda, basalt_complex_float* b, int64_t ldb,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potrs>({"cpotrs", Precision::c, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_cpotrs(char uplo, int64_t n, int64_t nrhs, const basalt_complex_float* a,
                      int64_t lda, basalt_complex_float* b, int64_t ldb) {
  return basalt_cpotrs_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_zpotrs_ex(char uplo, int64_t n, int64_t nrhs, const basalt_complex_double* a,
                         int64_t lda, basalt_complex_double* b, int64_t ldb,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potrs>({"zpotrs", Precision::z, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_zpotrs(char uplo, int64_t n, int64_t nrhs, const basalt_complex_double* a,
                      int64_t lda, basalt_complex_double* b, int64_t ldb) {
  return basalt_zpotrs_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_sposv_ex(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_posv>({"sposv", Precision::s, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_sposv(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                     int64_t ldb) {
  return basalt_sposv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dposv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_posv>({"dposv", Precision::d, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_dposv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                     int64_t ldb) {
  return basalt_dposv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_cposv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                        basalt_complex_float* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_posv>({"cposv", Precision::c, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_cposv(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                     basalt_complex_float* b, int64_t ldb) {
  return basalt_cposv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_zposv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                        basalt_complex_double* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_posv>({"zposv", Precision::z, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_zposv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                     basalt_complex_double* b, int64_t ldb) {
  return basalt_zposv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_spotri_ex(char uplo, int64_t n, float* a, int64_t lda, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_potri>({"spotri", Precision::s, options, report}, uplo, n, a, lda);
}
int64_t basalt_spotri(char uplo, int64_t n, float* a, int64_t lda) {
  return basalt_spotri_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_dpotri_ex(char uplo, int64_t n, double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potri>({"dpotri", Precision::d, options, report}, uplo, n, a, lda);
}
int64_t basalt_dpotri(char uplo, int64_t n, double* a, int64_t lda) {
  return basalt_dpotri_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_cpotri_ex(char uplo, int64_t n, basalt_complex_float* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potri>({"cpotri", Precision::c, options, report}, uplo, n, a, lda);
}
int64_t basalt_cpotri(char uplo, int64_t n, basalt_complex_float* a, int64_t lda) {
  return basalt_cpotri_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_zpotri_ex(char uplo, int64_t n, basalt_complex_double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_potri>({"zpotri", Precision::z, options, report}, uplo, n, a, lda);
}
int64_t basalt_zpotri(char uplo, int64_t n, basalt_complex_double* a, int64_t lda) {
  return basalt_zpotri_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_spoinv_ex(char uplo, int64_t n, float* a, int64_t lda, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_poinv>({"spoinv", Precision::s, options, report}, uplo, n, a, lda);
}
int64_t basalt_spoinv(char uplo, int64_t n, float* a, int64_t lda) {
  return basalt_spoinv_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_dpoinv_ex(char uplo, int64_t n, double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_poinv>({"dpoinv", Precision::d, options, report}, uplo, n, a, lda);
}
int64_t basalt_dpoinv(char uplo, int64_t n, double* a, int64_t lda) {
  return basalt_dpoinv_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_cpoinv_ex(char uplo, int64_t n, basalt_complex_float* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_poinv>({"cpoinv", Precision::c, options, report}, uplo, n, a, lda);
}
int64_t basalt_cpoinv(char uplo, int64_t n, basalt_complex_float* a, int64_t lda) {
  return basalt_cpoinv_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_zpoinv_ex(char uplo, int64_t n, basalt_complex_double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_poinv>({"zpoinv", Precision::z, options, report}, uplo, n, a, lda);
}
int64_t basalt_zpoinv(char uplo, int64_t n, basalt_complex_double* a, int64_t lda) {
  return basalt_zpoinv_ex(uplo, n, a, lda, nullptr, nullptr);
}
int64_t basalt_strtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const float* a,
                         int64_t lda, float* b, int64_t ldb, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_trtrs>({"strtrs", Precision::s, options, report}, uplo, trans, diag, n, nrhs, a,
                          lda, b, ldb);
}
int64_t basalt_strtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const float* a,
                      int64_t lda, float* b, int64_t ldb) {
  return basalt_strtrs_ex(uplo, trans, diag, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dtrtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const double* a,
                         int64_t lda, double* b, int64_t ldb, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_trtrs>({"dtrtrs", Precision::d, options, report}, uplo, trans, diag, n, nrhs, a,
                          lda, b, ldb);
}
int64_t basalt_dtrtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const double* a,
                      int64_t lda, double* b, int64_t ldb) {
  return basalt_dtrtrs_ex(uplo, trans, diag, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_ctrtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                         const basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                         int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_trtrs>({"ctrtrs", Precision::c, options, report}, uplo, trans, diag, n, nrhs, a,
                          lda, b, ldb);
}
int64_t basalt_ctrtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                      const basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                      int64_t ldb) {
  return basalt_ctrtrs_ex(uplo, trans, diag, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_ztrtrs_ex(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                         const basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                         int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_trtrs>({"ztrtrs", Precision::z, options, report}, uplo, trans, diag, n, nrhs, a,
                          lda, b, ldb);
}
int64_t basalt_ztrtrs(char uplo, char trans, char diag, int64_t n, int64_t nrhs,
                      const basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                      int64_t ldb) {
  return basalt_ztrtrs_ex(uplo, trans, diag, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_strtri_ex(char uplo, char diag, int64_t n, float* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_trtri>({"strtri", Precision::s, options, report}, uplo, diag, n, a, lda);
}
int64_t basalt_strtri(char uplo, char diag, int64_t n, float* a, int64_t lda) {
  return basalt_strtri_ex(uplo, diag, n, a, lda, nullptr, nullptr);
}
int64_t basalt_dtrtri_ex(char uplo, char diag, int64_t n, double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_trtri>({"dtrtri", Precision::d, options, report}, uplo, diag, n, a, lda);
}
int64_t basalt_dtrtri(char uplo, char diag, int64_t n, double* a, int64_t lda) {
  return basalt_dtrtri_ex(uplo, diag, n, a, lda, nullptr, nullptr);
}
int64_t basalt_ctrtri_ex(char uplo, char diag, int64_t n, basalt_complex_float* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_trtri>({"ctrtri", Precision::c, options, report}, uplo, diag, n, a, lda);
}
int64_t basalt_ctrtri(char uplo, char diag, int64_t n, basalt_complex_float* a, int64_t lda) {
  return basalt_ctrtri_ex(uplo, diag, n, a, lda, nullptr, nullptr);
}
int64_t basalt_ztrtri_ex(char uplo, char diag, int64_t n, basalt_complex_double* a, int64_t lda,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_trtri>({"ztrtri", Precision::z, options, report}, uplo, diag, n, a, lda);
}
int64_t basalt_ztrtri(char uplo, char diag, int64_t n, basalt_complex_double* a, int64_t lda) {
  return basalt_ztrtri_ex(uplo, diag, n, a, lda, nullptr, nullptr);
}
int64_t basalt_strsm_ex(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                        float alpha, const float* a, int64_t lda, float* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_trsm>({"strsm", Precision::s, options, report}, side, uplo, trans, diag, m, n,
                         &alpha, a, lda, b, ldb);
}
int64_t basalt_strsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n, float alpha,
                     const float* a, int64_t lda, float* b, int64_t ldb) {
  return basalt_strsm_ex(side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dtrsm_ex(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                        double alpha, const double* a, int64_t lda, double* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_trsm>({"dtrsm", Precision::d, options, report}, side, uplo, trans, diag, m, n,
                         &alpha, a, lda, b, ldb);
}
int64_t basalt_dtrsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                     double alpha, const double* a, int64_t lda, double* b, int64_t ldb) {
  return basalt_dtrsm_ex(side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_ctrsm_ex(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                        const basalt_complex_float* alpha, const basalt_complex_float* a,
                        int64_t lda, basalt_complex_float* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_trsm>({"ctrsm", Precision::c, options, report}, side, uplo, trans, diag, m, n,
                         alpha, a, lda, b, ldb);
}
int64_t basalt_ctrsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                     const basalt_complex_float* alpha, const basalt_complex_float* a, int64_t lda,
                     basalt_complex_float* b, int64_t ldb) {
  return basalt_ctrsm_ex(side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_ztrsm_ex(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                        const basalt_complex_double* alpha, const basalt_complex_double* a,
                        int64_t lda, basalt_complex_double* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_trsm>({"ztrsm", Precision::z, options, report}, side, uplo, trans, diag, m, n,
                         alpha, a, lda, b, ldb);
}
int64_t basalt_ztrsm(char side, char uplo, char trans, char diag, int64_t m, int64_t n,
                     const basalt_complex_double* alpha, const basalt_complex_double* a,
                     int64_t lda, basalt_complex_double* b, int64_t ldb) {
  return basalt_ztrsm_ex(side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_sgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k, float alpha,
                        const float* a, int64_t lda, const float* b, int64_t ldb, float beta,
                        float* c, int64_t ldc, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_gemm>({"sgemm", Precision::s, options, report}, transa, transb, m, n, k, &alpha,
                         a, lda, b, ldb, &beta, c, ldc);
}
int64_t basalt_sgemm(char transa, char transb, int64_t m, int64_t n, int64_t k, float alpha,
                     const float* a, int64_t lda, const float* b, int64_t ldb, float beta, float* c,
                     int64_t ldc) {
  return basalt_sgemm_ex(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, nullptr,
                         nullptr);
}
int64_t basalt_dgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k, double alpha,
                        const double* a, int64_t lda, const double* b, int64_t ldb, double beta,
                        double* c, int64_t ldc, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_gemm>({"dgemm", Precision::d, options, report}, transa, transb, m, n, k, &alpha,
                         a, lda, b, ldb, &beta, c, ldc);
}
int64_t basalt_dgemm(char transa, char transb, int64_t m, int64_t n, int64_t k, double alpha,
                     const double* a, int64_t lda, const double* b, int64_t ldb, double beta,
                     double* c, int64_t ldc) {
  return basalt_dgemm_ex(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, nullptr,
                         nullptr);
}
int64_t basalt_cgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k,
                        const basalt_complex_float* alpha, const basalt_complex_float* a,
                        int64_t lda, const basalt_complex_float* b, int64_t ldb,
                        const basalt_complex_float* beta, basalt_complex_float* c, int64_t ldc,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_gemm>({"cgemm", Precision::c, options, report}, transa, transb, m, n, k, alpha,
                         a, lda, b, ldb, beta, c, ldc);
}
int64_t basalt_cgemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                     const basalt_complex_float* alpha, const basalt_complex_float* a, int64_t lda,
                     const basalt_complex_float* b, int64_t ldb, const basalt_complex_float* beta,
                     basalt_complex_float* c, int64_t ldc) {
  return basalt_cgemm_ex(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, nullptr,
                         nullptr);
}
int64_t basalt_zgemm_ex(char transa, char transb, int64_t m, int64_t n, int64_t k,
                        const basalt_complex_double* alpha, const basalt_complex_double* a,
                        int64_t lda, const basalt_complex_double* b, int64_t ldb,
                        const basalt_complex_double* beta, basalt_complex_double* c, int64_t ldc,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_gemm>({"zgemm", Precision::z, options, report}, transa, transb, m, n, k, alpha,
                         a, lda, b, ldb, beta, c, ldc);
}
int64_t basalt_zgemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                     const basalt_complex_double* alpha, const basalt_complex_double* a,
                     int64_t lda, const basalt_complex_double* b, int64_t ldb,
                     const basalt_complex_double* beta, basalt_complex_double* c, int64_t ldc) {
  return basalt_zgemm_ex(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, nullptr,
                         nullptr);
}
int64_t basalt_sgeqrf_ex(int64_t m, int64_t n, float* a, int64_t lda, float* tau,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_geqrf>({"sgeqrf", Precision::s, options, report}, m, n, a, lda, tau);
}
int64_t basalt_sgeqrf(int64_t m, int64_t n, float* a, int64_t lda, float* tau) {
  return basalt_sgeqrf_ex(m, n, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_dgeqrf_ex(int64_t m, int64_t n, double* a, int64_t lda, double* tau,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_geqrf>({"dgeqrf", Precision::d, options, report}, m, n, a, lda, tau);
}
int64_t basalt_dgeqrf(int64_t m, int64_t n, double* a, int64_t lda, double* tau) {
  return basalt_dgeqrf_ex(m, n, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_cgeqrf_ex(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda,
                         basalt_complex_float* tau, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_geqrf>({"cgeqrf", Precision::c, options, report}, m, n, a, lda, tau);
}
int64_t basalt_cgeqrf(int64_t m, int64_t n, basalt_complex_float* a, int64_t lda,
                      basalt_complex_float* tau) {
  return basalt_cgeqrf_ex(m, n, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_zgeqrf_ex(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda,
                         basalt_complex_double* tau, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_geqrf>({"zgeqrf", Precision::z, options, report}, m, n, a, lda, tau);
}
int64_t basalt_zgeqrf(int64_t m, int64_t n, basalt_complex_double* a, int64_t lda,
                      basalt_complex_double* tau) {
  return basalt_zgeqrf_ex(m, n, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_sormqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k, const float* a,
                         int64_t lda, const float* tau, float* c, int64_t ldc,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_ormqr>({"sormqr", Precision::s, options, report}, side, trans, m, n, k, a, lda,
                          tau, c, ldc);
}
int64_t basalt_sormqr(char side, char trans, int64_t m, int64_t n, int64_t k, const float* a,
                      int64_t lda, const float* tau, float* c, int64_t ldc) {
  return basalt_sormqr_ex(side, trans, m, n, k, a, lda, tau, c, ldc, nullptr, nullptr);
}
int64_t basalt_dormqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k, const double* a,
                         int64_t lda, const double* tau, double* c, int64_t ldc,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_ormqr>({"dormqr", Precision::d, options, report}, side, trans, m, n, k, a, lda,
                          tau, c, ldc);
}
int64_t basalt_dormqr(char side, char trans, int64_t m, int64_t n, int64_t k, const double* a,
                      int64_t lda, const double* tau, double* c, int64_t ldc) {
  return basalt_dormqr_ex(side, trans, m, n, k, a, lda, tau, c, ldc, nullptr, nullptr);
}
int64_t basalt_cunmqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k,
                         const basalt_complex_float* a, int64_t lda,
                         const basalt_complex_float* tau, basalt_complex_float* c, int64_t ldc,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_ormqr>({"cunmqr", Precision::c, options, report}, side, trans, m, n, k, a, lda,
                          tau, c, ldc);
}
int64_t basalt_cunmqr(char side, char trans, int64_t m, int64_t n, int64_t k,
                      const basalt_complex_float* a, int64_t lda, const basalt_complex_float* tau,
                      basalt_complex_float* c, int64_t ldc) {
  return basalt_cunmqr_ex(side, trans, m, n, k, a, lda, tau, c, ldc, nullptr, nullptr);
}
int64_t basalt_zunmqr_ex(char side, char trans, int64_t m, int64_t n, int64_t k,
                         const basalt_complex_double* a, int64_t lda,
                         const basalt_complex_double* tau, basalt_complex_double* c, int64_t ldc,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_ormqr>({"zunmqr", Precision::z, options, report}, side, trans, m, n, k, a, lda,
                          tau, c, ldc);
}
int64_t basalt_zunmqr(char side, char trans, int64_t m, int64_t n, int64_t k,
                      const basalt_complex_double* a, int64_t lda, const basalt_complex_double* tau,
                      basalt_complex_double* c, int64_t ldc) {
  return basalt_zunmqr_ex(side, trans, m, n, k, a, lda, tau, c, ldc, nullptr, nullptr);
}
int64_t basalt_sorgqr_ex(int64_t m, int64_t n, int64_t k, float* a, int64_t lda, const float* tau,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_orgqr>({"sorgqr", Precision::s, options, report}, m, n, k, a, lda, tau);
}
int64_t basalt_sorgqr(int64_t m, int64_t n, int64_t k, float* a, int64_t lda, const float* tau) {
  return basalt_sorgqr_ex(m, n, k, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_dorgqr_ex(int64_t m, int64_t n, int64_t k, double* a, int64_t lda, const double* tau,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_orgqr>({"dorgqr", Precision::d, options, report}, m, n, k, a, lda, tau);
}
int64_t basalt_dorgqr(int64_t m, int64_t n, int64_t k, double* a, int64_t lda, const double* tau) {
  return basalt_dorgqr_ex(m, n, k, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_cungqr_ex(int64_t m, int64_t n, int64_t k, basalt_complex_float* a, int64_t lda,
                         const basalt_complex_float* tau, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_orgqr>({"cungqr", Precision::c, options, report}, m, n, k, a, lda, tau);
}
int64_t basalt_cungqr(int64_t m, int64_t n, int64_t k, basalt_complex_float* a, int64_t lda,
                      const basalt_complex_float* tau) {
  return basalt_cungqr_ex(m, n, k, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_zungqr_ex(int64_t m, int64_t n, int64_t k, basalt_complex_double* a, int64_t lda,
                         const basalt_complex_double* tau, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_orgqr>({"zungqr", Precision::z, options, report}, m, n, k, a, lda, tau);
}
int64_t basalt_zungqr(int64_t m, int64_t n, int64_t k, basalt_complex_double* a, int64_t lda,
                      const basalt_complex_double* tau) {
  return basalt_zungqr_ex(m, n, k, a, lda, tau, nullptr, nullptr);
}
int64_t basalt_sgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda,
                        float* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_gels>({"sgels", Precision::s, options, report}, trans, m, n, nrhs, a, lda, b,
                         ldb);
}
int64_t basalt_sgels(char trans, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda,
                     float* b, int64_t ldb) {
  return basalt_sgels_ex(trans, m, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda,
                        double* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_gels>({"dgels", Precision::d, options, report}, trans, m, n, nrhs, a, lda, b,
                         ldb);
}
int64_t basalt_dgels(char trans, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda,
                     double* b, int64_t ldb) {
  return basalt_dgels_ex(trans, m, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_cgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, basalt_complex_float* a,
                        int64_t lda, basalt_complex_float* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_gels>({"cgels", Precision::c, options, report}, trans, m, n, nrhs, a, lda, b,
                         ldb);
}
int64_t basalt_cgels(char trans, int64_t m, int64_t n, int64_t nrhs, basalt_complex_float* a,
                     int64_t lda, basalt_complex_float* b, int64_t ldb) {
  return basalt_cgels_ex(trans, m, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_zgels_ex(char trans, int64_t m, int64_t n, int64_t nrhs, basalt_complex_double* a,
                        int64_t lda, basalt_complex_double* b, int64_t ldb,
                        const basalt_options* options, basalt_report* report) {
  return enter<run_gels>({"zgels", Precision::z, options, report}, trans, m, n, nrhs, a, lda, b,
                         ldb);
}
int64_t basalt_zgels(char trans, int64_t m, int64_t n, int64_t nrhs, basalt_complex_double* a,
                     int64_t lda, basalt_complex_double* b, int64_t ldb) {
  return basalt_zgels_ex(trans, m, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_ssysv_ex(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_sysv>({"ssysv", Precision::s, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_ssysv(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                     int64_t ldb) {
  return basalt_ssysv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dsysv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_sysv>({"dsysv", Precision::d, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_dsysv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                     int64_t ldb) {
  return basalt_dsysv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_csysv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                        basalt_complex_float* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_sysv>({"csysv", Precision::c, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_csysv(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                     basalt_complex_float* b, int64_t ldb) {
  return basalt_csysv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_zsysv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                        basalt_complex_double* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_sysv>({"zsysv", Precision::z, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_zsysv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                     basalt_complex_double* b, int64_t ldb) {
  return basalt_zsysv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_shesv_ex(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_hesv>({"shesv", Precision::s, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_shesv(char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                     int64_t ldb) {
  return basalt_shesv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_dhesv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                        int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter<run_hesv>({"dhesv", Precision::d, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_dhesv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                     int64_t ldb) {
  return basalt_dhesv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_chesv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                        basalt_complex_float* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_hesv>({"chesv", Precision::c, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_chesv(char uplo, int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                     basalt_complex_float* b, int64_t ldb) {
  return basalt_chesv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_zhesv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                        basalt_complex_double* b, int64_t ldb, const basalt_options* options,
                        basalt_report* report) {
  return enter<run_hesv>({"zhesv", Precision::z, options, report}, uplo, n, nrhs, a, lda, b, ldb);
}
int64_t basalt_zhesv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                     basalt_complex_double* b, int64_t ldb) {
  return basalt_zhesv_ex(uplo, n, nrhs, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_sgesv_batched_ex(int64_t n, int64_t nrhs, float* a, int64_t lda, int64_t stride_a,
                                int64_t* ipiv, float* b, int64_t ldb, int64_t stride_b,
                                int64_t* info, int64_t count, const basalt_options* options,
                                basalt_report* report) {
  return enter<run_gesv_batched>({"sgesv_batched", Precision::s, options, report}, n, nrhs, a, lda,
                                 stride_a, ipiv, b, ldb, stride_b, info, count);
}
int64_t basalt_sgesv_batched(int64_t n, int64_t nrhs, float* a, int64_t lda, int64_t stride_a,
                             int64_t* ipiv, float* b, int64_t ldb, int64_t stride_b, int64_t* info,
                             int64_t count) {
  return basalt_sgesv_batched_ex(n, nrhs, a, lda, stride_a, ipiv, b, ldb, stride_b, info, count,
                                 nullptr, nullptr);
}
int64_t basalt_dgesv_batched_ex(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t stride_a,
                                int64_t* ipiv, double* b, int64_t ldb, int64_t stride_b,
                                int64_t* info, int64_t count, const basalt_options* options,
                                basalt_report* report) {
  return enter<run_gesv_batched>({"dgesv_batched", Precision::d, options, report}, n, nrhs, a, lda,
                                 stride_a, ipiv, b, ldb, stride_b, info, count);
}
int64_t basalt_dgesv_batched(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t stride_a,
                             int64_t* ipiv, double* b, int64_t ldb, int64_t stride_b, int64_t* info,
                             int64_t count) {
  return basalt_dgesv_batched_ex(n, nrhs, a, lda, stride_a, ipiv, b, ldb, stride_b, info, count,
                                 nullptr, nullptr);
}
int64_t basalt_cgesv_batched_ex(int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                                int64_t stride_a, int64_t* ipiv, basalt_complex_float* b,
                                int64_t ldb, int64_t stride_b, int64_t* info, int64_t count,
                                const basalt_options* options, basalt_report* report) {
  return enter<run_gesv_batched>({"cgesv_batched", Precision::c, options, report}, n, nrhs, a, lda,
                                 stride_a, ipiv, b, ldb, stride_b, info, count);
}
int64_t basalt_cgesv_batched(int64_t n, int64_t nrhs, basalt_complex_float* a, int64_t lda,
                             int64_t stride_a, int64_t* ipiv, basalt_complex_float* b, int64_t ldb,
                             int64_t stride_b, int64_t* info, int64_t count) {
  return basalt_cgesv_batched_ex(n, nrhs, a, lda, stride_a, ipiv, b, ldb, stride_b, info, count,
                                 nullptr, nullptr);
}
int64_t basalt_zgesv_batched_ex(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                                int64_t stride_a, int64_t* ipiv, basalt_complex_double* b,
                                int64_t ldb, int64_t stride_b, int64_t* info, int64_t count,
                                const basalt_options* options, basalt_report* report) {
  return enter<run_gesv_batched>({"zgesv_batched", Precision::z, options, report}, n, nrhs, a, lda,
                                 stride_a, ipiv, b, ldb, stride_b, info, count);
}
int64_t basalt_zgesv_batched(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                             int64_t stride_a, int64_t* ipiv, basalt_complex_double* b, int64_t ldb,
                             int64_t stride_b, int64_t* info, int64_t count) {
  return basalt_zgesv_batched_ex(n, nrhs, a, lda, stride_a, ipiv, b, ldb, stride_b, info, count,
                                 nullptr, nullptr);
}
int64_t basalt_sgeinv_batched_ex(int64_t n, float* a, int64_t lda, int64_t stride_a, int64_t* info,
                                 int64_t count, const basalt_options* options,
                                 basalt_report* report) {
  return enter<run_geinv_batched>({"sgeinv_batched", Precision::s, options, report}, n, a, lda,
                                  stride_a, info, count);
}
int64_t basalt_sgeinv_batched(int64_t n, float* a, int64_t lda, int64_t stride_a, int64_t* info,
                              int64_t count) {
  return basalt_sgeinv_batched_ex(n, a, lda, stride_a, info, count, nullptr, nullptr);
}
int64_t basalt_dgeinv_batched_ex(int64_t n, double* a, int64_t lda, int64_t stride_a, int64_t* info,
                                 int64_t count, const basalt_options* options,
                                 basalt_report* report) {
  return enter<run_geinv_batched>({"dgeinv_batched", Precision::d, options, report}, n, a, lda,
                                  stride_a, info, count);
}
int64_t basalt_dgeinv_batched(int64_t n, double* a, int64_t lda, int64_t stride_a, int64_t* info,
                              int64_t count) {
  return basalt_dgeinv_batched_ex(n, a, lda, stride_a, info, count, nullptr, nullptr);
}
int64_t basalt_cgeinv_batched_ex(int64_t n, basalt_complex_float* a, int64_t lda, int64_t stride_a,
                                 int64_t* info, int64_t count, const basalt_options* options,
                                 basalt_report* report) {
  return enter<run_geinv_batched>({"cgeinv_batched", Precision::c, options, report}, n, a, lda,
                                  stride_a, info, count);
}
int64_t basalt_cgeinv_batched(int64_t n, basalt_complex_float* a, int64_t lda, int64_t stride_a,
                              int64_t* info, int64_t count) {
  return basalt_cgeinv_batched_ex(n, a, lda, stride_a, info, count, nullptr, nullptr);
}
int64_t basalt_zgeinv_batched_ex(int64_t n, basalt_complex_double* a, int64_t lda, int64_t stride_a,
                                 int64_t* info, int64_t count, const basalt_options* options,
                                 basalt_report* report) {
  return enter<run_geinv_batched>({"zgeinv_batched", Precision::z, options, report}, n, a, lda,
                                  stride_a, info, count);
}
int64_t basalt_zgeinv_batched(int64_t n, basalt_complex_double* a, int64_t lda, int64_t stride_a,
                              int64_t* info, int64_t count) {
  return basalt_zgeinv_batched_ex(n, a, lda, stride_a, info, count, nullptr, nullptr);
}
int64_t basalt_sgecon_ex(char norm, int64_t n, const float* a, int64_t lda, double anorm,
                         double* rcond, const basalt_options* options, basalt_report* report) {
  return enter<run_gecon>({"sgecon", Precision::s, options, report}, norm, n, a, lda, anorm, rcond);
}
int64_t basalt_sgecon(char norm, int64_t n, const float* a, int64_t lda, double anorm,
                      double* rcond) {
  return basalt_sgecon_ex(norm, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_dgecon_ex(char norm, int64_t n, const double* a, int64_t lda, double anorm,
                         double* rcond, const basalt_options* options, basalt_report* report) {
  return enter<run_gecon>({"dgecon", Precision::d, options, report}, norm, n, a, lda, anorm, rcond);
}
int64_t basalt_dgecon(char norm, int64_t n, const double* a, int64_t lda, double anorm,
                      double* rcond) {
  return basalt_dgecon_ex(norm, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_cgecon_ex(char norm, int64_t n, const basalt_complex_float* a, int64_t lda,
                         double anorm, double* rcond, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_gecon>({"cgecon", Precision::c, options, report}, norm, n, a, lda, anorm, rcond);
}
int64_t basalt_cgecon(char norm, int64_t n, const basalt_complex_float* a, int64_t lda,
                      double anorm, double* rcond) {
  return basalt_cgecon_ex(norm, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_zgecon_ex(char norm, int64_t n, const basalt_complex_double* a, int64_t lda,
                         double anorm, double* rcond, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_gecon>({"zgecon", Precision::z, options, report}, norm, n, a, lda, anorm, rcond);
}
int64_t basalt_zgecon(char norm, int64_t n, const basalt_complex_double* a, int64_t lda,
                      double anorm, double* rcond) {
  return basalt_zgecon_ex(norm, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_spocon_ex(char uplo, int64_t n, const float* a, int64_t lda, double anorm,
                         double* rcond, const basalt_options* options, basalt_report* report) {
  return enter<run_pocon>({"spocon", Precision::s, options, report}, uplo, n, a, lda, anorm, rcond);
}
int64_t basalt_spocon(char uplo, int64_t n, const float* a, int64_t lda, double anorm,
                      double* rcond) {
  return basalt_spocon_ex(uplo, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_dpocon_ex(char uplo, int64_t n, const double* a, int64_t lda, double anorm,
                         double* rcond, const basalt_options* options, basalt_report* report) {
  return enter<run_pocon>({"dpocon", Precision::d, options, report}, uplo, n, a, lda, anorm, rcond);
}
int64_t basalt_dpocon(char uplo, int64_t n, const double* a, int64_t lda, double anorm,
                      double* rcond) {
  return basalt_dpocon_ex(uplo, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_cpocon_ex(char uplo, int64_t n, const basalt_complex_float* a, int64_t lda,
                         double anorm, double* rcond, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_pocon>({"cpocon", Precision::c, options, report}, uplo, n, a, lda, anorm, rcond);
}
int64_t basalt_cpocon(char uplo, int64_t n, const basalt_complex_float* a, int64_t lda,
                      double anorm, double* rcond) {
  return basalt_cpocon_ex(uplo, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_zpocon_ex(char uplo, int64_t n, const basalt_complex_double* a, int64_t lda,
                         double anorm, double* rcond, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_pocon>({"zpocon", Precision::z, options, report}, uplo, n, a, lda, anorm, rcond);
}
int64_t basalt_zpocon(char uplo, int64_t n, const basalt_complex_double* a, int64_t lda,
                      double anorm, double* rcond) {
  return basalt_zpocon_ex(uplo, n, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_slange_ex(char norm, int64_t m, int64_t n, const float* a, int64_t lda,
                         double* value, const basalt_options* options, basalt_report* report) {
  return enter<run_lange>({"slange", Precision::s, options, report}, norm, m, n, a, lda, value);
}
int64_t basalt_slange(char norm, int64_t m, int64_t n, const float* a, int64_t lda, double* value) {
  return basalt_slange_ex(norm, m, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_dlange_ex(char norm, int64_t m, int64_t n, const double* a, int64_t lda,
                         double* value, const basalt_options* options, basalt_report* report) {
  return enter<run_lange>({"dlange", Precision::d, options, report}, norm, m, n, a, lda, value);
}
int64_t basalt_dlange(char norm, int64_t m, int64_t n, const double* a, int64_t lda,
                      double* value) {
  return basalt_dlange_ex(norm, m, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_clange_ex(char norm, int64_t m, int64_t n, const basalt_complex_float* a,
                         int64_t lda, double* value, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_lange>({"clange", Precision::c, options, report}, norm, m, n, a, lda, value);
}
int64_t basalt_clange(char norm, int64_t m, int64_t n, const basalt_complex_float* a, int64_t lda,
                      double* value) {
  return basalt_clange_ex(norm, m, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_zlange_ex(char norm, int64_t m, int64_t n, const basalt_complex_double* a,
                         int64_t lda, double* value, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_lange>({"zlange", Precision::z, options, report}, norm, m, n, a, lda, value);
}
int64_t basalt_zlange(char norm, int64_t m, int64_t n, const basalt_complex_double* a, int64_t lda,
                      double* value) {
  return basalt_zlange_ex(norm, m, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_slansy_ex(char norm, char uplo, int64_t n, const float* a, int64_t lda,
                         double* value, const basalt_options* options, basalt_report* report) {
  return enter<run_lansy>({"slansy", Precision::s, options, report}, norm, uplo, n, a, lda, value);
}
int64_t basalt_slansy(char norm, char uplo, int64_t n, const float* a, int64_t lda, double* value) {
  return basalt_slansy_ex(norm, uplo, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_dlansy_ex(char norm, char uplo, int64_t n, const double* a, int64_t lda,
                         double* value, const basalt_options* options, basalt_report* report) {
  return enter<run_lansy>({"dlansy", Precision::d, options, report}, norm, uplo, n, a, lda, value);
}
int64_t basalt_dlansy(char norm, char uplo, int64_t n, const double* a, int64_t lda,
                      double* value) {
  return basalt_dlansy_ex(norm, uplo, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_clanhe_ex(char norm, char uplo, int64_t n, const basalt_complex_float* a,
                         int64_t lda, double* value, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_lansy>({"clanhe", Precision::c, options, report}, norm, uplo, n, a, lda, value);
}
int64_t basalt_clanhe(char norm, char uplo, int64_t n, const basalt_complex_float* a, int64_t lda,
                      double* value) {
  return basalt_clanhe_ex(norm, uplo, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_zlanhe_ex(char norm, char uplo, int64_t n, const basalt_complex_double* a,
                         int64_t lda, double* value, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_lansy>({"zlanhe", Precision::z, options, report}, norm, uplo, n, a, lda, value);
}
int64_t basalt_zlanhe(char norm, char uplo, int64_t n, const basalt_complex_double* a, int64_t lda,
                      double* value) {
  return basalt_zlanhe_ex(norm, uplo, n, a, lda, value, nullptr, nullptr);
}
int64_t basalt_sgedet_ex(int64_t n, const float* a, int64_t lda, const int64_t* ipiv,
                         double* log_abs, double* sign, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_gedet>({"sgedet", Precision::s, options, report}, n, a, lda, ipiv, log_abs,
                          sign);
}
int64_t basalt_sgedet(int64_t n, const float* a, int64_t lda, const int64_t* ipiv, double* log_abs,
                      double* sign) {
  return basalt_sgedet_ex(n, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_dgedet_ex(int64_t n, const double* a, int64_t lda, const int64_t* ipiv,
                         double* log_abs, double* sign, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_gedet>({"dgedet", Precision::d, options, report}, n, a, lda, ipiv, log_abs,
                          sign);
}
int64_t basalt_dgedet(int64_t n, const double* a, int64_t lda, const int64_t* ipiv, double* log_abs,
                      double* sign) {
  return basalt_dgedet_ex(n, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_cgedet_ex(int64_t n, const basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                         double* log_abs, double* sign, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_gedet>({"cgedet", Precision::c, options, report}, n, a, lda, ipiv, log_abs,
                          sign);
}
int64_t basalt_cgedet(int64_t n, const basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                      double* log_abs, double* sign) {
  return basalt_cgedet_ex(n, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_zgedet_ex(int64_t n, const basalt_complex_double* a, int64_t lda,
                         const int64_t* ipiv, double* log_abs, double* sign,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_gedet>({"zgedet", Precision::z, options, report}, n, a, lda, ipiv, log_abs,
                          sign);
}
int64_t basalt_zgedet(int64_t n, const basalt_complex_double* a, int64_t lda, const int64_t* ipiv,
                      double* log_abs, double* sign) {
  return basalt_zgedet_ex(n, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_spodet_ex(int64_t n, const float* a, int64_t lda, double* log_abs,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_podet>({"spodet", Precision::s, options, report}, n, a, lda, log_abs);
}
int64_t basalt_spodet(int64_t n, const float* a, int64_t lda, double* log_abs) {
  return basalt_spodet_ex(n, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_dpodet_ex(int64_t n, const double* a, int64_t lda, double* log_abs,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_podet>({"dpodet", Precision::d, options, report}, n, a, lda, log_abs);
}
int64_t basalt_dpodet(int64_t n, const double* a, int64_t lda, double* log_abs) {
  return basalt_dpodet_ex(n, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_cpodet_ex(int64_t n, const basalt_complex_float* a, int64_t lda, double* log_abs,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_podet>({"cpodet", Precision::c, options, report}, n, a, lda, log_abs);
}
int64_t basalt_cpodet(int64_t n, const basalt_complex_float* a, int64_t lda, double* log_abs) {
  return basalt_cpodet_ex(n, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_zpodet_ex(int64_t n, const basalt_complex_double* a, int64_t lda, double* log_abs,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_podet>({"zpodet", Precision::z, options, report}, n, a, lda, log_abs);
}
int64_t basalt_zpodet(int64_t n, const basalt_complex_double* a, int64_t lda, double* log_abs) {
  return basalt_zpodet_ex(n, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_dsgesv_ex(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv,
                         const double* b, int64_t ldb, double* x, int64_t ldx, int64_t* iter,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_mixed_gesv>({"dsgesv", Precision::d, options, report}, n, nrhs, a, lda, ipiv, b,
                               ldb, x, ldx, iter);
}
int64_t basalt_dsgesv(int64_t n, int64_t nrhs, double* a, int64_t lda, int64_t* ipiv,
                      const double* b, int64_t ldb, double* x, int64_t ldx, int64_t* iter) {
  return basalt_dsgesv_ex(n, nrhs, a, lda, ipiv, b, ldb, x, ldx, iter, nullptr, nullptr);
}
int64_t basalt_zcgesv_ex(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                         int64_t* ipiv, const basalt_complex_double* b, int64_t ldb,
                         basalt_complex_double* x, int64_t ldx, int64_t* iter,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_mixed_gesv>({"zcgesv", Precision::z, options, report}, n, nrhs, a, lda, ipiv, b,
                               ldb, x, ldx, iter);
}
int64_t basalt_zcgesv(int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                      const basalt_complex_double* b, int64_t ldb, basalt_complex_double* x,
                      int64_t ldx, int64_t* iter) {
  return basalt_zcgesv_ex(n, nrhs, a, lda, ipiv, b, ldb, x, ldx, iter, nullptr, nullptr);
}
int64_t basalt_dsposv_ex(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda,
                         const double* b, int64_t ldb, double* x, int64_t ldx, int64_t* iter,
                         const basalt_options* options, basalt_report* report) {
  return enter<run_mixed_posv>({"dsposv", Precision::d, options, report}, uplo, n, nrhs, a, lda, b,
                               ldb, x, ldx, iter);
}
int64_t basalt_dsposv(char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, const double* b,
                      int64_t ldb, double* x, int64_t ldx, int64_t* iter) {
  return basalt_dsposv_ex(uplo, n, nrhs, a, lda, b, ldb, x, ldx, iter, nullptr, nullptr);
}
int64_t basalt_zcposv_ex(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                         const basalt_complex_double* b, int64_t ldb, basalt_complex_double* x,
                         int64_t ldx, int64_t* iter, const basalt_options* options,
                         basalt_report* report) {
  return enter<run_mixed_posv>({"zcposv", Precision::z, options, report}, uplo, n, nrhs, a, lda, b,
                               ldb, x, ldx, iter);
}
int64_t basalt_zcposv(char uplo, int64_t n, int64_t nrhs, basalt_complex_double* a, int64_t lda,
                      const basalt_complex_double* b, int64_t ldb, basalt_complex_double* x,
                      int64_t ldx, int64_t* iter) {
  return basalt_zcposv_ex(uplo, n, nrhs, a, lda, b, ldb, x, ldx, iter, nullptr, nullptr);
}
int64_t basalt_opencl_sgetrf_ex(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, int64_t* ipiv, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_getrf>({"opencl_sgetrf", Precision::s, options, report}, queue, m, n,
                                   InBuffer{a, a_offset}, lda, ipiv);
}
int64_t basalt_opencl_sgetrf(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             int64_t* ipiv, struct _cl_command_queue* queue) {
  return basalt_opencl_sgetrf_ex(m, n, a, a_offset, lda, ipiv, queue, nullptr, nullptr);
}
int64_t basalt_opencl_dgetrf_ex(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, int64_t* ipiv, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_getrf>({"opencl_dgetrf", Precision::d, options, report}, queue, m, n,
                                   InBuffer{a, a_offset}, lda, ipiv);
}
int64_t basalt_opencl_dgetrf(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             int64_t* ipiv, struct _cl_command_queue* queue) {
  return basalt_opencl_dgetrf_ex(m, n, a, a_offset, lda, ipiv, queue, nullptr, nullptr);
}
int64_t basalt_opencl_cgetrf_ex(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, int64_t* ipiv, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_getrf>({"opencl_cgetrf", Precision::c, options, report}, queue, m, n,
                                   InBuffer{a, a_offset}, lda, ipiv);
}
int64_t basalt_opencl_cgetrf(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             int64_t* ipiv, struct _cl_command_queue* queue) {
  return basalt_opencl_cgetrf_ex(m, n, a, a_offset, lda, ipiv, queue, nullptr, nullptr);
}
int64_t basalt_opencl_zgetrf_ex(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, int64_t* ipiv, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_getrf>({"opencl_zgetrf", Precision::z, options, report}, queue, m, n,
                                   InBuffer{a, a_offset}, lda, ipiv);
}
int64_t basalt_opencl_zgetrf(int64_t m, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             int64_t* ipiv, struct _cl_command_queue* queue) {
  return basalt_opencl_zgetrf_ex(m, n, a, a_offset, lda, ipiv, queue, nullptr, nullptr);
}
int64_t basalt_opencl_sgetrs_ex(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, const int64_t* ipiv,
                                struct _cl_mem* b, size_t b_offset, int64_t ldb,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_getrs>({"opencl_sgetrs", Precision::s, options, report}, queue, trans,
                                   n, nrhs, InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset},
                                   ldb);
}
int64_t basalt_opencl_sgetrs(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                             size_t a_offset, int64_t lda, const int64_t* ipiv, struct _cl_mem* b,
                             size_t b_offset, int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_sgetrs_ex(trans, n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue,
                                 nullptr, nullptr);
}
int64_t basalt_opencl_dgetrs_ex(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, const int64_t* ipiv,
                                struct _cl_mem* b, size_t b_offset, int64_t ldb,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_getrs>({"opencl_dgetrs", Precision::d, options, report}, queue, trans,
                                   n, nrhs, InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset},
                                   ldb);
}
int64_t basalt_opencl_dgetrs(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                             size_t a_offset, int64_t lda, const int64_t* ipiv, struct _cl_mem* b,
                             size_t b_offset, int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_dgetrs_ex(trans, n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue,
                                 nullptr, nullptr);
}
int64_t basalt_opencl_cgetrs_ex(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, const int64_t* ipiv,
                                struct _cl_mem* b, size_t b_offset, int64_t ldb,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_getrs>({"opencl_cgetrs", Precision::c, options, report}, queue, trans,
                                   n, nrhs, InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset},
                                   ldb);
}
int64_t basalt_opencl_cgetrs(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                             size_t a_offset, int64_t lda, const int64_t* ipiv, struct _cl_mem* b,
                             size_t b_offset, int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_cgetrs_ex(trans, n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue,
                                 nullptr, nullptr);
}
int64_t basalt_opencl_zgetrs_ex(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, const int64_t* ipiv,
                                struct _cl_mem* b, size_t b_offset, int64_t ldb,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_getrs>({"opencl_zgetrs", Precision::z, options, report}, queue, trans,
                                   n, nrhs, InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset},
                                   ldb);
}
int64_t basalt_opencl_zgetrs(char trans, int64_t n, int64_t nrhs, struct _cl_mem* a,
                             size_t a_offset, int64_t lda, const int64_t* ipiv, struct _cl_mem* b,
                             size_t b_offset, int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_zgetrs_ex(trans, n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue,
                                 nullptr, nullptr);
}
int64_t basalt_opencl_sgesv_ex(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                               int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_gesv>({"opencl_sgesv", Precision::s, options, report}, queue, n, nrhs,
                                  InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_sgesv(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                            int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_sgesv_ex(n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_dgesv_ex(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                               int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_gesv>({"opencl_dgesv", Precision::d, options, report}, queue, n, nrhs,
                                  InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_dgesv(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                            int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_dgesv_ex(n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_cgesv_ex(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                               int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_gesv>({"opencl_cgesv", Precision::c, options, report}, queue, n, nrhs,
                                  InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_cgesv(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                            int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_cgesv_ex(n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_zgesv_ex(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                               int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_gesv>({"opencl_zgesv", Precision::z, options, report}, queue, n, nrhs,
                                  InBuffer{a, a_offset}, lda, ipiv, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_zgesv(int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, int64_t* ipiv, struct _cl_mem* b, size_t b_offset,
                            int64_t ldb, struct _cl_command_queue* queue) {
  return basalt_opencl_zgesv_ex(n, nrhs, a, a_offset, lda, ipiv, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_sgeinv_ex(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_geinv>({"opencl_sgeinv", Precision::s, options, report}, queue, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_sgeinv(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_sgeinv_ex(n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_dgeinv_ex(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_geinv>({"opencl_dgeinv", Precision::d, options, report}, queue, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_dgeinv(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_dgeinv_ex(n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_cgeinv_ex(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_geinv>({"opencl_cgeinv", Precision::c, options, report}, queue, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_cgeinv(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_cgeinv_ex(n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_zgeinv_ex(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                                struct _cl_command_queue* queue, const basalt_options* options,
                                basalt_report* report) {
  return enter_on_queue<run_geinv>({"opencl_zgeinv", Precision::z, options, report}, queue, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_zgeinv(int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_zgeinv_ex(n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_spotrf_ex(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrf>({"opencl_spotrf", Precision::s, options, report}, queue, uplo, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_spotrf(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_spotrf_ex(uplo, n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_dpotrf_ex(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrf>({"opencl_dpotrf", Precision::d, options, report}, queue, uplo, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_dpotrf(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_dpotrf_ex(uplo, n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_cpotrf_ex(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrf>({"opencl_cpotrf", Precision::c, options, report}, queue, uplo, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_cpotrf(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_cpotrf_ex(uplo, n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_zpotrf_ex(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset,
                                int64_t lda, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrf>({"opencl_zpotrf", Precision::z, options, report}, queue, uplo, n,
                                   InBuffer{a, a_offset}, lda);
}
int64_t basalt_opencl_zpotrf(char uplo, int64_t n, struct _cl_mem* a, size_t a_offset, int64_t lda,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_zpotrf_ex(uplo, n, a, a_offset, lda, queue, nullptr, nullptr);
}
int64_t basalt_opencl_spotrs_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                                int64_t ldb, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrs>({"opencl_spotrs", Precision::s, options, report}, queue, uplo, n,
                                   nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_spotrs(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                             int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_spotrs_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                 nullptr);
}
int64_t basalt_opencl_dpotrs_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                                int64_t ldb, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrs>({"opencl_dpotrs", Precision::d, options, report}, queue, uplo, n,
                                   nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_dpotrs(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                             int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_dpotrs_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                 nullptr);
}
int64_t basalt_opencl_cpotrs_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                                int64_t ldb, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrs>({"opencl_cpotrs", Precision::c, options, report}, queue, uplo, n,
                                   nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_cpotrs(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                             int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_cpotrs_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                 nullptr);
}
int64_t basalt_opencl_zpotrs_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                                size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                                int64_t ldb, struct _cl_command_queue* queue,
                                const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_potrs>({"opencl_zpotrs", Precision::z, options, report}, queue, uplo, n,
                                   nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_zpotrs(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                             int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                             struct _cl_command_queue* queue) {
  return basalt_opencl_zpotrs_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                 nullptr);
}
int64_t basalt_opencl_sposv_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                               size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_posv>({"opencl_sposv", Precision::s, options, report}, queue, uplo, n,
                                  nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_sposv(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                            struct _cl_command_queue* queue) {
  return basalt_opencl_sposv_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_dposv_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                               size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_posv>({"opencl_dposv", Precision::d, options, report}, queue, uplo, n,
                                  nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_dposv(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                            struct _cl_command_queue* queue) {
  return basalt_opencl_dposv_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_cposv_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                               size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_posv>({"opencl_cposv", Precision::c, options, report}, queue, uplo, n,
                                  nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_cposv(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                            struct _cl_command_queue* queue) {
  return basalt_opencl_cposv_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
int64_t basalt_opencl_zposv_ex(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a,
                               size_t a_offset, int64_t lda, struct _cl_mem* b, size_t b_offset,
                               int64_t ldb, struct _cl_command_queue* queue,
                               const basalt_options* options, basalt_report* report) {
  return enter_on_queue<run_posv>({"opencl_zposv", Precision::z, options, report}, queue, uplo, n,
                                  nrhs, InBuffer{a, a_offset}, lda, InBuffer{b, b_offset}, ldb);
}
int64_t basalt_opencl_zposv(char uplo, int64_t n, int64_t nrhs, struct _cl_mem* a, size_t a_offset,
                            int64_t lda, struct _cl_mem* b, size_t b_offset, int64_t ldb,
                            struct _cl_command_queue* queue) {
  return basalt_opencl_zposv_ex(uplo, n, nrhs, a, a_offset, lda, b, b_offset, ldb, queue, nullptr,
                                nullptr);
}
