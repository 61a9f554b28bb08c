#include <cmath>

#include "testing/bench/function.hpp"

namespace basalt::bench {
namespace {

using Index = std::int64_t;

constexpr int threads = 256;
constexpr int columns_per_thread = 16;

unsigned groups(Index count, int size) { return (count + size - 1) / size; }

__device__ Index thread_index() { return Index{blockIdx.x} * threads + threadIdx.x; }

__device__ double entry(const Kernel& a, Index i, Index j) {
  constexpr Index prime = 2654435761;
  const double* p = a.points + 3 * i;
  const double* q = a.points + 3 * (a.is_symmetric ? j : j * prime % a.n);
  double square = 0;
  for (int k = 0; k < 3; ++k) square += (p[k] - q[k]) * (p[k] - q[k]);
  return 1 / (sqrt(square) + 1 / sqrt(static_cast<double>(a.n)));
}

// Fibonacci's spiral.
__global__ void place(Kernel a) {
  const Index i = thread_index();
  if (i >= a.n) return;
  const double height = 1 - (2.0 * i + 1) / a.n;
  const double angle = i * M_PI * (3 - sqrt(5.0));
  a.points[3 * i] = sqrt(1 - height * height) * cos(angle);
  a.points[3 * i + 1] = sqrt(1 - height * height) * sin(angle);
  a.points[3 * i + 2] = height;
}

__global__ void fill_block(Kernel a, double* block, Index ld, Index top, Index left, Index rows,
                           Index columns) {
  const Index i = thread_index();
  const Index first = Index{blockIdx.y} * columns_per_thread;
  for (Index j = first; i < rows && j < min(first + columns_per_thread, columns); ++j)
    block[i + j * ld] = entry(a, top + i, left + j);
}

__global__ void multiply_rows(Kernel a, const double* x, double* product) {
  const Index i = thread_index();
  if (i >= a.n) return;
  double sum = 0;
  for (Index j = 0; j < a.n; ++j) sum += entry(a, i, j) * x[j];
  product[i] = sum;
}

}  // namespace

void Kernel::place_points() const { place<<<groups(n, threads), threads>>>(*this); }

void Kernel::fill(double* block, Index ld, Index first_row, Index first_column, Index rows,
                  Index columns, void* stream) const {
  const dim3 grid(groups(rows, threads), groups(columns, columns_per_thread));
  fill_block<<<grid, threads, 0, static_cast<cudaStream_t>(stream)>>>(*this, block, ld, first_row,
                                                                      first_column, rows, columns);
}

void Kernel::multiply(const double* x, double* product) const {
  multiply_rows<<<groups(n, threads), threads>>>(*this, x, product);
}

}  // namespace basalt::bench
