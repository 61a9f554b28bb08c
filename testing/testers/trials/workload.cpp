#include "testing/testers/trials/workload.hpp"

#include <numeric>
#include <utility>

#include "testing/support/matrix_source.hpp"
#include "testing/support/parallel.hpp"
#include "testing/testers/trials/machine.hpp"

namespace basalt::trials {
namespace {

using support::Shape;

Shape shape_of(const Problem& problem) {
  const Structure structure = problem.traits().structure;
  if (structure == Structure::general) return {};
  if (problem.routine == Routine::sysv) return {Shape::symmetric, problem.uplo};
  if (structure != Structure::triangular) return {Shape::hermitian, problem.uplo};
  return {problem.diag == 'U' ? Shape::unit_triangular : Shape::triangular, problem.uplo};
}

}  // namespace

Workload::Workload(const Problem& problem, const Inputs& inputs, std::shared_ptr<void> storage)
    : problem_(problem), inputs_(inputs), storage_(std::move(storage)) {
  if (!storage_) {
    require_room(problem.memory, problem.bytes());
    storage_ = support::allocate(problem.memory, static_cast<std::size_t>(problem.bytes()));
  }
  ipiv_.resize(problem.n * problem.batch + 1);
  info_.resize(problem.batch + 1);
  tau_.resize(problem.n + 1);
  const Index a_bytes =
      problem.ld * inputs.held_columns(problem.n) * problem.batch * problem.entry_bytes();
  arrays_ = {storage_.get(), static_cast<char*>(storage_.get()) + a_bytes, ipiv_.data(),
             info_.data(), tau_.data()};
  arrays_.c = static_cast<char*>(arrays_.b) + problem.ld * problem.nrhs * problem.entry_bytes();
  seen_ = arrays_;
  seen_memory_ = problem.memory;
  if (problem.batch <= 1 || problem.memory != Memory::device) return;
  staged_.resize(static_cast<std::size_t>(problem.bytes()));
  seen_.a = staged_.data();
  seen_.b = staged_.data() + a_bytes;
  seen_memory_ = Memory::pageable;
}

std::vector<double> Workload::run(Solver& solver, int count,
                                  const std::function<void()>& after_each) {
  const Traits& traits = problem_.traits();
  std::vector<double> seconds;
  for (int i = 0; i < count; ++i) {
    if (i == 0 || traits.writes_a()) {
      fill(Which::a);
      std::fill(ipiv_.begin(), ipiv_.end(), 0);
      if (traits.needs_factoring()) {
        solver.factor(arrays_);
      }
    }
    if (problem_.nrhs > 0 && (i == 0 || traits.routine != Routine::gemm)) fill(Which::b);
    if (!staged_.empty())
      support::copy_bytes(Memory::device, arrays_.a, staged_.data(), staged_.size());
    seconds.push_back(solver.run(arrays_));
    if (after_each) after_each();
  }
  return seconds;
}

double Workload::error() const {
  if (!staged_.empty()) support::copy_bytes(Memory::device, seen_.a, arrays_.a, staged_.size());
  std::vector<double> errors(problem_.batch);
  for_each_member([&](Index k) { errors[k] = error_of(k); });
  return std::accumulate(errors.begin(), errors.end(), 0.0, support::worse);
}

void Workload::fill(Which which) const {
  for_each_member([&](Index k) {
    const Arrays arrays = member(problem_, seen_, k);
    inputs_.fill(which, k, seen_memory_, which == Which::a ? arrays.a : arrays.b, problem_.ld);
  });
}

void Workload::for_each_member(const std::function<void(Index)>& body) const {
  const int threads =
      problem_.batch > 1 ? support::threads_for(problem_.batch * problem_.m * problem_.n) : 1;
  support::parallel_for(problem_.batch, threads, [&](Index k, int) { body(k); });
}

double Workload::error_of_qr() const {
  const Problem& p = problem_;
  const auto a = inputs_.original(Which::a, 0);
  const auto result = inputs_.stored(Which::a, p.memory, arrays_.a, p.ld);
  const auto times_q = [&](support::Vector x) {
    return support::with_precision(p.precision, [&]<class T>(T) {
      return support::MatrixSource<T>::stored(p.memory, p.m, p.n, static_cast<T*>(arrays_.a), p.ld)
          .reflect(static_cast<T*>(arrays_.tau), std::move(x));
    });
  };
  if (p.routine == Routine::geqrf) return probe_qr(*a, *result, times_q);
  if (p.routine == Routine::orgqr) return probe_basis(*a, *result);
  if (p.nrhs == 0) return 0;
  const auto b = inputs_.original(Which::b, 0);
  const auto x = inputs_.stored(Which::b, p.memory, arrays_.b, p.ld);
  return p.routine == Routine::gels ? probe_least_squares(*a, *x, *b)
                                    : probe_reflection(*b, *x, times_q);
}

double Workload::error_of(Index k) const {
  const Traits& traits = problem_.traits();
  if (traits.structure == Structure::rectangular) return error_of_qr();
  const Arrays arrays = member(problem_, seen_, k);
  const auto a = inputs_.original(Which::a, k);
  if (traits.routine == Routine::gemm) {
    return probe_product(*a, *inputs_.original(Which::b, k),
                         *inputs_.stored(Which::c, seen_memory_, arrays.c, problem_.ld));
  }
  const auto result = inputs_.stored(Which::a, seen_memory_, arrays.a, problem_.ld);
  if (traits.finish == Finish::inverse) return probe_inverse(shape_of(problem_), *a, *result);

  double error = 0;
  if (traits.start == Start::matrix && traits.method == Method::plain &&
      traits.structure != Structure::indefinite) {
    error = traits.structure == Structure::general ? probe_lu(*a, *result, arrays.ipiv)
                                                   : probe_cholesky(problem_.uplo, *a, *result);
  }
  if (problem_.nrhs == 0) return error;
  const auto x = inputs_.stored(Which::b, seen_memory_, arrays.b, problem_.ld);
  return support::worse(error, probe_solve(shape_of(problem_), problem_.trans, *a, *x,
                                           *inputs_.original(Which::b, k)));
}

}  // namespace basalt::trials
