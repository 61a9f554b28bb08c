// The product of planes on Hopper, compiled for sm_90a alone. A block's last warp has the copy
// engine fill a ring of stages, from which two groups of four warps multiply. Two blocks with the
// same lines of A form a cluster, and each fetches half of those for both.
#include "backends/cuda/driver_functions.hpp"
#include "backends/cuda/int8/tiles.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int stage_depth = 128;
constexpr int stages = 4;
constexpr int cluster_blocks = 2;
constexpr int shared_rows = PlaneTile::rows / cluster_blocks;
constexpr int multiplying_warps = 8;
constexpr int threads = (multiplying_warps + 1) * warp_size;

struct Stage {
  std::uint8_t a[PlaneTile::rows * stage_depth];
  std::uint8_t b[PlaneTile::cols * stage_depth];
};

// The copy engine's swizzle repeats every 1024 bytes.
struct alignas(1024) Shared {
  Stage ring[stages];
  std::uint64_t filled[stages];
  std::uint64_t emptied[stages];
};

struct Arguments {
  CUtensorMap a;
  CUtensorMap b;
  int a_lines;
  int b_lines;
  int steps;
  Sums sums;
  Modulus moduli[most_planes];
};

using cuda::shared_address;

__device__ __forceinline__ void install(std::uint64_t* barrier, int arrivals) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(shared_address(barrier)), "r"(arrivals)
               : "memory");
}

// At that block's copy of the barrier.
__device__ __forceinline__ void arrive(std::uint64_t* barrier, int block) {
  asm volatile(
      "{ .reg .u32 there; mapa.shared::cluster.u32 there, %0, %1;"
      "mbarrier.arrive.shared::cluster.b64 _, [there]; }" ::"r"(shared_address(barrier)),
      "r"(block)
      : "memory");
}

__device__ __forceinline__ void expect(std::uint64_t* barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(barrier)),
               "r"(bytes)
               : "memory");
}

__device__ __forceinline__ void await(std::uint64_t* barrier, int round) {
  asm volatile(
      "{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1;"
      "@!done bra again; }" ::"r"(shared_address(barrier)),
      "r"(round & 1)
      : "memory");
}

__device__ __forceinline__ void fetch(void* to, const CUtensorMap* from, int depth, int line,
                                      std::uint64_t* barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(to)),
      "l"(from), "r"(depth), "r"(line), "r"(shared_address(barrier))
      : "memory");
}

__device__ __forceinline__ void fetch_for_cluster(void* to, const CUtensorMap* from, int depth,
                                                  int line, std::uint64_t* barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(to)),
      "l"(from), "r"(depth), "r"(line), "r"(shared_address(barrier)), "n"((1 << cluster_blocks) - 1)
      : "memory");
}

// Of lines of 128 swizzled bytes, in groups of eight. Addresses and strides count 16 bytes.
__device__ __forceinline__ std::uint64_t descriptor(const std::uint8_t* first) {
  constexpr std::uint64_t swizzled = std::uint64_t{1} << 62;
  constexpr std::uint64_t group_stride = std::uint64_t{8 * stage_depth / 16} << 32;
  constexpr std::uint64_t unused_stride = 1 << 16;
  return swizzled | group_stride | unused_stride | (shared_address(first) & 0x3ffff) / 16;
}

#define BASALT_4(i) "+r"(sums[i]), "+r"(sums[(i) + 1]), "+r"(sums[(i) + 2]), "+r"(sums[(i) + 3])
#define BASALT_16(i) BASALT_4(i), BASALT_4((i) + 4), BASALT_4((i) + 8), BASALT_4((i) + 12)
#define BASALT_64(i) BASALT_16(i), BASALT_16((i) + 16), BASALT_16((i) + 32), BASALT_16((i) + 48)

// Starts adding 32 terms to the sums of 64 lines of B with 256 lines of A.
__device__ __forceinline__ void multiply(int (&sums)[128], std::uint64_t b, std::uint64_t a) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k32.s32.u8.u8 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
      "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
      "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
      "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
      "%56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, "
      "%84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "
      "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "
      "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, "
      "%126, %127"
      "}, %128, %129, 1;"
      : BASALT_64(0), BASALT_64(64)
      : "l"(b), "l"(a));
}

// Tells the compiler that the sums may have changed, as they do while products run.
__device__ __forceinline__ void touch(int (&sums)[128]) {
  asm volatile("" : BASALT_64(0), BASALT_64(64)::"memory");
}

// One thread.
__device__ __forceinline__ void fill_stages(const Arguments& in, const PlaneTile& tile,
                                            Shared& shared) {
  const int own_rows = block_index() % cluster_blocks * shared_rows;
  // The last round only waits, since the block must outlive the other one's arrivals.
  for (int step = 0; step < in.steps + stages; ++step) {
    const int slot = step % stages;
    if (step >= stages) await(&shared.emptied[slot], step / stages - 1);
    if (step >= in.steps) continue;
    std::uint64_t* filled = &shared.filled[slot];
    expect(filled, sizeof(Stage));
    fetch_for_cluster(shared.ring[slot].a + own_rows * stage_depth, &in.a, step * stage_depth,
                      tile.plane * in.a_lines + tile.top + own_rows, filled);
    fetch(shared.ring[slot].b, &in.b, step * stage_depth, tile.plane * in.b_lines + tile.left,
          filled);
  }
}

__device__ __forceinline__ void multiply_stages(Shared& shared, int steps, int (&sums)[128]) {
  const int own_lines = warp_index() / 4 * 64;
  const auto release = [&](int step) {
    if (lane() < cluster_blocks) arrive(&shared.emptied[step % stages], lane());
  };
  touch(sums);
  for (int step = 0; step < steps; ++step) {
    const Stage& stage = shared.ring[step % stages];
    await(&shared.filled[step % stages], step / stages);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int p = 0; p < stage_depth; p += 32)
      multiply(sums, descriptor(stage.b + own_lines * stage_depth + p), descriptor(stage.a + p));
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
    if (step > 0) release(step - 1);
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  touch(sums);
  release(steps - 1);
}

__global__ void __cluster_dims__(cluster_blocks) __launch_bounds__(threads, 1)
    plane_kernel(const __grid_constant__ Arguments in) {
  char* const memory = cuda::shared_memory();
  Shared& shared = *reinterpret_cast<Shared*>(memory + -shared_address(memory) % alignof(Shared));
  if (const int slot = thread_index(); slot < stages) {
    install(&shared.filled[slot], 1);
    install(&shared.emptied[slot], cluster_blocks * multiplying_warps);
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  }
  cuda::meet_cluster();

  const PlaneTile tile = PlaneTile::mine(in.sums);
  if (warp_index() == multiplying_warps) {
    if (lane() == 0) fill_stages(in, tile, shared);
    return;
  }
  int sums[128]{};
  multiply_stages(shared, in.steps, sums);
  const Modulus modulus = in.moduli[tile.plane];
  store_bytes(
      sums, [&](int sum) { return modulus.remainder(sum); }, tile.at(in.sums, 0, 16 * warp_index()),
      in.sums.rows);
}

// `used` lines of the last plane are all that the tiles reach.
CUtensorMap map_of(const Planes& planes, int count, Index used, cuuint32_t lines_per_tile) {
  const auto depth = static_cast<cuuint64_t>(planes.depth);
  const cuuint64_t sizes[] = {depth, static_cast<cuuint64_t>((count - 1) * planes.lines + used)};
  const cuuint32_t box[] = {stage_depth, lines_per_tile};
  const cuuint32_t steps[] = {1, 1};
  CUtensorMap map{};
  const CUresult status = driver().describe_tiles(
      &map, CU_TENSOR_MAP_DATA_TYPE_UINT8, 2, planes.first, sizes, &depth, box, steps,
      CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  check(static_cast<cudaError_t>(status), "cuTensorMapEncodeTiled");
  return map;
}

}  // namespace

// A shallow product would not fill the ring. It also keeps the portable kernel tested on this card.
bool suits_hopper(const Target& target, const Planes& a) {
  return target.architecture == 9 && a.depth > 2 * stage_depth &&
         driver().describe_tiles != nullptr;
}

void multiply_on_hopper(const Target& target, const Planes& a, const Planes& b,
                        const ResidueSystem& system, const Sums& sums) {
  const int planes = system.planes();
  Arguments arguments{map_of(a, planes, sums.rows, shared_rows),
                      map_of(b, planes, sums.cols, PlaneTile::cols),
                      static_cast<int>(a.lines),
                      static_cast<int>(b.lines),
                      static_cast<int>(a.depth / stage_depth),
                      sums};
  for (int plane = 0; plane < planes; ++plane)
    arguments.moduli[plane] = system.splitting.of[plane].modulus;
  launch(target, "the INT8 product", plane_kernel,
         {planes * PlaneTile::count(sums), threads, sizeof(Shared) + alignof(Shared)}, arguments);
}

}  // namespace basalt::core::gpu
