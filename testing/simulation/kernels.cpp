// Kernels that compute nothing, and take the time that the real ones would. The real task bodies
// call them, so this model is independent of the scheduler's estimates in
// runtime/sched/placement.cpp.
#include "testing/simulation/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <numeric>
#include "codelets/kernels/block_diagonal.hpp"
#include "codelets/kernels/norms.hpp"
#include "codelets/kernels/stability.hpp"
#include "runtime/base/error.hpp"
#include "testing/simulation/stream.hpp"

namespace basalt::core {
namespace {

using simulation::Kernel;
using simulation::Platform;
using simulation::platform;
using SimulatedStream = simulation::Stream;

double entries(Index rows, Index cols) { return static_cast<double>(rows * cols); }

// Reduces the kernels to four kinds of work.
class TimedKernels : public Kernels {
 public:
  using Kernels::Kernels;

  void multiply_add(Sign /*sign*/, const View& a, const View& /*b*/, const View& c) override {
    product(c.rows, c.cols, a.cols);
  }
  void rank_update(Sign /*sign*/, const View& a, const View& c) override {
    product(c.rows, ceil_div(c.cols, 2), a.cols);
  }
  void subtract_hermitian_product(const View& a, const View& /*b*/, const View& c) override {
    product(c.rows, c.cols, a.cols);
  }
  void solve(const Triangle<View>& t, const View& b) override { triangle(t.order(), b.cols); }
  void multiply(Sign /*sign*/, const Triangle<View>& t, const View& b) override {
    triangle(t.order(), b.cols);
  }
  void invert(const Triangle<View>& t) override { triangle(t.order(), t.order()); }
  void cholesky(const View& a, Info* /*info*/) override { triangle(a.rows, a.rows); }
  void lauum(const View& l) override { triangle(l.rows, l.rows); }
  void list_moves(const Swaps& swaps) override { triangle(ceil_div(swaps.count, 8), 1); }

  void factor_columns(const TileView& panel, const Swaps& swaps, Info* /*info*/) override {
    panel_leaf(panel.rows - (swaps.first - panel.row), swaps.count);
    if (swaps_across_panel()) exchange_rows(panel, swaps, Direction::forward);
  }
  void exchange_rows(const TileView& a, SwapList steps, Direction direction) override {
    // Along a stored row, each entry is in a cache line of its own. No line is fetched twice.
    constexpr double scattered_bytes = 160;
    Index count = 0;
    steps.for_each(direction, [&](const Swaps& swaps) { count += swaps.count; });
    const double bytes = entries(count, a.cols) * (a.transposed ? 4 * size() : scattered_bytes);
    traffic(steps.size() > 2 ? std::min(bytes, 4 * entries(a.rows, a.cols) * size()) : bytes);
  }
  void copy(const View& from, const View& /*to*/, Band /*band*/) override {
    traffic(2 * entries(from.rows, from.cols) * size());
  }
  void fill(const View& a, Band /*band*/, int /*value*/) override {
    traffic(entries(a.rows, a.cols) * size());
  }
  void scale(const View& a, Complex<double> /*factor*/) override { copy(a, a, {}); }
  void mix_rows(const MixOperands<View>& operands, const std::vector<RowMix>& rows) override {
    traffic(2 * entries(std::ssize(rows), operands.to.cols) * size());
  }
  // With ones for the lengths of its columns, each panel of a QR is taken to be well conditioned.
  void download(const View& from, void* to) override {
    wait();
    with_scalar(precision_, [&]<class T>(T /*zero*/) {
      std::fill_n(static_cast<T*>(to), from.rows * from.cols, from_real<T>(1));
    });
  }
  void reflect_columns(const TileView& a, const View& /*tau*/) override {
    panel_leaf(a.rows, a.cols);
  }
  void factor_with_signs(const View& a) override { triangle(a.rows, a.rows); }
  void check_finite(const View& a, Info* /*info*/) override {
    traffic(entries(a.rows, a.cols) * size());
  }
  void reduce_rows(const RowReduction& reduction) override {
    traffic(entries(reduction.a.rows, reduction.a.cols) * size());
  }
  void copy_scaled(const ScaledCopy& scaled) override { copy(scaled.from, scaled.to, scaled.band); }
  // A zero on R's diagonal would end a least-squares solve early.
  void measure_columns(const View& a, Band band, ColumnNorms* sizes) override {
    if (band.least == 0 && band.most == 0) std::fill_n(sizes, a.cols, ColumnNorms{1, 1});
    traffic(entries(a.rows, a.cols) * size());
  }
  Solved solve_together(const SmallProblems& /*problems*/) override {
    throw Error(BASALT_ERROR_INTERNAL, "batches are not simulated");
  }

 protected:
  virtual void product(Index m, Index n, Index k) = 0;
  virtual void triangle(Index order, Index right_sides) = 0;
  virtual void panel_leaf(Index rows, Index cols) = 0;
  virtual void traffic(double bytes) = 0;

  [[nodiscard]] double size() const { return static_cast<double>(size_of(precision_)); }
  [[nodiscard]] double flops(Index m, Index n, Index k) const {
    return flop_weight(precision_) * entries(m, n) * static_cast<double>(k);
  }
  // Loading and storing C costs as much as 16 more terms in each sum.
  [[nodiscard]] double product_flops(Index m, Index n, Index k) const {
    return 2 * flops(m, n, k + 16);
  }
  [[nodiscard]] double product_bytes(Index m, Index n, Index k) const {
    return (entries(m + n, k) + 2 * entries(m, n)) * size();
  }
};

class CoreKernels final : public TimedKernels {
 public:
  explicit CoreKernels(Precision precision)
      : TimedKernels(precision), rate_(platform().core_rate * (is_single(precision) ? 2 : 1)) {}

  [[nodiscard]] Index leaf_order() const override { return 32; }
  [[nodiscard]] Index leaf_width(Index /*rows*/) const override { return 8; }
  [[nodiscard]] bool swaps_across_panel() const override { return false; }
  [[nodiscard]] Index least_tallness_for_gram() const override { return 8; }
  void finish() override { simulation::pass_time(std::exchange(seconds_, 0)); }

 private:
  // Of the rate of products, what loops without register blocking reach.
  static constexpr double unblocked = 0.2;

  void product(Index m, Index n, Index k) override {
    seconds_ += std::max(product_flops(m, n, k) / rate_, product_bytes(m, n, k) / bandwidth());
  }
  void triangle(Index order, Index right_sides) override {
    seconds_ += flops(order, order, right_sides) / (unblocked * rate_);
  }
  void panel_leaf(Index rows, Index cols) override {
    seconds_ += flops(rows, cols, cols) / (unblocked * rate_);
    traffic(2 * entries(rows, cols) * size());
  }
  void traffic(double bytes) override { seconds_ += bytes / bandwidth(); }
  // A copy reads and writes each byte.
  static double bandwidth() { return 2 * platform().core_copy; }

  double rate_;
  double seconds_ = 0;
};

// Uses streams as backends/cuda/kernels.cpp does. The constants fit runs on an H100.
class GpuKernels final : public TimedKernels {
 public:
  GpuKernels(Precision precision, int gpu, const Worker* worker)
      : TimedKernels(precision),
        worker_(worker),
        is_urgent_(worker != nullptr && gpu_lanes.at(worker->slot) == Lane::urgent),
        rate_(platform().gpu_speeds.at(gpu) *
              (is_single(precision) ? platform().gpu_single_rate : platform().gpu_double_rate)),
        int8_rate_(platform().gpu_speeds.at(gpu) * platform().gpu_int8_rate),
        stream_(&SimulatedStream::of(
            gpu, worker != nullptr ? worker->slot : -1,
            is_urgent_ ? SimulatedStream::Priority::highest : SimulatedStream::Priority::raised)) {
    if (worker != nullptr) worker->mark(stream_);
  }

  [[nodiscard]] Index leaf_order() const override { return 128; }
  [[nodiscard]] Index largest_solve(Index /*columns*/) const override { return 256; }
  [[nodiscard]] Index leaf_width(Index /*rows*/) const override { return 128; }
  [[nodiscard]] bool swaps_across_panel() const override { return true; }

  // The guard is taken to accept every block at once, as it does for a random matrix.
  void multiply_add(Sign sign, const View& a, const View& b, const View& c) override {
    const ProductShape shape{c.rows, c.cols, a.cols};
    if (!tries_int8(shape)) return TimedKernels::multiply_add(sign, a, b, c);
    if (worker_ != nullptr) stream_->wait_for(worker_stream()->record());
    const Index stretches = ceil_div(shape.k, 4096);
    for (Index done = 0; done < stretches; ++done)
      int8_product(shape.m, shape.n, shape.k / stretches);
    int8_->count(precision(), shape);
  }
  [[nodiscard]] bool has_int8() const override { return int8_rate_ > 0; }
  Int8Speed measure_int8_speed() override {
    const Platform& machine = platform();
    return {machine.gpu_int8_rate / machine.gpu_single_rate,
            machine.gpu_int8_rate / machine.gpu_double_rate};
  }
  [[nodiscard]] bool tries_int8(ProductShape shape) const override {
    return int8_ != nullptr && int8_->pays(precision(), shape);
  }

  void wait() override {
    stream_->record()->wait();
    simulation::pass_time(wait_seconds);
  }

  void begin_bulk() override {
    if (worker_ == nullptr || is_urgent_ || stream_ == worker_->stream) return;
    leave_own_stream();
    worker_->mark(stream_);
  }

  void finish() override {
    if (worker_ == nullptr) {
      stream_->record()->wait();
    } else if (stream_ == worker_->stream) {
      worker_->mark(stream_);
    } else {
      leave_own_stream();
    }
  }

 private:
  static constexpr double shortest_kernel = 3e-6;
  static constexpr double wait_seconds = 3e-5;  // from a stream's end to the host's next launch
  static constexpr double pivot_seconds = 1.7e-6;
  static constexpr double substitution_seconds = 6e-8;
  // On one multiprocessor, Basalt's own kernels reach no more flop/s than this.
  static constexpr double own_kernel_rate = 1e11;
  // Beside a product whose blocks last 86 us, each kernel starts 70 us late. The delay grows about
  // as the root of the blocks' length.
  static constexpr double block_seconds = 86e-6;
  static constexpr double delay = 70e-6;

  static double multiprocessors() { return platform().multiprocessors; }

  void product(Index m, Index n, Index k) override {
    const double share = std::min(entries(m, n) / (64 * 64 * multiprocessors()), 1.0);
    // cuBLAS splits the sums of a product that has few entries.
    const double spread = std::min(share * static_cast<double>(ceil_div(k, 256)), 1.0);
    const double seconds = std::max(product_flops(m, n, k) / (rate_ * spread),
                                    product_bytes(m, n, k) / platform().gpu_bandwidth);
    const double block = 2 * flops(128, 128, k) * multiprocessors() / rate_;
    launch(seconds, spread, std::min(delay * std::sqrt(block / block_seconds), seconds / 2));
  }
  // As backends/cuda/int8/product.cpp does it. On an H100 the kernels around the product reach 88%
  // of a copy's bandwidth, and the product's rate is that at a depth of 4096.
  void int8_product(Index m, Index n, Index k) {
    const double planes = planes_for(precision(), fewest_moduli(precision()));
    const auto stream_through = [&](double bytes) { traffic(bytes / 0.88); };
    const Index span = int8_->bytes / 2 / planes_for(precision(), most_moduli(precision())) / k;
    stream_through(entries(m + n, k) * size());
    wait();
    stream_through(entries(m * ceil_div(n, span) + n, k) * (size() + planes));
    const double spread = std::min(planes * entries(m, n) / (128 * 256 * multiprocessors()), 1.0);
    const double seconds = 2 * planes * entries(m, n) * static_cast<double>(k + 256) /
                           (int8_rate_ * (4096 + 256) / 4096);
    launch(seconds / spread, spread, std::min(delay, seconds / 2));
    stream_through(entries(m, n) * (planes + 2 * size()));
  }
  void triangle(Index order, Index right_sides) override {
    constexpr Index per_block = 32;
    launch_blocks(ceil_div(right_sides, per_block),
                  static_cast<double>(order) * substitution_seconds,
                  flops(order, order, per_block));
  }
  void panel_leaf(Index rows, Index cols) override {
    Index per_block = 512;
    while (per_block < 2048 && rows > per_block * (platform().multiprocessors / 4)) per_block *= 2;
    launch_blocks(ceil_div(rows, per_block), static_cast<double>(cols) * pivot_seconds,
                  flops(std::min(rows, per_block), cols, cols));
  }
  void traffic(double bytes) override { launch(bytes / platform().gpu_bandwidth, 1); }

  // Each block has a multiprocessor to itself.
  void launch_blocks(Index blocks, double latency, double flops_each) {
    const double waves = static_cast<double>(blocks) / multiprocessors();
    const double each = latency + flops_each / std::min(rate_ / multiprocessors(), own_kernel_rate);
    launch(each * std::ceil(waves), waves / std::ceil(waves));
  }

  void launch(double seconds, double share, double delay_caused = 0) {
    if (!(share > 0)) return;
    stream_->launch(Kernel{std::max(seconds, shortest_kernel), share, delay_caused});
  }

  [[nodiscard]] SimulatedStream* worker_stream() const {
    return static_cast<SimulatedStream*>(worker_->stream);
  }
  void leave_own_stream() {
    worker_->mark(stream_);
    worker_stream()->wait_for(stream_->record());
    stream_ = worker_stream();
  }

  const Worker* worker_;
  bool is_urgent_;
  double rate_;
  double int8_rate_;
  SimulatedStream* stream_;
};

}  // namespace

// Each pivot is taken to be accepted.
PivotBlock factor_pivot_block(Symmetry symmetry, bool is_complex, Index order,
                              const std::vector<Complex<double>>& b, double /*negligible*/) {
  constexpr double unblocked = 0.1;  // of a core's rate of products
  simulation::pass_time((is_complex ? 4 : 1) * entries(order * order, order) / 3 /
                        (unblocked * platform().core_rate));
  PivotBlock block{std::vector<std::int32_t>(order), b, {symmetry}};
  std::iota(block.order.rbegin(), block.order.rend(), 0);
  while (block.d.order() < order) block.d.push_back(1);
  return block;
}

std::unique_ptr<Kernels> cpu_kernels(Precision precision) {
  return std::make_unique<CoreKernels>(precision);
}

std::unique_ptr<Kernels> simulated_gpu_kernels(Precision precision, int gpu, const Worker* worker) {
  return std::make_unique<GpuKernels>(precision, gpu, worker);
}

}  // namespace basalt::core
