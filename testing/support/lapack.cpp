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

#define BASALT_DECLARE_LAPACK(x)                                                      \
  void x##gemm_(In, In, In, In, In, In, In, In, In, In, In, Out, In, Length, Length); \
  void x##getrf_(In, In, Out, In, Out, Out);                                          \
  void x##getrs_(In, In, In, In, In, In, Out, In, Out, Length);                       \
  void x##getri_(In, Out, In, In, Out, In, Out);                                      \
  void x##potrf_(In, In, Out, In, Out, Length);                                       \
  void x##potrs_(In, In, In, In, In, Out, In, Out, Length);                           \
  void x##potri_(In, In, Out, In, Out, Length);                                       \
  void x##trtrs_(In, In, In, In, In, In, In, Out, In, Out, Length, Length, Length);
extern "C" {
BASALT_DECLARE_LAPACK(s)
BASALT_DECLARE_LAPACK(d)
BASALT_DECLARE_LAPACK(c)
BASALT_DECLARE_LAPACK(z)
}

#define BASALT_FORTRAN(name)                                               \
  std::get<2 * int{is_complex<T>} + int{std::is_same_v<Real<T>, double>}>( \
      std::make_tuple(s##name##_, d##name##_, c##name##_, z##name##_))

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

#define BASALT_INSTANTIATE(T)                                                                     \
  template void gemm(char, char, Index, Index, Index, T, const T*, Index, const T*, Index, T, T*, \
                     Index);                                                                      \
  template Index getrf(Index, Index, T*, Index, Index*);                                          \
  template Index getrs(char, Index, Index, const T*, Index, const Index*, T*, Index);             \
  template Index getri(Index, T*, Index, const Index*);                                           \
  template Index potrf(char, Index, T*, Index);                                                   \
  template Index potrs(char, Index, Index, const T*, Index, T*, Index);                           \
  template Index potri(char, Index, T*, Index);                                                   \
  template Index trtrs(char, char, char, Index, Index, const T*, Index, T*, Index);
BASALT_FOR_EACH_PRECISION(BASALT_INSTANTIATE)

}  // namespace basalt::support::lapack
