// One call of one of ScaLAPACK's Fortran symbols, on the caller's BLACS grid.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "basalt/basalt_mpi.h"

namespace basalt::scalapack {

using Index = std::int64_t;

// ScaLAPACK's array descriptor for a dense matrix.
struct Descriptor {
  int type;
  int context;
  int rows;
  int columns;
  int row_block;
  int column_block;
  int source_row;
  int source_column;
  int ld;
};

// Four arguments in a row. Rows and columns count from 1.
struct Submatrix {
  void* data;
  const int* first_row;
  const int* first_column;
  const Descriptor* whole;

  [[nodiscard]] basalt_descriptor described() const;
};

// In place of an info: the arrays are as they came, and the program's own ScaLAPACK must take the
// call.
constexpr Index handed_over = INT64_MAX;

// The checks take the position of their argument, and note the first fault as ScaLAPACK's info.
class Call {
 public:
  // `caller` is an address in the code that made the call.
  Call(const char* symbol, const void* caller, const Descriptor& a);

  [[nodiscard]] const basalt_grid* grid() const { return &grid_; }
  // Null if the program has no other ScaLAPACK, or has it linked in statically.
  [[nodiscard]] void* own_routine() const { return find(symbol_); }

  void check_letter(int position, char letter, const char* valid);
  void check_size(int position, int size);
  void check_matrix(int position, const Submatrix& a, int rows, int columns);

  // Collective: whether all ranks' arguments are sound. If not, they have the same fault.
  [[nodiscard]] bool may_go_on();
  [[nodiscard]] Index fault() const { return fault_; }

  // Between LAPACK's pivots and ScaLAPACK's, which are dealt out like A's rows, and count in A.
  [[nodiscard]] std::vector<Index> gather_pivots(const Submatrix& a, const int* ipiv,
                                                 int count) const;
  void deal_pivots(const Submatrix& a, const std::vector<Index>& pivots, int* ipiv) const;

  // A matrix that the routine writes.
  struct Output {
    Submatrix matrix;
    int rows;
    int columns;
    char uplo = '\0';  // if only a triangle is
  };
  using Attempt = std::function<Index(const basalt_options*, basalt_report*)>;
  // Gives ScaLAPACK's info for an A of n columns, or handed_over, or else a BASALT_ERROR_ code,
  // whose cause has then been printed. The outputs are NaN in that case.
  [[nodiscard]] Index run(Index n, const std::vector<Output>& outputs,
                          const Attempt& attempt) const;

  // Stores the info, and reports a bad argument as ScaLAPACK does.
  void finish(Index result, int* info) const;

 private:
  [[nodiscard]] void* find(const char* symbol) const;
  [[nodiscard]] Index greatest(Index value) const;
  void note_fault(Index code);
  void fill_with_nan(const Output& output) const;

  const char* symbol_;
  const void* caller_;
  int context_;
  basalt_grid grid_{0, -1, -1, -1, -1};
  Index fault_ = 0;
};

}  // namespace basalt::scalapack
