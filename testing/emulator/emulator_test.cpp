// The emulator must compute as a GPU does, and must catch what it claims to catch.
#include <cublas_v2.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include <basalt_intrinsics.cuh>

namespace basalt::cuda {
namespace {

using Word = unsigned long long;
using Words = std::array<Word, 8>;

// Adds 1 to blockDim.x by warps, then the warps' sums through shared memory.
__global__ void sum_threads(Word* sums) {
  auto* of_warp = reinterpret_cast<Word*>(shared_memory());
  Word sum = threadIdx.x + 1;
  for (int bit = 16; bit > 0; bit /= 2) sum += __shfl_xor_sync(~0U, sum, bit);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < blockDim.x / 32)
    atomicAdd(&sums[blockIdx.y * gridDim.x + blockIdx.x], of_warp[threadIdx.x]);
}

__global__ void vote(Word* results) {
  if (threadIdx.x >= 32) return;
  const Words found = {__ballot_sync(~0U, threadIdx.x % 8 == 0),
                       warp_max(threadIdx.x + 5),
                       warp_min(threadIdx.x + 5),
                       __shfl_sync(~0U, threadIdx.x * 2, 7),
                       static_cast<Word>(__syncthreads_or(threadIdx.x == 9)),
                       static_cast<Word>(__syncthreads_or(0))};
  if (threadIdx.x == 3) std::memcpy(results, found.data(), sizeof found);
}

// Each block waits for the next one's count, so that none can run to its end alone.
__global__ void count_down(Word* pairs) {
  Word arrived = blockIdx.x + 1 == gridDim.x;
  Word count = 0;
  while (arrived == 0) load_pair(pairs + 2 * (blockIdx.x + 1), arrived, count);
  __syncthreads();
  if (threadIdx.x == 0) store_pair(pairs + 2 * blockIdx.x, 1, count + 1);
}

__global__ void diverge(Word* /*unused*/) {
  if (threadIdx.x == 0) return __syncthreads();
  __syncwarp();
}

class Emulator : public testing::Test {
 protected:
  void SetUp() override {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    setenv("BASALT_EMULATED_GPUS", "2", 1);
    ASSERT_EQ(cudaMalloc(&words_, sizeof(Words)), cudaSuccess);
    ASSERT_EQ(cudaMemset(words_, 0, sizeof(Words)), cudaSuccess);
  }

  void TearDown() override { EXPECT_EQ(cudaFree(words_), cudaSuccess); }

  cudaError_t launch(void (*kernel)(Word*), dim3 blocks, unsigned threads,
                     std::size_t shared_bytes = 0, bool cooperative = false) {
    return launch_kernel(kernel, words_, blocks, threads, shared_bytes, nullptr, cooperative);
  }

  Words download() {
    Words words{};
    EXPECT_EQ(cudaMemcpy(words.data(), words_, sizeof words, cudaMemcpyDeviceToHost), cudaSuccess);
    return words;
  }

  Word* words_ = nullptr;
};

TEST_F(Emulator, ThreadsOfABlockShareMemoryAndMeet) {
  ASSERT_EQ(launch(sum_threads, {2, 2}, 96, 24), cudaSuccess);
  EXPECT_EQ(download(), (Words{4656, 4656, 4656, 4656}));
}

TEST_F(Emulator, VotesSkipThreadsThatExited) {
  ASSERT_EQ(launch(vote, 1, 70), cudaSuccess);
  EXPECT_EQ(download(), (Words{0x01010101, 36, 5, 14, 1, 0}));
}

TEST_F(Emulator, OnlyCooperativeBlocksInterleave) {
  EXPECT_DEATH(launch(count_down, 4, 64), "deadlock");
  ASSERT_EQ(launch(count_down, 4, 64, 0, true), cudaSuccess);
  EXPECT_EQ(download(), (Words{1, 4, 1, 3, 1, 2, 1, 1}));
}

TEST_F(Emulator, RefusesWhatAGpuRefuses) {
  void* too_much = nullptr;
  EXPECT_EQ(cudaMalloc(&too_much, std::size_t{3} << 30), cudaErrorMemoryAllocation);
  EXPECT_EQ(launch(vote, 1, 1025), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch(vote, 1, 32, 97 << 10), cudaErrorInvalidValue);
  EXPECT_EQ(launch(vote, 9, 1024, 0, true), cudaErrorCooperativeLaunchTooLarge);
}

TEST_F(Emulator, StopsAtMistakes) {
  Words host{};
  EXPECT_DEATH(launch(diverge, 1, 32), "different barriers");
  EXPECT_DEATH(launch(sum_threads, 1, 96, 16), "shared memory");
  EXPECT_DEATH((launch(sum_threads, 9, 32, 8), cudaFree(words_)), "outside");
  EXPECT_DEATH(cudaMemcpy(words_, host.data(), 8, cudaMemcpyDeviceToHost), "not in host memory");
  EXPECT_DEATH(cudaMemcpy(host.data(), words_ + 1, 64, cudaMemcpyDefault), "overruns");
}

TEST_F(Emulator, MultipliesOnlyOnTheHandlesGpu) {
  auto* numbers = reinterpret_cast<double*>(words_);
  const auto square_on = [&](int device) {
    const double one = 1;
    cublasHandle_t handle = nullptr;
    cudaSetDevice(device);
    cublasCreate(&handle);
    return cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, numbers, 1, numbers, 1,
                       &one, numbers + 1, 1);
  };
  const double three = 3;
  ASSERT_EQ(cudaMemcpy(numbers, &three, sizeof three, cudaMemcpyDefault), cudaSuccess);
  ASSERT_EQ(square_on(0), CUBLAS_STATUS_SUCCESS);
  EXPECT_EQ(std::bit_cast<double>(download()[1]), 9);
  EXPECT_DEATH(square_on(1), "is on GPU 0, not GPU 1");
}

}  // namespace
}  // namespace basalt::cuda
