#include "codelets/kernels/blocked.hpp"

#include <algorithm>

namespace basalt::core::blocked {
namespace {

Index half_in_leaves(Index order, Index leaf) { return round_up(order / 2, leaf); }

Index joined_order(const TileView& square) {
  return std::min(joined_rows(square), joined_columns(square));
}

// Where to cut a triangle of which `joined` rows lie in one array; its order if it is a leaf.
Index cut_point(const Kernels& kernels, Index order, Index joined, Index columns, Index largest) {
  if (joined < order) return joined;
  if (order <= kernels.leaf_order()) return order;
  const Index half = half_in_leaves(order, kernels.leaf_order());
  return order > largest || kernels.tries_int8({order - half, columns, half}) ? half : order;
}

Index cut_point(const Kernels& kernels, const TileView& t) {
  return cut_point(kernels, t.rows, joined_order(t), t.rows / 2, kernels.largest_triangle());
}

Index cut_point(const Kernels& kernels, const TileView& t, const TileView& b) {
  return cut_point(kernels, t.rows, std::min(joined_order(t), joined_rows(b)), b.cols,
                   kernels.largest_solve(b.cols));
}

// A triangle and the rows of B in two parts, in the order in which substitution meets them.
struct Halves {
  Triangle<TileView> early;
  Triangle<TileView> late;
  TileView coupling;  // late rows, early columns
  TileView early_rows;
  TileView late_rows;

  static Halves of(const Triangle<TileView>& t, const TileView& b, Index cut) {
    const TileView top = b.row_range(0, cut);
    const TileView bottom = b.row_range(cut);
    if (t.is_lower())
      return {t.block(0, cut), t.block(cut), t.matrix.block(cut, 0, unbounded, cut), top, bottom};
    return {t.block(cut), t.block(0, cut), t.matrix.block(0, cut, cut), bottom, top};
  }
};

struct LuRecursion {
  Kernels& kernels;
  const TileView& a;
  const Swaps& swaps;
  Info* info;
  Index leaf;

  void exchange(Index first_pivot, Index pivots, Index first_column, Index columns) const {
    if (kernels.swaps_across_panel()) return;
    kernels.exchange_rows(a.column_range(first_column, columns), swaps.range(first_pivot, pivots),
                          Direction::forward);
  }

  // Applies `count` factored columns to the `width` that follow them.
  void update(Index first, Index count, Index width) const {
    const TileView l = a.block(first, first, unbounded, count);
    const TileView right = a.block(first, first + count, unbounded, width);
    exchange(first, count, first + count, width);
    solve(kernels, lower(l.row_range(0, count), Diag::unit), right.row_range(0, count));
    multiply_add(kernels, Sign::minus, l.row_range(count), right.row_range(0, count),
                 right.row_range(count));
  }

  void factor(Index first, Index count) const {
    if (count <= leaf) return kernels.factor_columns(a, swaps.range(first, count), info);
    const Index half = half_in_leaves(count, leaf);
    factor(first, half);
    update(first, half, count - half);
    factor(first + half, count - half);
    exchange(first + half, count - half, first, half);
  }
};

}  // namespace

void multiply_add(Kernels& kernels, Sign sign, const TileView& a, const TileView& b,
                  const TileView& c) {
  for_each_piece(c, [&](const View& c_piece, Index top, Index left) {
    for_each_piece(a.row_range(top, c_piece.rows),
                   [&](const View& a_piece, Index down, Index depth) {
                     for_each_piece(b.block(depth, left, a_piece.cols, c_piece.cols),
                                    [&](const View& b_piece, Index deeper, Index across) {
                                      kernels.multiply_add(
                                          sign, a_piece.column_range(deeper, b_piece.rows), b_piece,
                                          c_piece.block(down, across, a_piece.rows, b_piece.cols));
                                    });
                   });
  });
}

void rank_update(Kernels& kernels, Sign sign, const TileView& a, const TileView& c) {
  for (Index first = 0, order = 0; first < c.rows && a.cols > 0; first += order) {
    order = std::min(joined_order(c.block(first, first)), joined_rows(a.row_range(first)));
    // INT8 has general products only, so a large triangle is halved.
    const Index half = half_in_leaves(order, kernels.leaf_order());
    const bool is_halved = kernels.tries_int8({order - half, half, a.cols});
    if (is_halved) order = half;
    const TileView rows = a.row_range(first, order);
    const TileView square = c.block(first, first, order, order);
    if (is_halved) {
      rank_update(kernels, sign, rows, square);
    } else {
      for_each_piece(rows, [&](const View& piece, Index, Index) {
        kernels.rank_update(sign, piece, first_piece(square));
      });
    }
    multiply_add(kernels, sign, a.row_range(first + order), rows.adjoint(),
                 c.block(first + order, first, unbounded, order));
  }
}

void solve(Kernels& kernels, const Triangle<TileView>& t, const TileView& b) {
  if (b.empty()) return;
  const Index cut = cut_point(kernels, t.matrix, b);
  if (cut == t.order()) {
    return for_each_piece(b, [&](const View& piece, Index, Index) {
      kernels.solve(t.on(first_piece(t.matrix)), piece);
    });
  }
  const Halves halves = Halves::of(t, b, cut);
  solve(kernels, halves.early, halves.early_rows);
  multiply_add(kernels, Sign::minus, halves.coupling, halves.early_rows, halves.late_rows);
  solve(kernels, halves.late, halves.late_rows);
}

void multiply(Kernels& kernels, Sign sign, const Triangle<TileView>& t, const TileView& b) {
  if (b.empty()) return;
  const Index cut = cut_point(kernels, t.matrix, b);
  if (cut == t.order()) {
    return for_each_piece(b, [&](const View& piece, Index, Index) {
      kernels.multiply(sign, t.on(first_piece(t.matrix)), piece);
    });
  }
  const Halves halves = Halves::of(t, b, cut);
  multiply(kernels, sign, halves.late, halves.late_rows);
  multiply_add(kernels, sign, halves.coupling, halves.early_rows, halves.late_rows);
  multiply(kernels, sign, halves.early, halves.early_rows);
}

void invert(Kernels& kernels, const Triangle<TileView>& t) {
  const Index cut = cut_point(kernels, t.matrix);
  if (cut == t.order()) return kernels.invert(t.on(first_piece(t.matrix)));
  // The coupling becomes -late^-1 coupling early^-1. Solving for the second keeps X T near I.
  const Halves halves = Halves::of(t, t.matrix, cut);
  invert(kernels, halves.late);
  multiply(kernels, Sign::minus, halves.late, halves.coupling);
  solve(kernels, halves.early.transpose(), halves.coupling.transpose());
  invert(kernels, halves.early);
}

void cholesky(Kernels& kernels, const TileView& a, Info* info) {
  const Index cut = cut_point(kernels, a);
  if (cut == a.rows) return kernels.cholesky(first_piece(a), info);
  const Halves halves = Halves::of(lower(a), a, cut);
  cholesky(kernels, halves.early.matrix, info);
  solve(kernels, halves.early, halves.coupling.adjoint());
  rank_update(kernels, Sign::minus, halves.coupling, halves.late.matrix);
  cholesky(kernels, halves.late.matrix, info);
}

void lauum(Kernels& kernels, const TileView& l) {
  const Index cut = cut_point(kernels, l);
  if (cut == l.rows) return kernels.lauum(first_piece(l));
  const Halves halves = Halves::of(lower(l), l, cut);
  lauum(kernels, halves.early.matrix);
  rank_update(kernels, Sign::plus, halves.coupling.adjoint(), halves.early.matrix);
  multiply(kernels, Sign::plus, halves.late.adjoint(), halves.coupling);
  lauum(kernels, halves.late.matrix);
}

void copy(Kernels& kernels, const TileView& from, const TileView& to, Band band) {
  for_each_piece(to, [&](const View& target, Index top, Index left) {
    for_each_piece(from.block(top, left, target.rows, target.cols), [&](const View& source,
                                                                        Index down, Index across) {
      const Band local = band.from(top + down, left + across);
      if (!local.touches(source.rows, source.cols)) return;
      kernels.copy(source, target.block(down, across, source.rows, source.cols), local);
    });
  });
}

void fill(Kernels& kernels, const TileView& a, Band band, int value) {
  for_each_piece(a, [&](const View& piece, Index top, Index left) {
    const Band local = band.from(top, left);
    if (local.touches(piece.rows, piece.cols)) kernels.fill(piece, local, value);
  });
}

void mix_rows(Kernels& kernels, const MixOperands<TileView>& operands,
              const std::vector<RowMix>& rows) {
  std::vector<RowMix> local;
  for_each_piece(operands.to, [&](const View& to, Index to_top, Index left) {
    const TileView sources = operands.from.column_range(left, to.cols);
    for_each_piece(sources, [&](const View& from, Index from_top, Index across) {
      local.clear();
      for (RowMix row : rows) {
        row.to -= static_cast<std::int32_t>(to_top);
        row.from -= static_cast<std::int32_t>(from_top);
        if (row.to >= 0 && row.to < to.rows && row.from >= 0 && row.from < from.rows)
          local.push_back(row);
      }
      if (local.empty()) return;
      kernels.mix_rows({from, to.column_range(across, from.cols),
                        operands.from_band.from(from_top, left + across),
                        operands.to_band.from(to_top, left + across)},
                       local);
    });
  });
}

void mix_in_place(Kernels& kernels, const TileView& a, const TileView& spare,
                  const std::vector<RowMix>& rows) {
  for (Index left = 0; left < a.cols; left += spare.cols) {
    const TileView columns = a.column_range(left, spare.cols);
    const TileView before = spare.block(0, 0, columns.rows, columns.cols);
    copy(kernels, columns, before);
    mix_rows(kernels, {before, columns}, rows);
  }
}

void make_unit_lower(Kernels& kernels, const TileView& a) {
  fill(kernels, a, Band::strictly_upper(), 0);
  fill(kernels, a, {0, 0}, 1);
}

std::vector<Complex<double>> download(Kernels& kernels, const View& from) {
  return with_scalar(kernels.precision(), [&]<class T>(T /*zero*/) {
    std::vector<T> entries(from.rows * from.cols);
    kernels.download(from, entries.data());
    std::vector<Complex<double>> wide(entries.size());
    std::ranges::transform(entries, wide.begin(), [](T x) { return as_number(x); });
    return wide;
  });
}

void upload(Kernels& kernels, const std::vector<Complex<double>>& from, const View& to) {
  with_scalar(kernels.precision(), [&]<class T>(T /*zero*/) {
    std::vector<T> entries(from.size());
    std::ranges::transform(from, entries.begin(),
                           [](Complex<double> x) { return as_scalar<T>(x); });
    kernels.upload(entries.data(), to);
  });
}

void lu(Kernels& kernels, const TileView& a, const Swaps& swaps, Info* info) {
  const LuRecursion recursion{kernels, a, swaps, info, kernels.leaf_width(a.rows)};
  recursion.factor(0, swaps.count);
  if (a.cols > swaps.count) recursion.update(0, swaps.count, a.cols - swaps.count);
}

}  // namespace basalt::core::blocked
