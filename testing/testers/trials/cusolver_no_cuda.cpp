#include "testing/testers/trials/solver.hpp"

namespace basalt::trials {

std::vector<CusolverApi> cusolver_apis(const Problem& /*problem*/) {
  throw Unavailable("this build has no CUDA");
}

std::unique_ptr<Solver> cusolver_solver(const Problem& /*problem*/, CusolverApi /*api*/) {
  throw Unavailable("this build has no CUDA");
}

}  // namespace basalt::trials
