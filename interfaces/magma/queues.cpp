// Queues, and the copies that run on them.
#include <cstring>
#include <new>

#include "interfaces/magma/common.hpp"

using namespace basalt::magma;

struct magma_queue {
  int gpu = 0;
  device::Stream stream = nullptr;
  device::Cublas cublas = nullptr;  // made at its first use: a handle takes tens of megabytes
  bool owns_stream = false;
  bool owns_cublas = false;
};

void magma_queue_create_from_cuda(magma_device_t device, CUstream_st* stream, cublasContext* cublas,
                                  cusparseContext* /*cusparse*/, magma_queue_t* queue) {
  magma_setdevice(device);
  *queue = new (std::nothrow) magma_queue{static_cast<int>(device), stream, cublas};
  if (*queue == nullptr) succeeded(__func__, "out of host memory");
  if (cublas != nullptr) succeeded(__func__, device::attach(cublas, stream));
}

void magma_queue_create(magma_device_t device, magma_queue_t* queue) {
  magma_queue_create_from_cuda(device, nullptr, nullptr, nullptr, queue);
  if (*queue != nullptr && has_gpu())
    (*queue)->owns_stream = succeeded(__func__, device::create_stream(&(*queue)->stream));
}

void magma_queue_destroy(magma_queue_t queue) {
  if (queue == nullptr) return;
  if (queue->owns_cublas) device::destroy_cublas(queue->cublas);
  if (queue->owns_stream) succeeded(__func__, device::destroy_stream(queue->stream));
  delete queue;
}

void magma_queue_sync(magma_queue_t queue) {
  if (has_gpu()) succeeded(__func__, device::wait_for(magma_queue_get_cuda_stream(queue)));
}

magma_int_t magma_queue_get_device(magma_queue_t queue) {
  return queue != nullptr ? queue->gpu : has_gpu() ? device::current_gpu() : 0;
}

CUstream_st* magma_queue_get_cuda_stream(magma_queue_t queue) {
  return queue != nullptr ? queue->stream : nullptr;
}

cublasContext* magma_queue_get_cublas_handle(magma_queue_t queue) {
  if (queue == nullptr || !has_gpu()) return nullptr;
  if (queue->cublas == nullptr) {
    queue->owns_cublas = succeeded(__func__, device::create_cublas(queue->gpu, &queue->cublas));
    if (queue->owns_cublas) succeeded(__func__, device::attach(queue->cublas, queue->stream));
  }
  return queue->cublas;
}

void magma_copymatrix_async(magma_int_t m, magma_int_t n, magma_int_t element_size,
                            const void* from, magma_int_t ld_from, void* to, magma_int_t ld_to,
                            magma_queue_t queue) {
  if (m == 0 || n == 0) return;
  if (m < 0 || n < 0 || element_size < 1 || ld_from < m || ld_to < m || !from || !to) {
    std::fprintf(stderr,
                 "magma: cannot copy a %lld x %lld matrix from %p, with leading dimension %lld, "
                 "to %p, with leading dimension %lld\n",
                 1LL * m, 1LL * n, from, 1LL * ld_from, to, 1LL * ld_to);
    return;
  }
  const auto size = static_cast<std::size_t>(element_size);
  device::Copy copy{from, size * ld_from, to, size * ld_to, size * m, static_cast<std::size_t>(n)};
  if (ld_from == m && ld_to == m) {
    copy.bytes *= copy.count;
    copy.count = 1;
  }
  if (has_gpu()) {
    succeeded("magma: copying", device::start_copy(copy, magma_queue_get_cuda_stream(queue)));
    return;
  }
  for (std::size_t run = 0; run < copy.count; ++run) {
    std::memmove(static_cast<char*>(to) + run * copy.to_pitch,
                 static_cast<const char*>(from) + run * copy.from_pitch, copy.bytes);
  }
}

void magma_copymatrix(magma_int_t m, magma_int_t n, magma_int_t element_size, const void* from,
                      magma_int_t ld_from, void* to, magma_int_t ld_to, magma_queue_t queue) {
  magma_copymatrix_async(m, n, element_size, from, ld_from, to, ld_to, queue);
  magma_queue_sync(queue);
}
