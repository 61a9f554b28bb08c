#include "testing/support/lapack.hpp"
#include "testing/support/parallel.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::trials {
namespace {

namespace lapack = support::lapack;

template <class T>
Index call_qr(const Problem& p, T* a, T* tau, T* b) {
  const Index k = std::min(p.m, p.n);
  if (p.routine == Routine::geqrf) return lapack::geqrf(p.m, p.n, a, p.ld, tau);
  if (p.routine == Routine::orgqr) return lapack::orgqr(p.m, p.n, k, a, p.ld, tau);
  if (p.routine == Routine::gels) return lapack::gels('N', p.m, p.n, p.nrhs, a, p.ld, b, p.ld);
  return lapack::ormqr('L', 'N', p.m, p.nrhs, k, a, p.ld, tau, b, p.ld);
}

template <class T>
Index call(const Problem& p, const Arrays& arrays) {
  const Traits& traits = p.traits();
  auto* a = static_cast<T*>(arrays.a);
  auto* b = static_cast<T*>(arrays.b);
  Index* ipiv = arrays.ipiv;
  if (p.routine == Routine::gemm) {
    lapack::gemm('N', 'N', p.m, p.nrhs, p.n, T{1}, a, p.ld, b, p.ld, T{}, static_cast<T*>(arrays.c),
                 p.ld);
    return 0;
  }
  if (traits.structure == Structure::rectangular)
    return call_qr(p, a, static_cast<T*>(arrays.tau), b);
  if (traits.structure == Structure::indefinite)
    return lapack::sysv(p.routine != Routine::sysv, p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld);
  if (traits.structure == Structure::triangular) {
    return lapack::trtrs(p.uplo, p.trans, p.diag, p.n, p.nrhs, a, p.ld, b, p.ld);
  }
  const bool lu = traits.structure == Structure::general;
  Index info = 0;
  if (traits.start == Start::matrix) {
    info = lu ? lapack::getrf(p.m, p.n, a, p.ld, ipiv) : lapack::potrf(p.uplo, p.n, a, p.ld);
  }
  if (info != 0 || traits.finish == Finish::factors) return info;
  if (traits.finish == Finish::inverse) {
    return lu ? lapack::getri(p.n, a, p.ld, ipiv) : lapack::potri(p.uplo, p.n, a, p.ld);
  }
  return lu ? lapack::getrs(p.trans, p.n, p.nrhs, a, p.ld, ipiv, b, p.ld)
            : lapack::potrs(p.uplo, p.n, p.nrhs, a, p.ld, b, p.ld);
}

void solve(const Problem& problem, const Arrays& arrays) {
  check_info(problem, support::with_precision(
                          problem.precision, [&]<class T>(T) { return call<T>(problem, arrays); }));
}

class LapackSolver : public Solver {
 public:
  explicit LapackSolver(const Problem& problem)
      : problem_(problem), old_threads_(problem.traits().batched ? lapack::set_threads(1) : 0) {}
  LapackSolver(const LapackSolver&) = delete;
  LapackSolver& operator=(const LapackSolver&) = delete;
  ~LapackSolver() override {
    if (old_threads_ > 0) lapack::set_threads(old_threads_);
  }

  void factor(const Arrays& arrays) override { solve(problem_.factorization(), arrays); }

  double run(const Arrays& arrays) override {
    const int threads = problem_.batch > 1 ? support::core_count() : 1;
    const Stopwatch watch;
    support::parallel_for(problem_.batch, threads,
                          [&](Index k, int) { solve(problem_, member(problem_, arrays, k)); });
    return watch.seconds();
  }

 private:
  Problem problem_;
  int old_threads_;
};

}  // namespace

void check_info(const Problem& problem, Index info) {
  if (info == 0) return;
  throw std::runtime_error(problem.name() + " returned info " + std::to_string(info));
}

std::unique_ptr<Solver> lapack_solver(const Problem& problem) {
  return std::make_unique<LapackSolver>(problem);
}

}  // namespace basalt::trials
