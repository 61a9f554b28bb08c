// What a routine tells the planner about its call.
#pragma once

#include <initializer_list>

#include "algorithms/traits.hpp"
#include "runtime/data/distribution.hpp"
#include "runtime/data/storage.hpp"

namespace basalt::core {

// A matrix of the caller's.
struct DenseMatrix {
  Precision precision;
  View view;
  // With either of these, the view gives only the shape.
  LocalTiles* dealt = nullptr;  // under MPI
  const BlockFunction* function = nullptr;

  [[nodiscard]] DenseMatrix seen_as(const View& same) const {
    return {precision, same, dealt, function};
  }
  // What a GPU's function gives is in device memory, though of no particular GPU.
  [[nodiscard]] Source as_source(Band band) const {
    if (function == nullptr)
      return {dealt != nullptr ? Array{view, dealt->own.location} : locate(view), band};
    return {{view, {function->runs_on_gpu ? Memory::device : Memory::pageable}}, band, function};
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
  Array array;
  Role role;
  Band band;  // the entries that exist
  LocalTiles* dealt = nullptr;
  bool is_right_side = false;
  // If set, the array gives only a shape and a place, and the executor makes a ColumnStore.
  bool is_new = false;
  const ColumnStore* store = nullptr;  // holds the entries instead, on several GPUs or on disk
  std::optional<Source> source;        // of the first values, if not the array

  explicit Argument(const Array& whole, Role role = Role::in_out, Band band = {})
      : array(whole), role(role), band(band) {}
  explicit Argument(const DenseMatrix& a, Role role = Role::in_out, Band band = {})
      : Argument(a.as_source(band).array, role, band) {
    dealt = a.dealt;
    if (a.function == nullptr) return;
    source = a.as_source(band);
    is_new = role != Role::input;
    if (is_new) this->role = Role::scratch;
  }
  static Argument right_sides(const DenseMatrix& b) {
    Argument result(b);
    result.is_right_side = true;
    return result;
  }
  // Factors that an earlier call has made.
  static Argument kept(const ColumnStore& factors, Band band) {
    Argument result(factors.around_column(0), Role::input, band);
    if (factors.devices().size() > 1 || factors.file() != nullptr) result.store = &factors;
    return result;
  }
  // The array is then only written, and starts as a copy of a band of another.
  Argument& filled_from(const DenseMatrix& other, Band entries = {}) {
    if (data(other.view) != data(array.view)) source = other.as_source(entries);
    return *this;
  }
  // The work is then done on a copy, which can outlive the call.
  Argument& copied() {
    if (!source) source = {array, band};
    role = Role::in_out;
    is_new = true;
    return *this;
  }

  [[nodiscard]] bool is_empty() const { return array.view.empty(); }
  [[nodiscard]] bool is_spilled() const { return store != nullptr && store->file() != nullptr; }
  [[nodiscard]] bool on_host() const {
    return is_spilled() || (store == nullptr && !array.on_gpu());
  }
  [[nodiscard]] const BlockFunction* function() const {
    return source ? source->function : nullptr;
  }
  [[nodiscard]] bool has_gpu_function() const {
    return function() != nullptr && function()->runs_on_gpu;
  }
  // Whether it is never held whole: its function is called whenever a tile is needed.
  [[nodiscard]] bool is_recomputed() const { return function() != nullptr && role == Role::input; }
};

// What the ranks of an MPI call have agreed on, so that the planner gives them all one graph.
struct Cluster {
  Index rows;  // of their grid
  Index columns;
  int rank;
  Index nb;
  Index gpus;  // the least that any rank has
  Index cpus;
  bool holds_tournaments = false;

  // For a matrix as it lies in memory.
  [[nodiscard]] Distribution deal(const View& stored, Tiling tiling) const {
    return {{stored.rows, tiling.mb, rows}, {stored.cols, tiling.nb, columns}, rank};
  }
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
  // The shape of the argument's tiles that this process holds.
  [[nodiscard]] View own_shape(const Argument& x) const {
    if (!cluster) return x.array.view;
    View own = x.array.view.stored();
    const Distribution tiles = cluster->deal(own, {cluster->nb, cluster->nb});
    own.rows = tiles.rows.local_size(cluster->rank % cluster->rows);
    own.cols = tiles.cols.local_size(cluster->rank / cluster->rows);
    return x.array.view.transposed ? own.transpose() : own;
  }
  template <class Test>
  [[nodiscard]] bool any_of(Test test) const {
    return !all_of([&](const Argument& x) { return !test(x); });
  }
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
