/* Part of magma_v2.h: conversions between MAGMA's constants, LAPACK's letters and cuBLAS's enums.
 */
#ifndef BASALT_MAGMA_CONSTANTS_H
#define BASALT_MAGMA_CONSTANTS_H

#include <ctype.h>

#include "magma_types.h"

/* NOLINTBEGIN(modernize-*): this header is C. */
#define MagmaNoTransStr "NoTrans"
#define MagmaTransStr "Trans"
#define MagmaConjTransStr "ConjTrans"
#define Magma_ConjTransStr "ConjTrans"
#define MagmaUpperStr "Upper"
#define MagmaLowerStr "Lower"
#define MagmaFullStr "Full"
#define MagmaNonUnitStr "NonUnit"
#define MagmaUnitStr "Unit"
#define MagmaLeftStr "Left"
#define MagmaRightStr "Right"

static inline const char* basalt_magma_word(int constant) {
  switch (constant) {
    case MagmaFalse:
      return "No";
    case MagmaTrue:
      return "Yes";
    case MagmaRowMajor:
      return "Row";
    case MagmaColMajor:
      return "Column";
    case MagmaNoTrans:
      return MagmaNoTransStr;
    case MagmaTrans:
      return MagmaTransStr;
    case MagmaConjTrans:
      return MagmaConjTransStr;
    case MagmaUpper:
      return MagmaUpperStr;
    case MagmaLower:
      return MagmaLowerStr;
    case MagmaFull:
      return "General";
    case MagmaNonUnit:
      return MagmaNonUnitStr;
    case MagmaUnit:
      return MagmaUnitStr;
    case MagmaLeft:
      return MagmaLeftStr;
    case MagmaRight:
      return MagmaRightStr;
    case MagmaOneNorm:
      return "1";
    case MagmaFrobeniusNorm:
      return "Frobenius";
    case MagmaInfNorm:
      return "Infinity";
    case MagmaMaxNorm:
      return "Max";
    default:
      return "?";
  }
}

/* An unknown letter gives `other`. */
static inline int basalt_magma_constant(char letter, int first, int last, int other) {
  const int capital = letter == 'O' || letter == 'o' ? '1' : toupper((unsigned char)letter);
  for (; first <= last; ++first) {
    if (*basalt_magma_word(first) == capital) return first;
  }
  return other;
}

/* magma_uplo_const('L'), lapack_uplo_const(MagmaLower) and so on. A letter that is unknown gives a
 * value that every routine refuses or, as in LAPACK's lacpy, the whole matrix. */
#define BASALT_MAGMA_CONVERSIONS(kind, first, last, other)                      \
  static inline magma_##kind##_t magma_##kind##_const(char letter) {            \
    return (magma_##kind##_t)basalt_magma_constant(letter, first, last, other); \
  }                                                                             \
  static inline const char* lapack_##kind##_const(magma_##kind##_t constant) {  \
    return basalt_magma_word(constant);                                         \
  }                                                                             \
  static inline char lapacke_##kind##_const(magma_##kind##_t constant) {        \
    return *basalt_magma_word(constant);                                        \
  }

BASALT_MAGMA_CONVERSIONS(bool, MagmaFalse, MagmaTrue, MagmaFalse)
BASALT_MAGMA_CONVERSIONS(order, MagmaRowMajor, MagmaColMajor, 2)
BASALT_MAGMA_CONVERSIONS(trans, MagmaNoTrans, MagmaConjTrans, 2)
BASALT_MAGMA_CONVERSIONS(uplo, MagmaUpper, MagmaFull, MagmaFull)
BASALT_MAGMA_CONVERSIONS(diag, MagmaNonUnit, MagmaUnit, 2)
BASALT_MAGMA_CONVERSIONS(side, MagmaLeft, MagmaRight, 2)
BASALT_MAGMA_CONVERSIONS(norm, MagmaOneNorm, MagmaMaxNorm, 2)

#if defined(MAGMA_HAVE_CUDA)
static inline cublasOperation_t cublas_trans_const(magma_trans_t trans) {
  return trans == MagmaNoTrans ? CUBLAS_OP_N : trans == MagmaTrans ? CUBLAS_OP_T : CUBLAS_OP_C;
}
static inline cublasFillMode_t cublas_uplo_const(magma_uplo_t uplo) {
  return uplo == MagmaLower   ? CUBLAS_FILL_MODE_LOWER
         : uplo == MagmaUpper ? CUBLAS_FILL_MODE_UPPER
                              : CUBLAS_FILL_MODE_FULL;
}
static inline cublasDiagType_t cublas_diag_const(magma_diag_t diag) {
  return diag == MagmaUnit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
}
static inline cublasSideMode_t cublas_side_const(magma_side_t side) {
  return side == MagmaLeft ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
}
#endif

/* NOLINTEND(modernize-*) */
#endif
