#include "interfaces/cli/solve_and_invert.hpp"

#include "interfaces/cli/job.hpp"

namespace basalt::cli {
namespace {

HostMatrix times_ones(const Request& request, const auto& a) {
  HostMatrix b(a.type(), a.rows(), 1);
  if (!b.set_column(0, multiply(a, Vector(a.columns(), 1))))
    fail_by_overflow(request, a.type(), "A times ones");
  return b;
}

// `x` holds B at first.
void solve(const Request& request, auto& a, const HostMatrix& b, HostMatrix& x,
           const Restore& restore, Outcome& outcome) {
  if (a.rows() == a.columns()) {
    outcome.computed = solve_in_place(request, a, x, restore);
  } else {
    x = solve_least_squares(request, a, b, outcome.computed);
  }
}

void check(const Request& request, const auto& a, const HostMatrix& b, const HostMatrix& x,
           Outcome& outcome) {
  const Stage stage("checking");
  // Ones need not be the least solution for a wide matrix.
  if (!request.b && a.rows() >= a.columns())
    outcome.error = static_cast<double>(distance(x.column(0), Vector(x.rows(), 1)));
  if (request.skip_residual) return;
  outcome.residual = solve_residual(a, x, b);
  outcome.residual_meaning = a.rows() > a.columns()
                                 ? "|A^H (b - A x)| / (m |A^H| (|A| |x| + |b|) eps)"
                                 : "|b - A x| / (n |A| |x| eps)";
  if (b.columns() > most_columns_checked)
    outcome.residual_meaning += fmt::format(", on {} columns", most_columns_checked);
}

// Lets a solve's inputs go before its result is written.
HostMatrix solve_in_memory(const Request& request, Job& job, Outcome& outcome) {
  HostMatrix a = job.read_a();
  const HostMatrix b = request.b ? job.read_b() : times_ones(request, a);

  std::optional<Stage> stage(std::in_place, "preparing");
  auto saved = request.skip_residual || request.keeps_a() ? std::nullopt : std::optional(a.copy());
  HostMatrix x = b.copy();
  stage.reset();

  const Restore restore = [&] {
    x.assign(b);
    if (!saved) return job.read_a_again(a, a.bytes() + 2 * b.bytes());
    // The second factorization keeps A, and gets the room of the first.
    a = *std::exchange(saved, std::nullopt);
    return std::string();
  };
  solve(request, a, b, x, restore, outcome);
  check(request, saved ? *saved : a, b, x, outcome);
  return x;
}

HostMatrix solve_from_file(const Request& request, Job& job, Outcome& outcome) {
  FileMatrix a = job.a_in_its_file();
  const HostMatrix b = request.b ? job.read_b() : times_ones(request, a);
  HostMatrix x = b.copy();
  solve(request, a, b, x, {}, outcome);
  check(request, a, b, x, outcome);
  job.require_unchanged_a();
  return x;
}

}  // namespace

ExitCode run_solve(Request request) {
  if (request.mixed && request.precision == Precision::single_precision) {
    throw Failure(ExitCode::usage,
                  "--mixed refines to double precision, so it excludes --precision single");
  }
  Job job(request, Command::solve);
  const double a_bytes = job.a_bytes();
  const double b_bytes = job.b_bytes();
  // A solve that keeps A may need room for its factors instead.
  const double copy_bytes = request.skip_residual && !request.keeps_a() ? 0 : a_bytes;
  const double bytes = a_bytes + copy_bytes + 2 * b_bytes;
  request.may_spill = job.must_leave_a_in_its_file(bytes);
  if (!request.may_spill) job.require_memory(bytes, request.keeps_a() ? 0 : copy_bytes);
  job.require_disk_space(job.b_header().columns);

  Outcome outcome;
  HostMatrix x = (request.may_spill ? solve_from_file : solve_in_memory)(request, job, outcome);
  if (job.splits_b()) x = join_parts(x);
  return job.finish(x, job.b_header().is_vector, outcome);
}

ExitCode run_factor(Request request) {
  if (request.output == "-")
    throw Failure(ExitCode::usage, "factors go to a file, not to standard output");
  Job job(request, Command::factor);
  request.may_spill = job.must_leave_a_in_its_file(2 * job.a_bytes());
  if (request.may_spill)
    return job.conclude({factor_and_save(request, job.a_in_its_file())}, "factors");
  job.require_memory(2 * job.a_bytes(), 0);
  return job.conclude({factor_and_save(request, job.read_a())}, "factors");
}

ExitCode run_solve_with_factors(const Request& request) {
  Job job(request, Command::solve);
  if (!has_scratch()) job.require_memory(job.a_bytes() + 2 * job.b_bytes(), 0);
  job.require_disk_space(job.b_header().columns);
  HostMatrix x = job.read_b();
  const Outcome outcome{load_and_solve(request, x)};
  if (job.splits_b()) x = join_parts(x);
  return job.finish(x, job.b_header().is_vector, outcome);
}

ExitCode run_multiply(const Request& request) {
  Job job(request, Command::multiply);
  job.require_memory(job.a_bytes() + 3 * job.b_bytes(), 0);
  job.require_disk_space(job.b_header().columns);
  Outcome outcome;
  const HostMatrix a = job.read_a();
  HostMatrix x = multiply_matrices(request, a, job.read_b(), outcome.computed);
  if (job.splits_b()) x = join_parts(x);
  return job.finish(x, job.b_header().is_vector, outcome);
}

ExitCode run_invert(const Request& request) {
  Job job(request, Command::invert);
  job.require_memory(job.a_bytes(), 0);
  job.require_disk_space(job.rows());

  HostMatrix matrix = job.read_a();
  // A v is all that the residual needs of A, so the inverse can take its place.
  std::optional<Stage> stage(std::in_place, "preparing");
  const Norm norm_a = norm(matrix);
  const Vector probe = probe_vector(job.rows());
  const Vector image = multiply(matrix, probe);
  stage.reset();

  Outcome outcome;
  outcome.computed =
      invert_in_place(request, matrix, [&] { return job.read_a_again(matrix, matrix.bytes()); });

  stage.emplace("checking");
  if (request.is_definite()) matrix.mirror_lower_triangle();
  const Norm norm_x = norm(matrix);
  const Norm error = distance(multiply(matrix, image), probe);
  outcome.residual = scaled_residual(error, norm_a, norm_x * norm(probe), matrix);
  outcome.residual_meaning = "|v - X A v| / (n |A| |X| |v| eps), for a random v";
  stage.reset();
  return job.finish(matrix, false, outcome);
}

}  // namespace basalt::cli
