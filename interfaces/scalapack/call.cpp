#include "interfaces/scalapack/call.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include "interfaces/lapack/conventions.hpp"

namespace basalt::scalapack {
namespace {

char as_capital(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

// Calls visit(i, its local index) for those of `count` rows or columns that this process has.
template <class Visit>
void for_each_own(Index first, Index count, Index block, int source, int process, int processes,
                  Visit visit) {
  for (Index i = 0; i < count; ++i) {
    const Index blocks_before = (first + i) / block;
    if ((blocks_before + source) % processes == process)
      visit(i, blocks_before / processes * block + (first + i) % block);
  }
}

template <class Visit>
void for_each_own_row(const basalt_grid& grid, const Submatrix& a, Index count, Visit visit) {
  for_each_own(*a.first_row - 1, count, a.whole->row_block, a.whole->source_row, grid.row,
               grid.rows, visit);
}

}  // namespace

basalt_descriptor Submatrix::described() const {
  return {whole->row_block,     whole->column_block, whole->ld,        whole->source_row,
          whole->source_column, *first_row - 1,      *first_column - 1};
}

Call::Call(const char* symbol, const void* caller, const Descriptor& a)
    : symbol_(symbol), caller_(caller), context_(a.context) {
  using Info = void(const int*, int*, int*, int*, int*);
  using Get = void(const int*, const int*, int*);
  auto* info = reinterpret_cast<Info*>(find("blacs_gridinfo_"));
  auto* get = reinterpret_cast<Get*>(find("blacs_get_"));
  if (info == nullptr || get == nullptr) return;
  info(&context_, &grid_.rows, &grid_.columns, &grid_.row, &grid_.column);
  constexpr int communicator_of_context = 10;
  if (grid_.rows > 0) get(&context_, &communicator_of_context, &grid_.comm);
}

// The BLACS may lie in the program itself, or belong to a module that it has opened privately.
void* Call::find(const char* symbol) const {
  if (void* next = dlsym(RTLD_NEXT, symbol)) return next;
  Dl_info module{};
  Dl_info found{};
  Dl_info own{};
  void* handle =
      dladdr(caller_, &module) != 0 ? dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  void* address = dlsym(handle != nullptr ? handle : RTLD_DEFAULT, symbol);
  if (handle != nullptr) dlclose(handle);
  const bool is_other = address != nullptr && dladdr(address, &found) != 0 &&
                        dladdr(symbol_, &own) != 0 && found.dli_fbase != own.dli_fbase;
  return is_other ? address : nullptr;
}

void Call::note_fault(Index code) {
  if (fault_ == 0) fault_ = -code;
}

void Call::check_letter(int position, char letter, const char* valid) {
  if (letter == '\0' || std::strchr(valid, as_capital(letter)) == nullptr) note_fault(position);
}

void Call::check_size(int position, int size) {
  if (size < 0) note_fault(position);
}

void Call::check_matrix(int position, const Submatrix& a, int rows, int columns) {
  const Descriptor& whole = *a.whole;
  const auto require = [&](bool holds, int entry) {
    if (!holds) note_fault(100 * (position + 3) + entry);
  };
  require(grid_.rows > 0 && whole.context == context_, 2);
  require(whole.type == 1, 1);
  if (*a.first_row < 1) note_fault(position + 1);
  if (*a.first_column < 1) note_fault(position + 2);
  require(whole.row_block >= 1, 5);
  require(whole.column_block >= 1, 6);
  require(whole.source_row >= 0 && whole.source_row < grid_.rows, 7);
  require(whole.source_column >= 0 && whole.source_column < grid_.columns, 8);
  require(whole.ld >= 1, 9);
  if (rows == 0 || columns == 0) return;
  require(whole.rows >= Index{*a.first_row} - 1 + rows, 3);
  require(whole.columns >= Index{*a.first_column} - 1 + columns, 4);
  if (fault_ != 0) return;
  const auto own = [](Index count, Index block, int process, int source, int processes) {
    return basalt_mpi_local_columns(count, block, (process - source + processes) % processes,
                                    processes);
  };
  require(whole.ld >= own(whole.rows, whole.row_block, grid_.row, whole.source_row, grid_.rows) ||
              own(whole.columns, whole.column_block, grid_.column, whole.source_column,
                  grid_.columns) == 0,
          9);
}

Index Call::greatest(Index value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_MAX, MPI_Comm_f2c(grid_.comm));
  return value;
}

bool Call::may_go_on() {
  if (grid_.rows > 0) fault_ = -greatest(-fault_);
  return fault_ == 0;
}

std::vector<Index> Call::gather_pivots(const Submatrix& a, const int* ipiv, int count) const {
  std::vector<Index> pivots(count);
  for_each_own_row(grid_, a, count,
                   [&](Index i, Index local) { pivots[i] = ipiv[local] - (*a.first_row - 1); });
  MPI_Allreduce(MPI_IN_PLACE, pivots.data(), count, MPI_INT64_T, MPI_MAX, MPI_Comm_f2c(grid_.comm));
  return pivots;
}

// Also after a failure, since callers index with them.
void Call::deal_pivots(const Submatrix& a, const std::vector<Index>& pivots, int* ipiv) const {
  for_each_own_row(grid_, a, std::ssize(pivots), [&](Index i, Index local) {
    ipiv[local] = static_cast<int>(std::max(pivots[i], i + 1) + *a.first_row - 1);
  });
}

void Call::fill_with_nan(const Output& output) const {
  const Submatrix& a = output.matrix;
  const char precision = symbol_[1];
  const Index size = precision == 's' ? 4 : precision == 'z' ? 16 : 8;
  for_each_own(*a.first_column - 1, output.columns, a.whole->column_block, a.whole->source_column,
               grid_.column, grid_.columns, [&](Index j, Index column) {
                 for_each_own_row(grid_, a, output.rows, [&](Index i, Index row) {
                   if (as_capital(output.uplo) == (i > j ? 'U' : 'L') && i != j) return;
                   std::memset(static_cast<char*>(a.data) + (row + column * a.whole->ld) * size,
                               0xff, size);
                 });
               });
}

Index Call::run(Index n, const std::vector<Output>& outputs, const Attempt& attempt) const {
  const std::unique_ptr<basalt_report, decltype(&basalt_report_destroy)> report(
      basalt_report_create(), basalt_report_destroy);
  const Index result = adapter::as_info(attempt(adapter::default_options(), report.get()), n);
  if (result >= 0) return result;

  const bool speaks = grid_.row == 0 && grid_.column == 0;
  const bool is_untouched = report && basalt_report_tasks(report.get()) == 0;
  if (greatest(is_untouched && own_routine() != nullptr ? 0 : 1) == 0) {
    static std::atomic<bool> has_warned = false;
    if (speaks && !has_warned.exchange(true)) {
      std::fprintf(stderr, "basalt_scalapack: %s; using the program's own ScaLAPACK\n",
                   basalt_last_error());
    }
    return handed_over;
  }
  if (speaks)
    std::fprintf(stderr, "basalt_scalapack: %s; the results are NaN\n", basalt_last_error());
  // Few callers look at a negative info, so a failure must also show in the results.
  for (const Output& output : outputs) fill_with_nan(output);
  return result;
}

void Call::finish(Index result, int* info) const {
  *info = static_cast<int>(result);
  if (fault_ == 0) return;
  std::string name(symbol_, std::strlen(symbol_) - 1);
  for (char& letter : name) letter = as_capital(letter);
  const auto position = static_cast<int>(-fault_);
  // A program may have its own, which then comes first.
  void* handler = dlsym(RTLD_DEFAULT, "pxerbla_");
  if (handler == nullptr) handler = find("pxerbla_");
  if (handler == nullptr) {
    std::fprintf(stderr, "basalt_scalapack: argument %d of %s has an illegal value\n", position,
                 name.c_str());
    return;
  }
  using Handler = void(const int*, const char*, const int*, std::size_t);
  reinterpret_cast<Handler*>(handler)(&context_, name.data(), &position, name.size());
}

}  // namespace basalt::scalapack
