// LAPACK's callers cannot be told of a bad setting or a busy GPU, so the call goes to the cores.
#pragma once

#include <cstdint>

#include "basalt/basalt.h"

namespace basalt::lapack {

// A call of one of Basalt's _ex routines, up to its last two arguments.
class Attempt {
 public:
  template <class Body>
  Attempt(const Body& body)
      : body_(&body),
        run_([](const void* call, const basalt_options* options,
                basalt_report* report) -> std::int64_t {
          return (*static_cast<const Body*>(call))(options, report);
        }) {}

  std::int64_t operator()(const basalt_options* options, basalt_report* report) const {
    return run_(body_, options, report);
  }

 private:
  const void* body_;
  std::int64_t (*run_)(const void*, const basalt_options*, basalt_report*);
};

// Gives LAPACK's info, or else a BASALT_ERROR_ code, whose cause has then been printed. NaN and Inf
// are no error. `extent` is the largest size among the arguments.
std::int64_t run_with_fallback(std::int64_t extent, Attempt attempt);

}  // namespace basalt::lapack
