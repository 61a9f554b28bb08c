#include "runtime/starpu/variables.hpp"

#include <starpu.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string_view>

#include "runtime/base/parse.hpp"
#include "runtime/base/sync.hpp"
#include "runtime/starpu/policy.hpp"

namespace basalt::core {
namespace {

struct Tunable {
  const char* name;
  Index least;
  Index most;
};

constexpr std::array whole_numbers{
    Tunable{"STARPU_USE_NUMA", 0, 1},
    Tunable{"STARPU_PREFETCH", 0, 1},
    Tunable{"STARPU_CUDA_PIPELINE", 0, 4},
    Tunable{"STARPU_NTASKS_THRESHOLD", 0, 1 << 20},
    Tunable{"STARPU_PROFILING", 0, 1},
    Tunable{"STARPU_WORKER_STATS", 0, 1},
    Tunable{"STARPU_BUS_STATS", 0, 1},
    Tunable{"STARPU_SILENT", 0, 1},
    Tunable{"STARPU_ENABLE_CUDA_GPU_GPU_DIRECT", 0, 1},
};
constexpr std::array weights{"STARPU_SCHED_ALPHA", "STARPU_SCHED_BETA"};

// The first four need the program's help (buckets, a call for each round of scheduling, parallel
// codelets). The last two choose among memory nodes, and ask only a node's first worker whether it
// may run the task; so they hang on a task for another of a GPU's lanes.
bool is_usable(std::string_view policy) {
  constexpr std::array<std::string_view, 6> unusable{
      "heteroprio", "graph_test", "parallel", "pheft", "modular-gemm", "modular-heft-prio"};
  return policy != "peager" && std::none_of(unusable.begin(), unusable.end(), [&](auto word) {
           return policy.find(word) != std::string_view::npos;
         });
}

std::string checked_weight(const char* name, std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !(value >= 0 && value <= 1e6)) {
    reject_setting(name, text, "a number from 0 to 1000000");
  }
  // StarPU reads it with strtod, in the host's locale; this form has no decimal point.
  return std::to_string(static_cast<Index>(value * 1e6)) + "e-6";
}

char* look_up(const char* name) {
  auto& variables = immortal<Variables>();
  const auto found = variables.find(std::string_view(name));
  return found == variables.end() ? nullptr : found->second.data();
}

}  // namespace

Variables read_starpu_variables() {
  Variables variables;
  for (const auto& [name, least, most] : whole_numbers) {
    if (const char* text = std::getenv(name); text != nullptr && *text != '\0') {
      variables[name] = std::to_string(parse_count(name, text, least, most));
    }
  }
  for (const char* name : weights) {
    if (const char* text = std::getenv(name); text != nullptr && *text != '\0') {
      variables[name] = checked_weight(name, text);
    }
  }
  return variables;
}

std::vector<std::string> starpu_tunables() {
  std::vector<std::string> names(weights.begin(), weights.end());
  for (const Tunable& tunable : whole_numbers) names.emplace_back(tunable.name);
  return names;
}

void present_to_starpu(Variables variables) {
  immortal<Variables>() = std::move(variables);
  starpu_getenv_hook = look_up;
}

std::vector<std::string> scheduler_names() {
  std::vector<std::string> names{std::string(own_policy_name)};
  for (auto** policy = starpu_sched_get_predefined_policies(); *policy != nullptr; ++policy) {
    if (is_usable((*policy)->policy_name)) names.emplace_back((*policy)->policy_name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace basalt::core

// StarPU's random policies would reseed and advance the host's generator. These two are not
// exported, so they replace the C library's for StarPU alone.
extern "C" void srand48(long /*seed*/) noexcept {}

extern "C" double drand48() noexcept {
  thread_local std::array<unsigned short, 3> state{1, 2, 3};
  return erand48(state.data());
}
