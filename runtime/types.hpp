// The vocabulary of every layer. Also compiled by nvcc, so C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace basalt::core {

using Index = std::int64_t;

// Larger than any size, yet safe to add to one.
constexpr Index unbounded = std::numeric_limits<Index>::max() / 4;

constexpr Index ceil_div(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index round_up(Index value, Index step) { return ceil_div(value, step) * step; }

enum class Precision : char { s = 's', d = 'd', c = 'c', z = 'z' };

constexpr bool is_complex(Precision p) { return p == Precision::c || p == Precision::z; }
constexpr bool is_single(Precision p) { return p == Precision::s || p == Precision::c; }
constexpr Index size_of(Precision p) {
  return Index{is_single(p) ? 4 : 8} * (is_complex(p) ? 2 : 1);
}

// Real operations per operation of the textbook count.
constexpr double flop_weight(Precision p) { return is_complex(p) ? 4 : 1; }

enum class Uplo : char { lower = 'L', upper = 'U' };
enum class Diag : char { non_unit = 'N', unit = 'U' };
enum class Op : char { none = 'N', transpose = 'T', adjoint = 'C' };

constexpr Uplo opposite(Uplo uplo) { return uplo == Uplo::lower ? Uplo::upper : Uplo::lower; }

// Stands for the host where a GPU's number is expected.
constexpr int host = -1;

// What kernels discover in the numbers. With GPUs it lies in pinned memory, which they write
// directly. The tasks that set bad_pivot run one after another, so the first one stays.
struct Findings {
  Index bad_pivot = 0;  // LAPACK's info
  Index not_finite = 0;
};

}  // namespace basalt::core
