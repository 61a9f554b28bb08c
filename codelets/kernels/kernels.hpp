// The numerical operations of one device in one precision. A codelet's body is written once
// against this interface, and is thereby its body for the cores and for every kind of GPU.
#pragma once

#include <memory>
#include <vector>

#include "codelets/kernels/int8.hpp"
#include "codelets/kernels/row_mix.hpp"
#include "codelets/kernels/swaps.hpp"
#include "runtime/base/types.hpp"
#include "runtime/base/view.hpp"

namespace basalt::core {

enum class Sign { plus = 1, minus = -1 };

// Holds the pivots and the info of a batch, of which there may be millions.
using SmallInteger = std::int16_t;

// Square matrices of one order, each `stride` entries after the one before.
struct SmallProblems {
  View a;  // the first matrix
  Index stride_a;
  View b;  // the first right-hand sides; unused when inverting
  Index stride_b;
  Index count;
  bool invert;
  bool tests_condition;
  SmallInteger* pivots;  // a.rows for each matrix, from 1; may be null
  SmallInteger* info;    // starts as zeros
};

// How many of those a device took. After `most`, its work has ended, and the problems whose info is
// `unsolved` are untouched.
enum class Solved { none, most, all };
constexpr SmallInteger unsolved = -1;

struct ColumnNorms;
struct RowReduction;
struct ScaledCopy;

// BLAS cannot conjugate without transposing. In a product, a conjugated factor must therefore lie
// in memory the other way round from the result.
class Kernels {
 public:
  explicit Kernels(Precision precision) : precision_(precision) {}
  Kernels(const Kernels&) = delete;
  Kernels& operator=(const Kernels&) = delete;
  virtual ~Kernels() = default;

  [[nodiscard]] Precision precision() const { return precision_; }

  // C += sign A B
  virtual void multiply_add(Sign sign, const View& a, const View& b, const View& c) = 0;
  // The lower triangle of C += sign A A^H
  virtual void rank_update(Sign sign, const View& a, const View& c) = 0;
  // C -= A B, from the lower triangle of a Hermitian A. B and C are column-major.
  virtual void subtract_hermitian_product(const View& a, const View& b, const View& c) = 0;

  // Triangles. codelets/kernels/blocked.hpp builds larger ones from these, and cuts them at
  // multiples of leaf_order(). The first two take orders up to largest_solve(B's columns), and the
  // others up to largest_triangle().
  [[nodiscard]] virtual Index leaf_order() const = 0;
  [[nodiscard]] virtual Index largest_solve(Index /*columns*/) const { return leaf_order(); }
  [[nodiscard]] virtual Index largest_triangle() const { return leaf_order(); }
  // B = T^-1 B
  virtual void solve(const Triangle<View>& t, const View& b) = 0;
  // B = sign T B
  virtual void multiply(Sign sign, const Triangle<View>& t, const View& b) = 0;
  // T = X, where X T = I
  virtual void invert(const Triangle<View>& t) = 0;
  // The lower triangle of A = L, where L L^H = A
  virtual void cholesky(const View& a, Info* info) = 0;
  // The lower triangle of L = L^H L
  virtual void lauum(const View& l) = 0;

  // Factors `swaps.count` columns of `panel` with partial pivoting, from the diagonal down,
  // starting at the column whose diagonal is row swaps.first. Takes up to leaf_width(rows) columns.
  // Exchanges rows in those columns only, or across the panel if swaps_across_panel().
  virtual void factor_columns(const TileView& panel, const Swaps& swaps, Info* info) = 0;
  [[nodiscard]] virtual Index leaf_width(Index rows) const = 0;
  [[nodiscard]] virtual bool swaps_across_panel() const = 0;

  // Fills swaps.moves from swaps.pivots.
  virtual void list_moves(const Swaps& swaps) = 0;
  // LAPACK's laswp. It takes several steps' swaps at once, so that a column meets them all while it
  // is in the cache.
  virtual void exchange_rows(const TileView& a, SwapList steps, Direction direction) = 0;

  // LAPACK's geqr2, for a few columns. `tau` is a row.
  static constexpr Index widest_reflector_leaf = 16;
  virtual void reflect_columns(const TileView& a, const View& tau) = 0;
  // L U = A - S without pivoting, where each sign in the diagonal S is opposite to its pivot's.
  static constexpr Index largest_signed_lu = 64;
  virtual void factor_with_signs(const View& a) = 0;
  // From so many rows below its square for each column, a panel's QR is faster through A^H A.
  [[nodiscard]] virtual Index least_tallness_for_gram() const { return 0; }

  virtual void copy(const View& from, const View& to, Band band) = 0;
  virtual void fill(const View& a, Band band, int value) = 0;
  void clear(const View& a, Band band) { fill(a, band, 0); }
  virtual void scale(const View& a, Complex<double> factor) = 0;
  virtual void mix_rows(const MixOperands<View>& operands, const std::vector<RowMix>& rows) = 0;
  virtual void check_finite(const View& a, Info* info) = 0;
  // sizes.hpp describes these two.
  virtual void reduce_rows(const RowReduction& reduction) = 0;
  virtual void copy_scaled(const ScaledCopy& copy) = 0;
  // Folds the band of each column j into sizes[j], which is host memory.
  virtual void measure_columns(const View& a, Band band, ColumnNorms* sizes) = 0;

  // gesv or geinv on all the matrices at once. Any GPU takes them up to the first order.
  static constexpr Index largest_order_together = 256;
  static constexpr Index largest_order_on_cuda = 1024;
  virtual Solved solve_together(const SmallProblems& problems) = 0;

  // For a task that decides on the host how to go on. The host's entries are packed by columns.
  // download() waits too.
  virtual void wait() {}
  virtual void download(const View& from, void* to) { copy(from, packed_like(from, to), {}); }
  virtual void upload(const void* from, const View& to) { copy(packed_like(to, from), to, {}); }
  // Zeros in host memory, which kernels can write until the next call. wait() must come first.
  template <class T>
  T* notes(Index count) {
    auto* first = static_cast<T*>(room_for_notes(count * Index{sizeof(T)}));
    std::uninitialized_fill_n(first, count, T{});
    return first;
  }

  // Says that the rest of the task is large products, which may yield to other tasks' short
  // kernels.
  virtual void begin_bulk() {}
  // Lets those products trade a little accuracy for speed; see cuda/split_product.hpp.
  virtual void allow_split_products() {}
  // INT8 products. The workspace is this task's until it ends.
  [[nodiscard]] virtual bool has_int8() const { return false; }
  virtual Int8Speed measure_int8_speed() { return {}; }
  void allow_int8_products(const Int8Workspace* workspace) { int8_ = workspace; }
  [[nodiscard]] virtual bool tries_int8(ProductShape /*shape*/) const { return false; }
  // Ends the task. For a worker this only orders the work; otherwise it waits for it.
  virtual void finish() {}

 protected:
  static View packed_like(const View& shape, const void* entries) {
    return packed(const_cast<void*>(entries), shape.rows, shape.cols, shape.source.element_size);
  }
  virtual void* room_for_notes(Index bytes) {
    notes_.resize(bytes);
    return notes_.data();
  }

  Precision precision_;
  const Int8Workspace* int8_ = nullptr;

 private:
  std::vector<std::byte> notes_;
};

// backends/cpu/ has these, and a Backend gives those of a GPU.
std::unique_ptr<Kernels> cpu_kernels(Precision precision);

}  // namespace basalt::core
