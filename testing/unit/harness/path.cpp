#include "path.hpp"

#include <array>
#include <cstddef>

namespace basalt::unit {
namespace {

struct RouteTraits {
  const char* name;
  Memory memory;
  bool graph;
  bool gpu;
};

// In the order of Route.
constexpr std::array<RouteTraits, 6> route_traits{{
    {"Small", Memory::pageable, false, false},
    {"Cores", Memory::pageable, true, false},
    {"GpuSmall", Memory::device, false, true},
    {"GpuDevice", Memory::device, true, true},
    {"GpuPinned", Memory::pinned, true, true},
    {"GpuPageable", Memory::pageable, true, true},
}};

}  // namespace

Path Path::with(const std::string& setting, const std::string& value) const {
  Path changed = *this;
  changed.settings[setting] = value;
  return changed;
}

Path Path::with(const std::string& setting, Index value) const {
  return with(setting, std::to_string(value));
}

Path Path::without(const std::string& setting) const {
  Path changed = *this;
  changed.settings.erase(setting);
  return changed;
}

Path Path::with_padding(Index elements) const {
  Path changed = *this;
  changed.padding = elements;
  return changed;
}

Storage Path::storage(char uplo, char diag) const {
  return {.precision = precision,
          .memory = memory,
          .padding = padding,
          .gap = gap,
          .uplo = uplo,
          .diag = diag,
          .reach = reach};
}

// A leading dimension unlike A's shows when the two are mixed up.
Storage Path::right_side_storage() const {
  return {.precision = precision,
          .memory = right_side_memory,
          .padding = 2 * padding,
          .gap = 2 * gap,
          .reach = reach};
}

std::string Path::description() const {
  std::string text = name + " padding=" + std::to_string(padding);
  for (const auto& [setting, value] : settings) text += " " + setting + "=" + value;
  return text;
}

Path make_path(Route route, Precision precision) {
  const RouteTraits& traits = route_traits.at(static_cast<std::size_t>(route));
  Path path{.name = traits.name + std::string{'_', static_cast<char>(precision)},
            .precision = precision,
            .memory = traits.memory,
            .right_side_memory = traits.memory,
            .graph = traits.graph,
            .gpu = traits.gpu,
            .gpu_must_compute = traits.gpu};
  path = path.with("small", traits.graph ? 0 : 1000000).with("tile", default_tile);
  return traits.gpu ? path : path.with("num_gpus", 0);
}

std::vector<Path> in_every_precision(const std::vector<Route>& routes) {
  std::vector<Path> paths;
  for (const Route route : routes) {
    for (const Precision precision : precisions) paths.push_back(make_path(route, precision));
  }
  return paths;
}

std::vector<Path> every_path() {
  return in_every_precision({Route::small, Route::cores, Route::gpu_small, Route::gpu_device,
                             Route::gpu_pinned, Route::gpu_pageable});
}

std::vector<Path> graph_paths() {
  std::vector<Path> paths = every_path();
  std::erase_if(paths, [](const Path& path) { return !path.graph; });
  return paths;
}

std::vector<Path> complex_only(std::vector<Path> paths) {
  std::erase_if(paths, [](const Path& path) { return !is_complex(path.precision); });
  return paths;
}

std::vector<Path> gpu_only(std::vector<Path> paths) {
  std::erase_if(paths, [](const Path& path) { return !path.gpu; });
  return paths;
}

std::vector<Path> marked_large(std::vector<Path> paths) {
  for (Path& path : paths) {
    if (path.gpu) path.name.insert(std::size("Gpu") - 1, "Large");
  }
  return paths;
}

std::vector<std::string> schedulers() {
  return {"basalt", "dmdas", "dmdasd", "dmda", "dmdar", "modular-heft",
          "lws",    "ws",    "eager",  "prio", "random"};
}

}  // namespace basalt::unit
