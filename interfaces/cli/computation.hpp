// Runs the library for solve and invert, and words its numerical failures.
#pragma once

#include <functional>
#include <string>

#include "basalt/basalt.hpp"
#include "interfaces/cli/file_matrix.hpp"
#include "interfaces/cli/solve_and_invert.hpp"

namespace basalt::cli {

struct Computed {
  Report report;
  bool is_nearly_singular = false;
  std::optional<Inertia> inertia;
};

// The work is done in place, which needs the least memory. If growth, overflow or underflow spoils
// it, it is done again by the routines that keep A, which repair those. Before that, this is called
// to put the inputs back. It returns "", or else what the user must change to make that possible.
using Restore = std::function<std::string()>;

// Where A is a template's, it is a HostMatrix or a FileMatrix, which is always kept.

// `x` holds B at first. A is overwritten, unless the request keeps it.
template <class Matrix>
Computed solve_in_place(const Request& request, Matrix& a, HostMatrix& x, const Restore& restore);
// With --spd, only the lower triangle is sure to be written.
Computed invert_in_place(const Request& request, HostMatrix& a, const Restore& restore);

// X for a rectangular A, which is overwritten.
template <class Matrix>
HostMatrix solve_least_squares(const Request& request, Matrix& a, const HostMatrix& b,
                               Computed& computed);
HostMatrix multiply_matrices(const Request& request, const HostMatrix& a, const HostMatrix& b,
                             Computed& computed);

// To the request's output.
template <class Matrix>
Computed factor_and_save(const Request& request, const Matrix& a);
// `x` holds B at first.
Computed load_and_solve(const Request& request, const HostMatrix& x);

// Gives the library's trouble with a file this exit code.
template <class Body>
void with_files(ExitCode code, Body body) {
  try {
    body();
  } catch (const Error& error) {
    if (error.code() != BASALT_ERROR_FILE) throw;
    const std::string message = error.what();
    throw Failure(code, message.substr(message.find(": ") + 2));  // after the routine's name
  }
}

[[noreturn]] void fail_by_overflow(const Request& request, ElementType type, const char* what);

}  // namespace basalt::cli
