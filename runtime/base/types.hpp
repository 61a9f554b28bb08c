// The vocabulary of every layer. Also compiled by nvcc, so C++17.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace basalt::core {

using Index = std::int64_t;

// Larger than any size, yet safe to add to one.
constexpr Index unbounded = std::numeric_limits<Index>::max() / 4;

constexpr Index ceil_div(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index round_up(Index value, Index step) { return ceil_div(value, step) * step; }
constexpr int clamped_to_int(Index value) {
  constexpr Index extreme = std::numeric_limits<int>::max() - 1;
  return static_cast<int>(std::clamp(value, -extreme, extreme));
}

enum class Precision : char { s = 's', d = 'd', c = 'c', z = 'z' };

constexpr bool is_complex(Precision p) { return p == Precision::c || p == Precision::z; }
constexpr bool is_single(Precision p) { return p == Precision::s || p == Precision::c; }
constexpr Index size_of(Precision p) {
  return Index{is_single(p) ? 4 : 8} * (is_complex(p) ? 2 : 1);
}

// Real operations per operation of the textbook count.
constexpr double flop_weight(Precision p) { return is_complex(p) ? 4 : 1; }

enum class Uplo : char { lower = 'L', upper = 'U' };
enum class Side : char { left = 'L', right = 'R' };
enum class Diag : char { non_unit = 'N', unit = 'U' };
enum class Op : char { none = 'N', transpose = 'T', adjoint = 'C' };

constexpr Uplo opposite(Uplo uplo) { return uplo == Uplo::lower ? Uplo::upper : Uplo::lower; }

enum class Access { read = 1, write = 2, modify = 3 };
enum class Placement { dynamic, owner };

struct Tiling {
  Index mb = unbounded;  // a multiple of nb
  Index nb = unbounded;
};

constexpr int most_gpus = 8;
constexpr int most_cpus = 232;  // StarPU's table of workers, less four for each GPU

// What kernels discover in the numbers. With GPUs it lies in pinned memory, which they write
// directly. The tasks that set bad_pivot run one after another, so the first one stays.
struct Info {
  Index bad_pivot = 0;  // LAPACK's info
  Index not_finite = 0;
};

}  // namespace basalt::core
