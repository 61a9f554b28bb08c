// basalt.h's options, reports and control of the process.
#include <algorithm>
#include <array>
#include <charconv>
#include <new>

#include "drivers/routines/hardware.hpp"
#include "interfaces/c/boundary.hpp"
#include "runtime/platform/machine.hpp"
#include "runtime/platform/thread_limit.hpp"

using basalt::core::Arguments;
using basalt::core::Call;
using basalt::core::guarded;
using basalt::core::Report;

namespace {

template <class Change>
int64_t change_options(const char* routine, basalt_options* options, Change change) {
  return guarded(routine, nullptr, nullptr, [&](Call& /*call*/) {
    Arguments check;
    check.pointer("options", options);
    change(check);
  });
}

const Report& or_empty(const basalt_report* report) {
  return report != nullptr ? *report : basalt::core::immortal<basalt_report>();
}

const Report::Entry* device_of(const basalt_report* report, int64_t device) {
  const auto& devices = or_empty(report).devices;
  return device >= 0 && device < std::ssize(devices) ? &devices[device] : nullptr;
}

// These two take the argument's position.
[[noreturn]] void reject(int position, const char* name, int64_t value, const std::string& needed) {
  throw basalt::core::Error(-position, "argument " + std::to_string(position) + ", " + name +
                                           ", is " + std::to_string(value) + "; it must be " +
                                           needed);
}

basalt::core::Device checked_place(Call& call, int position, const char* name, int64_t place) {
  if (place == -1) return basalt::core::host;
  if (const auto gpus = visible_gpus(call); place >= 0 && place < std::ssize(gpus))
    return gpus[place];
  reject(position, name, place, "-1 for the host, or the number of a GPU that Basalt can see");
}

}  // namespace

const char* basalt_version() { return BASALT_VERSION_TEXT; }

const char* basalt_component_version(const char* component) {
  const char* version = nullptr;
  guarded("component_version", nullptr, nullptr, [&](Call& /*call*/) {
    if (component != nullptr) version = basalt::core::component_version(component);
  });
  return version;
}

basalt_options* basalt_options_create() { return new (std::nothrow) basalt_options; }
void basalt_options_destroy(basalt_options* options) { delete options; }

int64_t basalt_options_set(basalt_options* options, const char* name, const char* value) {
  return change_options("options_set", options, [&](Arguments& check) {
    check.pointer("name", name);
    check.pointer("value", value);
    options->settings.set(name, value);
  });
}

int64_t basalt_options_set_int(basalt_options* options, const char* name, int64_t value) {
  std::array<char, 24> text{};
  std::to_chars(text.data(), &text.back(), value);
  return basalt_options_set(options, name, text.data());
}

int64_t basalt_options_set_stream(basalt_options* options, void* stream) {
  return change_options("options_set_stream", options,
                        [&](Arguments& /*check*/) { options->stream = stream; });
}

int64_t basalt_options_set_progress(basalt_options* options, basalt_progress_function progress,
                                    void* user_data) {
  return change_options("options_set_progress", options, [&](Arguments& /*check*/) {
    options->progress = progress;
    options->progress_data = user_data;
  });
}

basalt_report* basalt_report_create() { return new (std::nothrow) basalt_report; }
void basalt_report_destroy(basalt_report* report) { delete report; }

double basalt_report_seconds(const basalt_report* report) { return or_empty(report).seconds; }
double basalt_report_flops(const basalt_report* report) { return or_empty(report).flops; }
double basalt_report_int8_share(const basalt_report* report) { return or_empty(report).int8_share; }
int64_t basalt_report_tasks(const basalt_report* report) { return or_empty(report).tasks; }
int64_t basalt_report_scratch_bytes_read(const basalt_report* report) {
  return report != nullptr ? report->bytes_from_disk : 0;
}

int64_t basalt_report_scratch_bytes_written(const basalt_report* report) {
  return report != nullptr ? report->bytes_to_disk : 0;
}

const char* basalt_report_warning(const basalt_report* report) {
  return or_empty(report).warning.c_str();
}
int64_t basalt_report_device_count(const basalt_report* report) {
  return std::ssize(or_empty(report).devices);
}

const char* basalt_report_device_name(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->name.c_str() : nullptr;
}

int64_t basalt_report_device_gpu(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->device.id : -1;
}

int64_t basalt_report_device_memory(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->memory : 0;
}

int64_t basalt_report_device_tasks(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->stats.tasks : 0;
}

double basalt_report_device_flops(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->stats.flops : 0;
}

int64_t basalt_report_device_bytes_received(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->stats.bytes_received : 0;
}

int64_t basalt_report_device_bytes_sent(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->stats.bytes_sent : 0;
}

double basalt_report_device_busy_seconds(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr && found->stats.usage ? found->stats.usage->busy : -1;
}

double basalt_report_device_idle_seconds(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr && found->stats.usage ? found->stats.usage->idle : -1;
}

int64_t basalt_report_setting_count(const basalt_report* report) {
  return std::ssize(or_empty(report).settings);
}

const char* basalt_report_setting_name(const basalt_report* report, int64_t setting) {
  const auto& settings = or_empty(report).settings;
  return setting >= 0 && setting < std::ssize(settings) ? settings[setting].first.c_str() : nullptr;
}

const char* basalt_report_setting(const basalt_report* report, const char* name) {
  for (const auto& [candidate, value] : or_empty(report).settings) {
    if (name != nullptr && candidate == name) return value.c_str();
  }
  return nullptr;
}

int64_t basalt_query(const basalt_options* options, basalt_report* report) {
  return guarded("query", options, report, basalt::core::query);
}

int64_t basalt_init(const basalt_options* options) {
  return guarded("init", options, nullptr, [&](Call& call) { initialize(call, options); });
}

int64_t basalt_finalize() {
  return guarded("finalize", nullptr, nullptr, [](Call& /*call*/) { basalt::core::finalize(); });
}

int64_t basalt_set_num_threads(int64_t count) {
  return guarded("set_num_threads", nullptr, nullptr, [&](Call& /*call*/) {
    if (count < 0) reject(1, "count", count, "at least 0");
    basalt::core::set_thread_limit(
        static_cast<int>(std::min<int64_t>(count, basalt::core::most_cpus)));
  });
}

int64_t basalt_get_num_threads() {
  return guarded("get_num_threads", nullptr, nullptr, [](Call& /*call*/) {
    return std::min(basalt::core::thread_limit(), basalt::core::known_host().cores.count);
  });
}

int64_t basalt_release_memory() {
  return guarded("release_memory", nullptr, nullptr,
                 [](Call& /*call*/) { basalt::core::release_memory(); });
}

int64_t basalt_pin_memory(void* memory, int64_t bytes) {
  return guarded("pin_memory", nullptr, nullptr, [&](Call& call) {
    Arguments().pointer("memory", memory);
    if (bytes < 1) reject(2, "bytes", bytes, "at least 1");
    pin_memory(call, memory, bytes);
  });
}

int64_t basalt_unpin_memory(void* memory) {
  return guarded("unpin_memory", nullptr, nullptr, [&](Call& call) {
    Arguments().pointer("memory", memory);
    unpin_memory(call, memory);
  });
}

int64_t basalt_check_gemm(int64_t place, basalt_precision precision, double* flops_per_second) {
  return guarded("check_gemm", nullptr, nullptr, [&](Call& call) {
    const auto where = checked_place(call, 1, "place", place);
    if (precision != BASALT_FLOAT && precision != BASALT_DOUBLE &&
        precision != BASALT_COMPLEX_FLOAT && precision != BASALT_COMPLEX_DOUBLE) {
      reject(2, "precision", precision, "a basalt_precision");
    }
    if (flops_per_second == nullptr) reject(3, "flops_per_second", 0, "a pointer");
    *flops_per_second = check_gemm(where, static_cast<basalt::core::Precision>(precision));
  });
}

int64_t basalt_check_link(int64_t from, int64_t to, double* bytes_per_second, int64_t* is_direct) {
  return guarded("check_link", nullptr, nullptr, [&](Call& call) {
    const auto source = checked_place(call, 1, "from", from);
    const auto target = checked_place(call, 2, "to", to);
    if (from == to) reject(2, "to", to, "another place than from");
    if (bytes_per_second == nullptr) reject(3, "bytes_per_second", 0, "a pointer");
    if (is_direct == nullptr) reject(4, "is_direct", 0, "a pointer");
    const basalt::core::Link link = check_link(call, source, target);
    *bytes_per_second = link.bytes_per_second;
    *is_direct = link.is_direct ? 1 : 0;
  });
}
