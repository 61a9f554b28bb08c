// basalt.h's options, reports and control of the process.
#include <algorithm>
#include <array>
#include <charconv>
#include <new>

#include "interfaces/c/boundary.hpp"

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

const Report::Device* device_of(const basalt_report* report, int64_t device) {
  const auto& devices = or_empty(report).devices;
  return device >= 0 && device < std::ssize(devices) ? &devices[device] : nullptr;
}

}  // namespace

const char* basalt_version() { return BASALT_VERSION_TEXT; }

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
int64_t basalt_report_tasks(const basalt_report* report) { return or_empty(report).tasks; }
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
  return found != nullptr ? found->gpu : -1;
}

int64_t basalt_report_device_memory(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->memory : 0;
}

int64_t basalt_report_device_tasks(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->share.tasks : 0;
}

double basalt_report_device_flops(const basalt_report* report, int64_t device) {
  const auto* found = device_of(report, device);
  return found != nullptr ? found->share.flops : 0;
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

int64_t basalt_release_memory() {
  return guarded("release_memory", nullptr, nullptr,
                 [](Call& /*call*/) { basalt::core::release_memory(); });
}
