// scripts/generate.py writes this file from interfaces/routines.toml.
#include "interfaces/mpi/joint_arguments.hpp"

namespace basalt::core {
namespace {

auto run_getrf_mpi(JointArguments& check, int64_t m, int64_t n, int64_t nb, void* given_a,
                   int64_t lda, int64_t* ipiv) {
  check.size("m", m);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  check.indices("ipiv", ipiv, std::min(m, n));
  return [=](Call& call) { getrf(call, a, ipiv); };
}

auto run_getrs_mpi(JointArguments& check, char given_trans, int64_t n, int64_t nrhs, int64_t nb,
                   const void* given_a, int64_t lda, const int64_t* ipiv, void* given_b,
                   int64_t ldb) {
  const auto trans = check.trans(given_trans);
  check.size("n", n);
  check.size("nrhs", nrhs);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n, nrhs > 0);
  check.pivots(ipiv, nrhs > 0 ? n : 0, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  return [=](Call& call) { getrs(call, trans, a, ipiv, b); };
}

auto run_gesv_mpi(JointArguments& check, int64_t n, int64_t nrhs, int64_t nb, void* given_a,
                  int64_t lda, int64_t* ipiv, void* given_b, int64_t ldb) {
  check.size("n", n);
  check.size("nrhs", nrhs);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.indices("ipiv", ipiv, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  return [=](Call& call) { gesv(call, a, ipiv, b, b); };
}

auto run_getri_mpi(JointArguments& check, int64_t n, int64_t nb, void* given_a, int64_t lda,
                   const int64_t* ipiv) {
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.pivots(ipiv, n - 1, n);
  return [=](Call& call) { getri(call, a, ipiv); };
}

auto run_geinv_mpi(JointArguments& check, int64_t n, int64_t nb, void* given_a, int64_t lda) {
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  return [=](Call& call) { geinv(call, a, a); };
}

auto run_potrf_mpi(JointArguments& check, char given_uplo, int64_t n, int64_t nb, void* given_a,
                   int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  return [=](Call& call) { potrf(call, as_lower(uplo, a)); };
}

auto run_potrs_mpi(JointArguments& check, char given_uplo, int64_t n, int64_t nrhs, int64_t nb,
                   const void* given_a, int64_t lda, void* given_b, int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n, nrhs > 0);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  return [=](Call& call) { potrs(call, as_lower(uplo, a), b); };
}

auto run_posv_mpi(JointArguments& check, char given_uplo, int64_t n, int64_t nrhs, int64_t nb,
                  void* given_a, int64_t lda, void* given_b, int64_t ldb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  const auto b = check.matrix("b", given_b, ldb, "n", n, nrhs);
  return [=](Call& call) { posv(call, as_lower(uplo, a), Role::in_out, b, b); };
}

auto run_potri_mpi(JointArguments& check, char given_uplo, int64_t n, int64_t nb, void* given_a,
                   int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  return [=](Call& call) { potri(call, as_lower(uplo, a)); };
}

auto run_poinv_mpi(JointArguments& check, char given_uplo, int64_t n, int64_t nb, void* given_a,
                   int64_t lda) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  return [=](Call& call) { poinv(call, as_lower(uplo, a)); };
}

auto run_gels_mpi(JointArguments& check, char given_trans, int64_t m, int64_t n, int64_t nrhs,
                  int64_t nb, void* given_a, int64_t lda, void* given_b, int64_t ldb) {
  const auto trans = check.trans(given_trans);
  check.size("m", m);
  check.size("n", n);
  check.size("nrhs", nrhs);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  const Index rows = std::max(m, n);
  const auto b = check.matrix("b", given_b, ldb, "rows", rows, nrhs);
  return [=](Call& call) { gels(call, trans, a, b); };
}

auto run_gecon_mpi(JointArguments& check, char given_norm, int64_t n, int64_t nb,
                   const void* given_a, int64_t lda, double anorm, double* rcond) {
  const auto norm = check.norm(given_norm);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.norm_value("anorm", anorm);
  check.numbers("rcond", rcond, 1);
  return [=](Call& call) { *rcond = core::rcond(call, norm, a, Structure::general, anorm); };
}

auto run_pocon_mpi(JointArguments& check, char given_uplo, int64_t n, int64_t nb,
                   const void* given_a, int64_t lda, double anorm, double* rcond) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.norm_value("anorm", anorm);
  check.numbers("rcond", rcond, 1);
  return [=](Call& call) {
    *rcond = core::rcond(call, Norm::one, as_lower(uplo, a), Structure::definite, anorm);
  };
}

auto run_lange_mpi(JointArguments& check, char given_norm, int64_t m, int64_t n, int64_t nb,
                   const void* given_a, int64_t lda, double* value) {
  const auto norm = check.norm(given_norm, "1IMF");
  check.size("m", m);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "m", m, n);
  check.numbers("value", value, 1);
  return [=](Call& call) { *value = core::norm(call, norm, a, Structure::general); };
}

auto run_lansy_mpi(JointArguments& check, char given_norm, char given_uplo, int64_t n, int64_t nb,
                   const void* given_a, int64_t lda, double* value) {
  const auto norm = check.norm(given_norm, "1IMF");
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.numbers("value", value, 1);
  return
      [=](Call& call) { *value = core::norm(call, norm, as_lower(uplo, a), Structure::definite); };
}

auto run_gedet_mpi(JointArguments& check, int64_t n, int64_t nb, const void* given_a, int64_t lda,
                   const int64_t* ipiv, double* log_abs, double* sign) {
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.pivots(ipiv, n, n);
  check.numbers("log_abs", log_abs, 1);
  check.numbers("sign", sign, 2);
  return [=](Call& call) { log_determinant(call, a, ipiv, log_abs, sign); };
}

auto run_podet_mpi(JointArguments& check, int64_t n, int64_t nb, const void* given_a, int64_t lda,
                   double* log_abs) {
  check.size("n", n);
  check.block_size(nb);
  const auto a = check.matrix("a", given_a, lda, "n", n, n);
  check.numbers("log_abs", log_abs, 1);
  return [=](Call& call) { log_determinant(call, a, nullptr, log_abs, nullptr); };
}

auto run_getrf_grid(JointArguments& check, int64_t m, int64_t n, void* given_a,
                    const basalt_descriptor* desca, int64_t* ipiv) {
  check.size("m", m);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "m", m, n);
  check.indices("ipiv", ipiv, std::min(m, n));
  return [=](Call& call) { getrf(call, a, ipiv); };
}

auto run_getrs_grid(JointArguments& check, char given_trans, int64_t n, int64_t nrhs,
                    const void* given_a, const basalt_descriptor* desca, const int64_t* ipiv,
                    void* given_b, const basalt_descriptor* descb) {
  const auto trans = check.trans(given_trans);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, desca, "n", n, n, nrhs > 0);
  check.pivots(ipiv, nrhs > 0 ? n : 0, n);
  const auto b = check.matrix("b", given_b, descb, "n", n, nrhs);
  return [=](Call& call) { getrs(call, trans, a, ipiv, b); };
}

auto run_gesv_grid(JointArguments& check, int64_t n, int64_t nrhs, void* given_a,
                   const basalt_descriptor* desca, int64_t* ipiv, void* given_b,
                   const basalt_descriptor* descb) {
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.indices("ipiv", ipiv, n);
  const auto b = check.matrix("b", given_b, descb, "n", n, nrhs);
  return [=](Call& call) { gesv(call, a, ipiv, b, b); };
}

auto run_getri_grid(JointArguments& check, int64_t n, void* given_a, const basalt_descriptor* desca,
                    const int64_t* ipiv) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.pivots(ipiv, n - 1, n);
  return [=](Call& call) { getri(call, a, ipiv); };
}

auto run_geinv_grid(JointArguments& check, int64_t n, void* given_a,
                    const basalt_descriptor* desca) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  return [=](Call& call) { geinv(call, a, a); };
}

auto run_potrf_grid(JointArguments& check, char given_uplo, int64_t n, void* given_a,
                    const basalt_descriptor* desca) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  return [=](Call& call) { potrf(call, as_lower(uplo, a)); };
}

auto run_potrs_grid(JointArguments& check, char given_uplo, int64_t n, int64_t nrhs,
                    const void* given_a, const basalt_descriptor* desca, void* given_b,
                    const basalt_descriptor* descb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, desca, "n", n, n, nrhs > 0);
  const auto b = check.matrix("b", given_b, descb, "n", n, nrhs);
  return [=](Call& call) { potrs(call, as_lower(uplo, a), b); };
}

auto run_posv_grid(JointArguments& check, char given_uplo, int64_t n, int64_t nrhs, void* given_a,
                   const basalt_descriptor* desca, void* given_b, const basalt_descriptor* descb) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  const auto b = check.matrix("b", given_b, descb, "n", n, nrhs);
  return [=](Call& call) { posv(call, as_lower(uplo, a), Role::in_out, b, b); };
}

auto run_potri_grid(JointArguments& check, char given_uplo, int64_t n, void* given_a,
                    const basalt_descriptor* desca) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  return [=](Call& call) { potri(call, as_lower(uplo, a)); };
}

auto run_poinv_grid(JointArguments& check, char given_uplo, int64_t n, void* given_a,
                    const basalt_descriptor* desca) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  return [=](Call& call) { poinv(call, as_lower(uplo, a)); };
}

auto run_gels_grid(JointArguments& check, char given_trans, int64_t m, int64_t n, int64_t nrhs,
                   void* given_a, const basalt_descriptor* desca, void* given_b,
                   const basalt_descriptor* descb) {
  const auto trans = check.trans(given_trans);
  check.size("m", m);
  check.size("n", n);
  check.size("nrhs", nrhs);
  const auto a = check.matrix("a", given_a, desca, "m", m, n);
  const Index rows = std::max(m, n);
  const auto b = check.matrix("b", given_b, descb, "rows", rows, nrhs);
  return [=](Call& call) { gels(call, trans, a, b); };
}

auto run_gecon_grid(JointArguments& check, char given_norm, int64_t n, const void* given_a,
                    const basalt_descriptor* desca, double anorm, double* rcond) {
  const auto norm = check.norm(given_norm);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.norm_value("anorm", anorm);
  check.numbers("rcond", rcond, 1);
  return [=](Call& call) { *rcond = core::rcond(call, norm, a, Structure::general, anorm); };
}

auto run_pocon_grid(JointArguments& check, char given_uplo, int64_t n, const void* given_a,
                    const basalt_descriptor* desca, double anorm, double* rcond) {
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.norm_value("anorm", anorm);
  check.numbers("rcond", rcond, 1);
  return [=](Call& call) {
    *rcond = core::rcond(call, Norm::one, as_lower(uplo, a), Structure::definite, anorm);
  };
}

auto run_lange_grid(JointArguments& check, char given_norm, int64_t m, int64_t n,
                    const void* given_a, const basalt_descriptor* desca, double* value) {
  const auto norm = check.norm(given_norm, "1IMF");
  check.size("m", m);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "m", m, n);
  check.numbers("value", value, 1);
  return [=](Call& call) { *value = core::norm(call, norm, a, Structure::general); };
}

auto run_lansy_grid(JointArguments& check, char given_norm, char given_uplo, int64_t n,
                    const void* given_a, const basalt_descriptor* desca, double* value) {
  const auto norm = check.norm(given_norm, "1IMF");
  const auto uplo = check.uplo(given_uplo);
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.numbers("value", value, 1);
  return
      [=](Call& call) { *value = core::norm(call, norm, as_lower(uplo, a), Structure::definite); };
}

auto run_gedet_grid(JointArguments& check, int64_t n, const void* given_a,
                    const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                    double* sign) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.pivots(ipiv, n, n);
  check.numbers("log_abs", log_abs, 1);
  check.numbers("sign", sign, 2);
  return [=](Call& call) { log_determinant(call, a, ipiv, log_abs, sign); };
}

auto run_podet_grid(JointArguments& check, int64_t n, const void* given_a,
                    const basalt_descriptor* desca, double* log_abs) {
  check.size("n", n);
  const auto a = check.matrix("a", given_a, desca, "n", n, n);
  check.numbers("log_abs", log_abs, 1);
  return [=](Call& call) { log_determinant(call, a, nullptr, log_abs, nullptr); };
}

}  // namespace
}  // namespace basalt::core

using namespace basalt::core;

int64_t basalt_mpi_sgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, float* a, int64_t lda,
                             int64_t* ipiv, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_mpi>({"mpi_sgetrf", Precision::s, options, report}, comm, m, n, nb,
                                      a, lda, ipiv);
}
int64_t basalt_mpi_sgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, float* a, int64_t lda,
                          int64_t* ipiv) {
  return basalt_mpi_sgetrf_ex(comm, m, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_dgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, double* a,
                             int64_t lda, int64_t* ipiv, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getrf_mpi>({"mpi_dgetrf", Precision::d, options, report}, comm, m, n, nb,
                                      a, lda, ipiv);
}
int64_t basalt_mpi_dgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, double* a, int64_t lda,
                          int64_t* ipiv) {
  return basalt_mpi_dgetrf_ex(comm, m, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_cgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb,
                             basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_mpi>({"mpi_cgetrf", Precision::c, options, report}, comm, m, n, nb,
                                      a, lda, ipiv);
}
int64_t basalt_mpi_cgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, basalt_complex_float* a,
                          int64_t lda, int64_t* ipiv) {
  return basalt_mpi_cgetrf_ex(comm, m, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_zgetrf_ex(MPI_Comm comm, int64_t m, int64_t n, int64_t nb,
                             basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_mpi>({"mpi_zgetrf", Precision::z, options, report}, comm, m, n, nb,
                                      a, lda, ipiv);
}
int64_t basalt_mpi_zgetrf(MPI_Comm comm, int64_t m, int64_t n, int64_t nb, basalt_complex_double* a,
                          int64_t lda, int64_t* ipiv) {
  return basalt_mpi_zgetrf_ex(comm, m, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_sgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                             const float* a, int64_t lda, const int64_t* ipiv, float* b,
                             int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrs_mpi>({"mpi_sgetrs", Precision::s, options, report}, comm, trans, n,
                                      nrhs, nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_sgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                          const float* a, int64_t lda, const int64_t* ipiv, float* b, int64_t ldb) {
  return basalt_mpi_sgetrs_ex(comm, trans, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_dgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                             const double* a, int64_t lda, const int64_t* ipiv, double* b,
                             int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrs_mpi>({"mpi_dgetrs", Precision::d, options, report}, comm, trans, n,
                                      nrhs, nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_dgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                          const double* a, int64_t lda, const int64_t* ipiv, double* b,
                          int64_t ldb) {
  return basalt_mpi_dgetrs_ex(comm, trans, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_cgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                             const basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                             basalt_complex_float* b, int64_t ldb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getrs_mpi>({"mpi_cgetrs", Precision::c, options, report}, comm, trans, n,
                                      nrhs, nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_cgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                          const basalt_complex_float* a, int64_t lda, const int64_t* ipiv,
                          basalt_complex_float* b, int64_t ldb) {
  return basalt_mpi_cgetrs_ex(comm, trans, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_zgetrs_ex(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                             const basalt_complex_double* a, int64_t lda, const int64_t* ipiv,
                             basalt_complex_double* b, int64_t ldb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getrs_mpi>({"mpi_zgetrs", Precision::z, options, report}, comm, trans, n,
                                      nrhs, nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_zgetrs(MPI_Comm comm, char trans, int64_t n, int64_t nrhs, int64_t nb,
                          const basalt_complex_double* a, int64_t lda, const int64_t* ipiv,
                          basalt_complex_double* b, int64_t ldb) {
  return basalt_mpi_zgetrs_ex(comm, trans, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_sgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, float* a,
                            int64_t lda, int64_t* ipiv, float* b, int64_t ldb,
                            const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gesv_mpi>({"mpi_sgesv", Precision::s, options, report}, comm, n, nrhs,
                                     nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_sgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, float* a, int64_t lda,
                         int64_t* ipiv, float* b, int64_t ldb) {
  return basalt_mpi_sgesv_ex(comm, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_dgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, double* a,
                            int64_t lda, int64_t* ipiv, double* b, int64_t ldb,
                            const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gesv_mpi>({"mpi_dgesv", Precision::d, options, report}, comm, n, nrhs,
                                     nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_dgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb, double* a, int64_t lda,
                         int64_t* ipiv, double* b, int64_t ldb) {
  return basalt_mpi_dgesv_ex(comm, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_cgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                            basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                            basalt_complex_float* b, int64_t ldb, const basalt_options* options,
                            basalt_report* report) {
  return enter_jointly<run_gesv_mpi>({"mpi_cgesv", Precision::c, options, report}, comm, n, nrhs,
                                     nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_cgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                         basalt_complex_float* a, int64_t lda, int64_t* ipiv,
                         basalt_complex_float* b, int64_t ldb) {
  return basalt_mpi_cgesv_ex(comm, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_zgesv_ex(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                            basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                            basalt_complex_double* b, int64_t ldb, const basalt_options* options,
                            basalt_report* report) {
  return enter_jointly<run_gesv_mpi>({"mpi_zgesv", Precision::z, options, report}, comm, n, nrhs,
                                     nb, a, lda, ipiv, b, ldb);
}
int64_t basalt_mpi_zgesv(MPI_Comm comm, int64_t n, int64_t nrhs, int64_t nb,
                         basalt_complex_double* a, int64_t lda, int64_t* ipiv,
                         basalt_complex_double* b, int64_t ldb) {
  return basalt_mpi_zgesv_ex(comm, n, nrhs, nb, a, lda, ipiv, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_sgetri_ex(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda,
                             const int64_t* ipiv, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getri_mpi>({"mpi_sgetri", Precision::s, options, report}, comm, n, nb, a,
                                      lda, ipiv);
}
int64_t basalt_mpi_sgetri(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda,
                          const int64_t* ipiv) {
  return basalt_mpi_sgetri_ex(comm, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_dgetri_ex(MPI_Comm comm, int64_t n, int64_t nb, double* a, int64_t lda,
                             const int64_t* ipiv, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getri_mpi>({"mpi_dgetri", Precision::d, options, report}, comm, n, nb, a,
                                      lda, ipiv);
}
int64_t basalt_mpi_dgetri(MPI_Comm comm, int64_t n, int64_t nb, double* a, int64_t lda,
                          const int64_t* ipiv) {
  return basalt_mpi_dgetri_ex(comm, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_cgetri_ex(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_float* a,
                             int64_t lda, const int64_t* ipiv, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getri_mpi>({"mpi_cgetri", Precision::c, options, report}, comm, n, nb, a,
                                      lda, ipiv);
}
int64_t basalt_mpi_cgetri(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_float* a,
                          int64_t lda, const int64_t* ipiv) {
  return basalt_mpi_cgetri_ex(comm, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_zgetri_ex(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_double* a,
                             int64_t lda, const int64_t* ipiv, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_getri_mpi>({"mpi_zgetri", Precision::z, options, report}, comm, n, nb, a,
                                      lda, ipiv);
}
int64_t basalt_mpi_zgetri(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_double* a,
                          int64_t lda, const int64_t* ipiv) {
  return basalt_mpi_zgetri_ex(comm, n, nb, a, lda, ipiv, nullptr, nullptr);
}
int64_t basalt_mpi_sgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_geinv_mpi>({"mpi_sgeinv", Precision::s, options, report}, comm, n, nb, a,
                                      lda);
}
int64_t basalt_mpi_sgeinv(MPI_Comm comm, int64_t n, int64_t nb, float* a, int64_t lda) {
  return basalt_mpi_sgeinv_ex(comm, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_dgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb, double* a, int64_t lda,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_geinv_mpi>({"mpi_dgeinv", Precision::d, options, report}, comm, n, nb, a,
                                      lda);
}
int64_t basalt_mpi_dgeinv(MPI_Comm comm, int64_t n, int64_t nb, double* a, int64_t lda) {
  return basalt_mpi_dgeinv_ex(comm, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_cgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_float* a,
                             int64_t lda, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_geinv_mpi>({"mpi_cgeinv", Precision::c, options, report}, comm, n, nb, a,
                                      lda);
}
int64_t basalt_mpi_cgeinv(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_float* a,
                          int64_t lda) {
  return basalt_mpi_cgeinv_ex(comm, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_zgeinv_ex(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_double* a,
                             int64_t lda, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_geinv_mpi>({"mpi_zgeinv", Precision::z, options, report}, comm, n, nb, a,
                                      lda);
}
int64_t basalt_mpi_zgeinv(MPI_Comm comm, int64_t n, int64_t nb, basalt_complex_double* a,
                          int64_t lda) {
  return basalt_mpi_zgeinv_ex(comm, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_spotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a, int64_t lda,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrf_mpi>({"mpi_spotrf", Precision::s, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_spotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a, int64_t lda) {
  return basalt_mpi_spotrf_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_dpotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                             int64_t lda, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrf_mpi>({"mpi_dpotrf", Precision::d, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_dpotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a, int64_t lda) {
  return basalt_mpi_dpotrf_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_cpotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             basalt_complex_float* a, int64_t lda, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_potrf_mpi>({"mpi_cpotrf", Precision::c, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_cpotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb, basalt_complex_float* a,
                          int64_t lda) {
  return basalt_mpi_cpotrf_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_zpotrf_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             basalt_complex_double* a, int64_t lda, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_potrf_mpi>({"mpi_zpotrf", Precision::z, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_zpotrf(MPI_Comm comm, char uplo, int64_t n, int64_t nb, basalt_complex_double* a,
                          int64_t lda) {
  return basalt_mpi_zpotrf_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_spotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                             const float* a, int64_t lda, float* b, int64_t ldb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrs_mpi>({"mpi_spotrs", Precision::s, options, report}, comm, uplo, n,
                                      nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_spotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                          const float* a, int64_t lda, float* b, int64_t ldb) {
  return basalt_mpi_spotrs_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_dpotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                             const double* a, int64_t lda, double* b, int64_t ldb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrs_mpi>({"mpi_dpotrs", Precision::d, options, report}, comm, uplo, n,
                                      nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_dpotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                          const double* a, int64_t lda, double* b, int64_t ldb) {
  return basalt_mpi_dpotrs_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_cpotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                             const basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                             int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrs_mpi>({"mpi_cpotrs", Precision::c, options, report}, comm, uplo, n,
                                      nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_cpotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                          const basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                          int64_t ldb) {
  return basalt_mpi_cpotrs_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_zpotrs_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                             const basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                             int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrs_mpi>({"mpi_zpotrs", Precision::z, options, report}, comm, uplo, n,
                                      nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_zpotrs(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                          const basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                          int64_t ldb) {
  return basalt_mpi_zpotrs_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_sposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb, float* a,
                            int64_t lda, float* b, int64_t ldb, const basalt_options* options,
                            basalt_report* report) {
  return enter_jointly<run_posv_mpi>({"mpi_sposv", Precision::s, options, report}, comm, uplo, n,
                                     nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_sposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb, float* a,
                         int64_t lda, float* b, int64_t ldb) {
  return basalt_mpi_sposv_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_dposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                            double* a, int64_t lda, double* b, int64_t ldb,
                            const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_posv_mpi>({"mpi_dposv", Precision::d, options, report}, comm, uplo, n,
                                     nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_dposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb, double* a,
                         int64_t lda, double* b, int64_t ldb) {
  return basalt_mpi_dposv_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_cposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                            basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                            int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_posv_mpi>({"mpi_cposv", Precision::c, options, report}, comm, uplo, n,
                                     nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_cposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                         basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                         int64_t ldb) {
  return basalt_mpi_cposv_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_zposv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                            basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                            int64_t ldb, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_posv_mpi>({"mpi_zposv", Precision::z, options, report}, comm, uplo, n,
                                     nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_zposv(MPI_Comm comm, char uplo, int64_t n, int64_t nrhs, int64_t nb,
                         basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                         int64_t ldb) {
  return basalt_mpi_zposv_ex(comm, uplo, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_spotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a, int64_t lda,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potri_mpi>({"mpi_spotri", Precision::s, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_spotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a, int64_t lda) {
  return basalt_mpi_spotri_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_dpotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                             int64_t lda, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potri_mpi>({"mpi_dpotri", Precision::d, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_dpotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a, int64_t lda) {
  return basalt_mpi_dpotri_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_cpotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             basalt_complex_float* a, int64_t lda, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_potri_mpi>({"mpi_cpotri", Precision::c, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_cpotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb, basalt_complex_float* a,
                          int64_t lda) {
  return basalt_mpi_cpotri_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_zpotri_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             basalt_complex_double* a, int64_t lda, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_potri_mpi>({"mpi_zpotri", Precision::z, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_zpotri(MPI_Comm comm, char uplo, int64_t n, int64_t nb, basalt_complex_double* a,
                          int64_t lda) {
  return basalt_mpi_zpotri_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_spoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a, int64_t lda,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_poinv_mpi>({"mpi_spoinv", Precision::s, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_spoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb, float* a, int64_t lda) {
  return basalt_mpi_spoinv_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_dpoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a,
                             int64_t lda, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_poinv_mpi>({"mpi_dpoinv", Precision::d, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_dpoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb, double* a, int64_t lda) {
  return basalt_mpi_dpoinv_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_cpoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             basalt_complex_float* a, int64_t lda, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_poinv_mpi>({"mpi_cpoinv", Precision::c, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_cpoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb, basalt_complex_float* a,
                          int64_t lda) {
  return basalt_mpi_cpoinv_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_zpoinv_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             basalt_complex_double* a, int64_t lda, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_poinv_mpi>({"mpi_zpoinv", Precision::z, options, report}, comm, uplo, n,
                                      nb, a, lda);
}
int64_t basalt_mpi_zpoinv(MPI_Comm comm, char uplo, int64_t n, int64_t nb, basalt_complex_double* a,
                          int64_t lda) {
  return basalt_mpi_zpoinv_ex(comm, uplo, n, nb, a, lda, nullptr, nullptr);
}
int64_t basalt_mpi_sgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                            int64_t nb, float* a, int64_t lda, float* b, int64_t ldb,
                            const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gels_mpi>({"mpi_sgels", Precision::s, options, report}, comm, trans, m,
                                     n, nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_sgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs, int64_t nb,
                         float* a, int64_t lda, float* b, int64_t ldb) {
  return basalt_mpi_sgels_ex(comm, trans, m, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_dgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                            int64_t nb, double* a, int64_t lda, double* b, int64_t ldb,
                            const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gels_mpi>({"mpi_dgels", Precision::d, options, report}, comm, trans, m,
                                     n, nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_dgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs, int64_t nb,
                         double* a, int64_t lda, double* b, int64_t ldb) {
  return basalt_mpi_dgels_ex(comm, trans, m, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_cgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                            int64_t nb, basalt_complex_float* a, int64_t lda,
                            basalt_complex_float* b, int64_t ldb, const basalt_options* options,
                            basalt_report* report) {
  return enter_jointly<run_gels_mpi>({"mpi_cgels", Precision::c, options, report}, comm, trans, m,
                                     n, nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_cgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs, int64_t nb,
                         basalt_complex_float* a, int64_t lda, basalt_complex_float* b,
                         int64_t ldb) {
  return basalt_mpi_cgels_ex(comm, trans, m, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_zgels_ex(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs,
                            int64_t nb, basalt_complex_double* a, int64_t lda,
                            basalt_complex_double* b, int64_t ldb, const basalt_options* options,
                            basalt_report* report) {
  return enter_jointly<run_gels_mpi>({"mpi_zgels", Precision::z, options, report}, comm, trans, m,
                                     n, nrhs, nb, a, lda, b, ldb);
}
int64_t basalt_mpi_zgels(MPI_Comm comm, char trans, int64_t m, int64_t n, int64_t nrhs, int64_t nb,
                         basalt_complex_double* a, int64_t lda, basalt_complex_double* b,
                         int64_t ldb) {
  return basalt_mpi_zgels_ex(comm, trans, m, n, nrhs, nb, a, lda, b, ldb, nullptr, nullptr);
}
int64_t basalt_mpi_sgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb, const float* a,
                             int64_t lda, double anorm, double* rcond,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gecon_mpi>({"mpi_sgecon", Precision::s, options, report}, comm, norm, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_sgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb, const float* a,
                          int64_t lda, double anorm, double* rcond) {
  return basalt_mpi_sgecon_ex(comm, norm, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_dgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb, const double* a,
                             int64_t lda, double anorm, double* rcond,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gecon_mpi>({"mpi_dgecon", Precision::d, options, report}, comm, norm, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_dgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb, const double* a,
                          int64_t lda, double anorm, double* rcond) {
  return basalt_mpi_dgecon_ex(comm, norm, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_cgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                             const basalt_complex_float* a, int64_t lda, double anorm,
                             double* rcond, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gecon_mpi>({"mpi_cgecon", Precision::c, options, report}, comm, norm, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_cgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                          const basalt_complex_float* a, int64_t lda, double anorm, double* rcond) {
  return basalt_mpi_cgecon_ex(comm, norm, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_zgecon_ex(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                             const basalt_complex_double* a, int64_t lda, double anorm,
                             double* rcond, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gecon_mpi>({"mpi_zgecon", Precision::z, options, report}, comm, norm, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_zgecon(MPI_Comm comm, char norm, int64_t n, int64_t nb,
                          const basalt_complex_double* a, int64_t lda, double anorm,
                          double* rcond) {
  return basalt_mpi_zgecon_ex(comm, norm, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_spocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, const float* a,
                             int64_t lda, double anorm, double* rcond,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_pocon_mpi>({"mpi_spocon", Precision::s, options, report}, comm, uplo, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_spocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb, const float* a,
                          int64_t lda, double anorm, double* rcond) {
  return basalt_mpi_spocon_ex(comm, uplo, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_dpocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb, const double* a,
                             int64_t lda, double anorm, double* rcond,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_pocon_mpi>({"mpi_dpocon", Precision::d, options, report}, comm, uplo, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_dpocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb, const double* a,
                          int64_t lda, double anorm, double* rcond) {
  return basalt_mpi_dpocon_ex(comm, uplo, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_cpocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             const basalt_complex_float* a, int64_t lda, double anorm,
                             double* rcond, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_pocon_mpi>({"mpi_cpocon", Precision::c, options, report}, comm, uplo, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_cpocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                          const basalt_complex_float* a, int64_t lda, double anorm, double* rcond) {
  return basalt_mpi_cpocon_ex(comm, uplo, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_zpocon_ex(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                             const basalt_complex_double* a, int64_t lda, double anorm,
                             double* rcond, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_pocon_mpi>({"mpi_zpocon", Precision::z, options, report}, comm, uplo, n,
                                      nb, a, lda, anorm, rcond);
}
int64_t basalt_mpi_zpocon(MPI_Comm comm, char uplo, int64_t n, int64_t nb,
                          const basalt_complex_double* a, int64_t lda, double anorm,
                          double* rcond) {
  return basalt_mpi_zpocon_ex(comm, uplo, n, nb, a, lda, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_mpi_slange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                             const float* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_mpi>({"mpi_slange", Precision::s, options, report}, comm, norm, m,
                                      n, nb, a, lda, value);
}
int64_t basalt_mpi_slange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                          const float* a, int64_t lda, double* value) {
  return basalt_mpi_slange_ex(comm, norm, m, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_dlange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                             const double* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_mpi>({"mpi_dlange", Precision::d, options, report}, comm, norm, m,
                                      n, nb, a, lda, value);
}
int64_t basalt_mpi_dlange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                          const double* a, int64_t lda, double* value) {
  return basalt_mpi_dlange_ex(comm, norm, m, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_clange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                             const basalt_complex_float* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_mpi>({"mpi_clange", Precision::c, options, report}, comm, norm, m,
                                      n, nb, a, lda, value);
}
int64_t basalt_mpi_clange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                          const basalt_complex_float* a, int64_t lda, double* value) {
  return basalt_mpi_clange_ex(comm, norm, m, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_zlange_ex(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                             const basalt_complex_double* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_mpi>({"mpi_zlange", Precision::z, options, report}, comm, norm, m,
                                      n, nb, a, lda, value);
}
int64_t basalt_mpi_zlange(MPI_Comm comm, char norm, int64_t m, int64_t n, int64_t nb,
                          const basalt_complex_double* a, int64_t lda, double* value) {
  return basalt_mpi_zlange_ex(comm, norm, m, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_slansy_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                             const float* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_mpi>({"mpi_slansy", Precision::s, options, report}, comm, norm,
                                      uplo, n, nb, a, lda, value);
}
int64_t basalt_mpi_slansy(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                          const float* a, int64_t lda, double* value) {
  return basalt_mpi_slansy_ex(comm, norm, uplo, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_dlansy_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                             const double* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_mpi>({"mpi_dlansy", Precision::d, options, report}, comm, norm,
                                      uplo, n, nb, a, lda, value);
}
int64_t basalt_mpi_dlansy(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                          const double* a, int64_t lda, double* value) {
  return basalt_mpi_dlansy_ex(comm, norm, uplo, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_clanhe_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                             const basalt_complex_float* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_mpi>({"mpi_clanhe", Precision::c, options, report}, comm, norm,
                                      uplo, n, nb, a, lda, value);
}
int64_t basalt_mpi_clanhe(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                          const basalt_complex_float* a, int64_t lda, double* value) {
  return basalt_mpi_clanhe_ex(comm, norm, uplo, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_zlanhe_ex(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                             const basalt_complex_double* a, int64_t lda, double* value,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_mpi>({"mpi_zlanhe", Precision::z, options, report}, comm, norm,
                                      uplo, n, nb, a, lda, value);
}
int64_t basalt_mpi_zlanhe(MPI_Comm comm, char norm, char uplo, int64_t n, int64_t nb,
                          const basalt_complex_double* a, int64_t lda, double* value) {
  return basalt_mpi_zlanhe_ex(comm, norm, uplo, n, nb, a, lda, value, nullptr, nullptr);
}
int64_t basalt_mpi_sgedet_ex(MPI_Comm comm, int64_t n, int64_t nb, const float* a, int64_t lda,
                             const int64_t* ipiv, double* log_abs, double* sign,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_mpi>({"mpi_sgedet", Precision::s, options, report}, comm, n, nb, a,
                                      lda, ipiv, log_abs, sign);
}
int64_t basalt_mpi_sgedet(MPI_Comm comm, int64_t n, int64_t nb, const float* a, int64_t lda,
                          const int64_t* ipiv, double* log_abs, double* sign) {
  return basalt_mpi_sgedet_ex(comm, n, nb, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_mpi_dgedet_ex(MPI_Comm comm, int64_t n, int64_t nb, const double* a, int64_t lda,
                             const int64_t* ipiv, double* log_abs, double* sign,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_mpi>({"mpi_dgedet", Precision::d, options, report}, comm, n, nb, a,
                                      lda, ipiv, log_abs, sign);
}
int64_t basalt_mpi_dgedet(MPI_Comm comm, int64_t n, int64_t nb, const double* a, int64_t lda,
                          const int64_t* ipiv, double* log_abs, double* sign) {
  return basalt_mpi_dgedet_ex(comm, n, nb, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_mpi_cgedet_ex(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_float* a,
                             int64_t lda, const int64_t* ipiv, double* log_abs, double* sign,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_mpi>({"mpi_cgedet", Precision::c, options, report}, comm, n, nb, a,
                                      lda, ipiv, log_abs, sign);
}
int64_t basalt_mpi_cgedet(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_float* a,
                          int64_t lda, const int64_t* ipiv, double* log_abs, double* sign) {
  return basalt_mpi_cgedet_ex(comm, n, nb, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_mpi_zgedet_ex(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_double* a,
                             int64_t lda, const int64_t* ipiv, double* log_abs, double* sign,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_mpi>({"mpi_zgedet", Precision::z, options, report}, comm, n, nb, a,
                                      lda, ipiv, log_abs, sign);
}
int64_t basalt_mpi_zgedet(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_double* a,
                          int64_t lda, const int64_t* ipiv, double* log_abs, double* sign) {
  return basalt_mpi_zgedet_ex(comm, n, nb, a, lda, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_mpi_spodet_ex(MPI_Comm comm, int64_t n, int64_t nb, const float* a, int64_t lda,
                             double* log_abs, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_podet_mpi>({"mpi_spodet", Precision::s, options, report}, comm, n, nb, a,
                                      lda, log_abs);
}
int64_t basalt_mpi_spodet(MPI_Comm comm, int64_t n, int64_t nb, const float* a, int64_t lda,
                          double* log_abs) {
  return basalt_mpi_spodet_ex(comm, n, nb, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_mpi_dpodet_ex(MPI_Comm comm, int64_t n, int64_t nb, const double* a, int64_t lda,
                             double* log_abs, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_podet_mpi>({"mpi_dpodet", Precision::d, options, report}, comm, n, nb, a,
                                      lda, log_abs);
}
int64_t basalt_mpi_dpodet(MPI_Comm comm, int64_t n, int64_t nb, const double* a, int64_t lda,
                          double* log_abs) {
  return basalt_mpi_dpodet_ex(comm, n, nb, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_mpi_cpodet_ex(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_float* a,
                             int64_t lda, double* log_abs, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_podet_mpi>({"mpi_cpodet", Precision::c, options, report}, comm, n, nb, a,
                                      lda, log_abs);
}
int64_t basalt_mpi_cpodet(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_float* a,
                          int64_t lda, double* log_abs) {
  return basalt_mpi_cpodet_ex(comm, n, nb, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_mpi_zpodet_ex(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_double* a,
                             int64_t lda, double* log_abs, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_podet_mpi>({"mpi_zpodet", Precision::z, options, report}, comm, n, nb, a,
                                      lda, log_abs);
}
int64_t basalt_mpi_zpodet(MPI_Comm comm, int64_t n, int64_t nb, const basalt_complex_double* a,
                          int64_t lda, double* log_abs) {
  return basalt_mpi_zpodet_ex(comm, n, nb, a, lda, log_abs, nullptr, nullptr);
}
int64_t basalt_grid_sgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n, float* a,
                              const basalt_descriptor* desca, int64_t* ipiv,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_grid>({"grid_sgetrf", Precision::s, options, report}, grid, m, n,
                                       a, desca, ipiv);
}
int64_t basalt_grid_sgetrf(const basalt_grid* grid, int64_t m, int64_t n, float* a,
                           const basalt_descriptor* desca, int64_t* ipiv) {
  return basalt_grid_sgetrf_ex(grid, m, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_dgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n, double* a,
                              const basalt_descriptor* desca, int64_t* ipiv,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_grid>({"grid_dgetrf", Precision::d, options, report}, grid, m, n,
                                       a, desca, ipiv);
}
int64_t basalt_grid_dgetrf(const basalt_grid* grid, int64_t m, int64_t n, double* a,
                           const basalt_descriptor* desca, int64_t* ipiv) {
  return basalt_grid_dgetrf_ex(grid, m, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_cgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n,
                              basalt_complex_float* a, const basalt_descriptor* desca,
                              int64_t* ipiv, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_grid>({"grid_cgetrf", Precision::c, options, report}, grid, m, n,
                                       a, desca, ipiv);
}
int64_t basalt_grid_cgetrf(const basalt_grid* grid, int64_t m, int64_t n, basalt_complex_float* a,
                           const basalt_descriptor* desca, int64_t* ipiv) {
  return basalt_grid_cgetrf_ex(grid, m, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_zgetrf_ex(const basalt_grid* grid, int64_t m, int64_t n,
                              basalt_complex_double* a, const basalt_descriptor* desca,
                              int64_t* ipiv, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrf_grid>({"grid_zgetrf", Precision::z, options, report}, grid, m, n,
                                       a, desca, ipiv);
}
int64_t basalt_grid_zgetrf(const basalt_grid* grid, int64_t m, int64_t n, basalt_complex_double* a,
                           const basalt_descriptor* desca, int64_t* ipiv) {
  return basalt_grid_zgetrf_ex(grid, m, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_sgetrs_ex(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                              const float* a, const basalt_descriptor* desca, const int64_t* ipiv,
                              float* b, const basalt_descriptor* descb,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrs_grid>({"grid_sgetrs", Precision::s, options, report}, grid, trans,
                                       n, nrhs, a, desca, ipiv, b, descb);
}
int64_t basalt_grid_sgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                           const float* a, const basalt_descriptor* desca, const int64_t* ipiv,
                           float* b, const basalt_descriptor* descb) {
  return basalt_grid_sgetrs_ex(grid, trans, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_dgetrs_ex(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                              const double* a, const basalt_descriptor* desca, const int64_t* ipiv,
                              double* b, const basalt_descriptor* descb,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getrs_grid>({"grid_dgetrs", Precision::d, options, report}, grid, trans,
                                       n, nrhs, a, desca, ipiv, b, descb);
}
int64_t basalt_grid_dgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                           const double* a, const basalt_descriptor* desca, const int64_t* ipiv,
                           double* b, const basalt_descriptor* descb) {
  return basalt_grid_dgetrs_ex(grid, trans, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_cgetrs_ex(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                              const basalt_complex_float* a, const basalt_descriptor* desca,
                              const int64_t* ipiv, basalt_complex_float* b,
                              const basalt_descriptor* descb, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_getrs_grid>({"grid_cgetrs", Precision::c, options, report}, grid, trans,
                                       n, nrhs, a, desca, ipiv, b, descb);
}
int64_t basalt_grid_cgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                           const basalt_complex_float* a, const basalt_descriptor* desca,
                           const int64_t* ipiv, basalt_complex_float* b,
                           const basalt_descriptor* descb) {
  return basalt_grid_cgetrs_ex(grid, trans, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_zgetrs_ex(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                              const basalt_complex_double* a, const basalt_descriptor* desca,
                              const int64_t* ipiv, basalt_complex_double* b,
                              const basalt_descriptor* descb, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_getrs_grid>({"grid_zgetrs", Precision::z, options, report}, grid, trans,
                                       n, nrhs, a, desca, ipiv, b, descb);
}
int64_t basalt_grid_zgetrs(const basalt_grid* grid, char trans, int64_t n, int64_t nrhs,
                           const basalt_complex_double* a, const basalt_descriptor* desca,
                           const int64_t* ipiv, basalt_complex_double* b,
                           const basalt_descriptor* descb) {
  return basalt_grid_zgetrs_ex(grid, trans, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_sgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs, float* a,
                             const basalt_descriptor* desca, int64_t* ipiv, float* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_gesv_grid>({"grid_sgesv", Precision::s, options, report}, grid, n, nrhs,
                                      a, desca, ipiv, b, descb);
}
int64_t basalt_grid_sgesv(const basalt_grid* grid, int64_t n, int64_t nrhs, float* a,
                          const basalt_descriptor* desca, int64_t* ipiv, float* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_sgesv_ex(grid, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_dgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs, double* a,
                             const basalt_descriptor* desca, int64_t* ipiv, double* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_gesv_grid>({"grid_dgesv", Precision::d, options, report}, grid, n, nrhs,
                                      a, desca, ipiv, b, descb);
}
int64_t basalt_grid_dgesv(const basalt_grid* grid, int64_t n, int64_t nrhs, double* a,
                          const basalt_descriptor* desca, int64_t* ipiv, double* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_dgesv_ex(grid, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_cgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs,
                             basalt_complex_float* a, const basalt_descriptor* desca, int64_t* ipiv,
                             basalt_complex_float* b, const basalt_descriptor* descb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gesv_grid>({"grid_cgesv", Precision::c, options, report}, grid, n, nrhs,
                                      a, desca, ipiv, b, descb);
}
int64_t basalt_grid_cgesv(const basalt_grid* grid, int64_t n, int64_t nrhs, basalt_complex_float* a,
                          const basalt_descriptor* desca, int64_t* ipiv, basalt_complex_float* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_cgesv_ex(grid, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_zgesv_ex(const basalt_grid* grid, int64_t n, int64_t nrhs,
                             basalt_complex_double* a, const basalt_descriptor* desca,
                             int64_t* ipiv, basalt_complex_double* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_gesv_grid>({"grid_zgesv", Precision::z, options, report}, grid, n, nrhs,
                                      a, desca, ipiv, b, descb);
}
int64_t basalt_grid_zgesv(const basalt_grid* grid, int64_t n, int64_t nrhs,
                          basalt_complex_double* a, const basalt_descriptor* desca, int64_t* ipiv,
                          basalt_complex_double* b, const basalt_descriptor* descb) {
  return basalt_grid_zgesv_ex(grid, n, nrhs, a, desca, ipiv, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_sgetri_ex(const basalt_grid* grid, int64_t n, float* a,
                              const basalt_descriptor* desca, const int64_t* ipiv,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getri_grid>({"grid_sgetri", Precision::s, options, report}, grid, n, a,
                                       desca, ipiv);
}
int64_t basalt_grid_sgetri(const basalt_grid* grid, int64_t n, float* a,
                           const basalt_descriptor* desca, const int64_t* ipiv) {
  return basalt_grid_sgetri_ex(grid, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_dgetri_ex(const basalt_grid* grid, int64_t n, double* a,
                              const basalt_descriptor* desca, const int64_t* ipiv,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getri_grid>({"grid_dgetri", Precision::d, options, report}, grid, n, a,
                                       desca, ipiv);
}
int64_t basalt_grid_dgetri(const basalt_grid* grid, int64_t n, double* a,
                           const basalt_descriptor* desca, const int64_t* ipiv) {
  return basalt_grid_dgetri_ex(grid, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_cgetri_ex(const basalt_grid* grid, int64_t n, basalt_complex_float* a,
                              const basalt_descriptor* desca, const int64_t* ipiv,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getri_grid>({"grid_cgetri", Precision::c, options, report}, grid, n, a,
                                       desca, ipiv);
}
int64_t basalt_grid_cgetri(const basalt_grid* grid, int64_t n, basalt_complex_float* a,
                           const basalt_descriptor* desca, const int64_t* ipiv) {
  return basalt_grid_cgetri_ex(grid, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_zgetri_ex(const basalt_grid* grid, int64_t n, basalt_complex_double* a,
                              const basalt_descriptor* desca, const int64_t* ipiv,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_getri_grid>({"grid_zgetri", Precision::z, options, report}, grid, n, a,
                                       desca, ipiv);
}
int64_t basalt_grid_zgetri(const basalt_grid* grid, int64_t n, basalt_complex_double* a,
                           const basalt_descriptor* desca, const int64_t* ipiv) {
  return basalt_grid_zgetri_ex(grid, n, a, desca, ipiv, nullptr, nullptr);
}
int64_t basalt_grid_sgeinv_ex(const basalt_grid* grid, int64_t n, float* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_geinv_grid>({"grid_sgeinv", Precision::s, options, report}, grid, n, a,
                                       desca);
}
int64_t basalt_grid_sgeinv(const basalt_grid* grid, int64_t n, float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_sgeinv_ex(grid, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_dgeinv_ex(const basalt_grid* grid, int64_t n, double* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_geinv_grid>({"grid_dgeinv", Precision::d, options, report}, grid, n, a,
                                       desca);
}
int64_t basalt_grid_dgeinv(const basalt_grid* grid, int64_t n, double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_dgeinv_ex(grid, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_cgeinv_ex(const basalt_grid* grid, int64_t n, basalt_complex_float* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_geinv_grid>({"grid_cgeinv", Precision::c, options, report}, grid, n, a,
                                       desca);
}
int64_t basalt_grid_cgeinv(const basalt_grid* grid, int64_t n, basalt_complex_float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_cgeinv_ex(grid, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_zgeinv_ex(const basalt_grid* grid, int64_t n, basalt_complex_double* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_geinv_grid>({"grid_zgeinv", Precision::z, options, report}, grid, n, a,
                                       desca);
}
int64_t basalt_grid_zgeinv(const basalt_grid* grid, int64_t n, basalt_complex_double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_zgeinv_ex(grid, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_spotrf_ex(const basalt_grid* grid, char uplo, int64_t n, float* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_potrf_grid>({"grid_spotrf", Precision::s, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_spotrf(const basalt_grid* grid, char uplo, int64_t n, float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_spotrf_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_dpotrf_ex(const basalt_grid* grid, char uplo, int64_t n, double* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_potrf_grid>({"grid_dpotrf", Precision::d, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_dpotrf(const basalt_grid* grid, char uplo, int64_t n, double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_dpotrf_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_cpotrf_ex(const basalt_grid* grid, char uplo, int64_t n,
                              basalt_complex_float* a, const basalt_descriptor* desca,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrf_grid>({"grid_cpotrf", Precision::c, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_cpotrf(const basalt_grid* grid, char uplo, int64_t n, basalt_complex_float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_cpotrf_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_zpotrf_ex(const basalt_grid* grid, char uplo, int64_t n,
                              basalt_complex_double* a, const basalt_descriptor* desca,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrf_grid>({"grid_zpotrf", Precision::z, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_zpotrf(const basalt_grid* grid, char uplo, int64_t n, basalt_complex_double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_zpotrf_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_spotrs_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                              const float* a, const basalt_descriptor* desca, float* b,
                              const basalt_descriptor* descb, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_potrs_grid>({"grid_spotrs", Precision::s, options, report}, grid, uplo,
                                       n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_spotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                           const float* a, const basalt_descriptor* desca, float* b,
                           const basalt_descriptor* descb) {
  return basalt_grid_spotrs_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_dpotrs_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                              const double* a, const basalt_descriptor* desca, double* b,
                              const basalt_descriptor* descb, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_potrs_grid>({"grid_dpotrs", Precision::d, options, report}, grid, uplo,
                                       n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_dpotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                           const double* a, const basalt_descriptor* desca, double* b,
                           const basalt_descriptor* descb) {
  return basalt_grid_dpotrs_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_cpotrs_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                              const basalt_complex_float* a, const basalt_descriptor* desca,
                              basalt_complex_float* b, const basalt_descriptor* descb,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrs_grid>({"grid_cpotrs", Precision::c, options, report}, grid, uplo,
                                       n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_cpotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                           const basalt_complex_float* a, const basalt_descriptor* desca,
                           basalt_complex_float* b, const basalt_descriptor* descb) {
  return basalt_grid_cpotrs_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_zpotrs_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                              const basalt_complex_double* a, const basalt_descriptor* desca,
                              basalt_complex_double* b, const basalt_descriptor* descb,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potrs_grid>({"grid_zpotrs", Precision::z, options, report}, grid, uplo,
                                       n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_zpotrs(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                           const basalt_complex_double* a, const basalt_descriptor* desca,
                           basalt_complex_double* b, const basalt_descriptor* descb) {
  return basalt_grid_zpotrs_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_sposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs, float* a,
                             const basalt_descriptor* desca, float* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_posv_grid>({"grid_sposv", Precision::s, options, report}, grid, uplo, n,
                                      nrhs, a, desca, b, descb);
}
int64_t basalt_grid_sposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs, float* a,
                          const basalt_descriptor* desca, float* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_sposv_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_dposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs, double* a,
                             const basalt_descriptor* desca, double* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_posv_grid>({"grid_dposv", Precision::d, options, report}, grid, uplo, n,
                                      nrhs, a, desca, b, descb);
}
int64_t basalt_grid_dposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs, double* a,
                          const basalt_descriptor* desca, double* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_dposv_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_cposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                             basalt_complex_float* a, const basalt_descriptor* desca,
                             basalt_complex_float* b, const basalt_descriptor* descb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_posv_grid>({"grid_cposv", Precision::c, options, report}, grid, uplo, n,
                                      nrhs, a, desca, b, descb);
}
int64_t basalt_grid_cposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                          basalt_complex_float* a, const basalt_descriptor* desca,
                          basalt_complex_float* b, const basalt_descriptor* descb) {
  return basalt_grid_cposv_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_zposv_ex(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                             basalt_complex_double* a, const basalt_descriptor* desca,
                             basalt_complex_double* b, const basalt_descriptor* descb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_posv_grid>({"grid_zposv", Precision::z, options, report}, grid, uplo, n,
                                      nrhs, a, desca, b, descb);
}
int64_t basalt_grid_zposv(const basalt_grid* grid, char uplo, int64_t n, int64_t nrhs,
                          basalt_complex_double* a, const basalt_descriptor* desca,
                          basalt_complex_double* b, const basalt_descriptor* descb) {
  return basalt_grid_zposv_ex(grid, uplo, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_spotri_ex(const basalt_grid* grid, char uplo, int64_t n, float* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_potri_grid>({"grid_spotri", Precision::s, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_spotri(const basalt_grid* grid, char uplo, int64_t n, float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_spotri_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_dpotri_ex(const basalt_grid* grid, char uplo, int64_t n, double* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_potri_grid>({"grid_dpotri", Precision::d, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_dpotri(const basalt_grid* grid, char uplo, int64_t n, double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_dpotri_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_cpotri_ex(const basalt_grid* grid, char uplo, int64_t n,
                              basalt_complex_float* a, const basalt_descriptor* desca,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potri_grid>({"grid_cpotri", Precision::c, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_cpotri(const basalt_grid* grid, char uplo, int64_t n, basalt_complex_float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_cpotri_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_zpotri_ex(const basalt_grid* grid, char uplo, int64_t n,
                              basalt_complex_double* a, const basalt_descriptor* desca,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_potri_grid>({"grid_zpotri", Precision::z, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_zpotri(const basalt_grid* grid, char uplo, int64_t n, basalt_complex_double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_zpotri_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_spoinv_ex(const basalt_grid* grid, char uplo, int64_t n, float* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_poinv_grid>({"grid_spoinv", Precision::s, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_spoinv(const basalt_grid* grid, char uplo, int64_t n, float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_spoinv_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_dpoinv_ex(const basalt_grid* grid, char uplo, int64_t n, double* a,
                              const basalt_descriptor* desca, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_poinv_grid>({"grid_dpoinv", Precision::d, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_dpoinv(const basalt_grid* grid, char uplo, int64_t n, double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_dpoinv_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_cpoinv_ex(const basalt_grid* grid, char uplo, int64_t n,
                              basalt_complex_float* a, const basalt_descriptor* desca,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_poinv_grid>({"grid_cpoinv", Precision::c, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_cpoinv(const basalt_grid* grid, char uplo, int64_t n, basalt_complex_float* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_cpoinv_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_zpoinv_ex(const basalt_grid* grid, char uplo, int64_t n,
                              basalt_complex_double* a, const basalt_descriptor* desca,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_poinv_grid>({"grid_zpoinv", Precision::z, options, report}, grid, uplo,
                                       n, a, desca);
}
int64_t basalt_grid_zpoinv(const basalt_grid* grid, char uplo, int64_t n, basalt_complex_double* a,
                           const basalt_descriptor* desca) {
  return basalt_grid_zpoinv_ex(grid, uplo, n, a, desca, nullptr, nullptr);
}
int64_t basalt_grid_sgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                             int64_t nrhs, float* a, const basalt_descriptor* desca, float* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_gels_grid>({"grid_sgels", Precision::s, options, report}, grid, trans, m,
                                      n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_sgels(const basalt_grid* grid, char trans, int64_t m, int64_t n, int64_t nrhs,
                          float* a, const basalt_descriptor* desca, float* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_sgels_ex(grid, trans, m, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_dgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                             int64_t nrhs, double* a, const basalt_descriptor* desca, double* b,
                             const basalt_descriptor* descb, const basalt_options* options,
                             basalt_report* report) {
  return enter_jointly<run_gels_grid>({"grid_dgels", Precision::d, options, report}, grid, trans, m,
                                      n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_dgels(const basalt_grid* grid, char trans, int64_t m, int64_t n, int64_t nrhs,
                          double* a, const basalt_descriptor* desca, double* b,
                          const basalt_descriptor* descb) {
  return basalt_grid_dgels_ex(grid, trans, m, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_cgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                             int64_t nrhs, basalt_complex_float* a, const basalt_descriptor* desca,
                             basalt_complex_float* b, const basalt_descriptor* descb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gels_grid>({"grid_cgels", Precision::c, options, report}, grid, trans, m,
                                      n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_cgels(const basalt_grid* grid, char trans, int64_t m, int64_t n, int64_t nrhs,
                          basalt_complex_float* a, const basalt_descriptor* desca,
                          basalt_complex_float* b, const basalt_descriptor* descb) {
  return basalt_grid_cgels_ex(grid, trans, m, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_zgels_ex(const basalt_grid* grid, char trans, int64_t m, int64_t n,
                             int64_t nrhs, basalt_complex_double* a, const basalt_descriptor* desca,
                             basalt_complex_double* b, const basalt_descriptor* descb,
                             const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gels_grid>({"grid_zgels", Precision::z, options, report}, grid, trans, m,
                                      n, nrhs, a, desca, b, descb);
}
int64_t basalt_grid_zgels(const basalt_grid* grid, char trans, int64_t m, int64_t n, int64_t nrhs,
                          basalt_complex_double* a, const basalt_descriptor* desca,
                          basalt_complex_double* b, const basalt_descriptor* descb) {
  return basalt_grid_zgels_ex(grid, trans, m, n, nrhs, a, desca, b, descb, nullptr, nullptr);
}
int64_t basalt_grid_sgecon_ex(const basalt_grid* grid, char norm, int64_t n, const float* a,
                              const basalt_descriptor* desca, double anorm, double* rcond,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gecon_grid>({"grid_sgecon", Precision::s, options, report}, grid, norm,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_sgecon(const basalt_grid* grid, char norm, int64_t n, const float* a,
                           const basalt_descriptor* desca, double anorm, double* rcond) {
  return basalt_grid_sgecon_ex(grid, norm, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_dgecon_ex(const basalt_grid* grid, char norm, int64_t n, const double* a,
                              const basalt_descriptor* desca, double anorm, double* rcond,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gecon_grid>({"grid_dgecon", Precision::d, options, report}, grid, norm,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_dgecon(const basalt_grid* grid, char norm, int64_t n, const double* a,
                           const basalt_descriptor* desca, double anorm, double* rcond) {
  return basalt_grid_dgecon_ex(grid, norm, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_cgecon_ex(const basalt_grid* grid, char norm, int64_t n,
                              const basalt_complex_float* a, const basalt_descriptor* desca,
                              double anorm, double* rcond, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_gecon_grid>({"grid_cgecon", Precision::c, options, report}, grid, norm,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_cgecon(const basalt_grid* grid, char norm, int64_t n,
                           const basalt_complex_float* a, const basalt_descriptor* desca,
                           double anorm, double* rcond) {
  return basalt_grid_cgecon_ex(grid, norm, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_zgecon_ex(const basalt_grid* grid, char norm, int64_t n,
                              const basalt_complex_double* a, const basalt_descriptor* desca,
                              double anorm, double* rcond, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_gecon_grid>({"grid_zgecon", Precision::z, options, report}, grid, norm,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_zgecon(const basalt_grid* grid, char norm, int64_t n,
                           const basalt_complex_double* a, const basalt_descriptor* desca,
                           double anorm, double* rcond) {
  return basalt_grid_zgecon_ex(grid, norm, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_spocon_ex(const basalt_grid* grid, char uplo, int64_t n, const float* a,
                              const basalt_descriptor* desca, double anorm, double* rcond,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_pocon_grid>({"grid_spocon", Precision::s, options, report}, grid, uplo,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_spocon(const basalt_grid* grid, char uplo, int64_t n, const float* a,
                           const basalt_descriptor* desca, double anorm, double* rcond) {
  return basalt_grid_spocon_ex(grid, uplo, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_dpocon_ex(const basalt_grid* grid, char uplo, int64_t n, const double* a,
                              const basalt_descriptor* desca, double anorm, double* rcond,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_pocon_grid>({"grid_dpocon", Precision::d, options, report}, grid, uplo,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_dpocon(const basalt_grid* grid, char uplo, int64_t n, const double* a,
                           const basalt_descriptor* desca, double anorm, double* rcond) {
  return basalt_grid_dpocon_ex(grid, uplo, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_cpocon_ex(const basalt_grid* grid, char uplo, int64_t n,
                              const basalt_complex_float* a, const basalt_descriptor* desca,
                              double anorm, double* rcond, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_pocon_grid>({"grid_cpocon", Precision::c, options, report}, grid, uplo,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_cpocon(const basalt_grid* grid, char uplo, int64_t n,
                           const basalt_complex_float* a, const basalt_descriptor* desca,
                           double anorm, double* rcond) {
  return basalt_grid_cpocon_ex(grid, uplo, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_zpocon_ex(const basalt_grid* grid, char uplo, int64_t n,
                              const basalt_complex_double* a, const basalt_descriptor* desca,
                              double anorm, double* rcond, const basalt_options* options,
                              basalt_report* report) {
  return enter_jointly<run_pocon_grid>({"grid_zpocon", Precision::z, options, report}, grid, uplo,
                                       n, a, desca, anorm, rcond);
}
int64_t basalt_grid_zpocon(const basalt_grid* grid, char uplo, int64_t n,
                           const basalt_complex_double* a, const basalt_descriptor* desca,
                           double anorm, double* rcond) {
  return basalt_grid_zpocon_ex(grid, uplo, n, a, desca, anorm, rcond, nullptr, nullptr);
}
int64_t basalt_grid_slange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                              const float* a, const basalt_descriptor* desca, double* value,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_grid>({"grid_slange", Precision::s, options, report}, grid, norm,
                                       m, n, a, desca, value);
}
int64_t basalt_grid_slange(const basalt_grid* grid, char norm, int64_t m, int64_t n, const float* a,
                           const basalt_descriptor* desca, double* value) {
  return basalt_grid_slange_ex(grid, norm, m, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_dlange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                              const double* a, const basalt_descriptor* desca, double* value,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_grid>({"grid_dlange", Precision::d, options, report}, grid, norm,
                                       m, n, a, desca, value);
}
int64_t basalt_grid_dlange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                           const double* a, const basalt_descriptor* desca, double* value) {
  return basalt_grid_dlange_ex(grid, norm, m, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_clange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                              const basalt_complex_float* a, const basalt_descriptor* desca,
                              double* value, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_grid>({"grid_clange", Precision::c, options, report}, grid, norm,
                                       m, n, a, desca, value);
}
int64_t basalt_grid_clange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                           const basalt_complex_float* a, const basalt_descriptor* desca,
                           double* value) {
  return basalt_grid_clange_ex(grid, norm, m, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_zlange_ex(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                              const basalt_complex_double* a, const basalt_descriptor* desca,
                              double* value, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lange_grid>({"grid_zlange", Precision::z, options, report}, grid, norm,
                                       m, n, a, desca, value);
}
int64_t basalt_grid_zlange(const basalt_grid* grid, char norm, int64_t m, int64_t n,
                           const basalt_complex_double* a, const basalt_descriptor* desca,
                           double* value) {
  return basalt_grid_zlange_ex(grid, norm, m, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_slansy_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                              const float* a, const basalt_descriptor* desca, double* value,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_grid>({"grid_slansy", Precision::s, options, report}, grid, norm,
                                       uplo, n, a, desca, value);
}
int64_t basalt_grid_slansy(const basalt_grid* grid, char norm, char uplo, int64_t n, const float* a,
                           const basalt_descriptor* desca, double* value) {
  return basalt_grid_slansy_ex(grid, norm, uplo, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_dlansy_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                              const double* a, const basalt_descriptor* desca, double* value,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_grid>({"grid_dlansy", Precision::d, options, report}, grid, norm,
                                       uplo, n, a, desca, value);
}
int64_t basalt_grid_dlansy(const basalt_grid* grid, char norm, char uplo, int64_t n,
                           const double* a, const basalt_descriptor* desca, double* value) {
  return basalt_grid_dlansy_ex(grid, norm, uplo, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_clanhe_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                              const basalt_complex_float* a, const basalt_descriptor* desca,
                              double* value, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_grid>({"grid_clanhe", Precision::c, options, report}, grid, norm,
                                       uplo, n, a, desca, value);
}
int64_t basalt_grid_clanhe(const basalt_grid* grid, char norm, char uplo, int64_t n,
                           const basalt_complex_float* a, const basalt_descriptor* desca,
                           double* value) {
  return basalt_grid_clanhe_ex(grid, norm, uplo, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_zlanhe_ex(const basalt_grid* grid, char norm, char uplo, int64_t n,
                              const basalt_complex_double* a, const basalt_descriptor* desca,
                              double* value, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_lansy_grid>({"grid_zlanhe", Precision::z, options, report}, grid, norm,
                                       uplo, n, a, desca, value);
}
int64_t basalt_grid_zlanhe(const basalt_grid* grid, char norm, char uplo, int64_t n,
                           const basalt_complex_double* a, const basalt_descriptor* desca,
                           double* value) {
  return basalt_grid_zlanhe_ex(grid, norm, uplo, n, a, desca, value, nullptr, nullptr);
}
int64_t basalt_grid_sgedet_ex(const basalt_grid* grid, int64_t n, const float* a,
                              const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                              double* sign, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_grid>({"grid_sgedet", Precision::s, options, report}, grid, n, a,
                                       desca, ipiv, log_abs, sign);
}
int64_t basalt_grid_sgedet(const basalt_grid* grid, int64_t n, const float* a,
                           const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                           double* sign) {
  return basalt_grid_sgedet_ex(grid, n, a, desca, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_grid_dgedet_ex(const basalt_grid* grid, int64_t n, const double* a,
                              const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                              double* sign, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_grid>({"grid_dgedet", Precision::d, options, report}, grid, n, a,
                                       desca, ipiv, log_abs, sign);
}
int64_t basalt_grid_dgedet(const basalt_grid* grid, int64_t n, const double* a,
                           const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                           double* sign) {
  return basalt_grid_dgedet_ex(grid, n, a, desca, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_grid_cgedet_ex(const basalt_grid* grid, int64_t n, const basalt_complex_float* a,
                              const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                              double* sign, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_grid>({"grid_cgedet", Precision::c, options, report}, grid, n, a,
                                       desca, ipiv, log_abs, sign);
}
int64_t basalt_grid_cgedet(const basalt_grid* grid, int64_t n, const basalt_complex_float* a,
                           const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                           double* sign) {
  return basalt_grid_cgedet_ex(grid, n, a, desca, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_grid_zgedet_ex(const basalt_grid* grid, int64_t n, const basalt_complex_double* a,
                              const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                              double* sign, const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_gedet_grid>({"grid_zgedet", Precision::z, options, report}, grid, n, a,
                                       desca, ipiv, log_abs, sign);
}
int64_t basalt_grid_zgedet(const basalt_grid* grid, int64_t n, const basalt_complex_double* a,
                           const basalt_descriptor* desca, const int64_t* ipiv, double* log_abs,
                           double* sign) {
  return basalt_grid_zgedet_ex(grid, n, a, desca, ipiv, log_abs, sign, nullptr, nullptr);
}
int64_t basalt_grid_spodet_ex(const basalt_grid* grid, int64_t n, const float* a,
                              const basalt_descriptor* desca, double* log_abs,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_podet_grid>({"grid_spodet", Precision::s, options, report}, grid, n, a,
                                       desca, log_abs);
}
int64_t basalt_grid_spodet(const basalt_grid* grid, int64_t n, const float* a,
                           const basalt_descriptor* desca, double* log_abs) {
  return basalt_grid_spodet_ex(grid, n, a, desca, log_abs, nullptr, nullptr);
}
int64_t basalt_grid_dpodet_ex(const basalt_grid* grid, int64_t n, const double* a,
                              const basalt_descriptor* desca, double* log_abs,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_podet_grid>({"grid_dpodet", Precision::d, options, report}, grid, n, a,
                                       desca, log_abs);
}
int64_t basalt_grid_dpodet(const basalt_grid* grid, int64_t n, const double* a,
                           const basalt_descriptor* desca, double* log_abs) {
  return basalt_grid_dpodet_ex(grid, n, a, desca, log_abs, nullptr, nullptr);
}
int64_t basalt_grid_cpodet_ex(const basalt_grid* grid, int64_t n, const basalt_complex_float* a,
                              const basalt_descriptor* desca, double* log_abs,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_podet_grid>({"grid_cpodet", Precision::c, options, report}, grid, n, a,
                                       desca, log_abs);
}
int64_t basalt_grid_cpodet(const basalt_grid* grid, int64_t n, const basalt_complex_float* a,
                           const basalt_descriptor* desca, double* log_abs) {
  return basalt_grid_cpodet_ex(grid, n, a, desca, log_abs, nullptr, nullptr);
}
int64_t basalt_grid_zpodet_ex(const basalt_grid* grid, int64_t n, const basalt_complex_double* a,
                              const basalt_descriptor* desca, double* log_abs,
                              const basalt_options* options, basalt_report* report) {
  return enter_jointly<run_podet_grid>({"grid_zpodet", Precision::z, options, report}, grid, n, a,
                                       desca, log_abs);
}
int64_t basalt_grid_zpodet(const basalt_grid* grid, int64_t n, const basalt_complex_double* a,
                           const basalt_descriptor* desca, double* log_abs) {
  return basalt_grid_zpodet_ex(grid, n, a, desca, log_abs, nullptr, nullptr);
}
