// CLBlast's products, and our own kernels for the rest. A task's work goes to one in-order queue,
// and finish() waits for it. Kernels cannot write host memory, so their findings are read back.
#include "backends/opencl/kernels.hpp"

#include "backends/opencl/kernels/batch.hpp"
#include "backends/opencl/kernels/norms.hpp"
#include "backends/opencl/kernels/pivoting.hpp"
#include "backends/opencl/kernels/product.hpp"
#include "backends/opencl/kernels/self_test.hpp"
#include "codelets/kernels/blocked.hpp"

namespace basalt::core::opencl {
namespace {

// Products of Hermitian matrices go through workspace, in squares up to this order.
constexpr Index largest_square = 1024;

// Reverses an upper triangle into a lower one.
Entries as_lower(const Triangle<View>& t) { return {t.matrix, !t.is_lower(), !t.is_lower()}; }

class OpenclKernels final : public Kernels {
 public:
  OpenclKernels(Context& context, const Program& program, Precision precision)
      : Kernels(precision),
        target_{program, context.borrow_queue(Context::Use::kernels), precision} {}
  OpenclKernels(const OpenclKernels&) = delete;
  OpenclKernels& operator=(const OpenclKernels&) = delete;
  // After a failure, nothing may still be running when the memory is given back.
  ~OpenclKernels() override { BASALT_CL(clFinish)(target_.queue->handle()); }

  void multiply_add(Sign sign, const View& a, const View& b, const View& c) override {
    opencl::multiply_add(*target_.queue, target_.precision, sign, a, b, c);
  }

  void rank_update(Sign sign, const View& a, const View& c) override {
    for (Index first = 0; first < c.rows; first += largest_square) {
      const View rows = a.row_range(first, largest_square);
      const View square = c.block(first, first, rows.rows, rows.rows);
      const View work = cleared_like(square);
      copy(square, work, Band::lower());
      multiply_add(sign, rows, rows.adjoint(), work);
      copy_hermitian(work, square, Band::lower());
      multiply_add(sign, a.row_range(first + rows.rows), rows.adjoint(),
                   c.block(first + rows.rows, first, unbounded, rows.rows));
    }
  }

  void subtract_hermitian_product(const View& a, const View& b, const View& c) override {
    for (Index first = 0; first < a.rows; first += largest_square) {
      const View square = a.block(first, first, largest_square, largest_square);
      const Index end = first + square.rows;
      const View work = target_.workspace(Scratch::matrix, square.rows, square.rows);
      copy_hermitian(square, work, Band::lower());
      copy(square.adjoint(), work, Band::strictly_upper());
      const View below = a.block(end, first, unbounded, square.rows);
      const View x = b.row_range(first, square.rows);
      const View y = c.row_range(first, square.rows);
      multiply_add(Sign::minus, work, x, y);
      multiply_add(Sign::minus, below, x, c.row_range(end));
      multiply_add(Sign::minus, below.adjoint(), b.row_range(end), y);
    }
  }

  [[nodiscard]] Index leaf_order() const override { return target_.program.lanes; }
  void solve(const Triangle<View>& t, const View& b) override {
    launch_on_triangle("solve_lower", t, b);
  }
  void multiply(Sign sign, const Triangle<View>& t, const View& b) override {
    launch_on_triangle("multiply_lower", t, b, static_cast<Index>(sign));
  }
  // X T = I is T^T X^T = I.
  void invert(const Triangle<View>& t) override {
    const View x = cleared_like(t.matrix);
    target_.fill(x, {0, 0}, 1);
    solve(t.transpose(), x.transpose());
    copy(x, t.matrix, Band::of(t.uplo, t.diag));
  }
  void cholesky(const View& a, Info* info) override {
    target_.launch("cholesky", {}, Entries{a}, a.rows, a.row, findings(info));
  }
  void lauum(const View& l) override {
    const View work = cleared_like(l);
    copy(l, work, Band::lower());
    multiply(Sign::plus, lower(l).adjoint(), work);
    copy_hermitian(work, l, Band::lower());
  }

  void factor_columns(const TileView& panel, const Swaps& swaps, Info* info) override {
    const Index first = swaps.first - panel.row;
    in_one_array(panel.block(first, first, unbounded, swaps.count), [&](const View& columns) {
      factor_leaf(target_, columns, swaps, findings(info));
    });

    Swaps leaf = swaps;
    leaf.moves = target_.scratch<RowMove>(Scratch::moves, 2 * swaps.count);
    list_moves(leaf);
    exchange_rows(panel.column_range(0, first), leaf, Direction::forward);
    exchange_rows(panel.column_range(first + swaps.count), leaf, Direction::forward);
  }
  [[nodiscard]] Index leaf_width(Index /*rows*/) const override { return panel_width; }
  [[nodiscard]] bool swaps_across_panel() const override { return true; }
  void list_moves(const Swaps& swaps) override { opencl::list_moves(target_, swaps); }
  void exchange_rows(const TileView& a, SwapList steps, Direction direction) override {
    steps.for_each(direction, [&](const Swaps& swaps) {
      opencl::exchange_rows(target_, a, swaps, direction);
    });
  }

  void reflect_columns(const TileView& a, const View& tau) override {
    in_one_array(a, [&](const View& columns) {
      for (Index j = 0; j < a.cols; ++j) {
        target_.launch("make_reflector", {}, Entries{columns}, a.rows, j, Entries{tau});
        target_.launch("apply_reflector", {a.cols - j - 1}, Entries{columns}, a.rows, j,
                       Entries{tau});
      }
    });
  }
  void factor_with_signs(const View& a) override {
    target_.launch("factor_with_signs", {}, Entries{a}, a.rows);
  }

  void copy(const View& from, const View& to, Band band) override {
    target_.for_each_entry("copy_entries", to, band,
                           Entries{to.transposed ? from.transpose() : from}, Index{0});
  }
  void fill(const View& a, Band band, int value) override { target_.fill(a, band, value); }
  void scale(const View& a, Complex<double> factor) override {
    const View on_device = target_.workspace(Scratch::rows, 1, 1);
    blocked::upload(*this, {a.conjugated ? conjugate(factor) : factor}, on_device);
    target_.for_each_entry("scale_entries", a, {}, Entries{on_device});
  }
  void mix_rows(const MixOperands<View>& operands, const std::vector<RowMix>& rows) override {
    const Index count = std::ssize(rows);
    std::vector<std::int32_t> lines;
    std::vector<Complex<double>> numbers;
    for (const RowMix& row : rows) {
      lines.insert(lines.end(), {row.to, row.from, row.other});
      numbers.insert(numbers.end(), {row.factor, row.other_factor});
    }
    auto* list = target_.scratch<std::int32_t>(Scratch::moves, 3 * count);
    target_.queue->write(list, lines.data(), 3 * count * Index{sizeof(std::int32_t)});
    const View factors = target_.workspace(Scratch::rows, 2, count);
    blocked::upload(*this, numbers, factors);
    const auto& [from, to, from_band, to_band] = operands;
    target_.for_each_entry("mix_rows",
                           packed(data(factors), count, to.cols, factors.source.element_size), {},
                           Entries{from}, from_band.least, from_band.most, Entries{to},
                           to_band.least, to_band.most, list);
  }
  void check_finite(const View& a, Info* info) override {
    target_.for_each_entry("check_finite", a, {}, findings(info));
  }
  void reduce_rows(const RowReduction& reduction) override {
    opencl::reduce_rows(target_, reduction);
  }
  void copy_scaled(const ScaledCopy& copy) override { opencl::copy_scaled(target_, copy); }
  void measure_columns(const View& a, Band band, ColumnNorms* sizes) override {
    opencl::measure_columns(target_, a, band, sizes);
  }
  Solved solve_together(const SmallProblems& problems) override {
    return solve_batch(target_, problems);
  }

  void wait() override { finish(); }
  void download(const View& from, void* to) override {
    const View work = target_.workspace(Scratch::matrix, from.rows, from.cols);
    copy(from, work, {});
    target_.queue->read(data(work), to, bytes_in(work));
    finish();
  }
  void upload(const void* from, const View& to) override {
    const View work = target_.workspace(Scratch::matrix, to.rows, to.cols);
    target_.queue->write(data(work), from, bytes_in(work));
    copy(work, to, {});
  }

  void finish() override {
    target_.queue->wait();
    if (info_ == nullptr) return;
    Info found;
    target_.queue->read(findings(info_), &found, sizeof found);
    if (found.bad_pivot != 0 && info_->bad_pivot == 0) info_->bad_pivot = found.bad_pivot;
    if (found.not_finite != 0) __atomic_store_n(&info_->not_finite, 1, __ATOMIC_RELAXED);
    info_ = nullptr;
  }

 private:
  // A kernel can reach only the buffers that it is given.
  template <class Change>
  void in_one_array(const TileView& a, Change change) {
    if (joined_rows(a) == a.rows && joined_columns(a) == a.cols) return change(first_piece(a));
    const View work = target_.workspace(Scratch::matrix, a.rows, a.cols);
    const Grid grid{&work.source};
    blocked::copy(*this, a, work.on(&grid));
    change(work);
    blocked::copy(*this, work.on(&grid), a);
  }

  // The device's own Info, which finish() adds to this one.
  Index* findings(Info* info) {
    auto* on_device = target_.scratch<Index>(Scratch::findings, 2);
    if (info == info_) return on_device;
    if (info_ != nullptr) finish();
    clear(
        packed(on_device, sizeof(Info) / size_of(target_.precision), 1, size_of(target_.precision)),
        {});
    info_ = info;
    return on_device;
  }

  // With the same orientation, so that the same products can write it.
  View cleared_like(const View& square) {
    View work = target_.workspace(Scratch::matrix, square.rows, square.rows);
    work.transposed = square.transposed;
    work.conjugated = square.conjugated;
    clear(work, {});
    return work;
  }

  // Leaves out the imaginary parts of the diagonal.
  void copy_hermitian(const View& from, const View& to, Band band) {
    target_.for_each_entry("copy_entries", to, band,
                           Entries{to.transposed ? from.transpose() : from}, Index{1});
  }

  template <class... More>
  void launch_on_triangle(const char* name, const Triangle<View>& t, const View& b, More... more) {
    target_.launch(name, {ceil_div(b.cols, sides_per_group(target_.precision))}, as_lower(t),
                   Index{t.diag == Diag::unit}, Entries{b, !t.is_lower()}, b.rows, b.cols, more...);
  }

  Target target_;
  Info* info_ = nullptr;
};

}  // namespace

std::unique_ptr<Kernels> make_kernels(Context& context, Precision precision) {
  const Program& program = context.program(precision, [&](const Program& built) {
    OpenclKernels kernels(context, built, precision);
    return passes_self_test(kernels, context.gpu, precision);
  });
  return std::make_unique<OpenclKernels>(context, program, precision);
}

}  // namespace basalt::core::opencl
