// The files of one command: their checks, their reading and writing, and the summary.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <utility>

#include "basalt/basalt.hpp"
#include "interfaces/cli/accuracy.hpp"
#include "interfaces/cli/computation.hpp"
#include "interfaces/cli/files/record_files.hpp"
#include "interfaces/cli/host_matrix.hpp"
#include "interfaces/cli/output_file.hpp"
#include "interfaces/cli/printing.hpp"

namespace basalt::cli {

using files::Header;
using files::MatrixReader;
using std::int64_t;

// In floating point, so that no size can overflow. An empty column still costs time, so it counts.
inline double bytes_of(ElementType type, int64_t rows, int64_t columns) {
  return static_cast<double>(type.size()) * static_cast<double>(std::max<int64_t>(rows, 1)) *
         static_cast<double>(columns);
}

// When a regular file was last written. Nothing else can be read twice.
inline std::optional<std::filesystem::file_time_type> version_of(const std::string& argument) {
  const std::string path = files::source_of(argument).path;
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  return std::filesystem::last_write_time(path, error);
}

inline bool has_scratch() { return query().settings.at("scratch") != "auto"; }

// What a command found out, for its summary.
struct Outcome {
  Computed computed;
  std::optional<double> residual;
  std::string residual_meaning;
  std::optional<double> error;
};

enum class Command { solve, invert, multiply, factor };

// A's file. Of saved factors, only the header is read here.
class FirstInput {
 public:
  explicit FirstInput(const Request& request) {
    if (!request.has_factors) {
      header_ = reader_.emplace(request.a).header();
      return;
    }
    files::require_no_record_at(request.a);
    basalt_factors_header saved{};
    with_files(ExitCode::bad_input,
               [&] { detail::check(basalt_factors_read_header(request.a.c_str(), &saved)); });
    header_.rows = header_.columns = saved.order;
    header_.is_complex =
        saved.precision == BASALT_COMPLEX_FLOAT || saved.precision == BASALT_COMPLEX_DOUBLE;
    header_.is_single = saved.precision == BASALT_COMPLEX_FLOAT || saved.precision == BASALT_FLOAT;
  }

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] bool has_blocks() const { return reader_ && reader_->has_blocks(); }
  MatrixReader& reader() { return reader_.value(); }

 private:
  std::optional<MatrixReader> reader_;
  Header header_;
};

// The steps that the commands share. Making one checks all that the headers and paths allow.
class Job {
 public:
  Job(const Request& request, Command command)
      : request_(request), a_version_(version_of(request.a)), a_file_(request), command_(command) {
    const bool may_be_rectangular = (command == Command::solve || command == Command::multiply) &&
                                    request.structure == Structure::general && !request.mixed;
    if (rows() != columns() && !may_be_rectangular) {
      throw Failure(ExitCode::bad_input,
                    fmt::format("{} is {} x {}; it must be square", request.a, rows(), columns()));
    }
    if (request.b) b_file_.emplace(*request.b);
    const bool multiplies = command == Command::multiply;
    if (const int64_t needed = multiplies ? columns() : rows(); b_header().rows != needed) {
      throw Failure(ExitCode::bad_input,
                    fmt::format("{} is {} x {}; it must have {} rows, as {} has{}", *request.b,
                                b_header().rows, b_header().columns, needed, request.a,
                                multiplies ? " columns" : ""));
    }
    if (request.output) {
      if (command != Command::factor && !request.format &&
          !files::format_of_name(*request.output)) {
        throw Failure(
            ExitCode::usage,
            fmt::format(
                "{} names a format that is not written; end it in .mtx, .npy, .npz, .mat or .csv, "
                "or give --format",
                *request.output));
      }
      output_.emplace(*request.output,
                      std::vector{files::source_of(request.a).path,
                                  files::source_of(request.b.value_or(request.a)).path});
    }
  }

  [[nodiscard]] int64_t rows() const { return a_file_.header().rows; }
  [[nodiscard]] int64_t columns() const { return a_file_.header().columns; }
  [[nodiscard]] double a_bytes() const { return bytes_of(a_type(), rows(), columns()); }
  // Of B or X, whichever is the larger.
  [[nodiscard]] double b_bytes() const {
    return bytes_of(result_type(), std::max(rows(), columns()), b_header().columns);
  }

  // Without a file, B is one column like A's.
  [[nodiscard]] Header b_header() const {
    if (b_file_) return b_file_->header();
    Header header = a_file_.header();
    header.columns = 1;
    header.is_vector = true;
    return header;
  }

  [[nodiscard]] ElementType a_type() const {
    if (request_.has_factors) return {a_file_.header().is_single, a_file_.header().is_complex};
    const bool is_single =
        request_.precision == Precision::automatic
            ? a_file_.header().is_single && b_header().is_single && !request_.mixed
            : request_.precision == Precision::single_precision;
    return {is_single, a_file_.header().is_complex};
  }

  [[nodiscard]] ElementType result_type() const {
    return {a_type().is_single, a_type().is_complex || b_header().is_complex};
  }

  // `spared` is the part of `bytes` that --no-residual would save.
  void require_memory(double bytes, double spared) const {
    const auto [needed, limit] = memory_for(bytes);
    if (needed <= limit) return;
    const char* advice = needed - spared <= limit ? "; --no-residual would fit"
                         : !could_spill()         ? ""
                         : request_.has_factors || a_file_.has_blocks()
                             ? "; name a folder in BASALT_SCRATCH for the rest"
                             : "; from an uncompressed .npy file, it could spill to BASALT_SCRATCH";
    throw Failure(
        ExitCode::out_of_memory,
        fmt::format("{} is {} x {}, {}: the run needs {} of memory, and this process may use {}{}",
                    request_.a, rows(), columns(), a_type().name(), in_bytes(needed),
                    in_bytes(limit), advice));
  }

  // For a run that would otherwise hold `bytes`.
  [[nodiscard]] bool must_leave_a_in_its_file(double bytes) const {
    const auto [needed, limit] = memory_for(bytes);
    return needed > limit && could_spill() && a_file_.has_blocks() && has_scratch();
  }

  void require_disk_space(int64_t count) const {
    if (!output_) return;
    // As text, an entry takes at least a digit and a line end.
    const bool is_text = format() == files::Format::matrix_market || format() == files::Format::csv;
    const double bytes = static_cast<double>(is_text ? 2 : result_type().size()) *
                         static_cast<double>(command_ == Command::multiply ? rows() : columns()) *
                         static_cast<double>(count);
    if (format() == files::Format::mat && bytes > files::most_mat_bytes) {
      throw Failure(ExitCode::bad_output,
                    fmt::format("X takes {}, and a .mat file is written only below 2 GiB; use .npy",
                                in_bytes(bytes)));
    }
    output_->require_space(bytes);
  }

  HostMatrix read_a() {
    HostMatrix a(a_type(), rows(), columns());
    read_a(a_file_.reader(), a);
    return a;
  }

  FileMatrix a_in_its_file() {
    const FileMatrix a(a_file_.reader(), a_type());
    check_symmetry(a);
    return a;
  }

  void require_unchanged_a() const {
    if (a_version_ != version_of(request_.a))
      throw Failure(ExitCode::bad_input, request_.a + " was changed while it was being solved");
  }

  // A Restore, for a run that holds `bytes` and then needs room for A's factors too.
  [[nodiscard]] std::string read_a_again(HostMatrix& a, double bytes) const {
    if (!a_version_) return "it needs A again: give a regular file, not a pipe";
    if (a_version_ != version_of(request_.a)) return "the file has changed since it was read";
    const auto [needed, limit] = memory_for(bytes + a_bytes());
    if (needed > limit) {
      return fmt::format("it needs {} of memory, and this process may use {}", in_bytes(needed),
                         in_bytes(limit));
    }
    MatrixReader file(request_.a);
    read_a(file, a);
    return "";
  }

  // A real A stays real, at a quarter of the work: a complex B is solved for part by part.
  [[nodiscard]] bool splits_b() const { return result_type().is_complex && !a_type().is_complex; }

  HostMatrix read_b() {
    HostMatrix b(result_type(), b_header().rows, b_header().columns);
    read(*b_file_, b, "reading B");
    return splits_b() ? split_parts(b) : std::move(b);
  }

  ExitCode finish(const HostMatrix& result, bool is_vector, const Outcome& outcome) {
    if (output_) {
      // The matrix itself may be going to the terminal.
      Stage stage("writing", !output_->is_standard_output());
      files::write_matrix([this](std::string_view bytes) { output_->write(bytes); },
                          result.c_matrix(), {format(), is_vector, std::ref(stage)});
      output_->commit();
    }
    return conclude(
        outcome,
        fmt::format(
            "{} x {}, {}, {}", result.rows(), result.columns(), result.type().name(),
            output_ ? files::format_names.at(static_cast<std::size_t>(format())).title : ""));
  }

  // `output` describes what was written.
  [[nodiscard]] ExitCode conclude(const Outcome& outcome, const std::string& output) const {
    print_summary(output, outcome);
    return print_warnings(outcome);
  }

 private:
  // What a run with matrices of that size needs, and what the process may use.
  [[nodiscard]] std::pair<double, double> memory_for(double bytes) const {
    const Report machine = query();
    return {memory_needed(machine, bytes, a_bytes()),
            static_cast<double>(machine.devices.front().memory)};
  }

  static void read(MatrixReader& file, HostMatrix& matrix, const char* name) {
    Stage stage(name);
    file.read(matrix.c_matrix(), std::ref(stage));
  }

  void read_a(MatrixReader& file, HostMatrix& a) const {
    read(file, a, "reading A");
    check_symmetry(a);
    if (request_.is_definite() || request_.structure == Structure::hermitian)
      a.mirror_lower_triangle();
  }

  template <class Matrix>
  void check_symmetry(const Matrix& a) const {
    if (!request_.is_definite() && !request_.is_indefinite()) return;
    const Stage stage("checking symmetry");
    const ElementType coarsest{a_type().is_single || a_file_.header().is_single};
    const bool is_symmetric = request_.structure == Structure::symmetric;
    require_symmetry(a, is_symmetric ? Symmetry::symmetric : Symmetry::hermitian,
                     coarsest.epsilon(), request_.a,
                     is_symmetric             ? "--symmetric"
                     : request_.is_definite() ? "--spd"
                                              : "--hermitian");
  }

  [[nodiscard]] bool could_spill() const {
    return (command_ == Command::solve || command_ == Command::factor) &&
           request_.structure != Structure::triangular;
  }

  [[nodiscard]] const char* method() const {
    if (command_ == Command::multiply) return "times B";
    if (request_.has_factors) return "from saved factors";
    if (rows() != columns()) return "by QR";
    if (request_.structure == Structure::triangular) return "by substitution";
    return request_.is_definite() ? "by Cholesky" : request_.is_indefinite() ? "by LDL" : "by LU";
  }

  [[nodiscard]] files::Format format() const {
    return request_.format ? *request_.format : files::format_of_name(*request_.output).value();
  }

  void print_summary(const std::string& output, const Outcome& outcome) const {
    std::FILE* to = output_ && output_->is_standard_output() ? stderr : stdout;
    print_field(to, "matrix",
                fmt::format("{} x {}, {}, {}", rows(), columns(), a_type().name(), method()));
    print_run(to, outcome.computed.report);
    if (outcome.residual) {
      print_field(to, "residual",
                  fmt::format("{:.3g}  ({})", *outcome.residual, outcome.residual_meaning));
    }
    if (outcome.error) {
      print_field(to, "error",
                  fmt::format("{:.3g}  (|x - 1|, since b is A times ones)", *outcome.error));
    }
    const Accuracy& accuracy = outcome.computed.report.accuracy;
    if (accuracy.rcond >= 0) print_field(to, "rcond", fmt::format("{:.2g}", accuracy.rcond));
    if (const auto& counts = outcome.computed.inertia) {
      print_field(to, "inertia",
                  fmt::format("{} positive, {} negative, {} zero", counts->positive,
                              counts->negative, counts->zero));
    }
    if (!accuracy.repair.empty()) print_field(to, "repair", "factored again: " + accuracy.repair);
    if (request_.mixed) {
      print_field(to, "mixed",
                  accuracy.fallback.empty()
                      ? fmt::format("{} steps of refinement", accuracy.refinement_steps)
                      : "fell back to double precision: " + accuracy.fallback);
    }
    if (output_) print_field(to, "output", *request_.output + ": " + output);
  }

  [[nodiscard]] ExitCode print_warnings(const Outcome& outcome) const {
    print_warning(outcome.computed.report.warning);
    if (outcome.computed.is_nearly_singular) {
      print_warning(
          fmt::format("{} is singular to working precision (rcond is {:.2g}); the result may have "
                      "no correct digit",
                      request_.a, outcome.computed.report.accuracy.rcond));
    }
    if (outcome.residual.value_or(0) < residual_limit) return ExitCode::success;
    print_warning(
        fmt::format("the residual is not below {}; the result is inaccurate", residual_limit));
    return ExitCode::inaccurate;
  }

  const Request& request_;
  std::optional<std::filesystem::file_time_type> a_version_;
  FirstInput a_file_;
  Command command_;
  std::optional<MatrixReader> b_file_;
  std::optional<OutputFile> output_;
};

}  // namespace basalt::cli
