// The kernel matrix of basalt_bench_function: 1 / (distance + spacing) between n points on a
// sphere. Unless it must be symmetric, its columns are scattered, so that every step of LU
// exchanges rows.
#pragma once

#include <cstdint>

namespace basalt::bench {

// Every pointer is to device memory.
struct Kernel {
  std::int64_t n;
  bool is_symmetric;
  double* points;  // three numbers for each

  void place_points() const;
  void fill(double* block, std::int64_t ld, std::int64_t first_row, std::int64_t first_column,
            std::int64_t rows, std::int64_t columns, void* stream) const;
  void multiply(const double* x, double* product) const;
};

}  // namespace basalt::bench
