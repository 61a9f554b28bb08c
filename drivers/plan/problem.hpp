// What a routine tells the planner about its call.
#pragma once

#include <initializer_list>

#include "algorithms/traits.hpp"
#include "runtime/memory/column_store.hpp"

namespace basalt::core {

// A matrix of the caller's.
struct DenseMatrix {
  Precision precision;
  View view;
  Index local_columns = unbounded;  // under MPI: how many of the stored columns this rank holds

  [[nodiscard]] DenseMatrix seen_as(const View& same) const {
    return {precision, same, local_columns};
  }
  // Real operations, if this is the algorithm's A or, for a solve, its B.
  [[nodiscard]] double flops(const Traits& traits) const {
    return flop_weight(precision) *
           traits.flops(static_cast<double>(view.rows), static_cast<double>(view.cols));
  }
};

enum class Role {
  input,
  in_out,
  scratch,  // changed, but nobody wants the result
};

struct Argument {
  Array array;  // this rank's columns
  Role role;
  Band band;          // the entries that exist
  Index all_columns;  // of all ranks, as they lie in memory
  bool is_right_side = false;
  // If set, the array gives only a shape and a place, and the executor makes a ColumnStore.
  bool is_new = false;
  const ColumnStore* store = nullptr;  // holds the entries instead, if they span several GPUs
  std::optional<Source> source;        // of the first values, if not the array

  explicit Argument(const Array& whole, Role role = Role::in_out, Band band = {})
      : array(whole), role(role), band(band), all_columns(whole.view.stored().cols) {}
  explicit Argument(const DenseMatrix& a, Role role = Role::in_out, Band band = {})
      : Argument(Array{a.view}, role, band) {
    Index& columns = a.view.transposed ? array.view.rows : array.view.cols;
    columns = std::min(columns, a.local_columns);
    array = locate(array.view);
  }

  static Argument right_sides(const DenseMatrix& b) {
    Argument result(b);
    result.is_right_side = true;
    return result;
  }
  // Factors that an earlier call has made.
  static Argument kept(const ColumnStore& factors, Band band) {
    Argument result(factors.around_column(0), Role::input, band);
    if (factors.devices().size() > 1) result.store = &factors;
    return result;
  }
  // The array is then only written, and starts as a copy of a band of another.
  Argument& filled_from(const View& other, Band entries = {}) {
    if (data(other) != data(array.view)) source = {locate(other), entries};
    return *this;
  }
  // The work is then done on a copy, which can outlive the call.
  Argument& copied() {
    source = {array, band};
    role = Role::in_out;
    is_new = true;
    return *this;
  }

  [[nodiscard]] bool is_empty() const { return array.view.stored().rows == 0 || all_columns == 0; }
  [[nodiscard]] bool on_host() const { return store == nullptr && !array.on_gpu(); }
};

// What the ranks of an MPI call have agreed on, so that the planner gives them all one graph.
struct Cluster {
  int ranks;
  int rank;
  Index nb;
  Index gpus;  // the least that any rank has
  Index cpus;
};

struct Problem {
  Precision precision;
  const Traits& traits;
  std::initializer_list<Argument> arguments;  // A comes first. Empty ones do not count.
  Index vectors = 0;       // that the routine will attach, where right-hand sides would be
  Index member_order = 0;  // of a batch's matrices
  bool stays_put = false;  // whether only the device that holds the arrays may work on them
  std::optional<Cluster> cluster;
  bool splits_products = false;  // into halves, which is faster than INT8 wherever that pays

  [[nodiscard]] const Argument& a() const { return *arguments.begin(); }
  [[nodiscard]] Index order() const { return std::max(a().array.view.rows, a().array.view.cols); }
  template <class Test>
  [[nodiscard]] bool all_of(Test test) const {
    return std::ranges::all_of(arguments,
                               [&](const Argument& x) { return x.is_empty() || test(x); });
  }
  template <class Size>
  [[nodiscard]] Index sum_of(Size size) const {
    Index sum = 0;
    for (const Argument& x : arguments) sum += x.is_empty() ? 0 : size(x);
    return sum;
  }
  [[nodiscard]] Index right_sides() const {
    return vectors +
           sum_of([](const Argument& x) { return x.is_right_side ? x.array.view.cols : 0; });
  }
};

}  // namespace basalt::core
