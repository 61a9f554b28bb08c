// What the embedding tests share.
#pragma once

#include "testing/unit/harness/harness.hpp"

namespace basalt::unit {

inline void solve_on(const Path& path, unsigned seed = 1, Index n = 40) {
  check_gesv(path, random_matrix(path.precision, n, n, seed),
             random_matrix(path.precision, n, 2, seed));
}

inline void expect_singular_on(const Path& path) {
  Matrix a = identity(40);
  a(20, 20) = 0;
  EXPECT_EQ(gesv(path, a, Matrix(40, 1)).info, 21);
}

// Factors a random matrix, and has the call's progress told to `progress`.
inline Index factor_watched(const Path& path, basalt_progress_function progress, void* data) {
  const Index n = 40;
  const Array a(path.storage(), random_matrix(path.precision, n, n));
  Pivots pivots(n);
  const auto call = [&](basalt_options* options, basalt_report* report) {
    basalt_options_set_progress(options, progress, data);
    return BASALT_CALL(path.precision, getrf_ex, n, n, a.data(), a.ld(), pivots.data(), options,
                       report);
  };
  return call_on(path, call).info;
}

inline Path on_cores() { return make_path(Route::cores, BASALT_DOUBLE); }
inline Path on_caller() { return make_path(Route::small, BASALT_DOUBLE); }

// The emulator takes about a thousand times as long as a GPU, so loops are shorter on it.
inline bool is_emulated(const Path& path) {
  return path.gpu && query().devices.at(1).name == "Basalt emulated GPU";
}

// Sanitizers hold freed memory back, and need much address space and stack.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

}  // namespace basalt::unit
