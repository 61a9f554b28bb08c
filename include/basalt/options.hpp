// Part of basalt.hpp: errors, options, reports and control of the process.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "basalt.h"

namespace basalt {

class Error : public std::runtime_error {
 public:
  Error(std::int64_t code, const std::string& message) : runtime_error(message), code_(code) {}
  // What the C routine returned.
  [[nodiscard]] std::int64_t code() const { return code_; }

 private:
  std::int64_t code_;
};

// The matrix is singular, or not positive definite.
class PivotError : public Error {
 public:
  using Error::Error;
  // LAPACK's info: the first bad pivot, counted from 1.
  [[nodiscard]] std::int64_t pivot() const { return code(); }
};

// The matrix is singular to working precision. The result is in place, and pivot() is n + 1.
class NearlySingularError : public PivotError {
 public:
  using PivotError::PivotError;
};

struct Device {
  std::string name;
  std::int64_t gpu = -1;    // CUDA's number, or -1 for the cores
  std::int64_t memory = 0;  // bytes
  std::int64_t tasks = 0;   // numerical tasks only
  double flops = 0;
  std::int64_t bytes_received = 0;
  std::int64_t bytes_sent = 0;
  double busy_seconds = -1;  // these two are -1 without the setting "stats"
  double idle_seconds = -1;
};

// As accuracy.h describes them. A number that the call did not measure is -1.
struct Accuracy {
  double rcond = -1;
  bool is_nearly_singular = false;
  double pivot_growth = -1;
  char equilibration = 'N';
  std::vector<double> forward_errors;  // one for each column, or none
  std::vector<double> backward_errors;
  std::int64_t refinement_steps = 0;
  std::string fallback;
  std::string repair;
};

struct Report {
  double seconds = 0;
  double flops = 0;
  std::int64_t tasks = 0;
  std::string warning;
  std::vector<Device> devices;
  std::map<std::string, std::string> settings;
  Accuracy accuracy;
  double int8_share = 0;  // of the flops
  std::int64_t scratch_bytes_read = 0;
  std::int64_t scratch_bytes_written = 0;
};

namespace detail {

// `order` is A's, for a routine that may find it singular to working precision.
inline void check(std::int64_t result, std::int64_t order = INT64_MAX) {
  if (result > order) throw NearlySingularError(result, basalt_last_error());
  if (result > 0) throw PivotError(result, basalt_last_error());
  if (result < 0) throw Error(result, basalt_last_error());
}

template <class Handle>
Handle* created(Handle* handle) {
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

inline Accuracy read_accuracy(const basalt_report* from) {
  Accuracy accuracy;
  accuracy.rcond = basalt_report_rcond(from);
  accuracy.is_nearly_singular = basalt_report_is_nearly_singular(from) != 0;
  accuracy.pivot_growth = basalt_report_pivot_growth(from);
  accuracy.equilibration = basalt_report_equilibration(from);
  for (std::int64_t j = 0; !(basalt_report_forward_error(from, j) < 0); ++j) {
    accuracy.forward_errors.push_back(basalt_report_forward_error(from, j));
    accuracy.backward_errors.push_back(basalt_report_backward_error(from, j));
  }
  accuracy.refinement_steps = basalt_report_refinement_steps(from);
  accuracy.fallback = basalt_report_fallback(from);
  accuracy.repair = basalt_report_repair(from);
  return accuracy;
}

inline Report read_report(const basalt_report* from) {
  Report report;
  report.seconds = basalt_report_seconds(from);
  report.flops = basalt_report_flops(from);
  report.int8_share = basalt_report_int8_share(from);
  report.tasks = basalt_report_tasks(from);
  report.scratch_bytes_read = basalt_report_scratch_bytes_read(from);
  report.scratch_bytes_written = basalt_report_scratch_bytes_written(from);
  report.warning = basalt_report_warning(from);
  report.accuracy = read_accuracy(from);
  for (std::int64_t i = 0; i < basalt_report_device_count(from); ++i) {
    report.devices.push_back(
        {basalt_report_device_name(from, i), basalt_report_device_gpu(from, i),
         basalt_report_device_memory(from, i), basalt_report_device_tasks(from, i),
         basalt_report_device_flops(from, i), basalt_report_device_bytes_received(from, i),
         basalt_report_device_bytes_sent(from, i), basalt_report_device_busy_seconds(from, i),
         basalt_report_device_idle_seconds(from, i)});
  }
  for (std::int64_t i = 0; i < basalt_report_setting_count(from); ++i) {
    const char* name = basalt_report_setting_name(from, i);
    report.settings[name] = basalt_report_setting(from, name);
  }
  return report;
}

class Call;

}  // namespace detail

// Setters chain: Options().set("tile", "4096x1024").set("num_gpus", 2).
class Options {
 public:
  // Takes the names and values of basalt_options_set, and throws on a bad one.
  Options& set(const std::string& name, const std::string& value) {
    const Handle trial(detail::created(basalt_options_create()), basalt_options_destroy);
    detail::check(basalt_options_set(trial.get(), name.c_str(), value.c_str()));
    settings_.emplace_back(name, value);
    return *this;
  }
  Options& set(const std::string& name, std::int64_t value) {
    return set(name, std::to_string(value));
  }

  // The cudaStream_t on which the call's input is being produced.
  Options& stream(void* stream) {
    stream_ = stream;
    return *this;
  }

  // Gets the fraction done, on the calling thread. Returning false or throwing stops the call.
  Options& progress(std::function<bool(double)> progress) {
    progress_ = std::move(progress);
    return *this;
  }

 private:
  friend class detail::Call;
  using Handle = std::unique_ptr<basalt_options, void (*)(basalt_options*)>;

  std::vector<std::pair<std::string, std::string>> settings_;
  void* stream_ = nullptr;
  std::function<bool(double)> progress_;
};

namespace detail {

// The C options and report of one call.
class Call {
 public:
  // Runs routine(options, report), and throws on a negative result.
  template <class Routine>
  static std::int64_t run(const Options& options, Report* report, Routine routine) {
    Call call(options);
    const std::unique_ptr<basalt_report, void (*)(basalt_report*)> filled(
        report != nullptr ? created(basalt_report_create()) : nullptr, basalt_report_destroy);
    const std::int64_t result = routine(call.handle_.get(), filled.get());
    if (report != nullptr) *report = read_report(filled.get());
    if (call.thrown_) std::rethrow_exception(call.thrown_);
    if (result < 0) check(result);
    return result;
  }

 private:
  explicit Call(const Options& options) : options_(options) {
    if (options.settings_.empty() && options.stream_ == nullptr && !options.progress_) return;
    handle_.reset(created(basalt_options_create()));
    for (const auto& [name, value] : options.settings_) {
      check(basalt_options_set(handle_.get(), name.c_str(), value.c_str()));
    }
    check(basalt_options_set_stream(handle_.get(), options.stream_));
    if (options.progress_) check(basalt_options_set_progress(handle_.get(), relay_progress, this));
  }

  static int relay_progress(double fraction, void* self) {
    auto* call = static_cast<Call*>(self);
    try {
      return call->options_.progress_(fraction) ? 0 : 1;
    } catch (...) {
      call->thrown_ = std::current_exception();
      if (!call->thrown_) throw;  // not a C++ exception: pthread_exit is unwinding
      return 1;
    }
  }

  const Options& options_;
  Options::Handle handle_{nullptr, basalt_options_destroy};
  std::exception_ptr thrown_;
};

// Runs routine(options, report), and throws on any result but 0.
template <class Routine>
void call(const Options& options, Report* report, Routine routine) {
  check(Call::run(options, report, routine));
}

// The same, for a solve or an inverse.
template <class Routine>
void call(std::int64_t order, const Options& options, Report* report, Routine routine) {
  check(Call::run(options, report, routine), order);
}

}  // namespace detail

inline std::string version() { return basalt_version(); }

inline Report query(const Options& options = {}) {
  Report report;
  detail::call(options, &report, basalt_query);
  return report;
}

inline void init(const Options& options = {}) {
  detail::call(options, nullptr, [](auto* settings, auto*) { return basalt_init(settings); });
}

inline void finalize() { detail::check(basalt_finalize()); }
inline void release_memory() { detail::check(basalt_release_memory()); }

}  // namespace basalt
