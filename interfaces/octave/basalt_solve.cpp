// The MEX function that basalt_solve.m describes.
#include "mex_adapter.hpp"

namespace basalt::mex {
namespace {

// Like chol, the routines for one triangle read the upper one.
basalt_structure structure_named(const std::string& word) {
  if (word == "general" || word == "lower" || word == "upper") return BASALT_GENERAL;
  if (word == "posdef") return BASALT_POSITIVE_DEFINITE_UPPER;
  if (word == "symmetric") return BASALT_SYMMETRIC_UPPER;
  if (word == "hermitian") return BASALT_HERMITIAN_UPPER;
  reject("argument 3 must be 'general', 'posdef', 'symmetric', 'hermitian', 'lower' or 'upper'");
}

template <class T>
mxArray* least_squares(const mxArray* a, const mxArray* b) {
  const auto factors = Matrix<T>::copy_of(a);
  const std::size_t rows = std::max(factors.rows(), factors.columns());
  const auto x = Matrix<T>::view_of(b).resized(rows, mxGetN(b));
  const int64_t result =
      BASALT_FOR_TYPE(T, gels, gels)('N', factors.rows(), factors.columns(), x.columns(),
                                     factors.data(), factors.stride(), x.data(), x.stride());
  if (result > 0) throw Failure{"basalt:rankDeficient", last_cause()};
  check(result);
  return x.resized(factors.columns(), x.columns()).result();
}

Condition solve_for(Call call) {
  const bool wants_mixed = call.takes_last("mixed", 2);
  call.require(2, 3, 2,
               "[X, rcond] = basalt_solve(A, B), then optionally a structure, then 'mixed'");
  const std::string word = call.argument_count > 2 ? call.word_at(2) : "general";
  const basalt_structure structure = structure_named(word);
  const bool is_triangular = word == "lower" || word == "upper";
  const bool may_be_rectangular = word == "general" && !wants_mixed && !call.wants_rcond();
  const mxArray* a = may_be_rectangular ? call.matrix(0, "A") : call.square(0, "A");
  const mxArray* b = call.matrix(1, "B");
  if (mxGetM(b) != mxGetM(a))
    reject("A is " + shape_of(a) + " and B is " + shape_of(b) + "; they must have as many rows");
  if (wants_mixed && word != "general" && word != "posdef")
    reject("'mixed' excludes '" + word + "'");
  if (is_triangular && call.wants_rcond()) reject("a triangular solve gives no rcond");

  Condition condition;
  with_type_of(a, b, [&](auto entry) {
    using T = decltype(entry);
    if (mxGetM(a) != mxGetN(a)) {
      call.results[0] = least_squares<T>(a, b);
      return;
    }
    const auto matrix = Matrix<T>::view_of(a);
    const auto solution = Matrix<T>::copy_of(b);
    const basalt_matrix left = matrix.described();
    const basalt_matrix x = solution.described();
    Solver solver(structure, solution.rows(), call.wants_rcond());
    if (is_triangular) {
      check(basalt_solve_triangular(word[0], 'N', 'N', &left, &x, nullptr, nullptr));
    } else if (wants_mixed && mxIsDouble(a) && mxIsDouble(b)) {
      solver.run([&](auto... rest) { return basalt_solve_mixed(structure, &left, &x, rest...); });
    } else {
      const Factors factors = solver.factorize(left);
      solver.run(
          [&](auto... rest) { return basalt_factors_solve(factors.get(), 'N', &x, rest...); });
    }
    condition = solver.condition();
    call.results[0] = solution.result();
  });
  return condition;
}

void solve(const Call& call) { call.report(solve_for(call)); }

}  // namespace
}  // namespace basalt::mex

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  basalt::mex::run(basalt::mex::solve, {nlhs, plhs, nrhs, prhs});
}
