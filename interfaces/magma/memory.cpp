// Allocation. With no GPU every kind of memory is the host's.
#include <cstdlib>

#include "basalt/basalt.h"
#include "interfaces/magma/common.hpp"

using namespace basalt::magma;
using device::Memory;

namespace {

// A size of 0 still gets an address of its own.
std::size_t padded(std::size_t bytes) { return bytes > 0 ? bytes : sizeof(magmaDoubleComplex); }

bool obtain(Memory kind, void** memory, std::size_t bytes) {
  if (!has_gpu()) return magma_malloc_cpu(memory, bytes) == MAGMA_SUCCESS;
  const auto try_once = [&] { return device::allocate(kind, memory, padded(bytes)) == nullptr; };
  // Basalt caches memory between calls, which a program written for MAGMA counts as free.
  if (try_once() || (basalt_release_memory() == 0 && try_once())) return true;
  *memory = nullptr;
  return false;
}

magma_int_t release(const char* routine, Memory kind, void* memory) {
  if (!has_gpu() || memory == nullptr) return magma_free_cpu(memory);
  return succeeded(routine, device::release(kind, memory)) ? MAGMA_SUCCESS : MAGMA_ERR_INVALID_PTR;
}

}  // namespace

magma_int_t magma_malloc_cpu(void** memory, size_t bytes) {
  if (posix_memalign(memory, 64, padded(bytes)) == 0) return MAGMA_SUCCESS;
  *memory = nullptr;
  return MAGMA_ERR_HOST_ALLOC;
}

magma_int_t magma_malloc(magma_ptr* memory, size_t bytes) {
  return obtain(Memory::device, memory, bytes) ? MAGMA_SUCCESS : MAGMA_ERR_DEVICE_ALLOC;
}

magma_int_t magma_malloc_pinned(void** memory, size_t bytes) {
  return obtain(Memory::pinned, memory, bytes) ? MAGMA_SUCCESS : MAGMA_ERR_HOST_ALLOC;
}

magma_int_t magma_free_cpu(void* memory) {
  std::free(memory);
  return MAGMA_SUCCESS;
}

magma_int_t magma_free(magma_ptr memory) { return release(__func__, Memory::device, memory); }
magma_int_t magma_free_pinned(void* memory) { return release(__func__, Memory::pinned, memory); }
