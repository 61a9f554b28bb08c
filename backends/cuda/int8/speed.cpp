#include "backends/cuda/int8/speed.hpp"

#include "backends/cuda/check.hpp"
#include "backends/cuda/driver.hpp"
#include "backends/cuda/int8/launchers.hpp"
#include "backends/cuda/queue.hpp"
#include "runtime/memory/pool.hpp"

namespace basalt::core::gpu {
namespace {

constexpr int order = 2048;             // of the timed results, which fill any GPU
constexpr Index line_bytes = 16 << 10;  // of the deepest factors

// The operations per second of multiply(depth). It goes by the GPU's clock and by the best of
// several short runs, so that other programs' time slices do not count.
template <class Multiply>
double rate_of(Queue& queue, Index entry_bytes, Multiply multiply) {
  Backend& cuda = *cuda_backend();
  const auto stamp = [&] {
    return Block(cuda.record_event(queue.stream()), [&](Event old) { cuda.release_event(old); });
  };
  for (int depth = Planes::depth_unit;; depth *= 2) {
    double seconds = 1e9;
    for (int run = 0; run < 4; ++run) {
      const Block start = stamp();
      multiply(depth);
      seconds = std::min(seconds, cuda.seconds_between(start.get(), stamp().get()));
    }
    if (seconds > 2e-4 || entry_bytes * depth == line_bytes)
      return 2.0 * order * order * depth / seconds;
  }
}

}  // namespace

bool has_int8_products(int gpu) {
  const auto attribute = [&](cudaDeviceAttr name) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, name, gpu), "cudaDeviceGetAttribute");
    return value;
  };
  return 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
             attribute(cudaDevAttrComputeCapabilityMinor) >=
         75;
}

Int8Speed measure_int8_speed(Queue& queue, int gpu) {
  constexpr Index bytes = order * line_bytes;  // of the factors, and of the result
  const Block memory = pooled_block(cuda_gpu(gpu), 2 * bytes);
  auto* const factor = static_cast<std::uint8_t*>(memory.get());
  check(cudaMemsetAsync(factor, 0, 2 * bytes, queue.stream()), "cudaMemsetAsync");
  const auto native_rate = [&]<class T>(T one, auto gemm) {
    return rate_of(queue, sizeof(T), [&](int depth) {
      const auto* a = reinterpret_cast<const T*>(factor);
      check(gemm(queue.blas(), CUBLAS_OP_N, CUBLAS_OP_N, order, order, depth, &one, a, order, a,
                 depth, &one, reinterpret_cast<T*>(factor + bytes), order),
            "cuBLAS's matrix product");
    });
  };
  ResidueSystem one_plane = residue_system(Precision::d, fewest_moduli(Precision::d));
  one_plane.splitting.planes = 1;
  const double int8 = rate_of(queue, 1, [&](int depth) {
    const Planes plane{factor, order, depth};
    multiply_residues(queue.target(Precision::d), plane, plane, one_plane,
                      {factor + bytes, order, order});
  });
  return {int8 / native_rate(1.0F, cublasSgemm), int8 / native_rate(1.0, cublasDgemm)};
}

}  // namespace basalt::core::gpu
