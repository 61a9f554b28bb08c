#include <cublas_v2.h>
#include <cusolverDn.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

#include "testing/support/gpu.hpp"
#include "testing/testers/trials/cuda_peer.hpp"
#include "testing/testers/trials/machine.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::trials {
namespace {

class Cusolver : public Solver {
 public:
  Cusolver(const Problem& problem, CusolverApi api)
      : p_(problem),
        legacy_(api == CusolverApi::legacy),
        lu_(p_.traits().structure == Structure::general),
        on_host_(p_.memory != Memory::device),
        a_bytes_(p_.ld * p_.n * p_.entry_bytes()),
        b_bytes_(p_.ld * p_.nrhs * p_.entry_bytes()) {
    if (on_host_) own_a_ = on_gpu(a_bytes_);
    if (on_host_) own_b_ = on_gpu(b_bytes_);
    if (lu_ && p_.traits().finish == Finish::inverse) {
      inverse_ = on_gpu(a_bytes_);
      std::vector<char> ones(p_.n * p_.entry_bytes());
      for (Index i = 0; i < p_.n; ++i) {
        std::memcpy(&ones[i * p_.entry_bytes()], one().address, p_.entry_bytes());
      }
      ones_ = on_gpu(std::ssize(ones));
      copy(ones_.get(), ones.data(), std::ssize(ones));
    }
  }

  void factor(const Arrays& arrays) override {
    attach(arrays);
    if (on_host_) copy(a_.address, arrays.a, a_bytes_);
    factor_on_gpu();
    if (on_host_ && p_.routine != Routine::resolve) copy(arrays.a, a_.address, a_bytes_);
    check_infos();
  }

  double run(const Arrays& arrays) override {
    attach(arrays);
    const Traits& traits = p_.traits();
    const bool sends_a = on_host_ && p_.routine != Routine::resolve;
    const bool sends_b = on_host_ && b_bytes_ > 0;
    void* result = inverse_ ? inverse_.get() : a_.address;

    const Stopwatch watch;
    {
      // B follows A in memory, so one registration covers both.
      const auto pinned = registered(p_, sends_a ? arrays.a : arrays.b,
                                     (sends_a ? a_bytes_ : 0) + (sends_b ? b_bytes_ : 0));
      if (sends_a) copy(a_.address, arrays.a, a_bytes_);
      if (sends_b) copy(b_.address, arrays.b, b_bytes_);
      if (traits.start == Start::matrix) factor_on_gpu();
      if (traits.finish == Finish::solution && p_.nrhs > 0) solve(p_.nrhs, b_);
      if (traits.finish == Finish::inverse) invert();
      if (on_host_ && traits.writes_a()) copy(arrays.a, result, a_bytes_);
      if (sends_b) copy(arrays.b, b_.address, b_bytes_);
      gpu::synchronize();
    }
    const double seconds = watch.seconds();

    check_infos();
    if (!on_host_ && inverse_) copy(arrays.a, result, a_bytes_);
    if (lu_) fetch_pivots(arrays.ipiv);
    return seconds;
  }

 private:
  AnyPointer one() {
    return {p_.is_single() ? static_cast<void*>(single_one_.data()) : double_one_.data()};
  }

  void attach(const Arrays& arrays) {
    a_.address = on_host_ ? own_a_.get() : arrays.a;
    b_.address = on_host_ ? own_b_.get() : arrays.b;
    if (!work_) allocate_workspace();
    check(cudaMemset(infos_.get(), 0, 2 * sizeof(int)), "cudaMemset");
    gpu::synchronize();
  }

  void allocate_workspace() {
    std::size_t host_bytes = 0;
    if (legacy_) {
      int factoring = 0;
      int inverting = 0;
      if (lu_) {
        BASALT_CHECKED(p_.precision, cusolverDn, getrf_bufferSize, solver_, p_.m, p_.n, a_, p_.ld,
                       &factoring);
      } else {
        BASALT_CHECKED(p_.precision, cusolverDn, potrf_bufferSize, solver_, uplo_, p_.n, a_, p_.ld,
                       &factoring);
      }
      if (!lu_ && p_.traits().finish == Finish::inverse) {
        BASALT_CHECKED(p_.precision, cusolverDn, potri_bufferSize, solver_, uplo_, p_.n, a_, p_.ld,
                       &inverting);
      }
      work_bytes_ = std::max(factoring, inverting) * p_.entry_bytes();
    } else if (lu_) {
      check(cusolverDnXgetrf_bufferSize(solver_, params_, p_.m, p_.n, type_, a_, p_.ld, type_,
                                        &work_bytes_, &host_bytes),
            "cusolverDnXgetrf_bufferSize");
    } else {
      check(cusolverDnXpotrf_bufferSize(solver_, params_, uplo_, p_.n, type_, a_, p_.ld, type_,
                                        &work_bytes_, &host_bytes),
            "cusolverDnXpotrf_bufferSize");
    }
    work_ = on_gpu(static_cast<Index>(work_bytes_));
    host_work_.resize(host_bytes);
  }

  void factor_on_gpu() {
    const AnyPointer work{work_.get()};
    if (legacy_ && lu_) {
      BASALT_CHECKED(p_.precision, cusolverDn, getrf, solver_, p_.m, p_.n, a_, p_.ld, work,
                     pivots(), info(0));
    } else if (legacy_) {
      BASALT_CHECKED(p_.precision, cusolverDn, potrf, solver_, uplo_, p_.n, a_, p_.ld, work,
                     work_bytes_ / p_.entry_bytes(), info(0));
    } else if (lu_) {
      check(cusolverDnXgetrf(solver_, params_, p_.m, p_.n, type_, a_, p_.ld, pivots(), type_, work,
                             work_bytes_, host_work_.data(), host_work_.size(), info(0)),
            "cusolverDnXgetrf");
    } else {
      check(cusolverDnXpotrf(solver_, params_, uplo_, p_.n, type_, a_, p_.ld, type_, work,
                             work_bytes_, host_work_.data(), host_work_.size(), info(0)),
            "cusolverDnXpotrf");
    }
  }

  void solve(Index nrhs, AnyPointer b) {
    const cublasOperation_t trans = operation(p_.trans == 'C' && !p_.is_complex() ? 'T' : p_.trans);
    if (p_.traits().structure == Structure::triangular) {
      BASALT_CHECKED(p_.precision, cublas, trsm_v2_64, handles().blas, CUBLAS_SIDE_LEFT, uplo_,
                     trans, p_.diag == 'U' ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, p_.n, nrhs,
                     one(), a_, p_.ld, b, p_.ld);
    } else if (legacy_ && lu_) {
      BASALT_CHECKED(p_.precision, cusolverDn, getrs, solver_, trans, p_.n, nrhs, a_, p_.ld,
                     pivots(), b, p_.ld, info(1));
    } else if (legacy_) {
      BASALT_CHECKED(p_.precision, cusolverDn, potrs, solver_, uplo_, p_.n, nrhs, a_, p_.ld, b,
                     p_.ld, info(1));
    } else if (lu_) {
      check(cusolverDnXgetrs(solver_, params_, trans, p_.n, nrhs, type_, a_, p_.ld, pivots(), type_,
                             b, p_.ld, info(1)),
            "cusolverDnXgetrs");
    } else {
      check(cusolverDnXpotrs(solver_, params_, uplo_, p_.n, nrhs, type_, a_, p_.ld, type_, b, p_.ld,
                             info(1)),
            "cusolverDnXpotrs");
    }
  }

  // cuSOLVER has no getri: it solves for the identity, in a second array.
  void invert() {
    if (!lu_) {
      BASALT_CHECKED(p_.precision, cusolverDn, potri, solver_, uplo_, p_.n, a_, p_.ld,
                     AnyPointer{work_.get()}, work_bytes_ / p_.entry_bytes(), info(1));
      return;
    }
    const Index entry = p_.entry_bytes();
    check(cudaMemsetAsync(inverse_.get(), 0, a_bytes_), "cudaMemsetAsync");
    check(cudaMemcpy2DAsync(inverse_.get(), (p_.ld + 1) * entry, ones_.get(), entry, entry, p_.n,
                            cudaMemcpyDeviceToDevice),
          "cudaMemcpy2DAsync");
    solve(p_.n, {inverse_.get()});
  }

  [[nodiscard]] AnyPointer pivots() const { return {pivots_.get()}; }
  [[nodiscard]] int* info(int step) const { return static_cast<int*>(infos_.get()) + step; }

  void check_infos() const {
    std::array<int, 2> infos{};
    copy(infos.data(), infos_.get(), sizeof infos);
    for (const int value : infos) check_info(p_, value);
  }

  void fetch_pivots(Index* ipiv) const {
    const Index count = std::min(p_.m, p_.n);
    if (!legacy_) return copy(ipiv, pivots_.get(), count * Index{sizeof(Index)});
    std::vector<int> narrow(count);
    copy(narrow.data(), pivots_.get(), count * Index{sizeof(int)});
    std::copy(narrow.begin(), narrow.end(), ipiv);
  }

  Problem p_;
  bool legacy_;
  bool lu_;
  bool on_host_;
  Index a_bytes_;
  Index b_bytes_;
  cusolverDnHandle_t solver_ = handles().solver;
  cusolverDnParams_t params_ = handles().params;
  cudaDataType type_ = data_type(p_);
  cublasFillMode_t uplo_ = p_.uplo == 'L' ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
  alignas(16) std::array<float, 2> single_one_{1, 0};
  alignas(16) std::array<double, 2> double_one_{1, 0};

  AnyPointer a_{};
  AnyPointer b_{};
  std::shared_ptr<void> own_a_;
  std::shared_ptr<void> own_b_;
  std::shared_ptr<void> inverse_;
  std::shared_ptr<void> ones_;
  std::shared_ptr<void> pivots_ = on_gpu(p_.n * Index{sizeof(Index)});
  std::shared_ptr<void> infos_ = on_gpu(2 * sizeof(int));
  std::shared_ptr<void> work_;
  std::size_t work_bytes_ = 0;
  std::vector<char> host_work_;
};

bool is_other(const Problem& problem) {
  const Structure structure = problem.traits().structure;
  return structure == Structure::rectangular || structure == Structure::indefinite ||
         problem.routine == Routine::gemm;
}

}  // namespace

std::vector<CusolverApi> cusolver_apis(const Problem& problem) {
  const Traits& traits = problem.traits();
  if (!support::has_gpu()) throw Unavailable("there is no GPU");
  if (problem.bytes() == 0 || problem.m == 0 || problem.n == 0)
    throw Unavailable("the matrix is empty");
  if (traits.batched && traits.finish == Finish::inverse)
    return {CusolverApi::batched_getrs, CusolverApi::batched_getri};
  if (traits.batched) return {CusolverApi::batched_getrs};
  if (traits.structure == Structure::rectangular && problem.m < problem.n && problem.nrhs > 0)
    throw Unavailable("cuSOLVER solves with no wide matrix");
  if (traits.structure == Structure::indefinite && problem.is_complex() &&
      problem.routine != Routine::sysv)
    throw Unavailable("cuSOLVER has no hetrf");
  if (is_other(problem)) return {CusolverApi::x};
  const bool fits_int = problem.ld * std::max(problem.n, problem.nrhs) <= INT_MAX;
  if (traits.structure == Structure::positive_definite && traits.finish == Finish::inverse) {
    if (!fits_int) throw Unavailable("cuSOLVER has no potri for 2^31 entries or more");
    return {CusolverApi::legacy};
  }
  if (!fits_int || traits.structure == Structure::triangular) return {CusolverApi::x};
  return {CusolverApi::legacy, CusolverApi::x};
}

std::unique_ptr<Solver> cusolver_solver(const Problem& problem, CusolverApi api) {
  if (problem.traits().batched) return cublas_batch_solver(problem, api);
  if (is_other(problem)) return cusolver_for_others(problem);
  return std::make_unique<Cusolver>(problem, api);
}

}  // namespace basalt::trials
