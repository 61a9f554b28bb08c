#include "testing/testers/flags.hpp"

#include <CLI/CLI.hpp>
#include <climits>
#include <filesystem>
#include <iostream>

#include "testing/support/gpu.hpp"
#include "testing/testers/trials/machine.hpp"

namespace basalt::testers {
namespace {

using trials::Problem;
using trials::Routine;
using trials::Settings;
using Words = std::vector<std::string>;

// What the command line gives that is not yet in its final form.
struct Raw {
  Words sizes;
  std::optional<int> rows;
  int nrhs = 1;
  int batch = 300;
  std::string memory;
  std::vector<int> gpu_counts;
  Words schedulers;
  Words placements;
  Words tiles;
  Words threads;
  bool rcond = false;
};

std::string usage() {
  std::string text =
      "run this program as testing_dgesv, or as basalt_tester dgesv.\nA name is s, d, c or z, a "
      "routine, and _gpu for device memory. The routines are";
  for (const trials::Traits& traits : trials::all_routines()) {
    if (traits.has_tester() && traits.method != trials::Method::mixed)
      text += " " + std::string(traits.name);
  }
  return text +
         ".\nThe mixed-precision solves are dsgesv, zcgesv, dsposv and zcposv. For complex "
         "matrices, "
         "ormqr and orgqr are unmqr and ungqr.";
}

std::optional<Problem> problem_named(std::string_view name) {
  Problem problem;
  if (name.starts_with("testing_")) name.remove_prefix(8);
  if (name.ends_with("_gpu")) {
    name.remove_suffix(4);
    problem.memory = trials::Memory::device;
  }
  if (name.find_first_of("sdcz") != 0) return std::nullopt;
  problem.precision = name.front();
  for (const trials::Traits& traits : trials::all_routines()) {
    problem.routine = traits.routine;
    const bool exists =
        traits.has_tester() && !(traits.method == trials::Method::mixed && problem.is_single());
    if (exists && problem.name() == name) return problem;
  }
  return std::nullopt;
}

void add_problem_flags(CLI::App& app, Flags& flags, Raw& raw) {
  const CLI::Range natural(0, INT_MAX);
  Problem& problem = flags.problem;
  const auto add_letter = [&](const char* name, char& target, char letter, const char* help) {
    app.add_flag_callback(
           name, [&target, letter] { target = letter; }, help)
        ->trigger_on_parse();
  };
  CLI::Option* sizes =
      app.add_option("-n,-N,--range", raw.sizes,
                     "m[,n], each a number or start:end:step. Repeatable. Default 1088:10304:1024")
          ->take_all();
  CLI::Option* rows =
      app.add_option("-M", raw.rows, "Rows for every size (getrf, gemm and the routines of QR)")
          ->check(natural);
  app.add_option("-R,--nrhs", raw.nrhs, "Right-hand sides")->check(natural)->capture_default_str();
  app.add_option("--batch", raw.batch, "Matrices in a batch")
      ->check(natural)
      ->capture_default_str();
  CLI::Option* matrix = app.add_option("--matrix", flags.matrix, "Such as rand, randn or svd_geo");
  CLI::Option* condition =
      app.add_option("--cond", flags.condition, "Condition number. Default 1/sqrt(eps)");
  app.add_option("--file", flags.file, "Read A from a Matrix Market or .npy file")
      ->excludes(sizes, rows, matrix, condition);
  add_letter("-L", problem.uplo, 'L', "Lower triangle (the default)");
  add_letter("-U", problem.uplo, 'U', "Upper triangle");
  add_letter("-T", problem.trans, 'T', "Transpose (getrs, trtrs, trsm, gesvx)");
  add_letter("-C", problem.trans, 'C', "Conjugate transpose (getrs, trtrs, trsm, gesvx)");
  app.add_option_function<std::string>(
         "-D", [&problem](const std::string& diag) { problem.diag = diag.front(); },
         "-DU for a unit diagonal, -DN for none (trtrs, trsm)")
      ->check(CLI::IsMember({"N", "U"}));
  app.add_option("--memory", raw.memory, "pageable, pinned or device");
  app.add_option("--align", flags.align,
                 "Round the leading dimension up to a multiple. Default 32 on a GPU, else 1")
      ->check(CLI::Range(1, 1 << 20));
}

void add_run_flags(CLI::App& app, Flags& flags, Raw& raw) {
  const auto add_list = [&](const char* name, auto& list, const char* help) {
    return app.add_option(name, list, help)->delimiter(',')->take_all();
  };
  add_list("--ngpu", raw.gpu_counts, "How many GPUs (a list). Default all")
      ->check(CLI::Range(0, 1024));
  add_list("--sched", raw.schedulers, "StarPU policy (a list)");
  add_list("--placement", raw.placements, "dynamic or owner (a list)");
  add_list("--nb", raw.tiles, "Tile size, NB or MBxNB (a list); 0 leaves it to Basalt");
  add_list("--threads,--nthread", raw.threads, "How many cores (a list). Default all");
  app.add_option("--dev", flags.device, "The GPU, or the first of --ngpu")
      ->check(CLI::Range(0, 1024));
  app.add_option("--niter", flags.iterations, "Runs of each size")->check(CLI::Range(1, INT_MAX));
  app.add_flag("--warmup,!--nowarmup", flags.warmup, "Run once untimed first");
  app.add_flag("-c,--check,!--nocheck", flags.check, "Check the results (the default)");
  app.add_option("--tol,--tolerance", flags.tolerance, "Largest error that passes, in epsilons")
      ->check(CLI::Range(0.0, 1e300))
      ->capture_default_str();
  app.add_flag("-l,--lapack,!--nolapack", flags.lapack, "Also time LAPACK");
  app.add_flag("--cusolver", flags.cusolver, "Also time cuSOLVER");
  app.add_flag("--rcond", raw.rcond, "Also estimate the reciprocal condition number");
  app.add_flag("--stats", flags.stats, "Show each device's share, idle time and bytes moved");
  app.add_option("--csv", flags.csv, "Add the rows to this file");
  app.add_flag("--mpi")->description("Run as one job under mpirun")->disable_flag_override();
}

// Multiplies the combinations by the values. An empty value leaves the setting out.
void combine(Flags& flags, const std::string& name, const Words& values) {
  if (values.empty()) return;
  if (values.size() > 1) flags.varied.push_back(name);
  std::vector<Settings> product;
  for (const Settings& settings : flags.combinations) {
    for (const std::string& value : values) {
      product.push_back(settings);
      if (!value.empty()) product.back().emplace_back(name, value);
    }
  }
  flags.combinations = product;
}

// Of the back end that the variables choose.
int gpu_count() {
  Options all;
  all.set("inherit", 0);
  if (const char* backend = std::getenv("BASALT_BACKEND"); backend != nullptr && *backend != '\0')
    all.set("backend", backend);
  return static_cast<int>(query(all).devices.size()) - 1;
}

// --dev picks the first GPU; the others follow it, and wrap around.
void name_gpus(Settings& settings, int first) {
  const auto given = std::find_if(settings.begin(), settings.end(),
                                  [](const auto& setting) { return setting.first == "num_gpus"; });
  const int count = given == settings.end() ? 1 : std::stoi(given->second);
  std::string list;
  for (int i = 0; i < count; ++i) {
    list += (i > 0 ? "," : "") + std::to_string((first + i) % gpu_count());
  }
  if (count > 0) settings.emplace_back("gpus", list);
}

void require_gpus(const char* flag, int value, int needed) {
  if (needed <= gpu_count()) return;
  throw std::invalid_argument(std::string(flag) + " is " + std::to_string(value) +
                              ", but the number of GPUs is " + std::to_string(gpu_count()));
}

void settle_settings(Flags& flags, Raw raw) {
  Words gpu_counts;
  for (const int count : raw.gpu_counts) {
    require_gpus("--ngpu", count, count);
    gpu_counts.push_back(std::to_string(count));
  }
  if (flags.device) require_gpus("--dev", *flags.device, *flags.device + 1);
  std::replace(raw.tiles.begin(), raw.tiles.end(), std::string("0"), std::string());
  flags.combinations = {{}};
  combine(flags, "num_gpus", gpu_counts);
  combine(flags, "num_cpus", raw.threads);
  combine(flags, "sched", raw.schedulers);
  combine(flags, "placement", raw.placements);
  combine(flags, "tile", raw.tiles);
  if (raw.rcond) combine(flags, "rcond", {"1"});
  if (flags.stats) combine(flags, "stats", {"1"});
  for (Settings& settings : flags.combinations) {
    if (flags.device) name_gpus(settings, *flags.device);
    query(trials::options_from(settings));  // Throws on a bad setting, before any run.
  }
}

void settle_problem(Flags& flags, Raw raw) {
  Problem& problem = flags.problem;
  const trials::Traits& traits = problem.traits();
  if (!raw.memory.empty()) problem.memory = trials::memory_named(raw.memory);
  trials::require_room(problem.memory, 0);
  if (traits.has_right_sides()) problem.nrhs = raw.nrhs;
  if (traits.batched) problem.batch = raw.batch;
  if (problem.trans != 'N' && traits.routine != Routine::getrs &&
      traits.structure != trials::Structure::triangular && traits.routine != Routine::gesvx) {
    throw std::invalid_argument("only getrs, trtrs, trsm and gesvx take -T or -C");
  }
  const bool square = traits.is_square();
  if (raw.rows && square)
    throw std::invalid_argument("only getrf, gemm and the routines of QR take -M");

  if (raw.sizes.empty() && flags.file.empty()) {
    raw.sizes = {traits.batched ? "32:512:32" : "1088:10304:1024"};
  }
  for (const std::string& text : raw.sizes) {
    for (const Size size : parse_sizes(text)) {
      flags.sizes.push_back({square ? size.n : raw.rows ? *raw.rows : size.m, size.n});
    }
  }
}

}  // namespace

Problem Flags::problem_of(Size size) const {
  Problem sized = problem;
  const trials::Index multiple = align.value_or(problem.memory == trials::Memory::device ? 32 : 1);
  sized.m = size.m;
  sized.n = size.n;
  sized.ld = (sized.least_ld() + multiple - 1) / multiple * multiple;
  return sized;
}

support::MatrixRecipe Flags::recipe_for(const Problem& sized) const {
  support::MatrixRecipe recipe = default_recipe(sized);
  if (!matrix.empty()) recipe = {.name = matrix, .hermitian = recipe.hermitian};
  recipe.condition = condition;
  return recipe;
}

std::optional<Flags> parse_flags(int argc, char** argv) {
  std::optional<Problem> problem =
      problem_named(std::filesystem::path(argv[0]).filename().string());
  if (!problem && argc > 1) {
    problem = problem_named(argv[1]);
    --argc;
    ++argv;
  }
  if (!problem) throw std::invalid_argument(usage());

  Flags flags{*problem};
  Raw raw;
  CLI::App app("Times and checks Basalt's " + problem->name() + ".", "testing_" + problem->name());
  app.option_defaults()->take_last();
  add_problem_flags(app, flags, raw);
  add_run_flags(app, flags, raw);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return std::nullopt;
  }
  settle_settings(flags, raw);
  if (flags.device && *flags.device < support::gpu_count()) support::gpu::select(*flags.device);
  settle_problem(flags, raw);
  return flags;
}

}  // namespace basalt::testers
