// The host factors the diagonal block of a window of columns on its own. The device then finds the
// multipliers below it, and the leading pivots whose multipliers are small enough are accepted.
// This is Duff, Hogg and Lopez's pivoting "a posteriori".
#include "codelets/kernels/front.hpp"

#include <algorithm>
#include <numeric>

#include "codelets/kernels/blocked.hpp"
#include "codelets/kernels/norms.hpp"
#include "codelets/kernels/stability.hpp"

namespace basalt::core::blocked {
namespace {

using Entries = std::vector<Complex<double>>;

std::vector<RowMix> as_moves(const std::vector<std::int32_t>& order) {
  std::vector<RowMix> moves;
  for (const Index from : order) moves.push_back(row_move(std::ssize(moves), from));
  return moves;
}

class Front {
 public:
  Front(Kernels& kernels, const FrontRules& rules, const TileView& front, const TileView& spare)
      : kernels_(kernels),
        rules_(rules),
        negligible_(64 * StabilityRules::of(is_single(kernels.precision())).least_normal),
        front_(front),
        spare_(spare),
        outcome_{{rules.symmetry}, std::vector<std::int32_t>(front.cols)} {
    std::iota(outcome_.order.begin(), outcome_.order.end(), 0);
  }

  FrontOutcome factor() {
    // A few last columns offer too little choice, and wait for the next front.
    const Index fewest = front_.rows == front_.cols ? 1 : rules_.window / 2;
    while (front_.cols - done() >= fewest && outcome_.is_finite) {
      const Index width = std::min(rules_.window, front_.cols - done());
      if (4 * try_window(width) < width && outcome_.is_finite) {
        find_partners();
        break;
      }
    }
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] Index done() const { return outcome_.d.order(); }

  // NaN for a column that holds one.
  std::vector<double> largest_entries(const TileView& a) {
    auto* sizes = kernels_.notes<ColumnNorms>(a.cols);
    if (!a.empty()) kernels_.measure_columns(first_piece(a), {}, sizes);
    kernels_.wait();
    std::vector<double> largest(a.cols);
    for (Index j = 0; j < a.cols; ++j)
      largest[j] = std::isnan(sizes[j].sum) ? sizes[j].sum : sizes[j].largest;
    return largest;
  }

  // Returns how many columns it eliminated.
  Index try_window(Index width) {
    const Index first = done();
    const TileView corner = front_.block(first, first, width, width);
    const TileView below = front_.block(first + width, first, unbounded, width);
    const Entries entries = download(kernels_, first_piece(corner));
    for (Index j = 0; j < width; ++j) {
      for (Index i = j; i < width; ++i) outcome_.is_finite &= is_finite(entries[i + j * width]);
    }
    if (!outcome_.is_finite) return 0;
    PivotBlock block = factor_pivot_block(rules_.symmetry, is_complex(kernels_.precision()), width,
                                          entries, negligible_);
    outcome_.is_finite = is_finite(block.d.largest_entry());

    const std::vector<RowMix> moves = as_moves(block.order);
    const TileView multipliers = find_multipliers(block, moves, below);
    const Index count = count_stable(block.d, largest_entries(multipliers));
    block.d.resize(count);
    copy(kernels_, multipliers.column_range(0, count), below.column_range(0, count));
    upload(kernels_, partly_factored(block, entries), first_piece(corner));
    mix_in_place(kernels_, front_.block(first, 0, width, first), spare_, moves);
    for (std::int32_t& place : block.order) place = outcome_.order[first + place];
    std::ranges::copy(block.order, outcome_.order.begin() + first);

    const TileView l = front_.block(first + count, first, unbounded, count);
    const TileView rest = front_.block(first + count, first + count);
    const TileView scaled = spare_.block(0, 0, count, rest.cols);
    mix_rows(kernels_, {mirrored(rules_.symmetry, l.row_range(0, rest.cols)), scaled},
             block.d.as_mix());
    multiply_add(kernels_, Sign::minus, l, scaled, rest);
    outcome_.d.append(block.d);
    return count;
  }

  // Puts the columns below the block into its order, and returns them times L^-H D^-1.
  TileView find_multipliers(const PivotBlock& block, const std::vector<RowMix>& moves,
                            const TileView& below) {
    const Index width = below.cols;
    const TileView l = spare_.block(0, 0, width, width);
    const TileView solved = spare_.block(width, 0, below.rows, width);
    const TileView multipliers = spare_.block(width, width, below.rows, width);
    if (below.empty()) return multipliers;
    mix_rows(kernels_, {below.transpose(), solved.transpose()}, moves);
    copy(kernels_, solved, below);
    upload(kernels_, block.l, first_piece(l));
    solve(kernels_, lower(l, Diag::unit), mirrored(rules_.symmetry, solved));
    mix_rows(kernels_, {solved.transpose(), multipliers.transpose()},
             block.d.inverse().transpose().as_mix());
    return multipliers;
  }

  [[nodiscard]] Index count_stable(const BlockDiagonal& d, const std::vector<double>& sizes) const {
    Index count = 0;
    for (; count < d.order(); count += d.block_order(count)) {
      const bool is_zero = d.block_order(count) == 1 && d.diagonal[count] == 0.0;
      const double size = larger(sizes[count], sizes[count + d.block_order(count) - 1]);
      if (!(size <= (is_zero ? negligible_ : rules_.largest_multiplier))) break;
    }
    return count;
  }

  // The block in its new order, with L and D in the columns that were accepted.
  [[nodiscard]] Entries partly_factored(PivotBlock& block, const Entries& entries) const {
    const Index width = std::ssize(block.order);
    Entries result = std::move(block.l);
    for (Index j = 0; j < block.d.order(); ++j)
      result[j + j * width] = {block.d.diagonal[j].real(), block.d.diagonal[j].imag()};
    for (Index j = block.d.order(); j < width; ++j) {
      for (Index i = j; i < width; ++i) {
        const auto [col, row] = std::minmax(block.order[i], block.order[j]);
        const bool flips = row != block.order[i] && rules_.symmetry == Symmetry::hermitian;
        const Complex<double> entry = entries[row + col * width];
        result[i + j * width] = flips ? conjugate(entry) : entry;
      }
    }
    return result;
  }

  // Pairs each column with the row that LU would pivot on. The largest entry leads, so the next
  // window's first pivot is accepted unless its own columns hold a much larger one.
  void find_partners() {
    const TileView rest = front_.block(done(), done());
    const TileView square = rest.row_range(0, rest.cols);
    copy(kernels_, mirrored(rules_.symmetry, square), square, Band::strictly_upper());
    const std::vector<double> sizes = largest_entries(rest);
    outcome_.is_finite = std::ranges::all_of(sizes, [](double size) { return is_finite(size); });
    if (!outcome_.is_finite) return;

    std::vector<std::int32_t> columns(rest.cols);
    std::iota(columns.begin(), columns.end(), 0);
    std::ranges::stable_sort(columns, std::greater{}, [&](Index j) { return sizes[j]; });
    columns.resize(std::min(rest.cols, front_.cols / 2));
    const TileView chosen = spare_.block(0, 0, rest.rows, std::ssize(columns));
    mix_rows(kernels_, {rest.transpose(), chosen.transpose()}, as_moves(columns));

    std::vector<Index> rows(rest.rows);
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<bool> is_wanted(rest.rows);
    const std::vector<std::int32_t> pivots = pivots_of(chosen);
    for (Index j = 0; j < chosen.cols; ++j) {
      std::swap(rows[j], rows[pivots[j] - chosen.row]);
      for (const Index line : {Index{columns[j]}, rows[j]}) {
        if (!is_wanted[line]) outcome_.wanted.push_back(done() + line);
        is_wanted[line] = true;
      }
    }
  }

  std::vector<std::int32_t> pivots_of(const TileView& a) {
    const View room = first_piece(spare_.block(0, a.cols, a.cols, 1));
    lu(kernels_, a, {data<std::int32_t>(room), data<RowMove>(room), a.row, a.cols},
       kernels_.notes<Info>(1));
    std::vector<std::int32_t> pivots(bytes_in(room) / sizeof(std::int32_t));
    kernels_.download(room, pivots.data());
    return pivots;
  }

  Kernels& kernels_;
  const FrontRules& rules_;
  double negligible_;  // a pivot whose reciprocal could overflow
  TileView front_;
  TileView spare_;
  FrontOutcome outcome_;
};

}  // namespace

FrontOutcome factor_front(Kernels& kernels, const FrontRules& rules, const TileView& front,
                          const TileView& spare) {
  return Front(kernels, rules, front, spare).factor();
}

}  // namespace basalt::core::blocked
