#include "testing/support/buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string>
#include <system_error>

#include "testing/support/gpu.hpp"
#include "testing/support/parallel.hpp"

namespace basalt::support {
namespace {

constexpr std::size_t page_bytes = 4096;
constexpr std::size_t chunk_bytes = std::size_t{16} << 20;

std::shared_ptr<void> map_pages(std::size_t bytes, bool huge) {
  void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(),
                            "allocating " + std::to_string(bytes) + " bytes of host memory");
  }
  std::shared_ptr<void> pages(data, [bytes](void* start) { munmap(start, bytes); });
  if (huge) madvise(data, bytes, MADV_HUGEPAGE);  // Only a hint.
  const auto chunks = static_cast<Index>((bytes + chunk_bytes - 1) / chunk_bytes);
  parallel_for(chunks, threads_for(static_cast<Index>(bytes / 64)), [&](Index chunk, int) {
    const std::size_t end = std::min(bytes, (chunk + 1) * chunk_bytes);
    for (std::size_t at = chunk * chunk_bytes; at < end; at += page_bytes) {
      static_cast<char*>(data)[at] = 0;
    }
  });
  return pages;
}

}  // namespace

const char* name_of(Memory memory) {
  if (memory == Memory::pageable) return "pageable";
  return memory == Memory::pinned ? "pinned" : "device";
}

std::shared_ptr<void> allocate(Memory memory, std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 1);
  if (memory == Memory::device) return {gpu::allocate(bytes), gpu::release};
  // Pageable memory is mapped as malloc would map it.
  if (memory == Memory::pageable) return map_pages(bytes, false);
  // Registering touched pages is ten times as fast as cudaMallocHost.
  const std::shared_ptr<void> pages = map_pages(bytes, true);
  gpu::pin(pages.get(), bytes);
  return {pages.get(), [pages](void* data) { gpu::unpin(data); }};
}

void copy_bytes(Memory memory, void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if (memory == Memory::device) {
    gpu::copy(to, bytes, from, bytes, bytes, 1);
  } else {
    std::memcpy(to, from, bytes);
  }
}

}  // namespace basalt::support
