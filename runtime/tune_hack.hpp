#pragma once
#include <cstdlib>
inline long tune(const char* name, long fallback) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atol(text) : fallback;
}
