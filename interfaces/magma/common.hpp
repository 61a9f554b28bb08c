// Shared by the sources of libbasalt_magma, most of which are compiled once for each magma_int_t.
#pragma once

#include <atomic>
#include <cstdio>

#include "interfaces/magma/device.hpp"
#include "magma_v2.h"

namespace basalt::magma {

using Int = magma_int_t;

// '?' for a value outside the range.
inline char letter_in(int constant, int first, int last) {
  return constant >= first && constant <= last ? *basalt_magma_word(constant) : '?';
}
inline char letter(magma_trans_t trans) { return letter_in(trans, MagmaNoTrans, MagmaConjTrans); }
inline char letter(magma_uplo_t uplo) { return letter_in(uplo, MagmaUpper, MagmaLower); }
inline char letter(magma_side_t side) { return letter_in(side, MagmaLeft, MagmaRight); }
inline char letter(magma_diag_t diag) { return letter_in(diag, MagmaNonUnit, MagmaUnit); }

inline std::atomic<int> initializations = 0;

inline bool has_gpu() { return device::gpu_count() > 0; }

// MAGMA prints its errors, and many of its calls have no other way to give one.
inline bool succeeded(const char* routine, device::Failure failure) {
  if (failure != nullptr) std::fprintf(stderr, "%s: %s\n", routine, failure);
  return failure == nullptr;
}

}  // namespace basalt::magma

#define BASALT_DEFINE_EACH_PRECISION(DEFINE) \
  DEFINE(s, float) DEFINE(d, double) DEFINE(c, magmaFloatComplex) DEFINE(z, magmaDoubleComplex)
