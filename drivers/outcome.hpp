// What the drivers share: operation counts, and turning findings into results.
#pragma once

#include "drivers/routines.hpp"

namespace basalt::core {

// LAPACK's leading terms.
namespace flops {
double lu(const Matrix& a);
double cubed(const Matrix& a, double factor);
double triangular_solve(const Matrix& b);
}  // namespace flops

enum class BadPivot { singular, indefinite, zero_diagonal };

// Throws LAPACK's info, or else BASALT_ERROR_NOT_FINITE, if the findings call for it.
void conclude(const Findings& findings, BadPivot meaning = BadPivot::singular);

// Throws the position of the first zero on A's diagonal, before anything is written.
void require_nonzero_diagonal(Call& call, const Problem& problem);

}  // namespace basalt::core
