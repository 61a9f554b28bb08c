#include "drivers/control/settings.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <sstream>

#include "drivers/control/ignored_variables.hpp"
#include "runtime/base/error.hpp"
#include "runtime/base/sync.hpp"
#include "runtime/device/backend.hpp"
#include "runtime/platform/fork.hpp"
#include "runtime/starpu/variables.hpp"

namespace basalt::core {
namespace {

constexpr Index largest_size = std::numeric_limits<std::int32_t>::max();

std::string joined(const std::vector<std::string>& words, const char* separator) {
  std::string text;
  for (const auto& word : words) text += (text.empty() ? "" : separator) + word;
  return text;
}

// A setting's text and where it came from.
struct Given {
  std::string_view source;
  std::string_view text;

  [[noreturn]] void reject(const std::string& expected) const {
    reject_setting(source, text, expected);
  }

  [[nodiscard]] std::string one_of(const std::vector<std::string>& words) const {
    std::string word = lower_case(text);
    if (std::find(words.begin(), words.end(), word) == words.end()) {
      reject("one of " + joined(words, ", "));
    }
    return word;
  }
};

template <class T, Index most>
struct Count {
  static T parse(Given entry) {
    return static_cast<T>(parse_count(entry.source, entry.text, 0, most));
  }
  static std::string print(T value) { return std::to_string(value); }
};

struct GpuNumbers {
  static std::vector<int> parse(Given entry) {
    std::vector<int> gpus;
    std::istringstream items(std::string(entry.text) + ",");
    for (std::string item; lower_case(entry.text) != "none" && std::getline(items, item, ',');) {
      const auto gpu = count_in(item, 0, most_gpus - 1);
      if (!gpu || std::count(gpus.begin(), gpus.end(), *gpu) > 0)
        entry.reject("a list of different GPU numbers from 0 to 7, such as 1,3");
      gpus.push_back(static_cast<int>(*gpu));
    }
    return gpus;
  }
  static std::string print(const std::vector<int>& gpus) {
    std::vector<std::string> numbers;
    numbers.reserve(gpus.size());
    for (const int gpu : gpus) numbers.push_back(std::to_string(gpu));
    return gpus.empty() ? "none" : joined(numbers, ",");
  }
};

struct BackendName {
  static BackendKind parse(Given entry) {
    const std::string word = entry.one_of({"cuda", "opencl", "none"});
    if (word == "none") return BackendKind::cpu;
    return word == "cuda" ? BackendKind::cuda : BackendKind::opencl;
  }
  static std::string print(BackendKind kind) { return name_of(kind); }
};

struct Text {
  static std::string print(const std::string& text) { return text; }
};

struct Path : Text {
  // Whoever writes 0 or 1 has taken this for a switch.
  static std::optional<std::string> parse(Given entry) {
    if (entry.text == "1") entry.reject("the name of a file to write, or 0 for none");
    return entry.text == "0" ? std::nullopt : std::optional(std::string(entry.text));
  }
};

struct Folder : Text {
  static std::string parse(Given entry) {
    if (entry.text.empty()) entry.reject("the name of a folder");
    return std::string(entry.text);
  }
};

struct PivotingName {
  static Pivoting parse(Given entry) {
    return entry.one_of({"partial", "tournament"}) == "partial" ? Pivoting::partial
                                                                : Pivoting::tournament;
  }
  static std::string print(Pivoting value) {
    return value == Pivoting::partial ? "partial" : "tournament";
  }
};

struct Scheduler : Text {
  static std::string parse(Given entry) { return entry.one_of(scheduler_names()); }
};

struct PlacementName {
  static Placement parse(Given entry) {
    return entry.one_of({"dynamic", "owner"}) == "owner" ? Placement::owner : Placement::dynamic;
  }
  static std::string print(Placement value) {
    return value == Placement::owner ? "owner" : "dynamic";
  }
};

struct ProductsName {
  static Products parse(Given entry) {
    return entry.one_of({"native", "int8"}) == "int8" ? Products::int8 : Products::native;
  }
  static std::string print(Products value) { return value == Products::int8 ? "int8" : "native"; }
};

struct TileShape {
  static Tiling parse(Given entry) {
    const std::size_t cross = entry.text.find_first_of("xX");
    const auto mb = count_in(entry.text.substr(0, cross), 1, largest_size);
    const auto nb =
        cross == std::string::npos ? mb : count_in(entry.text.substr(cross + 1), 1, largest_size);
    if (!mb || !nb) entry.reject("NB or MBxNB with sizes from 1, such as 512 or 4096x1024");
    if (*mb % *nb != 0) entry.reject("MBxNB with MB a multiple of NB, such as 4096x1024");
    return {*mb, *nb};
  }
  static std::string print(Tiling tile) {
    return std::to_string(tile.mb) + "x" + std::to_string(tile.nb);
  }
};

struct ByteSize {
  static constexpr std::string_view units = "kmgt";

  static Index parse(Given entry) {
    const std::string text = lower_case(entry.text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    std::string_view unit = trimmed(std::string_view(text).substr(end - text.data()));
    if (const std::size_t power = unit.empty() ? std::string::npos : units.find(unit[0]);
        power != std::string::npos) {
      value *= static_cast<double>(Index{1} << (10 * (power + 1)));
      unit.remove_prefix(unit.starts_with(std::string{unit[0], 'i'}) ? 2 : 1);
    }
    if (error != std::errc() || !(unit.empty() || unit == "b") || !(value >= 1 && value < 0x1p60)) {
      entry.reject("a positive size in bytes, or with K, M, G or T, such as 4G");
    }
    return static_cast<Index>(value);
  }
  static std::string print(Index bytes) {
    std::string unit;
    for (std::size_t power = 0; power < units.size() && bytes % 1024 == 0; ++power) {
      bytes /= 1024;
      unit = upper_case(units.substr(power, 1));
    }
    return std::to_string(bytes) + unit;
  }
};

// Calls visit(name, member, syntax) for each setting.
template <class Visit>
void for_each_setting(Visit visit) {
  visit("num_gpus", &Settings::num_gpus, Count<int, most_gpus>{});
  visit("num_cpus", &Settings::num_cpus, Count<int, most_cpus>{});
  visit("gpus", &Settings::gpus, GpuNumbers{});
  visit("backend", &Settings::backend, BackendName{});
  visit("sched", &Settings::sched, Scheduler{});
  visit("placement", &Settings::placement, PlacementName{});
  visit("tile", &Settings::tile, TileShape{});
  visit("lookahead", &Settings::lookahead, Count<Index, largest_size>{});
  visit("products", &Settings::products, ProductsName{});
  visit("gpu_memory", &Settings::gpu_memory, ByteSize{});
  visit("host_memory", &Settings::host_memory, ByteSize{});
  visit("scratch", &Settings::scratch, Folder{});
  visit("pivoting", &Settings::pivoting, PivotingName{});
  visit("small", &Settings::small, Count<Index, unbounded>{});
  visit("rcond", &Settings::rcond, Count<bool, 1>{});
  visit("equilibrate", &Settings::equilibrate, Count<bool, 1>{});
  visit("refine", &Settings::refine, Count<int, 100>{});
  visit("verbose", &Settings::verbose, Count<bool, 1>{});
  visit("stats", &Settings::stats, Count<bool, 1>{});
  visit("trace", &Settings::trace, Path{});
  visit("dag", &Settings::dag, Path{});
}

void assign(Settings& settings, std::string_view name, Given entry) {
  entry.text = trimmed(entry.text);
  std::vector<std::string> names;
  const auto assign_if_named = [&](const char* candidate, auto member, auto syntax) {
    names.emplace_back(candidate);
    if (name != candidate) return;
    if (lower_case(entry.text) == "auto") {
      (settings.*member).reset();
    } else {
      settings.*member = syntax.parse(entry);
    }
  };
  for_each_setting(assign_if_named);
  assign_if_named("inherit", &Settings::inherit, Count<bool, 1>{});
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    reject_setting("the setting's name", name, "one of " + joined(names, ", "));
  }
}

Settings read_environment() {
  Settings settings;
  const auto read = [&](std::string_view name, const std::string& variable) {
    const char* text = std::getenv(variable.c_str());
    if (text == nullptr || trimmed(text).empty()) return false;
    assign(settings, name, {variable, text});
    return true;
  };
  std::vector<std::string> known = starpu_tunables();
  known.insert(known.end(), {"STARPU_SCHED", "STARPU_NCPU", "STARPU_NCPUS", "STARPU_NCUDA"});
  for_each_setting([&](std::string_view name, auto /*member*/, auto /*syntax*/) {
    if (read(name, known.emplace_back("BASALT_" + upper_case(name)))) return;
    if (name == "sched") read(name, "STARPU_SCHED");
    if (name == "num_cpus" && !read(name, "STARPU_NCPU")) read(name, "STARPU_NCPUS");
    if (name == "num_gpus" && std::getenv("BASALT_GPUS") == nullptr) read(name, "STARPU_NCUDA");
  });
  settings.warning = describe_ignored_variables(known);
  return settings;
}

struct ProcessSettings {
  std::shared_ptr<const Settings> current;
};

}  // namespace

void Settings::set(std::string_view name, std::string_view value) {
  assign(*this, lower_case(name), {name, value});
}

void Settings::use(const Devices& devices) {
  num_gpus.reset();
  gpus.emplace();
  for (const Device gpu : devices) gpus->push_back(gpu.id);
  backend = devices.empty() ? BackendKind::cpu : devices[0].kind;
}

void Settings::overlay(const Settings& stronger) {
  // A weaker count must not cut a stronger list.
  if (stronger.gpus) num_gpus.reset();
  for_each_setting([&](const char* /*name*/, auto member, auto /*syntax*/) {
    if (stronger.*member) this->*member = stronger.*member;
  });
}

std::vector<std::pair<std::string, std::string>> Settings::describe() const {
  std::vector<std::pair<std::string, std::string>> texts;
  for_each_setting([&](const char* name, auto member, auto syntax) {
    texts.emplace_back(name, this->*member ? syntax.print(*(this->*member)) : "auto");
  });
  return texts;
}

std::shared_ptr<const Settings> process_settings() {
  const Lock lock(fork_safe_mutex());
  auto& process = immortal<ProcessSettings>();
  if (!process.current) process.current = std::make_shared<Settings>(read_environment());
  return process.current;
}

std::shared_ptr<const Settings> over_process_settings(const Settings& settings) {
  if (!settings.inherit.value_or(true)) return std::make_shared<Settings>(settings);
  auto combined = std::make_shared<Settings>(*process_settings());
  combined->overlay(settings);
  return combined;
}

void add_process_settings(const Settings& settings) {
  auto combined = over_process_settings(settings);
  const Lock lock(fork_safe_mutex());
  auto& process = immortal<ProcessSettings>();
  process.current = std::move(combined);
}

void forget_process_settings() {
  const Lock lock(fork_safe_mutex());
  auto& process = immortal<ProcessSettings>();
  process.current.reset();
}

}  // namespace basalt::core
