/* Arithmetic on MAGMA's complex types, for C++ and CUDA. */
#ifndef BASALT_MAGMA_OPERATORS_H
#define BASALT_MAGMA_OPERATORS_H

#include "magma_types.h"

#ifdef __cplusplus
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators. */
#define BASALT_MAGMA_OPERATOR(X, T, Real, sign, NAME)                                        \
  BASALT_MAGMA_INLINE T operator sign(T a, T b) { return MAGMA_##X##_##NAME(a, b); }         \
  BASALT_MAGMA_INLINE T operator sign(Real a, T b) { return MAGMA_##X##_MAKE(a, 0) sign b; } \
  BASALT_MAGMA_INLINE T operator sign(T a, Real b) { return a sign MAGMA_##X##_MAKE(b, 0); } \
  BASALT_MAGMA_INLINE T& operator sign##=(T& a, T b) { return a = a sign b; }                \
  BASALT_MAGMA_INLINE T& operator sign##=(T& a, Real b) { return a = a sign b; }

#define BASALT_MAGMA_OPERATORS(X, T, Real)                                           \
  BASALT_MAGMA_OPERATOR(X, T, Real, +, ADD)                                          \
  BASALT_MAGMA_OPERATOR(X, T, Real, -, SUB)                                          \
  BASALT_MAGMA_OPERATOR(X, T, Real, *, MUL)                                          \
  BASALT_MAGMA_OPERATOR(X, T, Real, /, DIV)                                          \
  BASALT_MAGMA_INLINE T operator-(T a) { return MAGMA_##X##_NEGATE(a); }             \
  BASALT_MAGMA_INLINE bool operator==(T a, T b) { return a.x == b.x && a.y == b.y; } \
  BASALT_MAGMA_INLINE bool operator==(T a, Real b) { return a.x == b && a.y == 0; }  \
  BASALT_MAGMA_INLINE bool operator==(Real a, T b) { return a == b.x && b.y == 0; }  \
  BASALT_MAGMA_INLINE bool operator!=(T a, T b) { return !(a == b); }                \
  BASALT_MAGMA_INLINE bool operator!=(T a, Real b) { return !(a == b); }             \
  BASALT_MAGMA_INLINE bool operator!=(Real a, T b) { return !(a == b); }             \
  BASALT_MAGMA_INLINE Real real(T a) { return a.x; }                                 \
  BASALT_MAGMA_INLINE Real imag(T a) { return a.y; }                                 \
  BASALT_MAGMA_INLINE T conj(T a) { return MAGMA_##X##_CONJ(a); }                    \
  BASALT_MAGMA_INLINE Real fabs(T a) { return MAGMA_##X##_ABS(a); }                  \
  BASALT_MAGMA_INLINE Real abs1(T a) { return MAGMA_##X##_ABS1(a); }                 \
  BASALT_MAGMA_INLINE Real real(Real a) { return a; }                                \
  BASALT_MAGMA_INLINE Real imag(Real /*a*/) { return 0; }                            \
  BASALT_MAGMA_INLINE Real conj(Real a) { return a; }                                \
  BASALT_MAGMA_INLINE Real abs1(Real a) { return a < 0 ? -a : a; }

BASALT_MAGMA_OPERATORS(C, magmaFloatComplex, float)
BASALT_MAGMA_OPERATORS(Z, magmaDoubleComplex, double)
/* NOLINTEND(bugprone-macro-parentheses) */
#endif

#endif
