// The library's routines on a path, and LAPACK's, as functions of values.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "basalt/options.hpp"
#include "matrices.hpp"
#include "path.hpp"

// Calls basalt_s<name>, basalt_d<name>, basalt_c<name> or basalt_z<name>.
#define BASALT_CALL(precision, name, ...)                              \
  ((precision) == BASALT_FLOAT           ? basalt_s##name(__VA_ARGS__) \
   : (precision) == BASALT_DOUBLE        ? basalt_d##name(__VA_ARGS__) \
   : (precision) == BASALT_COMPLEX_FLOAT ? basalt_c##name(__VA_ARGS__) \
                                         : basalt_z##name(__VA_ARGS__))

namespace basalt::unit {

// What a call returned, and what its arrays held afterwards.
struct Outcome {
  Index info = 0;
  std::string message;
  Report report;
  Matrix a{0, 0};
  Matrix b{0, 0};
  Pivots pivots;
};

struct BatchOutcome {
  Index result = 0;
  std::string message;
  std::vector<Index> infos;
  std::vector<Outcome> members;
};

using Call = std::function<Index(basalt_options*, basalt_report*)>;

// Makes a call with the path's settings.
Outcome call_with(const Path& path, const Call& call);
// Also checks that a call which did not fail took the path.
Outcome call_on(const Path& path, const Call& call);

Options options_of(const Path& path);
Index core_tasks(const Report& report);
Index gpu_tasks(const Report& report);
// Checks that tasks ran, on the right kind of device, or that none did on a small path.
void expect_path_taken(const Path& path, const Report& report);

// These also check that nothing was written which the routine must leave alone. Where a routine
// takes a triangle, the rest of `a` is dropped, and comes back as zeros.
Outcome getrf(const Path& path, const Matrix& a);
Outcome getrs(const Path& path, char trans, const Matrix& a, const Pivots& pivots, const Matrix& b);
Outcome gesv(const Path& path, const Matrix& a, const Matrix& b);
Outcome getri(const Path& path, const Matrix& a, const Pivots& pivots);
Outcome geinv(const Path& path, const Matrix& a);
Outcome potrf(const Path& path, char uplo, const Matrix& a);
Outcome potrs(const Path& path, char uplo, const Matrix& a, const Matrix& b);
Outcome posv(const Path& path, char uplo, const Matrix& a, const Matrix& b);
Outcome potri(const Path& path, char uplo, const Matrix& a);
Outcome poinv(const Path& path, char uplo, const Matrix& a);
Outcome trtrs(const Path& path, char uplo, char trans, char diag, const Matrix& a, const Matrix& b);
// `structure` is 'G', 'L' or 'U'.
Outcome invert_into(const Path& path, char structure, const Array& a, const Array& x);
BatchOutcome gesv_batched(const Path& path, const std::vector<Matrix>& a,
                          const std::vector<Matrix>& b, bool wants_pivots = true);
BatchOutcome geinv_batched(const Path& path, const std::vector<Matrix>& a);

Outcome lapack_getrf(Precision precision, const Matrix& a);
Outcome lapack_getrs(Precision precision, char trans, const Matrix& a, const Pivots& pivots,
                     const Matrix& b);
Outcome lapack_gesv(Precision precision, const Matrix& a, const Matrix& b);
Outcome lapack_potrf(Precision precision, char uplo, const Matrix& a);
Outcome lapack_potrs(Precision precision, char uplo, const Matrix& a, const Matrix& b);
Outcome lapack_trtrs(Precision precision, char uplo, char trans, char diag, const Matrix& a,
                     const Matrix& b);

}  // namespace basalt::unit
