// Settings, from variables, basalt_init and a call's options. All are parsed and checked here.
#pragma once

#include <memory>
#include <utility>

#include "runtime/base/parse.hpp"
#include "runtime/device/device.hpp"

namespace basalt::core {

enum class Products { native, int8 };
enum class Pivoting { partial, tournament };

// An empty member leaves the choice to the next source, and in the end to the library.
struct Settings {
  std::optional<int> num_gpus;
  std::optional<int> num_cpus;
  std::optional<std::vector<int>> gpus;
  std::optional<BackendKind> backend;
  std::optional<std::string> sched;
  std::optional<Placement> placement;
  std::optional<Tiling> tile;
  std::optional<Index> lookahead;
  std::optional<Products> products;
  std::optional<Index> gpu_memory;
  std::optional<Index> host_memory;
  std::optional<std::string> scratch;
  std::optional<Pivoting> pivoting;
  std::optional<Index> small;
  std::optional<bool> rcond;
  std::optional<bool> equilibrate;
  std::optional<int> refine;
  std::optional<bool> verbose;
  std::optional<bool> stats;
  std::optional<std::string> trace;
  std::optional<std::string> dag;
  // Whether weaker sources count. It has no variable, and is not described.
  std::optional<bool> inherit;

  // No user sets these two.
  std::optional<int> spare_cpus;  // this rank's share of the cores, less those that drive GPUs
  std::string warning;            // about the environment's variables that have no effect

  // Throws on an unknown name or a bad value. "auto" empties the setting.
  void set(std::string_view name, std::string_view value);
  // Names exactly these GPUs, which are of one back end.
  void use(const Devices& devices);
  // Takes what `stronger` sets.
  void overlay(const Settings& stronger);
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> describe() const;
};

// The environment's settings under basalt_init's. The environment is read once.
std::shared_ptr<const Settings> process_settings();
std::shared_ptr<const Settings> over_process_settings(const Settings& settings);
void add_process_settings(const Settings& settings);
void forget_process_settings();

}  // namespace basalt::core
