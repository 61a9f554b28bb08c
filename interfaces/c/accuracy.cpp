// The routines of basalt/accuracy.h.
#include "basalt/accuracy.h"

#include "interfaces/c/boundary.hpp"

namespace basalt::core::checked {
namespace {

// The structure argument, which also says how to see the matrices after it.
struct Shape {
  basalt_structure given;

  [[nodiscard]] Structure structure() const {
    return given == BASALT_GENERAL ? Structure::general : Structure::definite;
  }
  [[nodiscard]] DenseMatrix seen(const DenseMatrix& a) const {
    return given == BASALT_GENERAL ? a : as_lower(static_cast<Uplo>(given), a);
  }
  DenseMatrix any(Arguments& check, const basalt_matrix* a) const {
    return given == BASALT_GENERAL ? check.described("a", a, Takes::array_or_function)
                                   : seen(check.square("a", a, Takes::array_or_function));
  }
};

const Accuracy& accuracy_in(const basalt_report* report) {
  return report != nullptr ? report->accuracy : immortal<Accuracy>();
}

double entry_of(const std::vector<double>& errors, Index column) {
  return column >= 0 && column < std::ssize(errors) ? errors[column] : -1;
}

}  // namespace
}  // namespace basalt::core::checked

using namespace basalt::core;
using checked::accuracy_in;
using checked::Shape;

double basalt_report_rcond(const basalt_report* report) { return accuracy_in(report).rcond; }
int64_t basalt_report_is_nearly_singular(const basalt_report* report) {
  return accuracy_in(report).is_nearly_singular ? 1 : 0;
}
double basalt_report_pivot_growth(const basalt_report* report) {
  return accuracy_in(report).pivot_growth;
}
char basalt_report_equilibration(const basalt_report* report) {
  return accuracy_in(report).equilibration;
}
double basalt_report_forward_error(const basalt_report* report, int64_t column) {
  return checked::entry_of(accuracy_in(report).forward_errors, column);
}
double basalt_report_backward_error(const basalt_report* report, int64_t column) {
  return checked::entry_of(accuracy_in(report).backward_errors, column);
}
int64_t basalt_report_refinement_steps(const basalt_report* report) {
  return accuracy_in(report).refinement_steps;
}
const char* basalt_report_fallback(const basalt_report* report) {
  return accuracy_in(report).fallback.c_str();
}
const char* basalt_report_repair(const basalt_report* report) {
  return accuracy_in(report).repair.c_str();
}

int64_t basalt_norm(char norm, basalt_structure structure, const basalt_matrix* a, double* value,
                    const basalt_options* options, basalt_report* report) {
  return guarded("norm", options, report, [&](Call& call) {
    Arguments check;
    const Norm kind = check.norm(norm, "1IMF");
    const Shape shape{check.structure(structure)};
    const DenseMatrix matrix = shape.any(check, a);
    check.numbers("value", value, 1);
    *value = basalt::core::norm(call, kind, matrix, shape.structure());
  });
}

int64_t basalt_equilibration(basalt_structure structure, const basalt_matrix* a, double* row_scales,
                             double* column_scales, const basalt_options* options,
                             basalt_report* report) {
  return guarded("equilibration", options, report, [&](Call& call) {
    Arguments check;
    const Shape shape{check.structure(structure)};
    const DenseMatrix matrix = shape.any(check, a);
    check.numbers("row_scales", row_scales, a->rows);
    check.numbers("column_scales", column_scales, a->columns);
    const Scales scales = equilibration(call, matrix, shape.structure());
    std::copy(scales.rows.begin(), scales.rows.end(), row_scales);
    std::copy(scales.columns.begin(), scales.columns.end(), column_scales);
  });
}

int64_t basalt_refine(basalt_structure structure, char trans, const basalt_matrix* a,
                      const basalt_matrix* factors, const int64_t* ipiv, const basalt_matrix* b,
                      const basalt_matrix* x, const basalt_options* options,
                      basalt_report* report) {
  return guarded("refine", options, report, [&](Call& call) {
    Arguments check;
    const Shape shape{check.structure(structure)};
    const Op op = check.trans(trans);
    const DenseMatrix matrix = check.square("a", a, Takes::array_or_function);
    const Index n = a->rows;
    const DenseMatrix factored = check.matching("factors", factors, matrix.precision, n, n);
    if (factored.view.transposed)
      check.reject("factors->layout", "BASALT_ROW_MAJOR", "BASALT_COLUMN_MAJOR");
    check.pivots(ipiv, structure == BASALT_GENERAL ? n : 0, n);
    const DenseMatrix sides = check.matching("b", b, matrix.precision, n);
    const DenseMatrix solutions = check.matching("x", x, matrix.precision, n);
    if (x->columns != b->columns) {
      check.reject("x->columns", std::to_string(x->columns),
                   std::to_string(b->columns) + ", as B's is");
    }
    refine(call, op, shape.seen(matrix), shape.structure(), shape.seen(factored), ipiv, sides,
           solutions);
  });
}

int64_t basalt_solve_expert(basalt_structure structure, char trans, const basalt_matrix* a,
                            const basalt_matrix* b, const basalt_options* options,
                            basalt_report* report) {
  return guarded("solve_expert", options, report, [&](Call& call) {
    Arguments check;
    const Shape shape{check.structure(structure)};
    const Op op = check.trans(trans);
    const DenseMatrix matrix = shape.seen(check.square("a", a, Takes::array_or_function));
    solve_expert(call, op, matrix, shape.structure(),
                 check.matching("b", b, matrix.precision, a->rows));
  });
}

int64_t basalt_solve_mixed(basalt_structure structure, const basalt_matrix* a,
                           const basalt_matrix* b, const basalt_options* options,
                           basalt_report* report) {
  return guarded("solve_mixed", options, report, [&](Call& call) {
    Arguments check;
    const Shape shape{check.structure(structure)};
    const DenseMatrix matrix = shape.seen(check.square("a", a, Takes::array_or_function));
    if (is_single(matrix.precision))
      check.reject("a->precision", "single", "BASALT_DOUBLE or BASALT_COMPLEX_DOUBLE");
    const DenseMatrix sides = check.matching("b", b, matrix.precision, a->rows);
    solve_mixed(call, matrix, shape.structure(), Role::input, nullptr, sides, sides, nullptr);
  });
}
