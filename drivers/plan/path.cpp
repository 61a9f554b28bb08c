#include "drivers/plan/path.hpp"

#include <cmath>

#include "runtime/memory/mirror.hpp"

namespace basalt::core {
namespace {

bool lies_together(const Problem& problem) {
  const Device device = problem.a().array.location.device;
  return problem.all_of([&](const Argument& x) {
    const bool needs_graph = x.has_gpu_function() || (x.function() != nullptr && device.is_gpu());
    return x.store == nullptr && x.array.location.device == device && !needs_graph;
  });
}

// Whoever chooses the path, or says how a graph should run, gets that.
bool leaves_the_path_open(const Settings& settings) {
  return !settings.small && !settings.tile && !settings.sched && !settings.placement &&
         !settings.lookahead && !settings.gpu_memory && settings.num_cpus != 0 &&
         settings.num_gpus <= 1 && (!settings.gpus || settings.gpus->size() == 1);
}

// Of a square matrix that takes as long.
Index effective_order(const Problem& problem) {
  if (!problem.traits.is_rectangular) return problem.order();
  const View& a = problem.a().array.view;
  const auto entries = static_cast<double>(a.rows * a.cols);
  const auto width = static_cast<double>(std::min(a.rows, a.cols));
  return std::llround(problem.traits.is_cubic ? std::cbrt(entries * width) : std::sqrt(entries));
}

bool is_faster_elsewhere(const Problem& problem) {
  const Array& a = problem.a().array;
  const Index order = effective_order(problem);
  if (a.on_gpu()) {
    return order <= problem.traits.core_wins_up_to &&
           (!is_complex(problem.precision) || order <= tuning::core_beats_gpu);
  }
  // A program with pinned memory has started CUDA anyway. Others would pay far more than they gain.
  if (!a.is_pageable()) {
    const Traits& traits = problem.traits;
    const Index most =
        traits.is_cubic ? tuning::largest_pinned_trip : tuning::largest_pinned_trip_for_solves;
    // Complex arithmetic takes a core four times as long, and hardly slows a GPU's chain of steps.
    const Index least =
        is_complex(problem.precision) ? traits.gpu_wins_beyond * 2 / 5 : traits.gpu_wins_beyond;
    return order > least && order <= std::min(most, traits.small_on_gpu);
  }
  if (order > tuning::small_on_gpu) return false;
  return order > tuning::small_on_host &&
         (bytes_in(a.view) <= tuning::most_buffered_bytes || MatrixMirror::pins(a.view));
}

}  // namespace

Index small_limit(const Settings& settings, bool on_gpu) {
  return settings.small.value_or(on_gpu ? tuning::small_on_gpu : tuning::small_on_host);
}

bool is_small(const Settings& settings, const Problem& problem, double flops) {
  const Traits& traits = problem.traits;
  const bool on_gpu = problem.a().array.on_gpu();
  const bool is_batch = traits.has_independent_columns;
  const Index usual = small_limit(settings, on_gpu);
  const Index own = on_gpu ? traits.small_on_gpu : traits.small_on_host;
  const Index limit = own > usual && leaves_the_path_open(settings) ? own : usual;
  if ((is_batch ? problem.member_order : effective_order(problem)) > limit ||
      !lies_together(problem))
    return false;
  // Very many right-hand sides or matrices make a large problem of a small order.
  const double cube = std::pow(traits.is_cubic ? limit : usual, 3) * flop_weight(problem.precision);
  if (is_batch && !on_gpu) {
    const auto members = static_cast<double>(problem.a().array.view.cols);
    return flops + members * tuning::batch_member_flops <= tuning::small_batch_work * cube;
  }
  return flops <= tuning::small_work * cube || (settings.small && !is_batch);
}

bool is_worth_a_trip(const Settings& settings, const Problem& problem) {
  // Without cubic work, only a pinned matrix gets there faster than one core can read it.
  const bool repays =
      problem.traits.is_cubic || (!problem.traits.has_independent_columns &&
                                  problem.a().on_host() && !problem.a().array.is_pageable());
  return repays && is_faster_elsewhere(problem) && lies_together(problem) &&
         problem.all_of([](const Argument& x) { return !x.is_new && x.function() == nullptr; }) &&
         problem.right_sides() <= problem.order() && leaves_the_path_open(settings);
}

}  // namespace basalt::core
