// The calls that run on a queue: BLAS, batches, and copies of parts of a matrix.
#include <algorithm>
#include <cstring>
#include <initializer_list>

#include "interfaces/magma/blas.hpp"
#include "interfaces/magma/common.hpp"

namespace basalt::magma {
namespace {

using Kind = EntryJob::Kind;

struct Check {
  bool holds;
  int position;
};

Check size(Index value, int position) { return {value >= 0, position}; }
Check stride(Index ld, Index rows, int position) {
  return {ld >= std::max<Index>(rows, 1), position};
}
template <class Constant>
Check is(Constant constant, int position) {
  return {letter(constant) != '?', position};
}

// Aligned as cuBLAS's complex types are.
template <class T>
struct alignas(16) Pair {
  T alpha;
  T beta;

  operator Factors() const { return {&alpha, &beta}; }
};

Integers integers(void* memory) { return {memory, sizeof(Int) == sizeof(Index)}; }

class Queued {
 public:
  Queued(const char* routine, char precision, magma_queue_t queue)
      : routine_(routine), precision_(precision), queue_(queue) {}

  // Gives MAGMA's info.
  template <class Body>
  Int compute(std::initializer_list<Check> checks, Body body) const {
    if (const Int info = first_fault(checks)) return info;
    // The default stream has no cuBLAS handle of its own.
    magma_queue_t queue = queue_;
    const bool borrows = queue == nullptr && has_gpu();
    if (borrows)
      magma_queue_create_from_cuda(device::current_gpu(), nullptr, nullptr, nullptr, &queue);
    const auto blas = has_gpu() ? device::blas_on(magma_queue_get_cublas_handle(queue),
                                                  magma_queue_get_cuda_stream(queue), precision_)
                                : blas_on_cores(precision_);
    const bool is_done = succeeded(routine_, blas ? body(*blas) : "out of host memory");
    if (borrows) magma_queue_destroy(queue);
    return is_done ? MAGMA_SUCCESS : MAGMA_ERR_UNEXPECTED;
  }

  void treat_entries(std::initializer_list<Check> checks, const EntryJob& job) const {
    if (first_fault(checks) != 0) return;
    if (has_gpu()) {
      succeeded(routine_, device::launch(job, magma_queue_get_cuda_stream(queue_)));
      return;
    }
    for (Index j = 0; j < job.columns; ++j) {
      for (Index i = 0; i < job.rows; ++i) job(i, j);
    }
  }

 private:
  [[nodiscard]] Int first_fault(std::initializer_list<Check> checks) const {
    const auto* fault = std::ranges::find(checks, false, &Check::holds);
    if (fault == checks.end()) return 0;
    std::fprintf(stderr, "%s: argument %d has an illegal value\n", routine_, fault->position);
    return -fault->position;
  }

  const char* routine_;
  char precision_;
  magma_queue_t queue_;
};

void gemm(const Queued& call, magma_trans_t transa, magma_trans_t transb, Int m, Int n, Int k,
          Factors factors, Operand a, Operand b, Operand c) {
  call.compute({is(transa, 1), is(transb, 2), size(m, 3), size(n, 4), size(k, 5),
                stride(a.ld, transa == MagmaNoTrans ? m : k, 8),
                stride(b.ld, transb == MagmaNoTrans ? k : n, 10), stride(c.ld, m, 13)},
               [&](Blas& blas) {
                 return blas.gemm(letter(transa), letter(transb), m, n, k, factors, a, b, c);
               });
}

// With no count, the operands are one matrix and two vectors.
void gemv(const Queued& call, magma_trans_t trans, Int m, Int n, Factors factors, Operand a,
          Operand x, Operand y, const Int* count) {
  call.compute({is(trans, 1),
                size(m, 2),
                size(n, 3),
                stride(a.ld, m, 6),
                {x.ld != 0, 8},
                {y.ld != 0, 11},
                size(count != nullptr ? *count : 0, 12)},
               [&](Blas& blas) {
                 return count != nullptr
                            ? blas.gemv_batched(letter(trans), m, n, factors, a, x, y, *count)
                            : blas.gemv(letter(trans), m, n, factors, a, x, y);
               });
}

void trsm(const Queued& call, magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
          magma_diag_t diag, Int m, Int n, const void* alpha, Operand a, Operand b) {
  call.compute({is(side, 1), is(uplo, 2), is(trans, 3), is(diag, 4), size(m, 5), size(n, 6),
                stride(a.ld, side == MagmaLeft ? m : n, 9), stride(b.ld, m, 11)},
               [&](Blas& blas) {
                 return blas.trsm(letter(side), letter(uplo), letter(trans), letter(diag), m, n,
                                  alpha, a, b);
               });
}

// `other` is the transposition that the routine does not take.
void syrk(const Queued& call, int other, magma_uplo_t uplo, magma_trans_t trans, Int n, Int k,
          Factors factors, Operand a, Operand c) {
  call.compute({is(uplo, 1),
                is(trans, 2),
                {trans != other, 2},
                size(n, 3),
                size(k, 4),
                stride(a.ld, trans == MagmaNoTrans ? n : k, 7),
                stride(c.ld, n, 10)},
               [&](Blas& blas) {
                 return blas.syrk(other == MagmaTrans, letter(uplo), letter(trans), n, k, factors,
                                  a, c);
               });
}

Int getrf_batched(const Queued& call, Int m, Int n, Operand a, Int** ipiv, Int* info, Int count) {
  return call.compute(
      {size(m, 1), {n == m, 2}, stride(a.ld, m, 4), size(count, 7)}, [&](Blas& blas) {
        return n == 0 || count == 0
                   ? nullptr
                   : blas.getrf_batched(n, a, integers(ipiv), integers(info), count);
      });
}

Int getrs_batched(const Queued& call, magma_trans_t trans, Int n, Int nrhs, Operand a, Int** ipiv,
                  Operand b, Int count) {
  return call.compute({is(trans, 1), size(n, 2), size(nrhs, 3), stride(a.ld, n, 5),
                       stride(b.ld, n, 8), size(count, 9)},
                      [&](Blas& blas) {
                        return n == 0 || nrhs == 0 || count == 0
                                   ? nullptr
                                   : blas.getrs_batched(letter(trans), n, nrhs, a, integers(ipiv),
                                                        b, count);
                      });
}

template <class T>
constexpr int words_in = sizeof(T) / sizeof(EntryJob::Word);

template <class T>
void laset(const Queued& call, magma_uplo_t uplo, Int m, Int n, T off_diagonal, T diagonal,
           Operand a) {
  EntryJob job{Kind::set, m, n, letter(uplo), words_in<T>, {}, a};
  std::memcpy(job.values[0], &off_diagonal, sizeof(T));
  std::memcpy(job.values[1], &diagonal, sizeof(T));
  call.treat_entries({size(m, 2), size(n, 3), stride(a.ld, m, 7)}, job);
}

template <class T>
void set_pointer(const Queued& call, T** pointers, T* first, Index offset, Int count) {
  call.treat_entries(
      {size(count, 7)},
      {Kind::point, count, 1, 'G', 0, {first, offset * Index{sizeof(T)}}, {pointers, 0}});
}

}  // namespace
}  // namespace basalt::magma

using namespace basalt::magma;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define DEFINE_SET_POINTER(x, T)                                                               \
  void magma_##x##set_pointer(T** pointers, T* first, Int ld, Int row, Int column, Int offset, \
                              Int count, magma_queue_t queue) {                                \
    set_pointer({__func__, *#x, queue}, pointers, first + row + Index{column} * ld, offset,    \
                count);                                                                        \
  }

#define DEFINE_RANK_UPDATE(x, name, T, Factor, other)                                            \
  void magma_##x##name(magma_uplo_t uplo, magma_trans_t trans, Int n, Int k, Factor alpha,       \
                       const T* a, Int lda, Factor beta, T* c, Int ldc, magma_queue_t queue) {   \
    syrk({__func__, *#x, queue}, other, uplo, trans, n, k, Pair<T>{T{alpha}, T{beta}}, {a, lda}, \
         {c, ldc});                                                                              \
  }

#define DEFINE_QUEUED_CALLS(x, T)                                                                  \
  void magma_##x##gemm(magma_trans_t transa, magma_trans_t transb, Int m, Int n, Int k, T alpha,   \
                       const T* a, Int lda, const T* b, Int ldb, T beta, T* c, Int ldc,            \
                       magma_queue_t queue) {                                                      \
    gemm({__func__, *#x, queue}, transa, transb, m, n, k, Pair<T>{alpha, beta}, {a, lda},          \
         {b, ldb}, {c, ldc});                                                                      \
  }                                                                                                \
  void magma_##x##gemv(magma_trans_t trans, Int m, Int n, T alpha, const T* a, Int lda,            \
                       const T* v, Int incv, T beta, T* y, Int incy, magma_queue_t queue) {        \
    gemv({__func__, *#x, queue}, trans, m, n, Pair<T>{alpha, beta}, {a, lda}, {v, incv},           \
         {y, incy}, nullptr);                                                                      \
  }                                                                                                \
  void magmablas_##x##gemv_batched(magma_trans_t trans, Int m, Int n, T alpha, T* const* a,        \
                                   Int lda, T* const* v, Int incv, T beta, T** y, Int incy,        \
                                   Int count, magma_queue_t queue) {                               \
    gemv({__func__, *#x, queue}, trans, m, n, Pair<T>{alpha, beta}, {a, lda}, {v, incv},           \
         {y, incy}, &count);                                                                       \
  }                                                                                                \
  void magma_##x##trsm(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,                  \
                       magma_diag_t diag, Int m, Int n, T alpha, const T* a, Int lda, T* b,        \
                       Int ldb, magma_queue_t queue) {                                             \
    trsm({__func__, *#x, queue}, side, uplo, trans, diag, m, n, Factors(Pair<T>{alpha}).alpha,     \
         {a, lda}, {b, ldb});                                                                      \
  }                                                                                                \
  DEFINE_RANK_UPDATE(x, syrk, T, T, std::is_floating_point_v<T> ? 0 : int{MagmaConjTrans})         \
  void magmablas_##x##lacpy(magma_uplo_t uplo, Int m, Int n, const T* a, Int lda, T* b, Int ldb,   \
                            magma_queue_t queue) {                                                 \
    Queued(__func__, *#x, queue)                                                                   \
        .treat_entries({size(m, 2), size(n, 3), stride(lda, m, 5), stride(ldb, m, 7)},             \
                       {Kind::copy, m, n, letter(uplo), words_in<T>, {a, lda}, {b, ldb}});         \
  }                                                                                                \
  void magmablas_##x##laset(magma_uplo_t uplo, Int m, Int n, T off_diagonal, T diagonal, T* a,     \
                            Int lda, magma_queue_t queue) {                                        \
    laset({__func__, *#x, queue}, uplo, m, n, off_diagonal, diagonal, {a, lda});                   \
  }                                                                                                \
  void magmablas_##x##transpose(Int m, Int n, const T* a, Int lda, T* b, Int ldb,                  \
                                magma_queue_t queue) {                                             \
    Queued(__func__, *#x, queue)                                                                   \
        .treat_entries({size(m, 1), size(n, 2), stride(lda, m, 4), stride(ldb, n, 6)},             \
                       {Kind::transpose, n, m, 'G', words_in<T>, {a, lda}, {b, ldb}});             \
  }                                                                                                \
  void magmablas_##x##transpose_inplace(Int n, T* a, Int lda, magma_queue_t queue) {               \
    Queued(__func__, *#x, queue)                                                                   \
        .treat_entries({size(n, 1), stride(lda, n, 3)},                                            \
                       {Kind::transpose_in_place, n, n, 'L', words_in<T>, {a, lda}, {a, lda}});    \
  }                                                                                                \
  DEFINE_SET_POINTER(x, T)                                                                         \
  Int magma_##x##getrf_batched(Int m, Int n, T** a, Int lda, Int** ipiv, Int* info, Int count,     \
                               magma_queue_t queue) {                                              \
    return getrf_batched({__func__, *#x, queue}, m, n, {a, lda}, ipiv, info, count);               \
  }                                                                                                \
  Int magma_##x##getrs_batched(magma_trans_t trans, Int n, Int nrhs, T** a, Int lda, Int** ipiv,   \
                               T** b, Int ldb, Int count, magma_queue_t queue) {                   \
    return getrs_batched({__func__, *#x, queue}, trans, n, nrhs, {a, lda}, ipiv, {b, ldb}, count); \
  }
// NOLINTEND(bugprone-macro-parentheses)

BASALT_DEFINE_EACH_PRECISION(DEFINE_QUEUED_CALLS)
DEFINE_RANK_UPDATE(c, herk, magmaFloatComplex, float, MagmaTrans)
DEFINE_RANK_UPDATE(z, herk, magmaDoubleComplex, double, MagmaTrans)
DEFINE_SET_POINTER(i, Int)
