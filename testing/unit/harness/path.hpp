// The ways through the library that a call can be made to take.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "array.hpp"
#include "matrices.hpp"

namespace basalt::unit {

enum class Route {
  small,      // on the calling thread
  cores,      // a graph on the cores
  gpu_small,  // on the calling thread, in device memory
  // A graph on a GPU, with the matrices in:
  gpu_device,
  gpu_pinned,
  gpu_pageable
};

// Small, so that small matrices make real graphs.
constexpr Index default_tile = 16;

struct Path {
  // Ends the names of its tests, such as "Cores_d". It has "Gpu" in it when it needs one.
  std::string name;
  Precision precision = BASALT_DOUBLE;
  Memory memory = Memory::pageable;
  Memory right_side_memory = Memory::pageable;
  Index padding = 3;
  Index gap = 0;
  Index reach = 0;  // see Storage
  bool graph = false;
  bool gpu = false;
  // Off where the scheduler is free to give every task to the cores.
  bool gpu_must_compute = false;
  std::map<std::string, std::string> settings;

  [[nodiscard]] Path with(const std::string& setting, const std::string& value) const;
  [[nodiscard]] Path with(const std::string& setting, Index value) const;
  [[nodiscard]] Path without(const std::string& setting) const;
  [[nodiscard]] Path with_padding(Index elements) const;

  [[nodiscard]] Storage storage(char uplo = 'G', char diag = 'N') const;
  [[nodiscard]] Storage right_side_storage() const;
  [[nodiscard]] std::string description() const;
};

Path make_path(Route route, Precision precision);

std::vector<Path> in_every_precision(const std::vector<Route>& routes);
std::vector<Path> every_path();
std::vector<Path> graph_paths();
std::vector<Path> complex_only(std::vector<Path> paths);
std::vector<Path> gpu_only(std::vector<Path> paths);
// Renames the GPU paths "GpuLarge...", for tests that are too slow for a sanitizer.
std::vector<Path> marked_large(std::vector<Path> paths);

std::vector<std::string> schedulers();

}  // namespace basalt::unit
