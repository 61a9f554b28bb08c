// The MEX function that basalt_inertia.m describes.
#include "mex_adapter.hpp"

namespace basalt::mex {
namespace {

void inertia(const Call& call) {
  call.require(1, 1, 1, "counts = basalt_inertia(A)");
  const mxArray* a = call.square(0, "A");
  std::array<int64_t, 3> counts{};
  with_type_of(a, a, [&](auto entry) {
    const auto matrix = Matrix<decltype(entry)>::view_of(a);
    Solver solver(BASALT_HERMITIAN_UPPER, matrix.rows(), false);
    check(basalt_factors_inertia(solver.factorize(matrix.described()).get(), counts.data()));
  });
  const Matrix<double> result(1, counts.size());
  std::copy(counts.begin(), counts.end(), result.data());
  call.results[0] = result.result();
}

}  // namespace
}  // namespace basalt::mex

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  basalt::mex::run(basalt::mex::inertia, {nlhs, plhs, nrhs, prhs});
}
