#include <complex>
#include <new>

#include "basalt/basalt.h"
#include "interfaces/lapack/conventions.hpp"
#include "interfaces/lapack/pivots.hpp"
#include "interfaces/magma/blas.hpp"

namespace basalt::magma {
namespace {

Failure failure_of(Index result) {
  return result == 0 || result == BASALT_ERROR_NOT_FINITE ? nullptr : basalt_last_error();
}

template <class T, auto* Gemm, auto* Trsm, auto* Getrf, auto* Getrs>
class BlasOnCores final : public Blas {
 public:
  Failure gemm(char transa, char transb, Index m, Index n, Index k, Factors factors, Operand a,
               Operand b, Operand c) override {
    return failure_of(Gemm(transa, transb, m, n, k, passed(factors.alpha), a.as<T>(), a.ld,
                           b.as<T>(), b.ld, passed(factors.beta), c.as<T>(), c.ld));
  }

  Failure gemv(char trans, Index m, Index n, Factors factors, Operand a, Operand x,
               Operand y) override {
    if (m == 0 || n == 0) return nullptr;
    const Index rows = trans == 'N' ? m : n;
    const Index depth = m + n - rows;
    const std::unique_ptr<T[]> packed(new (std::nothrow) T[m + n]);
    if (!packed) return "out of host memory";
    T* result = packed.get() + depth;
    for (Index i = 0; i < depth; ++i) packed[i] = entry(x, i, depth);
    for (Index i = 0; i < rows; ++i) result[i] = entry(y, i, rows);
    const Failure failure =
        gemm(trans, 'N', rows, 1, depth, factors, a, {packed.get(), depth}, {result, rows});
    for (Index i = 0; i < rows; ++i) entry(y, i, rows) = result[i];
    return failure;
  }

  Failure trsm(char side, char uplo, char trans, char diag, Index m, Index n, const void* alpha,
               Operand a, Operand b) override {
    return failure_of(
        Trsm(side, uplo, trans, diag, m, n, passed(alpha), a.as<T>(), a.ld, b.as<T>(), b.ld));
  }

  Failure syrk(bool is_hermitian, char uplo, char trans, Index n, Index k, Factors factors,
               Operand a, Operand c) override {
    const char turned = is_hermitian ? 'C' : 'T';
    const auto lines_from = [&](Index i) {
      return Operand{a.as<T>() + (trans == 'N' ? i : i * a.ld), a.ld};
    };
    for (Index j = 0; j < n; ++j) {
      const Index top = uplo == 'L' ? j : 0;
      T* column = c.as<T>() + j * c.ld;
      if (const Failure failure = gemm(trans == 'N' ? 'N' : turned, trans == 'N' ? turned : 'N',
                                       uplo == 'L' ? n - j : j + 1, 1, k, factors, lines_from(top),
                                       lines_from(j), {column + top, c.ld}))
        return failure;
      if (is_hermitian) column[j] = std::real(column[j]);
    }
    return nullptr;
  }

  Failure gemv_batched(char trans, Index m, Index n, Factors factors, Operand a, Operand x,
                       Operand y, Index count) override {
    Failure failure = nullptr;
    for (Index k = 0; k < count && failure == nullptr; ++k)
      failure = gemv(trans, m, n, factors, a.member(k), x.member(k), y.member(k));
    return failure;
  }

  Failure getrf_batched(Index n, Operand a, Integers ipiv, Integers info, Index count) override {
    for (Index k = 0; k < count; ++k) {
      const adapter::Pivots pivots = pivots_of(ipiv, k, n);
      const Index result =
          adapter::as_info(Getrf(n, n, a.member(k).as<T>(), a.ld, pivots.data()), n);
      if (result < 0) return basalt_last_error();
      pivots.write();
      if (info.is_wide) {
        static_cast<long long*>(info.memory)[k] = result;
      } else {
        static_cast<int*>(info.memory)[k] = static_cast<int>(result);
      }
    }
    return nullptr;
  }

  Failure getrs_batched(char trans, Index n, Index nrhs, Operand a, Integers ipiv, Operand b,
                        Index count) override {
    Failure failure = nullptr;
    for (Index k = 0; k < count && failure == nullptr; ++k) {
      const adapter::Pivots pivots = pivots_of(ipiv, k, n);
      pivots.read();
      failure = failure_of(Getrs(trans, n, nrhs, a.member(k).as<T>(), a.ld, pivots.data(),
                                 b.member(k).as<T>(), b.ld));
    }
    return failure;
  }

 private:
  static auto passed(const void* factor) {
    if constexpr (std::is_floating_point_v<T>) {
      return *static_cast<const T*>(factor);
    } else {
      return static_cast<const T*>(factor);
    }
  }
  // With a negative increment, a vector runs backwards.
  static T& entry(Operand x, Index i, Index length) {
    return x.as<T>()[(x.ld < 0 ? i + 1 - length : i) * x.ld];
  }
  static adapter::Pivots pivots_of(Integers ipiv, Index k, Index n) {
    return {static_cast<void**>(ipiv.memory)[k], ipiv.is_wide, n, n, n};
  }
};

}  // namespace

std::unique_ptr<Blas> blas_on_cores(char precision) {
#define BASALT_MAKE(x, T)                                                                     \
  std::unique_ptr<Blas>(new (std::nothrow) BlasOnCores<T, basalt_##x##gemm, basalt_##x##trsm, \
                                                       basalt_##x##getrf, basalt_##x##getrs>)
  if (precision == 's') return BASALT_MAKE(s, float);
  if (precision == 'd') return BASALT_MAKE(d, double);
  if (precision == 'c') return BASALT_MAKE(c, std::complex<float>);
  return BASALT_MAKE(z, std::complex<double>);
}

}  // namespace basalt::magma
