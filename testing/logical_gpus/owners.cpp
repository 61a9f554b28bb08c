#include "owners.hpp"

#include <dlfcn.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

namespace basalt::logical {
namespace {

struct Allocation {
  std::size_t bytes;
  int gpu;
};

struct Records {
  std::mutex mutex;
  std::map<Object, int> objects;
  std::map<const char*, Allocation> allocations;
  std::array<std::size_t, max_gpus> reserved{};
  std::array<std::atomic<bool>, max_gpus> started{};
};

// Never destroyed: workers may still call while the process exits.
Records& records() {
  static auto* const all = new Records;
  return *all;
}

template <class Use>
auto with_records(Use use) {
  const std::lock_guard lock(records().mutex);
  return use(records());
}

int read_digit(const char* name, int fallback, int least, int most) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == '\0') return fallback;
  const int value = *text - '0';
  if (std::strlen(text) > 1 || value < least || value > most) {
    fail(std::string(name) + " is '" + text + "'; it must be a whole number from " +
         std::to_string(least) + " to " + std::to_string(most));
  }
  return value;
}

}  // namespace

int gpu_count() {
  static const int count = read_digit("BASALT_LOGICAL_GPUS", max_gpus, 1, max_gpus);
  return count;
}

bool has_peer_access() { return read_digit("BASALT_LOGICAL_PEER_ACCESS", 1, 0, 1) == 1; }

int& current_gpu() {
  thread_local int gpu = 0;
  return gpu;
}

void start(int gpu) { records().started.at(gpu) = true; }
bool has_started(int gpu) { return records().started.at(gpu); }

void fail(const std::string& message) {
  std::fprintf(stderr, "logical GPUs: %s\n", message.c_str());
  std::abort();
}

cudaError_t& own_last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t refuse(cudaError_t error) { return own_last_error() = error; }

void adopt(Object object, int gpu) {
  with_records([=](Records& all) { all.objects[object] = gpu; });
}

void disown(Object object) {
  with_records([=](Records& all) { all.objects.erase(object); });
}

std::optional<int> owner_of(Object object) {
  return with_records([=](const Records& all) {
    const auto found = all.objects.find(object);
    return found == all.objects.end() ? std::nullopt : std::optional(found->second);
  });
}

std::optional<int> owner_of_stream(cudaStream_t stream) {
  const bool built_in =
      stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
  return built_in ? current_gpu() : owner_of(stream);
}

bool reserve(int gpu, std::size_t bytes, std::size_t share) {
  return with_records([=](Records& all) {
    const bool fits = bytes <= share - all.reserved.at(gpu);
    if (fits) all.reserved.at(gpu) += bytes;
    return fits;
  });
}

void unreserve(int gpu, std::size_t bytes) {
  with_records([=](Records& all) { all.reserved.at(gpu) -= bytes; });
}

std::size_t reserved_bytes(int gpu) {
  return with_records([=](const Records& all) { return all.reserved.at(gpu); });
}

void adopt_memory(const void* start, std::size_t bytes, int gpu) {
  with_records([=](Records& all) {
    all.allocations[static_cast<const char*>(start)] = {bytes, gpu};
  });
}

void disown_memory(const void* start) {
  with_records([=](Records& all) {
    const auto gone = all.allocations.extract(static_cast<const char*>(start));
    if (!gone.empty()) all.reserved.at(gone.mapped().gpu) -= gone.mapped().bytes;
  });
}

std::optional<int> owner_of_memory(const void* address) {
  const auto* byte = static_cast<const char*>(address);
  return with_records([=](const Records& all) -> std::optional<int> {
    const auto after = all.allocations.upper_bound(byte);
    if (after == all.allocations.begin()) return std::nullopt;
    const auto& [start, allocation] = *std::prev(after);
    return byte < start + allocation.bytes ? std::optional(allocation.gpu) : std::nullopt;
  });
}

void require_owner(const char* call, const char* what, std::optional<int> owner,
                   std::optional<int> user) {
  if (InsideCuda::now() || !owner || !user || *owner == *user) return;
  fail(std::string(call) + ": " + what + " belongs to GPU " + std::to_string(*owner) +
       ", not GPU " + std::to_string(*user));
}

void* next_definition(const char* name) {
  void* function = dlsym(RTLD_NEXT, name);
  if (function == nullptr) fail(std::string("no library loaded after this one defines ") + name);
  return function;
}

}  // namespace basalt::logical
