#include <cublas_v2.h>

#include <algorithm>
#include <cmath>

#include "testing/bench/gpu_work.hpp"
#include "testing/support/buffer.hpp"
#include "testing/support/random.hpp"
#include "testing/testers/trials/cuda_status.hpp"

namespace basalt::bench {
namespace {

using support::Buffer;
using support::Memory;
using support::Part;
using trials::check;

constexpr int block_threads = 256;
constexpr int warp_threads = 32;
constexpr int column_groups = 32;

unsigned blocks_for(Index threads) { return (threads + block_threads - 1) / block_threads; }

__device__ Index thread_index() { return Index{blockIdx.x} * block_threads + threadIdx.x; }

__device__ double2 load(const GpuMatrix& a, Index at) {
  if (a.is_single && a.is_complex) {
    const float2 value = static_cast<const float2*>(a.data)[at];
    return {value.x, value.y};
  }
  if (a.is_single) return {static_cast<const float*>(a.data)[at], 0};
  if (a.is_complex) return static_cast<const double2*>(a.data)[at];
  return {static_cast<const double*>(a.data)[at], 0};
}

__device__ double draw(const GpuMatrix& a, std::uint64_t seed, Index i, Index j) {
  const double uniform = support::uniform(seed, i, j);
  const double value = a.centred ? 2 * uniform - 1 : uniform;
  return a.is_single ? static_cast<float>(value) : value;
}

__device__ double2 entry(const GpuMatrix& a, Index i, Index j) {
  if (a.data != nullptr) return load(a, i + j * a.ld);
  if (i == j && a.diagonal != 0) return {a.diagonal, 0};
  const bool mirrored = a.hermitian && i < j;
  const Index row = mirrored ? j : i;
  const Index column = mirrored ? i : j;
  const double real = draw(a, a.seed, row, column);
  if (!a.is_complex || (a.hermitian && i == j)) return {real, 0};
  return {real, draw(a, ~a.seed, row, column) * (mirrored ? -1 : 1)};
}

__device__ bool contains(Part part, Index i, Index j) {
  if (part == Part::lower) return i >= j;
  if (part == Part::upper) return i <= j;
  if (part == Part::strictly_lower) return i > j;
  if (part == Part::strictly_upper) return i < j;
  return true;
}

// Kahan's sum of complex products.
struct Sum {
  double2 value{0, 0};
  double2 lost{0, 0};

  __device__ static void add(double& sum, double& error, double term) {
    const double corrected = term - error;
    const double next = sum + corrected;
    error = (next - sum) - corrected;
    sum = next;
  }

  __device__ void add_product(double2 a, double2 x) {
    add(value.x, lost.x, a.x * x.x - a.y * x.y);
    add(value.y, lost.y, a.x * x.y + a.y * x.x);
  }
};

__global__ void fill_kernel(GpuMatrix source, void* data, Index ld) {
  const Index i = thread_index();
  if (i >= source.rows) return;
  for (Index j = blockIdx.y; j < source.columns; j += column_groups) {
    const double2 value = entry(source, i, j);
    const Index at = i + j * ld;
    if (source.is_single && source.is_complex) {
      static_cast<float2*>(data)[at] = {static_cast<float>(value.x), static_cast<float>(value.y)};
    } else if (source.is_single) {
      static_cast<float*>(data)[at] = static_cast<float>(value.x);
    } else if (source.is_complex) {
      static_cast<double2*>(data)[at] = value;
    } else {
      static_cast<double*>(data)[at] = value.x;
    }
  }
}

// A thread per row and group of columns.
__global__ void row_sums_kernel(GpuMatrix a, Part part, const double2* x, double2* sums) {
  const Index i = thread_index();
  if (i >= a.rows) return;
  Sum sum;
  for (Index j = blockIdx.y; j < a.columns; j += column_groups) {
    if (contains(part, i, j)) sum.add_product(entry(a, i, j), x[j]);
  }
  sums[i * column_groups + blockIdx.y] = sum.value;
}

// A warp per column: its sum of squares and, given x, its conjugate's product with x.
__global__ void column_sums_kernel(GpuMatrix a, Part part, const double2* x, double2* sums,
                                   double* squares) {
  const Index j = thread_index() / warp_threads;
  const Index lane = thread_index() % warp_threads;
  if (j >= a.columns) return;
  Sum sum;
  double square = 0;
  for (Index i = lane; i < a.rows; i += warp_threads) {
    if (!contains(part, i, j)) continue;
    const double2 value = entry(a, i, j);
    square += value.x * value.x + value.y * value.y;
    if (x != nullptr) sum.add_product({value.x, -value.y}, x[i]);
  }
  for (int step = warp_threads / 2; step > 0; step /= 2) {
    square += __shfl_down_sync(~0U, square, step);
  }
  if (lane == 0) squares[j] = square;
  if (x != nullptr) sums[thread_index()] = sum.value;
}

void finish(const char* kernel) {
  check(cudaGetLastError(), kernel);
  check(cudaStreamSynchronize(nullptr), kernel);
}

}  // namespace

void gpu_fill(const GpuMatrix& source, void* data, Index ld) {
  fill_kernel<<<dim3(blocks_for(source.rows), column_groups), block_threads>>>(source, data, ld);
  finish("filling a matrix");
}

support::Product gpu_multiply(const GpuMatrix& a, Part part, bool adjoint,
                              const support::Vector& x) {
  static_assert(column_groups == warp_threads, "both kernels leave as many sums for each result");
  const Index length = adjoint ? a.columns : a.rows;
  const Buffer<std::complex<double>> input(Memory::device, x);
  const Buffer<double2> sums(Memory::device, length * column_groups);
  const Buffer<double> squares(Memory::device, a.columns);
  const auto* weights = reinterpret_cast<const double2*>(input.data());
  column_sums_kernel<<<blocks_for(a.columns * warp_threads), block_threads>>>(
      a, part, adjoint ? weights : nullptr, sums.data(), squares.data());
  finish("summing columns");
  if (!adjoint) {
    row_sums_kernel<<<dim3(blocks_for(a.rows), column_groups), block_threads>>>(a, part, weights,
                                                                                sums.data());
    finish("summing rows");
  }

  const std::vector<double2> partial = sums.download();
  support::Product product{support::Vector(length)};
  for (Index i = 0; i < length; ++i) {
    long double real = 0;
    long double imaginary = 0;
    for (int group = 0; group < column_groups; ++group) {
      real += partial[i * column_groups + group].x;
      imaginary += partial[i * column_groups + group].y;
    }
    product.values[i] = {static_cast<double>(real), static_cast<double>(imaginary)};
  }
  for (const double square : squares.download()) {
    product.matrix_norm = support::worse(product.matrix_norm, std::sqrt(square));
  }
  return product;
}

void gpu_gemm(char precision, Index n, void* a, void* b, void* c) {
  static const cublasHandle_t handle = [] {
    cublasHandle_t made = nullptr;
    check(cublasCreate(&made), "cublasCreate");
    return made;
  }();
  const bool single = precision == 's' || precision == 'c';
  const bool complex = precision == 'c' || precision == 'z';
  const cudaDataType type =
      single ? (complex ? CUDA_C_32F : CUDA_R_32F) : (complex ? CUDA_C_64F : CUDA_R_64F);
  const float2 single_scalars[] = {{-1, 0}, {1, 0}};
  const double2 double_scalars[] = {{-1, 0}, {1, 0}};
  const auto scalar = [&](int which) {
    return single ? static_cast<const void*>(&single_scalars[which]) : &double_scalars[which];
  };
  const int order = static_cast<int>(n);
  check(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, order, order, order, scalar(0), a, type,
                     order, b, type, order, scalar(1), c, type, order,
                     single ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT),
        "cublasGemmEx");
  finish("cublasGemmEx");
}

}  // namespace basalt::bench
