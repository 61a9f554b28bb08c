// Plants the faults that a second GPU would expose. Needs the library preloaded, showing three
// GPUs.
#include <cublas_v2.h>
#include <cuda.h>
#include <cusolverDn.h>
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

namespace {

constexpr int gpus = 3;

struct Gpu {
  double* numbers = nullptr;
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  cublasHandle_t blas = nullptr;
};

// Each fault is caught before CUDA is called, so it may be planted in a forked child.
class LogicalGpus : public testing::Test {
 protected:
  // Leaves GPU 1 current.
  void SetUp() override {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) GTEST_SKIP() << "no GPU";
    ASSERT_EQ(count, gpus) << "preload libbasalt_logical_gpus.so, with BASALT_LOGICAL_GPUS=3";
    make(2, other_);
    make(1, own_);
  }

  void TearDown() override {
    for (const Gpu* gpu : {&own_, &other_}) {
      if (gpu->blas == nullptr) continue;
      EXPECT_EQ(cublasDestroy(gpu->blas), CUBLAS_STATUS_SUCCESS);
      EXPECT_EQ(cudaEventDestroy(gpu->event), cudaSuccess);
      EXPECT_EQ(cudaStreamDestroy(gpu->stream), cudaSuccess);
      EXPECT_EQ(cudaFree(gpu->numbers), cudaSuccess);
    }
  }

  static void make(int number, Gpu& gpu) {
    const std::array<double, 4> numbers{1.0 + number};
    ASSERT_EQ(cudaSetDevice(number), cudaSuccess);
    ASSERT_EQ(cudaMalloc(reinterpret_cast<void**>(&gpu.numbers), sizeof numbers), cudaSuccess);
    ASSERT_EQ(cudaMemcpy(gpu.numbers, &numbers, sizeof numbers, cudaMemcpyDefault), cudaSuccess);
    ASSERT_EQ(cudaStreamCreate(&gpu.stream), cudaSuccess);
    ASSERT_EQ(cudaEventCreate(&gpu.event), cudaSuccess);
    ASSERT_EQ(cublasCreate(&gpu.blas), CUBLAS_STATUS_SUCCESS);
  }

  static cublasStatus_t add_square(cublasHandle_t handle, const double* x, double* sum) {
    const double one = 1;
    return cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, x, 1, x, 1, &one, sum, 1);
  }

  Gpu own_;
  Gpu other_;
};

TEST_F(LogicalGpus, StopAtAnotherGpusMemory) {
  EXPECT_DEATH(add_square(own_.blas, other_.numbers + 3, own_.numbers),
               "cublasDgemm_v2: an array belongs to GPU 2, not GPU 1");
  EXPECT_DEATH(cudaMemsetAsync(other_.numbers, 0, 8, own_.stream), "target belongs to GPU 2");
  EXPECT_DEATH(cudaMemcpyPeerAsync(own_.numbers, 1, other_.numbers, 0, 8, own_.stream),
               "source belongs to GPU 2, not GPU 0");
  cudaMemcpy3DPeerParms copy{};
  copy.dstPtr.ptr = own_.numbers;
  copy.dstDevice = 2;
  EXPECT_DEATH(cudaMemcpy3DPeer(&copy), "target belongs to GPU 1, not GPU 2");
}

TEST_F(LogicalGpus, StopAtAnotherGpusStreamEventOrHandle) {
  EXPECT_DEATH(cudaLaunchKernel(nullptr, 1, 1, nullptr, 0, other_.stream),
               "stream belongs to GPU 2");
  EXPECT_DEATH(cudaLaunchCooperativeKernel(nullptr, 1, 1, nullptr, 0, other_.stream),
               "stream belongs to GPU 2");
  EXPECT_DEATH(cudaEventRecord(own_.event, other_.stream), "event belongs to GPU 1, not GPU 2");
  EXPECT_DEATH(cudaEventRecord(other_.event, nullptr), "event belongs to GPU 2, not GPU 1");
  float milliseconds = 0;
  EXPECT_DEATH(cudaEventElapsedTime(&milliseconds, own_.event, other_.event), "second event");
  EXPECT_DEATH(cublasSetStream(own_.blas, other_.stream), "stream belongs to GPU 2");
  EXPECT_DEATH(add_square(other_.blas, own_.numbers, own_.numbers + 1), "handle belongs to GPU 2");
}

TEST_F(LogicalGpus, StopAtAnotherGpusCusolverHandle) {
  cusolverDnHandle_t solver = nullptr;
  ASSERT_EQ(cusolverDnCreate(&solver), CUSOLVER_STATUS_SUCCESS);
  ASSERT_EQ(cudaSetDevice(2), cudaSuccess);
  EXPECT_DEATH(cusolverDnDgetrf(solver, 1, 1, other_.numbers, 1, nullptr, nullptr, nullptr),
               "cusolverDnDgetrf: the handle belongs to GPU 1, not GPU 2");
  EXPECT_EQ(cusolverDnDestroy(solver), CUSOLVER_STATUS_SUCCESS);
}

TEST_F(LogicalGpus, AllowWhatRealGpusAllow) {
  ASSERT_EQ(cudaMemcpyPeerAsync(own_.numbers, 1, other_.numbers, 2, 8, other_.stream), cudaSuccess);
  ASSERT_EQ(cudaEventRecord(other_.event, other_.stream), cudaSuccess);
  ASSERT_EQ(cudaStreamWaitEvent(own_.stream, other_.event, 0), cudaSuccess);
  ASSERT_EQ(cublasSetStream(own_.blas, own_.stream), CUBLAS_STATUS_SUCCESS);
  ASSERT_EQ(add_square(own_.blas, own_.numbers, own_.numbers + 1), CUBLAS_STATUS_SUCCESS);
  double square = 0;
  ASSERT_EQ(cudaMemcpy(&square, own_.numbers + 1, 8, cudaMemcpyDefault), cudaSuccess);
  EXPECT_EQ(square, 9);
  EXPECT_EQ(cudaEventQuery(other_.event), cudaSuccess);
}

TEST_F(LogicalGpus, TellWhereAPointerLies) {
  cudaPointerAttributes attributes{};
  ASSERT_EQ(cudaPointerGetAttributes(&attributes, other_.numbers + 1), cudaSuccess);
  EXPECT_EQ(attributes.device, 2);
  const auto query = reinterpret_cast<decltype(&cuPointerGetAttributes)>(
      dlsym(RTLD_DEFAULT, "cuPointerGetAttributes"));
  CUpointer_attribute ordinal = CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
  int gpu = -1;
  void* answer = &gpu;
  ASSERT_EQ(query(1, &ordinal, &answer, reinterpret_cast<CUdeviceptr>(own_.numbers)), CUDA_SUCCESS);
  EXPECT_EQ(gpu, 1);
  EXPECT_EQ(cudaSetDevice(gpus), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

TEST_F(LogicalGpus, HaveAShareOfTheMemoryEach) {
  cudaDeviceProp properties{};
  std::size_t free = 0;
  std::size_t total = 0;
  ASSERT_EQ(cudaGetDeviceProperties(&properties, 1), cudaSuccess);
  ASSERT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
  EXPECT_EQ(total, properties.totalGlobalMem);
  EXPECT_EQ(free, total - 4 * sizeof(double));
  void* memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, free + 1), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
  ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
  ASSERT_EQ(cudaMalloc(&memory, free + 1), cudaSuccess);
  EXPECT_EQ(cudaFree(memory), cudaSuccess);
}

TEST_F(LogicalGpus, HavePeerAccessUnlessToldOtherwise) {
  for (const int wanted : {0, 1}) {
    setenv("BASALT_LOGICAL_PEER_ACCESS", wanted == 1 ? "1" : "0", 1);
    int can = -1;
    ASSERT_EQ(cudaDeviceCanAccessPeer(&can, 1, 2), cudaSuccess);
    EXPECT_EQ(can, wanted);
    const cudaError_t expected = wanted == 1 ? cudaSuccess : cudaErrorPeerAccessUnsupported;
    EXPECT_EQ(cudaDeviceEnablePeerAccess(2, 0), expected);
    EXPECT_EQ(cudaGetLastError(), expected);
  }
}

}  // namespace
