#include "interfaces/magma/device.hpp"

#include "interfaces/magma/blas.hpp"

namespace basalt::magma::device {

constexpr Failure absent = "this build has no CUDA";

int gpu_count() { return 0; }
int current_gpu() { return 0; }
Failure choose_gpu(int /*gpu*/) { return absent; }
bool holds(const void* /*pointer*/) { return false; }
Failure allocate(Memory /*kind*/, void** /*memory*/, std::size_t /*bytes*/) { return absent; }
Failure release(Memory /*kind*/, void* /*memory*/) { return absent; }
Failure create_stream(Stream* /*stream*/) { return absent; }
Failure destroy_stream(Stream /*stream*/) { return absent; }
Failure start_copy(const Copy& /*copy*/, Stream /*stream*/) { return absent; }
Failure wait_for(Stream /*stream*/) { return absent; }
Failure create_cublas(int /*gpu*/, Cublas* /*handle*/) { return absent; }
Failure attach(Cublas /*handle*/, Stream /*stream*/) { return absent; }
void destroy_cublas(Cublas /*handle*/) {}
std::unique_ptr<Blas> blas_on(Cublas /*handle*/, Stream /*stream*/, char /*precision*/) {
  return {};
}
Failure launch(const EntryJob& /*job*/, Stream /*stream*/) { return absent; }

}  // namespace basalt::magma::device
