// cuSOLVER's QR and LDL^T, and cuBLAS's product, as peers.
#include <array>
#include <vector>

#include "testing/testers/trials/cuda_peer.hpp"

// As BASALT_CHECKED, for a routine whose complex twin has another name.
#define BASALT_CHECKED_FOR_Q(name, ...)                           \
  check(p_.precision == 's'   ? cusolverDnSor##name(__VA_ARGS__)  \
        : p_.precision == 'd' ? cusolverDnDor##name(__VA_ARGS__)  \
        : p_.precision == 'c' ? cusolverDnCun##name(__VA_ARGS__)  \
                              : cusolverDnZun##name(__VA_ARGS__), \
        "cusolverDn or" #name)

namespace basalt::trials {
namespace {

class OtherRoutines : public Solver {
 public:
  explicit OtherRoutines(const Problem& problem)
      : p_(problem),
        k_(std::min(p_.m, p_.n)),
        on_host_(p_.memory != Memory::device),
        a_bytes_(p_.ld * p_.n * p_.entry_bytes()),
        b_bytes_(p_.ld * p_.nrhs * p_.entry_bytes()),
        own_(on_host_ ? on_gpu(static_cast<Index>(p_.bytes())) : nullptr) {}

  void factor(const Arrays& arrays) override {
    attach(arrays);
    if (on_host_) copy(a_, arrays.a, a_bytes_);
    geqrf();
    if (on_host_) copy(arrays.a, a_, a_bytes_);
  }

  double run(const Arrays& arrays) override {
    attach(arrays);
    const bool is_product = p_.routine == Routine::gemm;
    const Stopwatch watch;
    {
      const auto pinned = registered(p_, arrays.a, static_cast<Index>(p_.bytes()));
      if (on_host_) copy(a_, arrays.a, a_bytes_ + b_bytes_);
      compute();
      if (on_host_ && p_.traits().writes_a() && !is_indefinite()) copy(arrays.a, a_, a_bytes_);
      if (on_host_ && b_bytes_ > 0)
        copy(is_product ? arrays.c : arrays.b, is_product ? c_ : b_, b_bytes_);
      gpu::synchronize();
    }
    const double seconds = watch.seconds();
    int found = 0;
    copy(&found, info(), sizeof found);
    check_info(p_, found);
    copy(arrays.tau, tau(), k_ * p_.entry_bytes());
    return seconds;
  }

 private:
  [[nodiscard]] bool is_indefinite() const {
    return p_.traits().structure == Structure::indefinite;
  }
  [[nodiscard]] AnyPointer tau() const { return {tau_.get()}; }
  [[nodiscard]] AnyPointer work() const { return {work_.get()}; }
  [[nodiscard]] int work_entries() const {
    return static_cast<int>(work_bytes_ / p_.entry_bytes());
  }
  [[nodiscard]] int* info() const { return static_cast<int*>(info_.get()); }
  [[nodiscard]] cublasOperation_t op_of_q() const {
    return operation(p_.routine == Routine::ormqr ? 'N' : p_.is_complex() ? 'C' : 'T');
  }
  // 1, followed by 0.
  AnyPointer factor_at(Index i) {
    return {
        (p_.is_single() ? reinterpret_cast<char*>(&singles_) : reinterpret_cast<char*>(&doubles_)) +
        i * p_.entry_bytes()};
  }

  void attach(const Arrays& arrays) {
    auto* first = static_cast<char*>(on_host_ ? own_.get() : arrays.a);
    a_ = {first};
    b_ = {first + a_bytes_};
    c_ = {first + a_bytes_ + b_bytes_};
    if (!work_) allocate_workspace();
    check(cudaMemset(info(), 0, sizeof(int)), "cudaMemset");
    gpu::synchronize();
  }

  void allocate_workspace() {
    std::size_t host_bytes = 0;
    int entries = 0;
    if (is_indefinite()) {
      BASALT_CHECKED(p_.precision, cusolverDn, sytrf_bufferSize, solver_, p_.n, a_, p_.ld,
                     &entries);
      check(cusolverDnXsytrs_bufferSize(solver_, uplo_, p_.n, p_.nrhs, type_, a_, p_.ld,
                                        AnyPointer{pivots_.get()}, type_, b_, p_.ld, &work_bytes_,
                                        &host_bytes),
            "cusolverDnXsytrs_bufferSize");
    } else if (p_.routine != Routine::gemm) {
      check(cusolverDnXgeqrf_bufferSize(solver_, params_, p_.m, p_.n, type_, a_, p_.ld, type_,
                                        tau(), type_, &work_bytes_, &host_bytes),
            "cusolverDnXgeqrf_bufferSize");
      if (p_.routine == Routine::orgqr) {
        BASALT_CHECKED_FOR_Q(gqr_bufferSize, solver_, p_.m, p_.n, k_, a_, p_.ld, tau(), &entries);
      } else if (p_.nrhs > 0) {
        BASALT_CHECKED_FOR_Q(mqr_bufferSize, solver_, CUBLAS_SIDE_LEFT, op_of_q(), p_.m, p_.nrhs,
                             k_, a_, p_.ld, tau(), b_, p_.ld, &entries);
      }
    }
    work_bytes_ = std::max<std::size_t>(work_bytes_, (entries + 1) * p_.entry_bytes());
    work_ = on_gpu(static_cast<Index>(work_bytes_));
    host_work_.resize(host_bytes);
  }

  void compute() {
    if (p_.routine == Routine::gemm) {
      BASALT_CHECKED(p_.precision, cublas, gemm_v2_64, handles().blas, CUBLAS_OP_N, CUBLAS_OP_N,
                     p_.m, p_.nrhs, p_.n, factor_at(0), a_, p_.ld, b_, p_.ld, factor_at(1), c_,
                     p_.ld);
      return;
    }
    if (is_indefinite()) return sysv();
    if (p_.traits().start == Start::matrix) geqrf();
    if (p_.routine == Routine::orgqr)
      BASALT_CHECKED_FOR_Q(gqr, solver_, p_.m, p_.n, k_, a_, p_.ld, tau(), work(), work_entries(),
                           info());
    if (p_.nrhs == 0) return;
    BASALT_CHECKED_FOR_Q(mqr, solver_, CUBLAS_SIDE_LEFT, op_of_q(), p_.m, p_.nrhs, k_, a_, p_.ld,
                         tau(), b_, p_.ld, work(), work_entries(), info());
    if (p_.routine != Routine::gels) return;
    BASALT_CHECKED(p_.precision, cublas, trsm_v2_64, handles().blas, CUBLAS_SIDE_LEFT,
                   CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, p_.n, p_.nrhs,
                   factor_at(0), a_, p_.ld, b_, p_.ld);
  }

  void geqrf() {
    check(cusolverDnXgeqrf(solver_, params_, p_.m, p_.n, type_, a_, p_.ld, type_, tau(), type_,
                           work(), work_bytes_, host_work_.data(), host_work_.size(), info()),
          "cusolverDnXgeqrf");
  }

  // The factorization writes pivots of 32 bits, and the solve reads 64.
  void sysv() {
    const AnyPointer pivots{pivots_.get()};
    BASALT_CHECKED(p_.precision, cusolverDn, sytrf, solver_, uplo_, p_.n, a_, p_.ld, pivots, work(),
                   work_entries(), info());
    if (p_.nrhs == 0) return;
    std::vector<int> narrow(p_.n);
    copy(narrow.data(), pivots, p_.n * Index{sizeof(int)});
    copy(pivots, std::vector<Index>(narrow.begin(), narrow.end()).data(),
         p_.n * Index{sizeof(Index)});
    check(
        cusolverDnXsytrs(solver_, uplo_, p_.n, p_.nrhs, type_, a_, p_.ld, pivots, type_, b_, p_.ld,
                         work(), work_bytes_, host_work_.data(), host_work_.size(), info()),
        "cusolverDnXsytrs");
  }

  Problem p_;
  Index k_;
  bool on_host_;
  Index a_bytes_;
  Index b_bytes_;
  std::shared_ptr<void> own_;
  cusolverDnHandle_t solver_ = handles().solver;
  cusolverDnParams_t params_ = handles().params;
  cudaDataType type_ = data_type(p_);
  cublasFillMode_t uplo_ = p_.uplo == 'L' ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
  alignas(16) std::array<float, 4> singles_{1};
  alignas(16) std::array<double, 4> doubles_{1};
  AnyPointer a_{};
  AnyPointer b_{};
  AnyPointer c_{};
  std::shared_ptr<void> tau_ = on_gpu(k_ * p_.entry_bytes());
  std::shared_ptr<void> pivots_ = on_gpu(p_.n * Index{sizeof(Index)});
  std::shared_ptr<void> info_ = on_gpu(sizeof(int));
  std::shared_ptr<void> work_;
  std::size_t work_bytes_ = 0;
  std::vector<char> host_work_;
};

}  // namespace

std::unique_ptr<Solver> cusolver_for_others(const Problem& problem) {
  return std::make_unique<OtherRoutines>(problem);
}

}  // namespace basalt::trials
