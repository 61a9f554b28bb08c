// The product of planes on any card from compute capability 7.5 on. Each of eight warps has 64 x 64
// sums, and all threads fill a ring of stages.
#include <basalt_int8_intrinsics.cuh>

#include "backends/cuda/int8/tiles.cuh"

namespace basalt::core::gpu {
namespace {

constexpr int threads = 256;
constexpr int stage_depth = 64;
constexpr int stage_bytes = (PlaneTile::rows + PlaneTile::cols) * stage_depth;

struct PortableArguments {
  Planes a;
  Planes b;
  Sums sums;
  bool are_magnitudes;
  Modulus moduli[most_planes];
};

// Of 16 bytes of a line, in a stage that has A's lines and then B's. Eight lines that a warp reads
// together lie in different banks.
__device__ __forceinline__ int place_of(int line, int part) {
  return line * stage_depth + (part ^ (line / 2 % 4)) * 16;
}

template <int stages>
__global__ void __launch_bounds__(threads, 1) portable_kernel(const PortableArguments in) {
  char* const ring = cuda::shared_memory();
  const PlaneTile tile = PlaneTile::mine(in.sums);
  const Index depth = in.a.depth;
  const int steps = static_cast<int>(depth / stage_depth);
  const int own_line = thread_index() / 4;
  const int own_part = thread_index() % 4;
  const Index own = own_line * depth + Index{own_part} * 16;
  const std::uint8_t* a = in.a.first + (tile.plane * in.a.lines + tile.top) * depth + own;
  const std::uint8_t* b = in.b.first + (tile.plane * in.b.lines + tile.left) * depth + own;
  const auto fill = [&](int step) {
    const int stage = step % stages * stage_bytes;
#pragma unroll
    for (int line = 0; line < PlaneTile::rows + PlaneTile::cols; line += threads / 4) {
      const std::uint8_t* from =
          line < PlaneTile::rows ? a + line * depth : b + (line - PlaneTile::rows) * depth;
      if (step < steps) {
        cuda::start_copy(ring + stage + place_of(line + own_line, own_part),
                         from + Index{step} * stage_depth);
      }
    }
    cuda::close_group_of_copies();
  };

  const int top = warp_index() % 4 * 64;
  const int left = warp_index() / 4 * 64;
  int sums[4][32]{};
  for (int step = 0; step < stages - 1; ++step) fill(step);
  for (int step = 0; step < steps; ++step) {
    cuda::await_copies<stages - 2>();
    __syncthreads();
    fill(step + stages - 1);
    const int stage = step % stages * stage_bytes;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const int part = 2 * half + lane() / 16;
      cuda::Fragment of_a[4];
      cuda::Fragment of_b[4];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const int line = 16 * i + lane() % 16;
        of_a[i].load(ring + stage + place_of(top + line, part));
        of_b[i].load(ring + stage + place_of(PlaneTile::rows + left + line, part));
      }
#pragma unroll
      for (int j = 0; j < 4; ++j) {
#pragma unroll
        for (int at = 0; at < 32; at += 4)
          cuda::add_products(&sums[j][at], of_b[j], of_a[at / 8], at / 4 % 2);
      }
    }
  }

  const Modulus modulus = in.moduli[tile.plane];
  const auto reduce = [&](int sum) {
    return in.are_magnitudes ? Rough::byte_below(sum) : modulus.remainder(sum);
  };
#pragma unroll
  for (int j = 0; j < 4; ++j)
    store_bytes(sums[j], reduce, tile.at(in.sums, top, left + 16 * j), in.sums.rows);
}

void run(const Target& target, const PortableArguments& arguments, int planes) {
  const bool has_room = target.shared_bytes >= 4 * stage_bytes;
  launch(target, "the INT8 product", has_room ? portable_kernel<4> : portable_kernel<2>,
         {planes * PlaneTile::count(arguments.sums), threads,
          std::size_t{stage_bytes} * (has_room ? 4 : 2)},
         arguments);
}

}  // namespace

void multiply_residues(const Target& target, const Planes& a, const Planes& b,
                       const ResidueSystem& system, const Sums& sums) {
  if (suits_hopper(target, a)) return multiply_on_hopper(target, a, b, system, sums);
  PortableArguments arguments{a, b, sums, false};
  for (int plane = 0; plane < system.planes(); ++plane)
    arguments.moduli[plane] = system.splitting.of[plane].modulus;
  run(target, arguments, system.planes());
}

void multiply_magnitudes(const Target& target, const Planes& a, const Planes& b, const Sums& sums) {
  run(target, {a, b, sums, true}, 1);
}

}  // namespace basalt::core::gpu
