#include "drivers/refine/outcome.hpp"

#include <array>
#include <charconv>

#include "drivers/refine/vectors.hpp"

namespace basalt::core {
namespace {

std::string describe(BadPivot meaning, const std::string& i) {
  switch (meaning) {
    case BadPivot::indefinite:
      return "the matrix is not positive definite: pivot " + i + " is not positive";
    case BadPivot::singular:
      return "the matrix is singular: pivot " + i + " is exactly zero";
    case BadPivot::zero_diagonal:
      return "the matrix is singular: diagonal entry " + i + " is exactly zero";
    default:
      return "the matrix is rank deficient: diagonal entry " + i + " of R is exactly zero";
  }
}

}  // namespace

std::string as_text(double rcond) {
  std::array<char, 32> text{};
  std::to_chars(text.data(), &text.back(), rcond, std::chars_format::general, 3);
  return text.data();
}

void conclude(const Info& info, BadPivot meaning) {
  if (info.bad_pivot != 0) {
    throw Error(info.bad_pivot, describe(meaning, std::to_string(info.bad_pivot)));
  }
  if (info.not_finite != 0) {
    throw Error(BASALT_ERROR_NOT_FINITE,
                "the result is not finite: the input holds NaN or Inf, or a value overflowed");
  }
}

const char* cause_of(Instability instability) {
  switch (instability) {
    case Instability::growth:
      return "entries grew too much during the elimination";
    case Instability::underflow:
      return "the elimination lost digits to underflow";
    case Instability::uneven_rows:
      return "the rows differ too much in size for partial pivoting";
    default:
      return "";
  }
}

Index result_of(const Info& info, const Verdict& verdict, Index n) {
  if (info.bad_pivot != 0) return info.bad_pivot;
  if (info.not_finite != 0) return BASALT_ERROR_NOT_FINITE;
  if (verdict.instability != Instability::none) return BASALT_ERROR_UNSTABLE;
  return verdict.tiny_rcond ? n + 1 : 0;
}

void conclude(const Info& info, const Verdict& verdict, Index n, BadPivot meaning) {
  conclude(info, meaning);
  if (verdict.instability != Instability::none) {
    throw Error(BASALT_ERROR_UNSTABLE,
                std::string("the result is not backward stable: ") + cause_of(verdict.instability));
  }
  if (!verdict.tiny_rcond) return;
  throw Error(n + 1, "the matrix is singular to working precision (rcond=" +
                         as_text(*verdict.tiny_rcond) + "): the result may have no correct digit");
}

void require_nonzero_diagonal(Call& call, const DenseMatrix& a) {
  const Vector entries = read_diagonal(call, a);
  const auto zero = std::ranges::find_if(entries, [](Number x) { return magnitude(x) == 0; });
  if (zero != entries.end()) conclude({zero - entries.begin() + 1}, BadPivot::zero_diagonal);
}

}  // namespace basalt::core
