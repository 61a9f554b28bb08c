#include "interfaces/cli/machine/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <set>

#include "interfaces/cli/interruption.hpp"
#include "interfaces/cli/machine/trial.hpp"
#include "interfaces/cli/printing.hpp"

namespace basalt::cli {
namespace {

using std::int64_t;

constexpr double never = std::numeric_limits<double>::infinity();
// A smaller gain is likely to be noise.
constexpr double least_gain = 1.02;
// The likelier winners first, since the time may run out.
constexpr std::array schedulers{"basalt", "dmdas", "prio", "lws",   "dmdasd",
                                "dmdar",  "dmda",  "ws",   "eager", "modular-heft"};

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void say(const std::string& line) { std::fputs((line + '\n').c_str(), stderr); }

struct Variant {
  int64_t mb = 256;
  int64_t nb = 256;
  std::string sched = "dmdas";
  std::string placement = "dynamic";

  [[nodiscard]] std::string tile() const { return fmt::format("{}x{}", mb, nb); }
  [[nodiscard]] std::string name() const {
    return fmt::format("{:<12} {:<13} {:<9}", tile(), sched, placement);
  }
};

// What a call used. One that failed early has chosen nothing.
Variant variant_of(const Report& report) {
  const auto tile = report.settings.find("tile");
  if (tile == report.settings.end() || tile->second == "auto") return {};
  const std::string& text = tile->second;
  const std::string& sched = report.settings.at("sched");
  const std::string& placement = report.settings.at("placement");
  if (sched == "auto" || placement == "auto") return {};
  return {std::stoll(text), std::stoll(text.substr(text.find('x') + 1)), sched, placement};
}

// Changes one setting at a time, and keeps each change that helps.
class Search {
 public:
  Search(Trial& trial, int64_t order, std::size_t devices, double deadline)
      : trial_(trial), order_(order), devices_(devices), deadline_(deadline) {}

  // The settings in force, which are measured whatever the deadline.
  void start() {
    Report report;
    const Result result = measure({}, report, never);
    if (result.seconds < never && report.tasks == 0) {
      throw Failure(ExitCode::usage,
                    fmt::format("order {} is solved on the calling thread, so there is nothing to "
                                "tune; raise --order, or set BASALT_SMALL=0",
                                order_));
    }
    print_warning(report.warning);
    best_ = variant_of(report);
    first_seconds_ = best_seconds_ = result.seconds;
    if (result.seconds < never) tried_.insert(best_.name());
    say(best_.name() + result.text + "  (the settings in force)");
  }

  void run() {
    for (double before = -1; before != best_seconds_;) {
      before = best_seconds_;
      vary_tile([](Variant& v) { v.nb *= 2; }, [](Variant& v) { v.nb /= 2; });
      vary_tile([](Variant& v) { v.mb *= 2; }, [](Variant& v) { v.mb /= 2; });
      for (const char* placement : {"owner", "dynamic"}) {
        attempt({best_.mb, best_.nb, best_.sched, placement});
      }
      for (const char* sched : schedulers) attempt({best_.mb, best_.nb, sched, best_.placement});
      vary_tile([](Variant& v) { v.nb = v.nb * 3 / 2 / 16 * 16; },
                [](Variant& v) { v.nb = v.nb * 3 / 4 / 16 * 16; });
    }
  }

  void print_best() const {
    if (best_seconds_ == never) throw Failure(ExitCode::fault, "no variant gave a right answer");
    if (ran_out_) say("The time ran out before the search ended; see --seconds.");
    if (best_seconds_ == first_seconds_) {
      say("Nothing that was tried beats the settings in force by more than 2%.");
    } else if (first_seconds_ < never) {
      say(fmt::format("The best is {:.2f} times as fast as the settings in force.",
                      first_seconds_ / best_seconds_));
    }
    std::fputs(
        fmt::format("export BASALT_TILE={}\nexport BASALT_SCHED={}\nexport BASALT_PLACEMENT={}\n",
                    best_.tile(), best_.sched, best_.placement)
            .c_str(),
        stdout);
  }

 private:
  struct Result {
    double seconds;  // never, if it failed or was stopped
    std::string text;
  };

  // Goes on in a direction for as long as that helps.
  void vary_tile(void (*larger)(Variant&), void (*smaller)(Variant&)) {
    for (const auto change : {larger, smaller}) {
      for (bool helps = true; helps;) {
        Variant next = best_;
        change(next);
        if (next.nb < 16 || next.nb > order_) break;
        next.mb = (std::clamp(next.mb, next.nb, order_) + next.nb - 1) / next.nb * next.nb;
        helps = attempt(next);
      }
    }
  }

  // Returns whether the variant is the new best.
  bool attempt(const Variant& variant) {
    if (!tried_.insert(variant.name()).second) return false;
    ran_out_ = ran_out_ || now() > deadline_;
    if (ran_out_) return false;
    Options options;
    options.set("tile", variant.tile())
        .set("sched", variant.sched)
        .set("placement", variant.placement);
    Report report;
    const Result result = measure(options, report, deadline_);
    const bool is_best = result.seconds * least_gain < best_seconds_;
    say(variant.name() + result.text + (is_best ? "  (best so far)" : ""));
    if (is_best) {
      best_ = variant;
      best_seconds_ = result.seconds;
    }
    return is_best;
  }

  // The best of at least two runs, since the first also starts workers and allocates memory.
  Result measure(Options options, Report& report, double deadline) {
    constexpr int most_runs = 5;
    constexpr double enough_seconds = 0.5;
    double give_up_at = 0;
    options.progress([&](double /*fraction*/) {
      throw_if_interrupted();
      if (give_up_at == 0) give_up_at = now() + 2 * best_seconds_ + 0.5;
      return now() < std::min(give_up_at, deadline);
    });
    double fastest = never;
    double total = 0;
    try {
      for (int run = 0; run < 2 || (run < most_runs && total < enough_seconds); ++run) {
        give_up_at = 0;
        trial_.run(options, report);
        // A run that has lost a GPU says nothing about this machine.
        if (report.tasks > 0 && report.devices.size() < devices_) {
          throw Failure(ExitCode::fault, report.warning);
        }
        fastest = std::min(fastest, report.seconds);
        total += run > 0 ? report.seconds : 0;
      }
    } catch (const Error& error) {
      if (error.code() == BASALT_ERROR_SETTING && tried_.empty()) throw;
      if (error.code() != BASALT_ERROR_CANCELLED) return failed(error);
      ran_out_ = now() > deadline;
      return {never, ran_out_ ? " stopped: out of time" : " stopped: far slower"};
    } catch (const Failure& wrong) {
      return failed(wrong);
    }
    return {fastest,
            fmt::format(" {:9.4f} s {:9.1f} Gflop/s", fastest, report.flops / fastest / 1e9)};
  }

  static Result failed(const std::exception& cause) {
    return {never, std::string(" failed: ") + cause.what()};
  }

  Trial& trial_;
  int64_t order_;
  std::size_t devices_;
  double deadline_;
  bool ran_out_ = false;
  std::set<std::string> tried_;
  Variant best_;
  double best_seconds_ = never;
  double first_seconds_ = never;
};

}  // namespace

ExitCode run_tune(const TuneRequest& request) {
  const double deadline = now() + request.seconds;
  const Report machine = query();
  const bool has_gpu = machine.devices.size() > 1;
  const bool is_pinned = request.memory == "pinned";
  if (is_pinned && !has_gpu)
    throw Failure(ExitCode::usage, "pinned memory needs a GPU, and none is in use");
  const int64_t order = request.order.value_or(has_gpu ? 16384 : 4096);
  const ElementType type = element_type(request.precision.front());
  const double bytes = static_cast<double>(order * order) * static_cast<double>(type.size());
  const auto limit = static_cast<double>(machine.devices.front().memory);
  if (const double needed = memory_needed(machine, bytes, bytes); needed > limit) {
    throw Failure(ExitCode::out_of_memory,
                  fmt::format("order {} needs {} of memory, and this process may use {}", order,
                              in_bytes(needed), in_bytes(limit)));
  }

  say(fmt::format("Tuning {}{} of order {} in {} memory, for up to {} s.", request.precision,
                  request.routine, order, request.memory, request.seconds));
  Trial trial(request.routine, type, order, is_pinned);
  Search search(trial, order, machine.devices.size(), deadline);
  search.start();
  search.run();
  search.print_best();
  return ExitCode::success;
}

}  // namespace basalt::cli
