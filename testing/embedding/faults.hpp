// Makes the library's dependencies fail. This program defines some of their functions, and so comes
// between them and the library, on a real GPU as on an emulated one.
#pragma once

#include <atomic>

namespace basalt::unit {

// One kind of call, from any thread.
class Fault {
 public:
  // Lets `passing` calls through, and fails the next one, or all that follow.
  void arm(long passing, bool for_good = false) {
    struck_ = false;
    for_good_ = for_good;
    left_ = passing + 1;
  }

  // Returns whether a call was failed.
  bool disarm() {
    left_ = 0;
    for_good_ = false;
    return struck_;
  }

  bool strikes() {
    if (for_good_ && struck_) return true;
    if (left_ <= 0 || --left_ != 0) return false;
    return struck_ = true;
  }

 private:
  std::atomic<long> left_ = 0;
  std::atomic<bool> for_good_ = false;
  std::atomic<bool> struck_ = false;
};

namespace faults {

inline Fault operator_new;
inline Fault gpu_memory;     // cudaMalloc
inline Fault pinned_memory;  // cudaHostAlloc
inline Fault pinning;        // cudaHostRegister
inline Fault busy_gpu;       // cudaSetDevice, as when another process has the GPU to itself
inline Fault stream;         // cudaStreamCreateWithFlags, which StarPU calls as it starts
inline Fault cublas;         // cublasZgemm
inline Fault kernel;         // cublasZgemm is given a wild pointer, which only a real GPU survives

// What cudaMalloc and cudaHostAlloc have given out, and has not been freed.
long gpu_bytes_held();
long pinned_bytes_held();

}  // namespace faults
}  // namespace basalt::unit
