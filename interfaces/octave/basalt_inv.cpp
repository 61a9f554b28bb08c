// The MEX function that basalt_inv.m describes.
#include "mex_adapter.hpp"

namespace basalt::mex {
namespace {

template <class T>
void mirror_upper_triangle(const Matrix<T>& x) {
  for (std::size_t j = 0; j < x.columns(); ++j) {
    for (std::size_t i = j + 1; i < x.rows(); ++i) {
      x(i, j) = x(j, i);
      if constexpr (Matrix<T>::is_complex) x(i, j) = std::conj(x(i, j));
    }
  }
}

void invert(const Call& call) {
  call.require(1, 2, 2, "[X, rcond] = basalt_inv(A), or basalt_inv(A, 'posdef')");
  const mxArray* a = call.square(0, "A");
  const basalt_structure structure = call.structure(1);

  Condition condition;
  with_type_of(a, a, [&](auto entry) {
    const auto x = Matrix<decltype(entry)>::copy_of(a);
    const basalt_matrix described = x.described();
    condition = with_rcond(
        structure, [&](auto... rest) { return basalt_invert(structure, &described, rest...); });
    if (structure != BASALT_GENERAL) mirror_upper_triangle(x);
    call.results[0] = x.result();
  });
  call.report(condition);
}

}  // namespace
}  // namespace basalt::mex

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  basalt::mex::run(basalt::mex::invert, {nlhs, plhs, nrhs, prhs});
}
