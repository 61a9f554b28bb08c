// Which logical GPU owns what, and the means to reach the real CUDA libraries.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <optional>
#include <string>
#include <typeindex>
#include <utility>

namespace basalt::logical {

constexpr int max_gpus = 8;

// From BASALT_LOGICAL_GPUS and BASALT_LOGICAL_PEER_ACCESS.
int gpu_count();
bool has_peer_access();

inline bool is_gpu(int gpu) { return gpu >= 0 && gpu < gpu_count(); }
int& current_gpu();

// Whether a real GPU would have a context by now.
void start(int gpu);
bool has_started(int gpu);

// Ends the process. An error code would not do: StarPU ignores some, and retries.
[[noreturn]] void fail(const std::string& message);

// Makes `error` this thread's last error, and returns it.
cudaError_t refuse(cudaError_t error);
cudaError_t& own_last_error();

// A stream, event or handle. Being opaque, two of different kinds may have the same value.
struct Object : std::pair<std::type_index, const void*> {
  template <class T>
  Object(T* handle) : pair(typeid(handle), handle) {}
};

// Objects that CUDA's libraries make for themselves have no owner.
void adopt(Object object, int gpu);
void disown(Object object);
std::optional<int> owner_of(Object object);
// The built-in streams belong to the current GPU.
std::optional<int> owner_of_stream(cudaStream_t stream);

// Takes bytes from a GPU's share of the memory, if they fit.
bool reserve(int gpu, std::size_t bytes, std::size_t share);
void unreserve(int gpu, std::size_t bytes);
std::size_t reserved_bytes(int gpu);
void adopt_memory(const void* start, std::size_t bytes, int gpu);
// Also returns the bytes to their share.
void disown_memory(const void* start);
std::optional<int> owner_of_memory(const void* address);

// Fails if both are known, and differ.
void require_owner(const char* call, const char* what, std::optional<int> owner,
                   std::optional<int> user);

// Marks a call into CUDA. Calls that it makes in turn speak of the real GPU, and are not checked.
class InsideCuda {
 public:
  InsideCuda() { ++depth; }
  InsideCuda(const InsideCuda&) = delete;
  InsideCuda& operator=(const InsideCuda&) = delete;
  ~InsideCuda() { --depth; }

  static bool now() { return depth > 0; }

 private:
  static inline thread_local int depth = 0;
};

// The next definition of a function, after this library's own.
void* next_definition(const char* name);

template <class Result, class... Parameters>
struct Real {
  Result (*function)(Parameters...);

  Result operator()(Parameters... arguments) const {
    const InsideCuda inside;
    return function(arguments...);
  }
};

template <class Result, class... Parameters>
Real<Result, Parameters...> real(Result (* /*like*/)(Parameters...), void* function) {
  return {reinterpret_cast<Result (*)(Parameters...)>(function)};
}

}  // namespace basalt::logical

// Two steps, since CUDA's headers rename some functions by macro.
#define BASALT_QUOTE(name) #name
#define BASALT_REAL_QUERY(name)                                        \
  [] {                                                                 \
    static void* const function = next_definition(BASALT_QUOTE(name)); \
    return real(&name, function);                                      \
  }()
// All calls but queries start the current GPU.
#define BASALT_REAL(name) (start(current_gpu()), BASALT_REAL_QUERY(name))
