#include "testing/support/lapack.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// Fortran takes every argument by address, and then the length of each character argument.
using In = const void*;
using Out = void*;
using Length = std::size_t;

using Sysv = void(In, In, In, Out, In, Out, Out, In, Out, In, Out, Length);

#define BASALT_DECLARE_LAPACK(x, q)                                                           \
  void x##gemm_(In, In, In, In, In, In, In, In, In, In, In, Out, In, Length, Length);         \
  void x##getrf_(In, In, Out, In, Out, Out);                                                  \
  void x##getrs_(In, In, In, In, In, In, Out, In, Out, Length);                               \
  void x##getri_(In, Out, In, In, Out, In, Out);                                              \
  void x##potrf_(In, In, Out, In, Out, Length);                                               \
  void x##potrs_(In, In, In, In, In, Out, In, Out, Length);                                   \
  void x##potri_(In, In, Out, In, Out, Length);                                               \
  void x##trtrs_(In, In, In, In, In, In, In, Out, In, Out, Length, Length, Length);           \
  void x##trsm_(In, In, In, In, In, In, In, In, In, Out, In, Length, Length, Length, Length); \
  void x##geqrf_(In, In, Out, In, Out, Out, In, Out);                                         \
  void x##q##mqr_(In, In, In, In, In, Out, In, In, Out, In, Out, In, Out, Length, Length);    \
  void x##q##gqr_(In, In, In, Out, In, In, Out, In, Out);                                     \
  void x##gels_(In, In, In, In, Out, In, Out, In, Out, In, Out, Length);                      \
  Sysv x##sysv_;
extern "C" {
BASALT_DECLARE_LAPACK(s, or)
BASALT_DECLARE_LAPACK(d, or)
BASALT_DECLARE_LAPACK(c, un)
BASALT_DECLARE_LAPACK(z, un)
Sysv chesv_, zhesv_;
}

#define BASALT_FORTRAN_PAIR(real, complex)                                 \
  std::get<2 * int{is_complex<T>} + int{std::is_same_v<Real<T>, double>}>( \
      std::make_tuple(s##real##_, d##real##_, c##complex##_, z##complex##_))
#define BASALT_FORTRAN(name) BASALT_FORTRAN_PAIR(name, name)

namespace basalt::support::lapack {
namespace {

// A size as a 32-bit Fortran argument.
class Narrow {
 public:
  explicit Narrow(Index value) : value_(static_cast<int>(value)) {
    if (!std::in_range<int>(value)) {
      throw std::range_error(std::to_string(value) + " does not fit LAPACK's 32-bit integers");
    }
  }
  [[nodiscard]] const int* get() const { return &value_; }

 private:
  int value_;
};

// Calls routine(work, lwork, info), first to ask for the best workspace.
template <class T, class Routine>
Index with_workspace(Routine routine) {
  T best{};
  int info = 0;
  routine(&best, Narrow(-1).get(), &info);
  // With room for a size that single precision has rounded down.
  std::vector<T> work(static_cast<std::size_t>(std::real(best) * 1.001) + 1);
  routine(work.data(), Narrow(std::ssize(work)).get(), &info);
  return info;
}

template <class T>
char for_q(char trans) {
  return trans == 'C' && !is_complex<T> ? 'T' : trans;
}

}  // namespace

int set_threads(int count) {
  auto* get = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "openblas_get_num_threads"));
  auto* set = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "openblas_set_num_threads"));
  if (get == nullptr || set == nullptr) return 0;
  const int before = get();
  set(count);
  return before;
}

template <class T>
void gemm(char trans_a, char trans_b, Index m, Index n, Index k, T alpha, const T* a, Index lda,
          const T* b, Index ldb, T beta, T* c, Index ldc) {
  const auto call = BASALT_FORTRAN(gemm);
  call(&trans_a, &trans_b, Narrow(m).get(), Narrow(n).get(), Narrow(k).get(), &alpha, a,
       Narrow(lda).get(), b, Narrow(ldb).get(), &beta, c, Narrow(ldc).get(), 1, 1);
}

template <class T>
Index getrf(Index m, Index n, T* a, Index lda, Index* ipiv) {
  const auto call = BASALT_FORTRAN(getrf);
  std::vector<int> pivots(std::min(m, n));
  int info = 0;
  call(Narrow(m).get(), Narrow(n).get(), a, Narrow(lda).get(), pivots.data(), &info);
  std::copy(pivots.begin(), pivots.end(), ipiv);
  return info;
}

template <class T>
Index getrs(char trans, Index n, Index nrhs, const T* a, Index lda, const Index* ipiv, T* b,
            Index ldb) {
  const auto call = BASALT_FORTRAN(getrs);
  const std::vector<int> pivots(ipiv, ipiv + n);
  int info = 0;
  call(&trans, Narrow(n).get(), Narrow(nrhs).get(), a, Narrow(lda).get(), pivots.data(), b,
       Narrow(ldb).get(), &info, 1);
  return info;
}

template <class T>
Index getri(Index n, T* a, Index lda, const Index* ipiv) {
  constexpr Index block_width = 64;  // ilaenv's choice
  const auto call = BASALT_FORTRAN(getri);
  const std::vector<int> pivots(ipiv, ipiv + n);
  const Index length = std::max<Index>(1, n * block_width);
  std::vector<T> work(length);
  int info = 0;
  call(Narrow(n).get(), a, Narrow(lda).get(), pivots.data(), work.data(), Narrow(length).get(),
       &info);
  return info;
}

template <class T>
Index potrf(char uplo, Index n, T* a, Index lda) {
  const auto call = BASALT_FORTRAN(potrf);
  int info = 0;
  call(&uplo, Narrow(n).get(), a, Narrow(lda).get(), &info, 1);
  return info;
}

template <class T>
Index potrs(char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb) {
  const auto call = BASALT_FORTRAN(potrs);
  int info = 0;
  call(&uplo, Narrow(n).get(), Narrow(nrhs).get(), a, Narrow(lda).get(), b, Narrow(ldb).get(),
       &info, 1);
  return info;
}

template <class T>
Index potri(char uplo, Index n, T* a, Index lda) {
  const auto call = BASALT_FORTRAN(potri);
  int info = 0;
  call(&uplo, Narrow(n).get(), a, Narrow(lda).get(), &info, 1);
  return info;
}

template <class T>
Index trtrs(char uplo, char trans, char diag, Index n, Index nrhs, const T* a, Index lda, T* b,
            Index ldb) {
  const auto call = BASALT_FORTRAN(trtrs);
  int info = 0;
  call(&uplo, &trans, &diag, Narrow(n).get(), Narrow(nrhs).get(), a, Narrow(lda).get(), b,
       Narrow(ldb).get(), &info, 1, 1, 1);
  return info;
}

template <class T>
void trsm(char side, char uplo, char trans, char diag, Index m, Index n, T alpha, const T* a,
          Index lda, T* b, Index ldb) {
  const auto call = BASALT_FORTRAN(trsm);
  call(&side, &uplo, &trans, &diag, Narrow(m).get(), Narrow(n).get(), &alpha, a, Narrow(lda).get(),
       b, Narrow(ldb).get(), 1, 1, 1, 1);
}

template <class T>
Index geqrf(Index m, Index n, T* a, Index lda, T* tau) {
  const auto call = BASALT_FORTRAN(geqrf);
  return with_workspace<T>([&](auto... rest) {
    call(Narrow(m).get(), Narrow(n).get(), a, Narrow(lda).get(), tau, rest...);
  });
}

template <class T>
Index ormqr(char side, char trans, Index m, Index n, Index k, T* a, Index lda, const T* tau, T* c,
            Index ldc) {
  const auto call = BASALT_FORTRAN_PAIR(ormqr, unmqr);
  trans = for_q<T>(trans);
  return with_workspace<T>([&](auto... rest) {
    call(&side, &trans, Narrow(m).get(), Narrow(n).get(), Narrow(k).get(), a, Narrow(lda).get(),
         tau, c, Narrow(ldc).get(), rest..., 1, 1);
  });
}

template <class T>
Index orgqr(Index m, Index n, Index k, T* a, Index lda, const T* tau) {
  const auto call = BASALT_FORTRAN_PAIR(orgqr, ungqr);
  return with_workspace<T>([&](auto... rest) {
    call(Narrow(m).get(), Narrow(n).get(), Narrow(k).get(), a, Narrow(lda).get(), tau, rest...);
  });
}

template <class T>
Index gels(char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
  const auto call = BASALT_FORTRAN(gels);
  trans = for_q<T>(trans);
  return with_workspace<T>([&](auto... rest) {
    call(&trans, Narrow(m).get(), Narrow(n).get(), Narrow(nrhs).get(), a, Narrow(lda).get(), b,
         Narrow(ldb).get(), rest..., 1);
  });
}

template <class T>
Index sysv(bool is_hermitian, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
  const auto call = is_hermitian ? BASALT_FORTRAN_PAIR(sysv, hesv) : BASALT_FORTRAN(sysv);
  std::vector<int> pivots(n);
  return with_workspace<T>([&](auto... rest) {
    call(&uplo, Narrow(n).get(), Narrow(nrhs).get(), a, Narrow(lda).get(), pivots.data(), b,
         Narrow(ldb).get(), rest..., 1);
  });
}

#define BASALT_INSTANTIATE(T)                                                                     \
  template void gemm(char, char, Index, Index, Index, T, const T*, Index, const T*, Index, T, T*, \
                     Index);                                                                      \
  template Index getrf(Index, Index, T*, Index, Index*);                                          \
  template Index getrs(char, Index, Index, const T*, Index, const Index*, T*, Index);             \
  template Index getri(Index, T*, Index, const Index*);                                           \
  template Index potrf(char, Index, T*, Index);                                                   \
  template Index potrs(char, Index, Index, const T*, Index, T*, Index);                           \
  template Index potri(char, Index, T*, Index);                                                   \
  template void trsm(char, char, char, char, Index, Index, T, const T*, Index, T*, Index);        \
  template Index geqrf(Index, Index, T*, Index, T*);                                              \
  template Index ormqr(char, char, Index, Index, Index, T*, Index, const T*, T*, Index);          \
  template Index orgqr(Index, Index, Index, T*, Index, const T*);                                 \
  template Index gels(char, Index, Index, Index, T*, Index, T*, Index);                           \
  template Index sysv(bool, char, Index, Index, T*, Index, T*, Index);                            \
  template Index trtrs(char, char, char, Index, Index, const T*, Index, T*, Index);
BASALT_FOR_EACH_PRECISION(BASALT_INSTANTIATE)

}  // namespace basalt::support::lapack
