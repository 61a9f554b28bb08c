#include "interfaces/cli/computation.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>

#include "basalt/basalt.hpp"
#include "interfaces/cli/printing.hpp"

namespace basalt::cli {
namespace {

using Routine = std::function<void(const Options&, Report*)>;

// Counts the time and the tasks of another call in. Its flops are the caller's to judge.
void add_effort(Report& total, const Report& part) {
  total.seconds += part.seconds;
  total.tasks += part.tasks;
  total.scratch_bytes_read += part.scratch_bytes_read;
  total.scratch_bytes_written += part.scratch_bytes_written;
  for (Device& device : total.devices) {
    for (const Device& same : part.devices) device.tasks += same.gpu == device.gpu ? same.tasks : 0;
  }
}

// Factors a copy of A.
template <class T, template <class> class Kind>
Factors<T> factorize(const Request& request, const Kind<T>& a, const Options& options,
                     Report* report) {
  if (request.is_definite()) return Cholesky<T>(Uplo::lower, a, options, report);
  if (request.is_indefinite()) {
    const bool is_hermitian =
        request.structure == Structure::hermitian || std::is_floating_point_v<T>;
    return Ldl<T>(is_hermitian ? Symmetry::hermitian : Symmetry::symmetric, Uplo::lower, a, options,
                  report);
  }
  return Lu<T>(a, options, report);
}

// Calls use(factors, report), and adds that report to the factorization's.
template <class T, class Use>
void with_factors(const Factors<T>& factors, Report* report, Use use) {
  Report second;
  const auto count_in = [&] {
    add_effort(*report, second);
    report->flops += second.flops;
  };
  try {
    use(factors, &second);
  } catch (const NearlySingularError&) {
    count_in();
    throw;
  }
  count_in();
}

// Gives the numerical failure, if there was one.
std::optional<Error> attempt(const Request& request, const char* name, const Routine& routine,
                             Computed& computed) {
  Stage stage(name);
  Options options;
  options.progress([&stage](double fraction) {
    stage(fraction);
    return true;
  });
  // For the summary. From disk, it would take several more passes over the factors.
  const char* chosen = std::getenv("BASALT_RCOND");
  if ((chosen == nullptr || *chosen == '\0') && !request.may_spill) options.set("rcond", 1);
  try {
    routine(options, &computed.report);
  } catch (const NearlySingularError&) {
    computed.is_nearly_singular = true;
  } catch (const Error& error) {
    const auto code = error.code();
    if (code > 0 || code == BASALT_ERROR_NOT_FINITE || code == BASALT_ERROR_UNSTABLE) return error;
    throw;
  }
  return std::nullopt;
}

[[noreturn]] void fail(const Request& request, const auto& a, const Error& error,
                       const std::string& obstacle) {
  if (error.code() > 0) {
    const bool is_cholesky = request.is_definite();
    throw Failure(ExitCode::no_solution,
                  fmt::format("{} is {}: pivot {} of {} is {}", request.a,
                              is_cholesky ? "not positive definite" : "singular", error.code(),
                              a.rows(), is_cholesky ? "not positive" : "exactly zero"));
  }
  const bool overflows = error.code() == BASALT_ERROR_NOT_FINITE;
  if (overflows && obstacle.empty()) fail_by_overflow(request, a.type(), "the computation");
  std::string message =
      fmt::format("{}: {}", request.a, overflows ? "the computation overflows" : error.what());
  if (!obstacle.empty()) message += "; a second factorization may mend that, but " + obstacle;
  throw Failure(ExitCode::no_solution, message);
}

// `keeping` is empty if the first routine keeps A already.
Computed compute(const Request& request, const auto& a, const char* name, const Routine& in_place,
                 const Restore& restore, const Routine& keeping) {
  Computed first;
  const std::optional<Error> failure = attempt(request, name, in_place, first);
  if (!failure) return first;
  // An LU's zero pivot may be a small row that was rounded away; Cholesky's is final.
  if (!keeping || (failure->code() > 0 && request.is_definite())) fail(request, a, *failure, "");
  if (const std::string obstacle = restore(); !obstacle.empty())
    fail(request, a, *failure, obstacle);

  Computed second;
  if (const std::optional<Error> error = attempt(request, "repairing", keeping, second))
    fail(request, a, *error, "");
  add_effort(second.report, first.report);
  return second;
}

}  // namespace

template <class Matrix>
Computed solve_in_place(const Request& request, Matrix& a, HostMatrix& x, const Restore& restore) {
  constexpr bool is_held = std::is_same_v<Matrix, HostMatrix>;
  std::optional<Inertia> inertia;
  const Routine in_place = [&](const Options& options, Report* report) {
    a.visit([&]<class T, template <class> class Kind>(const Kind<T>& view) {
      if (request.is_indefinite()) {
        const Ldl<T> ldl(factorize(request, view, options, report));
        if (request.structure == Structure::hermitian || !a.type().is_complex)
          inertia = ldl.inertia();
        with_factors(ldl, report, [&](const Factors<T>& factors, Report* second) {
          factors.solve(x.view<T>(), options, second);
        });
      } else if (request.structure == Structure::triangular) {
        if constexpr (is_held) {
          solve_triangular(triangle_of(a, request.a), Op::none, Diag::non_unit, view, x.view<T>(),
                           options, report);
        }
      } else if (request.mixed && request.is_definite()) {
        solve_mixed_positive_definite(Uplo::lower, view, x.view<T>(), options, report);
      } else if (request.mixed) {
        solve_mixed(view, x.view<T>(), options, report);
      } else if (request.is_definite()) {
        solve_positive_definite(Uplo::lower, view, x.view<T>(), options, report);
      } else {
        solve(view, x.view<T>(), options, report);
      }
    });
  };
  const Routine keeping = [&](const Options& options, Report* report) {
    a.visit([&]<class T, template <class> class Kind>(const Kind<T>& view) {
      with_factors(factorize(request, view, options, report), report,
                   [&](const Factors<T>& factors, Report* second) {
                     factors.solve(x.view<T>(), options, second);
                   });
    });
  };
  Computed computed = compute(request, a, "solving", in_place, restore,
                              request.keeps_a() || !is_held ? Routine() : keeping);
  computed.inertia = inertia;
  return computed;
}

template <class Matrix>
Computed factor_and_save(const Request& request, const Matrix& a) {
  const Routine routine = [&](const Options& options, Report* report) {
    a.visit([&](const auto& view) {
      with_files(ExitCode::bad_output,
                 [&] { factorize(request, view, options, report).save(*request.output, options); });
    });
  };
  Computed computed = compute(request, a, "factoring", routine, {}, {});
  computed.is_nearly_singular = computed.report.accuracy.is_nearly_singular;
  return computed;
}

Computed load_and_solve(const Request& request, const HostMatrix& x) {
  const Routine routine = [&](const Options& options, Report* report) {
    x.visit([&]<class T>(MatrixView<T> view) {
      with_files(ExitCode::bad_input,
                 [&] { Factors<T>::load(request.a, options).solve(view, options, report); });
    });
  };
  return compute(request, x, "solving", routine, {}, {});
}

template <class Matrix>
HostMatrix solve_least_squares(const Request& request, Matrix& a, const HostMatrix& b,
                               Computed& computed) {
  const HostMatrix x = b.with_rows(std::max(a.rows(), a.columns()));
  const Routine routine = [&](const Options& options, Report* report) {
    a.visit([&]<class T, template <class> class Kind>(const Kind<T>& view) {
      gels(Op::none, view, x.view<T>(), options, report);
    });
  };
  const std::optional<Error> error = attempt(request, "solving", routine, computed);
  if (computed.is_nearly_singular || (error && error->code() > 0)) {
    throw Failure(
        ExitCode::no_solution,
        fmt::format("{} is rank deficient: its {} depend on each other, to working precision",
                    request.a, a.rows() > a.columns() ? "columns" : "rows"));
  }
  if (error) fail(request, a, *error, "");
  return x.with_rows(a.columns());
}

HostMatrix multiply_matrices(const Request& request, const HostMatrix& a, const HostMatrix& b,
                             Computed& computed) {
  HostMatrix x(a.type(), a.rows(), b.columns());
  const Routine routine = [&](const Options& options, Report* report) {
    a.visit([&]<class T>(MatrixView<T> view) {
      gemm(Op::none, Op::none, 1, view, b.view<T>(), 0, x.view<T>(), options, report);
    });
  };
  computed = compute(request, a, "multiplying", routine, {}, {});
  return x;
}

Computed invert_in_place(const Request& request, HostMatrix& a, const Restore& restore) {
  const Routine in_place = [&](const Options& options, Report* report) {
    a.visit([&](auto view) {
      if (request.is_definite()) {
        invert_positive_definite(Uplo::lower, view, options, report);
      } else {
        invert(view, options, report);
      }
    });
  };
  const Routine keeping = [&](const Options& options, Report* report) {
    a.visit([&]<class T>(MatrixView<T> view) {
      with_factors(factorize(request, view, options, report), report,
                   [&](const Factors<T>& factors, Report* second) {
                     factors.invert(view, options, second);
                   });
    });
  };
  return compute(request, a, "inverting", in_place, restore, keeping);
}

template Computed solve_in_place(const Request&, HostMatrix&, HostMatrix&, const Restore&);
template Computed solve_in_place(const Request&, FileMatrix&, HostMatrix&, const Restore&);
template HostMatrix solve_least_squares(const Request&, HostMatrix&, const HostMatrix&, Computed&);
template HostMatrix solve_least_squares(const Request&, FileMatrix&, const HostMatrix&, Computed&);
template Computed factor_and_save(const Request&, const HostMatrix&);
template Computed factor_and_save(const Request&, const FileMatrix&);

void fail_by_overflow(const Request& request, ElementType type, const char* what) {
  throw Failure(ExitCode::no_solution,
                fmt::format("{} overflows in {} precision; rescale {}{}", what,
                            type.is_single ? "single" : "double", request.a,
                            type.is_single ? ", or use --precision double" : ""));
}

}  // namespace basalt::cli
