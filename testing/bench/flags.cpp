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
  Index rows = 0;
  Index nrhs = 0;
  Index batch = 10000;
  std::vector<Index> batch_orders{90};
  std::vector<char> triangles{'L'};
};

const trials::Traits& routine_named(const std::string& name) {
  std::string known;
  for (const trials::Traits& traits : trials::all_routines()) {
    if (traits.name == (name == "batched" ? "geinv_batched" : name)) return traits;
    known += std::string(traits.name) + ", ";
  }
  throw std::invalid_argument("unknown routine '" + name + "'; there are " + known + "batched");
}

// As many as have 2^22 entries, or else enough to fill a GPU.
Index fitting_batch(Index order) {
  return std::clamp<Index>((1 << 22) / (order * order), order > 256 ? 32 : 256, 50000);
}

std::vector<Problem> cases_of(const Selection& selection) {
  std::vector<Problem> cases;
  for (const std::string& name : selection.routines) {
    const trials::Traits& traits = routine_named(name);
    std::vector<std::string> precisions = selection.precisions;
    if (precisions.empty()) precisions = {traits.batched ? "z" : "d"};
    const bool is_blas =
        traits.routine == trials::Routine::gemm || traits.routine == trials::Routine::trsm;
    for (const std::string& precision : precisions) {
      for (const char uplo : traits.has_triangle() ? selection.triangles : std::vector{'L'}) {
        for (const Index n : traits.batched ? selection.batch_orders : selection.orders) {
          const Index batch = selection.batch > 0 ? selection.batch : fitting_batch(n);
          const Index nrhs = selection.nrhs > 0 ? selection.nrhs : is_blas ? n : 1;
          cases.push_back({.routine = traits.routine,
                           .precision = precision.front(),
                           .m = selection.rows > 0 && !traits.is_square() ? selection.rows : n,
                           .n = n,
                           .nrhs = traits.has_right_sides() ? nrhs : 0,
                           .batch = traits.batched ? batch : 1,
                           .uplo = uplo});
          cases.back().ld = cases.back().least_ld();
        }
      }
    }
  }
  return cases;
}

// Every routine that a peer has too.
Selection sweep() {
  return {.routines{"getrf", "getrs", "gesv", "getri", "geinv", "potrf", "potrs", "posv", "potri",
                    "poinv", "trtrs", "gesv_batched", "geinv_batched"},
          .precisions{"s", "d", "c", "z"},
          .orders{256, 511, 1024, 2049, 4096, 8191, 16384, 32768},
          .batch = 0,
          .batch_orders{2, 4, 7, 16, 32, 65, 128, 256, 511, 1024},
          .triangles{'L', 'U'}};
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
  // The other flags then narrow it.
  if (std::find(argv + 1, argv + argc, std::string_view("--sweep")) != argv + argc)
    selection = sweep();
  std::vector<std::string> memories{"device", "pinned", "pageable"};
  if (!gpu) memories = {"pageable"};
  std::vector<std::string> variants;

  CLI::App app("Times Basalt beside cuSOLVER, OpenBLAS and sustained GEMM.", "basalt_bench");
  const auto add_list = [&](const char* name, auto& list, const char* help) {
    return app.add_option(name, list, help)->delimiter(',')->capture_default_str();
  };
  add_list("--routine", selection.routines,
           "getrf, gesv, geinv, potrf, poinv, resolve, inertia, batched, or any tester's routine");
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
  app.add_option("--nrhs", selection.nrhs,
                 "Right-hand sides. The default is 1, and n for gemm and trsm")
      ->check(positive);
  app.add_option("-M", selection.rows, "Rows, for a routine that takes a rectangular matrix")
      ->check(positive);
  app.add_flag_callback(
      "-U", [&] { selection.triangles = {'U'}; }, "Use the upper triangle");
  app.add_option("--batch", selection.batch, "Matrices in a batch; 0 chooses by their order")
      ->check(CLI::Range(0, INT_MAX))
      ->capture_default_str();
  add_list("--batch-order", selection.batch_orders, "Their orders")->check(positive);
  app.add_flag("--sweep")->description(
      "Start from every routine, precision and triangle, at many orders");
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
