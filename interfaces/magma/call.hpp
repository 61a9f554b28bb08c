// A blocking call of Basalt under one of MAGMA's names.
#pragma once

#include <algorithm>
#include <memory>

#include "basalt/basalt.h"
#include "interfaces/lapack/conventions.hpp"
#include "interfaces/lapack/pivots.hpp"
#include "interfaces/magma/common.hpp"

namespace basalt::magma {
// The two widths of magma_int_t must not share a class.
inline namespace BASALT_MAGMA_WIDTH {

using adapter::is_set;
using adapter::Pivots;

// Basalt picks its own tiles. This only sizes the workspaces that programs allocate.
constexpr Int block_size = 64;

// One call of a solver on a matrix of n columns, and the GPUs that it may use.
class Call {
 public:
  // For device memory, which is worked on where it lies.
  Call(const char* routine, Int n, Int* info) : routine_(routine), n_(n), info_(info) {}

  // For host memory: the current GPU, or the first `gpus` of them, unless the user has chosen.
  Call(const char* routine, Int n, Int* info, Int gpus) : Call(routine, n, info) {
    if (!has_gpu() || is_set("BASALT_GPUS") || is_set("BASALT_NUM_GPUS")) return;
    const Int count = std::min<Int>({gpus, device::gpu_count(), MagmaMaxGPUs});
    options_.reset(adapter::create_options());
    if (!options_) {
      early_result_ = BASALT_ERROR_OUT_OF_MEMORY;
    } else if (count > 1) {
      early_result_ = basalt_options_set_int(options_.get(), "num_gpus", count);
    } else {
      early_result_ = basalt_options_set_int(options_.get(), "gpus", device::current_gpu());
    }
  }

  // Pivots in device memory go on as they are, for Basalt to refuse by name.
  Pivots pivots(Int* ipiv, Int m, Int n, Int lda) {
    const bool is_on_gpu = has_gpu() && device::holds(ipiv);
    Pivots result(ipiv, sizeof(Int) == sizeof(std::int64_t) || is_on_gpu, m, n, lda);
    if (result.is_out_of_memory()) early_result_ = BASALT_ERROR_OUT_OF_MEMORY;
    return result;
  }

  template <class Routine, class... Arguments>
  Int run(Routine* routine, Arguments... arguments) const {
    if (early_result_ != 0) return conclude(early_result_);
    const basalt_options* options = options_ ? options_.get() : adapter::default_options();
    return conclude(adapter::as_info(routine(arguments..., options, nullptr), n_));
  }

  Int finish(Int info) const {
    if (info_ != nullptr) *info_ = info;
    return info;
  }

  Int refuse_workspace(Int position, Int lwork, long long needed) const {
    std::fprintf(stderr, "%s: argument %lld, lwork, is %lld; it must be at least %lld\n", routine_,
                 1LL * position, 1LL * lwork, needed);
    return finish(-position);
  }

 private:
  [[nodiscard]] Int conclude(std::int64_t result) const {
    if (result >= 0) return finish(static_cast<Int>(result));
    const bool is_ours = early_result_ == BASALT_ERROR_OUT_OF_MEMORY;
    succeeded(routine_, is_ours ? "out of host memory" : basalt_last_error());
    if (result == BASALT_ERROR_OUT_OF_MEMORY) return finish(MAGMA_ERR_ALLOCATION);
    if (result == BASALT_ERROR_SETTING) return finish(MAGMA_ERR_ILLEGAL_VALUE);
    return finish(result > MAGMA_ERR ? static_cast<Int>(result) : MAGMA_ERR_UNEXPECTED);
  }

  const char* routine_;
  Int n_;
  Int* info_;
  std::unique_ptr<basalt_options, decltype(&basalt_options_destroy)> options_{
      nullptr, basalt_options_destroy};
  std::int64_t early_result_ = 0;
};

}  // namespace BASALT_MAGMA_WIDTH
}  // namespace basalt::magma
