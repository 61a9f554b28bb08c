#include "testing/bench/flags.hpp"

#include <CLI/CLI.hpp>
#include <climits>
#include <iostream>

#include "testing/support/gpu.hpp"
#include "testing/testers/trials/machine.hpp"

namespace basalt::bench {
namespace {

using trials::Index;
using trials::Problem;

struct Selection {
  std::vector<std::string> routines{"getrf"};
  std::vector<std::string> precisions;
  std::vector<Index> orders;
  Index nrhs = 1;
  Index batch = 10000;
  Index batch_order = 90;
  bool upper = false;
};

const trials::Traits& routine_named(const std::string& name) {
  std::string known;
  for (const trials::Traits& traits : trials::all_routines()) {
    if (traits.name == (name == "batched" ? "geinv_batched" : name)) return traits;
    known += std::string(traits.name) + ", ";
  }
  throw std::invalid_argument("unknown routine '" + name + "'; there are " + known + "batched");
}

std::vector<Problem> cases_of(const Selection& selection) {
  std::vector<Problem> cases;
  for (const std::string& name : selection.routines) {
    const trials::Traits& traits = routine_named(name);
    std::vector<std::string> precisions = selection.precisions;
    if (precisions.empty()) precisions = {traits.batched ? "z" : "d"};
    for (const std::string& precision : precisions) {
      for (const Index n : traits.batched ? std::vector{selection.batch_order} : selection.orders) {
        cases.push_back({.routine = traits.routine,
                         .precision = precision.front(),
                         .m = n,
                         .n = n,
                         .nrhs = traits.finish == trials::Finish::solution ? selection.nrhs : 0,
                         .batch = traits.batched ? selection.batch : 1,
                         .ld = n,
                         .uplo = selection.upper ? 'U' : 'L'});
      }
    }
  }
  return cases;
}

// A piece with no = continues the value before it, as in "gpus=0,1".
Variant variant_from(const std::string& text) {
  if (text.empty() || text == "default") return {"default"};
  Variant variant{text};
  std::string* value = nullptr;
  for (const std::string& piece : CLI::detail::split(text, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals == std::string::npos && value != nullptr) {
      *value += "," + CLI::detail::trim_copy(piece);
      continue;
    }
    const std::string name = CLI::detail::trim_copy(piece.substr(0, equals));
    if (equals == std::string::npos || name.empty()) {
      throw std::invalid_argument("--variant: '" + piece + "' is not name=value");
    }
    auto& items = std::isupper(static_cast<unsigned char>(name.front())) != 0 ? variant.environment
                                                                              : variant.settings;
    value = &items.emplace_back(name, CLI::detail::trim_copy(piece.substr(equals + 1))).second;
  }
  trials::options_from(variant.settings);  // Throws on a bad setting.
  return variant;
}

}  // namespace

std::optional<Flags> parse_flags(int argc, char** argv) {
  const bool gpu = support::has_gpu();
  const CLI::Range positive(1, INT_MAX);
  Flags flags;
  Selection selection;
  selection.orders = gpu ? std::vector<Index>{8192, 16384, 32768} : std::vector<Index>{2048, 4096};
  std::vector<std::string> memories{"device", "pinned", "pageable"};
  if (!gpu) memories = {"pageable"};
  std::vector<std::string> variants;

  CLI::App app("Times Basalt beside cuSOLVER, OpenBLAS and sustained GEMM.", "basalt_bench");
  const auto add_list = [&](const char* name, auto& list, const char* help) {
    return app.add_option(name, list, help)->delimiter(',')->capture_default_str();
  };
  add_list("--routine", selection.routines,
           "getrf, gesv, geinv, potrf, poinv, resolve, batched, or any tester's routine");
  add_list("--precision", selection.precisions, "The default is d, and z for batches")
      ->check(CLI::IsMember({"s", "d", "c", "z"}));
  add_list("-n", selection.orders, "Orders")->check(positive);
  add_list("--memory", memories, "Where the matrix starts and ends");
  app.add_option("--variant", variants,
                 "Settings to run Basalt with, such as tile=4096x1024,placement=dynamic, or "
                 "'default'. Upper-case names are environment variables. Repeatable");
  app.add_option("--repeat", flags.repeat, "Timed runs after the first")
      ->check(positive)
      ->capture_default_str();
  app.add_option("--nrhs", selection.nrhs, "Right-hand sides")->check(positive);
  app.add_flag("-U", selection.upper, "Use the upper triangle");
  app.add_option("--batch", selection.batch, "Matrices in a batch")
      ->check(positive)
      ->capture_default_str();
  app.add_option("--batch-order", selection.batch_order, "Their order")
      ->check(positive)
      ->capture_default_str();
  app.add_option("--gemm-seconds", flags.gemm_seconds, "How long GEMM runs; 0 leaves it out")
      ->check(CLI::Range(0.0, 3600.0))
      ->capture_default_str();
  app.add_flag("!--no-peer", flags.peer, "Leave out the peer");
  app.add_flag("--openblas", flags.openblas, "Also time OpenBLAS; on all cores from order 2048");
  app.add_option("--csv", flags.csv, "Add the rows to this file");
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return std::nullopt;
  }

  flags.cases = cases_of(selection);
  for (const std::string& name : memories) {
    flags.memories.push_back(trials::memory_named(name));
    trials::require_room(flags.memories.back(), 0);
  }
  if (variants.empty()) variants = {"default"};
  for (const std::string& text : variants) flags.variants.push_back(variant_from(text));
  return flags;
}

}  // namespace basalt::bench
