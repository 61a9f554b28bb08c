// The peer for batches on a GPU.
#include <cublas_v2.h>

#include <algorithm>
#include <cstring>

#include "testing/support/gpu.hpp"
#include "testing/testers/trials/cuda_peer.hpp"
#include "testing/testers/trials/cuda_status.hpp"
#include "testing/testers/trials/machine.hpp"
#include "testing/testers/trials/solver.hpp"

namespace basalt::trials {
namespace {

namespace gpu = support::gpu;
using support::Buffer;

cublasHandle_t handle() {
  static const cublasHandle_t kept = [] {
    cublasHandle_t made = nullptr;
    check(cublasCreate(&made), "cublasCreate");
    return made;
  }();
  return kept;
}

class CublasBatch : public Solver {
 public:
  CublasBatch(const Problem& problem, CusolverApi api)
      : p_(problem),
        uses_getri_(api == CusolverApi::batched_getri),
        inverts_(p_.traits().finish == Finish::inverse),
        a_bytes_(p_.ld * p_.n * p_.entry_bytes() * p_.batch),
        b_bytes_(inverts_ ? a_bytes_ : p_.ld * p_.nrhs * p_.entry_bytes() * p_.batch),
        own_(Memory::device, a_bytes_ + 2 * b_bytes_),
        pivots_(Memory::device, p_.n * p_.batch),
        infos_(Memory::device, p_.batch) {
    if (!inverts_) return;
    const float single_one = 1;
    const double double_one = 1;
    std::vector<char> identities(a_bytes_);
    for (Index j = 0; j < p_.n * p_.batch; ++j) {
      char* diagonal = &identities[(j * p_.ld + j % p_.n) * p_.entry_bytes()];
      p_.is_single() ? std::memcpy(diagonal, &single_one, sizeof single_one)
                     : std::memcpy(diagonal, &double_one, sizeof double_one);
    }
    copy(own_.data() + a_bytes_ + b_bytes_, identities.data(), a_bytes_);
  }

  void factor(const Arrays& /*arrays*/) override {}

  double run(const Arrays& arrays) override {
    const bool on_host = p_.memory != Memory::device;
    void* const a = on_host ? own_.data() : arrays.a;
    void* const b = on_host || inverts_ ? own_.data() + a_bytes_ : arrays.b;
    const Buffer<void*> each_a = members(a, a_bytes_);
    const Buffer<void*> each_b = members(b, b_bytes_);
    const auto pinned_bytes = static_cast<std::size_t>(p_.bytes());

    const Stopwatch watch;
    if (p_.memory == Memory::pageable) gpu::pin(arrays.a, pinned_bytes);
    if (on_host) copy(a, arrays.a, a_bytes_);
    if (on_host && !inverts_) copy(b, arrays.b, b_bytes_);
    if (inverts_ && !uses_getri_) copy(b, own_.data() + a_bytes_ + b_bytes_, b_bytes_);
    solve({each_a.data()}, {each_b.data()});
    if (on_host) copy(arrays.a, inverts_ ? b : a, a_bytes_);
    if (on_host && !inverts_) copy(arrays.b, b, b_bytes_);
    // Basalt's caller gets its pivots in host memory, too.
    if (!inverts_) std::ranges::copy(pivots_.download(), arrays.ipiv);
    gpu::synchronize();
    if (p_.memory == Memory::pageable) gpu::unpin(arrays.a);
    const double seconds = watch.seconds();

    if (!on_host && inverts_) copy(arrays.a, b, a_bytes_);
    for (const int info : infos_.download()) check_info(p_, info);
    return seconds;
  }

 private:
  Buffer<void*> members(void* first, Index bytes) const {
    std::vector<void*> addresses(p_.batch);
    for (Index k = 0; k < p_.batch; ++k)
      addresses[k] = static_cast<char*>(first) + k * (bytes / p_.batch);
    return {Memory::device, addresses};
  }

  void solve(AnyPointer a, AnyPointer b) {
    BASALT_CHECKED(p_.precision, cublas, getrfBatched, handle(), p_.n, a, p_.ld, pivots_.data(),
                   infos_.data(), p_.batch);
    if (uses_getri_) {
      BASALT_CHECKED(p_.precision, cublas, getriBatched, handle(), p_.n, a, p_.ld, pivots_.data(),
                     b, p_.ld, infos_.data(), p_.batch);
      return;
    }
    int info = 0;
    BASALT_CHECKED(p_.precision, cublas, getrsBatched, handle(), CUBLAS_OP_N, p_.n,
                   inverts_ ? p_.n : p_.nrhs, a, p_.ld, pivots_.data(), b, p_.ld, &info, p_.batch);
    check_info(p_, info);
  }

  Problem p_;
  bool uses_getri_;
  bool inverts_;
  Index a_bytes_;
  Index b_bytes_;     // of the right-hand sides, or of the inverses
  Buffer<char> own_;  // A, B and the identities
  Buffer<int> pivots_;
  Buffer<int> infos_;
};

}  // namespace

std::unique_ptr<Solver> cublas_batch_solver(const Problem& problem, CusolverApi api) {
  require_room(Memory::device, 3 * problem.bytes());
  return std::make_unique<CublasBatch>(problem, api);
}

}  // namespace basalt::trials
