#include "backends/cuda/int8/product.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "backends/cuda/check.hpp"
#include "backends/cuda/int8/launchers.hpp"
#include "runtime/base/tuning.hpp"

namespace basalt::core::gpu {
namespace {

// Rounding the lines to integers may cost an entry about this many roundings of its margin. An
// estimate may stand for |A| |B|, but only as far as it is proved when weighted.
constexpr double allowed_roundings = 1.5;

constexpr int refused = 0;

constexpr Index unit = Planes::line_unit;
constexpr Index most_lines = Int8Workspace::note_count / 2 * lines_per_note;  // of each factor
constexpr Index deepest = 4096;
constexpr Index tallest = 4096;  // so that the planes which blocks share stay in the L2 cache

Index equal_part(Index size, Index most, Index step) {
  return round_up(ceil_div(size, ceil_div(size, std::max(most / step, Index{1}) * step)), step);
}

// How a product is cut to fit the workspace, and where its parts lie there. B's planes get about
// half, since A is split again for each group of B's columns.
struct Layout {
  Index depth;
  Index height;  // of a block of C
  Index width;
  Index span;  // the columns of B that are split together
  int planes;  // the last is for the magnitudes

  Balance* balance;
  LineSize* sizes;
  std::uint8_t* of_a;
  std::uint8_t* of_b;
  std::uint8_t* sums;

  Layout(Precision precision, const Int8Workspace& workspace, ProductShape shape)
      : planes(planes_for(precision, most_moduli(precision)) + 1) {
    auto* next = static_cast<std::byte*>(workspace.memory.get());
    const auto take = [&]<class T>(T*& part, Index bytes) {
      part = reinterpret_cast<T*>(std::exchange(next, next + round_up(bytes, 1024)));
    };
    const auto left = [&] {
      return (static_cast<std::byte*>(workspace.memory.get()) + workspace.bytes - next) / planes;
    };
    take(balance, deepest * Index{sizeof(Balance)});
    take(sizes, (shape.m + shape.n) * Index{sizeof(LineSize)});
    const Index quarter = left() / 4;
    depth = equal_part(shape.k, std::min(deepest, quarter / unit), Planes::depth_unit);
    height = equal_part(shape.m, std::min({tallest, quarter / depth, quarter / unit}), unit);
    width = equal_part(shape.n, std::min({tallest, quarter / depth, quarter / height}), unit);
    take(of_a, planes * height * depth);
    take(sums, planes * height * width);
    span = equal_part(shape.n, left() / depth, width);
    take(of_b, planes * span * depth);
  }
};

// One stretch of a product's depth.
class Stretch {
 public:
  Stretch(const Target& target, const Int8Workspace& workspace, const Layout& layout, Sign sign,
          const Product& product)
      : target_(target),
        workspace_(workspace),
        notes_(static_cast<float*>(workspace.notes.get())),
        layout_(layout),
        sign_(sign),
        product_(product),
        a_{product.a, 0, layout.balance, layout.sizes},
        b_{product.b.transpose(), 1, layout.balance, layout.sizes + product.a.rows},
        of_a_{layout.of_a, layout.height, round_up(product.a.cols, Planes::depth_unit)},
        of_b_{layout.of_b, layout.span, of_a_.depth} {}

  void run(const std::function<void(const Product&)>& natively) {
    measure();
    const View& c = product_.c;
    for (Index left = 0; left < c.cols; left += layout_.span) {
      moduli_of_b_ = refused;
      has_magnitudes_of_b_ = false;
      for (Index top = 0; top < c.rows; top += layout_.height) {
        const View strip = c.block(top, left, layout_.height, layout_.span);
        const std::vector<int> needs = guard(top, left, strip);
        multiply(top, left, strip, needs);
        for (auto block = needs.begin(); block != needs.end();) {
          const auto first = std::find(block, needs.end(), refused);
          block = std::find_if(first, needs.end(), [](int moduli) { return moduli != refused; });
          if (first == block) break;
          const Index from = (first - needs.begin()) * layout_.width;
          const View part = strip.column_range(from, (block - first) * layout_.width);
          natively({product_.a.row_range(top, part.rows),
                    product_.b.column_range(left + from, part.cols), part});
        }
      }
    }
  }

 private:
  void measure() {
    const Index a_notes = ceil_div(a_.entries.rows, lines_per_note);
    find_balance(target_, product_.a, product_.b, layout_.balance);
    measure_lines(target_, a_, notes_);
    measure_lines(target_, b_, notes_ + a_notes);
    const auto notes = await_notes(a_notes + ceil_div(b_.entries.rows, lines_per_note));
    cosines_[0].assign(notes.begin(), notes.begin() + a_notes);
    cosines_[1].assign(notes.begin() + a_notes, notes.end());
  }

  std::span<const float> await_notes(Index count) {
    check(cudaStreamSynchronize(target_.stream), "a GPU kernel");
    return {notes_, static_cast<std::size_t>(count)};
  }

  [[nodiscard]] double least_cosine(int side, Index first, Index count) const {
    const auto notes = cosines_.at(side).begin() + first / lines_per_note;
    return *std::min_element(notes, notes + ceil_div(count, lines_per_note));
  }

  [[nodiscard]] bool pays(int moduli, int further_planes) const {
    return workspace_.pays(target_.precision, {product_.c.rows, product_.c.cols, product_.a.cols},
                           planes_for(target_.precision, moduli) + further_planes);
  }

  [[nodiscard]] int moduli_for(double margin) const {
    const Precision precision = target_.precision;
    const double rounding = is_single(precision) ? 0x1p-24 : 0x1p-53;
    for (int moduli = fewest_moduli(precision); moduli <= most_moduli(precision); ++moduli) {
      // Scaling by a power of two leaves a line at least half of the largest norm.
      const double least_norm = residue_system(precision, moduli).largest_norm / 2;
      if (margin * allowed_roundings * rounding * least_norm >= 1)
        return pays(moduli, 0) ? moduli : refused;
    }
    return refused;
  }

  // The moduli that each block of the strip needs.
  std::vector<int> guard(Index top, Index left, const View& strip) {
    std::vector<int> needs;
    bool has_magnitudes_of_a = false;
    const double a = least_cosine(0, top, strip.rows);
    for (Index from = 0; from < strip.cols; from += layout_.width) {
      const View block = strip.column_range(from, layout_.width);
      const double b = least_cosine(1, left + from, block.cols);
      int& moduli = needs.emplace_back(refused);
      if (a < 0 || b < 0) continue;
      // Two lines' magnitudes are no further apart than their two angles to the typical ones.
      const double proved = a * b - std::sqrt((1 - a * a) * (1 - b * b));
      moduli = moduli_for(std::min(product_weight * a * b, proved));
      if (moduli != refused || has_given_up_ || !pays(most_moduli(target_.precision), 1)) continue;

      const Planes left_plane = of_a_.from_plane(layout_.planes - 1);
      const Planes right_plane = of_b_.from_plane(layout_.planes - 1);
      const Lines rows = a_.range(top, strip.rows);
      if (!std::exchange(has_magnitudes_of_a, true)) write_magnitudes(target_, rows, left_plane);
      if (!std::exchange(has_magnitudes_of_b_, true))
        write_magnitudes(target_, b_.range(left, strip.cols), right_plane);
      const Sums sums = sums_for(block);
      multiply_magnitudes(target_, left_plane, right_plane.from_line(from), sums);
      moduli = moduli_for(std::ranges::min(await_notes(
          bound_margins(target_, sums, rows, b_.range(left + from, block.cols), block, notes_))));
      // Where native products are fast, more such trials in vain would cost a noticeable share.
      has_given_up_ =
          moduli == refused && !workspace_.ignores_cost &&
          workspace_.speed.gain(target_.precision, {block.rows, block.cols, of_a_.depth}, 1) <
              tuning::least_int8_trials_per_product;
    }
    return needs;
  }

  // The blocks share their splits, so all take as many moduli as the neediest.
  void multiply(Index top, Index left, const View& strip, const std::vector<int>& needs) {
    const int neediest = std::ranges::max(needs);
    if (neediest == refused) return;
    const int moduli = std::max(neediest, moduli_of_b_);
    const ResidueSystem& system = residue_system(target_.precision, moduli);
    if (std::exchange(moduli_of_b_, moduli) != moduli)
      split_lines(target_, b_.range(left, strip.cols), system, of_b_);
    const Lines rows = a_.range(top, strip.rows);
    split_lines(target_, rows, system, of_a_);
    for (Index from = 0; from < strip.cols; from += layout_.width) {
      if (needs.at(from / layout_.width) == refused) continue;
      const View block = strip.column_range(from, layout_.width);
      const Sums sums = sums_for(block);
      multiply_residues(target_, of_a_, of_b_.from_line(from), system, sums);
      combine_sums(target_, sums, system, rows, b_.range(left + from, block.cols), sign_, block);
      workspace_.count(target_.precision, {block.rows, block.cols, product_.a.cols});
    }
  }

  [[nodiscard]] Sums sums_for(const View& block) const {
    return {layout_.sums, round_up(block.rows, unit), round_up(block.cols, unit)};
  }

  Target target_;
  const Int8Workspace& workspace_;
  float* notes_;
  const Layout& layout_;
  Sign sign_;
  Product product_;
  Lines a_;
  Lines b_;
  Planes of_a_;
  Planes of_b_;
  std::array<std::vector<float>, 2> cosines_;
  int moduli_of_b_ = refused;  // with which the present span is split
  bool has_magnitudes_of_b_ = false;
  bool has_given_up_ = false;  // on the magnitudes' product
};

}  // namespace

void multiply_add_int8(const Target& target, const Int8Workspace& workspace, Sign sign,
                       const Product& product,
                       const std::function<void(const Product&)>& natively) {
  const auto& [a, b, c] = product;
  for (Index left = 0; left < c.cols; left += most_lines) {
    for (Index top = 0; top < c.rows; top += most_lines) {
      const View part = c.block(top, left, most_lines, most_lines);
      const Layout layout(target.precision, workspace, {part.rows, part.cols, a.cols});
      for (Index p = 0; p < a.cols; p += layout.depth) {
        const Product stretch{a.block(top, p, most_lines, layout.depth),
                              b.block(p, left, layout.depth, most_lines), part};
        if (workspace.pays(target.precision, {part.rows, part.cols, stretch.a.cols})) {
          Stretch(target, workspace, layout, sign, stretch).run(natively);
        } else {
          natively(stretch);
        }
      }
    }
  }
}

}  // namespace basalt::core::gpu
