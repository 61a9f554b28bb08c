#include "own_lapack.hpp"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <optional>
#include <span>

// Weak, since the process need not hold another LAPACK.
extern "C" [[gnu::weak]] void ilaver_(void* major, void* minor, void* patch);

namespace basalt::lapack {
namespace {

// A segment of code that has called a symbol.
struct Known {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
  const char* symbol = nullptr;
  OwnLapack lapack;
};

// Held around dl_iterate_phdr too, whose lock a forked child would otherwise inherit.
std::mutex mutex;
std::array<Known, 128> known;
std::size_t known_count = 0;
unsigned long long known_unloadings = 0;

[[gnu::constructor]] void watch_forks() {
  const auto unlock = [] { mutex.unlock(); };
  pthread_atfork([] { mutex.lock(); }, unlock, unlock);
}

// Calls visit(object) for the loaded objects in their order, until it returns true.
template <class Visit>
bool any_object(Visit visit) {
  const auto step = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    return (*static_cast<Visit*>(data))(*object) ? 1 : 0;
  };
  return dl_iterate_phdr(step, &visit) != 0;
}

std::optional<OwnLapack> recall(const char* symbol, std::uintptr_t address) {
  const std::lock_guard lock(mutex);
  any_object([](const dl_phdr_info& object) {
    // Another library may take the addresses of one that was closed.
    if (object.dlpi_subs != known_unloadings) known_count = 0;
    known_unloadings = object.dlpi_subs;
    return true;
  });
  for (const Known& entry : std::span(known).first(std::min(known_count, known.size()))) {
    if (entry.symbol == symbol && address >= entry.begin && address < entry.end)
      return entry.lapack;
  }
  return std::nullopt;
}

void remember(const char* symbol, std::uintptr_t address, const OwnLapack& lapack) {
  // Code that was generated at run time lies in no object.
  Known entry{address, address + 1, symbol, lapack};
  const std::lock_guard lock(mutex);
  any_object([&](const dl_phdr_info& object) {
    for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
      const std::uintptr_t begin = object.dlpi_addr + segment.p_vaddr;
      if (segment.p_type != PT_LOAD || address - begin >= segment.p_memsz) continue;
      entry = {begin, begin + segment.p_memsz, symbol, lapack};
      return true;
    }
    return false;
  });
  known[known_count++ % known.size()] = entry;
}

Dl_info object_at(const void* address) {
  Dl_info object{};
  dladdr(address, &object);
  return object;
}

// Julia's libblastrampoline would only call the drop-in again.
bool is_another_lapack(const void* routine) {
  const Dl_info object = object_at(routine);
  return object.dli_fname != nullptr && object.dli_fbase != object_at(&mutex).dli_fbase &&
         std::strstr(object.dli_fname, "libblastrampoline") == nullptr;
}

// The symbol in a loaded library or in those that it needs.
void* find_from(const char* library, const char* symbol) {
  void* handle = library != nullptr ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (handle == nullptr) return nullptr;
  void* found = dlsym(handle, symbol);
  dlclose(handle);
  return is_another_lapack(found) ? found : nullptr;
}

// dlopen may not be called from within dl_iterate_phdr, so each name is fetched by its number.
void* find_anywhere(const char* symbol) {
  for (int number = 0;; ++number) {
    std::array<char, PATH_MAX> name{};
    std::unique_lock lock(mutex);
    const bool exists = any_object([&, to_skip = number](const dl_phdr_info& object) mutable {
      return to_skip-- == 0 && std::snprintf(name.data(), name.size(), "%s", object.dlpi_name) >= 0;
    });
    lock.unlock();
    if (!exists) return nullptr;
    if (void* found = find_from(name.data(), symbol)) return found;
  }
}

// A narrow ilaver leaves the upper halves as they were.
Width width_of(decltype(&ilaver_) ilaver) {
  std::int64_t major = -1, minor = -1, patch = -1;
  ilaver(&major, &minor, &patch);
  return major > 0 && major < 100 ? Width::wide : Width::narrow;
}

OwnLapack look_up(const Caller& caller) {
  void* routine = find_from(object_at(caller.address).dli_fname, caller.symbol);
  if (routine == nullptr) routine = dlsym(RTLD_NEXT, caller.symbol);
  // A wrapper that jumps to LAPACK as its last act leaves no address of its own.
  if (!is_another_lapack(routine)) routine = find_anywhere(caller.symbol);
  void* ilaver = routine != nullptr ? find_from(object_at(routine).dli_fname, "ilaver_") : nullptr;
  dlerror();  // The program must not find our misses there.
  if (routine == nullptr) return {nullptr, ilaver_ != nullptr ? width_of(ilaver_) : Width::narrow};
  if (ilaver == nullptr) return {routine, Width::unknown};
  return {routine, width_of(reinterpret_cast<decltype(&ilaver_)>(ilaver))};
}

}  // namespace

OwnLapack Caller::own_lapack() const {
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  if (const auto lapack = recall(symbol, place)) return *lapack;
  const OwnLapack lapack = look_up(*this);
  remember(symbol, place, lapack);
  return lapack;
}

}  // namespace basalt::lapack
