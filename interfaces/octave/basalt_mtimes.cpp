// The MEX function that basalt_mtimes.m describes.
#include "mex_adapter.hpp"

namespace basalt::mex {
namespace {

// As the C routine takes it.
template <class T>
auto passed(const T& factor) {
  if constexpr (std::is_floating_point_v<T>) {
    return factor;
  } else {
    return &factor;
  }
}

void mtimes(const Call& call) {
  call.require(2, 2, 1, "C = basalt_mtimes(A, B)");
  const mxArray* a = call.matrix(0, "A");
  const mxArray* b = call.matrix(1, "B");
  if (mxGetM(b) != mxGetN(a))
    reject("A is " + shape_of(a) + " and B is " + shape_of(b) +
           "; B must have a row for each column of A");

  with_type_of(a, b, [&](auto zero) {
    using T = decltype(zero);
    const T one = 1;
    const auto left = Matrix<T>::view_of(a);
    const auto right = Matrix<T>::view_of(b);
    const Matrix<T> c(left.rows(), right.columns());
    check(BASALT_FOR_TYPE(T, gemm, gemm)('N', 'N', c.rows(), c.columns(), left.columns(),
                                         passed(one), left.data(), left.stride(), right.data(),
                                         right.stride(), passed(zero), c.data(), c.stride()));
    call.results[0] = c.result();
  });
}

}  // namespace
}  // namespace basalt::mex

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  basalt::mex::run(basalt::mex::mtimes, {nlhs, plhs, nrhs, prhs});
}
