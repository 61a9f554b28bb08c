// One call of one of LAPACK's Fortran symbols, and the macros that define them.
#pragma once

#include <algorithm>
#include <cfloat>
#include <complex>
#include <cstdio>
#include <cstring>

#include "fallback.hpp"
#include "pivots.hpp"

// Fortran passes the length of a text after all other arguments.
using Xerbla = void(const char* routine, const void* position, std::size_t length);

// Weak, since the process need not hold another LAPACK.
extern "C" {
[[gnu::weak]] Xerbla xerbla_, xerbla_64_, scipy_xerbla_, scipy_xerbla_64_;
}

namespace basalt::lapack {

using adapter::Pivots;

inline bool is_letter(char given, char capital) {
  return given == capital || given == capital - 'A' + 'a';
}

// One call of one symbol. Each routine gives LAPACK's info, or handed_over.
class Call {
 public:
  Call(const char* routine, Caller caller, Width width, Xerbla* xerbla)
      : routine_(routine), caller_(caller), is_wide_(width == Width::wide), xerbla_(xerbla) {}

  Index operator[](const void* integer) const {
    return is_wide_ ? *static_cast<const Index*>(integer)
                    : *static_cast<const std::int32_t*>(integer);
  }

  [[nodiscard]] Pivots pivots(void* ipiv, Index m, Index n, Index lda) const {
    return {ipiv, is_wide_, m, n, lda};
  }

  // A and B, as the routine writes them. `factors` is an A that it only reads.
  [[nodiscard]] Index run(Attempt attempt, const Output& a, const Output& b = {},
                          const Output& factors = {}) const {
    for (const Output* matrix : {&a, &b, &factors}) {
      if (is_beyond_basalt(*matrix) && has_own_lapack()) return handed_over;
    }
    return run_with_fallback(caller_, std::max(a.columns, factors.columns),
                             Outputs(routine_[0], a, b), attempt);
  }

  [[nodiscard]] Index factor(const Pivots& pivots, Attempt attempt, const Output& a,
                             const Output& b = {}) const {
    if (pivots.is_out_of_memory()) return lack_memory();
    const Index info = run(attempt, a, b);
    if (info == handed_over || is_bad_argument(info)) return info;
    // After a failure too: callers index with them.
    for (Index i = 0; info < 0 && i < std::min(a.rows, a.columns); ++i) pivots.data()[i] = i + 1;
    pivots.write();
    return info;
  }

  // The info of a routine that takes a workspace and has sound other arguments, or 1 to go on.
  [[nodiscard]] Index settle_workspace(void* work, Index lwork, Index least, Index position) const {
    store_workspace_size(work, least);
    if (lwork == -1) return 0;
    return lwork < std::max<Index>(least, 1) ? -position : 1;
  }

  // In the routines of QR, only real matrices have 'T', and only complex ones 'C'.
  [[nodiscard]] bool takes_for_q(char trans) const {
    return is_letter(trans, 'N') || is_letter(trans, reals_per_entry() == 1 ? 'T' : 'C');
  }

  // LAPACK's gels scales a matrix near the ends of the range, and takes a zero one as regular.
  [[nodiscard]] bool needs_own_gels(const Output& a, const Output& b) const {
    if (!has_own_lapack()) return false;
    if (is_beyond_basalt(a) || is_beyond_basalt(b)) return true;
    const double largest = Outputs(routine_[0], a, {}).largest();
    return largest == 0 || is_extreme(largest) || is_extreme(Outputs(routine_[0], b, {}).largest());
  }

  static bool is_bad_argument(Index info) { return info < 0 && info > BASALT_ERROR_OUT_OF_MEMORY; }
  [[nodiscard]] bool has_own_lapack() const { return caller_.own_lapack().routine != nullptr; }

  void store(void* integer, Index value) const {
    if (is_wide_) {
      *static_cast<Index*>(integer) = value;
    } else {
      *static_cast<std::int32_t*>(integer) = static_cast<std::int32_t>(value);
    }
  }

  [[nodiscard]] Index lack_memory() const {
    const Index result = hand_over(caller_, "out of host memory", BASALT_ERROR_OUT_OF_MEMORY);
    if (result != handed_over)
      std::fprintf(stderr, "basalt_lapack: %s: out of host memory; nothing was computed\n",
                   routine_);
    return result;
  }

  // A workspace is never used, so the least that LAPACK allows is also the best.
  void store_workspace_size(void* work, Index n) const {
    const Index size = std::max<Index>(n, 1);
    const std::complex<float> as_single(static_cast<float>(size));
    const std::complex<double> as_double(static_cast<double>(size));
    if (is_single()) {
      std::memcpy(work, &as_single, sizeof(float) * reals_per_entry());
    } else {
      std::memcpy(work, &as_double, sizeof(double) * reals_per_entry());
    }
  }

  // xerbla comes last, with nothing left to clean up: interpreters throw or jump out of theirs.
  void finish(Index result, void* info) const {
    const Index position = -result;
    const auto narrow_position = static_cast<std::int32_t>(position);
    store(info, result);
    if (!is_bad_argument(result)) return;
    if (xerbla_ == nullptr) {
      std::fprintf(stderr, "basalt_lapack: argument %d of %s has an illegal value\n",
                   narrow_position, routine_);
      return;
    }
    char name[7] = "      ";
    std::transform(routine_, routine_ + std::strlen(routine_), name,
                   [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
    xerbla_(name, is_wide_ ? static_cast<const void*>(&position) : &narrow_position, 6);
  }

 private:
  [[nodiscard]] bool is_extreme(double size) const {
    const double least = is_single() ? FLT_MIN : DBL_MIN;
    return size > 0 && (size < least * 0x1p20 || size > 0x1p-14 / least);
  }
  [[nodiscard]] bool is_single() const { return routine_[0] == 's' || routine_[0] == 'c'; }
  [[nodiscard]] Index reals_per_entry() const {
    return routine_[0] == 'c' || routine_[0] == 'z' ? 2 : 1;
  }

  // LAPACK takes misaligned arrays, as in a packed record, and any size that its integers hold.
  [[nodiscard]] bool is_beyond_basalt(const Output& matrix) const {
    constexpr Index largest_size = INT32_MAX - 4096;
    return reinterpret_cast<std::uintptr_t>(matrix.data) % (is_single() ? 4 : 8) != 0 ||
           std::max(matrix.columns, matrix.ld) > largest_size;
  }

  const char* routine_;
  Caller caller_;
  bool is_wide_;
  Xerbla* xerbla_;
};

// Gives one of Basalt's routines all its arguments but the options and the report.
template <class Routine, class... Arguments>
auto bound(Routine* routine, Arguments... arguments) {
  return [=](const basalt_options* options, basalt_report* report) {
    return routine(arguments..., options, report);
  };
}

// With integers of unknown width, even reading an argument could go wrong.
inline Index stand_aside(const Caller& caller) {
  return hand_over(caller, "the program's LAPACK has no ilaver to show the width of its integers",
                   BASALT_ERROR_INTERNAL);
}

// The last arguments are the lengths of letters, which a routine without them never looks at.
template <class... Arguments>
void call_own_lapack(const Caller& caller, Arguments... arguments) {
  using Routine = void(Arguments..., std::size_t, std::size_t, std::size_t);
  reinterpret_cast<Routine*>(caller.own_lapack().routine)(arguments..., 1, 1, 1);
}

using Int = const void*;

}  // namespace basalt::lapack

#define BASALT_LIST(...) __VA_ARGS__

// The hidden lengths of uplo and trans are not read, so C callers may leave them out.
#define BASALT_SYMBOL(prefix, name, suffix, callers_width, parameters, arguments, ...)      \
  extern "C" BASALT_API void prefix##name##suffix(BASALT_LIST parameters, void* info) {     \
    const Caller caller{#prefix #name #suffix, __builtin_return_address(0)};                \
    const Width width = callers_width;                                                      \
    const Call call(#name, caller, width, prefix##xerbla##suffix);                          \
    const Index result = width == Width::unknown ? stand_aside(caller) : __VA_ARGS__;       \
    if (result == handed_over) return call_own_lapack(caller, BASALT_LIST arguments, info); \
    call.finish(result, info);                                                              \
  }

// PyPI's NumPy and SciPy put scipy_ before each name.
#define BASALT_SYMBOLS(name, parameters, arguments, adapter, ...)            \
  BASALT_SYMBOL(, name, _, caller.own_lapack().width, parameters, arguments, \
                adapter(call, basalt_##name##_ex, __VA_ARGS__))              \
  BASALT_SYMBOL(, name, _64_, Width::wide, parameters, arguments,            \
                adapter(call, basalt_##name##_ex, __VA_ARGS__))              \
  BASALT_SYMBOL(scipy_, name, _, Width::narrow, parameters, arguments,       \
                adapter(call, basalt_##name##_ex, __VA_ARGS__))              \
  BASALT_SYMBOL(scipy_, name, _64_, Width::wide, parameters, arguments,      \
                adapter(call, basalt_##name##_ex, __VA_ARGS__))
