// How a team's cores compare with its GPUs.
#pragma once

#include "runtime/placement.hpp"

namespace basalt::core {

inline double total_gpu_rate(const Team& team) {
  double rate = 0;
  for (const int gpu : team.gpus) rate += team.rates.gpu.at(gpu);
  return rate;
}

// Beside a fast GPU, the cores' share would not pay for moving tiles to and fro.
inline bool cores_are_worth_using(const Team& team) {
  return team.rates.core * team.cpus > total_gpu_rate(team) / 8;
}

}  // namespace basalt::core
