// LU and Cholesky. Basalt finds out where each matrix lies, and numbers its arguments as MAGMA
// does.
#include "interfaces/magma/call.hpp"

namespace basalt::magma {
namespace {

// Unlike LAPACK, MAGMA does not factor when there is nothing to solve.
bool has_nothing_to_solve(Int n, Int nrhs, Int lda, Int ldb) {
  return nrhs == 0 && n > 0 && lda >= n && ldb >= n;
}

template <class Routine, class T>
Int getrf(Call call, Routine* routine, Int m, Int n, T* a, Int lda, Int* ipiv) {
  const Pivots pivots = call.pivots(ipiv, m, n, lda);
  const Int info = call.run(routine, m, n, a, lda, pivots.data());
  if (info >= 0) pivots.write();
  return info;
}

template <class Routine, class T>
Int getrs(Call call, Routine* routine, magma_trans_t trans, Int n, Int nrhs, T* a, Int lda,
          Int* ipiv, T* b, Int ldb) {
  const Pivots pivots = call.pivots(ipiv, n, nrhs > 0 ? n : 0, lda);
  pivots.read();
  return call.run(routine, letter(trans), n, nrhs, a, lda, pivots.data(), b, ldb);
}

template <class Routine, class T>
Int gesv(Call call, Routine* routine, Int n, Int nrhs, T* a, Int lda, Int* ipiv, T* b, Int ldb) {
  if (has_nothing_to_solve(n, nrhs, lda, ldb)) return call.finish(MAGMA_SUCCESS);
  const Pivots pivots = call.pivots(ipiv, n, n, lda);
  const Int info = call.run(routine, n, nrhs, a, lda, pivots.data(), b, ldb);
  if (info >= 0) pivots.write();
  return info;
}

template <class Routine, class T>
Int getri(Call call, Routine* routine, Int n, T* a, Int lda, Int* ipiv, T* /*work*/, Int lwork) {
  if (n > 0 && lda >= n && lwork / block_size < n)
    return call.refuse_workspace(6, lwork, 1LL * n * block_size);
  const Pivots pivots = call.pivots(ipiv, n, n, lda);
  pivots.read_all_but_last();
  return call.run(routine, n, a, lda, pivots.data());
}

template <class Routine, class... Rest>
Int on_triangle(const Call& call, Routine* routine, magma_uplo_t uplo, Rest... rest) {
  return call.run(routine, letter(uplo), rest...);
}

template <class Routine, class T>
Int posv(const Call& call, Routine* routine, magma_uplo_t uplo, Int n, Int nrhs, T* a, Int lda,
         T* b, Int ldb) {
  if (letter(uplo) != '?' && has_nothing_to_solve(n, nrhs, lda, ldb))
    return call.finish(MAGMA_SUCCESS);
  return call.run(routine, letter(uplo), n, nrhs, a, lda, b, ldb);
}

template <class Mixed, class Factor, class Solve, class T>
Int mixed_gesv(const char* name, Mixed* mixed, Factor* factor, Solve* solve, magma_trans_t trans,
               Int n, Int nrhs, T* a, Int lda, Int* ipiv, T* b, Int ldb, T* x, Int ldx, Int* iter,
               Int* info) {
  Call call(name, n, info);
  if (letter(trans) == '?') return call.run(solve, '?', 0, 0, a, 1, nullptr, x, 1);
  const bool is_sound =
      n > 0 && nrhs > 0 && std::min({lda, ldb, ldx}) >= n && b != nullptr && x != nullptr;
  std::int64_t steps = -1;
  Int result = 0;
  if (trans != MagmaNoTrans && is_sound) {  // Basalt's routine has no transposed form.
    magma_copymatrix(n, nrhs, sizeof(T), b, ldb, x, ldx, nullptr);
    result = getrf(Call(name, n, info), factor, n, n, a, lda, ipiv);
    if (result == 0)
      result = getrs(Call(name, n, info), solve, trans, n, nrhs, a, lda, ipiv, x, ldx);
  } else {
    const Pivots pivots = call.pivots(ipiv, n, n, lda);
    result = call.run(mixed, n, nrhs, a, lda, pivots.data(), b, ldb, x, ldx, &steps);
    if (result >= 0) pivots.write();
    // MAGMA's numbers count device_ipiv, though not trans.
    if (result < -5 && result > MAGMA_ERR) --result;
  }
  if (iter != nullptr) *iter = static_cast<Int>(steps);
  return call.finish(result);
}

}  // namespace
}  // namespace basalt::magma

using namespace basalt::magma;

#include "generated.inc"

#define DEFINE_BLOCK_SIZES(x)                                              \
  Int magma_get_##x##getrf_nb(Int /*m*/, Int /*n*/) { return block_size; } \
  Int magma_get_##x##geqrf_nb(Int /*m*/, Int /*n*/) { return block_size; } \
  Int magma_get_##x##getri_nb(Int /*n*/) { return block_size; }            \
  Int magma_get_##x##potrf_nb(Int /*n*/) { return block_size; }

DEFINE_BLOCK_SIZES(s)
DEFINE_BLOCK_SIZES(d)
DEFINE_BLOCK_SIZES(c)
DEFINE_BLOCK_SIZES(z)

// x is the precision of the arrays, and xy names it and then the lower one.
#define DEFINE_MIXED(x, xy, T, Low)                                                                \
  Int magma_##xy##gesv_gpu(magma_trans_t trans, Int n, Int nrhs, T* a, Int lda, Int* ipiv,         \
                           Int* /*device_ipiv*/, T* b, Int ldb, T* solution, Int ldx, T* /*work*/, \
                           Low* /*low_work*/, Int* iter, Int* info) {                              \
    return mixed_gesv(__func__, basalt_##xy##gesv_ex, basalt_##x##getrf_ex, basalt_##x##getrs_ex,  \
                      trans, n, nrhs, a, lda, ipiv, b, ldb, solution, ldx, iter, info);            \
  }                                                                                                \
  Int magma_##xy##posv_gpu(magma_uplo_t uplo, Int n, Int nrhs, T* a, Int lda, T* b, Int ldb,       \
                           T* solution, Int ldx, T* /*work*/, Low* /*low_work*/, Int* iter,        \
                           Int* info) {                                                            \
    std::int64_t steps = 0;                                                                        \
    const Int result = Call(__func__, n, info)                                                     \
                           .run(basalt_##xy##posv_ex, letter(uplo), n, nrhs, a, lda, b, ldb,       \
                                solution, ldx, &steps);                                            \
    if (iter != nullptr) *iter = static_cast<Int>(steps);                                          \
    return result;                                                                                 \
  }

DEFINE_MIXED(d, ds, double, float)
DEFINE_MIXED(z, zc, magmaDoubleComplex, magmaFloatComplex)
