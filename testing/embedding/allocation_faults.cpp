#include <cstdlib>
#include <new>

#include "faults.hpp"

void* operator new(std::size_t bytes) {
  void* memory = basalt::unit::faults::operator_new.strikes() ? nullptr : std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// A sanitizer's own version would not match the deletes below.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
