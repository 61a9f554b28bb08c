// The MEX function that basalt_qr.m describes.
#include "mex_adapter.hpp"

namespace basalt::mex {
namespace {

void qr(const Call& given) {
  Call call = given;
  const bool is_economic = call.takes_last("econ", 1);
  call.require(1, 1, 2, "[Q, R] = basalt_qr(A), or [Q, R] = basalt_qr(A, 'econ')");
  const mxArray* a = call.matrix(0, "A");

  with_type_of(a, a, [&](auto entry) {
    using T = decltype(entry);
    const auto factors = Matrix<T>::copy_of(a);
    const std::size_t m = factors.rows();
    std::vector<T> tau(std::min(m, factors.columns()));
    check(BASALT_FOR_TYPE(T, geqrf, geqrf)(m, factors.columns(), factors.data(), factors.stride(),
                                           tau.data()));
    const std::size_t inner = is_economic ? tau.size() : m;
    call.results[call.result_count < 2 ? 0 : 1] =
        factors.resized(inner, factors.columns(), true).result();
    if (call.result_count < 2) return;
    const auto q = factors.resized(m, inner);
    check(BASALT_FOR_TYPE(T, orgqr, ungqr)(m, inner, tau.size(), q.data(), q.stride(), tau.data()));
    call.results[0] = q.result();
  });
}

}  // namespace
}  // namespace basalt::mex

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  basalt::mex::run(basalt::mex::qr, {nlhs, plhs, nrhs, prhs});
}
