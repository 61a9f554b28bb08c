// The basalt program: its arguments and its exit codes.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <new>
#include <string>

#include "basalt/options.hpp"
#include "interfaces/cli/failure.hpp"
#include "interfaces/cli/files/record_files.hpp"
#include "interfaces/cli/interruption.hpp"
#include "interfaces/cli/machine/check.hpp"
#include "interfaces/cli/machine/trial.hpp"
#include "interfaces/cli/machine/tune.hpp"
#include "interfaces/cli/printing.hpp"
#include "interfaces/cli/solve_and_invert.hpp"

namespace basalt::cli {
namespace {

// What the arguments chose, and how it ended. Each add_ function adds one command.
struct Invocation {
  Request request;
  TuneRequest tuning;
  ExitCode exit_code = ExitCode::success;
};

// Returns the option that names the output.
CLI::Option* add_shared_options(CLI::App& command, Request& request) {
  command.add_option("A", request.a, "The matrix: a Matrix Market, .npy, .npz, .mat or .csv file")
      ->type_name("FILE")
      ->required();
  CLI::Option* output =
      command.add_option("-o,--output", request.output, "Where X goes; - is standard output")
          ->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--precision",
          [&request](const std::string& name) {
            request.precision =
                name == "single" ? Precision::single_precision : Precision::double_precision;
          },
          "The default is double, unless every input file is single")
      ->transform(CLI::IsMember({"single", "double"}, CLI::ignore_case));
  command
      .add_option_function<std::string>(
          "--format",
          [&request](const std::string& name) {
            request.format = files::format_of_name("X." + name);
          },
          "The output's format; needed unless its name ends in one of these, or has no extension")
      ->transform(CLI::IsMember({"mtx", "npy", "npz", "mat", "csv"}, CLI::ignore_case));
  return output;
}

CLI::Option* add_structure(CLI::App& command, Request& request, const char* name,
                           Structure structure, const char* help) {
  return command.add_flag_callback(
      name, [&request, structure] { request.structure = structure; }, help);
}

CLI::Option* add_spd(CLI::App& command, Request& request) {
  return add_structure(command, request, "--spd", Structure::positive_definite,
                       "A is symmetric (or Hermitian) positive definite: use Cholesky");
}

using Flags = std::vector<CLI::Option*>;

// Lets the option exclude the others, and join them.
void keep_apart(CLI::Option* option, Flags& others) {
  for (CLI::Option* other : others) option->excludes(other);
  others.push_back(option);
}

void add_structures(CLI::App& command, Request& request, Flags& others) {
  others.push_back(add_spd(command, request));
  keep_apart(add_structure(command, request, "--symmetric", Structure::symmetric,
                           "A is symmetric: use LDL"),
             others);
  keep_apart(add_structure(command, request, "--hermitian", Structure::hermitian,
                           "A is Hermitian: use LDL"),
             others);
}

void add_solve(CLI::App& app, Invocation& invocation) {
  CLI::App* command =
      app.add_subcommand("solve", "Solve A X = B; by least squares if A is not square");
  Request& request = invocation.request;
  CLI::Option* output = add_shared_options(*command, request);
  command->add_option("B", request.b, "The right-hand sides; the default is A times ones")
      ->type_name("FILE")
      ->needs(output);
  Flags others{command->add_flag("--mixed", request.mixed,
                                 "Factor in single precision, and refine X to double precision")};
  add_structures(*command, request, others);
  keep_apart(add_structure(*command, request, "--triangular", Structure::triangular,
                           "A is lower or upper triangular"),
             others);
  command->add_flag("--no-residual", request.skip_residual,
                    "Skip the residual, and the copy of A that it needs");
  keep_apart(command->add_flag("--factors", request.has_factors, "A is a file from 'basalt factor'")
                 ->needs("B")
                 ->excludes("--precision"),
             others);
  command->callback([&invocation, &request] {
    invocation.exit_code =
        request.has_factors ? run_solve_with_factors(request) : run_solve(request);
  });
}

void add_factor(CLI::App& app, Invocation& invocation) {
  CLI::App* command =
      app.add_subcommand("factor", "Factor A, and save its factors for 'solve --factors'");
  add_shared_options(*command, invocation.request)->required()->description("Where the factors go");
  command->remove_option(command->get_option("--format"));
  Flags others;
  add_structures(*command, invocation.request, others);
  command->callback([&invocation] { invocation.exit_code = run_factor(invocation.request); });
}

void add_invert(CLI::App& app, Invocation& invocation) {
  CLI::App* command = app.add_subcommand("invert", "Compute X, the inverse of A");
  add_shared_options(*command, invocation.request)->required();
  add_spd(*command, invocation.request);
  command->callback([&invocation] { invocation.exit_code = run_invert(invocation.request); });
}

void add_multiply(CLI::App& app, Invocation& invocation) {
  CLI::App* command = app.add_subcommand("multiply", "Compute X = A B");
  add_shared_options(*command, invocation.request)->required();
  command->add_option("B", invocation.request.b, "The second matrix")
      ->type_name("FILE")
      ->required();
  command->callback([&invocation] { invocation.exit_code = run_multiply(invocation.request); });
}

void add_info(CLI::App& app) {
  app.add_subcommand("info", "Show the machine and the settings in force")->callback([] {
    print_machine(query());
  });
}

void add_check(CLI::App& app, Invocation& invocation) {
  app.add_subcommand("check", "Test each device and each link, and show the versions in use")
      ->callback([&invocation] { invocation.exit_code = run_check(); });
}

void add_tune(CLI::App& app, Invocation& invocation) {
  CLI::App* command = app.add_subcommand(
      "tune", "Find the fastest tile, scheduler and placement, and print them as lines to export");
  TuneRequest& request = invocation.tuning;
  const auto add_choice = [&](const char* name, std::string& target, const char* help,
                              const std::vector<std::string>& choices) {
    command->add_option(name, target, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case))
        ->capture_default_str();
  };
  add_choice("--routine", request.routine, "The routine",
             {trial_routines.begin(), trial_routines.end()});
  command->add_option("-n,--order", request.order, "The default is 16384, or 4096 without a GPU")
      ->check(CLI::Range(1, 1 << 24));
  // The words are those of solve and invert. Each starts with its letter.
  command
      ->add_option_function<std::string>(
          "--precision",
          [&request](const std::string& name) { request.precision = name.substr(0, 1); },
          "LAPACK's letter, or a word for a real matrix; the default is d")
      ->transform(CLI::IsMember({"s", "d", "c", "z", "single", "double"}, CLI::ignore_case));
  add_choice("--memory", request.memory, "Where the matrix lies", {"pageable", "pinned"});
  command->add_option("--seconds", request.seconds, "The time to spend")
      ->check(CLI::Range(1, 1000000))
      ->capture_default_str();
  command->callback([&invocation] { invocation.exit_code = run_tune(invocation.tuning); });
}

ExitCode run(int argc, char** argv) {
  CLI::App app("Solves and inverts dense matrices on all cores and GPUs.", "basalt");
  app.set_version_flag("--version", "basalt " + version());
  app.footer("Run 'basalt SUBCOMMAND --help' for a command's options.");
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("basalt: ") + error.what() + "\nRun with --help for the usage.\n";
  });
  // Requiring one would hide a misspelt name behind "a subcommand is required".
  app.require_subcommand(0, 1);

  Invocation invocation;
  add_solve(app, invocation);
  add_factor(app, invocation);
  add_invert(app, invocation);
  add_multiply(app, invocation);
  add_info(app);
  add_check(app, invocation);
  add_tune(app, invocation);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::success : ExitCode::usage;
  }
  if (!app.get_subcommands().empty()) return invocation.exit_code;
  std::fputs(app.help().c_str(), stderr);
  return ExitCode::usage;
}

ExitCode fail(ExitCode code, const char* message) {
  std::fprintf(stderr, "basalt: %s\n", message);
  return code;
}

ExitCode exit_code_of(const Error& error) {
  if (error.code() == BASALT_ERROR_SETTING) return ExitCode::usage;
  if (error.code() == BASALT_ERROR_FILE) return ExitCode::bad_output;  // in the scratch folder
  return error.code() == BASALT_ERROR_OUT_OF_MEMORY ? ExitCode::out_of_memory : ExitCode::fault;
}

ExitCode run_and_report(int argc, char** argv) {
  try {
    watch_for_interruption();
    const ExitCode code = run(argc, argv);
    throw_if_interrupted();
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return code;
    return fail(ExitCode::bad_output, "cannot write to standard output");
  } catch (const Interrupted&) {
    end_by_interruption();
  } catch (const Failure& failure) {
    return fail(failure.code(), failure.what());
  } catch (const files::RecordClash& error) {
    return fail(ExitCode::usage, error.what());
  } catch (const files::FileError& error) {
    return fail(ExitCode::bad_input, error.what());
  } catch (const Error& error) {
    return fail(exit_code_of(error), error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::out_of_memory, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::fault, error.what());
  }
}

}  // namespace
}  // namespace basalt::cli

int main(int argc, char** argv) {
  return static_cast<int>(basalt::cli::run_and_report(argc, argv));
}
