// The MEX function that basalt_lu.m describes.
#include <algorithm>
#include <numeric>

#include "mex_adapter.hpp"

namespace basalt::mex {
namespace {

using Rows = std::vector<std::size_t>;

Rows in_order(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

// Factors in place, and returns the row of A that each row of L U is. A zero pivot is no error,
// and neither are factors that are not backward stable.
template <class T>
Rows factor(const Matrix<T>& a, bool& is_unstable) {
  std::vector<int64_t> ipiv(std::min(a.rows(), a.columns()));
  const int64_t result =
      BASALT_FOR_TYPE(T, getrf, getrf)(a.rows(), a.columns(), a.data(), a.stride(), ipiv.data());
  is_unstable = result == BASALT_ERROR_UNSTABLE;
  if (result < 0 && !is_unstable) check(result);
  Rows rows = in_order(a.rows());
  for (std::size_t i = 0; i < ipiv.size(); ++i) std::swap(rows[i], rows[ipiv[i] - 1]);
  return rows;
}

// Row i of L goes to row destinations[i].
template <class T>
mxArray* lower_factor(const Matrix<T>& lu, const Rows& destinations) {
  const Matrix<T> l(lu.rows(), std::min(lu.rows(), lu.columns()));
  for (std::size_t j = 0; j < l.columns(); ++j) {
    l(destinations[j], j) = 1;
    for (std::size_t i = j + 1; i < l.rows(); ++i) l(destinations[i], j) = lu(i, j);
  }
  return l.result();
}

mxArray* permutation_vector(const Rows& rows) {
  const Matrix<double> p(1, rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) p(0, i) = static_cast<double>(rows[i] + 1);
  return p.result();
}

mxArray* permutation_matrix(const Rows& rows) {
  const Matrix<double> p(rows.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) p(i, rows[i]) = 1;
  return p.result();
}

void lu(const Call& call) {
  call.require(1, 2, 3, "[L, U, P] = basalt_lu(A), or [L, U, p] = basalt_lu(A, 'vector')");
  const mxArray* a = call.matrix(0, "A");
  const bool wants_vector = call.chooses(1, "vector", "matrix");

  bool is_unstable = false;
  with_type_of(a, a, [&](auto entry) {
    const auto factors = Matrix<decltype(entry)>::copy_of(a);
    const Rows rows = factor(factors, is_unstable);
    if (call.result_count < 2) {
      call.results[0] = factors.result();
      return;
    }
    call.results[0] = lower_factor(factors, call.result_count == 2 ? rows : in_order(rows.size()));
    call.results[1] =
        factors.resized(std::min(factors.rows(), factors.columns()), factors.columns(), true)
            .result();
    if (call.result_count == 3)
      call.results[2] = wants_vector ? permutation_vector(rows) : permutation_matrix(rows);
  });
  // A warning may have been made an error, so nothing that has a destructor may be alive.
  if (is_unstable) {
    mexWarnMsgIdAndTxt("basalt:unstable",
                       "growth or underflow has spoiled the factors; basalt_solve repairs that");
  }
}

}  // namespace
}  // namespace basalt::mex

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  basalt::mex::run(basalt::mex::lu, {nlhs, plhs, nrhs, prhs});
}
