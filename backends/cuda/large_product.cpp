#include "backends/cuda/large_product.hpp"

#include <cstdint>

#include "backends/cuda/queue.hpp"

namespace basalt::core::gpu {
namespace {

constexpr int hopper = 9;
constexpr Index tile_side = 128;
// One block fills a multiprocessor, so nothing hides its loading and storing of C.
constexpr Index least_depth = 1024;

// These need no clean-up.
struct Description {
  cublasLtMatmulDescOpaque_t operation;
  cublasLtMatrixLayoutOpaque_t a;
  cublasLtMatrixLayoutOpaque_t b;
  cublasLtMatrixLayoutOpaque_t c;

  explicit Description(const Product& product) {
    check(cublasLtMatmulDescInit(&operation, CUBLAS_COMPUTE_64F, CUDA_R_64F), "cuBLASLt");
    transpose(CUBLASLT_MATMUL_DESC_TRANSA, product.a);
    transpose(CUBLASLT_MATMUL_DESC_TRANSB, product.b);
    lay_out(a, product.a.stored());
    lay_out(b, product.b.stored());
    lay_out(c, product.c);
  }

  void transpose(cublasLtMatmulDescAttributes_t factor, const View& view) {
    const cublasOperation_t op = view.transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
    check(cublasLtMatmulDescSetAttribute(&operation, factor, &op, sizeof op), "cuBLASLt");
  }
  static void lay_out(cublasLtMatrixLayoutOpaque_t& layout, const View& view) {
    check(cublasLtMatrixLayoutInit(&layout, CUDA_R_64F, view.rows, view.cols, view.source.ld),
          "cuBLASLt");
  }
};

template <class Value>
void configure(cublasLtMatmulAlgo_t& kernel, cublasLtMatmulAlgoConfigAttributes_t name,
               Value value) {
  check(cublasLtMatmulAlgoConfigSetAttribute(&kernel, name, &value, sizeof value), "cuBLASLt");
}

bool can_run(cublasLtHandle_t handle, Description& in, const cublasLtMatmulAlgo_t& kernel) {
  cublasLtMatmulHeuristicResult_t verdict{};
  return cublasLtMatmulAlgoCheck(handle, &in.operation, &in.a, &in.b, &in.c, &in.c, &kernel,
                                 &verdict) == CUBLAS_STATUS_SUCCESS &&
         verdict.workspaceSize == 0;
}

// Looks in the family of the kernel that cuBLAS would pick.
std::optional<cublasLtMatmulAlgo_t> find_kernel(cublasLtHandle_t handle, Description& in) {
  cublasLtMatmulPreferenceOpaque_t preference;
  check(cublasLtMatmulPreferenceInit(&preference), "cuBLASLt");
  cublasLtMatmulHeuristicResult_t usual{};
  int found = 0;
  const cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(
      handle, &in.operation, &in.a, &in.b, &in.c, &in.c, &preference, 1, &usual, &found);
  if (status != CUBLAS_STATUS_SUCCESS || found == 0) return std::nullopt;

  cublasLtMatmulAlgo_t kernel = usual.algo;
  configure<std::uint32_t>(kernel, CUBLASLT_ALGO_CONFIG_TILE_ID, CUBLASLT_MATMUL_TILE_128x128);
  configure<std::uint32_t>(kernel, CUBLASLT_ALGO_CONFIG_STAGES_ID, CUBLASLT_MATMUL_STAGES_32x3);
  configure<std::uint16_t>(kernel, CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID,
                           CUBLASLT_MATMUL_INNER_SHAPE_MMA1688);
  configure<std::uint32_t>(kernel, CUBLASLT_ALGO_CONFIG_SPLITK_NUM, 1);
  // A misaligned product leads to another family, which must not be kept for the later ones.
  return can_run(handle, in, kernel) ? std::optional(kernel) : std::nullopt;
}

}  // namespace

Index LargeProducts::multiply_add(Queue& queue, Sign sign, const Product& whole) {
  // The kernel takes rows in pairs.
  const Index rows = whole.c.rows / 2 * 2;
  const Product product{whole.a.row_range(0, rows), whole.b, whole.c.row_range(0, rows)};
  const auto& [a, b, c] = product;
  const Target target = queue.target(Precision::d);
  const Index tiles = (c.rows / tile_side) * (c.cols / tile_side);
  if (target.architecture != hopper || a.cols < least_depth || tiles < 2 * target.multiprocessors)
    return 0;

  // A cuBLAS handle is also a cuBLASLt one.
  auto* handle = reinterpret_cast<cublasLtHandle_t>(queue.blas());
  Description in(product);
  auto& kernel = kernels_[a.transposed][b.transposed];
  if (!kernel) kernel = find_kernel(handle, in);
  if (!kernel || !can_run(handle, in, *kernel)) return 0;

  const double alpha = sign == Sign::plus ? 1 : -1;
  const double one = 1;
  const cublasStatus_t status =
      cublasLtMatmul(handle, &in.operation, &alpha, data(a), &in.a, data(b), &in.b, &one, data(c),
                     &in.c, data(c), &in.c, &*kernel, nullptr, 0, queue.stream());
  // Only now does it see how the arrays are aligned.
  if (status == CUBLAS_STATUS_NOT_SUPPORTED) return 0;
  check(status, "cuBLAS's matrix product");
  return rows;
}

}  // namespace basalt::core::gpu
