// ScaLAPACK's routines, each as one of basalt_mpi.h's. They give an info, or handed_over.
#include <algorithm>
#include <new>

#include "interfaces/scalapack/call.hpp"

namespace basalt::scalapack {
namespace {

// A matrix as Basalt's routines take it.
template <class T>
struct Operand {
  explicit Operand(const Submatrix& a) : data(static_cast<T*>(a.data)), descriptor(a.described()) {}
  T* data;
  basalt_descriptor descriptor;
};

template <class T>
Index getrf(Call& call, auto routine, const int* m, const int* n, Submatrix a, int* ipiv) {
  call.check_size(1, *m);
  call.check_size(2, *n);
  call.check_matrix(3, a, *m, *n);
  if (!call.may_go_on()) return call.fault();
  const Operand<T> x(a);
  std::vector<Index> pivots(std::min(*m, *n));
  const Index info = call.run(*n, {{a, *m, *n}}, [&](auto... rest) {
    return routine(call.grid(), *m, *n, x.data, &x.descriptor, pivots.data(), rest...);
  });
  call.deal_pivots(a, pivots, ipiv);
  return info;
}

template <class T>
Index getrs(Call& call, auto routine, const char* trans, const int* n, const int* nrhs, Submatrix a,
            const int* ipiv, Submatrix b) {
  call.check_letter(1, *trans, "NTC");
  call.check_size(2, *n);
  call.check_size(3, *nrhs);
  call.check_matrix(4, a, *n, *n);
  call.check_matrix(9, b, *n, *nrhs);
  if (!call.may_go_on() || *nrhs == 0) return call.fault();
  const Operand<T> lu(a);
  const Operand<T> x(b);
  const std::vector<Index> pivots = call.gather_pivots(a, ipiv, *n);
  return call.run(*n, {{b, *n, *nrhs}}, [&](auto... rest) {
    return routine(call.grid(), *trans, *n, *nrhs, lu.data, &lu.descriptor, pivots.data(), x.data,
                   &x.descriptor, rest...);
  });
}

template <class T>
Index gesv(Call& call, auto routine, const int* n, const int* nrhs, Submatrix a, int* ipiv,
           Submatrix b) {
  call.check_size(1, *n);
  call.check_size(2, *nrhs);
  call.check_matrix(3, a, *n, *n);
  call.check_matrix(8, b, *n, *nrhs);
  if (!call.may_go_on()) return call.fault();
  const Operand<T> lu(a);
  const Operand<T> x(b);
  std::vector<Index> pivots(*n);
  const Index info = call.run(*n, {{a, *n, *n}, {b, *n, *nrhs}}, [&](auto... rest) {
    return routine(call.grid(), *n, *nrhs, lu.data, &lu.descriptor, pivots.data(), x.data,
                   &x.descriptor, rest...);
  });
  call.deal_pivots(a, pivots, ipiv);
  return info;
}

// The workspaces are not used. A query gets ScaLAPACK's own sizes, in case it must take the call.
template <class T>
Index getri(Call& call, auto routine, const int* n, Submatrix a, const int* ipiv, void* work,
            const int* lwork, int* iwork, const int* liwork, bool is_single, bool is_complex) {
  const bool is_query = *lwork == -1 || *liwork == -1;
  if (is_query && call.own_routine() != nullptr) return handed_over;
  call.check_size(1, *n);
  call.check_matrix(2, a, *n, *n);
  if (!is_query) call.check_size(8, *lwork);
  if (!is_query) call.check_size(10, *liwork);
  if (!call.may_go_on()) return call.fault();
  if (is_query) {
    for (int part = 0; part < (is_complex ? 2 : 1); ++part) {
      if (is_single) static_cast<float*>(work)[part] = part == 0 ? 1 : 0;
      if (!is_single) static_cast<double*>(work)[part] = part == 0 ? 1 : 0;
    }
    *iwork = 1;
    return 0;
  }
  const Operand<T> x(a);
  const std::vector<Index> pivots = call.gather_pivots(a, ipiv, *n);
  return call.run(*n, {{a, *n, *n}}, [&](auto... rest) {
    return routine(call.grid(), *n, x.data, &x.descriptor, pivots.data(), rest...);
  });
}

// potrf and potri.
template <class T>
Index on_triangle(Call& call, auto routine, const char* uplo, const int* n, Submatrix a) {
  call.check_letter(1, *uplo, "LU");
  call.check_size(2, *n);
  call.check_matrix(3, a, *n, *n);
  if (!call.may_go_on()) return call.fault();
  const Operand<T> x(a);
  return call.run(*n, {{a, *n, *n, *uplo}}, [&](auto... rest) {
    return routine(call.grid(), *uplo, *n, x.data, &x.descriptor, rest...);
  });
}

// potrs and posv.
template <class T>
Index with_triangle(Call& call, auto routine, const char* uplo, const int* n, const int* nrhs,
                    Submatrix a, Submatrix b, bool writes_a) {
  call.check_letter(1, *uplo, "LU");
  call.check_size(2, *n);
  call.check_size(3, *nrhs);
  call.check_matrix(4, a, *n, *n);
  call.check_matrix(8, b, *n, *nrhs);
  if (!call.may_go_on()) return call.fault();
  const Operand<T> l(a);
  const Operand<T> x(b);
  return call.run(*n, {{a, *n, writes_a ? *n : 0, *uplo}, {b, *n, *nrhs}}, [&](auto... rest) {
    return routine(call.grid(), *uplo, *n, *nrhs, l.data, &l.descriptor, x.data, &x.descriptor,
                   rest...);
  });
}

// The last argument is the length of a letter, which a routine without one never looks at.
template <class Adapt, class... Arguments>
void enter(Call call, int* info, Adapt adapt, Arguments... arguments) {
  Index result = BASALT_ERROR_OUT_OF_MEMORY;
  try {
    result = adapt(call);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the info says so
  }
  if (result != handed_over) return call.finish(result, info);
  reinterpret_cast<void (*)(Arguments..., int*, std::size_t)>(call.own_routine())(arguments...,
                                                                                  info, 1);
}

using Int = const int*;
using Letter = const char*;

}  // namespace

#define BASALT_LIST(...) __VA_ARGS__
#define BASALT_MATRIX(x) void *x, Int i##x, Int j##x, const Descriptor *desc##x
#define BASALT_PASSED(x) x, i##x, j##x, desc##x
#define BASALT_PART(x) (Submatrix{BASALT_PASSED(x)})

#define BASALT_SYMBOL(T, name, parameters, arguments, adapter, ...)                         \
  extern "C" BASALT_API void p##name##_(BASALT_LIST parameters, int* info) {                \
    enter(                                                                                  \
        {"p" #name "_", __builtin_return_address(0), *desca}, info,                         \
        [&](Call& call) { return adapter<T>(call, basalt_grid_##name##_ex, __VA_ARGS__); }, \
        BASALT_LIST arguments);                                                             \
  }

#define BASALT_SYMBOLS(x, T, is_single, is_complex)                                                \
  BASALT_SYMBOL(T, x##getrf, (Int m, Int n, BASALT_MATRIX(a), int* ipiv),                          \
                (m, n, BASALT_PASSED(a), ipiv), getrf, m, n, BASALT_PART(a), ipiv)                 \
  BASALT_SYMBOL(T, x##getrs,                                                                       \
                (Letter trans, Int n, Int nrhs, BASALT_MATRIX(a), Int ipiv, BASALT_MATRIX(b)),     \
                (trans, n, nrhs, BASALT_PASSED(a), ipiv, BASALT_PASSED(b)), getrs, trans, n, nrhs, \
                BASALT_PART(a), ipiv, BASALT_PART(b))                                              \
  BASALT_SYMBOL(T, x##gesv, (Int n, Int nrhs, BASALT_MATRIX(a), int* ipiv, BASALT_MATRIX(b)),      \
                (n, nrhs, BASALT_PASSED(a), ipiv, BASALT_PASSED(b)), gesv, n, nrhs,                \
                BASALT_PART(a), ipiv, BASALT_PART(b))                                              \
  BASALT_SYMBOL(                                                                                   \
      T, x##getri,                                                                                 \
      (Int n, BASALT_MATRIX(a), Int ipiv, void* work, Int lwork, int* iwork, Int liwork),          \
      (n, BASALT_PASSED(a), ipiv, work, lwork, iwork, liwork), getri, n, BASALT_PART(a), ipiv,     \
      work, lwork, iwork, liwork, is_single, is_complex)                                           \
  BASALT_SYMBOL(T, x##potrf, (Letter uplo, Int n, BASALT_MATRIX(a)), (uplo, n, BASALT_PASSED(a)),  \
                on_triangle, uplo, n, BASALT_PART(a))                                              \
  BASALT_SYMBOL(T, x##potri, (Letter uplo, Int n, BASALT_MATRIX(a)), (uplo, n, BASALT_PASSED(a)),  \
                on_triangle, uplo, n, BASALT_PART(a))                                              \
  BASALT_SYMBOL(T, x##potrs, (Letter uplo, Int n, Int nrhs, BASALT_MATRIX(a), BASALT_MATRIX(b)),   \
                (uplo, n, nrhs, BASALT_PASSED(a), BASALT_PASSED(b)), with_triangle, uplo, n, nrhs, \
                BASALT_PART(a), BASALT_PART(b), false)                                             \
  BASALT_SYMBOL(T, x##posv, (Letter uplo, Int n, Int nrhs, BASALT_MATRIX(a), BASALT_MATRIX(b)),    \
                (uplo, n, nrhs, BASALT_PASSED(a), BASALT_PASSED(b)), with_triangle, uplo, n, nrhs, \
                BASALT_PART(a), BASALT_PART(b), true)

BASALT_SYMBOLS(s, float, true, false)
BASALT_SYMBOLS(d, double, false, false)
BASALT_SYMBOLS(c, basalt_complex_float, true, true)
BASALT_SYMBOLS(z, basalt_complex_double, false, true)

}  // namespace basalt::scalapack
