// basalt.h's routines on described matrices, and on kept factors.
#include <variant>

#include "drivers/routines/factors.hpp"
#include "interfaces/c/boundary.hpp"
#include "runtime/platform/fork.hpp"

using basalt::core::Arguments;
using basalt::core::Call;
using basalt::core::DenseMatrix;
using basalt::core::Factors;
using basalt::core::guarded;
using basalt::core::IndefiniteFactors;
using basalt::core::Op;
using basalt::core::Structure;
using basalt::core::Symmetry;
using basalt::core::Takes;
using basalt::core::Uplo;

struct basalt_factors {  // NOLINT(readability-identifier-naming)
  std::variant<Factors, IndefiniteFactors> kept;
};

namespace {

struct Structured {
  bool is_definite;
  DenseMatrix matrix;
  std::optional<Symmetry> symmetry{};  // of an indefinite one
};

Structured structured(Arguments& check, basalt_structure structure, const basalt_matrix* a,
                      Takes takes, bool may_be_indefinite = false) {
  check.structure(structure, may_be_indefinite);
  const DenseMatrix matrix = check.square("a", a, takes);
  const auto indefinite = [&](Symmetry symmetry, bool is_lower) {
    return Structured{false, as_lower(is_lower ? Uplo::lower : Uplo::upper, matrix, symmetry),
                      symmetry};
  };
  switch (structure) {
    case BASALT_GENERAL:
      return {false, matrix};
    case BASALT_SYMMETRIC_LOWER:
    case BASALT_SYMMETRIC_UPPER:
      return indefinite(Symmetry::symmetric, structure == BASALT_SYMMETRIC_LOWER);
    case BASALT_HERMITIAN_LOWER:
    case BASALT_HERMITIAN_UPPER:
      return indefinite(Symmetry::hermitian, structure == BASALT_HERMITIAN_LOWER);
    default:
      return {true, as_lower(static_cast<Uplo>(structure), matrix)};
  }
}

// Calls use(the factors, of either kind).
template <class Use>
void with_factors(Arguments& check, const basalt_factors* factors, Use use) {
  check.pointer("factors", factors);
  std::visit(use, factors->kept);
}

template <class Kind>
const Kind& of_kind(Arguments& check, const basalt_factors* factors) {
  check.pointer("factors", factors);
  if (const Kind* kept = std::get_if<Kind>(&factors->kept)) return *kept;
  const std::array<std::string, 2> kinds{"of LU or Cholesky",
                                         "of a symmetric or Hermitian structure"};
  check.reject("factors", "the result " + kinds.at(factors->kept.index()),
               "that " + kinds.at(1 - factors->kept.index()));
}

// make(call) checks the arguments, and gives the factors.
template <class Make>
int64_t make_factors(const char* routine, basalt_factors** factors, const basalt_options* options,
                     basalt_report* report, Make make) {
  if (factors != nullptr) *factors = nullptr;
  std::unique_ptr<basalt_factors> made;
  const int64_t result = guarded(routine, options, report, [&](Call& call) {
    made = std::make_unique<basalt_factors>(make(call));
  });
  if (result == 0 && factors != nullptr) *factors = made.release();
  return result;
}

}  // namespace

int64_t basalt_solve(basalt_structure structure, const basalt_matrix* a, const basalt_matrix* b,
                     const basalt_options* options, basalt_report* report) {
  return guarded("solve", options, report, [&](Call& call) {
    Arguments check;
    const auto [is_definite, matrix, symmetry] =
        structured(check, structure, a, Takes::array_or_function, true);
    const DenseMatrix right_sides = check.matching("b", b, matrix.precision, a->rows);
    if (symmetry) return sysv(call, *symmetry, matrix, right_sides);
    if (matrix.function != nullptr) {
      return solve_keeping(call, matrix, is_definite ? Structure::definite : Structure::general,
                           right_sides);
    }
    if (is_definite)
      return posv(call, matrix, basalt::core::Role::scratch, right_sides, right_sides);
    gesv(call, matrix, nullptr, right_sides, right_sides);
  });
}

int64_t basalt_least_squares(char trans, const basalt_matrix* a, const basalt_matrix* b,
                             const basalt_options* options, basalt_report* report) {
  return guarded("least_squares", options, report, [&](Call& call) {
    Arguments check;
    const Op op = check.trans(trans);
    const DenseMatrix matrix = check.described("a", a, Takes::array_or_function);
    const DenseMatrix sides =
        check.matching("b", b, matrix.precision, std::max(a->rows, a->columns));
    if (sides.view.transposed) check.reject("b->layout", "row-major", "column-major");
    gels(call, op, matrix, sides);
  });
}

int64_t basalt_invert(basalt_structure structure, const basalt_matrix* a,
                      const basalt_options* options, basalt_report* report) {
  return guarded("invert", options, report, [&](Call& call) {
    Arguments check;
    const auto [is_definite, matrix, symmetry] = structured(check, structure, a, Takes::array);
    is_definite ? poinv(call, matrix) : geinv(call, matrix, matrix);
  });
}

int64_t basalt_invert_into(basalt_structure structure, const basalt_matrix* a,
                           const basalt_matrix* x, const basalt_options* options,
                           basalt_report* report) {
  return guarded("invert_into", options, report, [&](Call& call) {
    Arguments check;
    const auto [is_definite, matrix, symmetry] =
        structured(check, structure, a, Takes::array_or_function);
    const DenseMatrix inverse = check.matching("x", x, matrix.precision, a->rows, a->rows);
    const auto* function = static_cast<const basalt_function*>(a->data);
    if (x->layout != (matrix.function != nullptr ? function->layout : a->layout))
      check.reject("x->layout", "unlike a's", "the same");
    if (x->data == a->data && x->stride != a->stride && a->rows > 1)
      check.reject("x", "a with another stride", "a itself, or apart from it");
    if (!is_definite) return geinv(call, matrix, inverse);
    poinv_into(call, matrix, as_lower(static_cast<Uplo>(structure), inverse));
  });
}

int64_t basalt_solve_triangular(char uplo, char trans, char diag, const basalt_matrix* a,
                                const basalt_matrix* b, const basalt_options* options,
                                basalt_report* report) {
  return guarded("solve_triangular", options, report, [&](Call& call) {
    Arguments check;
    const Uplo triangle = check.uplo(uplo);
    const Op op = check.trans(trans);
    const auto diagonal = check.diag(diag);
    const DenseMatrix matrix = check.square("a", a);
    trtrs(call, triangle, op, diagonal, matrix, check.matching("b", b, matrix.precision, a->rows));
  });
}

int64_t basalt_factorize(basalt_structure structure, const basalt_matrix* a,
                         basalt_factors** factors, const basalt_options* options,
                         basalt_report* report) {
  return make_factors("factorize", factors, options, report, [&](Call& call) {
    Arguments check;
    const auto [is_definite, matrix, symmetry] =
        structured(check, structure, a, Takes::array_or_function, true);
    check.pointer("factors", factors);
    return symmetry ? basalt_factors{IndefiniteFactors(call, *symmetry, matrix)}
                    : basalt_factors{Factors(
                          call, matrix, is_definite ? Structure::definite : Structure::general)};
  });
}

int64_t basalt_factors_from_lu(const basalt_matrix* lu, const int64_t* ipiv,
                               basalt_factors** factors, const basalt_options* options,
                               basalt_report* report) {
  return make_factors("factors_from_lu", factors, options, report, [&](Call& call) {
    Arguments check;
    const DenseMatrix matrix = check.square("lu", lu);
    if (matrix.view.transposed) check.reject("lu->layout", "row-major", "column-major");
    check.pivots(ipiv, lu->rows, lu->rows);
    check.pointer("factors", factors);
    return basalt_factors{Factors(call, matrix, ipiv)};
  });
}

int64_t basalt_factors_save(const basalt_factors* factors, const char* path,
                            const basalt_options* options, basalt_report* report) {
  return guarded("factors_save", options, report, [&](Call& call) {
    Arguments check;
    with_factors(check, factors, [&](const auto& kept) {
      check.pointer("path", path);
      save_factors(call, kept.as_saved(), path);
    });
  });
}

int64_t basalt_factors_load(const char* path, basalt_factors** factors,
                            const basalt_options* options, basalt_report* report) {
  return make_factors("factors_load", factors, options, report, [&](Call& call) {
    Arguments check;
    check.pointer("path", path);
    check.pointer("factors", factors);
    basalt::core::SavedFactors saved = load_factors(call, path);
    const basalt_structure structure = saved.header.structure;
    return structure == BASALT_GENERAL || structure == BASALT_POSITIVE_DEFINITE_LOWER
               ? basalt_factors{Factors(std::move(saved))}
               : basalt_factors{IndefiniteFactors(std::move(saved))};
  });
}

int64_t basalt_factors_read_header(const char* path, basalt_factors_header* header) {
  return guarded("factors_read_header", nullptr, nullptr, [&](Call& /*call*/) {
    Arguments check;
    check.pointer("path", path);
    check.pointer("header", header);
    const auto [structure, precision, order] = basalt::core::read_factors_header(path);
    *header = {structure, static_cast<basalt_precision>(precision), order};
  });
}

void basalt_factors_destroy(basalt_factors* factors) {
  delete factors;
  if (!basalt::core::is_forked_child()) basalt::core::pool::trim();
}

int64_t basalt_factors_solve(const basalt_factors* factors, char trans, const basalt_matrix* b,
                             const basalt_options* options, basalt_report* report) {
  return guarded("factors_solve", options, report, [&](Call& call) {
    Arguments check;
    with_factors(check, factors, [&](const auto& kept) {
      const Op op = check.trans(trans);
      kept.solve(call, op, check.matching("b", b, kept.precision(), kept.order()));
    });
  });
}

int64_t basalt_factors_solve_triangular(const basalt_factors* factors, char uplo, char trans,
                                        const basalt_matrix* b, const basalt_options* options,
                                        basalt_report* report) {
  return guarded("factors_solve_triangular", options, report, [&](Call& call) {
    Arguments check;
    const auto& kept = of_kind<Factors>(check, factors);
    if (!kept.has_own_triangles()) {
      check.reject("factors", "the LU of a row-major matrix",
                   "of a column-major one for L and U to be used alone");
    }
    const Uplo factor = check.uplo(uplo);
    const Op op = check.trans(trans);
    kept.solve_triangular(call, factor, op, check.matching("b", b, kept.precision(), kept.order()));
  });
}

int64_t basalt_factors_invert(const basalt_factors* factors, const basalt_matrix* x,
                              const basalt_options* options, basalt_report* report) {
  return guarded("factors_invert", options, report, [&](Call& call) {
    Arguments check;
    with_factors(check, factors, [&](const auto& kept) {
      kept.invert(call, check.matching("x", x, kept.precision(), kept.order(), kept.order()));
    });
  });
}

int64_t basalt_factors_log_determinant(const basalt_factors* factors, double* log_abs,
                                       double sign[2]) {
  return guarded("factors_log_determinant", nullptr, nullptr, [&](Call& /*call*/) {
    Arguments check;
    with_factors(check, factors, [&](const auto& kept) {
      check.pointer("log_abs", log_abs);
      check.pointer("sign", sign);
      const basalt::core::Determinant determinant = kept.determinant();
      *log_abs = determinant.log_abs();
      sign[0] = determinant.sign().real();
      sign[1] = determinant.sign().imag();
    });
  });
}

int64_t basalt_factors_inertia(const basalt_factors* factors, int64_t counts[3]) {
  return guarded("factors_inertia", nullptr, nullptr, [&](Call& /*call*/) {
    Arguments check;
    const auto inertia = of_kind<IndefiniteFactors>(check, factors).inertia();
    if (!inertia)
      check.reject("factors", "of a complex symmetric matrix", "of a real or Hermitian one");
    check.pointer("counts", counts);
    counts[0] = inertia->positive;
    counts[1] = inertia->negative;
    counts[2] = inertia->zero;
  });
}

int64_t basalt_factors_rcond(const basalt_factors* factors, double* rcond,
                             const basalt_options* options, basalt_report* report) {
  return guarded("factors_rcond", options, report, [&](Call& call) {
    Arguments check;
    const auto& kept = of_kind<IndefiniteFactors>(check, factors);
    check.pointer("rcond", rcond);
    *rcond = kept.rcond(call);
  });
}
