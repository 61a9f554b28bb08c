// Defines a LAPACK-style routine and its _ex twin, from a function in the namespace `checked`.
#pragma once

#include "interfaces/c/boundary.hpp"

namespace basalt::core::checked {

// A routine in one precision, up to its arguments.
template <auto routine>
struct Entry {
  const char* name;
  Precision precision;
  const basalt_options* options;
  basalt_report* report;

  template <class... Values>
  Index operator()(Values... values) const {
    return guarded(name, options, report,
                   [&](Call& call) { return routine(call, Arguments(precision), values...); });
  }
};

}  // namespace basalt::core::checked

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists of parameters
#define BASALT_LIST(...) __VA_ARGS__
#define BASALT_DEFINE_AS(full_name, x, function, parameters, arguments)                            \
  int64_t basalt_##full_name##_ex(BASALT_LIST parameters, const basalt_options* options,           \
                                  basalt_report* report) {                                         \
    using namespace basalt::core;                                                                  \
    return checked::Entry<checked::function>{#full_name, Precision::x, options, report} arguments; \
  }                                                                                                \
  int64_t basalt_##full_name parameters {                                                          \
    return basalt_##full_name##_ex(BASALT_LIST arguments, nullptr, nullptr);                       \
  }
#define BASALT_DEFINE(x, name, parameters, arguments) \
  BASALT_DEFINE_AS(x##name, x, name, parameters, arguments)
// NOLINTEND(bugprone-macro-parentheses)
