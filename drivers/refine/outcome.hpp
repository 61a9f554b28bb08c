// Turns what the kernels and the stability test have found into a routine's result.
#pragma once

#include "drivers/control/call.hpp"
#include "drivers/plan/problem.hpp"

namespace basalt::core {

enum class BadPivot { singular, indefinite, zero_diagonal, dependent };

// With three digits.
std::string as_text(double rcond);

// Throws LAPACK's info, or else BASALT_ERROR_NOT_FINITE, if the info call for it.
void conclude(const Info& info, BadPivot meaning = BadPivot::singular);

// What keeps a factorization from being backward stable.
enum class Instability { none, growth, underflow, uneven_rows };

const char* cause_of(Instability instability);

// What drivers/refine/stability.hpp finds.
struct Verdict {
  Instability instability = Instability::none;
  std::optional<double> tiny_rcond;  // of the equilibrated matrix, if it is below eps
  bool wants_scaling = false;        // whether the equilibrated matrix would factor far better
};

// A routine's result for a matrix of order n: a bad pivot, BASALT_ERROR_NOT_FINITE,
// BASALT_ERROR_UNSTABLE or n + 1, whichever comes first in this list, or else 0.
Index result_of(const Info& info, const Verdict& verdict, Index n);

// Throws that result, unless it is 0.
void conclude(const Info& info, const Verdict& verdict, Index n,
              BadPivot meaning = BadPivot::singular);

// Throws the position of the first zero on A's diagonal, before anything is written.
void require_nonzero_diagonal(Call& call, const DenseMatrix& a);

}  // namespace basalt::core
