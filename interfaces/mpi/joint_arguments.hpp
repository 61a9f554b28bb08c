// The edge of libbasalt_mpi: each rank checks its own arguments, and then all compare theirs.
#pragma once

#include <string>
#include <vector>

#include "basalt/basalt_mpi.h"
#include "drivers/mpi/collective.hpp"
#include "interfaces/c/boundary.hpp"

namespace basalt::core {

// Checks arguments in the order of the signature, and notes those on which the ranks must agree.
class JointArguments {
 public:
  // Without a grid, the ranks form one row.
  JointArguments(Precision precision, Collective& job, const basalt_grid* grid);

  Arguments& local() { return in_; }
  [[nodiscard]] Collective& job() const { return job_; }
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

  void size(const char* name, Index value) { note(name, in_.size(name, value)); }
  Op trans(char value) { return letter("trans", in_.trans(value)); }
  Uplo uplo(char value) { return letter("uplo", in_.uplo(value)); }
  Norm norm(char value, const char* valid = "1I") { return letter("norm", in_.norm(value, valid)); }
  void precision(basalt_precision value) { letter("precision", in_.precision(value)); }
  void norm_value(const char* name, double value);
  void block_size(Index nb);

  // One that is dealt out by blocks of columns.
  DenseMatrix matrix(const char* name, const void* data, Index ld, const char* rows_name,
                     Index rows, Index columns, bool is_used = true);
  DenseMatrix matrix(const char* name, const void* data, const basalt_descriptor* descriptor,
                     const char* rows_name, Index rows, Index columns, bool is_used = true);
  // The root's copy of all of A.
  View whole(int root, const void* data, Index ld, const DenseMatrix& a);

  void indices(const char* name, const Index* array, Index count) {
    in_.indices(name, array, count);
  }
  void numbers(const char* name, const double* array, Index count) {
    in_.numbers(name, array, count);
  }
  void pivots(const Index* ipiv, Index count, Index order);

 private:
  [[nodiscard]] const Communicator& comm() const { return job_.comm(); }

  void note(const std::string& name, Index value, Term::Kind kind = Term::Kind::number) {
    terms_.push_back({name, in_.position(), value, kind});
  }
  template <class Letter>
  Letter letter(const char* name, Letter value) {
    note(name, static_cast<char>(value), Term::Kind::letter);
    return value;
  }

  Arguments in_;
  Collective& job_;
  basalt_grid grid_;
  Index nb_ = 1;
  std::vector<Term> terms_;
};

// The first argument of a collective function.
struct Participants {
  Participants(MPI_Comm ranks) : comm(ranks) {}
  Participants(const basalt_grid* ranks) : is_grid(true), grid(ranks) {}

  // Throws if they cannot even be reached.
  [[nodiscard]] Collective join(Call& call) const;

  bool is_grid = false;
  MPI_Comm comm = MPI_COMM_NULL;
  const basalt_grid* grid = nullptr;
};

// check(arguments) returns a function of the call, which runs once all ranks have passed it.
template <class Check>
Index jointly(const Entry& entry, Participants ranks, Check check) {
  return guarded(entry.routine, entry.options, entry.report, [&](Call& call) {
    Collective job = ranks.join(call);
    std::optional<JointArguments> arguments;
    const auto run = job.comm().together(
        [&] { return check(arguments.emplace(entry.precision, job, ranks.grid)); });
    job.require_same(entry.routine, arguments->terms());
    if constexpr (std::is_void_v<decltype(run(call))>) {
      try {
        run(call);
      } catch (...) {
        job.restore_layouts();
        throw;
      }
      job.restore_layouts();
    } else {
      return run(call);
    }
  });
}

template <auto check, class... Values>
Index enter_jointly(const Entry& entry, Participants ranks, Values... values) {
  return jointly(entry, ranks, [&](JointArguments& in) { return check(in, values...); });
}

}  // namespace basalt::core
